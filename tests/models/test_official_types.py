"""Our requests against the official SDKs' parameter types, and our parsers against their response types."""

import json
import types
from collections import abc
from typing import Annotated, Literal, Required, Union, get_args, get_origin, get_type_hints

import anthropic
import openai
import pytest
from anthropic.types import message_create_params
from openai.types.chat import ChatCompletion, ChatCompletionChunk, completion_create_params
from openai.types.responses import Response, ResponseStreamEvent, response_create_params
from pydantic import TypeAdapter
from support import model_answers
from support.model_calls import BASH, PROTOCOLS, pool_of
from support.model_server import ModelServer, call, say
from typing_extensions import is_typeddict

from benchwright.models.messages import Image, Message, Request, ToolCall
from benchwright.models.wire import WIRES

PARAMETERS = {
    "chat": completion_create_params.CompletionCreateParams,
    "responses": response_create_params.ResponseCreateParams,
    "anthropic": message_create_params.MessageCreateParams,
}
ANSWERS = {
    "chat": (ChatCompletion, ChatCompletionChunk),
    "responses": (Response, ResponseStreamEvent),
    "anthropic": (anthropic.types.Message, anthropic.types.RawMessageStreamEvent),
}
ANSWER = say("On it.", reasoning="Hmm.", cached=60) + call("bash", command="ls") + call("bash", command="pwd")


def conforms(value, kind):
    """Stricter than pydantic, which ignores unknown keys and checks an Iterable only when it is read."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        return any(conforms(value, option) for option in inner)
    if origin is Literal:
        return value in inner
    if origin in (list, abc.Iterable, abc.Sequence):
        return isinstance(value, list) and all(conforms(item, inner[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict)
    if origin in (Required, Annotated):
        return conforms(value, inner[0])
    if not is_typeddict(kind):
        return isinstance(value, kind)
    fields = get_type_hints(kind, include_extras=True)
    required = {name for name, field in fields.items() if get_origin(field) is Required}
    known = isinstance(value, dict) and required <= value.keys() <= fields.keys()
    return known and all(conforms(item, fields[name]) for name, item in value.items())


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("stream", [False, True])
def test_requests_have_the_official_shape(protocol, stream):
    wire, picture = WIRES[protocol], (Image("image/png", b"png"),)
    # OpenAI itself has no reasoning_content.
    answer = say("On it.") + call("bash") if protocol == "chat" else ANSWER
    own = wire.parse(model_answers.whole(protocol, answer)).message
    messages = [
        Message("system", "Be brief."),
        Message("user", "Look.", picture),
        own,
        *(Message("tool", "seen", picture, call_id=c.id) for c in own.tool_calls),
        Message("assistant", "From elsewhere.", tool_calls=(ToolCall("c", "bash", "{"),)),
        Message("tool", call_id="c", failed=True),
        Message("user", "Go on."),
    ]
    schema = {"type": "object", "properties": {}, "additionalProperties": False}
    provider = "anthropic" if protocol == "anthropic" else "openai"
    settings = {"model": f"{provider}/x", "protocol": protocol, "effort": "high", "stream": stream}
    options = pool_of(m=settings).get("m").options
    body = json.loads(wire.encode(Request(messages, [BASH], schema, 500, "attempt 1"), options))
    assert conforms(body, PARAMETERS[protocol])
    assert json.dumps(body).count("cG5n") == 1 + len(own.tool_calls)
    assert ("prompt_cache_key" in body) == (provider == "openai")
    body["tools"][0]["unknown"] = 1
    assert not conforms(body, PARAMETERS[protocol])


def test_only_openai_is_sent_a_cache_key():
    options = pool_of().get("groq/x").options
    assert b"prompt_cache_key" not in WIRES["chat"].encode(Request([], asker="a"), options)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_parsers_read_what_the_official_types_write(protocol):
    """Written out by the SDKs, an answer has every optional field, most of them null."""
    wire, whole = WIRES[protocol], model_answers.whole(protocol, ANSWER)
    body_type, event_type = map(TypeAdapter, ANSWERS[protocol])
    events = [
        event_type.validate_python(event).model_dump() for event in model_answers.events(protocol, whole)
    ]
    for body in (body_type.validate_python(whole).model_dump(), wire.assemble(events)):
        body_type.validate_python(body)
        reply = wire.parse(body)
        assert (reply.message.text, reply.message.reasoning, reply.stop) == ("On it.", "Hmm.", "tools")
        assert [json.loads(c.arguments)["command"] for c in reply.message.tool_calls] == ["ls", "pwd"]
        assert (reply.usage.input, reply.usage.cached, reply.usage.output) == (100, 60, 10)


def test_the_official_clients_add_up_a_stream_as_we_do():
    hello = [{"role": "user", "content": "Hello"}]
    with (
        ModelServer(lambda request: ANSWER) as server,
        openai.OpenAI(base_url=server.url, api_key="none") as gpt,
        anthropic.Anthropic(base_url=server.root, api_key="none") as claude,
    ):
        with gpt.chat.completions.stream(model="m", messages=hello) as stream:
            finals = [stream.get_final_completion()]
        with gpt.responses.stream(model="m", input=hello) as stream:
            finals.append(stream.get_final_response())
        with claude.messages.stream(model="m", messages=hello, max_tokens=9) as stream:
            finals.append(stream.get_final_message())
    for number, (protocol, final) in enumerate(zip(PROTOCOLS, finals, strict=True), 1):
        wire = WIRES[protocol]
        events = model_answers.events(protocol, model_answers.whole(protocol, ANSWER, number=number))
        assert wire.parse(final.model_dump(warnings=False)) == wire.parse(wire.assemble(events))
