import asyncio
import threading

import pytest

from sonna.runtime.clock import compute


async def test_a_long_step_holds_up_no_other_and_each_runs_once():
    release, ran = threading.Event(), []
    long = asyncio.create_task(compute(release.wait, 30))
    await asyncio.gather(*(compute(ran.append, number) for number in range(3)))
    assert not long.done()
    release.set()
    assert await long
    await compute(ran.append, 3)
    assert sorted(ran) == [0, 1, 2, 3]


async def test_a_step_that_is_cancelled_while_it_waits_never_runs():
    release, ran = threading.Event(), []
    long, waiting = (asyncio.create_task(step) for step in (compute(release.wait, 30), compute(ran.append, 1)))
    await asyncio.sleep(0)
    waiting.cancel()
    await asyncio.wait([waiting])
    release.set()
    await long
    await compute(ran.append, 2)
    assert (waiting.cancelled(), ran) == (True, [2])


async def test_a_step_raises_in_its_caller():
    with pytest.raises(ZeroDivisionError):
        await compute(divmod, 1, 0)
