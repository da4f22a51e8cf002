"""What each of a task's files is for, and the gate that holds an agent to it."""

from collections.abc import Iterator
from dataclasses import replace

from benchwright.common.errors import suggest
from benchwright.common.plugins import CHECKS
from benchwright.tasks.schema import Roles
from benchwright.tasks.spec import covers
from benchwright.tasks.task import Criterion, Task

GROUP = "roles"


def role_faults(roles: Roles, task: Task) -> Iterator[tuple[list[str | int], str, str]]:
    """Places, messages and suggestions."""
    taken: dict[str, str] = {}
    for role, patterns in roles:
        for index, pattern in enumerate(patterns):
            at: list[str | int] = ["roles", role, index]
            given = [path for path in task.workspace if covers(pattern, path)]
            if role != "deliverable" and not given:
                yield at, f"the {role} {pattern} is not in the workspace", suggest(pattern, task.workspace)
            elif role == "deliverable" and given:
                yield at, f"the deliverable {given[0]} is there from the start", "Make it an intermediate"
            elif both := [path for path in given if taken.setdefault(path, role) != role]:
                yield at, f"{both[0]} is both an {taken[both[0]]} and an {role}", "Give it one role"


def with_roles(task: Task, roles: Roles) -> Task:
    gates = [
        Criterion(f"{role}:{path}", "role", CHECKS.internal("role")(role=role, path=path), group=GROUP)
        for role, paths in roles
        for path in dict.fromkeys(paths)
    ]
    if not gates:
        return task
    score = task.score.model_copy(update={"gate": [*task.score.gate, GROUP]})
    return replace(task, criteria=[*task.criteria, *gates], score=score)
