"""The few ways in which work can fail, each with its own consequence."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path


class BenchwrightError(Exception):
    """Bad input or a missing requirement. The message is for the user; the command exits with 2."""


class Outage(Exception):
    """A provider or a sandbox failed. The episode is an `error`, and the next run retries it."""


class RunStopped(Exception):
    """Going on is pointless or forbidden: a refused key, an exhausted quota, a spent budget."""


class Waiting(Exception):
    """An answer has been asked of a batch file or a person, and is not there yet."""


@dataclass(frozen=True)
class Fault:
    """One thing wrong in a user's file."""

    file: Path
    line: int | None
    message: str
    suggestion: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else str(self.file)
        return f"{place}: {self.message}" + (f". {self.suggestion}" if self.suggestion else "")


class Faults(BenchwrightError):
    """Everything that is wrong in some files, reported at once."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = list(dict.fromkeys(faults))
        super().__init__("\n".join(map(str, self.faults)))


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    names = sorted(known)
    if close := get_close_matches(word, names, n=1):
        return f"Did you mean '{close[0]}'?"
    shown = ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
    return f"Choose from: {shown}" if names else ""
