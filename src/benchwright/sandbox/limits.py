"""Limits on a sandbox's memory and processes: by cgroups where they can be made, else by a watchdog."""

import asyncio
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from benchwright.sandbox.processes import ProcessTable
from benchwright.tasks.spec import Limits

_TICK = 0.05
_OWN_PROCESSES = 2  # the first process and the shell


def cgroup_parents() -> dict[str, str]:
    """This process's own memory and pids cgroups (version 1), if it may make more below both."""
    return {} if os.environ.get("BENCHWRIGHT_CGROUPS") == "off" else _writable_cgroups()


@cache
def _writable_cgroups() -> dict[str, str]:
    parents = {}
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controller, path = line.split(":", 2)
        folder = f"/sys/fs/cgroup/{controller}{path}".rstrip("/")
        if controller in ("memory", "pids") and os.access(folder, os.W_OK):
            parents[controller] = folder
    return parents if len(parents) == 2 else {}


def cgroups_for(name: str, limits: Limits) -> dict[str, dict[str, int]]:
    """The folders to make for one sandbox, each with its settings."""
    settings = {
        "memory": {"memory.limit_in_bytes": limits.memory_mb << 20, "memory.swappiness": 0},
        "pids": {"pids.max": min(limits.processes, 1 << 22)},
    }
    return {f"{parent}/{name}": settings[controller] for controller, parent in cgroup_parents().items()}


def allow_memory(cgroups: Iterable[str], size: int) -> None:
    for folder in cgroups:
        if folder.startswith("/sys/fs/cgroup/memory/"):
            with suppress(OSError):  # it cannot be lowered below what is in use
                Path(folder, "memory.limit_in_bytes").write_text(str(size))


def process_limit(limits: Limits) -> str:
    """A command for bash. Linux counts within the user namespace, but does not hold root to it."""
    return f"ulimit -u {limits.processes + 1}"


class Watchdog:
    """Looks only while a command or a background job runs, so that a sandbox at rest costs nothing."""

    def __init__(self, limits: Limits, table: Callable[[], ProcessTable], busy: Callable[[], bool]) -> None:
        self._limits, self._table, self._busy = limits, table, busy
        self._timer: asyncio.TimerHandle | None = None

    def wake(self, delay: float = _TICK) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(delay, self._look)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _look(self) -> None:
        self._timer, began = None, time.thread_time()
        with self._table() as table:
            if not self._busy() and table.size() <= _OWN_PROCESSES:
                return
            self._enforce(table)
        self.wake(min(1.0, max(_TICK, 50 * (time.thread_time() - began))))

    def _enforce(self, table: ProcessTable) -> None:
        processes = [process for process in table.living() if process.pid != 1]
        if sum(process.threads for process in processes) > self._limits.processes:
            crowds: Counter[int] = Counter()
            for process in processes:
                crowds[table.tag(process.pid)] += process.threads
            table.kill({crowds.most_common(1)[0][0]})
        elif sum(process.resident for process in processes) > (allowed := self._limits.memory_mb << 20):
            sizes = sorted((table.own_memory(process), process.pid) for process in processes)
            while sum(size for size, _ in sizes) > allowed:
                table.send(sizes.pop()[1], signal.SIGKILL)
