"""A gateway in front of a scripted model, with no sandbox."""

import socket
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from benchwright.models.pool import ModelPool
from benchwright.models.settings import Settings
from benchwright.tasks.task import Task
from benchwright.world.gateway.server import serve
from benchwright.world.world import World

PROTOCOLS = ("chat", "responses", "anthropic")


def bare_world(**fields):
    task = Task(suite="s", id="t", folder=Path(), prompt="Go.", criteria=(), **fields)
    return World(task, SimpleNamespace(episode="episode"))


@asynccontextmanager
async def gateway_to(server, protocol, world=None, vocabulary=None, **settings):
    """Yields the gateway and its world. `settings` are the model's."""
    table = {"model": "openai/pinned", "base_url": server.url, "protocol": protocol, "retries": 0, **settings}
    world = world or bare_world()
    async with (
        ModelPool(Settings.model_validate({"models": {"m": table}})) as pool,
        serve(world, pool.get("m"), socket.create_server(("127.0.0.1", 0)), vocabulary) as gateway,
    ):
        yield gateway, world
