"""Figures fitted to a screen. Every cell is a `Text`, so that nothing in it is read as markup."""

from collections.abc import Iterable
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from benchwright.analysis.figure import Column, Figure
from benchwright.reporting import cells

_GAP = 2
_BAR = 20
_NAME = 24  # the width down to which a column of text is folded before optional columns go


def draw(figures: list[Figure], notes: Iterable[str], top: int) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    for figure in figures:
        rows, remarks = cells.shown_rows(figure, top)
        console.print(Text(cells.one_line(cells.heading(figure), console.encoding), "bold"))
        if rows:
            _print_table(console, cells.shown_columns(figure), rows, figure.name == "leaderboard")
        _print_notes(console, remarks, "")
        console.print()
    _print_notes(console, [*notes, *cells.legend(figures)], "dim")


def _print_notes(console: Console, notes: list[str], style: str) -> None:
    for note in notes:
        console.print(Text(cells.one_line(note, console.encoding), style), soft_wrap=not console.is_terminal)


def _print_table(console: Console, columns: list[Column], rows: list[dict[str, Any]], bars: bool) -> None:
    texts = {column: _column_texts(column, rows, console.encoding) for column in columns}
    widths = {c: max(cell_len(c.label), *(text.cell_len for text in texts[c])) for c in columns}
    _fit(widths, console.width)
    if bars and console.is_terminal and _needed(widths) + _BAR + _GAP <= console.width:
        bar = Column("bar", "0%".ljust(_BAR - 4) + "100%")
        texts[bar] = [_bar(row, console.options.ascii_only) for row in rows]
        order = list(widths.items())
        widths = dict([*order[:3], (bar, _BAR), *order[3:]])
    frame = box.SIMPLE_HEAD if console.is_terminal else None
    gaps = (0, 1, 0, 0) if frame else (0, _GAP, 0, 0)
    table = Table(box=frame, show_edge=False, pad_edge=False, padding=gaps, border_style="dim")
    for column, width in widths.items():
        side: Any = "left" if cells.is_text(column) else "right"
        label = Text(cells.one_line(column.label, console.encoding))
        table.add_column(label, justify=side, max_width=width, overflow="fold")
    for position in range(len(rows)):
        table.add_row(*(texts[column][position] for column in widths))
    console.print(table)


def _column_texts(column: Column, rows: list[dict[str, Any]], encoding: str) -> list[Text]:
    return [
        Text.assemble((value, "dim" if value == cells.UNKNOWN else "bold" if rest else ""), (rest, "dim"))
        for value, rest in cells.aligned(column, rows, encoding)
    ]


def _needed(widths: dict[Column, int]) -> int:
    return sum(widths.values()) + _GAP * (len(widths) - 1)


def _fit(widths: dict[Column, int], room: int) -> None:
    """Drop optional columns from the right and fold long texts, until the table fits. Numbers stay whole."""
    folded = {c: min(width, _NAME) if cells.is_text(c) else width for c, width in widths.items()}
    for column in reversed([column for column in widths if column.optional]):
        if _needed(folded) > room:
            del folded[column], widths[column]
    while _needed(widths) > room and (texts := [c for c in widths if cells.is_text(c) and widths[c] > 8]):
        widths[max(texts, key=widths.__getitem__)] -= 1


def _bar(row: dict[str, Any], ascii_only: bool) -> Text:
    """The pass rate and its interval, on a line from 0 to 100%."""
    if row["pass_rate"] is None:
        return Text()
    track, span, point = ".=o" if ascii_only else "·━●"
    low, middle, high = (
        round(value * (_BAR - 1))
        for value in (row["pass_rate_ci"][0], row["pass_rate"], row["pass_rate_ci"][1])
    )
    return Text.assemble(
        (track * low, "dim"),
        (span * (middle - low) + point + span * (high - middle), "cyan"),
        (track * (_BAR - 1 - high), "dim"),
    )
