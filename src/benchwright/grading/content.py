"""Tests on a piece of text, shared by the checks on files and on the reply."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from benchwright.common.text import brief, count
from benchwright.grading.case import Check, Unmet
from benchwright.grading.matching import paired
from benchwright.grading.patterns import Pattern, search
from benchwright.tasks.spec import OneOrMany

Needle = Annotated[str, Field(min_length=1)]
_NUMBER = re.compile(
    r"(?<![\w.])[-−]?[$€£]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?"
)
_DENIAL = re.compile(r"(\bnot|n['’]t)\s+(true that\b(?:[^.!?;\n]|\.\S)*)?\Z", re.IGNORECASE)
_PRESENCE = ("equals", "contains", "regex", "number", "json_value", "csv_rows")
_ABSENCE = ("not_contains", "not_regex")


class ContentCheck(Check):
    equals: str | None = Field(None, description="The whole text, ignoring surrounding whitespace.")
    contains: OneOrMany[Needle] = []
    not_contains: OneOrMany[Needle] = []
    regex: Pattern | None = None
    not_regex: Pattern | None = None
    ignore_case: bool = False
    number: float | None = Field(None, description="With `regex`, the number in its first group.")
    tolerance: float = Field(0, ge=0)
    relative_tolerance: float = Field(0, ge=0)
    json_value: Any = Field(None, alias="json", description="Objects may hold further keys; lists may not.")
    csv_rows: list[dict[str, Any]] | None = Field(None, alias="csv", description="All rows, by column name.")
    ordered: bool = Field(False, description="Whether the CSV rows must come in this order.")

    @model_validator(mode="after")
    def _nothing_idle(self) -> Self:
        for name in self.model_fields_set.intersection((*_PRESENCE, *_ABSENCE)):
            if getattr(self, name) is None or (name.endswith("contains") and not getattr(self, name)):
                raise ValueError(f"'{type(self).model_fields[name].alias or name}' has no value")
        numeric = self.model_fields_set & {"number", "json_value", "csv_rows"}
        if (self.tolerance or self.relative_tolerance) and not numeric:
            raise ValueError("a tolerance applies only to number, json or csv")
        return self

    @property
    def asks_presence(self) -> bool:
        return not self.model_fields_set.isdisjoint(_PRESENCE)

    @property
    def asks_absence(self) -> bool:
        return not self.model_fields_set.isdisjoint(_ABSENCE)

    def pick_number(self, numbers: list[float]) -> float:
        """A list of candidates is not an answer."""
        if len(set(numbers)) > 1:
            raise Unmet(f"holds {len(set(numbers))} different numbers, where one is expected")
        return numbers[0]

    def examine(self, text: str, subject: str) -> None:
        try:
            problem = next(self._problems(text), None)
        except Unmet as reason:
            problem = str(reason)
        if problem:
            raise Unmet(f"{subject} {problem}")

    def _fold(self, text: str) -> str:
        return text.casefold() if self.ignore_case else text

    def _problems(self, text: str) -> Iterator[str]:
        folded = self._fold(text)
        if self.equals is not None and folded.strip() != self._fold(self.equals).strip():
            yield f"is {brief(text)!r}, not {brief(self.equals)!r}"
        yield from (f"lacks {brief(part)!r}" for part in self.contains if self._fold(part) not in folded)
        yield from (f"contains {brief(part)!r}" for part in self.not_contains if self._fold(part) in folded)
        if self.not_regex and (match := search(self.not_regex, text, self.ignore_case)):
            yield f"contains {brief(match[0])!r}"
        numeric = text
        if self.regex:
            if not (match := search(self.regex, text, self.ignore_case)):
                raise Unmet(f"does not match /{self.regex}/")
            numeric = match[1 if match.re.groups else 0] or ""
        if self.number is not None:
            if not (numbers := _numbers(numeric)):
                raise Unmet("holds no number")
            if not self._close(found := self.pick_number(numbers), self.number):
                yield f"gives {found:.15g}, not {self.number:.15g}"
            if _denies(text, found):
                yield f"denies {found:.15g}"
        if self.json_value is not None:
            yield from self.differences(self.json_value, _parse_json(text), "$")
        if self.csv_rows is not None:
            yield from self._row_problems(self.csv_rows, _parse_csv(text))

    def _close(self, found: float, expected: float) -> bool:
        allowed = max(self.tolerance, self.relative_tolerance * abs(expected))
        if isinstance(found, int) and not allowed:
            return found == expected
        try:
            return abs(found - expected) <= allowed + 4 * math.ulp(expected)
        except OverflowError:
            return False

    def differences(self, expected: Any, found: Any, place: str) -> Iterator[str]:
        if isinstance(expected, dict) and isinstance(found, dict):
            for key, value in expected.items():
                if key not in found:
                    yield f"has no {place}.{key}"
                else:
                    yield from self.differences(value, found[key], f"{place}.{key}")
        elif isinstance(expected, list) and isinstance(found, list):
            if len(expected) != len(found):
                yield f"has {count(len(found), 'item')} at {place}, not {len(expected)}"
            for index, (value, item) in enumerate(zip(expected, found, strict=False)):
                yield from self.differences(value, item, f"{place}[{index}]")
        elif not self._same(expected, found):
            yield f"has {brief(json.dumps(found))} at {place}, not {brief(json.dumps(expected))}"

    def _same(self, expected: Any, found: Any) -> bool:
        if _is_number(expected) and _is_number(found):
            return self._close(found, expected)
        if isinstance(expected, str) and isinstance(found, str):
            return self._fold(expected) == self._fold(found)
        return type(expected) is type(found) and expected == found

    def _cell_matches(self, expected: Any, cell: str) -> bool:
        if _is_number(expected):
            return bool(_NUMBER.fullmatch(cell)) and self._close(_numbers(cell)[0], expected)
        if isinstance(expected, bool):
            return cell.lower() == str(expected).lower()
        return self._fold(cell) == self._fold("" if expected is None else str(expected))

    def _row_problems(self, expected: list[dict[str, Any]], rows: list[Mapping[str, str]]) -> Iterator[str]:
        if len(rows) != len(expected):
            yield f"has {count(len(rows), 'row')}, not {len(expected)}"
        numbered = list(enumerate(rows))
        candidates = [
            [at for at, row in (numbered[n : n + 1] if self.ordered else numbered) if self._fits(wanted, row)]
            for n, wanted in enumerate(expected)
        ]
        found, place = paired(candidates), " in its place" if self.ordered else ""
        for wanted in (each for n, each in enumerate(expected) if n not in found):
            yield f"has no row {brief(json.dumps(wanted, ensure_ascii=False), 200)}{place}"

    def _fits(self, wanted: Mapping[str, Any], row: Mapping[str, str]) -> bool:
        cells = ((row.get(name.strip().casefold()), value) for name, value in wanted.items())
        return all(cell is not None and self._cell_matches(value, cell) for cell, value in cells)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _numbers(text: str) -> list[float]:
    return [float(re.sub("[,$€£]", "", found).replace("−", "-")) for found in _NUMBER.findall(text)]


def _denies(text: str, number: float) -> bool:
    """Whether the number stands only after "not" or "not true that"."""
    starts = [match.start() for match in _NUMBER.finditer(text) if _numbers(match[0]) == [number]]
    return bool(starts) and all(_DENIAL.search(text, max(start - 400, 0), start) for start in starts)


def _parse_json(text: str) -> Any:
    fenced = re.fullmatch(r"```(?:json)?\n(.*)\n```", text.strip(), re.DOTALL)
    try:
        return json.loads(fenced[1] if fenced else text)
    except (ValueError, RecursionError) as error:
        raise Unmet(f"is not valid JSON: {brief(str(error))}") from None


def csv_lines(text: str) -> list[list[str]]:
    """The header, then each row that is not blank. Raises `csv.Error`."""
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    lines = ([cell.strip() for cell in line] for line in csv.reader(io.StringIO(text), delimiter=delimiter))
    return [line for line in lines if any(line)] or [[]]


def _parse_csv(text: str) -> list[Mapping[str, str]]:
    try:
        header, *rows = csv_lines(text)
    except csv.Error as error:
        raise Unmet(f"is not valid CSV: {error}") from None
    return [dict(zip(map(str.casefold, header), row, strict=False)) for row in rows]
