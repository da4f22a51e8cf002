"""Sockets on the host that stand for ones on a container's loopback."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from benchwright.common.errors import Outage
from benchwright.sandbox.containers.guest import Guest

_CHUNK = 1 << 18


class _Listener(socket.socket):
    """Has no address on the host, so nothing there can connect to it. A byte announces each connection."""

    def __init__(self, port: int, on_close: Callable[[], object]) -> None:
        ours, self._bell = socket.socketpair()
        super().__init__(fileno=ours.detach())
        self.setblocking(False)
        self._port, self._on_close = port, on_close
        self._waiting: deque[socket.socket] = deque()

    async def offer(self, connection: socket.socket) -> None:
        self._waiting.append(connection)
        self._bell.setblocking(False)
        await asyncio.get_running_loop().sock_sendall(self._bell, b".")

    def accept(self) -> tuple[socket.socket, Any]:
        self.recv(1)
        return self._waiting.popleft(), ("127.0.0.1", 0)

    def listen(self, backlog: int = 0, /) -> None:
        pass

    def getsockname(self) -> Any:
        return "127.0.0.1", self._port

    def close(self) -> None:
        if self.fileno() >= 0:
            self._on_close()
        for each in (self._bell, *self._waiting):
            each.close()
        super().close()


class Relay:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._tasks: set[asyncio.Task[None]] = set()

    async def listen(self, port: int) -> socket.socket:
        handle, bound = await self._guest.call("listen", port)

        def stop() -> None:
            accepting.cancel()
            self._guest.tell("release", handle)

        listener = _Listener(int(bound), stop)
        accepting = self._spawn(self._accept(handle, listener))
        return listener

    async def connect(self, port: int) -> socket.socket:
        [handle] = await self._guest.call("connect", port)
        return self._joined(handle)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _accept(self, handle: bytes, listener: _Listener) -> None:
        with suppress(OSError, Outage):
            while True:
                [connection] = await self._guest.wait("accept", handle)
                await listener.offer(self._joined(connection))

    def _joined(self, handle: bytes) -> socket.socket:
        ours, theirs = socket.socketpair()
        for end in (ours, theirs):
            end.setblocking(False)

        def release(_: object) -> None:
            ours.close()
            self._guest.tell("release", handle)

        self._spawn(self._carry(handle, ours)).add_done_callback(release)
        return theirs

    async def _carry(self, handle: bytes, end: socket.socket) -> None:
        """One piece at a time each way, so that a slow reader holds its writer back."""
        loop = asyncio.get_running_loop()

        async def inward() -> None:
            while True:
                data = await loop.sock_recv(end, _CHUNK)
                await self._guest.wait("send", handle, data)
                if not data:
                    return

        async def outward() -> None:
            while data := (await self._guest.wait("receive", handle))[0]:
                await loop.sock_sendall(end, data)
            end.shutdown(socket.SHUT_WR)

        with suppress(ExceptionGroup):  # either side broke off
            async with asyncio.TaskGroup() as both:
                both.create_task(inward())
                both.create_task(outward())
