"""From the name after `--agent` to an agent."""

from benchwright.agents.agent import Agent
from benchwright.agents.scripted import Scripted
from benchwright.common.plugins import AGENTS
from benchwright.models.settings import Settings


def choose_agent(name: str, settings: Settings) -> Agent:
    if name.startswith(("wrong/", "right/")):
        return Scripted(name, name)
    agent: Agent = AGENTS[name]
    return agent
