"""Serving Chat Completions."""

import secrets
import time
from collections.abc import Iterator
from typing import Any

from benchwright.common.text import brief
from benchwright.models.messages import Image, Message, Reply, Request, ToolCall
from benchwright.models.wire.base import Json
from benchwright.world.gateway import dialect
from benchwright.world.gateway.dialect import Allows, BadRequest, text

FIELDS = frozenset(
    "model messages tools tool_choice parallel_tool_calls stream stream_options max_tokens "  # noqa: SIM905
    "max_completion_tokens temperature top_p top_k stop seed frequency_penalty presence_penalty "
    "response_format reasoning_effort reasoning thinking verbosity prompt_cache_key".split()
)
_FINISHES = {"end": "stop", "tools": "tool_calls", "length": "length", "refusal": "content_filter"}


def screened(body: Json, allows: Allows) -> Json:
    def allowed(tool: Json) -> bool:
        kind = tool.get("type", "function")
        return allows(tool[kind]["name"], "") if kind in ("function", "custom") else allows(kind, kind)

    return dialect.with_tools(body, list(filter(allowed, body.get("tools") or ())))


def read(body: Json) -> Request:
    functions = [tool["function"] for tool in body.get("tools") or () if "function" in tool]
    return Request(
        dialect.tidy([_message(message) for message in body["messages"]]),
        [dialect.tool(f["name"], f.get("description"), f.get("parameters")) for f in functions],
        ((body.get("response_format") or {}).get("json_schema") or {}).get("schema"),
        dialect.answer_limit(body.get("max_completion_tokens") or body.get("max_tokens")),
    )


def _message(given: Json) -> Message:
    role, (said, images) = given["role"], dialect.joined(_parts(given.get("content")))
    if role == "assistant":
        calls = [
            ToolCall(text(call["id"]), text(call["function"]["name"]), text(call["function"]["arguments"]))
            for call in given.get("tool_calls") or ()
        ]
        return Message("assistant", said, tool_calls=tuple(calls))
    if role == "tool":
        return Message("tool", said, images, call_id=text(given["tool_call_id"]))
    if role not in ("user", "system", "developer"):
        raise BadRequest(f"There is no role '{brief(str(role))}'.")
    return Message("user" if role == "user" else "system", said, images)


def _parts(content: Any) -> Iterator[str | Image]:
    parts: list[Json] = content if isinstance(content, list) else [{"type": "text", "text": content or ""}]
    for part in parts:
        kind = part["type"]
        if kind in ("text", "refusal"):
            yield text(part[kind])
        elif kind == "image_url":
            yield dialect.image(part[kind]["url"])
        elif kind.endswith("_url") or (kind == "file" and "://" in part[kind].get("file_data", "")[:12]):
            raise dialect.by_address()
        elif kind not in ("thinking", "reasoning"):
            yield dialect.left_out(kind)


def write(reply: Reply, asked: Json) -> Json:
    said, usage = reply.message, reply.usage
    message: Json = {"role": "assistant", "content": said.text or (None if said.tool_calls else "")}
    if said.reasoning:
        message["reasoning_content"] = said.reasoning
    if said.tool_calls:
        message["tool_calls"] = list(map(_call, said.tool_calls))
    return {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": asked.get("model", ""),
        "choices": [{"index": 0, "message": message, "finish_reason": _FINISHES[reply.stop]}],
        "usage": {
            "prompt_tokens": usage.input,
            "completion_tokens": usage.output,
            "total_tokens": usage.input + usage.output,
            "prompt_tokens_details": {"cached_tokens": usage.cached},
            "completion_tokens_details": {"reasoning_tokens": usage.reasoning},
        },
    }


def _call(call: ToolCall) -> Json:
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}


def relayed(reply: Reply, answer: Json) -> tuple[Json, list[ToolCall], list[ToolCall]]:
    """Calls get the ids under which they are recorded, since not every server gives any."""
    choice, calls = answer["choices"][0], reply.message.tool_calls
    message = dict(choice.get("message") or {"role": "assistant", "content": ""})
    if calls:
        message["tool_calls"] = [
            given | _call(call) for given, call in zip(message["tool_calls"], calls, strict=True)
        ]
    return answer | {"choices": [choice | {"message": message}]}, list(calls), []


def stream(answer: Json) -> Iterator[Json]:
    head: Json = {name: answer[name] for name in ("id", "created", "model") if name in answer}
    head["object"] = "chat.completion.chunk"
    choice = answer["choices"][0]
    delta = {name: value for name, value in choice["message"].items() if value is not None}
    deltas = [{"tool_calls": [call | {"index": n}]} for n, call in enumerate(delta.pop("tool_calls", ()))]
    for each in (delta, *deltas):
        yield head | {"choices": [{"index": 0, "delta": each, "finish_reason": None}]}
    last: Json = {"index": 0, "delta": {}, "finish_reason": choice.get("finish_reason") or "stop"}
    yield head | {"choices": [last], "usage": answer.get("usage")}


def error(message: str, code: str) -> Json:
    return {"error": {"message": message, "type": "invalid_request_error", "param": None, "code": code}}
