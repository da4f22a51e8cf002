"""An episode's time limit. Time that is not the agent's, such as a provider's back-off, does not count."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager


class Clock:
    def __init__(self) -> None:
        self._began: float | None = None
        self._excused = 0.0
        self._pauses = 0
        self._ended = 0.0
        self._paused_at = 0.0
        self._limit: tuple[asyncio.Timeout, float] | None = None

    @property
    def elapsed(self) -> float:
        """Runs only inside `limit`."""
        if self._began is None:
            return 0.0
        now = self._ended or (self._paused_at if self._pauses else time.monotonic())
        return max(now - self._began - self._excused, 0.0)

    @asynccontextmanager
    async def limit(self, seconds: float) -> AsyncIterator[None]:
        """Start counting. When time is up the block is cancelled, and left quietly."""
        self._began, self._excused = time.monotonic(), 0.0
        try:
            async with asyncio.timeout(seconds) as timeout:
                self._limit = (timeout, seconds)
                yield
        except TimeoutError:
            if not timeout.expired():
                raise
        finally:
            self._limit, self._ended = None, time.monotonic()

    def excuse(self, seconds: float) -> None:
        if not self._pauses and not self._ended:
            self._excused += seconds
            self._reschedule()

    @contextmanager
    def paused(self) -> Iterator[None]:
        if not self._pauses:
            self._paused_at = time.monotonic()
        self._pauses += 1
        self._reschedule()
        try:
            yield
        finally:
            self._pauses -= 1
            self.excuse(time.monotonic() - self._paused_at)

    def _reschedule(self) -> None:
        if self._limit and self._began is not None and not self._limit[0].expired():
            timeout, seconds = self._limit
            left = self._began + self._excused + seconds - time.monotonic()
            timeout.reschedule(None if self._pauses else asyncio.get_running_loop().time() + left)
