"""The models that are more than an address: the embedded one, and those reached through LiteLLM."""

import asyncio
import json
from importlib.util import find_spec

import pytest
from support.model_calls import BASH, HELLO, pool_of, scripted
from support.model_server import KEY, ModelServer, call, error, say
from support.needs import need

from benchwright.common.errors import RunStopped
from benchwright.models.local.server import LocalServer
from benchwright.models.messages import ContextFull, Message, Request


async def test_the_embedded_model_starts_once_costs_nothing_and_stops_with_the_pool(monkeypatch):
    steps = []

    async def start(self):
        steps.append("start")
        await asyncio.sleep(0)
        return server.url, "served"

    async def stop(self):
        steps.append("stop")

    monkeypatch.setattr(LocalServer, "start", start)
    monkeypatch.setattr(LocalServer, "stop", stop)
    with ModelServer(lambda request: say("ok", tokens=None)) as server:
        async with pool_of() as pool:
            model = pool.get("local")
            assert (model.priced, model.concurrency, steps) == (True, 1, [])
            await asyncio.gather(model.prepare(), model.prepare())
            assert (await model.complete(HELLO)).usage.cost_usd == 0
    assert steps == ["start", "stop"]
    assert server.requests[0].model == "served"


async def test_litellm_calls_tools_and_fails_like_any_other_model(monkeypatch, waits):
    need(find_spec("litellm"), "the litellm extra")
    monkeypatch.setenv("MY_KEY", KEY)
    answers = [
        error(503),
        call("bash", command="ls"),
        "done",
        error(400, "This model's maximum context length is 10 tokens"),
        error(401, f"Wrong key {KEY}"),
    ]
    async with scripted(*answers, model="litellm/openai/x", api_key_env="MY_KEY") as (model, server):
        await model.prepare()
        reply = await model.complete(Request(HELLO.messages, [BASH]))
        [asked] = reply.message.tool_calls
        result = Message("tool", "a.txt", call_id=asked.id)
        await model.complete(Request([*HELLO.messages, reply.message, result], [BASH]))
        with pytest.raises(ContextFull):
            await model.complete(HELLO)
        with pytest.raises(RunStopped) as raised:
            await model.complete(HELLO)
    assert json.loads(asked.arguments) == {"command": "ls"}
    assert (reply.usage.input, reply.usage.cost_usd, len(waits)) == (100, None, 1)
    assert server.requests[2].last_output == "a.txt"
    assert KEY not in str(raised.value)
