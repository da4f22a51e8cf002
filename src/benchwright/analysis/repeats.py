"""Unbiased estimates, for each task, of what k attempts would give."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from benchwright.analysis.board import TOLERANCE, Board
from benchwright.analysis.estimates import ratio
from benchwright.analysis.results import Floats


def repeats(board: Board, contestant: int) -> Iterator[tuple[int, Floats, Floats]]:
    """For each k that enough tasks have attempts for: k, the chance that all pass, and that any does."""
    tried = board.tries[contestant] > 0
    tries = board.tries[contestant][tried]
    wins = np.round(board.passes[contestant][tried] * tries)
    all_pass = all_fail = np.ones(len(tries))
    earlier = 0
    for k in _sizes():
        if k > tries.max(initial=0) or np.mean(tries >= k) < board.options.min_coverage - TOLERANCE:
            return
        drawn, earlier = np.arange(earlier, k)[:, None], k
        all_pass = all_pass * ratio(np.maximum(wins - drawn, 0), tries - drawn).prod(axis=0)
        all_fail = all_fail * ratio(np.maximum(tries - wins - drawn, 0), tries - drawn).prod(axis=0)
        yield k, all_pass, 1 - all_fail


def _sizes() -> Iterator[int]:
    """Every k up to 100, and then 200, 500, 1,000, 2,000 and so on."""
    yield from range(1, 101)
    yield from (step * 10**power for power in count(2) for step in (2, 5, 10))
