"""One episode's world. Whatever an agent does goes through it, and is recorded."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, TypeVar, cast

from benchwright.common.errors import suggest
from benchwright.common.files import Files
from benchwright.common.text import brief, clip, well_formed
from benchwright.evidence.blobs import Blobs
from benchwright.evidence.events import AGENT_SEAT, Action, Event, Note, Prompt, Turn
from benchwright.evidence.record import Ending, Evidence, Verdict
from benchwright.models.messages import Model
from benchwright.sandbox.protocol import Sandbox, SandboxSpec
from benchwright.sandbox.service import Services
from benchwright.sandbox.trace import TRACE
from benchwright.tasks.solutions import Step
from benchwright.tasks.spec import PartSchema
from benchwright.tasks.task import Criterion, Task
from benchwright.world.clock import Clock
from benchwright.world.head_start import HeadStart
from benchwright.world.sandbox_tools import sandbox_tools
from benchwright.world.tools import Tool, ToolError, ToolResult, parse_arguments
from benchwright.world.tracing import trace_for

if TYPE_CHECKING:
    from benchwright.grading.reading.fact import Fact
    from benchwright.grading.reading.query import Passage

E = TypeVar("E", bound=Event)


class Host(Protocol):
    """What a world needs from the layers above it."""

    @property
    def episode(self) -> str: ...

    @property
    def blobs(self) -> Blobs: ...

    async def start_sandbox(self, spec: SandboxSpec) -> Sandbox:
        """The caller closes it."""

    async def grade(self, criteria: Sequence[Criterion], evidence: Evidence) -> Mapping[str, Verdict]:
        """Grade in mid-episode, as for a stage or a branch. Blocks until any batch judge has answered."""

    async def label(self, message: str, context: str, menu: Mapping[str, str], judges: int) -> Verdict:
        """The label for a message, in `details["label"]`. There is none unless so many judges agree."""

    async def read(self, world: "World", text: Sequence["Passage"], facts: Sequence["Fact"]) -> list[Verdict]:
        """Whether the agent's words state each fact, from one call. With no reader, the values are None."""

    def judges(self) -> Sequence[Model]:
        """The run's, for a verifier that must ask while the world lives."""

    async def model(self, name: str, role: Literal["judge", "user"] = "judge") -> Model:
        """A model for another seat. Its cost counts as the judges' or the user's, apart from the agent's."""


class Part(PartSchema):
    """Something that a task adds to its world, under a top-level key of task.yaml."""

    # Whether `settled` ever gives a verdict.
    settles: ClassVar[bool] = False

    def open(self, world: "World") -> AbstractAsyncContextManager[None]:
        """On entry add tools, files or prompt text; by exit leave what graders need in `observations`."""
        raise NotImplementedError

    async def read_everything(self, world: "World") -> Mapping[str, list[str]]:
        """For an audit: all that this part's tools will tell, by tool. It probes those left out by itself."""
        return {}

    def material(self, task: Task) -> Files:
        """For an audit: files that its tools answer from, beyond those that it asks `task.path` for."""
        return Files()

    def settled(self, criterion: Criterion, evidence: Evidence) -> Verdict | None:
        """A verdict that this part fixed during the episode, and that stands in place of the check's."""
        return None


def parts_of(task: Task) -> Iterable[Part]:
    return cast(Iterable[Part], task.parts.values())


class World:
    def __init__(self, task: Task, host: Host) -> None:
        self.task, self.host = task, host
        self.system, self.prompt = task.system, task.prompt
        self.tools: dict[str, Tool] = sandbox_tools(self)
        # Each skill's folder by its name. Parts fill it as they open; a harness lays them where it looks.
        self.skills: dict[str, Files] = {}
        # Called with the sandbox as it starts, before any command: the place to `listen`.
        self.on_start: list[Callable[[Sandbox], Awaitable[None]]] = []
        # Asked in turn when the agent has replied. With the first text that one gives, the agent goes on.
        self.on_reply: list[Callable[[str], Awaitable[str | None]]] = []
        # Set by an agent that follows a script: its steps, of which some may be for the user's seat.
        self.solution: Sequence[Step] | None = None
        # What an agent keeps open from one message to the next, closed when the episode is over.
        self.cleanup = AsyncExitStack()
        self._caller = AGENT_SEAT
        self.events: list[Event] = []
        self.observations: dict[str, Any] = {}
        self.stage = ""
        self.clock = Clock()
        self.turns = self.tokens = 0
        # What the agent was given, against which its changes are measured.
        self.given = task.workspace
        self._trace = trace_for(task, self.events)
        self._spec = SandboxSpec(task.workspace, task.limits, task.environment, trace=self._trace)
        self._sandbox: Sandbox | None = None
        self._starting = asyncio.Lock()
        self._head_start = HeadStart(lambda spec: host.start_sandbox(spec))

    # Setting up

    def add_tool(self, tool: Tool) -> None:
        self.tools[tool.spec.name] = tool

    def equip(self, *, services: Services | None = None, **additions: Mapping[str, Any]) -> None:
        """Add to the sandbox's `files`, `mounts` or `variables`, before it starts."""
        if self._sandbox:
            raise RuntimeError("the sandbox has already started")
        merged: dict[str, Any] = {
            name: {**getattr(self._spec, name), **new} for name, new in additions.items()
        }
        self._spec = replace(self._spec, services=services or self._spec.services, **merged)

    async def give(self, files: Files) -> None:
        """Put files in the workspace, now or in mid-episode. They do not count as the agent's changes."""
        self.given |= files
        async with self._starting:
            if self._sandbox:
                await self._sandbox.add(files)

    def expect_sandbox(self) -> None:
        """The agent is about to wait for its model, and a tool of its may then need the sandbox."""
        if self.task.tools and not self._sandbox:
            self._head_start.begin(self._wanted)

    def _wanted(self) -> SandboxSpec:
        return replace(self._spec, workspace=self.given)

    async def sandbox(self) -> Sandbox:
        """Started on first need."""
        if self._sandbox is None:
            async with self._starting:
                if self._sandbox is None:
                    with self.clock.paused():
                        self._sandbox = await self._head_start.take(self._wanted())
                        for started in self.on_start:
                            await started(self._sandbox)
        return self._sandbox

    # Acting

    def record(self, event: E) -> E:
        if self._trace:
            self._trace.catch_up()
        event.stage, event.at = event.stage or self.stage, round(self.clock.elapsed, 4)
        self.events.append(event)
        if isinstance(event, Turn) and event.own:
            self.turns += 1
            self.tokens += event.usage.input + event.usage.output
        return event

    def delayed(self, seconds: float, cause: str) -> None:
        """A provider kept the agent waiting. Pauses in a row for one cause share a note."""
        self.clock.excuse(seconds)
        note = self.events[-1] if self.events else None
        if not (isinstance(note, Note) and (note.name, note.text) == ("delay", cause)):
            note = self.record(Note(name="delay", text=cause, data={"seconds": 0}))
        note.data["seconds"] = round(note.data["seconds"] + seconds, 3)

    async def next_message(self, reply: str) -> str | None:
        """What the agent is told after a reply, or None if that was its last."""
        for answer in self.on_reply:
            with self.clock.paused():
                message = await answer(reply)
            if message is not None:
                return self.record(Prompt(role="user", text=message)).text
        return None

    def exhausted(self) -> Ending | None:
        """The limit that forbids another turn, if one does."""
        limits = self.task.limits
        if self.turns >= limits.turns:
            return "turns"
        return "tokens" if limits.tokens and self.tokens >= limits.tokens else None

    @contextmanager
    def calling_as(self, seat: str, tools: dict[str, Tool]) -> Iterator[None]:
        """While the agent waits for an answer, calls are another seat's, and go to that seat's tools."""
        before, self.tools, self._caller = self.tools, tools, seat
        try:
            yield
        finally:
            self.tools, self._caller = before, AGENT_SEAT

    async def call(self, name: str, arguments: str | dict[str, Any], call_id: str = "") -> ToolResult:
        """Run a tool once, and record it. Arguments may be the JSON text that a model wrote."""
        tool = self.tools.get(name)
        # Recorded first, so that a call cut short by the time limit is still in the evidence.
        action = self.record(
            Action(tool=name, kind=tool.kind if tool else "call", arguments={}, call_id=call_id)
        )
        if self._caller != AGENT_SEAT:
            action.seat, action.origin = self._caller, "world"
        try:
            action.arguments = parse_arguments(arguments) if isinstance(arguments, str) else arguments
            if tool is None:
                raise ToolError(f"There is no tool '{brief(name)}'. {suggest(name, self.tools)}")
            tool.check(action.arguments)
        except ToolError as error:
            action.arguments = action.arguments or {"raw": clip(str(arguments), 2000)}
            action.output, action.failed, action.rejected = f"{error} The tool did not run.", True, True
            return ToolResult(action.output, failed=True)
        action.target = str(action.arguments.get(tool.target, ""))
        action.output, action.failed = "[the episode ended during this call]", True
        began = time.monotonic()
        try:
            result = await tool.handler(action.arguments)
        except ToolError as error:
            result = ToolResult(str(error), failed=True)
        finally:
            action.seconds = round(time.monotonic() - began, 4)
        # Sandboxes cut their own output, with room here for the marks that they add.
        action.output = well_formed(clip(result.text, self.task.limits.output_bytes + 500))
        action.failed = result.failed
        return ToolResult(action.output, result.failed, result.images)

    # Evidence

    def last_words(self) -> str:
        """The agent's latest text, which stands as its reply if it is cut off."""
        turns = (event for event in reversed(self.events) if isinstance(event, Turn) and event.own)
        return next((turn.text for turn in turns if turn.text.strip()), "")

    def evidence(self, workspace: Files, reply: str = "", ended: Ending = "finished") -> Evidence:
        observations = dict(self.observations)
        if self._trace:
            missing = self._sandbox and self._trace.missing
            observations[TRACE] = {"missing": missing} if missing else self._trace.observation()
        return Evidence(reply, ended, list(self.events), self.given, workspace, observations)

    async def snapshot(self) -> Files:
        return await self._sandbox.snapshot(self.host.blobs) if self._sandbox else self.given

    async def freeze(self) -> Files:
        return await self._sandbox.freeze(self.host.blobs) if self._sandbox else self.given

    async def close(self) -> None:
        await self.cleanup.aclose()
        await self._head_start.discard()
        if self._sandbox:
            await self._sandbox.close()
