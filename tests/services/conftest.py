from contextlib import AsyncExitStack
from itertools import count

import pytest
from support.services import opened, service_task


@pytest.fixture
async def office(tmp_path):
    """A function that writes a task with these services and opens an episode of it."""
    numbers = count()
    async with AsyncExitStack() as stack:

        async def open_one(use, **fields):
            task = service_task(tmp_path / f"task-{next(numbers)}", use, **fields).task()
            return await stack.enter_async_context(opened(task))

        yield open_one
