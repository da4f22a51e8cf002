"""How far raters agree: the rate, Cohen's and Fleiss' kappa, and whether one leans towards some items.

Intervals come from a seeded Bayesian bootstrap. Each is the wider of two: one over items, with half
an item added at each extreme so that a perfect record is not taken for certainty, and one over tasks, since
criteria of one task stand or fall together.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from benchwright.analysis.estimates import Interval, known, ratio
from benchwright.analysis.results import Floats

_DRAWS = 2000
_MAX_UNITS = 1000


@dataclass(frozen=True)
class Measure:
    """No value means that it is undefined, as kappa is when every answer is the same."""

    value: float | None = None
    interval: Interval | None = None

    def cells(self, key: str) -> dict[str, object]:
        return {key: self.value, f"{key}_ci": self.interval}


def cohen(first: Sequence[str], second: Sequence[str], tasks: Sequence[Hashable]) -> tuple[Measure, Measure]:
    """The rate of agreement and Cohen's kappa, for two raters' answers on the same items."""
    menu = sorted({*first, *second})
    ours, theirs = (_counts([[answer] for answer in side], menu) for side in (first, second))
    return _agreement((ours * theirs).sum(axis=1), ours, theirs, tasks)


def fleiss(answers: Sequence[Sequence[str]], tasks: Sequence[Hashable]) -> tuple[Measure, Measure]:
    """The share of agreeing pairs and Fleiss' kappa. Items have two answers or more, in any number."""
    counts = _counts(answers, sorted({answer for given in answers for answer in given}))
    raters = counts.sum(axis=1)
    shares = counts / raters[:, None]
    return _agreement((counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1)), shares, shares, tasks)


def gap(values: Sequence[float], chosen: Sequence[bool], tasks: Sequence[Hashable]) -> Measure:
    """The mean of the chosen values less that of the others. Values lie from -1 to 1."""
    inside, given = np.array(chosen, dtype=np.float64), np.array(values)
    terms = np.column_stack([inside, inside * given, 1 - inside, (1 - inside) * given])
    extremes = np.array([[1, 1, 0, 0], [1, -1, 0, 0], [0, 0, 1, 1], [0, 0, 1, -1]], dtype=np.float64)
    return _measure(lambda s: ratio(s[:, 1], s[:, 0]) - ratio(s[:, 3], s[:, 2]), terms, extremes, tasks)


def _counts(answers: Sequence[Sequence[str]], menu: list[str]) -> Floats:
    place = {answer: index for index, answer in enumerate(menu)}
    counts = np.zeros((len(answers), max(len(menu), 2)))
    for item, given in enumerate(answers):
        for answer in given:
            counts[item, place[answer]] += 1
    return counts


def _agreement(
    agreed: Floats, first: Floats, second: Floats, tasks: Sequence[Hashable]
) -> tuple[Measure, Measure]:
    size = first.shape[1]

    def rate(sums: Floats) -> Floats:
        return ratio(sums[:, 1], sums[:, 0])

    def kappa(sums: Floats) -> Floats:
        chance = ratio((sums[:, 2 : 2 + size] * sums[:, 2 + size :]).sum(axis=1), sums[:, 0] ** 2)
        return ratio(rate(sums) - chance, np.round(1 - chance, 12))

    terms = np.column_stack([np.ones(len(agreed)), agreed, first, second])
    extremes = np.array([[1, end, *[1 / size] * 2 * size] for end in (0, 1)])
    return _measure(rate, terms, extremes, tasks), _measure(kappa, terms, extremes, tasks)


def _measure(
    statistic: Callable[[Floats], Floats], terms: Floats, extremes: Floats, tasks: Sequence[Hashable]
) -> Measure:
    """`terms` has a row for each item, and `statistic` takes rows of their weighted sums."""
    if (value := known(statistic(terms.sum(axis=0, keepdims=True))[0])) is None:
        return Measure()
    random = np.random.default_rng(0)
    unseen = random.standard_gamma(0.5, (_DRAWS, len(extremes))) @ extremes

    def bounds(units: Floats, tail: float) -> Floats:
        kinds, times = np.unique(units, axis=0, return_counts=True)
        if len(kinds) > _MAX_UNITS:  # so many that their sum is normal
            weights = random.standard_normal((_DRAWS, units.shape[1]))
            scales, axes = np.linalg.eigh(units.T @ units)
            sums = units.sum(axis=0) + (weights * np.sqrt(scales.clip(0))) @ axes.T
        else:
            sums = random.standard_gamma(times, (_DRAWS, len(kinds))) @ kinds
        return np.asarray(np.nanquantile(statistic(sums + unseen), [tail, 1 - tail]))

    ends = [value, *bounds(terms, 0.025)]
    numbers = {task: number for number, task in enumerate(dict.fromkeys(tasks))}
    if 1 < (size := len(numbers)) < len(terms):
        totals = np.zeros((size, terms.shape[1]))
        np.add.at(totals, [numbers[task] for task in tasks], terms)
        # Widened for few tasks, as Student's t widens the normal.
        tail = ndtr(np.sqrt((size + 1) / (size - 1)) * stdtrit(size - 1, 0.025))
        ends += list(bounds(totals, float(tail)))
    return Measure(value, (round(float(min(ends)), 4), round(float(max(ends)), 4)))
