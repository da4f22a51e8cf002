from enum import StrEnum
from typing import Annotated

import typer

from benchwright.cli import results as shared
from benchwright.common.errors import BenchwrightError


class Format(StrEnum):
    terminal = "terminal"
    json = "json"
    markdown = "markdown"


class Metric(StrEnum):
    score = "score"
    passing = "pass"


_BY = "run, model, agent (or harness), variant, effort, contestant, or a tag. Default: what differs."
_BASELINE = "The value to measure from. Default: the first run, the default variant, or else every pair."


def command(
    sources: shared.Sources,
    by: Annotated[str, typer.Option(metavar="AXIS", help=_BY)] = "",
    baseline: Annotated[str, typer.Option(metavar="VALUE", help=_BASELINE)] = "",
    candidates: Annotated[
        list[str] | None, typer.Option("--candidate", metavar="VALUE", help="Compare only this. Repeatable.")
    ] = None,
    metric: Annotated[Metric, typer.Option(help="Compare mean scores or pass rates.")] = Metric.score,
    pass_mark: shared.PassMark = None,
    fail_on_regression: Annotated[
        bool,
        typer.Option(
            "--fail-on-regression", help="Exit with 1 if a candidate is worse, or cannot be judged."
        ),
    ] = False,
    margin: Annotated[
        float, typer.Option(callback=shared.fraction, help="A drop that is no regression.")
    ] = 0.0,
    format: Annotated[Format | None, typer.Option(help="Default: by the name in --out, or terminal.")] = None,
    out: shared.Out = None,
    where: shared.Where = None,
    exclude: shared.Exclude = None,
    tags: shared.Tags = None,
    min_coverage: shared.MinCoverage = 0.9,
    mix_versions: shared.MixVersions = False,
    top: shared.Top = 10,
) -> None:
    """Measure the difference between runs, models, harnesses or variants, task by task.

    \b
      benchwright compare runs/first --by model
      benchwright compare runs/main runs/branch --fail-on-regression
    """
    shared.spare_numpy_threads()
    from benchwright.analysis.board import Options
    from benchwright.analysis.compare import compare
    from benchwright.analysis.loading import load_results
    from benchwright.analysis.pairs import Question
    from benchwright.analysis.report import check_tags
    from benchwright.analysis.selection import select
    from benchwright.reporting.documents import comparison_document, json_text

    format = shared.format_for(format, out, Format.terminal)
    results = select(load_results(sources, keep_copies=True), where or (), exclude or ())
    options = Options(pass_mark, min_coverage, mix_versions, tuple(tags or ()))
    check_tags(results, options)
    found = compare(results, Question(by, baseline, tuple(candidates or ()), metric.value, margin), options)
    if fail_on_regression and not found.question.baseline:
        raise BenchwrightError(
            f"--fail-on-regression needs --baseline, the {found.question.by} to measure from."
        )
    if format is Format.json:
        shared.write(json_text(comparison_document(found)), out, sources)
    else:
        shared.write_figures(found.figures, found.notes, top, format, out, sources)
    shared.finish(results, found.failures if fail_on_regression else [])
