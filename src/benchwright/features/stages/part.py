"""`stages`: the next step's prompt and files stay on the host until the present step is good enough."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, ClassVar

from pydantic import Field, model_validator

from benchwright.common.text import brief, count
from benchwright.plugin import (
    ActionsCheck,
    Criterion,
    Evidence,
    Files,
    LiveCheck,
    Note,
    OneOrMany,
    Outage,
    Part,
    Spec,
    Task,
    TextCheck,
    Tool,
    ToolError,
    ToolResult,
    ToolSpec,
    Verdict,
    Waiting,
    World,
    check_of,
    parameters,
    score_subset,
    suggest,
)

STAGES = "stages"
_SUBMIT = ToolSpec(
    "submit",
    "Hand in the present stage: the workspace as it is now and, if one was asked for, your answer.",
    parameters({}, {"answer": "string"}),
)


class Stage(Spec):
    name: str = Field(pattern=r"^\w[\w-]*$", description="Its files lie in stages/NAME/.")
    prompt: str = Field("", description="What the agent is told as the stage opens.")
    criteria: OneOrMany[str] = Field([], description="The ids of the criteria that open the next stage.")
    threshold: float = Field(1.0, gt=0, le=1, description="The least weighted mean of those criteria.")
    tries: int = Field(3, ge=1)

    def files(self, task: Task) -> Files:
        return task.files(f"{STAGES}/{self.name}")

    def deciding(self, task: Task) -> list[Criterion]:
        return [criterion for criterion in task.criteria if criterion.id in self.criteria]


class Stages(Part):
    """The agent calls `submit` to go on. The last stage has every criterion that no earlier stage lists.

    An accepted stage's verdicts are final. If a stage is not accepted, the agent learns only that, its
    remaining tries, and any fault of form. If the agent ends there, later criteria are 0.

    A submission that cannot be graded costs no try, and makes the episode an error unless a later one is
    graded. The time limit pauses during grading. Editing a stage's files, or a criterion that it lists,
    runs the episode again.
    """

    steps: list[Stage] = Field(min_length=2)
    settles: ClassVar[bool] = True

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, value: Any) -> Any:
        return {"steps": value} if isinstance(value, list) else value

    def faults(self, task: Task) -> Iterator[str]:
        names, ids = [stage.name for stage in self.steps], [criterion.id for criterion in task.criteria]
        listed = [name for stage in self.steps for name in stage.criteria]
        for kind, given in (("stage", names), ("criterion", listed)):
            yield from (f"the {kind} '{n}' is listed twice" for n in sorted(set(given)) if given.count(n) > 1)
        yield from (f"there is no criterion '{n}'. {suggest(n, ids)}" for n in listed if n not in ids)
        for stage in self.steps[:-1]:
            if not any(map(_earns, stage.deciding(task))):
                yield f"'{stage.name}' lists no criterion that takes work, so nothing would open the next"
            for criterion in (c for c in stage.deciding(task) if isinstance(c.check, LiveCheck)):
                yield f"'{criterion.id}' looks at the world as the episode ends, and cannot open a stage"
        yield from (f"'{stage.name}' has no prompt" for stage in self.steps[1:] if not stage.prompt.strip())
        if self.steps[-1].model_fields_set & {"criteria", "threshold", "tries"}:
            yield "the last stage opens nothing, so it takes no criteria, threshold or tries"
        for folder in sorted((task.folder / STAGES).glob("*")):
            if folder.is_dir() and folder.name not in names:
                yield f"{STAGES}/{folder.name} belongs to no stage. {suggest(folder.name, names)}"

    def fingerprint(self, task: Task) -> Any:
        steering = [
            (c.id, c.fingerprint(task), c.weight, c.penalty, c.group in task.score.gate)
            for stage in self.steps
            for c in stage.deciding(task)
        ]
        files, threshold = [stage.files(task).digest for stage in self.steps], task.score.gate_threshold
        lowered = threshold < 1 and any(gated for *_, gated in steering)
        return [self.settings(), files, steering, *([threshold] if lowered else [])]

    def tool_names(self, task: Task) -> list[str]:
        return [_SUBMIT.name]

    def judges_needed(self, task: Task) -> int:
        checks = (check_of(c) for stage in self.steps for c in stage.deciding(task))
        # A text may be read by a contestant, or declared by a solution.
        return int(any(c.judged and not isinstance(c, TextCheck | ActionsCheck) for c in checks))

    def settled(self, criterion: Criterion, evidence: Evidence) -> Verdict | None:
        """The verdict on a criterion whose stage was accepted or never opened."""
        if not (progress := evidence.observations.get(STAGES)):
            return None
        if criterion.id in progress["accepted"]:
            value, reason, details = progress["accepted"][criterion.id]
            return Verdict(value, reason, details=details)
        if progress["locked"] and criterion.id not in progress["present"] and _earns(criterion):
            return Verdict(0.0, f"the stage '{progress['locked'][0]}' never opened")
        return None

    @asynccontextmanager
    async def open(self, world: World) -> AsyncIterator[None]:
        progress = _Progress(world, self.steps)
        world.prompt = f"{world.prompt.rstrip()}\n\n{await progress.enter(0)}"
        world.add_tool(Tool(_SUBMIT, "call", progress.submit))
        yield
        # The agent was held back by our failure, so its zeros would be no score.
        if progress.undecided:
            raise progress.undecided


class _Progress:
    def __init__(self, world: World, stages: Sequence[Stage]) -> None:
        self._world, self._stages, self._turn = world, stages, asyncio.Lock()
        self._index = self._tries = 0
        self._accepted: dict[str, Any] = {}
        self.undecided: Exception | None = None

    async def enter(self, index: int) -> str:
        """Open a stage, and return what the agent is told."""
        world, stage, locked = self._world, self._stages[index], self._stages[index + 1 :]
        await world.give(files := stage.files(world.task))
        self._index, self._tries, world.stage = index, stage.tries, stage.name
        world.observations[STAGES] = {
            "locked": [later.name for later in locked],
            "present": stage.criteria,
            "accepted": dict(self._accepted),
        }
        told = [stage.prompt.strip()]
        if files and index:
            told.append(f"New or replaced in the workspace: {brief(', '.join(files), 1000)}")
        place = f"This is stage {index + 1} of {len(self._stages)}."
        if locked:
            rule = "When it is done, call the `submit` tool: the next stage opens once this one is accepted."
            told.append(f"{place} {rule} What is accepted is final. Tries: {stage.tries}.")
        else:
            told.append(f"{place} It is graded when you finish, and needs no `submit`.")
        return "\n\n".join(filter(None, told))

    async def submit(self, arguments: dict[str, Any]) -> ToolResult:
        index = self._index
        async with self._turn:
            if index != self._index:
                raise ToolError("That stage has just been accepted.")
            if index == len(self._stages) - 1:
                return ToolResult("This is the last stage. It is graded when you finish.")
            if not self._tries:
                raise ToolError("No tries are left. This stage is graded as it stands when you finish.")
            with self._world.clock.paused():
                return ToolResult(await self._decide(self._stages[index], arguments.get("answer") or ""))

    async def _decide(self, stage: Stage, answer: str) -> str:
        world, criteria = self._world, stage.deciding(self._world.task)
        self.undecided = Outage(f"The stage '{stage.name}' was handed in, but its grading was cut short")
        evidence = world.evidence(await world.snapshot(), answer or world.last_words())
        verdicts = await world.host.grade(criteria, evidence)
        values = {name: verdict.value for name, verdict in verdicts.items()}
        result = score_subset(world.task.score, criteria, values, stage.threshold)
        low, passed = result.low, bool(result.passed)
        missing = [verdict for verdict in verdicts.values() if verdict.value is None]
        # What is accepted is final, so it needs every verdict.
        if missing and result.passed is not False:
            kind = Waiting if any(verdict.waiting for verdict in missing) else Outage
            self.undecided = kind(f"The stage '{stage.name}' could not be graded: {missing[0].reason}")
            raise ToolError("The work could not be graded just now. This does not count as a try.")
        self.undecided, self._tries = None, self._tries - 1
        outcome = "accepted" if passed else "not accepted"
        data = {"score": low, "accepted": passed, "verdicts": values}
        world.record(Note(name="submit", text=f"{stage.name} scores {low:.3g}: {outcome}", data=data))
        if passed:
            self._accepted |= {n: [v.value, v.reason, dict(v.details)] for n, v in verdicts.items()}
            return f"Accepted.\n\n{await self.enter(self._index + 1)}"
        # Reasons and scores would let answers be found by trial. `feedback` is about form alone.
        hints = dict.fromkeys(filter(None, (v.details.get("feedback") for v in verdicts.values())))
        return "\n".join([f"Not accepted. You may submit {count(self._tries, 'more time')}.", *hints])


def _earns(criterion: Criterion) -> bool:
    return not (criterion.intact or criterion.penalty)


PLUGIN = Stages
