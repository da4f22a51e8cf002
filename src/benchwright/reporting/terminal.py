"""Figures on standard output. In a file or a pipe, a row is one line."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from rich.cells import cell_len

from benchwright.analysis.figure import Column, Figure
from benchwright.reporting import cells


def print_figures(figures: list[Figure], notes: Iterable[str] = (), top: int = 0) -> None:
    if sys.stdout.isatty() or any(map(os.environ.get, ("COLUMNS", "FORCE_COLOR", "TTY_COMPATIBLE"))):
        from benchwright.reporting.screen import draw

        draw(figures, notes, top)
    else:
        print(plain_text(figures, notes, top, sys.stdout.encoding), end="", flush=True)


def plain_text(
    figures: list[Figure], notes: Iterable[str] = (), top: int = 0, encoding: str = "utf-8"
) -> str:
    lines: list[str] = []
    for figure in figures:
        rows, remarks = cells.shown_rows(figure, top)
        columns = (_padded(column, rows, encoding) for column in cells.shown_columns(figure) if rows)
        lines += [cells.heading(figure), *map("  ".join, zip(*columns, strict=True)), *remarks, ""]
    return "".join(f"{cells.one_line(line, encoding)}\n" for line in [*lines, *notes, *cells.legend(figures)])


def _padded(column: Column, rows: list[dict[str, Any]], encoding: str) -> Iterator[str]:
    texts = [cells.one_line(column.label, encoding), *map("".join, cells.aligned(column, rows, encoding))]
    width = max(map(cell_len, texts))
    for text in texts:
        gap = " " * (width - cell_len(text))
        yield text + gap if cells.is_text(column) else gap + text
