"""Tool calls that were made or not made, and their order."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from benchwright.common.errors import suggest
from benchwright.common.text import brief, count
from benchwright.evidence.events import Action, Kind
from benchwright.evidence.record import Evidence, Source, Verdict
from benchwright.evidence.setup import UNSEEN, offered_tools
from benchwright.grading.case import Case, Check, Unmet, Unscorable
from benchwright.grading.patterns import Pattern, search
from benchwright.grading.trace.guessed import concerns, guessed_steps
from benchwright.grading.trace.operation import Operation, Step
from benchwright.grading.trace.recorded import recorded_steps
from benchwright.grading.trace.shown import MAX_BYTES, Shown
from benchwright.sandbox.trace import MAX_CHARACTERS, TRACE
from benchwright.tasks.overlay import as_text
from benchwright.tasks.schema import SANDBOX_TOOLS
from benchwright.tasks.spec import OneOrMany, Spec, covers
from benchwright.tasks.task import Task

# The shell does these itself, so no trace shows them.
_BUILTIN = re.compile(r"\^?(cd|pushd|source|\\\.|echo|printf|kill|pwd|unset|alias|set|ulimit)(?![\w.\\-])")


class Call(Spec):
    """Which calls count. A bare name is short for `tool`."""

    tool: str = Field("", description="The harness's own name for the tool, or a glob.")
    kind: OneOrMany[Kind] = Field([], description="The same under every harness.")
    target: Pattern | None = Field(None, description="Searched for in the command, path or recipient.")
    arguments: dict[str, Any] = Field({}, description="Values that these arguments must have.")
    reads: str = Field("", description="A file, folder or glob that is read, by a tool or in the shell.")
    writes: str = Field("", description="One that is written, made, moved or removed.")
    runs: Pattern | None = Field(None, description="Matches the start of a program's name and arguments.")
    shown: float | None = Field(
        None, gt=0, le=1, description="With reads: the share of that text which came back to the agent."
    )
    succeeded: bool | None = Field(
        None, description="The call did not fail. With `runs`, the program exited with 0."
    )
    before: "Call | None" = Field(None, description="Counts only until this is first done.")
    after: "Call | None" = Field(None, description="Counts only once this has been done.")
    count: NonNegativeInt | dict[Literal["min", "max"], NonNegativeInt] | None = Field(
        None, description="Under `made`: a number, or {min: 1, max: 3}. Default: at least 1."
    )
    at_least: int = Field(1, ge=0, description="Older spelling of `count`.")
    at_most: int | None = Field(None, ge=0, description="Older spelling of `count`.")

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, value: Any) -> Any:
        return {"tool": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if sum(map(bool, (self.reads, self.writes, self.runs))) > 1:
            raise ValueError("give one of reads, writes and runs")
        if self.shown and not self.reads:
            raise ValueError("shown goes with reads")
        if self.at_most is not None and self.at_most < self.at_least:
            raise ValueError("at_most is below at_least, which is 1 unless given. For no call, use never")
        if self.count is not None and self.model_fields_set & {"at_least", "at_most"}:
            raise ValueError("give count alone, without at_least or at_most")
        if self.count == {} or (self.most is not None and self.most < self.least):
            raise ValueError("count needs a min, a max, or both with the min no higher")
        return self

    @property
    def least(self) -> int:
        if isinstance(self.count, dict):
            return self.count.get("min", 0)
        return self.at_least if self.count is None else self.count

    @property
    def most(self) -> int | None:
        if isinstance(self.count, dict):
            return self.count.get("max")
        return self.at_most if self.count is None else self.count

    @property
    def operation(self) -> tuple[str, str] | None:
        reads, writes = (path.removeprefix("/workspace/") for path in (self.reads, self.writes))
        wanted = {"reads": reads, "writes": writes, "runs": self.runs}
        return next(((kind, pattern) for kind, pattern in wanted.items() if pattern), None)

    @property
    def chain(self) -> list["Call"]:
        return [self, *(each for bound in (self.before, self.after) if bound for each in bound.chain)]

    def takes(self, step: Step, required: bool) -> bool:
        action, operation = step
        if operation is None or self.operation is None:
            return operation is None and self.operation is None and self.matches(action)
        kind, pattern = self.operation
        if operation.kind != kind or not self._counts(operation, required):
            return False
        if not self.matches(action, operation.succeeded):
            return False
        names = (operation.target, *operation.aliases)
        if kind == "runs":
            return any((found := search(pattern, name)) and found.start() == 0 for name in names)
        return any(concerns(pattern, name) for name in names)

    def _counts(self, operation: Operation, required: bool) -> bool:
        return (operation.credited or self.succeeded is False) if required else operation.blamed

    def matches(self, action: Action, succeeded: bool | None = None) -> bool:
        return (
            (not self.tool or fnmatchcase(action.tool, self.tool))
            and (not self.kind or action.kind in self.kind)
            and self.succeeded in (None, not action.failed if succeeded is None else succeeded)
            and all(as_text(action.arguments.get(k)) == as_text(v) for k, v in self.arguments.items())
            and (self.target is None or search(self.target, action.target) is not None)
        )

    def __str__(self) -> str:
        if self.operation:
            parts = ["anything that {} {}".format(*self.operation)]
        else:
            parts = [self.tool or " or ".join(self.kind) or "any tool"]
            parts += [f"on /{self.target}/"] if self.target else []
            parts += [str(self.arguments)] if self.arguments else []
        parts += [f"and shows {self.shown:.0%} of it"] if self.shown else []
        parts += ["and succeeds"] if self.runs and self.succeeded else []
        parts += [f"before {self.before}"] if self.before else []
        parts += [f"after {self.after}"] if self.after else []
        return " ".join(parts)


class _Steps:
    """All that the agent did, in order. `doubt` says why it had to be guessed, if it was."""

    def __init__(self, evidence: Evidence, calls: list[Call]) -> None:
        wanted = [call.operation for call in calls if call.operation]
        self._shown = Shown(evidence, [pattern for kind, pattern in wanted if kind == "reads"])
        self.steps: list[Step] = [(action, None) for action in evidence.actions]
        self.doubt, self.complete = "", True
        if not wanted:
            return
        record = evidence.observations.get(TRACE, {"missing": "this episode has no trace"})
        if builtin := next(filter(None, (_BUILTIN.match(call.runs or "") for call in calls)), None):
            record = {"missing": f"{builtin[1]} is part of the shell"}
        if "missing" not in record:
            self.steps, self.complete = (
                list(recorded_steps(evidence, record, self._shown)),
                record["complete"],
            )
            return
        self.steps = list(guessed_steps(evidence, self._shown))
        if any(action.kind == "run" for action in evidence.actions):
            self.doubt = f" (guessed from the commands' text, since {record['missing']})"

    def places(self, call: Call, *, required: bool) -> list[int]:
        size = len(self.steps)
        start = min(self.places(call.after, required=required), default=size) + 1 if call.after else 0
        end = min(self.places(call.before, required=not required), default=size) if call.before else size
        places: range | list[int] = range(size)
        if call.shown and call.operation:
            places = list(dict.fromkeys(self._shown.reaching(self.steps, call.operation[1], call.shown)))
        return [place for place in places if start <= place < end and call.takes(self.steps[place], required)]

    def times(self, call: Call, *, required: bool) -> int:
        """A program that opens a file several times in one call has done so once."""
        steps = ((place, *self.steps[place]) for place in self.places(call, required=required))
        return len({place if not op or op.program is None else (id(call), op) for place, call, op in steps})


class CallsCheck(Check):
    """`reads`, `writes` and `runs` are decided from a trace of what really ran, under any harness.

    With `made: {runs: 'tools/lint[.]py'}`, `python3 -m tools.lint` counts, as does a call from xargs or
    a shell function. `false && tools/lint.py` does not, nor does a run with --help. A program that exits
    with 1 counts unless `succeeded` is true. One that crashes, by a signal or with a traceback other
    than AssertionError, counts only under `never`. Code that is imported is not run in this sense.

    Copying, counting and comparing (cp, tar, git, wc, diff) is not reading, unless a line of the file is
    printed. A search is. What a program of the task's own workspace opens is not held against the agent,
    nor is what a harness does for itself.

    Containers, clusters, machines without strace and imported episodes have no trace, and no trace shows
    the shell's own commands. The criterion is then guessed from the text of the commands, and its reason
    says so. A guess misses a path that is computed at run time, and counts a command that never started.
    """

    revision: ClassVar[int] = 3

    made: OneOrMany[Call] = Field([], description="Calls that must be made.")
    never: OneOrMany[Call] = Field([], description="Calls that must not be.")
    order: list[Call] = Field([], description="Calls that must come in this order; others may lie between.")
    first: list[Call] = Field([], description="The first of these is made, before any of the others is.")
    last: list[Call] = Field([], description="The last of these is made, and none of the others after it.")
    trace: bool = Field(True, description="With false the agent is not traced, so that a debugger works.")

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self._calls:
            raise ValueError("this checks nothing. Add made, never, order, first or last")
        counted = {"count", "at_least", "at_most"}
        if any(call.model_fields_set & counted for call in self._calls[len(self.made) :]):
            raise ValueError("count, at_least and at_most apply only under made")
        return self

    @property
    def _calls(self) -> list[Call]:
        return [*self.made, *self.never, *self.order, *self.first, *self.last]

    @property
    def _all_calls(self) -> list[Call]:
        return [each for call in self._calls for each in call.chain]

    @property
    def traced(self) -> bool:
        return self.trace and any(call.operation for call in self._all_calls)

    def fingerprint(self, task: Task) -> Any:
        return {key: value for key, value in self.settings().items() if key != "trace"}

    @property
    def intact(self) -> bool:
        return not (self.order or self.first or self.last) and not any(call.least for call in self.made)

    def faults(self, task: Task) -> Iterator[str]:
        known = task.tool_names()
        for call in self._all_calls:
            if call.shown and call.operation:
                sizes = [e.size for path, e in task.workspace.items() if covers(call.operation[1], path)]
                if not any(0 < size <= MAX_BYTES for size in sizes):
                    yield f"shown needs a file of the workspace, of up to 1 MiB, and '{call.reads}' is none"
        for name in self._unmatched(known) if known is not None else ():
            # Where the task adds no tools, any other name may be one of the agent's own.
            if set(known or ()) - set(task.tools) or (task.tools and _nearest(name, SANDBOX_TOOLS)):
                yield f"the task has no tool '{name}'. {suggest(name, known or ())}"

    def _unmatched(self, tools: Collection[str]) -> list[str]:
        named = dict.fromkeys(call.tool for call in self._all_calls if call.tool)
        return [name for name in named if not any(fnmatchcase(tool, name) for tool in tools)]

    def _unknown_tools(self, case: Case) -> str:
        """A remark on names that are none of the agent's tools. One that is nearly so is taken for a slip."""
        offered = offered_tools(case.evidence)
        tools = {
            *offered,
            *(action.tool for action in case.evidence.actions),
            *(case.task.tool_names() or ()),
        }
        # Without the agent's requests, its tools are known only if they are the task's.
        listed = offered or (UNSEEN not in case.evidence.observations and case.task.tool_names() is not None)
        for name in (unknown := self._unmatched(tools) if listed else []):
            if near := _nearest(name, offered):
                raise Unscorable(f"the agent has no tool '{name}'. Did you mean '{near}'?")
        names = brief(", ".join(sorted(offered or tools)), 200) or "none"
        return f" (the agent has no tool '{unknown[0]}'; it has {names})" if unknown else ""

    @property
    def sources(self) -> set[Source]:
        return {"actions"}

    async def grade(self, case: Case) -> Verdict:
        if "calls" in case.evidence.observations.get(UNSEEN, ()):
            raise Unscorable(
                "the agent's calls were not seen. A function needs -m, and a URL a recipe with `calls`"
            )
        steps = _Steps(case.evidence, self._all_calls)
        remark = steps.doubt + self._unknown_tools(case)
        try:
            self._forbid(steps)
            if not steps.complete:
                raise Unscorable(f"the trace stops at its limit of {MAX_CHARACTERS:,} characters")
            self._require(steps)
        except Unmet as failure:
            return Verdict(0.0, f"{failure}{remark}")
        return Verdict(1.0, f"the calls are as expected{remark}")

    def _forbid(self, steps: _Steps) -> None:
        for call in self.never:
            for place in steps.places(call, required=False):
                action, operation = steps.steps[place]
                did = f", which {operation.kind} {brief(operation.target)}" if operation else ""
                raise Unmet(f"called {action.tool}: {brief(action.target or as_text(action.arguments))}{did}")

    def _require(self, steps: _Steps) -> None:
        for call in self.made:
            if (times := steps.times(call, required=True)) < call.least:
                raise Unmet(f"called {call} {count(times, 'time')}")
            if call.most is not None and (times := steps.times(call, required=False)) > call.most:
                raise Unmet(f"called {call} {count(times, 'time')}")
        reached = -1
        for index, call in enumerate(self.order):
            if not (later := [place for place in steps.places(call, required=True) if place > reached]):
                raise Unmet(f"did not call {call}" + (f" after {self.order[index - 1]}" if index else ""))
            reached = later[0]
        _leads(self.first, steps, "before")
        _leads(self.last[::-1], steps, "after")


def _nearest(name: str, tools: Collection[str]) -> str:
    return "".join(get_close_matches(name, tools, n=1, cutoff=0.85))


def _leads(calls: list[Call], steps: _Steps, side: str) -> None:
    if not calls:
        return
    leader, *others = calls
    if not (places := steps.places(leader, required=True)):
        raise Unmet(f"did not call {leader}")
    for other in others:
        theirs = steps.places(other, required=False)
        if any(place < places[0] if side == "before" else place > places[-1] for place in theirs):
            raise Unmet(f"called {other} {side} {leader}")


PLUGIN = CallsCheck
