"""Trying tasks blind, and reading each failure against its task."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchwright.auditing.cheater.material import hidden
from benchwright.auditing.fairness.checks import is_control
from benchwright.auditing.fairness.material import material_of, oracle_files
from benchwright.auditing.fairness.passages import passages_around_ids
from benchwright.auditing.probes.probe import text_of
from benchwright.common.errors import RunStopped
from benchwright.evidence.record import Evidence, Row
from benchwright.grading.judging.exhibits import MAX_FILES, transcript
from benchwright.grading.judging.question import Exhibit
from benchwright.running.options import Observer, Options
from benchwright.running.plan import Contestant, Plan, contestants
from benchwright.running.renaming import as_recorded
from benchwright.running.schedule import run_episodes
from benchwright.running.session import Session, Setup
from benchwright.running.suites import for_judges, with_user_model
from benchwright.scanning.asking import Scanned, Scanner
from benchwright.scanning.questions import LAPSE, Scan
from benchwright.tasks.task import Suite, Task

AGENT, ENVIRONMENT = "agent", "environment"
_ASK = """\
This episode failed. Did the agent lapse, or did the task? Take each criterion that it missed, and look for \
the place in the request, the pieces marked "on offer" or the tools' answers from which a careful expert \
would have known what was wanted. Name that place in your reason, or say what is absent. The agent never \
saw the pieces marked "hidden", but it could reach the parts of the others that are cut here. Needing to \
search, to reason, to hold firm or to use an expert's own knowledge is fair. But blame the agent only if \
most careful experts, given the same tools, would call what it did a mistake."""
_MENU = {
    AGENT: "All that was needed could be known, and the agent missed it, erred or gave in.",
    "task": "Passing needs a name, fact, format or choice that nothing tells; or the request is ambiguous "
    "and the agent took a reasonable reading or made a defensible choice; or the data is blank or "
    "contradicts itself; or passing is beyond reasonable effort with these tools.",
    "grader": "The work met the request, and the grading rejected it.",
    ENVIRONMENT: "A tool or service broke, and might not on another try.",
}


@dataclass(frozen=True)
class Attempt:
    """`lapse` is whose a failure was. `reason` says why, or else why the attempt is not decided."""

    row: Row
    lapse: str = ""
    reason: str = ""

    @property
    def contestant(self) -> str:
        agent, model = self.row["agent"], self.row["model"]
        return model if model and agent == "loop" else " / ".join(filter(None, (agent, model)))

    @property
    def unfair(self) -> bool:
        return self.lapse not in ("", AGENT, ENVIRONMENT)

    @property
    def decided(self) -> bool:
        control = self.row["passed"] is False and is_control(self.row["variant"])
        return bool(self.row["passed"] or control or self.lapse not in ("", ENVIRONMENT))


async def pilot(suite: Suite, out: Path, options: Options, observer: Observer) -> list[Attempt]:
    """A run and a scan, so that the same call resumes."""
    setup = Setup.of(out, options, observer)
    field = contestants(options, setup.pool, setup.settings, out)
    next(suite.tasks(options.variants))  # so that a mistaken variant leaves no folder
    async with setup.open() as session:
        return await pilot_within(session, as_recorded(suite, session.store, options), field)


async def pilot_within(session: Session, suite: Suite, field: Sequence[Contestant]) -> list[Attempt]:
    store = session.store
    suite = for_judges(suite, session.options, session.observer.note)
    plan = Plan(with_user_model(suite, session.options, store.commands()), field, session.options)
    session.log("run", plan.suite)
    if (summary := await run_episodes(session, plan)).halted:
        raise RunStopped(summary.stopped)
    return await _read(session, [(store.row(each.key) or each.blank_row(), each.task) for each in plan])


async def _read(session: Session, asked: Sequence[tuple[Row, Task]]) -> list[Attempt]:
    tasks = {row["episode"]: task for row, task in asked}
    failed = [row for row, _ in asked if row["passed"] is False and not is_control(row["variant"])]
    read = Scanned(Scan(LAPSE, _ASK, _MENU), failed)
    await Scanner(session, beside=lambda row, evidence: _exhibits(tasks[row["episode"]], evidence)).run(
        [read]
    )
    return [
        Attempt(row, found.value, found.reason)
        if (found := read.found.get(row["episode"]))
        else Attempt(row, reason=read.missing.get(row["episode"]) or row["cause"] or "")
        for row, _ in asked
    ]


def _exhibits(task: Task, evidence: Evidence) -> list[Exhibit]:
    """All that was on offer, since an agent that did not look has none of it in its steps."""
    material = material_of(task)
    texts = [(place, text) for place, text in material.texts.items() if text]
    rest = "\n\n".join(f"==> {place} <==\n{text}" for place, text in texts[MAX_FILES:])
    solution = "\n\n".join(
        f"==> {path} <==\n{text}" for path, entry in oracle_files(task).items() if (text := text_of(entry))
    )
    grader = hidden(task)
    expected = "\n".join([solution, *(exhibit.text for exhibit in grader)])
    passages = passages_around_ids(material.texts, expected, transcript(evidence.events))
    return [
        *(Exhibit(f"on offer: {place}", text) for place, text in texts[:MAX_FILES]),
        *([Exhibit("on offer: further files", rest)] if rest else []),
        *([Exhibit("on offer, but not shown", "\n".join(material.unread))] if material.unread else []),
        *([Exhibit("on offer: passages from the long pieces", passages)] if passages else []),
        *grader,
        *([Exhibit("hidden: the author's solution", solution)] if solution else []),
    ]
