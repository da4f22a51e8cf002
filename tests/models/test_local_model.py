"""Each wire protocol against the real embedded model."""

import json
from importlib.util import find_spec
from itertools import product

import pytest
from support.needs import need

from benchwright.models.messages import ContextFull, Message, Request, ToolSpec
from benchwright.models.pool import ModelPool
from benchwright.models.settings import Settings

BASH = ToolSpec(
    "bash",
    "Run a shell command.",
    {"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]},
)
ASK = Message("user", "Use the bash tool to run: cat word.txt")


async def calls_a_tool(model):
    await model.prepare()
    reply = await model.complete(Request([ASK], [BASH], max_tokens=64))
    assert reply.stop == "tools", (model.name, reply)
    (call,) = reply.message.tool_calls
    assert (call.name, json.loads(call.arguments)) == ("bash", {"command": "cat word.txt"}), model.name
    assert reply.usage.output > 0, model.name
    # One token is enough to show that the server takes the call back, with its result.
    result = Message("tool", "marmalade", call_id=call.id)
    after = await model.complete(Request([ASK, reply.message, result], [BASH], max_tokens=1))
    assert after.usage.input > reply.usage.input > 0, model.name


@pytest.mark.local_model
@pytest.mark.timeout(1200)
async def test_every_protocol_makes_a_tool_call_streamed_and_not():
    """One test, so that all share one loaded model and its prompt cache however tests are distributed."""
    need(find_spec("rattler") and find_spec("huggingface_hub"), "the local extra")
    async with ModelPool(Settings()) as pool:
        local = pool.get("local")
        await calls_a_tool(local)
        shared = {"model": "own/embedded", "parameters": {"temperature": 0}}
        models = {
            f"{protocol}-stream-{stream}": {**shared, "protocol": protocol, "stream": stream}
            for protocol, stream in product(["chat", "responses", "anthropic"], [False, True])
        }
        settings = {"models": models, "providers": {"own": {"base_url": local.endpoint.base_url}}}
        async with ModelPool(Settings.model_validate(settings)) as others:
            for name in models:
                await calls_a_tool(others.get(name))

        with pytest.raises(ContextFull):
            await local.complete(Request([Message("user", "word " * 9000)]))
        # The refused prompt must not keep the model busy.
        assert (await local.complete(Request([Message("user", "Say only: yes")]))).message.text
