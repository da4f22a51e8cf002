"""The baseline that does nothing and says nothing."""

from benchwright.agents.agent import Agent, Outcome
from benchwright.models.messages import Model
from benchwright.tasks.task import Task
from benchwright.world.world import World


class Noop(Agent):
    name = "noop"

    def needs_sandbox(self, task: Task) -> bool:
        return False

    async def act(self, world: World, model: Model | None) -> Outcome:
        return Outcome("")


PLUGIN = Noop()
