"""What a server does happens in real time, whatever the virtual clock skips."""

import asyncio
import threading

from sonna.events.sessions import Writing
from sonna.rehearsal.clock import run_virtually
from sonna.rehearsal.pace import WINDOW_S, Pace
from sonna.runtime.clock import network_io, offload


def test_computing_does_not_stop_the_clock_while_a_server_is_being_asked():
    async def ask_and_compute():
        answered = threading.Event()
        with network_io():
            asyncio.get_running_loop().call_later(0.01, answered.set)
            return await offload(answered.wait, 30)

    assert run_virtually(ask_and_compute())


def test_computing_that_outlasts_the_answer_lets_no_time_be_skipped():
    async def compute_on():
        released = threading.Event()
        with network_io():
            computing = asyncio.create_task(offload(released.wait, 30))
            await asyncio.sleep(0)
        threading.Timer(0.05, released.set).start()
        return await asyncio.wait_for(computing, 3600)

    assert run_virtually(compute_on())


def test_calls_keep_to_the_quota_of_the_real_minute():
    slept, calls = [], []
    pace = Pace(lambda: sum(slept), slept.append)
    for _ in range(5):
        pace.admit(Writing(model="gemini:a", requests_per_minute=2))
        pace.admit(Writing(model="openai:unlimited"))
        calls.append(sum(slept))
    assert calls == [0, 0, WINDOW_S, WINDOW_S, 2 * WINDOW_S]
