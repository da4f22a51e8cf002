"""What the gateway needs of a protocol as its server. `models.wire` holds the client's side."""

import base64
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any, Protocol

from benchwright.common.text import brief
from benchwright.models.messages import Image, Message, Reply, Request, ToolCall, ToolSpec
from benchwright.models.wire.base import Json

# Given a tool's name and, if the provider would run it, its type: whether the model may have it.
Allows = Callable[[str, str], bool]


class BadRequest(Exception):
    """The gateway will not take this request. The client is told why."""


class Dialect(Protocol):
    """What each protocol's module offers. Reading JSON of the wrong shape raises one of `MALFORMED`."""

    # The fields that reach a provider. Others could pick another model, a dearer tier or a hosted tool.
    FIELDS: frozenset[str]

    def screened(self, body: Json, allows: Allows) -> Json:
        """The request with only the tools that are allowed."""

    def read(self, body: Json) -> Request: ...

    def write(self, reply: Reply, asked: Json) -> Json:
        """An answer from a model of another protocol, in this one's unstreamed form."""

    def relayed(self, reply: Reply, answer: Json) -> tuple[Json, list[ToolCall], list[ToolCall]]:
        """A provider's own answer for the client, the calls that it asks for, and those the provider ran."""

    def stream(self, answer: Json) -> Iterator[Json]: ...

    def error(self, message: str, code: str) -> Json:
        """As a body, and as a stream's last event."""


def with_tools(body: Json, tools: list[Json]) -> Json:
    """Providers refuse a choice among no tools, or of one that is not there."""
    if tools == (body.get("tools") or []):
        return body
    dropped = {"tools"} if tools else {"tools", "tool_choice", "parallel_tool_calls"}
    if isinstance(choice := body.get("tool_choice"), dict) and choice.get("type") != "auto":
        dropped.add("tool_choice")
    return {name: value for name, value in body.items() if name not in dropped} | (
        {"tools": tools} if tools else {}
    )


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise BadRequest(f"Expected text, and found {brief(repr(value))}.")
    return value


def answer_limit(value: Any) -> int | None:
    if value is not None and (not isinstance(value, int) or value < 1):
        raise BadRequest("The limit on an answer's tokens must be a positive whole number.")
    return value


def tool(name: Any, description: Any, schema: Any) -> ToolSpec:
    return ToolSpec(text(name), text(description or ""), dict(schema or {"type": "object", "properties": {}}))


def by_address() -> BadRequest:
    return BadRequest("Send pictures and files inline: a provider may not fetch an address for a sandbox.")


def image(url: Any) -> Image:
    head, _, data = text(url).partition(";base64,")
    if not head.startswith("data:") or not data:
        raise by_address()
    return Image(head.removeprefix("data:"), base64.b64decode(data))


def joined(parts: Iterable[str | Image]) -> tuple[str, tuple[Image, ...]]:
    found = list(parts)
    words = "\n\n".join(part for part in found if isinstance(part, str) and part)
    return words, tuple(part for part in found if isinstance(part, Image))


def left_out(kind: Any) -> str:
    return f"[content of the type '{kind}', which cannot be sent to this model]"


def tidy(messages: list[Message]) -> list[Message]:
    """One system message, at the start, and one message for each answer: what every chat template takes."""
    opening = list(takewhile(lambda message: message.role == "system", messages))
    system = joined(message.text for message in opening)[0]
    tidied = [Message("system", system)] if system else []
    for message in messages[len(opening) :]:
        if message.role == "assistant" and tidied and (last := tidied[-1]).role == "assistant":
            said = joined((last.text, message.text))[0]
            tidied[-1] = Message("assistant", said, tool_calls=last.tool_calls + message.tool_calls)
        else:
            tidied.append(replace(message, role="user") if message.role == "system" else message)
    if not tidied:
        raise BadRequest("The request has no messages.")
    return tidied
