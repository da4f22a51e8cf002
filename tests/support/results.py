"""Small results tables, and the commands that read them."""

import json

from typer.testing import CliRunner

from benchwright.analysis.board import Options
from benchwright.analysis.report import build_report
from benchwright.analysis.results import COLUMNS, Collector
from benchwright.cli import build_app


def episodes(model, scores, **columns):
    """A row for each score, on the tasks t0, t1, ...; a list is several attempts, and None is an error."""
    return [
        {"task": f"t{task}", "model": model, "score": score, "status": "error" if score is None else "scored"}
        | {name: value(task) if callable(value) else value for name, value in columns.items()}
        for task, attempts in enumerate(scores)
        for score in (attempts if isinstance(attempts, list) else [attempts])
    ]


def results_of(rows):
    collector, rows = Collector(), list(rows)
    collector.add({name: [row.get(name) for row in rows] for name in COLUMNS})
    return collector.results()


def figures(rows, show, **options):
    report = build_report(results_of(rows), Options(**options), [show])
    return {figure.name: figure for figure in report.in_order()}


def standings(rows, **options):
    return {row["name"]: row for row in figures(rows, "leaderboard", **options)["leaderboard"].rows}


def save(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def invoke(command, *arguments, env=None):
    return CliRunner().invoke(
        build_app(command), [command, *map(str, arguments)], env=env, catch_exceptions=False
    )


def document(command, *arguments):
    return json.loads(invoke(command, *arguments, "--format", "json").stdout)
