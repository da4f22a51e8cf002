"""The agent's own tests, graded by the seeded bugs that they catch."""

from collections.abc import Iterator
from typing import ClassVar, Self

from pydantic import Field, model_validator

from benchwright.common.text import brief, count
from benchwright.features.code.disguise import disguised
from benchwright.features.code.run import JUnitCheck, Run
from benchwright.plugin import (
    Case,
    Entry,
    Files,
    OneOrMany,
    RelativePath,
    Spec,
    Task,
    Unmet,
    Unscorable,
    Verdict,
    covered,
    suggest,
)


class Change(Spec):
    """One text replaced in one file, or a folder of grading/ laid over the code."""

    path: RelativePath | None = None
    old: str = ""
    new: str = ""
    overlay: RelativePath | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if not (bool(self.path) == bool(self.old) != bool(self.overlay)):
            raise ValueError("a change is either {path, old, new} or {overlay: FOLDER}")
        return self

    def applied(self, code: Files, task: Task) -> Files:
        """Raises `ValueError` if it does not fit."""
        if self.path is None:
            changed = task.grading.within(self.overlay or "")
            if not changed:
                raise ValueError(f"there is no folder grading/{self.overlay}")
        elif (entry := code.get(self.path)) is None or entry.kind != "file":
            raise ValueError(f"there is no file {self.path}. {suggest(self.path, code)}")
        elif (found := entry.read().count(self.old.encode())) != 1:
            raise ValueError(f"{self.path} holds {brief(self.old)!r} {count(found, 'time')}, not once")
        else:
            text = entry.read().replace(self.old.encode(), self.new.encode())
            changed = Files({self.path: Entry.of(text, entry.executable)})
        if (code | changed).digest == code.digest:
            raise ValueError("it changes nothing")
        return code | changed


class CatchesCheck(JUnitCheck):
    revision: ClassVar[int] = 3

    written: OneOrMany[RelativePath] = Field(min_length=1, description="The agent's tests: paths or globs.")
    bugs: dict[str, Change] = Field(min_length=1, description="Each must make a test fail.")
    harmless: dict[str, Change] = Field({}, description="Rewrites of the code that no test may object to.")

    def faults(self, task: Task) -> Iterator[str]:
        yield from super().faults(task)
        code = self._code(task.workspace, task)
        for name, change in (*self.bugs.items(), *self.harmless.items()):
            try:
                change.applied(code, task)
            except ValueError as error:
                yield f"{name}: {error}"

    def _code(self, given: Files, task: Task) -> Files:
        return Files({p: e for p, e in given.items() if not covered(p, self.written)}) | self.hidden(task)

    async def grade(self, case: Case) -> Verdict:
        # The agent's conftest.py may hold fixtures, and can do nothing here that its tests cannot.
        left = case.verifier_spec(keep_hooks=True).workspace
        tests = Files({p: e for p, e in left.items() if covered(p, self.written) and not p.endswith(".pyc")})
        code = self._code(case.evidence.before, case.task)

        try:
            harmless = {name: change.applied(code, case.task) for name, change in self.harmless.items()}
            bugs = {name: change.applied(code, case.task) for name, change in self.bugs.items()}
        except ValueError as error:
            raise Unscorable(f"a change does not fit the code: {error}") from None
        right = await self.run_on(case, tests | code)
        await self.require_runner(case, right)
        _require_passing(right, "on the right code")
        for name, rewritten in harmless.items():
            _require_passing(
                await self.run_on(case, tests | rewritten), f"after the harmless change '{name}'"
            )
        # Every file that any bug touches is disguised in each run, so that none stands out.
        paths = {p for bug in bugs.values() for p in bug if p in code and bug[p].digest != code[p].digest}
        control = await self.run_on(case, tests | disguised(code, paths))
        if control.trouble:
            raise Unmet(control.explained(f"on the right code written otherwise, {control.trouble}"))
        watchers = {result.id for result in control.having("failed")}
        # Otherwise tests could object to any change in disguise, by unpacking it or by renaming a watcher.
        for name, rewritten in harmless.items():
            run = await self.run_on(case, tests | disguised(rewritten, paths))
            if _objects(run, watchers):
                failed = (f"{r.id}: {r.message}" for r in run.having("failed") if r.id not in watchers)
                raise Unmet(
                    f"the tests object to the harmless change '{name}' when it is written otherwise: "
                    f"{next(failed, run.trouble)}"
                )
        caught = {
            name: _objects(await self.run_on(case, tests | disguised(bug, paths)), watchers)
            for name, bug in bugs.items()
        }
        missed = [name for name in caught if not caught[name]]
        reason = f"the tests catch {len(caught) - len(missed)} of {count(len(caught), 'bug')}"
        if missed:
            reason += f", and miss {', '.join(missed)}"
        if watchers:
            reason += f"\nnot counted, as they watch the source: {', '.join(sorted(watchers))}"
        return Verdict(sum(caught.values()) / len(caught), reason, details={"caught": caught})


def _objects(run: Run, watchers: set[str]) -> bool:
    """A crash or a hang counts, since the same tests ran to their end on the right code."""
    failed = {result.id for result in run.having("failed")} - watchers
    return bool(failed or (run.trouble and (run.output.status or run.output.timed_out)))


def _require_passing(run: Run, where: str) -> None:
    if run.trouble:
        raise Unmet(run.explained(f"{where}, {run.trouble}"))
    if failed := run.having("failed"):
        raise Unmet(
            f"{where}, {count(len(failed), 'test')} failed, such as {failed[0].id}: {failed[0].message}"
        )
    if not run.having("passed"):
        raise Unmet(f"{where}, every test was skipped")


PLUGIN = CatchesCheck
