"""What this machine offers: a cache folder and optional packages."""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType

from benchwright.common.errors import BenchwrightError


def cache_dir(*parts: str) -> Path:
    """A folder for things that can be made again, created on first use."""
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(os.environ.get("BENCHWRIGHT_CACHE") or Path(base, "benchwright")).joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional package, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise BenchwrightError(
            f"{purpose} needs the '{extra}' extra. In benchwright's folder, run: pip install '.[{extra}]'"
        ) from error
