"""The Python API. Everything that the package does not export by name is private."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from benchwright.agents.agent import Agent
from benchwright.common.errors import BenchwrightError
from benchwright.evidence.record import Evidence, Row, Verdict
from benchwright.evidence.store import Store
from benchwright.running.commands import grade_run, run_suite, wait_for
from benchwright.running.options import Observer, Options
from benchwright.running.schedule import Summary
from benchwright.running.suites import load_suite
from benchwright.tasks.task import Suite


def load(suite: str | Path, *, tasks: Sequence[str] = (), skills: Sequence[str | Path] = ()) -> Suite:
    """Read and check a folder of tasks or a bundled suite. `tasks` are globs; `skills` is `--skill`."""
    places = [skills] if isinstance(skills, str | Path) else skills
    return load_suite(suite, Options(tasks=_listed(tasks), skills=[str(place) for place in places]))


def run(
    suite: str | Path | Suite,
    *,
    out: str | Path,
    models: Sequence[str] = (),
    agents: Sequence[str | Agent] = (),
    judges: Sequence[str] = (),
    variants: Sequence[str] = (),
    attempts: int = 1,
    seed: int = 0,
    jobs: int = Options.jobs,
    budget: float | None = None,
    sandbox: str | None = None,
    settings: str | Path | None = None,
) -> list[Row]:
    """As `benchwright run`, which it resumes and is resumed by. Returns all of the folder's rows."""
    if attempts < 1 or jobs < 1:
        raise BenchwrightError("attempts and jobs must be at least 1")
    options = Options(
        models=_listed(models),
        agents=[agents] if isinstance(agents, str | Agent) else agents,
        judges=_listed(judges),
        variants=_listed(variants),
        attempts=attempts,
        seed=seed,
        jobs=jobs,
        budget=budget,
        sandbox=sandbox,
        settings=Path(settings) if settings else None,
    )
    loaded = suite if isinstance(suite, Suite) else load_suite(suite, options)
    return _rows(wait_for(run_suite(loaded, Path(out), options, Observer())), out)


def grade(run: str | Path, *, judges: Sequence[str] = (), settings: str | Path | None = None) -> list[Row]:
    """As `benchwright grade`."""
    options = Options(judges=_listed(judges), settings=Path(settings) if settings else None)
    return _rows(wait_for(grade_run(Path(run), options, Observer())), run)


def results(run: str | Path) -> list[Row]:
    """A row for each episode, as `benchwright export` prints them."""
    with Store.open(Path(run)) as store:
        return list(store.rows())


def episode(run: str | Path, key: str) -> tuple[Evidence, dict[str, Verdict]]:
    """The evidence and the verdicts of the row whose `episode` is `key`."""
    with Store.open(Path(run)) as store:
        if (evidence := store.evidence(key)) is None:
            raise BenchwrightError(f"{run} holds no evidence for the episode {key}")
        return evidence, store.verdicts(key)


def _listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _rows(summary: Summary, folder: str | Path) -> list[Row]:
    if summary.stopped:
        warnings.warn(f"The run stopped early: {summary.stopped}", stacklevel=3)
    if summary.need_rerun:
        warnings.warn(f"These tasks need a rerun: {', '.join(summary.need_rerun)}", stacklevel=3)
    return results(folder)
