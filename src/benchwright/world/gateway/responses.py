"""Serving Responses, without stored state.

Other protocols have only plain functions. So a tool in a namespace is known as NAMESPACE__NAME, and one that
takes free text as a function of `input`.
"""

import itertools
import secrets
import time
from collections.abc import Iterator
from typing import Any

from benchwright.common.text import brief
from benchwright.models.messages import Image, Message, Reply, Request, ToolCall, ToolSpec
from benchwright.models.wire.base import Json, dumps, json_object
from benchwright.world.gateway import chat, dialect
from benchwright.world.gateway.dialect import Allows, BadRequest, text

FIELDS = frozenset(
    "model input instructions tools tool_choice parallel_tool_calls stream max_output_tokens "  # noqa: SIM905
    "temperature top_p text reasoning include truncation store prompt_cache_key "
    "previous_response_id conversation".split()
)
_CALLS = ("function_call", "custom_tool_call")
_FREE_TEXT = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}
_STATELESS = "The gateway stores no responses. Send the whole conversation in `input`."


def _flat(namespace: str | None, name: str) -> str:
    """`functions` is the namespace of tools that have none."""
    return f"{namespace.removesuffix('__')}__{name}" if namespace and namespace != "functions" else text(name)


def screened(body: Json, allows: Allows) -> Json:
    def kept(tools: Any, namespace: str = "") -> list[Json]:
        found = []
        for tool in tools or ():
            kind = tool["type"]
            if kind == "namespace":
                inner = kept(tool["tools"], tool["name"])
                found += [tool | {"tools": inner}] if inner else []
            elif kind in ("function", "custom"):
                found += [tool] if allows(_flat(namespace, tool["name"]), "") else []
            elif kind == "tool_search" or allows(kind, kind):
                found.append(tool)
        return found

    items = [item | {"tools": kept(item["tools"])} if "tools" in item else item for item in _items(body)]
    return dialect.with_tools(body | {"input": items}, kept(body.get("tools")))


def _items(body: Json) -> list[Json]:
    given = body["input"]
    return [{"role": "user", "content": given}] if isinstance(given, str) else given


def _tools(body: Json) -> dict[str, tuple[str, Json]]:
    """Each tool's namespace and declaration, by its flat name. Items of the conversation may add tools."""
    found = {}
    for holder in (body, *_items(body)):
        for outer in holder.get("tools") or ():
            namespace = outer["name"] if outer["type"] == "namespace" else ""
            for tool in outer["tools"] if namespace else [outer]:
                if tool["type"] in ("function", "custom"):
                    found[_flat(namespace, tool["name"])] = namespace, tool
                elif tool["type"] == "tool_search" and tool.get("execution") == "client":
                    found["tool_search"] = "", tool
    return found


def _spec(name: str, tool: Json) -> ToolSpec:
    if tool["type"] != "custom":
        return dialect.tool(name, tool.get("description"), tool.get("parameters"))
    grammar = (tool.get("format") or {}).get("definition")
    rule = f"\n\nPut the text in `input`. Its grammar:\n{grammar}" if grammar else ""
    return dialect.tool(name, (tool.get("description") or "") + rule, _FREE_TEXT)


def read(body: Json) -> Request:
    if body.get("previous_response_id") or body.get("conversation"):
        raise BadRequest(_STATELESS)
    messages = [Message("system", text(body.get("instructions") or ""))]
    messages += filter(None, map(_message, _items(body)))
    return Request(
        dialect.tidy(messages),
        [_spec(name, tool) for name, (_, tool) in _tools(body).items()],
        ((body.get("text") or {}).get("format") or {}).get("schema"),
        dialect.answer_limit(body.get("max_output_tokens")),
    )


def _message(item: Json) -> Message | None:
    kind = item.get("type") or "message"
    if call := _call(item):
        return Message("assistant", tool_calls=(call,))
    if kind.removesuffix("_output") in _CALLS:
        return Message("tool", *dialect.joined(_parts(item["output"])), call_id=text(item["call_id"]))
    if kind == "tool_search_output" and item.get("call_id"):
        found = ", ".join(_tools({"input": [item]})) or "none"
        return Message("tool", f"Tools now available: {found}", call_id=text(item["call_id"]))
    if kind == "item_reference":
        raise BadRequest(_STATELESS)
    if kind != "message":
        return None
    if (role := item["role"]) not in ("user", "assistant", "system", "developer"):
        raise BadRequest(f"There is no role '{brief(str(role))}'.")
    return Message("system" if role == "developer" else role, *dialect.joined(_parts(item["content"])))


def _call(item: Json) -> ToolCall | None:
    kind = item.get("type")
    if kind == "tool_search_call" and item.get("call_id"):
        return ToolCall(text(item["call_id"]), "tool_search", dumps(item["arguments"]).decode())
    if kind not in _CALLS:
        return None
    arguments = item["arguments"] if kind == "function_call" else dumps({"input": item["input"]}).decode()
    return ToolCall(text(item["call_id"]), _flat(item.get("namespace"), item["name"]), text(arguments))


def _parts(content: Any) -> Iterator[str | Image]:
    for part in content if isinstance(content, list) else [{"text": content or ""}]:
        if "text" in part or "refusal" in part:
            yield text(part.get("text", part.get("refusal")))
        elif part["type"] == "input_image":
            yield dialect.image(part.get("image_url") or "")
        elif part.get("file_url") or part.get("file_id"):
            raise dialect.by_address()
        else:
            yield dialect.left_out(part["type"])


def write(reply: Reply, asked: Json) -> Json:
    said, usage, tools = reply.message, reply.usage, _tools(asked)
    output: list[Json] = []
    if said.reasoning:
        summary = [{"type": "summary_text", "text": said.reasoning}]
        output.append({"type": "reasoning", "id": _id("rs"), "summary": summary})
    if said.text or not said.tool_calls:
        content = [{"type": "output_text", "text": said.text, "annotations": []}]
        fields = {"id": _id("msg"), "role": "assistant", "status": "completed", "content": content}
        output.append({"type": "message", **fields})
    output += [_call_item(call, *tools.get(call.name, ("", {}))) for call in said.tool_calls]
    reason = {"length": "max_output_tokens", "refusal": "content_filter"}.get(reply.stop)
    return {
        "id": _id("resp"),
        "object": "response",
        "created_at": int(time.time()),
        "model": asked.get("model", ""),
        "status": "incomplete" if reason else "completed",
        "incomplete_details": {"reason": reason} if reason else None,
        "error": None,
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": usage.input,
            "input_tokens_details": {"cached_tokens": usage.cached, "cache_write_tokens": usage.cache_write},
            "output_tokens": usage.output,
            "output_tokens_details": {"reasoning_tokens": usage.reasoning},
            "total_tokens": usage.input + usage.output,
        },
    }


def _id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(12)}"


def _call_item(call: ToolCall, namespace: str, tool: Json) -> Json:
    item: Json = {"id": _id("fc"), "call_id": call.id, "status": "completed"}
    arguments = json_object(call.arguments) or {}
    if tool.get("type") == "tool_search":
        return item | {"type": "tool_search_call", "execution": "client", "arguments": arguments}
    item |= {"name": tool.get("name", call.name)} | ({"namespace": namespace} if namespace else {})
    if tool.get("type") == "custom":
        return item | {"type": "custom_tool_call", "input": str(arguments.get("input", call.arguments))}
    return item | {"type": "function_call", "arguments": call.arguments}


def relayed(reply: Reply, answer: Json) -> tuple[Json, list[ToolCall], list[ToolCall]]:
    parsed = iter(reply.message.tool_calls)
    output, calls, hosted = [], [], []
    for item in answer["output"]:
        if item["type"] == "function_call":
            own = next(parsed)
            item = item | {"call_id": own.id, "arguments": own.arguments}
        if call := _call(item):
            calls.append(call)
        elif item["type"].endswith("_call"):
            arguments = dumps(item.get("action") or {}).decode()
            hosted.append(ToolCall(item.get("id", ""), item["type"].removesuffix("_call"), arguments))
        output.append(item)
    return answer | {"output": output}, calls, hosted


def stream(answer: Json) -> Iterator[Json]:
    numbers = itertools.count()
    for kind, fields in _steps(answer):
        yield {"type": f"response.{kind}", "sequence_number": next(numbers), **fields}


def _steps(answer: Json) -> Iterator[tuple[str, Json]]:
    yield "created", {"response": answer | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(answer["output"]):
        place = {"output_index": index, "item_id": item.get("id", "")}
        blanks: Json = {"message": {"content": []}, "function_call": {"arguments": ""}}
        yield "output_item.added", {"output_index": index, "item": item | blanks.get(item["type"], {})}
        for number, part in enumerate(item["content"] if item["type"] == "message" else ()):
            at, spoken = place | {"content_index": number}, part["type"] == "output_text"
            yield "content_part.added", at | {"part": part | {"text": ""} if spoken else part}
            if spoken:
                yield "output_text.delta", at | {"delta": part["text"], "logprobs": []}
                yield "output_text.done", at | {"text": part["text"], "logprobs": []}
            yield "content_part.done", at | {"part": part}
        if item["type"] == "function_call":
            yield "function_call_arguments.delta", place | {"delta": item["arguments"]}
            yield "function_call_arguments.done", place | {n: item[n] for n in ("name", "arguments")}
        yield "output_item.done", {"output_index": index, "item": item}
    yield "incomplete" if answer.get("status") == "incomplete" else "completed", {"response": answer}


def error(message: str, code: str) -> Json:
    """SDKs look for `error`, and Codex for a failed response."""
    detail = chat.error(message, code)["error"]
    return {"type": "response.failed", "error": detail, "response": {"status": "failed", "error": detail}}
