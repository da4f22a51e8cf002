"""Finding and ending the processes that one command started.

Each command runs under a tag: its soft limit on file locks, which Linux does not enforce. Children inherit
it through `setsid`, double forks and `env -i`, so it names the whole tree and spares earlier background jobs.
"""

import os
import signal
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from secrets import randbelow

from benchwright.sandbox import pidfd

_PAGE = os.sysconf("SC_PAGE_SIZE")
_ROUNDS = 50


class Tags:
    """A random span of tags, since sandboxes without a namespace share /proc with those of other runs."""

    def __init__(self) -> None:
        first = (1 + randbelow(1 << 20)) << 42
        self.span = (first, first + (1 << 42) - 1)
        self._starts = count(first, 1 << 20)

    def take(self) -> range:
        """The tags of one sandbox."""
        first = next(self._starts)
        return range(first, first + (1 << 20))


@dataclass(frozen=True, slots=True)
class Process:
    pid: int
    threads: int
    resident: int


class ProcessTable:
    """The processes in a /proc folder, the host's or a sandbox's own. Empty where there is none."""

    def __init__(self, folder: int | None) -> None:
        self._folder = folder

    def __enter__(self) -> "ProcessTable":
        return self

    def __exit__(self, *_: object) -> None:
        if self._folder is not None:
            os.close(self._folder)

    def living(self) -> Iterator[Process]:
        for pid in self._pids():
            fields = self._read(pid, "stat").rpartition(b")")[2].split()
            if fields and (fields[0] != b"Z" or int(fields[17]) > 1):
                yield Process(pid, int(fields[17]), int(fields[21]) * _PAGE)

    def size(self) -> int:
        return len(self._pids())

    def tag(self, pid: int) -> int:
        value = self._read(pid, "limits").partition(b"Max file locks")[2].split(maxsplit=1)
        return int(value[0]) if value and value[0].isdigit() else 0

    def own_memory(self, process: Process) -> int:
        """Without mapped files, and with pages that several processes share counted once."""
        lines = self._read(process.pid, "smaps_rollup").splitlines()
        shares = [int(line.split()[1]) for line in lines if line.startswith((b"Pss_Anon", b"Pss_Shmem"))]
        return sum(shares) * 1024 if shares else process.resident

    def send(self, pid: int, number: int) -> None:
        if self._folder is None:
            return
        with suppress(OSError):
            process = os.open(str(pid), os.O_RDONLY, dir_fd=self._folder)
            try:
                pidfd.send_signal(process, number)
            finally:
                os.close(process)

    def freeze(self, tags: Container[int]) -> set[int]:
        """Stop every process with one of these tags, so that none can fork out of reach."""
        stopped: set[int] = set()
        for _ in range(_ROUNDS):
            before = len(stopped)
            for pid in self._pids():
                if pid not in stopped and self.tag(pid) in tags:
                    self.send(pid, signal.SIGSTOP)
                    stopped.add(pid)
            if len(stopped) == before:
                break
        return stopped

    def kill(self, tags: Container[int]) -> None:
        for pid in self.freeze(tags):
            self.send(pid, signal.SIGKILL)

    def _pids(self) -> list[int]:
        if self._folder is None:
            return []
        return [int(name) for name in os.listdir(self._folder) if name.isdigit()]

    def _read(self, pid: int, name: str) -> bytes:
        try:
            file = os.open(f"{pid}/{name}", os.O_RDONLY, dir_fd=self._folder)
            try:
                return os.read(file, 4096)
            finally:
                os.close(file)
        except OSError:
            return b""
