"""How well a subset keeps the ranking: for the models that chose it, for others, and by chance."""

from contextlib import suppress
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchwright.analysis.results import Floats, Ints, Mask
from benchwright.common.errors import BenchwrightError
from benchwright.forge.selection.pool import Pool
from benchwright.forge.selection.programme import Wishes, solve

SPLITS, FEWEST_FOR_SPLITS = 20, 6
_RANDOM_SUBSETS = 200


def kendall_tau(first: Floats, second: Floats) -> float | None:
    """Tau-b. None where the first has no order to keep."""
    a, b = (np.sign(np.round(values[:, None] - values, 12)) for values in (first, second))
    if not a.any():
        return None
    return float((a * b).sum() / np.sqrt(np.abs(a).sum() * max(np.abs(b).sum(), 1)))


def _tau(scores: Floats, chosen: Mask | Ints) -> float | None:
    return kendall_tau(scores.mean(axis=1), scores[:, chosen].mean(axis=1))


def _mean(values: list[float | None]) -> float | None:
    given = [value for value in values if value is not None]
    return round(fmean(given), 4) if given else None


def fidelity(pool: Pool, wishes: Wishes, chosen: Mask) -> dict[str, float | None]:
    """Kendall's tau between the rankings by mean score on all tasks and on the subset."""
    chance, (contestants, tasks) = np.random.default_rng(0), pool.scores.shape

    def at_random(scores: Floats, size: int, times: int) -> list[float | None]:
        return [_tau(scores, chance.choice(tasks, size, replace=False)) for _ in range(times)]

    pilot_random = at_random(pool.scores, int(chosen.sum()), _RANDOM_SUBSETS)
    held_out, held_out_random = [], []
    hurried = replace(wishes, seconds=wishes.seconds / 5)
    for _ in range(SPLITS if contestants >= FEWEST_FOR_SPLITS else 0):
        unseen, seen = np.split(chance.permutation(contestants), [max(3, round(contestants / 3))])
        with suppress(BenchwrightError):
            theirs = solve(pool.seen_by(seen), hurried).chosen
            held_out.append(_tau(pool.scores[unseen], theirs))
            held_out_random += at_random(pool.scores[unseen], int(theirs.sum()), _RANDOM_SUBSETS // 4)
    return {
        "pilot": _mean([_tau(pool.scores, chosen)]),
        "pilot_random": _mean(pilot_random),
        "held_out": _mean(held_out),
        "held_out_random": _mean(held_out_random),
        "held_out_splits": len(held_out),
    }
