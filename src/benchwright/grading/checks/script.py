"""The task's own program, run on a copy of the frozen workspace in a fresh sandbox."""

import json
import re
import secrets
from collections.abc import Iterator
from typing import Any

from pydantic import Field, ValidationError, model_validator

from benchwright.common.errors import suggest
from benchwright.common.text import brief, clip
from benchwright.evidence.record import Source, Verdict
from benchwright.grading.case import Case, Check, Unmet, Unscorable
from benchwright.grading.judging.ask import NO_JUDGE
from benchwright.sandbox.protocol import Output, Sandbox
from benchwright.tasks.spec import Spec
from benchwright.tasks.task import Task

_DAY = 86_400


class _Result(Spec):
    score: float = Field(ge=0, le=1)
    reason: str = ""
    metrics: dict[str, float] = {}


class CommandCheck(Check):
    """The base of checks that run a command of the task's in the verifier's sandbox."""

    run: str = Field(min_length=1, description="A bash command, run in /workspace.")
    seconds: float = Field(120, gt=0)
    keep_hooks: bool = Field(False, description="Leave the agent's conftest.py and the like in place.")

    @model_validator(mode="before")
    @classmethod
    def _bare_command(cls, value: Any) -> Any:
        return {"run": value} if isinstance(value, str) else value

    @property
    def sandboxed(self) -> bool:
        return True

    @property
    def sources(self) -> set[Source]:
        return {"workspace"}

    def faults(self, task: Task) -> Iterator[str]:
        # Left to run, a missing grader would fail every agent and look like their doing.
        for path in re.findall(r"(?<![\w/.])/grading/([\w./-]*\w)(?=$|[\s\"';|&):])", self.run):
            if path not in task.grading and not task.grading.within(path):
                yield f"there is no grading/{path}. {suggest(path, task.grading)}"

    def fingerprint(self, task: Task) -> Any:
        return [self.settings(), task.grading.digest, task.variables()]


class ScriptCheck(CommandCheck):
    score: bool = Field(False, description='Take {"score", "reason"} from $SCORE_FILE, not the exit status.')
    judge: bool = Field(False, description="Let the script put questions to the judges at $JUDGE_URL.")

    def workspace_only(self, task: Task) -> bool:
        if self.judge:
            return False
        scripts = (entry.read() for entry in task.grading.values() if entry.kind == "file")
        return "evidence" not in self.run and not any(b"evidence" in script for script in scripts)

    @property
    def judged(self) -> bool:
        return self.judge

    async def grade(self, case: Case) -> Verdict:
        if self.judge and not case.panel.judges:
            raise Unscorable(NO_JUDGE)
        async with case.verifier(case.verifier_spec(keep_hooks=self.keep_hooks)) as sandbox:
            return await (self._run_with_judge(case, sandbox) if self.judge else self.run_in(sandbox, {}))

    async def _run_with_judge(self, case: Case, sandbox: Sandbox) -> Verdict:
        from benchwright.grading.judging.hotline import Hotline

        hotline, verdict = Hotline(case), Verdict(0.0, f"timed out after {self.seconds:g} s")
        # The hotline's clock keeps the time instead of the sandbox.
        patient = self.model_copy(update={"seconds": self.seconds + _DAY})
        async with hotline.open(sandbox) as url, hotline.clock.limit(self.seconds):
            try:
                verdict = await patient.run_in(sandbox, {"JUDGE_URL": url})
            except Unscorable as cause:
                verdict = Verdict(None, str(cause))
        return hotline.settle(verdict)

    async def run_in(self, sandbox: Sandbox, variables: dict[str, str]) -> Verdict:
        # Outside the workspace and unguessable, so that nothing the agent left can be taken for it.
        score_file = f"/tmp/score-{secrets.token_hex(8)}.json"
        variables = variables | {"SCORE_FILE": score_file} if self.score else variables
        output = await sandbox.execute(self.run, self.seconds, variables=variables)
        if output.timed_out:
            raise Unmet(f"timed out after {self.seconds:g} s\n{printed(output)}".strip())
        if not self.score:
            return Verdict(
                float(output.status == 0), f"exit status {output.status}\n{printed(output)}".strip()
            )
        try:
            result = _Result.model_validate(json.loads(await sandbox.read(score_file, 1 << 20)))
        except OSError:
            cause = f"the script wrote no score (exit status {output.status})\n{printed(output)}"
            raise Unscorable(cause.strip()) from None
        except (ValueError, ValidationError) as error:
            raise Unscorable(f"the script's score cannot be read: {brief(str(error), 200)}") from None
        return Verdict(
            result.score, result.reason, details={"metrics": result.metrics} if result.metrics else {}
        )


def printed(output: Output) -> str:
    return clip(f"{output.text.strip()}\n{output.errors.strip()}".strip(), 2000)


PLUGIN = ScriptCheck
