"""The results table, a row for each episode, held as columns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Each column of names, with what stands for an absent one. `run` is the file or folder that a row came from.
LABELS = {
    "episode": "",
    "run": "",
    "suite": "",
    "track": "default",
    "task": "",
    "version": "",
    "variant": "default",
    "agent": "",
    "model": "",
    "effort": "",
    "status": "",
    "cause": "",
    "ended": "",
}
FLAGS = ("passed", "gate_passed", "isolated", "modified")
AMOUNTS = (
    *("attempt", "score", "score_low", "score_high", "turns", "tool_calls", "seconds", "cost_usd"),
    *("input_tokens", "cached_tokens", "output_tokens", "judge_tokens", "judge_cost_usd"),
)
MAPPINGS = ("tags", "verdicts", "groups", "metrics")
COLUMNS = (*LABELS, *FLAGS, *AMOUNTS, *MAPPINGS)


@dataclass(frozen=True)
class Labels:
    """A column of names: `names[codes[i]]` is the name in row i."""

    codes: Ints
    names: list[str]

    @classmethod
    def of(cls, values: Iterable[Any], absent: str = "") -> Self:
        column = list(values)
        names: dict[str, int] = {}
        codes = {value: names.setdefault(value or absent, len(names)) for value in dict.fromkeys(column)}
        return cls(np.fromiter(map(codes.__getitem__, column), np.intp, len(column)), list(names))

    def __getitem__(self, row: int | np.intp) -> str:
        return self.names[int(self.codes[row])]

    def among(self, *names: str) -> Mask:
        return np.isin(self.codes, [code for code, name in enumerate(self.names) if name in names])

    def present(self) -> list[str]:
        """The names that some row has, in order of first appearance in the whole table."""
        return [self.names[code] for code in np.flatnonzero(np.bincount(self.codes)).tolist()]


@dataclass(frozen=True, eq=False)
class Results:
    """Unknown numbers and flags are NaN. `notes` say what was assumed in reading the table."""

    labels: dict[str, Labels]
    numbers: dict[str, Floats]
    _mappings: dict[str, NDArray[np.object_]]
    notes: tuple[str, ...] = ()
    _parsed: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, Any]]) -> Self:
        """From `evidence.record.Row`s, or rows with only some of their keys."""
        columns: dict[str, list[Any]] = {name: [] for name in COLUMNS}
        for row in rows:
            for name, values in columns.items():
                values.append(row.get(name))
        return cls.from_columns(columns)

    @classmethod
    def from_columns(cls, columns: Mapping[str, Sequence[Any]], notes: Iterable[str] = ()) -> Self:
        """From lists of equal length. A mapping may be JSON text, which is parsed only when needed."""
        size = len(columns["task"])
        blank = [None] * size
        numbers = {
            name: np.array(columns[name], dtype=np.float64) if name in columns else np.full(size, np.nan)
            for name in (*FLAGS, *AMOUNTS)
        }
        labels = {
            name: Labels.of(columns[name], absent)
            if name in columns
            else Labels(np.zeros(size, dtype=np.intp), [absent])
            for name, absent in LABELS.items()
        }
        stated = zip(columns.get("status", blank), np.isnan(numbers["score"]).tolist(), strict=True)
        labels["status"] = Labels.of(
            "unscored" if unknown and status in (None, "", "scored") else status or "scored"
            for status, unknown in stated
        )
        numbers["score"][~labels["status"].among("scored")] = np.nan
        mappings = {name: np.fromiter(columns.get(name, blank), object, size) for name in MAPPINGS}
        return cls(labels, numbers, mappings, tuple(notes))

    def __len__(self) -> int:
        return len(self.numbers["score"])

    @cached_property
    def scored(self) -> Mask:
        return ~np.isnan(self.numbers["score"])

    def where(self, rows: Mask | Ints) -> "Results":
        return Results(
            {name: Labels(column.codes[rows], column.names) for name, column in self.labels.items()},
            {name: column[rows] for name, column in self.numbers.items()},
            {name: column[rows] for name, column in self._mappings.items()},
            self.notes,
            self._parsed,
        )

    def mappings(self, name: str) -> list[dict[str, Any]]:
        """Each row's tags, verdicts, groups or metrics. Equal rows share one object: do not change it."""
        parsed, empty = self._parsed, dict[str, Any]()
        values = self._mappings[name].tolist()
        for text in {value for value in values if isinstance(value, str)} - parsed.keys():
            parsed[text] = json.loads(text or "{}")
        return [(parsed[value] if isinstance(value, str) else value) or empty for value in values]

    @cached_property
    def tags(self) -> dict[str, Labels]:
        """Each tag as a column, with "" in the rows that lack it."""
        rows = self.mappings("tags")
        names = sorted({name for tags in rows for name in tags})
        return {name: Labels.of(str(tags.get(name, "")) for tags in rows) for name in names}

    def metric(self, name: str) -> Floats:
        return np.array([metrics.get(name) for metrics in self.mappings("metrics")], dtype=np.float64)

    def distinct(self, *names: str) -> tuple[Ints, Ints]:
        """A number for each row's combination of these labels, and the first row with each number."""
        return combine(*(self.labels[name].codes for name in names))


def combine(*columns: Ints) -> tuple[Ints, Ints]:
    """Number the distinct combinations of codes from 0; also gives the first row of each."""
    codes = first = np.zeros(len(columns[0]), dtype=np.intp)
    for column in columns:
        joint = codes * (column.max(initial=0) + 1) + column
        _, first, codes = np.unique(joint, return_index=True, return_inverse=True)
    return codes, first
