"""Saving money on teamwork: a contestant meets the team only on the tasks that it solves alone."""

from collections import defaultdict
from collections.abc import Iterable

from benchwright.common.errors import BenchwrightError
from benchwright.common.text import count
from benchwright.running.plan import Episode
from benchwright.running.schedule import Summary, run_episodes
from benchwright.running.session import Session


async def run_solo_first(session: Session, episodes: Iterable[Episode]) -> Summary:
    if not (solo := [episode for episode in episodes if episode.task.variant == "solo"]):
        raise BenchwrightError("--solo-first needs tasks that are run in the variant `solo`.")
    first = await run_episodes(session, solo)
    passes: dict[tuple[str, str], list[bool | None]] = defaultdict(list)
    for episode in solo:
        row = session.store.row(episode.key)
        passes[episode.task.id, str(episode.contestant)].append(row["passed"] if row else None)
    unsolved = {pair for pair, tries in passes.items() if tries.count(True) < len(tries) / 2}
    others = [episode for episode in episodes if episode.task.variant != "solo"]
    wanted = [episode for episode in others if (episode.task.id, str(episode.contestant)) not in unsolved]
    session.observer.note(f"Skipping {count(len(others) - len(wanted), 'episode')} of tasks not solved solo.")
    if first.stopped:
        return first
    second = await run_episodes(session, wanted)
    second.statuses += first.statuses
    second.played, second.graded = first.played + second.played, first.graded + second.graded
    second.need_rerun += first.need_rerun
    return second
