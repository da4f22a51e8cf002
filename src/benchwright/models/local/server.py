"""The embedded model as an endpoint: fetch what is missing, serve it, and stop it."""

import fcntl
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from benchwright.common.errors import BenchwrightError
from benchwright.common.machine import cache_dir
from benchwright.common.text import printable
from benchwright.models.local import ollama, weights
from benchwright.models.local.guard import guarded
from benchwright.models.local.source import CONTEXT_TOKENS
from benchwright.models.local.template import CHAT_FORMATS, template

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_REVISIONS = {DEFAULT_MODEL: "31b70e2e869a7173562077fd711b654946d38674"}
_SERVED_NAME = "embedded"
_HUB_ID = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)


class LocalServer:
    """`context_tokens` shrinks in `start` if the model turns out to have been trained on less."""

    def __init__(self, hub_id: str | None = None, progress: Callable[[str], None] | None = None) -> None:
        self.hub_id = hub_id or DEFAULT_MODEL
        if not _HUB_ID.fullmatch(self.hub_id) or "--" in self.hub_id or ".." in self.hub_id:
            raise BenchwrightError(
                f"'local/{printable(self.hub_id)}' does not name a model on the Hugging Face Hub. "
                f"Write local/OWNER/NAME, such as local/{DEFAULT_MODEL}"
            )
        self.context_tokens = CONTEXT_TOKENS
        self.max_tokens = 256
        self.parameters: dict[str, Any] = {"temperature": 0}
        self._progress = progress or (lambda _: None)
        self._running = AsyncExitStack()

    async def start(self) -> tuple[str, str]:
        """The base URL and the model's name there, once the model is loaded."""
        try:
            async with AsyncExitStack() as stack:
                base_url = await self._serve(stack)
                self._running = stack.pop_all()
        except (BenchwrightError, OSError) as error:
            raise BenchwrightError(f"Cannot serve {self.hub_id}: {error}") from error
        return base_url, _SERVED_NAME

    async def stop(self) -> None:
        await self._running.aclose()

    async def _serve(self, stack: AsyncExitStack) -> str:
        self._progress(f"Preparing Ollama {ollama.VERSION}")
        program = await ollama.install()
        model = await weights.fetch(self.hub_id, _REVISIONS.get(self.hub_id, "main"), program, self._progress)
        self.context_tokens = model.source.context_tokens
        self._progress(f"Loading {self.hub_id}")
        home = stack.enter_context(_private_home())
        ollama.blob_path(home, model.sha256).symlink_to(model.file)
        server = await stack.enter_async_context(ollama.serve(program, home))
        await server.call("/api/create", self._definition(model))
        await server.call("/api/generate", {"model": _SERVED_NAME})
        return await stack.enter_async_context(guarded(server, self.context_tokens))

    def _definition(self, model: weights.Weights) -> dict[str, Any]:
        chat = CHAT_FORMATS[model.source.chat_format]
        return {
            "model": _SERVED_NAME,
            "files": {"model.gguf": f"sha256:{model.sha256}"},
            "template": template(chat),
            "parameters": {
                **self.parameters,
                "seed": 1,
                "repeat_penalty": 1,  # commands and JSON repeat their tokens for good reason
                "num_ctx": self.context_tokens,
                "num_predict": self.max_tokens,
                "use_mmap": True,  # two commands then share one copy of the weights in memory
                "stop": [chat.end],
            },
        }


@contextmanager
def _private_home() -> Iterator[Path]:
    """A folder for one server, locked while in use so that those of killed commands can be swept."""
    parent = cache_dir("local", "servers")
    with _opened(parent) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        for other in parent.iterdir():
            with suppress(OSError), _opened(other) as descriptor:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(other)
        home = Path(tempfile.mkdtemp(dir=parent))
        held = os.open(home, os.O_RDONLY)
        fcntl.flock(held, fcntl.LOCK_EX)
    try:
        yield home
    finally:
        shutil.rmtree(home, ignore_errors=True)
        os.close(held)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
