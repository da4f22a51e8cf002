from pathlib import Path
from typing import Annotated

import typer

from benchwright.cli import flags


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Trajectories in ATIF.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The run folder.")],
    suite: Annotated[
        str | None, typer.Option("--suite", metavar="SUITE", help="Grade them against these tasks.")
    ] = None,
    task: flags.TaskGlobs = None,
    workspace: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The files that a single trajectory left behind.")
    ] = None,
    judge: flags.Judges = None,
    sandbox: flags.SandboxName = None,
    settings: flags.SettingsFile = None,
) -> None:
    """Bring another tool's trajectories into a run, to view and grade.

    \b
      benchwright import trajectories/*.json --out runs/outside
      benchwright import one.json --suite my-tasks --workspace left/ --out runs/outside
    """
    from benchwright.cli.outcome import conclude, tell, with_progress
    from benchwright.common.text import count
    from benchwright.running.importing import import_trajectories
    from benchwright.running.options import Options
    from benchwright.running.suites import load_suite

    options = Options(tasks=task or (), judges=judge or (), sandbox=sandbox, settings=settings)
    loaded = load_suite(suite, options) if suite else None
    summary = with_progress(lambda seen: import_trajectories(files, out, loaded, workspace, options, seen))
    if loaded:
        conclude(out, summary, None)
    tell(f"Imported {count(summary.statuses.total(), 'episode')} into {out}. To grade them, add --suite.")
