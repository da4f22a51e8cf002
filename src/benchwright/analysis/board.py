"""One track's results as contestants by tasks: what every figure is computed from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from benchwright.analysis.estimates import ratio
from benchwright.analysis.results import Floats, Ints, Mask, Results, combine
from benchwright.common.text import count

SIDES = ("agent", "model", "effort", "variant")
TOLERANCE = 1e-9  # 0.7 + 0.1 must reach a pass mark of 0.8


@dataclass(frozen=True)
class Options:
    pass_mark: float | None = None  # None keeps each episode's own `passed`, or else takes 1.0
    min_coverage: float = 0.9
    mix_versions: bool = False
    tags: tuple[str, ...] = ()  # those to slice and route by; none means all
    index: Mapping[str, float] = field(default_factory=dict)  # an outside measure of each model


@dataclass(frozen=True)
class Contestant:
    agent: str | None
    model: str | None
    effort: str | None
    variant: str
    name: str  # what tells it from the others on its board
    modified: bool

    def keys(self) -> dict[str, Any]:
        """The cells that identify it in a figure's row."""
        effort = {"effort": self.effort} if self.effort else {}
        return {"name": self.name, "agent": self.agent, "model": self.model, "variant": self.variant} | effort


class Board:
    """Grids have a row for each contestant and a column for each task, with NaN where nothing is known."""

    def __init__(self, results: Results, options: Options, suite: str | None = None) -> None:
        self.results, self.options = results, options
        self.track = results.labels["track"][0]
        self.suite = suite  # set only where a track is shown one suite at a time
        self.contestant_of, self.contestant_rows = results.distinct(*SIDES)
        self.task_of, self.task_rows, self.changed_tasks = number_tasks(results, options.mix_versions)
        self.shape = (len(self.contestant_rows), len(self.task_rows))

    @cached_property
    def contestants(self) -> list[Contestant]:
        labels = self.results.labels
        sides = [[labels[side][row] for side in SIDES] for row in self.contestant_rows]
        modified = self.total(self.results.numbers["modified"]) > 0
        several_agents = len({agent for agent, model, _, _ in sides if model}) > 1
        several_variants = len({side[-1] for side in sides}) > 1
        found = []
        for (agent, model, effort, variant), flag in zip(sides, modified.tolist(), strict=True):
            name = " / ".join(filter(None, (agent if several_agents or not model else "", model)))
            name += f" ({effort})" if effort else ""
            name += f" [{variant}]" if several_variants else ""
            found.append(Contestant(agent or None, model or None, effort or None, variant, name, flag))
        return found

    @cached_property
    def tasks(self) -> list[str]:
        """Each task's id, with its suite or version where two would otherwise look alike."""
        labels = self.results.labels
        names = [labels["task"][row] for row in self.task_rows]
        for label, form in (("suite", "{1}/{0}"), ("version", "{0}@{1}")):
            extras = [labels[label][row] for row in self.task_rows]
            kinds = Counter(name for name, _ in set(zip(names, extras, strict=True)))
            names = [form.format(n, e) if kinds[n] > 1 else n for n, e in zip(names, extras, strict=True)]
        return names

    def sums(self, values: Floats | Mask) -> Floats:
        """A grid of the sum over attempts of a value that each episode has."""
        cells = self.contestant_of * self.shape[1] + self.task_of
        sums = np.bincount(cells, np.nan_to_num(values), self.shape[0] * self.shape[1])
        return sums.reshape(self.shape).astype(np.float64, copy=False)

    def grid(self, values: Floats) -> Floats:
        """A grid of the mean over attempts."""
        return ratio(self.sums(values), self.sums(~np.isnan(values)))

    def total(self, values: Floats | Mask) -> Floats:
        """The sum for each contestant."""
        return np.bincount(self.contestant_of, np.nan_to_num(values), self.shape[0]).astype(np.float64)

    @cached_property
    def decided(self) -> Floats:
        """Whether each episode passed, scored or not: 1, 0 or NaN."""
        numbers, mark = self.results.numbers, self.options.pass_mark
        score, scored = numbers["score"], self.results.scored
        line = (1.0 if mark is None else mark) - TOLERANCE
        low, high = (np.where(scored, score, numbers[name]) for name in ("score_low", "score_high"))
        passed = np.where(low >= line, 1.0, np.where(high < line, 0.0, np.nan))
        if mark is None:
            stated = numbers["passed"]
            passed = np.where(np.isnan(stated) & scored, passed, stated)
        return np.where(self.results.labels["status"].among("error"), np.nan, passed)

    @cached_property
    def undecided(self) -> Mask:
        """Episodes that ran, and could still pass or fail."""
        return np.isnan(self.decided) & ~self.results.labels["status"].among("error")

    @cached_property
    def outcomes(self) -> Floats:
        """The decided episodes that are a fair sample of their contestant's.

        With a judge missing, failures are often decided while passes stay open. Counting the first
        without the second would bias the rate, so a contestant's unscored episodes count all or none.
        """
        partial = (self.total(self.undecided) > 0)[self.contestant_of]
        return np.where(partial & ~self.results.scored, np.nan, self.decided)

    @cached_property
    def scores(self) -> Floats:
        return self.grid(self.results.numbers["score"])

    @cached_property
    def passes(self) -> Floats:
        return self.grid(self.outcomes)

    @cached_property
    def episodes(self) -> Floats:
        return self.sums(np.ones(len(self.results)))

    @cached_property
    def absent(self) -> Floats:
        """For each contestant, the tasks that others met in its variant and that it has no row for."""
        variants = self.results.labels["variant"].codes[self.contestant_rows]
        present = self.episodes > 0
        offered = {code: present[variants == code].any(axis=0).sum() for code in set(variants.tolist())}
        missing: Floats = np.array([offered[code] for code in variants], np.float64) - present.sum(axis=1)
        return missing

    @cached_property
    def coverage(self) -> Floats:
        """The share of each contestant's episodes that are scored; an absent task counts as unscored."""
        present = (self.episodes > 0).sum(axis=1)
        share = self.total(self.results.scored) / self.episodes.sum(axis=1)
        coverage: Floats = share * present / (present + self.absent)
        return coverage

    @cached_property
    def ranked(self) -> list[int]:
        """The contestants with enough coverage to have figures."""
        enough = (self.coverage >= self.options.min_coverage - TOLERANCE) & (self.coverage > 0)
        return [int(index) for index in np.flatnonzero(enough)]

    def spent(self, column: str) -> Floats:
        """Each contestant's total, or NaN if it is unknown for an episode that used anything."""
        numbers = self.results.numbers
        unknown = np.isnan(numbers[column])
        idle = self.results.labels["status"].among("error") & ~(numbers["input_tokens"] > 0)
        complete = (self.total(unknown & ~idle) == 0) & (self.total(~unknown & ~idle) > 0)
        return np.where(complete, self.total(numbers[column]), np.nan)

    def version_notes(self) -> list[str]:
        if not self.changed_tasks:
            return []
        names = ", ".join(self.changed_tasks[:3]) + (", ..." if len(self.changed_tasks) > 3 else "")
        treatment = (
            "They are mixed, as asked."
            if self.options.mix_versions
            else "Each version counts as a task of its own; --mix-versions joins them."
        )
        return [f"Different versions of {count(len(self.changed_tasks), 'task')} ({names}). {treatment}"]


def number_tasks(results: Results, mix_versions: bool) -> tuple[Ints, Ints, list[str]]:
    """Each row's task, each task's first row, and the ids of the tasks that come in several versions."""
    task_of, first = results.distinct("suite", "task")
    version = results.labels["version"]
    stated = ~version.among("")
    _, pairs = combine(task_of[stated], version.codes[stated])
    changed = np.bincount(task_of[stated][pairs], minlength=len(first)) > 1
    names = [results.labels["task"][row] for row in first[changed]]
    if names and not mix_versions:
        task_of, first = combine(task_of, np.where(changed[task_of], version.codes, 0))
    return task_of, first, names


def boards(results: Results, options: Options) -> list[Board]:
    """A board for each track; one for each of its suites, if its contestants ran different suites."""
    found = []
    for track in sorted(results.labels["track"].present()):
        rows = results.where(results.labels["track"].among(track))
        suites = rows.labels["suite"]
        names = sorted(suites.present())
        entrants = ("agent", "model", "effort")
        if len(rows.distinct(*entrants, "suite")[1]) == len(rows.distinct(*entrants)[1]) * len(names):
            found.append(Board(rows, options))
        else:
            found += [Board(rows.where(suites.among(name)), options, name) for name in names]
    return found
