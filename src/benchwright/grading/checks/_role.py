"""A file's role: an input stays as it is, an intermediate is modified, and a deliverable is made."""

from typing import Literal

from benchwright.evidence.record import Verdict
from benchwright.grading.case import Case, Unmet, WorkspaceCheck
from benchwright.tasks.spec import covers


class RoleCheck(WorkspaceCheck):
    role: Literal["input", "intermediate", "deliverable"]
    path: str

    @property
    def intact(self) -> bool:
        return self.role == "input"

    async def grade(self, case: Case) -> Verdict:
        changes = {path: how for path, how in case.evidence.changes().items() if covers(self.path, path)}
        if self.role == "input":
            if harmed := [f"{path} was {how}" for path, how in changes.items() if how != "added"]:
                raise Unmet("; ".join(harmed[:5]))
            return Verdict(1.0, f"{self.path} is as it was given")
        made = [path for path, how in changes.items() if how != "removed"]
        if not any(case.entry(path).size for path in made):
            lack = (
                "was not made" if self.role == "deliverable" else "was removed" if changes else "is unchanged"
            )
            raise Unmet(f"{self.path} {'is empty' if made else lack}")
        return Verdict(1.0, f"{made[0]} was {changes[made[0]]}")


PLUGIN = RoleCheck
