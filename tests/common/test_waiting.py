import asyncio

import pytest

from benchwright.common.waiting import within


async def test_a_limit_still_works_while_cleaning_up_after_a_cancellation():
    async def cleans_up():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            with pytest.raises(TimeoutError):
                await within(asyncio.Event().wait(), 0)
        return "cleaned"

    task = asyncio.create_task(cleans_up())
    await asyncio.sleep(0)
    task.cancel()
    assert await task == "cleaned"
