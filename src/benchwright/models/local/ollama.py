"""A private Ollama: our own build, store and port, whatever else the machine has installed."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp

from benchwright.common import conda
from benchwright.common.errors import BenchwrightError
from benchwright.common.text import printable
from benchwright.models.local.child import Child

# The guard depends on this version's log messages. Run the `local_model` tests before changing it.
VERSION = "0.24.0"
_START_SECONDS = 300


class OllamaFailed(BenchwrightError):
    pass


@dataclass(frozen=True)
class Ollama:
    url: str
    process: Child
    session: aiohttp.ClientSession

    async def call(self, path: str, body: dict[str, Any]) -> None:
        """Make a call to its own API, which answers with lines of JSON."""
        try:
            async with self.session.post(self.url + path, json=body) as response:
                async for line in response.content:
                    event = json.loads(line)
                    if "error" in event:
                        raise OllamaFailed(printable(str(event["error"])))
        except (aiohttp.ClientError, ValueError) as error:
            raise OllamaFailed(f"the server broke off: {self.process.last_words()}") from error

    async def unload(self) -> None:
        """End the runner. It is the only way to stop it reading a prompt that nobody waits for any more."""
        while True:
            async with self.session.get(f"{self.url}/api/ps") as response:
                loaded = (await response.json())["models"]
            if not loaded:
                return
            await self.call("/api/generate", {"model": loaded[0]["name"], "keep_alive": 0})
            await asyncio.sleep(0.1)


async def install() -> Path:
    """The program, fetched on first use."""
    return await conda.install("ollama", [f"ollama =={VERSION} cpu*"]) / "bin" / "ollama"


def blob_path(home: Path, sha256: str) -> Path:
    """Where a file must lie for the server with this home to know it as `sha256:...`."""
    folder = home / "models" / "blobs"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"sha256-{sha256}"


@asynccontextmanager
async def serve(program: Path, home: Path) -> AsyncIterator[Ollama]:
    """Run it on a loopback port of the kernel's choice. It writes only below `home` and sees no keys."""
    environment = {
        "PATH": os.defpath,
        "HOME": str(home),
        "TMPDIR": str(home),
        "OLLAMA_MODELS": str(home / "models"),
        "OLLAMA_HOST": "127.0.0.1:0",
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",
        "OLLAMA_KEEP_ALIVE": "-1",
        "OLLAMA_NUM_PARALLEL": "1",
        "OLLAMA_FLASH_ATTENTION": "0",
        "OLLAMA_DEBUG": "1",
    }
    process = Child([str(program), "serve"], environment)
    try:
        url = await _address(process)
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
            yield Ollama(url, process, session)
    finally:
        await process.stop()


async def _address(process: Child) -> str:
    for _ in range(_START_SECONDS * 20):
        for line in process.new_lines():
            if found := re.search(r"Listening on (127\.0\.0\.1:\d+)", line):
                return f"http://{found[1]}"
        if process.status is not None:
            break
        await asyncio.sleep(0.05)
    raise OllamaFailed(f"the server did not start: {process.last_words()}")
