import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchwright.cli import results as shared


class Format(StrEnum):
    terminal = "terminal"
    json = "json"
    markdown = "markdown"
    html = "html"


_FIGURES = (
    *("attempts", "cost", "criteria", "gate", "groups", "harness", "index", "metrics", "overlap", "routing"),
    *("skills", "slices", "split", "tasks", "teamwork", "variants", "all"),
)
_SHOW = f"Add a figure: {', '.join(_FIGURES)}. Repeatable. HTML has all."


def command(
    sources: shared.Sources,
    pass_mark: shared.PassMark = None,
    show: Annotated[
        list[str] | None, typer.Option(metavar="NAME", autocompletion=lambda: _FIGURES, help=_SHOW)
    ] = None,
    format: Annotated[Format | None, typer.Option(help="Default: by the name in --out, or terminal.")] = None,
    out: shared.Out = None,
    fail_under: Annotated[
        float | None,
        typer.Option(
            callback=shared.fraction, help="Exit with 1 if a contestant's mean is lower, or unknown."
        ),
    ] = None,
    where: shared.Where = None,
    exclude: shared.Exclude = None,
    tags: shared.Tags = None,
    index: Annotated[
        Path | None, typer.Option(help="A table of models and an outside measure of them.")
    ] = None,
    min_coverage: shared.MinCoverage = 0.9,
    mix_versions: shared.MixVersions = False,
    top: shared.Top = 15,
) -> None:
    """Print leaderboards with intervals and coverage, for runs or any tool's table.

    \b
      benchwright report runs/first --show all
      benchwright report runs/first --format html --out report.html
    """
    shared.spare_numpy_threads()
    from benchwright.analysis.board import Options
    from benchwright.analysis.leaderboard import below
    from benchwright.analysis.loading import load_results
    from benchwright.analysis.outside import read_index
    from benchwright.analysis.report import build_report, check_names
    from benchwright.analysis.selection import select
    from benchwright.reporting.documents import json_text, report_document

    format = shared.format_for(format, out, Format.terminal)
    results = select(load_results(sources), where or (), exclude or ())
    options = Options(
        pass_mark, min_coverage, mix_versions, tuple(tags or ()), read_index(index) if index else {}
    )
    read = [*sources, index] if index else sources
    names = [name.strip() for names in show or () for name in names.split(",")]
    if format is Format.html:
        from benchwright.reporting.viewer.page import standalone
        from benchwright.reporting.viewer.site import Site

        check_names(names)
        text, remarks = standalone(Site(results, options, sources))
        for remark in remarks:
            print(remark, file=sys.stderr)
        shared.write(text, out, read)
    else:
        names += ["slices"] * bool(tags and not names) + ["index"] * bool(index)
        report = build_report(results, options, names)
        if format is Format.json:
            shared.write(json_text(report_document(report)), out, read)
        else:
            shared.write_figures(report.in_order(), report.notes, top, format, out, read)
    shared.finish(results, [] if fail_under is None else below(results, fail_under, options))
