"""Results from run folders and from any tool's tables."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchwright.analysis.outside import read_outside
from benchwright.analysis.outside_cells import Cells
from benchwright.analysis.results import COLUMNS, Results
from benchwright.common.errors import Fault, Faults
from benchwright.common.tables import column_key, read_table
from benchwright.common.text import count

# What shows that two rows are copies of one episode, as in a run and its export.
_FINGERPRINT = ("episode", "suite", "task", "variant", "agent", "model", "attempt", "score", "seconds")


@contextmanager
def _no_collection() -> Iterator[None]:
    """Rows hold no cycles, and scanning them again and again for some is slow."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_no_collection()
def load_results(paths: Iterable[Path | str], keep_copies: bool = False) -> Results:
    """Everything in these runs and tables. Each row's `run` is the path that it came from."""
    sources = {Path(path).resolve(): Path(path) for path in paths}
    joined: dict[str, list[Any]] = {"task": []}
    notes: list[str] = []
    seen: set[tuple[Any, ...]] = set()
    for path in sources.values():
        columns, remarks = (_read_run(path), []) if path.is_dir() else read_outside(path)
        notes += remarks
        if len(sources) > 1 and not keep_copies and (copies := _drop_copies(columns, seen)):
            notes.append(
                f"{path}: {count(copies, 'episode')} already read from another source, counted once."
            )
        before, size = len(joined["task"]), len(columns["task"])
        if len(sources) > 1 or "run" not in columns:
            columns["run"] = [str(path)] * size
        for name in {*joined, *columns}:
            joined.setdefault(name, [None] * before).extend(columns.pop(name, []) or [None] * size)
    return Results.from_columns(joined, notes)


def _read_run(folder: Path) -> dict[str, list[Any]]:
    from benchwright.evidence.store import Store, is_run

    if not is_run(folder):
        raise Faults(Fault(folder, None, "is not a run", "Name the --out folder of a run, or a table"))
    with Store.open(folder) as store:
        return dict(store.columns([name for name in COLUMNS if name not in ("run", "effort")]))


def _drop_copies(columns: dict[str, list[Any]], seen: set[tuple[Any, ...]]) -> int:
    if "episode" not in columns or "seconds" not in columns:
        return 0
    blank = [None] * len(columns["task"])
    parts = ([value or None for value in columns.get(name, blank)] for name in _FINGERPRINT)
    prints = list(zip(*parts, strict=True))
    kept = [row for row, mark in enumerate(prints) if not (mark[0] and mark in seen)]
    seen.update(prints)
    if len(kept) < len(prints):
        columns.update({name: [values[row] for row in kept] for name, values in columns.items()})
    return len(prints) - len(kept)


def load_index(path: Path) -> dict[str, float]:
    """An outside measure of models, from a table with a model column and one column of numbers."""
    cells = Cells(path, read_table(path, ("model", "index")))
    keys = {column_key(name): name for name in cells.columns}
    model = keys.get("model", cells.columns[0])
    numeric = [name for name in cells.columns if name != model and cells.mostly_numbers(name)]
    if "index" not in keys and len(numeric) != 1:
        cause = f"has {count(len(numeric), 'column')} of numbers beside '{model}'"
        raise cells.fault(None, cause, "Name the one to use 'index'")
    index: dict[str, float] = {}
    values = cells.numbers(keys.get("index") or numeric[0])
    for row, (name, value) in enumerate(zip(cells.texts(model), values, strict=True)):
        if value is not None and index.setdefault(name, value) != value:
            raise cells.fault(row, f"'{name}' is listed again with another value")
    return index
