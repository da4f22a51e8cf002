from typing import Annotated

import typer

from benchwright.cli import flags
from benchwright.common.errors import Faults
from benchwright.common.text import count, printable


def command(
    suite: flags.SuiteName,
    task: flags.TaskGlobs = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Do not list the tasks.")] = False,
    sandbox: flags.SandboxName = None,
    option: flags.FormatOptions = None,
) -> None:
    """Report every fault in a suite's files, without running it.

    \b
      benchwright check my-tasks
    """
    from benchwright.reporting.listings import print_tasks
    from benchwright.running.options import Options
    from benchwright.running.suites import load_suite

    options = Options(tasks=task or (), sandbox=sandbox, format_options=flags.format_options(option))
    try:
        loaded = load_suite(suite, options)
    except Faults as error:
        typer.echo(printable(f"{error}\n{count(len(error.faults), 'fault')}."), err=True)
        raise typer.Exit(2) from None
    if not quiet:
        print_tasks(loaded)
    print(f"{count(len(loaded.blueprints), 'task')}, no faults.")
