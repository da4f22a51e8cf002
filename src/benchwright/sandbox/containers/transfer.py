"""Moving files into and out of a container."""

import asyncio
import errno
import stat
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, cast

from benchwright.common.files import Entry, Files
from benchwright.common.text import well_formed
from benchwright.evidence.blobs import Blobs
from benchwright.evidence.freeze import Bounds
from benchwright.sandbox.containers.guest import Guest

_CHUNK = 1 << 20
_AT_ONCE = 16
_SPARSE_BYTES = 1 << 24
_SPECIAL = {stat.S_IFIFO: "a named pipe", stat.S_IFSOCK: "a socket"}


@contextmanager
def _naming(path: str) -> Iterator[None]:
    if "\0" in path or well_formed(path) != path:
        raise OSError(errno.EINVAL, "Invalid argument", ascii(path))
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


async def _overlapped(work: Iterable[Awaitable[None]]) -> None:
    """Several at a time, since each mostly waits for its answer."""
    remaining = iter(work)
    while batch := list(islice(remaining, _AT_ONCE)):
        for result in await asyncio.gather(*batch, return_exceptions=True):
            if result is not None:
                raise result


async def _pieces(guest: Guest, path: str, limit: int) -> AsyncIterator[bytes]:
    with _naming(path):
        for offset in range(0, max(limit, 1), _CHUNK):
            [data] = await guest.call("read", path, offset, min(_CHUNK, limit - offset))
            yield data
            if len(data) < _CHUNK:
                return


async def read(guest: Guest, path: str, limit: int) -> bytes:
    return b"".join([piece async for piece in _pieces(guest, path, limit)])


async def write(guest: Guest, path: str, data: bytes) -> None:
    with _naming(path):
        for offset in range(0, max(len(data), 1), _CHUNK):
            await guest.call("write", path, offset, data[offset : offset + _CHUNK])


async def lay(guest: Guest, folder: str, files: Files) -> None:
    async def place(path: str, entry: Entry) -> None:
        with _naming(path):
            if path.startswith("/") or ".." in path.split("/"):
                raise OSError(errno.EINVAL, "Invalid argument")
            if entry.kind != "file":
                await guest.call("place", folder, path, entry.kind, entry.note)
                return
            with entry.open() as source:
                await guest.call(
                    "place", folder, path, "program" if entry.executable else "file", source.read(_CHUNK)
                )
                while data := source.read(_CHUNK):
                    await guest.call("write", f"{folder}/{path}", 1, data)

    await _overlapped(place(path, entry) for path, entry in files.items() if entry.kind != "skipped")


def _skipped(why: str) -> Entry:
    return Entry("skipped", note=why)


class Snapshot:
    """Stores what changed in a folder from a time on, by the rules of `evidence.freeze`."""

    def __init__(self, guest: Guest, folder: str, since: int, blobs: Blobs, bounds: Bounds) -> None:
        self._guest, self._root, self._since, self._blobs, self._bounds = guest, folder, since, blobs, bounds
        self._bytes_left, self._entries_left = bounds.total_bytes, bounds.entries
        self._entries: dict[str, Entry] = {}
        self._folders = deque([("", False)])

    async def take(self) -> Files:
        while self._folders:
            level, self._folders = self._folders, deque()
            await _overlapped(self._visit(*folder) for folder in level)
        return Files(self._entries)

    async def _visit(self, folder: str, changed: bool) -> None:
        try:
            device, *fields = await self._guest.call("list", f"{self._root}/{folder}", self._entries_left + 1)
        except OSError as error:
            self._entries[folder or "..."] = _skipped(f"cannot be read: {error.strerror}")
            return
        if len(fields) // 3 > self._entries_left:
            self._entries[folder or "..."] = _skipped(f"past the limit of {self._bounds.entries:,} files")
            fields = [] if folder else fields[: 3 * self._entries_left]
        elif changed and not fields:
            self._entries[folder] = Entry("dir")
        self._entries_left -= len(fields) // 3
        children = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
        await _overlapped(self._record(folder, int(device), *child) for child in children)

    async def _record(self, folder: str, parent: int, name: bytes, status: bytes, target: bytes) -> None:
        device, mode, size, changed_at, blocks = map(int, status.split())
        spelt, changed = name.decode("utf-8", "backslashreplace"), changed_at >= self._since
        path = f"{folder}/{spelt}" if folder else spelt
        if not changed and not stat.S_ISDIR(mode):
            return
        if spelt.encode() != name:
            self._entries.setdefault(path, _skipped("its name is not UTF-8"))
        elif path.count("/") >= self._bounds.depth or len(path.encode()) > self._bounds.path_bytes:
            self._entries[path] = _skipped("nested too deeply")
        elif stat.S_ISDIR(mode):
            if device == parent:  # not /proc, or a folder of the host's
                self._folders.append((path, changed))
        elif stat.S_ISREG(mode):
            self._entries[path] = await self._store(path, size, blocks, bool(mode & stat.S_IXUSR))
        elif target:
            note = target.decode(errors="replace")
            readable = note.encode() == target
            self._entries[path] = (
                Entry("link", note=note) if readable else _skipped("its target is not UTF-8")
            )
        else:
            self._entries[path] = _skipped(_SPECIAL.get(stat.S_IFMT(mode), "a device"))

    async def _store(self, path: str, size: int, blocks: int, executable: bool) -> Entry:
        if size > _SPARSE_BYTES and blocks * 512 < size // 100:
            return _skipped(f"a sparse file of {size:,} bytes")
        if size > self._bytes_left:
            return _skipped(f"its {size:,} bytes are past the limit of {self._bounds.total_bytes:,}")
        self._bytes_left -= size
        with tempfile.SpooledTemporaryFile(_CHUNK) as copy:
            pieces = _pieces(self._guest, f"{self._root}/{path}", size)
            while True:
                try:
                    piece = await anext(pieces, None)
                except OSError as error:
                    return _skipped(f"cannot be read: {error.strerror}")
                if piece is None:
                    break
                copy.write(piece)  # a failure here is the host's, not the agent's, and so is raised
            copy.seek(0)
            if size <= _CHUNK:
                return self._blobs.put(copy.read(), executable)
            return await asyncio.to_thread(self._blobs.put, cast(BinaryIO, copy), executable)
