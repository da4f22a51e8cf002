"""A scripted answer in each protocol's own form, whole and as a stream of events."""

import json


def whole(protocol, answer, model="scripted", number=1):
    body = {"chat": _chat, "responses": _responses, "anthropic": _anthropic}[protocol](answer, number)
    if answer.tokens is None:
        del body["usage"]
    return {"model": model, **body}


def events(protocol, body, size=7):
    """The events of a stream that sends `body` in pieces of `size` characters."""

    def split(text):
        return [text[start : start + size] for start in range(0, len(text), size)]

    stream = {"chat": _chat_events, "responses": _responses_events, "anthropic": _anthropic_events}[protocol]
    return list(stream(body, split))


def sse(protocol, events):
    if protocol == "chat":
        return "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _chat(answer, number):
    message = {"role": "assistant", "content": answer.text or None}
    if answer.reasoning:
        message["reasoning_content"] = answer.reasoning
    if answer.calls:
        message["tool_calls"] = [
            {
                "id": f"call_{number}_{n}",
                "type": "function",
                "function": {"name": name, "arguments": arguments},
            }
            for n, (name, arguments) in enumerate(answer.calls)
        ]
    finish = "length" if answer.cut_off else "tool_calls" if answer.calls else "stop"
    read, written = answer.tokens or (0, 0)
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "prompt_tokens_details": {"cached_tokens": answer.cached},
        },
    }


def _chat_events(body, split):
    head = {name: body[name] for name in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    message = body["choices"][0]["message"]
    deltas = [{"role": "assistant"}]
    for name in ("reasoning_content", "content"):
        deltas += [{name: piece} for piece in split(message.get(name) or "")]
    for index, call in enumerate(message.get("tool_calls", ())):
        pieces = [call | {"function": call["function"] | {"arguments": ""}}]
        pieces += [{"function": {"arguments": piece}} for piece in split(call["function"]["arguments"])]
        deltas += [{"tool_calls": [{"index": index, **piece}]} for piece in pieces]
    for delta in deltas:
        yield head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield head | {
        "choices": [{"index": 0, "delta": {}, "finish_reason": body["choices"][0]["finish_reason"]}]
    }
    if "usage" in body:
        yield head | {"choices": [], "usage": body["usage"]}


def _responses(answer, number):
    output = []
    if answer.reasoning:
        summary = [{"type": "summary_text", "text": answer.reasoning}]
        output.append(
            {
                "type": "reasoning",
                "id": f"rs_{number}",
                "summary": summary,
                "encrypted_content": f"sealed{number}",
            }
        )
    if answer.text or not (answer.calls or answer.cut_off):
        content = [{"type": "output_text", "text": answer.text, "annotations": []}]
        output.append(
            {
                "type": "message",
                "id": f"msg_{number}",
                "role": "assistant",
                "status": "completed",
                "content": content,
            }
        )
    for n, (name, arguments) in enumerate(answer.calls):
        ids = {"id": f"fc_{number}_{n}", "call_id": f"call_{number}_{n}"}
        output.append(
            {"type": "function_call", **ids, "name": name, "arguments": arguments, "status": "completed"}
        )
    read, written = answer.tokens or (0, 0)
    return {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 1,
        "status": "incomplete" if answer.cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if answer.cut_off else None,
        "error": None,
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": read,
            "input_tokens_details": {"cached_tokens": answer.cached, "cache_write_tokens": 0},
            "output_tokens": written,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": read + written,
        },
    }


def _responses_events(body, split):
    steps = [("created", {"response": body | {"status": "in_progress", "output": [], "usage": None}})]
    for index, item in enumerate(body["output"]):
        place = {"output_index": index, "item_id": item["id"]}
        blank = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"], {})
        steps.append(("output_item.added", {"output_index": index, "item": item | blank}))
        for part in item.get("content", ()):
            at = place | {"content_index": 0}
            steps.append(("content_part.added", at | {"part": part | {"text": ""}}))
            steps += [("output_text.delta", at | {"delta": p, "logprobs": []}) for p in split(part["text"])]
            steps.append(("content_part.done", at | {"part": part}))
        for piece in split(item.get("arguments", "")):
            steps.append(("function_call_arguments.delta", place | {"delta": piece}))
        steps.append(("output_item.done", {"output_index": index, "item": item}))
    steps.append((body["status"], {"response": body}))
    for number, (kind, fields) in enumerate(steps):
        yield {"type": f"response.{kind}", "sequence_number": number, **fields}


def _anthropic(answer, number):
    content = []
    if answer.reasoning:
        content.append({"type": "thinking", "thinking": answer.reasoning, "signature": f"signed{number}"})
    if answer.text:
        content.append({"type": "text", "text": answer.text})
    for n, (name, arguments) in enumerate(answer.calls):
        content.append(
            {"type": "tool_use", "id": f"toolu_{number}_{n}", "name": name, "input": _input(arguments)}
        )
    read, written = answer.tokens or (0, 0)
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": "max_tokens" if answer.cut_off else "tool_use" if answer.calls else "end_turn",
        "stop_sequence": None,
        "usage": {
            "input_tokens": read - answer.cached,
            "cache_read_input_tokens": answer.cached,
            "output_tokens": written,
        },
    }


def _input(arguments):
    try:
        return json.loads(arguments)
    except ValueError:
        return arguments


def _anthropic_events(body, split):
    usage = {"usage": body["usage"] | {"output_tokens": 1}} if "usage" in body else {}
    yield {"type": "message_start", "message": body | {"content": [], "stop_reason": None} | usage}
    for index, block in enumerate(body["content"]):
        if block["type"] == "tool_use":
            text = block["input"] if isinstance(block["input"], str) else json.dumps(block["input"])
            blank = {"input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in split(text)]
        else:
            blank = {name: "" for name in ("text", "thinking", "signature") if name in block}
            deltas = [
                {"type": f"{name}_delta", name: piece}
                for name in blank
                for piece in ([block[name]] if name == "signature" else split(block[name]))
            ]
        yield {"type": "content_block_start", "index": index, "content_block": block | blank}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    usage = {"usage": {"output_tokens": body["usage"]["output_tokens"]}} if usage else {}
    yield {
        "type": "message_delta",
        "delta": {"stop_reason": body["stop_reason"], "stop_sequence": None},
        **usage,
    }
    yield {"type": "message_stop"}
