"""From a harness's name, a recipe file or a command line to an agent."""

from collections.abc import Callable
from pathlib import Path

from benchwright.agents.harness.agent import Harness
from benchwright.agents.harness.recipe import VERSION, Recipe, built_in, built_in_names, read_recipe
from benchwright.agents.own import COMMAND, RECIPE_FILES, with_local_files
from benchwright.common.errors import BenchwrightError, suggest
from benchwright.common.plugins import AGENTS
from benchwright.models.settings import Settings


def choose_harness(name: str, settings: Settings, progress: Callable[[str], None]) -> Harness:
    if name.startswith(COMMAND):
        command, own = with_local_files(name.removeprefix(COMMAND).strip())
        if not command:
            raise BenchwrightError("Put a command after cmd:, such as: -a 'cmd:python3 ./agent.py'")
        return Harness(Recipe(name=name, command=command), settings, progress, own=own)
    if name.lower().endswith(RECIPE_FILES):
        recipe, modified = read_recipe(Path(name))
        own = {"": Path(name).parent / recipe.folder} if recipe.folder else {}
        return Harness(recipe, settings, progress, modified=modified, own=own)
    stock, at, version = name.partition("@")
    if stock not in built_in_names():
        hint = suggest(stock, [*AGENTS.names(), *built_in_names()])
        raise BenchwrightError(f"There is no agent named '{name}'. {hint}")
    if at and not VERSION.fullmatch(version):
        raise BenchwrightError(
            f"'{name}' must name an exact version, such as {stock}@{built_in(stock).version}"
        )
    changes = {"name": name, "version": version} if at else {}
    return Harness(built_in(stock).model_copy(update=changes), settings, progress)
