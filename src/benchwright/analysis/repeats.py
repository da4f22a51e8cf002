"""Unbiased estimates, for each task, of what k attempts would give."""

from collections.abc import Iterator

import numpy as np

from benchwright.analysis.board import TOLERANCE, Board
from benchwright.analysis.estimates import ratio
from benchwright.analysis.results import Floats


def repeats(board: Board, contestant: int) -> Iterator[tuple[Floats, Floats]]:
    """For k = 1, 2, ..., while enough tasks have k attempts: the chance that all pass, and that any does."""
    tried = board.tries[contestant] > 0
    tries = board.tries[contestant][tried]
    wins = np.round(board.passes[contestant][tried] * tries)
    all_pass = all_fail = np.ones(len(tries))
    for drawn in range(int(tries.max(initial=0))):
        if np.mean(tries > drawn) < board.options.min_coverage - TOLERANCE:
            return
        all_pass = all_pass * ratio(np.maximum(wins - drawn, 0), tries - drawn)
        all_fail = all_fail * ratio(np.maximum(tries - wins - drawn, 0), tries - drawn)
        yield all_pass, 1 - all_fail
