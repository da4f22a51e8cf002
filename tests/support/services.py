"""A task's services, opened in this process with no sandbox, and graded as a run would grade them."""

import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import benchwright
from benchwright.common.files import Files
from benchwright.grading.case import Case
from benchwright.grading.verdicts import grade
from benchwright.world.world import World
from support.commands import write_task

NOW, USER = "2026-03-09T09:00", "dana@firm.example"


def service_task(folder, use, *, settings=None, **fields):
    services = {"now": NOW, "user": USER, "use": use, **(settings or {})}
    return benchwright.load(write_task(folder, tools=[], services=services, **fields)).blueprints[0]


class Desk:
    """What an agent sees of an open world."""

    def __init__(self, world):
        self.world = world
        self.log = world.observations["services"]["log"]
        self.state = world.observations["services"]["state"]

    async def call(self, tool, /, **arguments):
        result = await self.world.call(tool, arguments)
        assert not result.failed, result.text
        return json.loads(result.text)

    async def refusal(self, tool, /, **arguments):
        result = await self.world.call(tool, arguments)
        assert result.failed, result.text
        return "{error}: {message}".format(**json.loads(result.text))

    async def ids(self, tool, /, **arguments):
        return [item["id"] for item in (await self.call(tool, **arguments))["items"]]

    async def verdicts(self, reply=""):
        task = self.world.task
        case = Case(task, self.world.evidence(Files(), reply), None, SimpleNamespace(judges=[]), None)
        return await grade(case, task.criteria)


@asynccontextmanager
async def opened(task):
    world = World(task, None)
    async with task.parts["services"].open(world):
        yield Desk(world)
