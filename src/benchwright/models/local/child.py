"""A helper process that cannot outlive benchwright."""

import asyncio
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress

from benchwright.common.text import printable

# However we die, the kernel closes the pipe. The watcher then kills the whole process group, which
# a parent-death signal would not: that reaches the server but not the runner that it starts.
_TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -KILL 0) & exec "$@" 3<&-'


class Child:
    """Runs a command with its output in a nameless file, which is read as it grows."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed by stop()
        self._read = 0
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "benchwright-local", *command],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=self._log,
            env=environment,
            start_new_session=True,
        )

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._process.poll()

    def new_lines(self) -> list[str]:
        """The whole lines that it has written since the last call."""
        size = os.fstat(self._log.fileno()).st_size
        data = os.pread(self._log.fileno(), size - self._read, self._read)
        data = data[: data.rfind(b"\n") + 1]
        self._read += len(data)
        return data.decode(errors="replace").splitlines()

    def last_words(self) -> str:
        size = os.fstat(self._log.fileno()).st_size
        lines = os.pread(self._log.fileno(), 2000, max(0, size - 2000)).decode(errors="replace").splitlines()
        return printable(lines[-1]) if lines else f"exit status {self.status}"

    async def stop(self) -> None:
        if self._log.closed:
            return
        # The watcher is still in the group, so its id cannot have gone to another process.
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        assert self._process.stdin
        self._process.stdin.close()
        self._log.close()
        while self.status is None:
            await asyncio.sleep(0.01)
