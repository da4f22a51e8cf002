"""One vocabulary for what happens in an episode, whichever agent acts."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

Kind = Literal["run", "read", "write", "call", "send"]
Origin = Literal["task", "agent", "world", "predecessor"]
AGENT_SEAT = "agent"


@dataclass(frozen=True, slots=True)
class Usage:
    """`input` includes `cached` and `cache_write`, and `output` includes `reasoning`.

    `cost_usd` is None where the price is unknown.
    """

    input: int = 0
    cached: int = 0
    cache_write: int = 0
    output: int = 0
    reasoning: int = 0
    cost_usd: float | None = 0.0

    def __add__(self, other: Self) -> "Usage":
        return Usage(
            self.input + other.input,
            self.cached + other.cached,
            self.cache_write + other.cache_write,
            self.output + other.output,
            self.reasoning + other.reasoning,
            None if self.cost_usd is None or other.cost_usd is None else self.cost_usd + other.cost_usd,
        )


@dataclass(slots=True, kw_only=True)
class _Event:
    origin: Origin
    seat: str = AGENT_SEAT
    stage: str = ""
    at: float = 0.0  # seconds since the episode began

    @property
    def own(self) -> bool:
        """Whether the evaluated agent did this, and not a teammate or a predecessor."""
        return self.origin == "agent" and self.seat == AGENT_SEAT


@dataclass(slots=True, kw_only=True)
class Prompt(_Event):
    """Text put before the agent."""

    role: Literal["system", "user"]
    text: str
    origin: Origin = "task"


@dataclass(slots=True, kw_only=True)
class Turn(_Event):
    """One answer of the agent. The actions that it asked for follow it."""

    text: str
    reasoning: str = ""
    usage: Usage = Usage()
    seconds: float = 0.0
    origin: Origin = "agent"


@dataclass(slots=True, kw_only=True)
class Action(_Event):
    """A tool call and its result.

    `tool` is the harness's own name for it. `kind` and `target` (the command, path or recipient) mean the
    same under every harness. A `rejected` call never ran: the tool was unknown or its arguments were bad.
    """

    tool: str
    kind: Kind
    arguments: dict[str, Any]
    target: str = ""
    call_id: str = ""
    output: str = ""
    failed: bool = False
    rejected: bool = False
    seconds: float = 0.0
    origin: Origin = "agent"


@dataclass(slots=True, kw_only=True)
class Note(_Event):
    """Something the world recorded: a retry, a stage unlocked, a label, a branch taken."""

    name: str
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    origin: Origin = "world"


Event = Prompt | Turn | Action | Note
_TYPES: dict[str, type[Event]] = {"prompt": Prompt, "turn": Turn, "action": Action, "note": Note}


def event_to_json(event: Event) -> dict[str, Any]:
    record = {name: getattr(event, name) for name in event.__dataclass_fields__}
    if isinstance(event, Turn):
        record["usage"] = {name: getattr(event.usage, name) for name in Usage.__dataclass_fields__}
    return {"type": type(event).__name__.lower(), **record}


def event_from_json(record: dict[str, Any]) -> Event:
    fields = {name: value for name, value in record.items() if name != "type"}
    if "usage" in fields:
        fields["usage"] = Usage(**fields["usage"])
    return _TYPES[record["type"]](**fields)
