"""The host's access to a sandbox's files. Links are resolved as text below its root, never by the kernel."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from benchwright.common.files import Entry, Files

FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_FILE = os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY
_MOST_LINKS = 40
_DEEPEST = 256


def _error(number: int, path: str) -> OSError:
    return OSError(number, os.strerror(number), path)


def _status(folder: int, name: str) -> os.stat_result | None:
    try:
        return os.stat(name, dir_fd=folder, follow_symlinks=False)
    except FileNotFoundError:
        return None


def _require(status: os.stat_result, permission: int) -> None:
    """Root on the host may do anything, so the owner's permissions are checked here."""
    if not status.st_mode & permission:
        raise _error(errno.EACCES, "")


def _enter(parent: int, name: str, create: bool) -> int:
    if create and not _status(parent, name):
        _require(os.fstat(parent), stat.S_IWUSR)
        with suppress(FileExistsError):
            os.mkdir(name, 0o755, dir_fd=parent)
    return os.open(name, FOLDER, dir_fd=parent)


@contextmanager
def _locate(root: int, path: str, create: bool) -> Iterator[tuple[int, str]]:
    """The folder that holds a path's final target, and the target's name."""
    folders, names, links = [root], path.split("/")[::-1], 0

    def climb(depth: int) -> None:
        while len(folders) > max(depth, 1):
            os.close(folders.pop())

    try:
        while names:
            name = names.pop()
            if name in ("", ".", ".."):
                climb(len(folders) - (name == ".."))
            elif len(folders) == 1 and name == "proc":  # it would answer with the host's rights
                raise _error(errno.EACCES, path)
            elif (status := _status(folders[-1], name)) and stat.S_ISLNK(status.st_mode):
                if (links := links + 1) > _MOST_LINKS:
                    raise _error(errno.ELOOP, path)
                target = os.readlink(name, dir_fd=folders[-1])
                climb(1 if target.startswith("/") else len(folders))
                names += target.split("/")[::-1]
            elif len(folders) > _DEEPEST:
                raise _error(errno.ENAMETOOLONG, path)
            elif names:
                folders.append(_enter(folders[-1], name, create))
                _require(os.fstat(folders[-1]), stat.S_IXUSR)
            else:
                yield folders[-1], name
                return
        raise _error(errno.EISDIR, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    except ValueError:  # a NUL or a lone surrogate
        raise _error(errno.EINVAL, ascii(path)) from None
    finally:
        climb(1)


def _require_regular(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise _error(errno.EISDIR, "")
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file")


def _open_regular(folder: int, name: str, flags: int, permission: int) -> int:
    if status := _status(folder, name):
        _require_regular(status)
        _require(status, permission)
    elif flags & os.O_CREAT:
        _require(os.fstat(folder), stat.S_IWUSR)
    descriptor = os.open(name, flags | _FILE, 0o644, dir_fd=folder)
    try:
        _require_regular(os.fstat(descriptor))
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def read_file(root: int, path: str, limit: int) -> bytes:
    with (
        _locate(root, path, create=False) as (folder, name),
        open(_open_regular(folder, name, os.O_RDONLY, stat.S_IRUSR), "rb") as file,
    ):
        return file.read(min(limit, os.fstat(file.fileno()).st_size))


def write_file(root: int, path: str, data: bytes) -> None:
    with (
        _locate(root, path, create=True) as (folder, name),
        open(_open_regular(folder, name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, stat.S_IWUSR), "wb") as file,
    ):
        file.write(data)


def lay(root: int, files: Files) -> None:
    """Put files into a folder. Whatever is in their way is replaced, and no link is followed."""
    with ExitStack() as opened:
        current, folder = "", root
        for path, entry in files.items():
            parent, _, name = (f"{path}/" if entry.kind == "dir" else path).rpartition("/")
            if path.startswith("/") or ".." in path.split("/"):
                raise _error(errno.EINVAL, path)
            if parent != current:
                opened.close()
                current, folder = parent, root
                for step in parent.split("/") if parent else ():
                    folder = _force_folder(folder, step)
                    opened.callback(os.close, folder)
            if entry.kind in ("file", "link"):
                _place(folder, name, entry)


def _force_folder(parent: int, name: str) -> int:
    status = _status(parent, name)
    if not (status and stat.S_ISDIR(status.st_mode)):
        _clear(parent, name)
        os.mkdir(name, 0o755, dir_fd=parent)
    return os.open(name, FOLDER, dir_fd=parent)


def _clear(folder: int, name: str) -> None:
    if not (mode := os.fstat(folder).st_mode) & stat.S_IWUSR:
        os.fchmod(folder, stat.S_IMODE(mode) | stat.S_IRWXU)
    if status := _status(folder, name):
        (shutil.rmtree if stat.S_ISDIR(status.st_mode) else os.unlink)(name, dir_fd=folder)


def _place(folder: int, name: str, entry: Entry) -> None:
    _clear(folder, name)
    if entry.kind == "link":
        os.symlink(entry.note, name, dir_fd=folder)
        return
    flags, mode = os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o755 if entry.executable else 0o644
    with entry.open() as source, open(os.open(name, flags, mode, dir_fd=folder), "wb") as copy:
        shutil.copyfileobj(source, copy)
