"""Pilot results as the tasks that can be chosen."""

from dataclasses import dataclass, replace

import numpy as np

from benchwright.analysis.board import TOLERANCE, Board, Options, boards
from benchwright.analysis.estimates import average
from benchwright.analysis.results import Floats, Ints, Mask, Results
from benchwright.common.errors import BenchwrightError, suggest

UNTAGGED = "(none)"
_LOOSER_BY = 0.05


@dataclass(frozen=True)
class Pool:
    """Grids have a row for each contestant and a column for each task. `passes` is at the looser mark."""

    tasks: list[str]
    scores: Floats
    passes: Mask
    families: dict[str, list[str]]
    costs: Floats
    cost_unit: str = "tasks"
    unreliable: tuple[str, ...] = ()

    @property
    def discrimination(self) -> Floats:
        spread: Floats = self.scores.std(axis=0)
        return spread

    @property
    def dull(self) -> Mask:
        """Tasks that all pass or all fail."""
        return np.logical_or(self.passes.all(axis=0), ~self.passes.any(axis=0))

    def seen_by(self, contestants: Ints) -> "Pool":
        return replace(self, scores=self.scores[contestants], passes=self.passes[contestants])


def build_pool(
    results: Results, cover: list[str], pass_mark: float | None, loose: float | None, reliability: float
) -> Pool:
    # A few broken tasks must not cost the pilot its contestants.
    found = boards(results, Options(pass_mark, min_coverage=0.5))
    if len(found) != 1:
        tracks = ", ".join(sorted({board.suite or board.track for board in found})) or "none"
        raise BenchwrightError(
            f"Tasks are chosen for one track and suite, and these have {tracks}. Use --where."
        )
    board = found[0]
    if len(rivals := board.rivals) < 2:
        raise BenchwrightError("Choosing tasks needs at least two contestants with half of them scored.")
    asked = np.where(board.offered, np.maximum(board.episodes, 1), 0)[rivals].sum(axis=0)
    scored = board.scored[rivals].sum(axis=0)
    kept = (scored >= reliability * asked - TOLERANCE) & (scored > 0)
    if not kept.any():
        raise BenchwrightError(f"No task ran reliably: each needs {reliability:.0%} of its episodes scored.")
    scores = board.scores[rivals][:, kept]
    # The task's mean favours nobody, and adds nothing to its discrimination.
    scores = np.where(np.isnan(scores), average(scores, 0), scores)
    if loose is None and pass_mark is not None:
        loose = pass_mark - _LOOSER_BY
    passes = board.solved[rivals][:, kept] if loose is None else scores >= loose - TOLERANCE
    for tag in set(cover).difference(results.tags):
        raise BenchwrightError(f"No episode has the tag '{tag}'. {suggest(tag, results.tags)}")
    families = {tag: [results.tags[tag][row] or UNTAGGED for row in board.task_rows[kept]] for tag in cover}
    names = np.array(board.tasks)
    unit, costs = _costs(board, kept)
    return Pool(names[kept].tolist(), scores, passes, families, costs, unit, tuple(names[~kept].tolist()))


def _costs(board: Board, kept: Mask) -> tuple[str, Floats]:
    """The first measure of cost that every task has."""
    for unit in ("cost_usd", "output_tokens", "seconds"):
        costs = average(board.grid(board.results.numbers[unit])[board.rivals][:, kept], 0)
        if (costs > 0).all():
            return unit, costs
    return "tasks", np.ones(int(kept.sum()))
