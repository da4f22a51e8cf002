"""Authors' regular expressions, run on agents' text without the risk of hanging."""

import re
import signal
import threading
from typing import Annotated, NoReturn

from pydantic import AfterValidator, Field

from benchwright.grading.case import Unscorable

_CPU_SECONDS = 5


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"/{pattern}/ is not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, Field(min_length=1), AfterValidator(_compiles)]


def search(pattern: str, text: str, ignore_case: bool = False) -> re.Match[str] | None:
    """`^` and `$` match at each line."""
    flags = re.MULTILINE | (re.IGNORECASE if ignore_case else 0)
    if threading.current_thread() is not threading.main_thread():
        return re.search(pattern, text, flags)

    def give_up(*_: object) -> NoReturn:
        raise Unscorable(f"/{pattern}/ took over {_CPU_SECONDS} s on this text. Simplify it")

    # A match holds the interpreter's lock, so only a signal can interrupt it.
    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
    try:
        return re.search(pattern, text, flags)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
