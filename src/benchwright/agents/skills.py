"""Skills for an agent that is no harness: it is told their names and descriptions, and loads the rest."""

from functools import partial
from typing import Any

from benchwright.agents.harness import home
from benchwright.common.errors import suggest
from benchwright.common.files import Files
from benchwright.common.text import brief, decode
from benchwright.models.messages import ToolSpec
from benchwright.world.tools import Tool, ToolError, ToolResult, parameters
from benchwright.world.world import World

_READ = ToolSpec(
    "read_skill", "Read a file of a skill, such as NAME/SKILL.md.", parameters({"path": "string"})
)


async def offer_skills(world: World) -> str:
    """Put the skills within the agent's reach, and return what it must be told."""
    files = Files({f"{name}/{path}": e for name, skill in world.skills.items() for path, e in skill.items()})
    if {"bash", "read_file"}.isdisjoint(world.tools):
        world.add_tool(Tool(_READ, "read", partial(_read, files), "path"))
        return home.catalogue(world, "")
    sandbox = await world.sandbox()
    with world.clock.paused():
        folder = await home.find_home(sandbox)
        await home.lay(sandbox, folder, files.under(home.SKILLS))
    return home.catalogue(world, f"{folder.rstrip('/')}/{home.SKILLS}/")


async def _read(files: Files, arguments: dict[str, Any]) -> ToolResult:
    path = arguments["path"]
    if path not in files or files[path].kind != "file":
        raise ToolError(f"There is no file {brief(path)}. {suggest(path, files)}")
    return ToolResult(decode(files[path].read(), errors="replace"))
