"""Starting sandboxes in tests, and finding what they leave behind."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from secrets import randbelow
from unittest.mock import patch

from benchwright.sandbox.choose import choose_backend
from benchwright.sandbox.install import find_bubblewrap
from benchwright.sandbox.protocol import SandboxSpec
from support.containers import small_image
from support.needs import need

LONG = 120  # seconds that no command here should come near
_naps = count(10**9 + randbelow(10**8) * 10)


@asynccontextmanager
async def starter(name):
    """A function that starts sandboxes of one back end, all of which are closed afterwards."""
    name, _, way = name.partition(" ")
    need(name != "bubblewrap" or find_bubblewrap(), "bubblewrap")
    default_image = {"BENCHWRIGHT_IMAGE": small_image()} if name == "podman" else {}
    with patch.dict(os.environ, {"BENCHWRIGHT_CLONES": "off"} if way == "uncloned" else {}):
        backend, started = choose_backend(name), []

    async def start(**settings):
        spec = SandboxSpec(**settings)
        with patch.dict(os.environ, default_image):
            await backend.prepare(spec.environment)
        started.append(await backend.start(spec))
        return started[-1]

    try:
        yield start
    finally:
        for sandbox in started:
            await sandbox.close()
        await backend.close()


def nap():
    """A command that never ends, and that no other process on the machine runs."""
    return f"sleep {next(_naps)}"


def running(command):
    """How many of the host's processes have exactly this command line."""
    wanted, found = command.replace(" ", "\0").encode() + b"\0", 0
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += path.read_bytes() == wanted
    return found


async def until(condition):
    deadline = time.monotonic() + LONG
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)
