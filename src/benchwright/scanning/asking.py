"""Putting scans to a run's episodes, and storing what they find."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchwright.common.errors import BenchwrightError, RunStopped
from benchwright.evidence.record import IMPORTED, Evidence, Row
from benchwright.evidence.scans import Finding, drop_findings, save_finding
from benchwright.evidence.steps import split_steps
from benchwright.grading.judging.ask import ask
from benchwright.grading.judging.question import Exhibit
from benchwright.running.session import Session
from benchwright.scanning.form import ANSWER, question_for
from benchwright.scanning.questions import FAULT, NOTHING_WRONG, Scan
from benchwright.scanning.rules import ABOUT_CALLS, RULES
from benchwright.scanning.steps import grading_exhibit, step_exhibits

_NO_JUDGE = "a model must read them. Name one with --judge"
_SPLIT = "the judges differ"


@dataclass
class Scanned:
    """One scan's result. Each of `rows` has a finding, or else in `missing` the cause of having none."""

    scan: Scan
    rows: list[Row]
    found: dict[str, Finding] = field(default_factory=dict)
    faults: dict[str, Finding] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)


@dataclass
class Scanner:
    """`beside` gives more of an episode's task for the judges to see, who are then shown its grading too."""

    session: Session
    fresh: bool = False
    beside: Callable[[Row, Evidence], Sequence[Exhibit]] | None = None
    _stopped: str = ""

    async def run(self, results: Sequence[Scanned]) -> None:
        """Fills them in. Every request is made in the one pass, so a batch takes a single round."""
        panel = self.session.panel()
        if any(result.scan.text and result.rows for result in results):
            for judge in filter(None, (*panel.readers, panel.tie_breaker)):
                await self.session.prepare_model(judge)
        work: dict[str, tuple[Row, list[Scanned]]] = {}
        for result in results:
            for row in result.rows:
                work.setdefault(row["episode"], (row, []))[1].append(result)
        left = iter(work.values())
        await asyncio.gather(*(self._work(left) for _ in range(self.session.options.jobs)))

    async def _work(self, left: Iterator[tuple[Row, list[Scanned]]]) -> None:
        for row, results in left:
            cause = "no transcript is stored"
            try:
                evidence = self.session.store.evidence(row["episode"])
            except BenchwrightError:
                evidence, cause = None, "the evidence is damaged"
            for result in results:
                if evidence is None or not evidence.events:
                    result.missing[row["episode"]] = cause
                elif result.scan.text:
                    await self._by_judges(result, row, evidence)
                else:
                    self._by_rule(result, row, evidence)

    def _by_rule(self, result: Scanned, row: Row, evidence: Evidence) -> None:
        key, name = row["episode"], result.scan.name
        seen = RULES[name](evidence, split_steps(evidence.events))
        unseen = evidence.observations.get(IMPORTED, {}).get("actions")
        if not seen and unseen and name in ABOUT_CALLS:
            result.missing[key] = unseen
            return
        result.found[key] = Finding(key, name, "yes", *seen) if seen else Finding(key, name, "no")
        save_finding(self.session.store.database, result.found[key])

    async def _by_judges(self, result: Scanned, row: Row, evidence: Evidence) -> None:
        scan, key, database = result.scan, row["episode"], self.session.store.database
        readings, cause = await self._readings(scan, row, evidence)
        fields = [(ANSWER, scan.name, result.found), (FAULT, FAULT, result.faults)]
        for name, column, found in fields if scan.explains else fields[:1]:
            answer = _majority(readings, name, self.session.options.unanimous)
            blameless = name == FAULT and key in result.found and result.found[key].value == NOTHING_WRONG
            if answer is None or blameless:
                # What is stored answers another question, or is another judge's.
                if cause != _NO_JUDGE and not self._stopped:
                    drop_findings(database, key, column)
                continue
            found[key] = Finding(
                key,
                column,
                **{part: answer[part] for part in ("value", "step", "quote", "reason")},
                by=", ".join(reading["judge"] for reading in readings),
                score=row["score"] if scan.explains or self.beside else None,
            )
            save_finding(database, found[key])
        if key not in result.found:
            errors = [reading["error"] for reading in readings if "error" in reading]
            result.missing[key] = cause or "; ".join(errors) or _SPLIT

    async def _readings(self, scan: Scan, row: Row, evidence: Evidence) -> tuple[list[dict[str, Any]], str]:
        # Not under the episode's own name, whose row would then count this as the cost of grading it.
        panel = self.session.panel(f"scan {row['episode']}", fresh=self.fresh)
        if not panel.readers:
            return [], _NO_JUDGE
        more = [grading_exhibit(self.session.store, row)] if scan.explains or self.beside else []
        more += self.beside(row, evidence) if self.beside else ()
        steps = step_exhibits(split_steps(evidence.events))
        try:
            verdict = await ask(panel, question_for(scan, steps, more, row["score"] is not None))
        except RunStopped as stop:
            # The other episodes are still put, since their answers may be cached.
            self._stopped = self._stopped or str(stop)
            return [], self._stopped
        return list(verdict.details.get("readings", ())), verdict.reason


def _majority(readings: Sequence[dict[str, Any]], name: str, unanimous: bool) -> dict[str, Any] | None:
    answers: list[dict[str, Any]] = [each["answers"][name] for each in readings if "answers" in each]
    backers = Counter(answer["value"] for answer in answers)
    needed = len(readings) if unanimous else len(readings) // 2 + 1
    return next((answer for answer in answers if backers[answer["value"]] >= needed), None)
