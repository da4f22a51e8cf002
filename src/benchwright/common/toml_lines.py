"""Where a key is written in a TOML file, which tomllib does not say."""

import re
from collections.abc import Sequence

_PART = r"""[\w-]+|"[^"]*"|'[^']*'"""
_KEY = re.compile(rf"\s*(\[*)\s*((?:{_PART})(?:\s*\.\s*(?:{_PART}))*)\s*[\]=]")


def line_of(text: str, keys: Sequence[str]) -> int | None:
    """The first line that spells out the longest start of this path of keys."""
    table: list[str] = []
    best, depth = None, 0
    for number, line in enumerate(text.split("\n"), 1):
        if not (match := _KEY.match(line)):
            continue
        path = [part.strip("\"'") for part in re.findall(_PART, match[2])]
        if match[1]:
            table = path
        else:
            path = table + path
        shared = min(len(path), len(keys))
        if shared > depth and path[:shared] == list(keys[:shared]):
            best, depth = number, shared
    return best
