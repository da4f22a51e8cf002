"""What the commands that read results have in common: their options, their output and their exit status."""

import os
import shlex
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from benchwright.common.errors import BenchwrightError
from benchwright.common.text import printable

if TYPE_CHECKING:
    from benchwright.analysis.figure import Figure
    from benchwright.analysis.results import Results

F = TypeVar("F", bound=StrEnum)
_SUFFIXES = {".json": "json", ".md": "markdown", ".html": "html", ".csv": "csv", ".xml": "junit"}
_NOT_TEXT = (".pdf", ".xlsx", ".docx", ".png")


def fraction(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter(f"{value:g} is not between 0 and 1 (write 80% as 0.8)")
    return value


Sources = Annotated[
    list[Path], typer.Argument(metavar="DIR_OR_TABLE...", help="Runs, or tables in CSV, JSONL or xlsx.")
]
PassMark = Annotated[
    float | None,
    typer.Option("--pass", callback=fraction, help="The score that passes, in place of each task's own."),
]
MinCoverage = Annotated[
    float, typer.Option(callback=fraction, help="The share of episodes that must be scored to get a figure.")
]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=GLOB", help="Keep episodes by a column or tag; NAME!=GLOB drops. Repeatable."),
]
Exclude = Annotated[
    list[str] | None, typer.Option(metavar="GLOB", help="Leave out a model or agent. Repeatable.")
]
Tags = Annotated[
    list[str] | None, typer.Option("--tag", help="A tag to slice by (default: all). Repeatable.")
]
MixVersions = Annotated[
    bool, typer.Option("--mix-versions", help="Count all versions of a task as one task.")
]
Top = Annotated[int, typer.Option(min=0, help="Rows to print of a long list; 0 prints all. JSON has all.")]
Out = Annotated[Path | None, typer.Option("--out", "-o", help="Write to this file.")]


def spare_numpy_threads() -> None:
    """Call before NumPy is imported. Its idle threads spin, which costs more CPU than a leaderboard does."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def format_for(given: F | None, out: Path | None, default: F) -> F:
    """Unless one is asked for, the format that the file's name implies."""
    suffix, formats = out.suffix.lower() if out else "", type(default).__members__
    if suffix in _NOT_TEXT:
        raise BenchwrightError(f"{out} cannot be written as {suffix[1:]}. The formats: {', '.join(formats)}.")
    return given or formats.get(_SUFFIXES.get(suffix, ""), default)


def write(text: str | Iterable[str], out: Path | None, sources: list[Path]) -> None:
    """`text` may come in pieces. `sources` are the runs and tables that it must not replace."""
    from benchwright.evidence.layout import DATABASE

    pieces = map(str.encode, [text] if isinstance(text, str) else text)
    if out is None:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
    elif out.exists() and any(out.samefile(path / DATABASE if path.is_dir() else path) for path in sources):
        raise BenchwrightError(f"{out} is being read. Name another file for --out.")
    else:
        out.parent.mkdir(parents=True, exist_ok=True)
        with out.open("wb") as file:
            file.writelines(pieces)


def write_figures(
    figures: list["Figure"], notes: list[str], top: int, format: str, out: Path | None, sources: list[Path]
) -> None:
    """As Markdown, or as for a terminal."""
    from benchwright.reporting.markdown import markdown
    from benchwright.reporting.terminal import plain_text, print_figures

    if format == "markdown" or out:
        write((markdown if format == "markdown" else plain_text)(figures, notes, top), out, sources)
    else:
        print_figures(figures, notes, top)


def finish(results: "Results", failures: list[str]) -> None:
    """Exit with 1 if a threshold failed, or else with 3 if some episodes are not scored."""
    for failure in failures:
        print(printable(failure), file=sys.stderr)
    if results.scored.any():
        scored = results.where(results.scored).labels["model"].present()
        # Most often a mistyped name, which stays in its run folder.
        for name in sorted({*results.labels["model"].present()} - {*scored, ""}):
            advice = f"No episode of {name} is scored. To leave it out, add: --exclude {shlex.quote(name)}"
            print(printable(advice), file=sys.stderr)
    raise typer.Exit(1 if failures else 0 if len(results) and results.scored.all() else 3)
