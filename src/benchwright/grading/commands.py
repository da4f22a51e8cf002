"""What the checks that run a task's command have in common."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import Field, model_validator

from benchwright.common.errors import suggest
from benchwright.common.files import Files
from benchwright.common.text import clip
from benchwright.grading.case import VerifierCheck
from benchwright.sandbox.protocol import Output
from benchwright.tasks.task import Task

# For a check's own commands. A task's `seconds` is for the agent's code, and may be very short.
HOUSEKEEPING_SECONDS = 300


class CommandCheck(VerifierCheck):
    run: str = Field(min_length=1, description="A bash command, run in /workspace.")
    seconds: float = Field(120, gt=0)
    keep_hooks: bool = Field(False, description="Leave the agent's conftest.py and the like in place.")

    @model_validator(mode="before")
    @classmethod
    def _bare_command(cls, value: Any) -> Any:
        return {"run": value} if isinstance(value, str) else value

    def faults(self, task: Task) -> Iterator[str]:
        return command_faults(self.run, task)

    def fingerprint(self, task: Task) -> Any:
        return [self.settings(), task.grading.digest, task.variables()]


def command_faults(command: str, task: Task) -> Iterator[str]:
    """Left to run, a missing grader would fail every agent and look like their doing."""
    for path in re.findall(r"(?<![\w/.])/grading/([\w./-]*\w)(?=$|[\s\"';|&):])", command):
        if path not in task.grading and not task.grading.within(path):
            yield f"there is no grading/{path}. {suggest(path, task.grading)}"


def named_by(command: str, task: Task) -> tuple[dict[str, Files], dict[str, str]]:
    """The grading files and case values, only where a command that runs the agent's code names them."""
    files = {"/grading": task.grading} if "/grading" in command else {}
    return files, {name: value for name, value in task.variables().items() if name in command}


def printed(output: Output) -> str:
    return clip(f"{output.text.strip()}\n{output.errors.strip()}".strip(), 2000)
