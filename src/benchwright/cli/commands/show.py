from typing import Annotated

import typer

from benchwright.cli import flags
from benchwright.common.errors import BenchwrightError, suggest


def command(
    folder: flags.RunFolder,
    which: Annotated[
        str,
        typer.Argument(metavar="[EPISODE]", help="A task's name, a glob, or the start of an episode's id."),
    ] = "",
    task: flags.TaskGlobs = None,
    model: Annotated[str | None, typer.Option("--model", "-m", metavar="MODEL")] = None,
    agent: Annotated[str | None, typer.Option("--agent", "-a", metavar="AGENT")] = None,
    variant: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    attempt: Annotated[int | None, typer.Option(metavar="N")] = None,
    full: Annotated[bool, typer.Option("--full", help="Do not shorten long outputs.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Include earlier verdicts.")] = False,
) -> None:
    """Show one episode's transcript and verdicts, or list those that match.

    \b
      benchwright show runs/first
      benchwright show runs/first some-task -a loop
    """
    from benchwright.evidence.store import Store
    from benchwright.reporting.listings import print_episodes
    from benchwright.reporting.transcript import print_episode
    from benchwright.tasks.task import Reading

    wanted = {"model": model, "agent": agent, "variant": variant, "attempt": attempt}
    with Store.open(folder) as store:
        everything = list(store.rows())
        rows = [
            row
            for row in everything
            if Reading(task or ()).wants(row["task"])
            and (Reading([which]).wants(row["task"]) or row["episode"].startswith(which))
            and all(value is None or row.get(name) == value for name, value in wanted.items())
        ]
        if not rows:
            names = {row["task"] for row in everything}
            advice = suggest(which, names) if which and which not in names else ""
            raise BenchwrightError(f"No episode in {folder} matches. {advice}".strip())
        if len(rows) == 1:
            print_episode(store, rows[0], full=full, history=history)
        else:
            print_episodes(rows)
