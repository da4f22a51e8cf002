"""The shell and file tools of our own loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from benchwright.common.images import media_type
from benchwright.common.text import count
from benchwright.models.messages import Image, ToolSpec
from benchwright.sandbox.protocol import WORKSPACE
from benchwright.world.tools import Tool, ToolError, ToolResult, parameters

if TYPE_CHECKING:
    from benchwright.world.world import World

MAX_FILE_BYTES = 16 << 20
MAX_IMAGE_BYTES = 3 << 20


async def _bash(world: "World", arguments: dict[str, Any]) -> ToolResult:
    seconds = world.task.limits.command_seconds
    output = await (await world.sandbox()).shell(arguments["command"], seconds)
    if output.timed_out:
        return ToolResult(
            f"{output.text}\n[timed out after {seconds:g} s, and was killed]".lstrip("\n"), True
        )
    if output.status:
        return ToolResult(f"{output.text}\n[exit status {output.status}]".lstrip("\n"), True)
    return ToolResult(output.text or "[no output]")


@contextmanager
def _file(arguments: dict[str, Any]) -> Iterator[str]:
    try:
        yield arguments["path"]
    except (OSError, ValueError) as error:
        raise ToolError(f"{arguments['path']}: {getattr(error, 'strerror', None) or error}") from error


async def _content(world: "World", arguments: dict[str, Any]) -> bytes:
    sandbox = await world.sandbox()
    with _file(arguments) as path:
        data = await sandbox.read(path, MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ToolError(f"{arguments['path']} is larger than {MAX_FILE_BYTES:,} bytes. Use the shell.")
    return data


async def _replace(world: "World", arguments: dict[str, Any], data: bytes) -> None:
    sandbox = await world.sandbox()
    with _file(arguments) as path:
        await sandbox.write(path, data)


async def _read_file(world: "World", arguments: dict[str, Any]) -> ToolResult:
    data = await _content(world, arguments)
    if (kind := media_type(data)) and len(data) <= MAX_IMAGE_BYTES:
        return ToolResult(f"[picture, {count(len(data), 'byte')}]", images=(Image(kind, data),))
    if kind or b"\0" in data[:8192]:
        raise ToolError(f"{arguments['path']} is binary ({count(len(data), 'byte')}). Use the shell.")
    lines = data.splitlines(keepends=True)
    first = max(arguments.get("start_line") or 1, 1) - 1
    wanted = b"".join(lines[first : first + max(arguments.get("lines") or len(lines), 0)])
    shown = wanted[: world.task.limits.output_bytes]
    text = shown.decode(errors="replace")
    if len(shown) < len(wanted):
        line = first + shown.count(b"\n") + 1
        text += f"\n[cut in line {line} of {len(lines)}: {len(wanted) - len(shown):,} more bytes]"
    return ToolResult(text or "[empty]")


async def _write_file(world: "World", arguments: dict[str, Any]) -> ToolResult:
    data = arguments["content"].encode()
    await _replace(world, arguments, data)
    return ToolResult(f"Wrote {count(len(data), 'byte')} to {arguments['path']}.")


async def _edit_file(world: "World", arguments: dict[str, Any]) -> ToolResult:
    data, old = await _content(world, arguments), arguments["old"].encode()
    if not old or data.count(old) != 1:
        times = count(data.count(old) if old else 0, "time")
        raise ToolError(f"`old` must occur exactly once in {arguments['path']}; it occurs {times}.")
    await _replace(world, arguments, data.replace(old, arguments["new"].encode()))
    return ToolResult(f"Edited {arguments['path']}.")


_BASH = ToolSpec(
    "bash",
    "Run a command in a persistent bash shell that starts in /workspace.",
    parameters({"command": "string"}),
)
_BASH_ELSEWHERE = ToolSpec("bash", "Run a command in a persistent bash shell.", _BASH.parameters)
_READ = ToolSpec(
    "read_file",
    "Read a text file, or some of its lines, or look at a picture.",
    parameters({"path": "string"}, {"start_line": "integer", "lines": "integer"}),
)
_WRITE = ToolSpec(
    "write_file", "Create or overwrite a text file.", parameters({"path": "string", "content": "string"})
)
_EDIT = ToolSpec(
    "edit_file",
    "Replace the one occurrence of `old` in a file with `new`.",
    parameters({"path": "string", "old": "string", "new": "string"}),
)


def sandbox_tools(world: "World") -> dict[str, Tool]:
    """Those that the task allows."""
    elsewhere = world.task.environment.workdir != WORKSPACE
    tools = (
        Tool(_BASH_ELSEWHERE if elsewhere else _BASH, "run", partial(_bash, world), "command"),
        Tool(_READ, "read", partial(_read_file, world), "path"),
        Tool(_WRITE, "write", partial(_write_file, world), "path"),
        Tool(_EDIT, "write", partial(_edit_file, world), "path"),
    )
    return {tool.spec.name: tool for tool in tools if tool.spec.name in world.task.tools}
