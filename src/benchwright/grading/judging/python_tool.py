"""A judge's Python tool, on its own copy of the frozen workspace."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from benchwright.common.files import Files
from benchwright.grading.case import Case
from benchwright.grading.judging.question import Toolkit
from benchwright.models.messages import ToolSpec
from benchwright.sandbox.protocol import Sandbox
from benchwright.world.tools import Tool, ToolResult, parameters

_SECONDS = 60
_PYTHON = ToolSpec(
    "python",
    "Run a Python script and return what it prints. The working folder is a copy of the agent's workspace "
    "as it left it, and its reply is in /evidence/reply.txt. Variables are not kept between calls.",
    parameters({"code": "string"}),
)


def python_toolkit(case: Case) -> Toolkit:
    reach = [case.evidence.workspace.digest, Files.of({"reply": case.evidence.reply}).digest]
    return Toolkit(partial(_open, case), ["python", *reach, case.task.environment.settings()])


@asynccontextmanager
async def _open(case: Case) -> AsyncIterator[Sequence[Tool]]:
    async with AsyncExitStack() as stack:
        sandbox: Sandbox | None = None

        async def run(arguments: dict[str, Any]) -> ToolResult:
            nonlocal sandbox
            if sandbox is None:
                # No grading files and no case values: the judge never has the ground truth.
                files = {"/evidence": Files.of({"reply.txt": case.evidence.reply})}
                spec = replace(case.verifier_spec(), files=files, variables={})
                sandbox = await stack.enter_async_context(case.verifier(spec))
            # Run from /tmp, so that a module the agent left cannot stand in for one that the judge imports.
            await sandbox.write("/tmp/judge.py", arguments["code"].encode())
            output = await sandbox.execute("python3 /tmp/judge.py", _SECONDS)
            late = f"[timed out after {_SECONDS} s]" if output.timed_out else ""
            text = "\n".join(filter(None, (output.text.rstrip(), output.errors.rstrip(), late)))
            return ToolResult(text or "[no output]", failed=bool(output.status or late))

        yield [Tool(_PYTHON, "run", run, "code")]
