"""Asking a scripted model through the real pool."""

from contextlib import asynccontextmanager

from benchwright.models.messages import Message, Request, ToolSpec
from benchwright.models.pool import ModelPool
from benchwright.models.settings import Settings
from support.model_server import ModelServer, in_order

PROTOCOLS = ["chat", "responses", "anthropic"]
BASH = ToolSpec("bash", "Run a command.", {"type": "object", "properties": {"command": {"type": "string"}}})
HELLO = Request([Message("user", "Hello")])


def pool_of(**models):
    return ModelPool(Settings.model_validate({"models": models}))


@asynccontextmanager
async def scripted(*answers, **settings):
    """A model and its server. `answers` are given in order, or are one `respond` function."""
    with ModelServer(answers[0] if callable(answers[0]) else in_order(*answers)) as server:
        async with pool_of(m={"model": "openai/scripted", "base_url": server.url, **settings}) as pool:
            yield pool.get("m"), server


async def reply_to(answer, request=HELLO, **settings):
    async with scripted(answer, **settings) as (model, _):
        return await model.complete(request)
