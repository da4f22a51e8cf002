"""Turning a harness's traffic into the events that our own loop records."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchwright.common.text import clip, well_formed
from benchwright.evidence.events import Action, Kind
from benchwright.models.messages import Message, ToolCall
from benchwright.world.mcp_server import served_tools
from benchwright.world.tools import ToolError, parse_arguments
from benchwright.world.world import World

_CUT_SHORT = "[the episode ended during this call]"
_UNREPORTED = "[the harness reported no result]"
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.M)
_READER = re.compile(r"\s*(cat|sed -n|head|tail|nl|less|more|bat)\s")
_SEPARATOR = re.compile(r"[;&|\n]")
# The tools of our own loop that allow each kind of action.
_NEEDS = {"run": {"bash"}, "read": {"read_file", "bash"}, "write": {"write_file", "edit_file", "bash"}}


@dataclass(frozen=True)
class Vocabulary:
    """What a harness's tools mean.

    `tools` maps a name to its kind and target, in which {NAME} stands for an argument.
    `mcp_prefix` comes before the names of the task's own tools. `failure` finds a failed call's result.
    `provider_tools` maps a tool that only hands work to the provider to the type of the provider's tool.
    """

    tools: Mapping[str, tuple[Kind, str]] = field(default_factory=dict)
    mcp_prefix: str | None = None
    failure: str = ""
    provider_tools: Mapping[str, str] = field(default_factory=dict)

    def withheld(self, name: str, task_tools: Sequence[str]) -> bool:
        """Whether a task that names its sandbox tools leaves out this kind. Skills can always be loaded."""
        kind, target = self.tools.get(name, ("call", ""))
        return kind in _NEEDS and _NEEDS[kind].isdisjoint(task_tools) and not target.endswith("/SKILL.md")


class Recorder:
    """A call is recorded when the model makes it, and its result when the harness reports it."""

    def __init__(self, world: World, vocabulary: Vocabulary) -> None:
        self._world, self._vocabulary = world, vocabulary
        self._open: dict[str, list[Action]] = {}
        # Calls that the MCP server will record, each with the number of events before it.
        self._expected: dict[str, tuple[Action, int]] = {}

    def called(self, call: ToolCall, offered: bool) -> None:
        try:
            arguments, readable = parse_arguments(call.arguments), True
        except ToolError:
            arguments, readable = {"raw": clip(call.arguments, 2000)}, False
        prefix = self._vocabulary.mcp_prefix
        own = call.name.removeprefix(prefix) if prefix is not None and call.name.startswith(prefix) else ""
        if tool := served_tools(self._world).get(own):
            action = Action(tool=own, kind=tool.kind, arguments=arguments, call_id=call.id)
            self._expected[call.id] = action, len(self._world.events)
            return
        self._open[call.id] = actions = [
            Action(tool=call.name, kind=kind, target=target, arguments=arguments, call_id=call.id)
            for kind, target in self._meanings(call.name, arguments)
        ]
        for action in actions:
            action.output, action.failed, action.rejected = _CUT_SHORT, True, not (offered and readable)
            self._world.record(action)

    def ran_at_provider(self, call: ToolCall) -> None:
        self.called(call, offered=True)
        for action in self._open.pop(call.id, ()):
            action.output, action.failed = "[run by the provider]", False

    def heard(self, messages: Sequence[Message]) -> None:
        """From the end, since some servers give every turn's calls the same ids."""
        for result in reversed(messages):
            if result.role != "tool":
                continue
            for action in self._open.pop(result.call_id, ()):
                self._settle(action, result)
            if expected := self._expected.pop(result.call_id, None):
                self._match(*expected, result)

    def finished(self) -> None:
        """The harness ended by itself, as some do on a last command whose result no model sees."""
        for actions in self._open.values():
            for action in actions:
                action.output, action.failed = _UNREPORTED, action.rejected

    def _settle(self, action: Action, result: Message) -> None:
        pattern = self._vocabulary.failure
        action.output = well_formed(clip(result.text, self._world.task.limits.output_bytes + 500))
        action.failed = result.failed or bool(pattern and re.search(pattern, action.output))
        action.seconds = round(max(self._world.clock.elapsed - action.at, 0), 4)

    def _match(self, expected: Action, since: int, result: Message) -> None:
        served = [
            event
            for event in self._world.events[since:]
            if isinstance(event, Action) and event.own and event.tool == expected.tool and not event.call_id
        ]
        if served:
            same = (action for action in served if action.arguments == expected.arguments)
            next(same, served[-1]).call_id = expected.call_id
        else:
            self._settle(self._world.record(expected), result)
            expected.failed = expected.rejected = True

    def _meanings(self, name: str, arguments: dict[str, Any]) -> list[tuple[Kind, str]]:
        """One call can do several things: a patch writes each of its files, and a command may read skills."""
        kind, template = self._vocabulary.tools.get(name, ("call", ""))
        target = re.sub(r"\{(\w+)\}", lambda match: _plain(arguments.get(match[1], "")), template)
        if kind == "write" and (paths := _PATCHED.findall(target)):
            return [("write", path.strip()) for path in paths]
        skills: list[tuple[Kind, str]] = [("read", p) for p in self._skills_read(target) if kind == "run"]
        if skills and not re.search(r"[;&|\n<>`]|\$\(", target.strip()):
            return skills
        return [(kind, target), *skills]

    def _skills_read(self, command: str) -> Iterator[str]:
        for piece in _SEPARATOR.split(command) if "SKILL.md" in command else ():
            for word in piece.split() if _READER.match(piece) else ():
                path = word.strip("'\"")
                if any(f"/{path}".endswith(f"/{name}/SKILL.md") for name in self._world.skills):
                    yield path


def _plain(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
