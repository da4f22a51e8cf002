from typing import Annotated

import typer

from benchwright.cli import results as shared


def command(
    sources: shared.Sources,
    pass_mark: shared.PassMark = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="By default 7575, or any free port if that is taken."
        ),
    ] = None,
    browse: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
    where: shared.Where = None,
    exclude: shared.Exclude = None,
    tags: shared.Tags = None,
    min_coverage: shared.MinCoverage = 0.9,
    mix_versions: shared.MixVersions = False,
) -> None:
    """Browse figures and episodes on this machine, even during a run.

    \b
      benchwright view runs/first --open
      benchwright view scores.csv --pass 0.8
    """
    import asyncio
    import threading
    import webbrowser

    from benchwright.analysis.board import Options
    from benchwright.analysis.loading import load_results
    from benchwright.analysis.selection import select
    from benchwright.reporting.viewer.live import LiveSite
    from benchwright.reporting.viewer.server import serve
    from benchwright.reporting.viewer.site import Site

    options = Options(pass_mark, min_coverage, mix_versions, tuple(tags or ()))

    def load() -> Site:
        return Site(select(load_results(sources), where or (), exclude or ()), options, sources)

    def ready(address: str) -> None:
        print(f"Serving {address} (Ctrl-C stops it)", flush=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    asyncio.run(serve(LiveSite(load, sources), port, ready))
