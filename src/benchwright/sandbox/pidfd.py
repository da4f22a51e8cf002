"""Handles on processes. Pythons built for old systems, as conda's and uv's are, lack these two calls."""

import ctypes
import os
from functools import cache

# The same numbers on every architecture.
_SEND_SIGNAL, _OPEN = 424, 434


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(*arguments: int) -> int:
    result: int = _libc().syscall(*map(ctypes.c_long, arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def open_process(pid: int) -> int:
    return _call(_OPEN, pid, 0)


def send_signal(handle: int, number: int) -> None:
    _call(_SEND_SIGNAL, handle, number, 0, 0)
