"""Which programs a sandbox will find on its PATH, and how to get the others."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from benchwright.common.errors import BenchwrightError
from benchwright.sandbox.system import SYSTEM_PATH, system_folders

# The package in Debian and Ubuntu, then in Fedora.
_PACKAGES = {
    "cc": ("gcc libc6-dev", "gcc libasan"),
    "gcc": ("gcc libc6-dev", "gcc libasan"),
    "libasan": ("gcc libc6-dev", "gcc libasan"),
    "addr2line": ("binutils", "binutils"),
    "objdump": ("binutils", "binutils"),
    "c++": ("g++", "gcc-c++"),
    "g++": ("g++", "gcc-c++"),
    "node": ("nodejs", "nodejs"),
    "soffice": ("libreoffice-calc", "libreoffice-calc"),
    "pdftotext": ("poppler-utils", "poppler-utils"),
    "pdftoppm": ("poppler-utils", "poppler-utils"),
    "java": ("default-jdk-headless", "java-latest-openjdk-devel"),
    "javac": ("default-jdk-headless", "java-latest-openjdk-devel"),
    "go": ("golang-go", "golang"),
    "rg": ("ripgrep", "ripgrep"),
    "sqlite3": ("sqlite3", "sqlite"),
    "bwrap": ("bubblewrap", "bubblewrap"),
}


def missing_programs(names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if not _visible(name)]


def require_programs(names: Iterable[str], environment: Path | None, path: str | None = None) -> None:
    """Raise unless each is in the environment, in a system folder, or on `path`."""
    for name in missing_programs(names):
        installed = environment and os.path.lexists(environment / "bin" / name)
        if not installed and not (path and shutil.which(name, path=path)):
            raise BenchwrightError(f"A task needs the program '{name}'. {how_to_get(name)}")


def how_to_get(name: str) -> str:
    debian, fedora = _PACKAGES.get(name, (name, name))
    uses_dnf = shutil.which("dnf") and not shutil.which("apt-get")
    command = f"sudo dnf install {fedora}" if uses_dnf else f"sudo apt-get install {debian}"
    if (found := shutil.which(name)) and not _visible(name):
        return f"Sandboxes see only system folders, not {os.path.realpath(found)}. Run: {command}"
    return f"Run: {command}"


def _visible(name: str) -> bool:
    if name in ("python", "python3"):
        return True
    if name == "libasan":  # a runtime, which some systems package apart from the compiler
        places = ("lib*/gcc/*/*/libasan.so", "lib*/libasan.so*")
        return any(found.exists() for place in places for found in Path("/usr").glob(place))
    found = (shutil.which(name, path=folder) for folder in SYSTEM_PATH.split(":"))
    targets = [Path(path).resolve() for path in found if path]
    return any(target.is_relative_to(folder) for target in targets for folder in system_folders())
