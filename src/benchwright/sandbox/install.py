"""Finding bubblewrap, and fetching it where the machine has none."""

import asyncio
import shutil
from pathlib import Path

from benchwright.common import conda

_PACKAGES = ["bubblewrap>=0.11"]


def find_bubblewrap() -> Path | None:
    """The machine's own comes first, since security policies name it by its path."""
    if found := shutil.which("bwrap"):
        return Path(found).absolute()
    return fetched_bubblewrap()


def fetched_bubblewrap() -> Path | None:
    folder = conda.installed("bubblewrap", _PACKAGES)
    return folder / "bin" / "bwrap" if folder else None


def install_bubblewrap() -> Path:
    """Fetch conda-forge's build into the cache, which needs no root, and return the program's path."""
    return asyncio.run(conda.install("bubblewrap", _PACKAGES)) / "bin" / "bwrap"


if __name__ == "__main__":
    print(install_bubblewrap())
