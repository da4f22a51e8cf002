"""What the checks on office files share."""

from collections.abc import Iterator

from benchwright.evidence.record import Source
from benchwright.grading.case import Check
from benchwright.grading.office.reading import kind_of, require_library
from benchwright.tasks.task import Task


class OfficeCheck(Check):
    def paths(self) -> list[str]:
        """The files whose values it reads."""
        raise NotImplementedError

    def faults(self, task: Task) -> Iterator[str]:
        for path in self.paths():
            require_library(kind_of(path))
        return iter(())

    def programs(self) -> list[str]:
        # Any workbook may turn out to have formulas without values.
        return ["soffice"] if "xlsx" in map(kind_of, self.paths()) else []

    @property
    def sandboxed(self) -> bool:
        return bool(self.programs())

    def workspace_only(self, task: Task) -> bool:
        return True

    @property
    def sources(self) -> set[Source]:
        return {"workspace"}
