"""The agent's final answer."""

from typing import Self

from pydantic import model_validator

from benchwright.evidence.record import Source, Verdict
from benchwright.grading.case import Case
from benchwright.grading.content import ContentCheck


class ReplyCheck(ContentCheck):
    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not (self.asks_presence or self.asks_absence):
            raise ValueError("this checks nothing. Add contains, equals, regex, number or json")
        return self

    @property
    def sources(self) -> set[Source]:
        return {"reply"}

    @property
    def intact(self) -> bool:
        return not self.asks_presence

    def pick_number(self, numbers: list[float]) -> float:
        """A reply may show its working; the last number is its answer."""
        return numbers[-1]

    async def grade(self, case: Case) -> Verdict:
        self.examine(case.evidence.reply, "the reply")
        return Verdict(1.0, "the reply is as expected")


PLUGIN = ReplyCheck
