"""The criteria that fail most."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchwright.analysis.board import Board
from benchwright.analysis.figure import Column, Figure
from benchwright.analysis.figures import Analysis

_COLUMNS = [
    Column("label", "Task"),
    Column("criterion", "Criterion"),
    Column("fail_rate", "Unmet", "percent"),
    Column("failed", "Episodes", "count"),
    Column("graded", "Of", "count"),
]


def build(board: Board) -> Iterator[Figure]:
    rivals = set(board.rivals)
    graded: list[tuple[int, str]] = []
    failed: list[tuple[int, str]] = []
    episodes = zip(
        board.contestant_of.tolist(), board.task_of.tolist(), board.results.mappings("verdicts"), strict=True
    )
    for contestant, task, verdicts in episodes:
        if contestant in rivals:
            graded += [(task, name) for name, value in verdicts.items() if value is not None]
            failed += [(task, name) for name, value in verdicts.items() if value is not None and value < 1]
    totals = Counter(graded)
    rows: list[dict[str, Any]] = [
        board.task_keys(task)
        | {
            "criterion": name,
            "failed": times,
            "graded": totals[task, name],
            "fail_rate": times / totals[task, name],
        }
        for (task, name), times in Counter(failed).items()
    ]
    rows.sort(key=lambda row: (-row["fail_rate"], -row["failed"], row["label"], row["criterion"]))
    note = "A criterion that nobody meets may be wrong, or may ask for what the task never says."
    yield Figure("criteria", "Criteria that fail most", _COLUMNS, rows, [note], long=True)


PLUGIN = Analysis(build, "a criterion that a ranked contestant did not meet")
