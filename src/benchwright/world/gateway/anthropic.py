"""Serving Anthropic's Messages."""

import base64
import secrets
from collections.abc import Iterator
from typing import Any

from benchwright.common.text import brief
from benchwright.models.messages import Image, Message, Reply, Request, ToolCall
from benchwright.models.wire.base import Json, dumps, json_object
from benchwright.world.gateway import dialect
from benchwright.world.gateway.dialect import Allows, BadRequest, text

FIELDS = frozenset(
    "model messages system tools tool_choice stream max_tokens temperature top_p top_k "  # noqa: SIM905
    "stop_sequences thinking output_config output_format context_management cache_control metadata".split()
)
_STOPS = {"end": "end_turn", "tools": "tool_use", "length": "max_tokens", "refusal": "refusal"}
# Tools that the provider defines, but that the client runs or that only look among the request's own.
_CLIENT_TYPES = ("custom", "bash_", "text_editor_", "computer_", "memory_", "tool_search_")
_DELTAS = {"text": ("text",), "thinking": ("thinking", "signature")}


def screened(body: Json, allows: Allows) -> Json:
    def allowed(tool: Json) -> bool:
        kind = tool.get("type") or "custom"
        return allows(tool.get("name") or kind, "" if kind.startswith(_CLIENT_TYPES) else kind)

    return dialect.with_tools(body, list(filter(allowed, body.get("tools") or ())))


def read(body: Json) -> Request:
    messages = [Message("system", dialect.joined(_parts(body.get("system")))[0])]
    for message in body["messages"]:
        messages += _messages(message)
    tools = [tool for tool in body.get("tools") or () if "input_schema" in tool]
    shape = (body.get("output_config") or {}).get("format") or body.get("output_format") or {}
    return Request(
        dialect.tidy(messages),
        [dialect.tool(tool["name"], tool.get("description"), tool["input_schema"]) for tool in tools],
        shape.get("schema"),
        dialect.answer_limit(body.get("max_tokens")),
    )


def _messages(given: Json) -> Iterator[Message]:
    role, blocks = given["role"], _blocks(given["content"])
    if role not in ("user", "assistant", "system"):
        raise BadRequest(f"There is no role '{brief(str(role))}'.")
    results = [block for block in blocks if block["type"] == "tool_result"]
    for result in results:
        said, images = dialect.joined(_parts(result.get("content")))
        failed = bool(result.get("is_error"))
        yield Message("tool", said, images, call_id=text(result["tool_use_id"]), failed=failed)
    said, images = dialect.joined(_parts(blocks))
    if said or images or not results:
        yield Message(role, said, images, tuple(_calls(blocks, "tool_use")))


def _blocks(content: Any) -> list[Json]:
    return content if isinstance(content, list) else [{"type": "text", "text": content or ""}]


def _calls(blocks: list[Json], kind: str) -> list[ToolCall]:
    return [
        ToolCall(text(block["id"]), text(block["name"]), dumps(block.get("input") or {}).decode())
        for block in blocks
        if block["type"] == kind
    ]


def _parts(content: Any) -> Iterator[str | Image]:
    for block in _blocks(content):
        kind, source = block["type"], block.get("source")
        source = source if isinstance(source, dict) else {}
        if kind == "text":
            yield text(block["text"])
        elif source.get("type") in ("url", "file"):
            raise dialect.by_address()
        elif source.get("type") == "content":
            yield from _parts(source["content"])
        elif source.get("type") == "text":
            yield text(source["data"])
        elif kind == "image":
            yield Image(text(source["media_type"]), base64.b64decode(source["data"]))
        elif kind == "tool_reference":
            yield f"The tool {block['tool_name']} is available."
        elif not kind.endswith(("thinking", "tool_use", "tool_result")):
            yield dialect.left_out(kind)


def write(reply: Reply, asked: Json) -> Json:
    said, usage = reply.message, reply.usage
    content: list[Json] = []
    if said.reasoning:
        # The real signature stays with the gateway, which puts it back in the next request.
        content.append({"type": "thinking", "thinking": said.reasoning, "signature": "gateway"})
    if said.text:
        content.append({"type": "text", "text": said.text})
    for call in said.tool_calls:
        arguments = json_object(call.arguments)
        arguments = {"not_valid_json": call.arguments} if arguments is None else arguments
        content.append({"type": "tool_use", "id": call.id, "name": call.name, "input": arguments})
    return {
        "id": f"msg_{secrets.token_hex(12)}",
        "type": "message",
        "role": "assistant",
        "model": asked.get("model", ""),
        "content": content,
        "stop_reason": _STOPS[reply.stop],
        "stop_sequence": None,
        "usage": {
            "input_tokens": usage.input - usage.cached - usage.cache_write,
            "cache_read_input_tokens": usage.cached,
            "cache_creation_input_tokens": usage.cache_write,
            "output_tokens": usage.output,
        },
    }


def relayed(reply: Reply, answer: Json) -> tuple[Json, list[ToolCall], list[ToolCall]]:
    ids = (call.id for call in reply.message.tool_calls)
    blocks = [
        block | {"id": next(ids)} if block["type"] == "tool_use" else block for block in answer["content"]
    ]
    return answer | {"content": blocks}, list(reply.message.tool_calls), _calls(blocks, "server_tool_use")


def stream(answer: Json) -> Iterator[Json]:
    usage = answer.get("usage") or {"input_tokens": 0, "output_tokens": 0}
    ending = {name: answer.get(name) for name in ("stop_reason", "stop_sequence")}
    start: Json = answer | dict.fromkeys(ending) | {"content": [], "usage": usage | {"output_tokens": 0}}
    yield {"type": "message_start", "message": start}
    for index, block in enumerate(answer["content"]):
        names = [name for name in _DELTAS.get(block["type"], ()) if name in block]
        blank: Json = dict.fromkeys(names, "")
        deltas = [{"type": f"{name}_delta", name: block[name]} for name in names]
        if block["type"].endswith("tool_use"):
            given = block.get("input") or {}
            written = given if isinstance(given, str) else dumps(given).decode()
            blank, deltas = {"input": {}}, [{"type": "input_json_delta", "partial_json": written}]
        yield {"type": "content_block_start", "index": index, "content_block": block | blank}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": ending, "usage": usage}
    yield {"type": "message_stop"}


def error(message: str, code: str) -> Json:
    kind = code if code == "request_too_large" else "invalid_request_error"
    return {"type": "error", "error": {"type": kind, "message": message}}
