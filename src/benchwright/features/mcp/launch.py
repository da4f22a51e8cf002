"""A task's own MCP server: how it is written in task.yaml, and how it is started or reached."""

import asyncio
import os
import re
import shlex
import signal
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import aiohttp
from pydantic import Field, model_validator

from benchwright.common.text import decode
from benchwright.common.waiting import within
from benchwright.features.mcp.client import MAX_MESSAGE_BYTES, Channel, Http, Pipe
from benchwright.plugin import Environment, Files, OneOrMany, Outage, Sandbox, SandboxSpec, Spec, Task, World

TRUST = "BENCHWRIGHT_MCP_TRUST"
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR")
_LOG = "/tmp/mcp-server.log"


class Server(Spec):
    """A text alone is short for `command`.

    If the server does not start, ends or lacks a tool that is named here, the episode is an error. A
    call that is refused or times out counts as not done.

    In `headers` and in a host command's variables, ${NAME} takes a variable of yours. A value of 12
    characters or more is hidden wherever the server repeats it. A command on the host gets no other
    variables but PATH, HOME, LANG and TMPDIR.
    """

    command: str = Field("", description="A bash command that serves MCP on its standard input and output.")
    files: str = Field("", description="A folder of the task. A copy of it is the command's working folder.")
    environment: Environment = Field(default_factory=Environment)
    host: bool = Field(False, description="Run the command outside any sandbox.")
    url: str = Field(
        "", pattern=r"^(https?://|\$\{)\S+$", description="A running server, reached from the host."
    )
    headers: dict[str, str] = {}
    only: OneOrMany[str] = Field(["*"], description="Offer only these tools (globs).")
    reads: OneOrMany[str] = Field([], description="Tools that change nothing, beside those marked so.")
    sends: OneOrMany[str] = Field([], description="Tools that reach a person.")
    seconds: float = Field(60, gt=0, description="For starting, and for each call.")

    @model_validator(mode="before")
    @classmethod
    def _bare_command(cls, value: Any) -> Any:
        return {"command": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("a server has either a command or a url")
        foreign = {"files", "environment", "host"} if self.url else {"headers"}
        if unused := foreign & self.model_fields_set:
            raise ValueError(f"'{min(unused)}' has no meaning beside {'url' if self.url else 'command'}")
        if self.host and self.environment.model_fields_set - {"variables"}:
            raise ValueError("on the host, an environment can only have variables")
        return self

    def reaches(self) -> list[str]:
        if not (self.host or self.url):
            return self.environment.reaches()
        given = " ".join([self.url, *self.headers.values(), *self.environment.variables.values()])
        sent = "".join(f", given ${name}" for name in dict.fromkeys(_VARIABLE.findall(given)))
        server = self.url or f"`{self.command}` on the host"
        return [f"{server} (an MCP server{sent})"]

    def workspace(self, task: Task) -> Files:
        return task.files(self.files) if self.files else Files()


@dataclass(frozen=True)
class Link:
    """`secrets` came from the host's variables, and `log` gives what the server wrote to standard error."""

    channel: Channel
    secrets: list[str]
    log: Callable[[], Awaitable[str]]


async def connect(name: str, server: Server, world: World, stack: AsyncExitStack) -> Link:
    """All that is started ends with the stack."""
    if not (server.host or server.url):
        return await _in_sandbox(server, world, stack)
    if not _trusted(world.task):
        deed = "runs on the host" if server.host else "is reached from the host"
        raise Outage(
            f"The MCP server '{name}' {deed}, outside any sandbox. "
            f"If you trust this task, set {TRUST}={shlex.quote(str(world.task.folder.resolve()))}"
        )
    secrets: list[str] = []

    def variable(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise Outage(f"The MCP server '{name}' needs the environment variable {match[1]}.")
        secrets.append(os.environ[match[1]])
        return secrets[-1]

    given = server.headers or server.environment.variables
    values = {key: _VARIABLE.sub(variable, text) for key, text in given.items()}
    if server.host:
        return await _on_host(server, world.task, values, secrets, stack)
    session = await stack.enter_async_context(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()))
    channel = Http(session, _VARIABLE.sub(variable, server.url), values)
    stack.push_async_callback(channel.close)
    return Link(channel, secrets, lambda: asyncio.sleep(0, ""))


def _trusted(task: Task) -> bool:
    """Only whoever runs a task can vouch for it, so this is no key of task.yaml."""
    folders = filter(None, os.environ.get(TRUST, "").split(os.pathsep))
    return any(task.folder.resolve().is_relative_to(Path(folder).resolve()) for folder in folders)


async def _in_sandbox(server: Server, world: World, stack: AsyncExitStack) -> Link:
    """A sandbox of its own, so that the agent can reach the server's files only through its tools."""
    spec = SandboxSpec(server.workspace(world.task), world.task.limits, server.environment)
    sandbox = await world.host.start_sandbox(spec)
    stack.push_async_callback(sandbox.close)
    return await launch_in(sandbox, server, stack)


async def launch_in(sandbox: Sandbox, server: Server, stack: AsyncExitStack) -> Link:
    with await sandbox.listen(0) as listener:
        pipe = f"/dev/tcp/127.0.0.1/{listener.getsockname()[1]}"
        started = await sandbox.execute(
            f"exec 3<>{pipe} || exit; bash -c {shlex.quote(server.command)} <&3 >&3 2>{_LOG} 3>&- &",
            server.seconds,
        )
        if started.status or started.timed_out:
            raise Outage(f"An MCP server's sandbox cannot connect to the host: {started.errors}")
        connection, _ = await asyncio.get_running_loop().sock_accept(listener)
    reader, writer = await asyncio.open_connection(sock=connection, limit=MAX_MESSAGE_BYTES)
    stack.callback(writer.close)

    async def log() -> str:
        return (await sandbox.execute(f"tail -c 1500 {_LOG}", server.seconds)).text

    return Link(Pipe(reader, writer), [], log)


async def _on_host(
    server: Server, task: Task, variables: dict[str, str], secrets: list[str], stack: AsyncExitStack
) -> Link:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="benchwright-mcp-")))
    server.workspace(task).write_to(folder)
    errors = stack.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
    process = await asyncio.create_subprocess_exec(
        *("bash", "-c", server.command),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=errors,
        cwd=folder,
        env={name: os.environ[name] for name in _INHERITED if name in os.environ} | variables,
        start_new_session=True,
        limit=MAX_MESSAGE_BYTES,
    )
    assert process.stdin and process.stdout

    async def end() -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(TimeoutError):
            await within(process.communicate(b""), 5)

    async def log() -> str:
        errors.seek(0)
        return decode(errors.read(MAX_MESSAGE_BYTES), errors="replace")

    stack.push_async_callback(end)
    return Link(Pipe(process.stdout, process.stdin), secrets, log)
