"""Look-up of checks, world parts, agents, sandboxes and task formats by name.

A built-in plug-in is a module of the registry's package, named as users name it, that sets `PLUGIN`.
Other packages add theirs through the registry's entry-point group. Nothing is imported until it is used.
"""

import pkgutil
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchwright.common.errors import BenchwrightError, suggest

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class Registry:
    def __init__(self, noun: str, package: str, group: str) -> None:
        self._noun, self._package, self._group = noun, package, group

    @cached_property
    def _built_in(self) -> list[str]:
        folder = Path(__file__).parents[1].joinpath(*self._package.split("."))
        return [module.name for module in pkgutil.iter_modules([str(folder)]) if module.name[0] != "_"]

    @cached_property
    def _installed(self) -> dict[str, "EntryPoint"]:
        from importlib.metadata import entry_points

        return {point.name: point for point in entry_points(group=self._group)}

    def names(self) -> list[str]:
        return sorted({*self._built_in, *self._installed})

    def __contains__(self, name: str) -> bool:
        return name in self._built_in or name in self._installed

    def internal(self, name: str) -> Any:
        """One that only a task format builds. It lives in `_NAME.py`, and users cannot name it."""
        return import_module(f"benchwright.{self._package}._{name}").PLUGIN

    def __getitem__(self, name: str) -> Any:
        if name in self._built_in:
            return import_module(f"benchwright.{self._package}.{name}").PLUGIN
        if name in self._installed:
            return self._installed[name].load()
        raise BenchwrightError(f"There is no {self._noun} named '{name}'. {suggest(name, self.names())}")


FORMATS = Registry("task format", "tasks.formats", "benchwright.formats")
SANDBOXES = Registry("sandbox", "sandbox.backends", "benchwright.sandboxes")
PARTS = Registry("world part", "world.parts", "benchwright.parts")
AGENTS = Registry("agent", "agents.builtin", "benchwright.agents")
CHECKS = Registry("check", "grading.checks", "benchwright.checks")
