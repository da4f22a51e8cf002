"""Starting a sandbox while the model thinks. One that is never taken leaves no trace in the evidence."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from benchwright.sandbox.protocol import Sandbox, SandboxSpec

# An answer that comes sooner, from a file or a cache, leaves no wait to fill.
_IDLE_SECONDS = 0.05


class HeadStart:
    def __init__(self, start: Callable[[SandboxSpec], Coroutine[Any, Any, Sandbox]]) -> None:
        self._start = start
        self._timer: asyncio.TimerHandle | None = None
        self._early: tuple[SandboxSpec, asyncio.Task[Sandbox]] | None = None

    def begin(self, wanted: Callable[[], SandboxSpec]) -> None:
        def start() -> None:
            spec = wanted()
            self._early = spec, asyncio.create_task(self._start(spec))

        self._timer = self._timer or asyncio.get_running_loop().call_later(_IDLE_SECONDS, start)

    async def take(self, spec: SandboxSpec) -> Sandbox:
        """The early sandbox if it is still the one wanted, or else a new one. The caller closes it."""
        if self._early and self._early[0] == spec:
            # Shielded, so that a caller who is cancelled leaves it for `discard`.
            sandbox = await asyncio.shield(self._early[1])
            self._early = None
            return sandbox
        await self.discard()
        return await self._start(spec)

    async def discard(self) -> None:
        if self._timer:
            self._timer.cancel()
        early, self._early = self._early, None
        if early:
            early[1].cancel()
            await asyncio.shield(_close(early[1]))


async def _close(starting: "asyncio.Task[Sandbox]") -> None:
    await asyncio.wait([starting])
    if not starting.cancelled() and not starting.exception():
        await starting.result().close()
