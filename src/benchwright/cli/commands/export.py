from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchwright.cli import flags
from benchwright.cli.results import format_for, write
from benchwright.common.errors import BenchwrightError


class Format(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    markdown = "markdown"
    junit = "junit"
    atif = "atif"
    pairs = "pairs"
    publish = "publish"


def command(
    folder: flags.RunFolder,
    format_: Annotated[
        Format | None, typer.Option("--format", help="Default: by the name in --out, or jsonl.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="PATH", help="A file; for atif and publish, a new folder."),
    ] = None,
    task: flags.TaskGlobs = None,
    public: Annotated[
        bool, typer.Option("--public", help="Leave out private tasks and hidden grading material.")
    ] = False,
) -> None:
    """Write a run's episodes for other tools, or for publishing.

    \b
      benchwright export runs/first --format jsonl
      benchwright export runs/first --format junit --out results.xml
      benchwright export runs/first --format publish --out public-run
    """
    from benchwright.evidence.store import Store
    from benchwright.reporting.exports import junit, preferences, run_copy, tables, trajectories
    from benchwright.reporting.exports.source import Source, matching_tasks

    format_ = format_for(format_, out, Format.jsonl)
    texts = {
        Format.jsonl: tables.jsonl,
        Format.csv: tables.comma_separated,
        Format.markdown: tables.markdown,
        Format.junit: junit.junit,
        Format.atif: trajectories.atif_lines,
        Format.pairs: preferences.pairs,
    }
    folders = {Format.atif: trajectories.atif_folder, Format.publish: run_copy.copy_run}
    with Store.open(folder) as store:
        source = Source(
            store, matching_tasks(store, task) if task else (), public or format_ is Format.publish
        )
        if out and format_ in folders:
            if out.exists() and (not out.is_dir() or any(out.iterdir())):
                raise BenchwrightError(f"{out} is in the way. Name a new or empty folder for --out.")
            out.mkdir(parents=True, exist_ok=True)
            folders[format_](source, out)
        elif format_ not in texts:
            raise BenchwrightError(f"--format {format_} makes a folder. Name it with --out.")
        else:
            write(texts[format_](source), out, [folder])
