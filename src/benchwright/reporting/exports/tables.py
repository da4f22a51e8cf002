"""The results table as JSON Lines, CSV and Markdown."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from benchwright.evidence.layout import COLUMNS
from benchwright.reporting.exports.source import Source
from benchwright.reporting.listings import describe_result
from benchwright.reporting.markdown import escape

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def jsonl(source: Source) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in source.rows())


def spreadsheet_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(_FORMULA) or value[:1] in ("\t", "\r") else value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits on semicolons finds no new cell in one.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(spreadsheet_cell, values))
    return line.getvalue()


def comma_separated(source: Source) -> Iterator[str]:
    # Without the mark, Excel takes UTF-8 for the local code page.
    yield "\ufeff" + _csv_line(COLUMNS)
    yield from (_csv_line(row.values()) for row in source.rows())


def markdown(source: Source) -> Iterator[str]:
    yield "| Task | Variant | Agent | Model | Attempt | Result | Not met |\n|:--|:--|:--|:--|--:|:--|:--|\n"
    for row in source.rows():
        unmet = ", ".join(name for name, value in row["verdicts"].items() if value is not None and value < 1)
        who = (row["task"], row["variant"], row["agent"], row["model"] or "", str(row["attempt"]))
        yield f"| {' | '.join(map(escape, (*who, describe_result(row), unmet)))} |\n"
