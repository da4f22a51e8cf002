"""What a model's own files say about how to serve it."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from benchwright.common.errors import BenchwrightError
from benchwright.models.local.template import CHAT_FORMATS

CONTEXT_TOKENS = 8192
_SETTINGS = {
    "added_tokens.json",
    "chat_template.jinja",
    "config.json",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer.model",
    "tokenizer_config.json",
}
# At its peak an import holds the download, a 16-bit copy and the 8-bit result.
_PEAK_COPIES = 2.6


def is_weights(name: str) -> bool:
    return bool(re.fullmatch(r"model[\w.-]*\.safetensors", name))


def is_wanted(name: str) -> bool:
    """Only data is fetched: never a pickle, and never a repository's code."""
    return name in _SETTINGS or is_weights(name)


def bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        try:
            total += path.stat().st_size
        except FileNotFoundError:  # a finished download has just been renamed
            continue
    return total


def require_space(folder: Path, weights: int) -> None:
    needed, free = weights * _PEAK_COPIES - bytes_in(folder), shutil.disk_usage(folder).free
    if free < needed:
        raise BenchwrightError(
            f"importing it needs {needed / 1e9:.1f} GB of disk and {folder} has {free / 1e9:.1f} GB. "
            "Make room, or set BENCHWRIGHT_CACHE to another folder"
        )


@dataclass(frozen=True)
class Source:
    chat_format: str
    context_tokens: int

    @classmethod
    def read(cls, folder: Path) -> Self:
        own_file = folder / "chat_template.jinja"
        template = str(_settings(folder / "tokenizer_config.json").get("chat_template") or "")
        template += own_file.read_text("utf-8", "replace") if own_file.exists() else ""
        if not template:
            raise BenchwrightError("it is not a chat model: it has no chat template")
        name = next((name for name, chat in CHAT_FORMATS.items() if chat.end in template), None)
        if name is None:
            raise BenchwrightError(
                f"its chat template is none of {', '.join(CHAT_FORMATS)}. "
                "Run it in Ollama yourself and use -m ollama/NAME"
            )
        trained = _settings(folder / "config.json").get("max_position_embeddings")
        return cls(name, min(trained, CONTEXT_TOKENS) if isinstance(trained, int) else CONTEXT_TOKENS)


def _settings(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise BenchwrightError(f"its {path.name} is not JSON: {error}") from error
    return value if isinstance(value, dict) else {}
