"""The host's end of a container's first process (`guest.pl`).

Everything travels on the engine's standard streams, so it needs no shared kernel, folder or network.
"""

import asyncio
import errno
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from benchwright.common.errors import Outage
from benchwright.common.machine import cache_dir
from benchwright.sandbox.streams import Capture

PROGRAM = Path(__file__).with_name("guest.pl")
Word = str | bytes | int
Answers = asyncio.Queue[list[bytes] | None]

_LARGEST_FRAME = 1 << 28
_ANSWER_SECONDS = 300
_LENGTH = struct.Struct("!I")
# The guest's numbers are Linux's, whatever this machine is.
_ERRORS = {11: errno.EAGAIN, 36: errno.ENAMETOOLONG, 40: errno.ELOOP, 98: errno.EADDRINUSE}
_ERRORS |= {104: errno.ECONNRESET, 111: errno.ECONNREFUSED}


def _frame(*words: Word) -> bytes:
    fields = (word if isinstance(word, bytes) else os.fsencode(str(word)) for word in words)
    body = b"".join(_LENGTH.pack(len(field)) + field for field in fields)
    return _LENGTH.pack(len(body)) + body


def _fields(body: bytes) -> list[bytes]:
    fields, at = [], 0
    while at < len(body):
        end = at + 4 + _LENGTH.unpack_from(body, at)[0]
        fields.append(body[at + 4 : end])
        at = end
    return fields


class Guest:
    def __init__(self, process: asyncio.subprocess.Process, complaints: Capture) -> None:
        self._process, self._complaints = process, complaints
        self._ids = count(1)
        self._answers: dict[int, Answers] = {}
        self._cause = ""
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, command: list[str]) -> "Guest":
        complaints = Capture(2000)
        try:
            # In a session of its own, so that it lives to pass on the end of its input.
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=-1,
                stdout=-1,
                stderr=complaints.writer,
                start_new_session=True,
                limit=1 << 20,
                cwd=cache_dir("containers"),  # where Podman leaves a file named oom
            )
        except BaseException:
            complaints.close()
            raise
        complaints.release_writer()
        return cls(process, complaints)

    def tell(self, request: str, *words: Word) -> None:
        """Ask without waiting for the answer. Requests are carried out in order."""
        self._send(0, request, *words)

    @contextmanager
    def asking(self, request: str, *words: Word) -> Iterator[int]:
        """The id of a request that may be answered several times."""
        number = next(self._ids)
        self._answers[number] = Answers()
        try:
            self._send(number, request, *words)
            yield number
        finally:
            del self._answers[number]

    async def answer(self, number: int) -> list[bytes]:
        """Raises `OSError` if the request failed, and `Outage` if the container is gone."""
        answers = self._answers[number]
        if (self._cause and answers.empty()) or not (fields := await answers.get()):
            raise Outage(self._cause)
        if failure := int(fields[0]):
            failure = _ERRORS.get(failure, failure)
            raise OSError(failure, os.strerror(failure))
        return fields[1:]

    async def wait(self, request: str, *words: Word) -> list[bytes]:
        """The one answer to a request, however long it takes."""
        with self.asking(request, *words) as number:
            return await self.answer(number)

    async def call(self, request: str, *words: Word) -> list[bytes]:
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await self.wait(request, *words)
        except TimeoutError:
            raise Outage(f"The container did not answer within {_ANSWER_SECONDS} seconds.") from None

    def _send(self, number: int, *words: Word) -> None:
        if self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(_frame(number, *words))

    async def _read(self) -> None:
        stream = self._process.stdout
        assert stream is not None
        try:
            with suppress(EOFError, ValueError, struct.error):
                while (size := _LENGTH.unpack(await stream.readexactly(4))[0]) <= _LARGEST_FRAME:
                    number, failure, *values = _fields(await stream.readexactly(size))
                    answers = self._answers.get(int(number))
                    # Only a shell can be made to report without end.
                    if answers is not None and failure.isdigit():
                        if answers.qsize() > 64:
                            answers.get_nowait()
                        answers.put_nowait([failure, *values])
            self.hang_up()
            while await stream.read(1 << 16):
                pass
            await self._process.wait()
        finally:
            self._cause = f"The container has ended. {self._complaints.take()}".strip()
            self._complaints.close()
            for answers in self._answers.values():
                answers.put_nowait(None)

    def hang_up(self) -> None:
        """This ends the container, as this process's death does."""
        if self._process.stdin:
            self._process.stdin.close()

    async def ended(self, seconds: float) -> bool:
        return bool((await asyncio.wait([self._reading], timeout=seconds))[0])
