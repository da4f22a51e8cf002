"""The official SDKs as clients: each protocol in front of each, streamed and not."""

import asyncio
import json
from dataclasses import replace

import anthropic
import openai
import pytest
from support.gateways import PROTOCOLS, gateway_to
from support.model_server import ModelServer, by_turn, call, error, say

from benchwright.evidence.events import Action, Turn
from benchwright.world.gateway import server as gateway_server

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
ASK = {"role": "user", "content": "Weather?"}


async def chat(url, stream):
    tools = [{"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}]
    async with openai.AsyncOpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0) as client:

        async def ask(messages):
            given = {"model": "other", "messages": messages, "tools": tools}
            if not stream:
                return await client.chat.completions.create(**given)
            state = openai.lib.streaming.chat.ChatCompletionStreamState()
            async for chunk in await client.chat.completions.create(**given, stream=True):
                state.handle_chunk(chunk)
            return state.get_final_completion()

        said = (await ask([ASK])).choices[0].message
        results = [
            {"role": "tool", "tool_call_id": c.id, "content": weather(c.function.arguments)}
            for c in said.tool_calls
        ]
        last = await ask([ASK, said.model_dump(exclude_none=True), *results])
        openai.types.chat.ChatCompletion.model_validate(last.model_dump())
        return last.choices[0].message.content, last.usage.prompt_tokens


async def responses(url, stream):
    tools = [{"type": "function", "name": "weather", "parameters": SCHEMA}]
    async with openai.AsyncOpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0) as client:

        async def ask(items):
            given = {"model": "other", "input": items, "tools": tools}
            if not stream:
                return await client.responses.create(**given)
            async with client.responses.stream(**given) as events:
                return await events.get_final_response()

        said = (await ask("Weather?")).output
        calls = [item for item in said if item.type == "function_call"]
        results = [
            {"type": "function_call_output", "call_id": c.call_id, "output": weather(c.arguments)}
            for c in calls
        ]
        last = await ask([ASK, *(item.model_dump(exclude_none=True) for item in said), *results])
        openai.types.responses.Response.model_validate(last.model_dump())
        return last.output_text, last.usage.input_tokens


async def messages(url, stream):
    tools = [{"name": "weather", "input_schema": SCHEMA}]
    async with anthropic.AsyncAnthropic(base_url=url, api_key="none", max_retries=0) as client:

        async def ask(turns):
            given = {"model": "other", "max_tokens": 500, "messages": turns, "tools": tools}
            if not stream:
                return await client.messages.create(**given)
            async with client.messages.stream(**given) as events:
                return await events.get_final_message()

        said = (await ask([ASK])).content
        calls = [block for block in said if block.type == "tool_use"]
        results = [
            {"type": "tool_result", "tool_use_id": c.id, "content": weather(json.dumps(c.input))}
            for c in calls
        ]
        last = await ask([ASK, {"role": "assistant", "content": said}, {"role": "user", "content": results}])
        anthropic.types.Message.model_validate(last.model_dump())
        return last.content[-1].text, last.usage.input_tokens + last.usage.cache_read_input_tokens


def weather(arguments):
    return f"Rain in {json.loads(arguments)['city']}"


CLIENTS = {"chat": chat, "responses": responses, "anthropic": messages}
SCRIPT = by_turn(
    replace(say("Looking.") + call("weather", city="Zürich") + call("weather", city="東京"), reasoning="Hm."),
    say("Wet\u2028everywhere.", tokens=(300, 7), cached=120),
)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("spoken", PROTOCOLS)
@pytest.mark.parametrize("client", PROTOCOLS)
async def test_a_conversation_with_parallel_calls(client, spoken, stream):
    with ModelServer(SCRIPT) as server:
        async with gateway_to(server, spoken) as (gateway, world):
            assert await CLIENTS[client](gateway.url, stream) == ("Wet\u2028everywhere.", 300)
    last = server.requests[-1]
    assert (last.protocol, last.model, last.outputs) == (spoken, "pinned", ["Rain in Zürich", "Rain in 東京"])
    assert {"chat": "Hm.", "responses": "sealed1", "anthropic": "signed1"}[spoken] in json.dumps(last.body)
    kept = [event for event in world.events if isinstance(event, Turn | Action)]
    assert [type(event) for event in kept] == [Turn, Action, Action, Turn]
    assert (kept[0].reasoning, kept[3].usage.cached) == ("Hm.", 120)
    assert (kept[2].arguments, kept[2].output, kept[2].failed) == ({"city": "東京"}, "Rain in 東京", False)


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.parametrize("client", PROTOCOLS)
async def test_a_full_context_is_an_error_that_the_client_knows(client, slow, monkeypatch):
    monkeypatch.setattr(gateway_server, "KEEP_ALIVE_SECONDS", 0 if slow else 60)
    with ModelServer(lambda seen: error(400, "context_length_exceeded")) as server:
        async with gateway_to(server, "chat") as (gateway, _):
            with pytest.raises((openai.APIError, anthropic.APIError), match="prompt is too long"):
                await CLIENTS[client](gateway.url, True)
            assert not gateway.ended.done()


@pytest.mark.parametrize("client", PROTOCOLS)
async def test_keep_alive_marks_do_not_disturb_a_stream(client, monkeypatch):
    monkeypatch.setattr(gateway_server, "KEEP_ALIVE_SECONDS", 0)
    with ModelServer(SCRIPT) as server:
        async with gateway_to(server, "anthropic") as (gateway, _), asyncio.timeout(120):
            assert (await CLIENTS[client](gateway.url, True))[1] == 300
