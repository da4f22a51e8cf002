"""How many requests one model gets at once: halved when it says "too many", then raised one by one."""

import asyncio
import math
import time
from collections import deque

from benchwright.models.messages import OnDelay

_REPORT_SECONDS = 5.0


class Throttle:
    def __init__(self, ceiling: int | None = None) -> None:
        self._ceiling = ceiling or math.inf
        self.limit: float = self._ceiling
        self._active = 0
        self._cuts = 0
        self._queue: deque[asyncio.Future[None]] = deque()

    async def enter(self, on_delay: OnDelay | None) -> int:
        """Wait for a place. The ticket that this returns is for `slow_down`."""
        if self._queue or self._active + 1 > self.limit:
            await self._wait(on_delay)
        else:
            self._active += 1
        return self._cuts

    def leave(self) -> None:
        self._active -= 1
        self._admit()

    def speed_up(self) -> None:
        """One more place for each full round of successes, while the limit is what holds requests back."""
        if self._active + 1 > self.limit:
            self.limit = min(self._ceiling, self.limit + 1 / self.limit)

    def slow_down(self, ticket: int) -> None:
        """Requests that were already out at the last cut say nothing new, so a burst cuts once."""
        if ticket == self._cuts:
            self._cuts += 1
            self.limit = max(1.0, min(self.limit, self._active) / 2)

    def _admit(self) -> None:
        while self._queue and self._active + 1 <= self.limit:
            if not (turn := self._queue.popleft()).done():
                self._active += 1
                turn.set_result(None)

    async def _wait(self, on_delay: OnDelay | None) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        try:
            while not turn.done():
                began = time.monotonic()
                await asyncio.wait([turn], timeout=_REPORT_SECONDS)
                if on_delay:
                    on_delay(time.monotonic() - began, "queued behind other requests to the model")
        except BaseException:
            if not turn.cancel():
                self.leave()
            raise
