"""A person, or a script, as the agent: moves arrive from outside, one at a time."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from benchwright.agents.agent import Agent, Outcome
from benchwright.agents.skills import offer_skills
from benchwright.evidence.events import Prompt, Turn
from benchwright.models.messages import Model
from benchwright.tasks.task import Task
from benchwright.world.tools import ToolResult
from benchwright.world.world import World

_UNTIMED_SECONDS = 12 * 3600  # so that a forgotten episode still ends


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict[str, Any]
    result: asyncio.Future[ToolResult] = field(default_factory=asyncio.Future)


class Person(Agent):
    """Plays a single episode. A move is a tool call, or the text of the reply."""

    def __init__(self, name: str, untimed: bool = False) -> None:
        self.name, self.modified = name, untimed
        self.moves: asyncio.Queue[Call | str] = asyncio.Queue()
        self.world: asyncio.Future[World] = asyncio.Future()

    def seconds(self, task: Task) -> float:
        return _UNTIMED_SECONDS if self.modified else task.limits.seconds

    def seconds_left(self) -> int | None:
        world = self.world.result()
        return None if self.modified else round(world.task.limits.seconds - world.clock.elapsed)

    async def act(self, world: World, model: Model | None) -> Outcome:
        if world.skills:
            world.prompt += "\n\n" + world.record(Prompt(role="user", text=await offer_skills(world))).text
        self.world.set_result(world)
        while not (limit := world.exhausted()):
            move = await self.moves.get()
            if isinstance(move, str):
                return Outcome(world.record(Turn(text=move)).text)
            world.record(Turn(text=""))
            move.result.set_result(await world.call(move.tool, move.arguments))
        return Outcome("", limit)
