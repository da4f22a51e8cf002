"""Waiting for a limited time."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


async def within(work: Awaitable[T], seconds: float | None) -> T:
    """As `asyncio.wait_for`, which in Python 3.11 drops a cancellation that comes as the work ends."""
    task, limit = asyncio.current_task(), asyncio.timeout(seconds)
    assert task
    cancelled_before = task.cancelling()
    try:
        async with limit:
            return await work
    except asyncio.CancelledError:
        # Debian 12's Python takes the limit for a cancellation, in a task that is cleaning up after one.
        if limit.expired() and task.cancelling() == cancelled_before:
            raise TimeoutError from None
        raise
