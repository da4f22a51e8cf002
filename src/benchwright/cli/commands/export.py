import json
from enum import StrEnum
from typing import Annotated

import typer

from benchwright.cli import flags


class Format(StrEnum):
    jsonl = "jsonl"


def command(
    folder: flags.RunFolder,
    format_: Annotated[Format, typer.Option("--format")] = Format.jsonl,
) -> None:
    """Print a run's results table, a row for each episode.

    \b
      benchwright export runs/first --format jsonl
    """
    from benchwright.evidence.store import Store

    with Store.open(folder) as store:
        for row in store.rows():
            print(json.dumps(row))
