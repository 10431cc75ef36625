"""The runner while Redis is down, loses a reply, or comes back without its last writes."""

import asyncio

import pytest

from harness.fleet.servers import redis_nodes
from sonna.errors import Unavailable
from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted, MessageRead, MessageSettled
from sonna.events.record import Record
from sonna.events.show import CuePosted
from sonna.rehearsal.clock import run_virtually
from sonna.runtime import keys
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.redis_log import RedisLog
from sonna.runtime.runner import Runner
from sonna.runtime.server import connect
from sonna.runtime.service import Ports, Rules
from sonna.runtime.store import Store
from tests.support.given import started
from tests.support.parrot import PARROT, put, until

SESSION = "s0-abc"
TEXTS = Rules(
    "texts",
    frozenset({MessagePosted.type}),
    begin=lambda record: [],
    evolve=lambda texts, record: texts.append(record.event.text),
    decide=lambda texts, at: (),
)


@pytest.fixture
def node(tmp_path):
    with redis_nodes(tmp_path) as [node]:
        yield node


@pytest.fixture
async def redis_log(node):
    server = await connect(node.url)
    yield RedisLog(server)
    await server.client.aclose()


def records(*texts):
    events = [started(session=SESSION), *(MessagePosted(message=text, text=text) for text in texts)]
    return [Record(seq, now(), event) for seq, event in enumerate(events, 1)]


class Unreliable(MemoryLog):
    """Fails the first commit of a job's results, before or after making it."""

    def __init__(self, *, written):
        super().__init__()
        self.written, self.failed = written, False

    async def commit(self, session, commit):
        if self.failed or commit.records[0].job is None:
            return await super().commit(session, commit)
        self.failed = True
        if self.written:
            await super().commit(session, commit)
        raise Unavailable("the connection broke")


class Streaming:
    async def run(self, session, kind, posted):
        yield [MessagePosted(message="echo", text="echo")] if posted.text == "hello" else []
        yield [MessageRead(message=posted.message)]


@pytest.mark.parametrize("written", [False, True])
def test_a_result_whose_commit_broke_is_recorded_once_without_another_call(home, written):
    async def main():
        log = Unreliable(written=written)
        runner = Runner(Store(log, Ports.at(home), ["director"]), [PARROT], {"director": Streaming()}, [PARROT])
        async with runner.running():
            await put(runner, SESSION, None)
            await put(runner, SESSION, MessagePosted(message="m1", text="hello"))
            await until(runner, SESSION, MessageSettled, 2)
        return log.failed, [record.event for record in await log.read(SESSION)]

    failed, events = run_virtually(main())
    assert failed
    assert [event.message for event in events if isinstance(event, MessagePosted)] == ["m1", "echo"]
    assert not [event for event in events if isinstance(event, JobFailed)]


@pytest.mark.parametrize("survivors", [["kept"], ["kept", "other"], ["kept", "other", "more"]])
async def test_what_a_failover_lost_is_forgotten_whatever_took_its_place(node, redis_log, home, survivors):
    runner = Runner(Store(redis_log, Ports.at(home), []), [TEXTS], {}, [])
    before = records("kept", "lost")
    await redis_log.commit(SESSION, Commit(before, now()))
    async with runner.running(), runner.aggregate(SESSION) as aggregate:
        async with aggregate.lock:
            node.client.delete(keys.log(0, SESSION))
            await redis_log.commit(SESSION, Commit([*before[:2], *records(*survivors)[2:]], now()))
            node.kill()
            await asyncio.to_thread(node.start)
        while aggregate.state(TEXTS) != survivors:  # noqa: ASYNC110 (the log need not grow)
            await asyncio.sleep(0.01)
        await put(runner, SESSION, CuePosted(cue="c1", kind="stop"))
    assert await redis_log.length(SESSION) == len(survivors) + 2


async def test_a_watcher_that_fell_behind_is_told_so(node, redis_log):
    missed = asyncio.Event()
    async with redis_log.watching(lambda session, length: None, missed.set):
        flood = "for i = 1, 3000 do redis.call('XADD', KEYS[1], 'MAXLEN', '~', 1000, '*', 's0-abc', i) end"
        node.client.eval(flood, 1, keys.grown(0))
        await missed.wait()


async def test_wake_ups_arrive_again_after_redis_came_back_empty(node, redis_log):
    woken = asyncio.Queue()
    async with redis_log.waking(["persona"], woken.put_nowait):
        node.client.flushall()
        await redis_log.commit(SESSION, Commit(records(), now(), notify=["persona"]))
        assert await woken.get() == SESSION
