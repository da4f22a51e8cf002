"""Matching paths, values and rows, alike in every check."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase


def covered(path: str, patterns: Iterable[str]) -> bool:
    """Whether a path, folder or glob among the patterns takes in this path, even if it lies in a cache."""
    return any(path == p or path.startswith(f"{p}/") or fnmatchcase(path, p) for p in patterns)


def whole(value: str) -> re.Pattern[str]:
    """Finds the value in any case, but not as part of a longer word or number."""
    start = r"(?<![A-Za-z0-9])(?<!\d\.)" if value[0].isalnum() else ""
    end = r"(?![A-Za-z0-9]|\.\d)" if value[-1].isalnum() else ""
    return re.compile(start + re.escape(value) + end, re.IGNORECASE)


def paired(candidates: Sequence[Sequence[int]]) -> dict[int, int]:
    """A row of its own for as many expectations as can have one: a loose one gives way to a strict one."""
    holders: dict[int, int] = {}

    def place(index: int, tried: set[int]) -> bool:
        for row in sorted(candidates[index], key=holders.__contains__):
            if row not in tried:
                tried.add(row)
                if row not in holders or place(holders[row], tried):
                    holders[row] = index
                    return True
        return False

    for index in range(len(candidates)):
        place(index, set())
    return {index: row for row, index in holders.items()}
