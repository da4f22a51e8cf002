import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from benchwright.cli import flags
from benchwright.common.errors import BenchwrightError, suggest

if TYPE_CHECKING:
    from benchwright.forge.drafting.recipe import Recipe

command = typer.Typer(
    no_args_is_help=True,
    help="""Make tasks from your own commits, skills, cases and demand.

    A draft joins the suite in --out once the audit and a review pass it. The same command resumes.

    \b
      benchwright forge commit . HEAD~50..HEAD --out my-tasks
      benchwright forge case outage.md -m openai/gpt-5 --out my-tasks
    """,
)
_MODEL = Option("--model", "-m", metavar="MODEL", help="The model that drafts.")
Writer = Annotated[str, _MODEL]
MaybeWriter = Annotated[str | None, _MODEL]
Size = Annotated[int, Option(min=1, metavar="N", help="How many tasks to draft.")]


class Kind(StrEnum):
    recognition = "recognition"
    office = "office"
    code = "code"


@dataclass(frozen=True, kw_only=True)
class Shared:
    """The options of every step."""

    out: Annotated[Path, Option("--out", "-o", metavar="DIR", help="The suite to add to, made if need be.")]
    judge: Annotated[
        list[str] | None,
        Option("--judge", metavar="MODEL", help="Reviews, and judges the audit. Default: --model."),
    ] = None
    rounds: Annotated[int, Option(min=0, metavar="N", help="How often findings go back to the model.")] = 2
    budget: flags.Budget = None
    sandbox: flags.SandboxName = None
    settings: flags.SettingsFile = None

    def forge(
        self, recipes: Iterable["Recipe"], model: str | None, approve: bool = False, enough: int | None = None
    ) -> None:
        from benchwright.cli.forging import forge
        from benchwright.running.options import Options

        options = Options(
            models=[model] if model else (),
            judges=self.judge or (),
            jobs=4 * (os.cpu_count() or 1),
            budget=self.budget,
            sandbox=self.sandbox,
            settings=self.settings,
        )
        forge(recipes, self.out, options, self.rounds, approve, enough)


def _step(function: Callable[..., None]) -> Callable[..., None]:
    """A step whose first parameter stands for the options of `Shared`."""
    _, *own = inspect.signature(function).parameters.values()
    common = inspect.signature(Shared).parameters

    @wraps(function)
    def step(**given: Any) -> None:
        function(Shared(**{name: given.pop(name) for name in common}), **given)

    vars(step)["__signature__"] = inspect.Signature([*own, *common.values()])
    return command.command()(step)


@_step
def commit(
    shared: Shared,
    repository: Annotated[str, Argument(metavar="REPO", help="A path or URL.")],
    revisions: Annotated[str, Argument(metavar="RANGE", help="Such as v1.0..HEAD.")],
    model: MaybeWriter = None,
    size: Annotated[int | None, Option(min=1, metavar="N", help="Stop once so many are admitted.")] = None,
    package: Annotated[
        list[str] | None, Option(metavar="NAME", help="What the tests need. Repeatable.")
    ] = None,
    test: Annotated[
        str, Option(metavar="COMMAND", help="Runs {tests}, and writes JUnit XML to $JUNIT_FILE.")
    ] = "PYTHONPATH=src:. python3 -m pytest -q -p no:cacheprovider --continue-on-collection-errors "
    '--junitxml="$JUNIT_FILE" {tests}',
) -> None:
    """Tasks from commits whose tests fail before and pass after."""
    from benchwright.forge.sources.commits import FromCommit
    from benchwright.forge.sources.history import candidates
    from benchwright.tasks.spec import Environment

    environment = Environment(packages=sorted({*(package or ()), *(["pytest"] * ("pytest" in test))}))
    recipes = (FromCommit(each, test, environment) for each in candidates(repository, revisions))
    shared.forge(recipes, model, enough=size)


@_step
def skill(
    shared: Shared,
    skills: Annotated[Path, Argument(metavar="SKILLS", help="A folder of skills.")],
    artifacts: Annotated[Path, Option(metavar="DIR", help="Real files for the tasks to work on.")],
    model: Writer,
    size: Size = 10,
    seed: Annotated[int, Option(metavar="N", help="Another seed samples other skills.")] = 0,
) -> None:
    """Tasks that a skill should help with, on files of your own."""
    from benchwright.cli.outcome import tell
    from benchwright.forge.sources.skills import recipes

    shared.forge(recipes(skills, artifacts, size, seed, tell), model)


@_step
def case(
    shared: Shared,
    notes: Annotated[list[Path], Argument(metavar="NOTES...", help="A text file for each case.")],
    model: Writer,
    kind: Annotated[Kind, Option(help="The kind of task.")] = Kind.recognition,
    approve: Annotated[
        bool, Option("--approve", help="Admit the rubrics that you were asked to read.")
    ] = False,
) -> None:
    """A task from an incident, a business case or a specification."""
    from benchwright.forge.sources.cases import OtherKind, Recognition

    recipe = Recognition if kind is Kind.recognition else OtherKind
    shared.forge([recipe(path, kind.value) for path in notes], model, approve)


@_step
def adapt(
    shared: Shared,
    suite: Annotated[str, Argument(metavar="TASK", help="A task, or a suite of them.")],
    dimension: Annotated[list[str], Option(metavar="NAME", help="A teamwork dimension. Repeatable.")],
    model: Writer,
    task: flags.TaskGlobs = None,
) -> None:
    """Wrap a task in a teamwork dimension, with its three conditions."""
    from benchwright.forge.sources.adaptation import DIMENSIONS, Adaptation
    from benchwright.running.options import Options
    from benchwright.running.suites import load_suite

    for name in set(dimension).difference(DIMENSIONS):
        raise BenchwrightError(f"There is no dimension '{name}'. {suggest(name, DIMENSIONS)}")
    blueprints = load_suite(suite, Options(tasks=task or (), sandbox=shared.sandbox)).blueprints
    shared.forge([Adaptation(each, name) for each in blueprints for name in dict.fromkeys(dimension)], model)


@_step
def signals(
    shared: Shared,
    table: Annotated[
        Path, Argument(metavar="TABLE", help="Skills or requests, with how often each is used.")
    ],
    model: MaybeWriter = None,
    size: Size = 40,
    families: Annotated[int, Option(min=0, metavar="N", help="Default: by the number of signals.")] = 0,
    mass: Annotated[str, Option(metavar="COLUMN", help="Default: downloads, count or the like.")] = "",
) -> None:
    """Weighted families from demand and, with a model, tasks for them."""
    from benchwright.cli.outcome import tell
    from benchwright.forge.sources.signals import families_from, recipes
    from benchwright.forge.weights import apportion
    from benchwright.reporting.listings import print_columns

    found, weights = families_from(table, shared.out, mass, families, tell)
    quotas = apportion(weights, size)
    print_columns(
        ("family", "weight", "quota"), [(name, f"{w:.1%}", quotas[name]) for name, w in weights.items()]
    )
    if model:
        shared.forge(recipes(table, found, quotas), model)
    else:
        tell(
            f"Edit signals.csv and families.csv in {shared.out} as you like. Add --model to draft the tasks."
        )
