"""The host's end of the launcher (`launcher_process.py`), and the scratch folder that it removes."""

import asyncio
import fcntl
import marshal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchwright.common.descriptors import allow_many_descriptors
from benchwright.common.errors import Outage
from benchwright.sandbox.processes import Tags


class Launcher:
    def __init__(self, scratches: Path, cgroup_parents: Sequence[str] = ()) -> None:
        allow_many_descriptors()
        self.tags = Tags()
        self.scratch = Path(tempfile.mkdtemp(prefix="benchwright-", dir=scratches))
        self._channel, theirs = socket.socketpair()
        program = Path(__file__).with_name("launcher_process.py")
        with theirs, (self.scratch / "new").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            (self.scratch / "new").rename(self.scratch / "lock")
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", str(program), str(self.scratch), *cgroup_parents],
                stdin=theirs.fileno(),
                stdout=lock,
                cwd="/",
                env={"LC_ALL": "C.UTF-8"},
                start_new_session=True,
            )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: dict[str, object], descriptors: Sequence[int]) -> None:
        """Any answer comes on the first descriptor."""
        body = marshal.dumps(request)
        message = len(body).to_bytes(4) + body
        try:
            sent = socket.send_fds(self._channel, [message], descriptors) if descriptors else 0
            if sent < len(message):
                self._channel.sendall(message[sent:])
        except OSError as error:
            raise Outage(f"The process that starts sandboxes cannot be reached: {error}") from error

    async def close(self) -> None:
        self._channel.close()
        await asyncio.to_thread(self._process.wait)
