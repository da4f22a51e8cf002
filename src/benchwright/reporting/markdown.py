"""Figures as GitHub-flavoured Markdown, with everything from a table kept as plain text."""

import re
from collections.abc import Iterable

from benchwright.analysis.figure import Figure
from benchwright.reporting import cells

# What could start markup, a link or a mention. An underscore inside a word cannot.
_ACTIVE = re.compile(r"[\\`*\[\]<>|#&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def markdown(figures: list[Figure], notes: Iterable[str] = (), top: int = 0) -> str:
    blocks = []
    for figure in figures:
        rows, remarks = cells.shown_rows(figure, top)
        columns = cells.shown_columns(figure)
        lines = [[escape(c.label) for c in columns], [":--" if cells.is_text(c) else "--:" for c in columns]]
        lines += [
            [f"{escape(cells.value_text(c, row))} {cells.interval_text(c, row)}".strip() for c in columns]
            for row in rows
        ]
        blocks += [
            f"## {escape(cells.heading(figure))}",
            "\n".join(f"| {' | '.join(line)} |" for line in lines),
        ]
        blocks += map(_paragraph, remarks)
    return "\n\n".join([*blocks, *map(_paragraph, [*notes, *cells.legend(figures)])]) + "\n"


def escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", cells.one_line(text))


def _paragraph(text: str) -> str:
    """A note may begin with a contestant's name, which must not start a list."""
    return re.sub(r"^(\d*)([-+.)])(?=[ -])", r"\1\\\2", escape(text).lstrip())
