"""Programs from conda-forge, installed into the cache without root."""

from pathlib import Path

from benchwright.common.building import build_once
from benchwright.common.errors import BenchwrightError
from benchwright.common.hashing import digest
from benchwright.common.machine import cache_dir, require


def installed(name: str, specs: list[str]) -> Path | None:
    """The folder that `install` has filled, if it has."""
    folder = _folder(name, specs)
    return folder if folder.with_name(f"{folder.name}.ready").exists() and folder.is_dir() else None


async def install(name: str, specs: list[str]) -> Path:
    """A folder that holds these packages, with their programs in `bin`. Fetched on first use."""

    async def fetch(folder: Path) -> None:
        rattler = require("rattler", "local", f"Installing {name}")
        try:
            records = await rattler.solve(
                ["conda-forge"],
                specs,
                gateway=rattler.Gateway(cache_dir=cache_dir("conda", "index")),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            packages = cache_dir("conda", "packages")
            await rattler.install(records, folder, cache_dir=packages, show_progress=False)
        except Exception as error:  # rattler's exceptions share no base class
            raise BenchwrightError(f"Could not install {name} from conda-forge: {error}") from error

    return await build_once(_folder(name, specs), fetch)


def _folder(name: str, specs: list[str]) -> Path:
    return cache_dir("conda") / f"{name}-{digest(sorted(specs))[:12]}"
