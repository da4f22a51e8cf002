"""Make a virtual environment with uv in it, even where Python came without pip, as on Debian."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path


def debian_pip(scratch: Path) -> Path:
    """Debian's own pip wheel, unpacked without root and without touching the system's package lists."""
    (scratch / "lists/partial").mkdir(parents=True)
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "download", "python3-pip-whl"], cwd=scratch, check=True)
    subprocess.run(["dpkg-deb", "--extract", next(scratch.glob("*.deb")), scratch], check=True)
    return next(scratch.rglob("pip-*.whl"))


def main(folder: Path) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything is installed
        sys.exit("benchwright needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")
    has_pip = find_spec("ensurepip") is not None
    if not has_pip and not shutil.which("apt-get"):
        sys.exit("This Python has no ensurepip module. Install your system's python3-venv package.")
    venv.create(folder, with_pip=has_pip, symlinks=True)
    with tempfile.TemporaryDirectory() as scratch:
        path = {} if has_pip else {"PYTHONPATH": str(debian_pip(Path(scratch)))}
        # Task environments are given this pip.
        packages = ["uv"] if has_pip else ["--ignore-installed", "uv", "pip"]
        install = [folder / "bin/python", "-m", "pip", "install", "--quiet", *packages]
        subprocess.run(install, env={**os.environ, **path}, check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
