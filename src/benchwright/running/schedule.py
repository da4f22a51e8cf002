"""Running many episodes at once. Each model has its own lane, and grading overlaps with running."""

import asyncio
import os
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from benchwright.common.errors import BenchwrightError, RunStopped
from benchwright.evidence.record import Evidence, Row
from benchwright.grading.verdicts import check_of
from benchwright.running.episode import play
from benchwright.running.plan import Episode
from benchwright.running.scoring import grade_episode, graded_as
from benchwright.running.session import Session
from benchwright.running.spending import BudgetSpent
from benchwright.tasks.task import Task

_RETRIES = 3


@dataclass
class Summary:
    """`statuses` counts the episodes that the command asked for, those done earlier included."""

    statuses: Counter[str] = field(default_factory=Counter)
    played: int = 0
    graded: int = 0
    stopped: str = ""
    need_rerun: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return self.statuses["scored"] == self.statuses.total() and not self.need_rerun


@dataclass(frozen=True, slots=True)
class Regrade:
    task: Task
    episode: str
    fresh: bool = False


async def run_episodes(session: Session, episodes: Sequence[Episode]) -> Summary:
    """Do whatever these episodes still need. A missing key or program is reported before any starts."""
    to_play, to_grade = [], []
    for episode in episodes:
        progress = session.store.progress(episode.key)
        if progress is None or not progress.played:
            to_play.append(episode)
        elif progress.graded_as != graded_as(session, episode.task):
            to_grade.append(Regrade(episode.task, episode.key))
    await _prepare(session, to_play, to_grade)
    with session.store.transaction():
        for episode in episodes:
            session.store.enrol(episode.blank_row(), episode.slot, episode.task.inputs)
    return await schedule(session, [episode.key for episode in episodes], to_play, to_grade)


async def _prepare(session: Session, to_play: Sequence[Episode], to_grade: Sequence[Regrade]) -> None:
    pending = [*(episode.task for episode in to_play), *(job.task for job in to_grade)]
    tasks = {task.version: task for task in pending}
    sandboxed = {e.task.inputs: e.task for e in to_play if e.contestant.agent.needs_sandbox(e.task)}
    await session.prepare_sandboxes(sandboxed.values())
    await session.prepare_grading(list(tasks.values()))
    for agent in dict.fromkeys(episode.contestant.agent for episode in to_play):
        await agent.prepare()
    for model in {e.contestant.model_name: e.contestant.model for e in to_play}.values():
        if model:
            await session.prepare_model(model)


async def schedule(
    session: Session, asked: Sequence[str], to_play: Sequence[Episode], to_grade: Sequence[Regrade]
) -> Summary:
    session.observer.planned(len(asked), len(to_play) + len(to_grade))
    scheduler = _Scheduler(session)
    try:
        async with scheduler.group:
            scheduler.group.create_task(scheduler.regrade(to_grade))
            scheduler.start(to_play)
    except* RunStopped as stops:
        scheduler.summary.stopped = str(stops.exceptions[0])
    except* Exception as errors:
        raise errors.exceptions[0] from None
    scheduler.summary.statuses.update(p.status for key in asked if (p := session.store.progress(key)))
    return scheduler.summary


class _Scheduler:
    def __init__(self, session: Session) -> None:
        self.session, self.summary, self.group = session, Summary(), asyncio.TaskGroup()
        self._playing = asyncio.Semaphore(session.options.jobs)
        self._grading = asyncio.Semaphore(session.options.jobs)
        self._retries: Counter[str] = Counter()

    @property
    def _losses(self) -> int:
        return getattr(self.session.backend, "losses", 0)

    def _try_again(self, episode: str, losses_before: int) -> bool:
        """Whether a cluster lost a worker meanwhile. An episode that kills its workers is given up."""
        if self._losses == losses_before:
            return False
        self._retries[episode] += 1
        return self._retries[episode] <= _RETRIES

    def start(self, episodes: Iterable[Episode]) -> None:
        lanes: dict[str | None, deque[Episode]] = {}
        workers: Counter[str | None] = Counter()
        for episode in episodes:
            name, model = episode.contestant.model_name, episode.contestant.model
            lanes.setdefault(name, deque()).append(episode)
            # Baselines wait on no provider, so more of them than a few per core only slow each other.
            width = (model.concurrency or self.session.options.jobs) if model else 4 * (os.cpu_count() or 1)
            if workers[name] < min(width, self.session.options.jobs):
                workers[name] += 1
                self.group.create_task(self._work(lanes[name]))

    async def _work(self, lane: deque[Episode]) -> None:
        while lane:
            async with self._playing:
                if not lane:
                    return
                episode, losses = lane.popleft(), self._losses
                try:
                    row, evidence = await self._play(episode)
                except BudgetSpent as stop:
                    self.summary.stopped = str(stop)
                    lane.clear()
                    return
            if evidence is None and self._try_again(episode.key, losses):
                lane.appendleft(episode)
                continue
            self.summary.played += 1
            if evidence is None:
                self.session.observer.finished(row)
            else:
                await self._hand_over(episode.task, row, evidence)
            # An episode may end without ever waiting, and must not starve the others.
            await asyncio.sleep(0)

    async def _play(self, episode: Episode) -> tuple[Row, Evidence | None]:
        budget, name = self.session.budget, episode.contestant.model_name
        if budget is None or name is None:
            self.session.observer.started(episode.key, str(episode))
            return await play(self.session, episode)
        # Better to finish some episodes than to pay for the first half of them all.
        await budget.episodes.wait(name)
        if budget.left <= 0 or budget.left < budget.calls.dearest.get(name, 0):
            raise budget.refusal()
        async with budget.episodes.hold(name):
            self.session.observer.started(episode.key, str(episode))
            row, evidence = await play(self.session, episode)
            if evidence is not None:
                budget.episodes.saw(name, row["cost_usd"] or 0)
            return row, evidence

    async def regrade(self, jobs: Iterable[Regrade]) -> None:
        store = self.session.store
        for job in jobs:
            try:
                row, evidence = store.row(job.episode), store.evidence(job.episode)
            except BenchwrightError as damage:
                self.session.observer.note(str(damage))
                self.summary.need_rerun.append(job.task.id)
                continue
            if row and evidence:
                await self._hand_over(job.task, row, evidence, job.fresh)
            await asyncio.sleep(0)

    async def _hand_over(self, task: Task, row: Row, evidence: Evidence, fresh: bool = False) -> None:
        if not any(check_of(c).judged or check_of(c).sandboxed for c in task.criteria):
            await self._grade(task, row, evidence, fresh)
            return
        await self._grading.acquire()
        grading = self.group.create_task(self._grade(task, row, evidence, fresh))
        grading.add_done_callback(lambda _: self._grading.release())

    async def _grade(self, task: Task, row: Row, evidence: Evidence, fresh: bool) -> None:
        try:
            losses = self._losses
            row = await grade_episode(self.session, task, row, evidence, fresh)
            while row["status"] == "unscored" and self._try_again(row["episode"], losses):
                losses = self._losses
                row = await grade_episode(self.session, task, row, evidence)
            self.summary.graded += 1
        except BudgetSpent as stop:
            self.summary.stopped = str(stop)
        self.session.observer.finished(row)
