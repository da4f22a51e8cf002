"""Keeping keys out of everything that is shown or stored."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from benchwright.common.text import well_formed

HIDDEN = "[hidden]"
SECRET_NAME = re.compile(r"(key|key_id|token|secret|password|credentials?|auth|authorization|cookie)$", re.I)
# Anything shorter is a stand-in such as "EMPTY" or "not-needed", which an honest answer may well contain.
_SHORTEST_IN_ANSWERS = 12


def public_url(url: str) -> str:
    """The address without its user, password and query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def public_json(value: Any, name: str = "") -> Any:
    """Free-form parameters without the text that their names mark as secret."""
    if isinstance(value, dict):
        return {k: HIDDEN if name.endswith("headers") else public_json(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [public_json(item, name) for item in value]
    if isinstance(value, str):
        return (
            HIDDEN if SECRET_NAME.search(name) else re.sub(r"(?<=://)[^/\s]*@|(?<=[?&]key=)[^&]*", "", value)
        )
    return value


class Redactor:
    """Makes a provider's text safe to keep: no key that it echoes, and no lone surrogate."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._all = sorted({secret for secret in secrets if len(secret) >= 4}, key=len, reverse=True)
        self._long = [secret for secret in self._all if len(secret) >= _SHORTEST_IN_ANSWERS]

    def error(self, text: str) -> str:
        return _without(text, self._all)

    def answer(self, value: Any) -> Any:
        if isinstance(value, str):
            return _without(value, self._long)
        if isinstance(value, dict):
            return {well_formed(key): self.answer(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.answer(item) for item in value]
        return value


def _without(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    return well_formed(text)
