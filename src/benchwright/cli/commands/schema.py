import json
from enum import StrEnum
from typing import Annotated

import typer


class Kind(StrEnum):
    task = "task"
    suite = "suite"


def command(kind: Annotated[Kind, typer.Argument(help="Which file to describe.")] = Kind.task) -> None:
    """Print the JSON Schema of task.yaml or suite.yaml, for editors.

    \b
      benchwright schema > task.schema.json
    """
    from benchwright.tasks.json_schema import suite_schema, task_schema

    print(json.dumps(task_schema() if kind is Kind.task else suite_schema(), indent=1))
