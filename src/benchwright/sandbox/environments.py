"""A task's Python packages and set-up script, installed once with network into a cached folder."""

import asyncio
import os
import platform
import shlex
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from benchwright.common.building import build_once
from benchwright.common.errors import BenchwrightError
from benchwright.common.hashing import digest
from benchwright.common.machine import cache_dir
from benchwright.common.text import printable
from benchwright.common.waiting import within
from benchwright.sandbox import pip_settings
from benchwright.sandbox.streams import Capture, nameless_file
from benchwright.sandbox.system import bash, python
from benchwright.tasks.spec import Environment

_SECONDS = 3600
# Sandboxes get a pip even where the system's Python has none.
_MAKE_VENV = """
{python} -m venv --without-pip "$ENVIRONMENT"
site=$(python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
if [ -d {pip} ]; then cp -R {pip} "$site/pip"; else python3 -m zipfile -e {pip} "$site"; fi
printf '#!/bin/sh\\nexec "%s/bin/python3" -m pip "$@"\\n' "$ENVIRONMENT" >bin/pip
chmod +x bin/pip
ln -s pip bin/pip3
"""


@dataclass(frozen=True)
class Step:
    """A bash script that works on an environment's folder. `reads` are the host paths that it needs."""

    name: str
    script: str
    variables: dict[str, str] = field(default_factory=dict)
    reads: list[Path] = field(default_factory=list)


# How a back end runs a step in a folder: the words that come before `bash`, and all variables.
Wrapper = Callable[[Step, Path], tuple[list[str], dict[str, str]]]


def activation(folder: str, path: str) -> dict[str, str]:
    return {"PATH": f"{folder}/bin:{path}", "ENVIRONMENT": folder, "VIRTUAL_ENV": folder}


async def build_environment(environment: Environment, backend: str, wrap: Wrapper) -> Path | None:
    """The environment's folder, or None if there is nothing to install."""
    if not environment.packages and not environment.setup:
        return None

    async def build(folder: Path) -> None:
        for step in _steps(environment):
            await _run(step, folder, wrap)

    variables = environment.variables if environment.setup else {}
    content = (sorted(environment.packages), environment.setup, variables)
    key = digest(content, backend, str(python()), platform.machine())
    return await build_once(cache_dir("environments") / key, build)


def _steps(environment: Environment) -> list[Step]:
    pip, settings = find_pip(), pip_settings.from_host()
    reads = pip_settings.local_paths(settings)
    script = _MAKE_VENV.format(python=shlex.quote(str(python())), pip=shlex.quote(str(pip)))
    steps = [Step("Making a Python environment", script, reads=[pip])]
    if environment.packages:
        packages = shlex.join(environment.packages)
        steps.append(Step(f"Installing {packages}", f"pip install -- {packages}", settings, reads))
    if environment.setup:
        variables = {name: pip_settings.without_credentials(value) for name, value in settings.items()}
        # Exported by the script, so that a variable such as LD_PRELOAD never reaches a program on the host.
        exports = "".join(f"export {shlex.quote('='.join(pair))}; " for pair in environment.variables.items())
        steps.append(Step("The set-up script", exports + environment.setup, variables, reads))
    return steps


def find_pip() -> Path:
    places = [
        (sys.prefix, "lib/python3*/site-packages/pip"),
        (sys.base_prefix, "lib/python3*/ensurepip/_bundled/pip-*.whl"),
        ("/usr/share", "python-wheels/pip-*.whl"),
        (sys.base_prefix, "lib/python3*/*-packages/pip"),
    ]
    for folder, pattern in places:
        if found := sorted(Path(folder).glob(pattern)):
            return found[-1].resolve()
    raise BenchwrightError("Task environments need pip. Run: sudo apt-get install python3-venv")


async def _run(step: Step, folder: Path, wrap: Wrapper) -> None:
    prefix, variables = wrap(step, folder)
    output = Capture(4000)
    try:
        with nameless_file(step.script.encode(errors="replace")) as script:
            process = await asyncio.create_subprocess_exec(
                *(*prefix, bash(), "--norc", "-ec", 'script=$(cat); eval -- "$script"', "setup"),
                stdin=script,
                stdout=output.writer,
                stderr=output.writer,
                env=variables,
                cwd=folder,
                start_new_session=True,
            )
        if problem := await _outcome(process):
            said = printable(pip_settings.without_credentials(output.take().strip()))
            raise BenchwrightError(f"{step.name} {problem}:\n{said}")
    finally:
        output.close()


async def _outcome(process: asyncio.subprocess.Process) -> str:
    try:
        status = await within(process.wait(), _SECONDS)
    except TimeoutError:
        return f"did not finish in {_SECONDS:,} seconds"
    finally:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
    return f"failed with status {status}" if status else ""
