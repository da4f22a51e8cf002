"""Reading what a sandbox prints and reports, in bounded memory."""

import asyncio
import codecs
import os
import socket
import tempfile
from collections import deque
from typing import BinaryIO

from benchwright.common.errors import Outage

_CHUNK = 1 << 16
_LARGEST_PIPE = 1 << 20
_CONTINUATIONS = bytes(range(0x80, 0xC0))


def cut(kept: bytes | bytearray, total: int, limit: int) -> str:
    """The text of an output of `total` bytes, given its first and last half `limit`."""
    if total <= limit:
        return kept.decode(errors="replace")
    half = limit // 2
    head = codecs.getincrementaldecoder("utf-8")("replace").decode(kept[:half])
    tail = kept[half : half + 3].lstrip(_CONTINUATIONS) + kept[half + 3 :]
    return f"{head}\n[... cut to {limit:,} of {total:,} bytes ...]\n{tail.decode(errors='replace')}"


class Capture:
    """A pipe that is always read, so that no writer blocks. Keeps the start and the end of what came."""

    def __init__(self, limit: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._limit = limit
        self._kept, self._total = bytearray(), 0
        self.awaited = True
        self.descriptor, self.writer = os.pipe()
        os.set_blocking(self.descriptor, False)
        self._resume()

    def release_writer(self) -> None:
        if self.writer >= 0:
            os.close(self.writer)
            self.writer = -1

    def take(self) -> str:
        """Everything written so far. A writer that never stops cannot hold this up."""
        enough = self._total + _LARGEST_PIPE
        while self._read() == _CHUNK and self._total < enough:
            pass
        kept, total = self._kept, self._total
        self._kept, self._total = bytearray(), 0
        return cut(kept, total, self._limit)

    def close(self) -> None:
        self.release_writer()
        if self.descriptor >= 0:
            self._loop.remove_reader(self.descriptor)
            os.close(self.descriptor)
            self.descriptor = -1

    def _resume(self) -> None:
        if self.descriptor >= 0:
            self._loop.add_reader(self.descriptor, self._on_readable)

    def _on_readable(self) -> None:
        if self._read() and not self.awaited and self._total > _LARGEST_PIPE:
            # A chatty background job must not keep the event loop busy.
            self._loop.remove_reader(self.descriptor)
            self._loop.call_later(0.02, self._resume)

    def _read(self) -> int:
        if self.descriptor < 0:
            return 0
        try:
            data = os.read(self.descriptor, _CHUNK)
        except BlockingIOError:
            return 0
        if not data:
            self.close()
        self._total += len(data)
        self._kept += data
        if (excess := len(self._kept) - self._limit) > 0:
            del self._kept[self._limit // 2 : self._limit // 2 + excess]
        return len(data)


class Channel:
    """A socket for orders and reports. Commands do not inherit it, so nothing they print is a report."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket, self.theirs = socket.socketpair()
        self._socket.setblocking(False)
        self._lines: deque[bytes] = deque(maxlen=64)
        self._partial = b""
        self._waiter: asyncio.Future[None] | None = None
        self._open = True
        self._loop.add_reader(self._socket.fileno(), self._on_readable)

    async def send(self, data: bytes) -> None:
        await self._loop.sock_sendall(self._socket, data)

    async def report(self, *words: bytes) -> tuple[bytes, int]:
        """The next line that is one of these words and a number. Raises `EOFError` if none can come."""
        while True:
            while self._lines:
                word, _, rest = self._lines.popleft().strip(b"{ ,").partition(b" ")
                if word == b"failed":
                    raise Outage(f"The sandbox could not start a process: {rest.decode(errors='replace')}")
                if word in words and rest.isdigit() and len(rest) < 20:
                    return word, int(rest)
            if not self._open:
                raise EOFError
            self._waiter = self._loop.create_future()
            await self._waiter

    def has_reported(self, word: bytes) -> bool:
        return any(line.startswith(word) for line in self._lines)

    def close(self) -> None:
        self._end()
        self._socket.close()
        self.theirs.close()

    def _end(self) -> None:
        if self._open:
            self._open = False
            self._loop.remove_reader(self._socket.fileno())
            self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _on_readable(self) -> None:
        try:
            data = self._socket.recv(4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._end()
            return
        *lines, self._partial = (self._partial[-4096:] + data).split(b"\n")
        self._lines += lines
        self._wake()


async def readable(descriptor: int) -> None:
    loop = asyncio.get_running_loop()
    ready = asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


def nameless_file(data: bytes) -> BinaryIO:
    """A file to be read from its start, of which nothing remains once it is closed."""
    file = open(os.memfd_create("input"), "w+b") if hasattr(os, "memfd_create") else tempfile.TemporaryFile()  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file
