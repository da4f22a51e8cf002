"""The cache of imported models: one 8-bit file each, made once and then only read."""

import asyncio
import hashlib
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from benchwright.common.building import build_once, remove_tree
from benchwright.common.errors import BenchwrightError
from benchwright.common.machine import cache_dir, require
from benchwright.models.local import ollama
from benchwright.models.local.child import Child
from benchwright.models.local.source import Source, bytes_in, is_wanted

Progress = Callable[[str], None]
QUANTISATION = "q8_0"
_REPORT_SECONDS = 10


@dataclass(frozen=True)
class Weights:
    file: Path
    sha256: str
    source: Source


async def fetch(hub_id: str, revision: str, program: Path, progress: Progress) -> Weights:
    """From the cache, which needs no network; else downloaded and imported. Safe to kill at any moment."""
    folder = cache_dir("local", "models") / f"{hub_id.replace('/', '--')}@{revision[:12]}"
    # Beside the folder rather than in it, so that an interrupted import does not cost the download.
    download = folder.with_name(f"{folder.name}.download")
    notice = "Waiting for another command that is fetching the same model"
    waiting = asyncio.get_running_loop().call_later(2, progress, notice)

    async def build(_: Path) -> None:
        waiting.cancel()
        await _download(hub_id, revision, download, progress)
        try:
            await _import(program, download, folder, progress)
        except ollama.OllamaFailed as error:
            remove_tree(download)
            raise BenchwrightError(f"Ollama cannot import it: {error}") from error
        remove_tree(download)

    try:
        return _read(await build_once(folder, build))
    finally:
        waiting.cancel()


def _read(folder: Path) -> Weights:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / "model.json").read_bytes())
        if (folder / "model.gguf").stat().st_size == record["size"]:
            return Weights(folder / "model.gguf", record["sha256"], Source(**record["source"]))
    remove_tree(folder)
    raise BenchwrightError("its cached copy was damaged. Run the same command to fetch it again")


async def _download(hub_id: str, revision: str, folder: Path, progress: Progress) -> None:
    require("huggingface_hub", "local", "The embedded model")
    progress(f"Downloading {hub_id}")
    # Whole files are kept after an interruption. The Hub's client does not take up partial ones again.
    for partial in folder.rglob("*.incomplete"):
        partial.unlink()
    quiet = {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-P", "-m", "benchwright.models.local.download", hub_id, revision, str(folder)]
    child = Child(command, {**os.environ, **quiet})
    try:
        size, reported = 0, time.monotonic()
        while child.status is None:
            await asyncio.sleep(0.1)
            size = next((int(line[5:]) for line in child.new_lines() if line.startswith("size ")), size)
            if size and time.monotonic() - reported > _REPORT_SECONDS / 2:
                progress(
                    f"Downloading {hub_id}: {min(bytes_in(folder), size) / 1e9:.1f} of {size / 1e9:.1f} GB"
                )
                reported = time.monotonic()
        if child.status:
            raise BenchwrightError(child.last_words())
    finally:
        await child.stop()


async def _import(program: Path, download: Path, folder: Path, progress: Progress) -> None:
    home = folder / "import"
    files = {}
    for path in download.iterdir():
        if is_wanted(path.name):
            # Ollama takes a blob's name on trust, so gigabytes need be neither hashed nor copied.
            name = hashlib.sha256(path.name.encode()).hexdigest()
            ollama.blob_path(home, name).hardlink_to(path)
            files[path.name] = f"sha256:{name}"
    async with ollama.serve(program, home) as server, _ticking("Converting the model to 8 bits", progress):
        await server.call("/api/create", {"model": "imported", "files": files, "quantize": QUANTISATION})
    _keep(home, folder, Source.read(download))
    remove_tree(home)


def _keep(home: Path, folder: Path, source: Source) -> None:
    manifest = json.loads(next((home / "models" / "manifests").rglob("latest")).read_bytes())
    layer = next(layer for layer in manifest["layers"] if layer["mediaType"].endswith(".model"))
    sha256 = layer["digest"].removeprefix("sha256:")
    file = ollama.blob_path(home, sha256).replace(folder / "model.gguf")
    with file.open("rb") as written:
        os.fsync(written.fileno())
    record = {"sha256": sha256, "size": layer["size"], "source": asdict(source)}
    (folder / "model.json").write_text(json.dumps(record))


@asynccontextmanager
async def _ticking(activity: str, progress: Progress) -> AsyncIterator[None]:
    async def tick() -> None:
        started = time.monotonic()
        while True:
            await asyncio.sleep(_REPORT_SECONDS)
            progress(f"{activity}: {time.monotonic() - started:.0f} s")

    progress(f"{activity} (first use only)")
    ticker = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticker.cancel()
