"""Pass rates by level of difficulty, and the level at which each contestant falls to half."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from benchwright.analysis.board import BASELINES, TOLERANCE, Board
from benchwright.analysis.estimates import average, known
from benchwright.analysis.figure import CONTESTANT, TASKS, Column, Figure
from benchwright.analysis.figures import Analysis
from benchwright.analysis.results import Floats, Ints

_LEVEL_VARIANT = re.compile(r"level-\d+")
_RESAMPLES, _FEWEST_TASKS = 400, 5
_UNKNOWN = "too little is scored"
_NOTES = [
    "The rates are made to fall with the level, and joined by straight lines; the half is where they cross "
    "50%. Only tasks that a contestant met at each of its levels count.",
    f"The range holds 95% of resamplings of the tasks, and needs {_FEWEST_TASKS} of them.",
]


def build(board: Board) -> Iterator[Figure]:
    if (tag := board.results.tags.get("level")) is None:
        return
    numbers = [int(name) if re.fullmatch(r"[1-9][0-9]?", name) else 0 for name in tag.names]
    level_of = np.array(numbers)[tag.codes]
    # Each level is a variant, and so a contestant of its own on the board.
    joined: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for index, who in enumerate(board.contestants):
        rest = "+".join(part for part in who.variant.split("+") if not _LEVEL_VARIANT.fullmatch(part))
        joined[who.agent, who.model, who.effort, rest or "default"].append(index)
    found = [(key, row) for key, own in joined.items() if (row := _row(board, own, level_of))]
    rows = []
    for (agent, model, effort, variant), row in sorted(found, key=lambda each: -each[1].pop("order")):
        who = board.contestants[joined[agent, model, effort, variant][0]]
        name = who.entrant
        name += f" [{variant}]" if len({key[-1] for key, _ in found}) > 1 else ""
        met = set(board.contestant_of[level_of > 0].tolist())
        names = [board.contestants[i].name for i in joined[agent, model, effort, variant] if i in met]
        rows.append({"name": name, "agent": agent, "model": model, "names": names} | row)
    levels = [level for level in sorted(set(numbers)) if any(f"level_{level}" in row for row in rows)]
    rows = [dict.fromkeys(f"level_{level}" for level in levels) | row for row in rows]
    columns = [
        CONTESTANT,
        Column("half", "Falls to half"),
        Column("half_range", "Range", optional=True),
        *(Column(f"level_{n}", f"Level {n}", "percent").opens(tag="level", value=n) for n in levels),
        TASKS,
    ]
    columns = [column.opens(who="$names", paired="$names", outcome="counted") for column in columns]
    yield Figure("levels", "Levels of difficulty", columns, rows, list(_NOTES))


def _row(board: Board, contestants: list[int], level_of: Ints) -> dict[str, Any] | None:
    own = np.isin(board.contestant_of, contestants) & (level_of > 0)
    levels = np.unique(level_of[own])
    if len(levels) < 2:
        return None
    grid, coverage = np.empty((len(levels), board.shape[1])), []
    for place, level in enumerate(levels):
        at = own & (level_of == level)
        decided = at & ~np.isnan(board.outcomes)
        coverage.append(decided.sum() / at.sum())
        tasks, size = board.task_of[decided], board.shape[1]
        with np.errstate(invalid="ignore"):
            grid[place] = np.bincount(tasks, board.outcomes[decided], size) / np.bincount(tasks, None, size)
    grid = grid[:, ~np.isnan(grid).any(axis=0)]
    if not grid.size or min(coverage) < board.options.min_coverage - TOLERANCE:
        unknown = {"half": _UNKNOWN, "half_level": None, "half_range": None}
        return unknown | {"tasks": grid.shape[1], "order": -np.inf}
    rates = average(grid)
    half = half_level(levels, rates)
    return {
        "half": _in_words(half, levels),
        "half_level": half if np.isfinite(half) else None,
        "half_range": _range(levels, grid),
        **{f"level_{level}": known(rate) for level, rate in zip(levels, rates, strict=True)},
        "tasks": grid.shape[1],
        "order": half,
    }


def half_level(levels: Ints, rates: Floats) -> float:
    """Infinite where the rates stay on one side of a half."""
    falling = _falling(rates)
    if falling[0] < 0.5 - TOLERANCE:
        return -np.inf
    if not (under := np.flatnonzero(falling <= 0.5 + TOLERANCE)).size:
        return np.inf
    if (at := under[0]) == 0:
        return float(levels[0])
    return float(np.interp(0.5, falling[[at, at - 1]], levels[[at, at - 1]]))


def _falling(rates: Floats) -> Floats:
    """The nearest rates that never rise: neighbours that do are pooled."""
    pools: list[list[float]] = []
    for rate in rates.tolist():
        pools.append([rate])
        while len(pools) > 1 and sum(pools[-1]) / len(pools[-1]) > sum(pools[-2]) / len(pools[-2]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return np.array([sum(pool) / len(pool) for pool in pools for _ in pool])


def _range(levels: Ints, grid: Floats) -> str | None:
    if (size := grid.shape[1]) < _FEWEST_TASKS:
        return None
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), _RESAMPLES)
    halves = sorted(half_level(levels, rates) for rates in draws @ grid.T / size)
    ends = (halves[_RESAMPLES // 40], halves[-1 - _RESAMPLES // 40])
    return " to ".join(dict.fromkeys(_in_words(end, levels) for end in ends))


def _in_words(half: float, levels: Ints) -> str:
    return f"{half:.1f}" if np.isfinite(half) else f"above {levels[-1]}" if half > 0 else f"below {levels[0]}"


def answer(board: Board) -> Figure | None:
    figure = next(build(board), None)
    rows = [row for row in figure.rows if row["half"] != _UNKNOWN] if figure else []
    if not figure or not (rows := [row for row in rows if row["agent"] not in BASELINES] or rows):
        return None
    name, half = rows[0]["name"], rows[0]["half"]
    side, _, level = half.rpartition(" ")
    finding = {
        "above": f"still passes more than half at level {level}, the highest that was run",
        "below": f"passes less than half even at level {level}, the lowest that was run",
    }.get(side, f"falls to passing half at level {level}")
    return replace(figure, notes=[f"{name} {finding}.", *figure.notes])


PLUGIN = Analysis(build, "a contestant that has met tasks at two levels", answer=answer)
