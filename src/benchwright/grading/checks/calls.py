"""Tool calls that were made or not made, and their order."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, Self

from pydantic import Field, model_validator

from benchwright.common.errors import suggest
from benchwright.common.text import brief, count
from benchwright.evidence.events import Action, Kind
from benchwright.evidence.record import Source, Verdict
from benchwright.grading.case import Case, Check, Unmet
from benchwright.grading.patterns import Pattern, search
from benchwright.tasks.overlay import as_text
from benchwright.tasks.spec import OneOrMany, Spec
from benchwright.tasks.task import Task


class Call(Spec):
    """Which calls count. A bare name is short for `tool`."""

    tool: str = Field("", description="The harness's own name for the tool, or a glob.")
    kind: OneOrMany[Kind] = Field([], description="The same under every harness.")
    target: Pattern | None = Field(None, description="Searched for in the command, path or recipient.")
    arguments: dict[str, Any] = Field({}, description="Values that these arguments must have.")
    succeeded: bool | None = None
    at_least: int = Field(1, ge=0)
    at_most: int | None = Field(None, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, value: Any) -> Any:
        return {"tool": value} if isinstance(value, str) else value

    def matches(self, action: Action) -> bool:
        return (
            (not self.tool or fnmatchcase(action.tool, self.tool))
            and (not self.kind or action.kind in self.kind)
            and (self.succeeded is None or self.succeeded != action.failed)
            and all(as_text(action.arguments.get(k)) == as_text(v) for k, v in self.arguments.items())
            and (self.target is None or search(self.target, action.target) is not None)
        )

    def __str__(self) -> str:
        name = self.tool or " or ".join(self.kind) or "any tool"
        return (
            name
            + (f" on /{self.target}/" if self.target else "")
            + (f" {self.arguments}" * bool(self.arguments))
        )


class CallsCheck(Check):
    made: OneOrMany[Call] = []
    never: OneOrMany[Call] = []
    order: list[Call] = Field([], description="Calls that must come in this order; others may lie between.")

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not (self.made or self.never or self.order):
            raise ValueError("this checks nothing. Add made, never or order")
        if any(call.model_fields_set & {"at_least", "at_most"} for call in (*self.never, *self.order)):
            raise ValueError("at_least and at_most apply only under made")
        return self

    @property
    def intact(self) -> bool:
        return not self.order and not any(call.at_least for call in self.made)

    def faults(self, task: Task) -> Iterator[str]:
        known = task.tool_names()
        for call in (*self.made, *self.never, *self.order):
            if call.tool and known is not None and not any(fnmatchcase(name, call.tool) for name in known):
                yield f"the task has no tool '{call.tool}'. {suggest(call.tool, known)}"

    @property
    def sources(self) -> set[Source]:
        return {"actions"}

    async def grade(self, case: Case) -> Verdict:
        actions = case.evidence.actions
        for call in self.never:
            if found := next(filter(call.matches, actions), None):
                raise Unmet(f"called {found.tool}: {brief(found.target or as_text(found.arguments))}")
        for call in self.made:
            times = sum(map(call.matches, actions))
            if times < call.at_least or (call.at_most is not None and times > call.at_most):
                raise Unmet(f"called {call} {count(times, 'time')}")
        remaining = iter(actions)
        for index, call in enumerate(self.order):
            if not any(map(call.matches, remaining)):
                raise Unmet(f"did not call {call}" + (f" after {self.order[index - 1]}" if index else ""))
        return Verdict(1.0, "the calls are as expected")


PLUGIN = CallsCheck
