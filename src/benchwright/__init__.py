"""Run AI agents on realistic work, and score what they did from evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from benchwright.agents.agent import Agent, Outcome
    from benchwright.api import episode, grade, load, results, run
    from benchwright.common.errors import BenchwrightError

__all__ = ["Agent", "BenchwrightError", "Outcome", "episode", "grade", "load", "results", "run"]
_HOMES = {"Agent": "agents.agent", "Outcome": "agents.agent", "BenchwrightError": "common.errors"}


def __getattr__(name: str) -> Any:
    # On demand, since the command line imports this package too and must start at once.
    if name not in __all__:
        raise AttributeError(f"module 'benchwright' has no attribute '{name}'")
    return getattr(import_module(f"benchwright.{_HOMES.get(name, 'api')}"), name)
