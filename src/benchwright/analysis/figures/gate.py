"""Getting through the gate, apart from the quality of the rest."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from benchwright.analysis.board import Board
from benchwright.analysis.estimates import average, known
from benchwright.analysis.figure import CONTESTANT, TASKS, Column, Figure
from benchwright.analysis.figures import Analysis


def build(board: Board) -> Iterator[Figure]:
    results = board.results
    through = np.where(results.scored, results.numbers["gate_passed"], np.nan)
    if np.isnan(through).all():
        return
    rest = [
        _rest(groups) if out else {}
        for groups, out in zip(results.mappings("groups"), through == 0, strict=True)
    ]
    names = sorted({name for groups in rest for name in groups})
    by_group = {name: average(board.grid(np.array([g.get(name) for g in rest], float))) for name in names}
    rate, any_attempt = board.estimate(through), average(board.best(through))
    conditional = board.estimate(np.where(through == 1, results.numbers["score"], np.nan))
    met = board.estimate(np.array([fmean(groups.values()) if groups else np.nan for groups in rest]))
    repeated = board.episodes.max() > 1
    rows = [
        board.contestants[index].keys()
        | {"tasks": int(rate.tasks[index]), "gate_any": known(any_attempt[index]) if repeated else None}
        | rate.cells("gate_pass_rate", index)
        | conditional.cells("conditional_score", index)
        | met.cells("rest_met", index)
        | {f"rest:{name}": known(values[index]) for name, values in by_group.items()}
        for index in board.standings
    ]
    columns = [
        CONTESTANT,
        Column("gate_pass_rate", "Through the gate", "percent"),
        Column("conditional_score", "Score if through", "percent"),
        Column("rest_met", "Rest met if not", "percent"),
        *(Column(f"rest:{name}", f"{name} if not", "percent", optional=True) for name in names),
        Column("gate_any", "Through at least once", "percent", optional=True),
        TASKS.if_room(),
    ]
    note = "Rest met: the mean of the other groups, in episodes that the gate scored 0."
    yield Figure("gate", "The gate", columns, rows, [note])


def _rest(groups: dict[str, Any]) -> dict[str, float]:
    return {name: g["loose"] for name, g in groups.items() if not g["gate"] and g["loose"] is not None}


PLUGIN = Analysis(build, "tasks with a gate")
