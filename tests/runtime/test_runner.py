import asyncio
import dataclasses
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest

from sonna.errors import NotFound, Unavailable
from sonna.events.calls import ModelCalled
from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.record import Record
from sonna.events.sessions import SessionFaulted
from sonna.events.show import CuePosted
from sonna.rehearsal.clock import run_virtually
from sonna.runtime import tracing
from sonna.runtime.aggregate import NewRecord
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.replay import verify
from sonna.runtime.runner import Runner
from sonna.runtime.service import Ports
from sonna.runtime.store import Store
from tests.support.given import started
from tests.support.parrot import PARROT, UNLEASED, Reading, put, until

SESSION = "s0-abc"


def runner_on(log, home, effects=None, rules=PARROT):
    """Without effects it hosts nothing, as a gateway's does."""
    store = Store(log, Ports.at(home), ["director"])
    return Runner(store, [rules] if effects else [], {"director": effects}, [rules])


class Asking(Reading):
    """It records each call before it makes it, as every job that calls a model does."""

    async def run(self, session, kind, posted):
        yield [ModelCalled(turn="t1", model="openai:judge", role="judge")]
        async for batch in super().run(session, kind, posted):
            yield batch


async def post(runner, *texts, session=SESSION):
    await put(runner, session, None)
    for number, text in enumerate(texts):
        await put(runner, session, MessagePosted(message=f"m{number}", text=text))


async def test_two_replicas_make_each_call_once(log, home):
    effects, front = Asking(), runner_on(log, home)
    async with AsyncExitStack() as stack:
        for runner in (front, runner_on(log, home, effects), runner_on(log, home, effects)):
            await stack.enter_async_context(runner.running())
        await post(front, *["hello"] * 40)
        settled = await until(front, SESSION, MessageSettled, 40)
    assert sorted(effects.calls) == sorted(event.message for event in settled) == sorted(f"m{n}" for n in range(40))
    assert verify(await log.read(SESSION), [PARROT]) is None


async def test_a_job_that_is_no_longer_wanted_is_cancelled_whoever_says_so(log, home):
    effects, front = Reading(), runner_on(log, home)
    async with front.running(), runner_on(log, home, effects).running():
        await post(front, "slow")
        await effects.began.wait()
        await put(front, SESSION, CuePosted(cue="c1", kind="stop"))
        await effects.cancelled.wait()
        assert [event.outcome for event in await until(front, SESSION, MessageSettled)] == ["filtered"]


async def test_a_failing_job_is_tried_as_often_as_it_allows(log, home):
    runner = runner_on(log, home, Reading())
    async with runner.running():
        await post(runner, "broken")
        assert [event.outcome for event in await until(runner, SESSION, MessageSettled)] == ["expired"]
        failures = await until(runner, SESSION, JobFailed)
    assert [(each.attempt, each.final) for each in failures] == [(1, False), (2, True)]
    assert "the disk is on fire" in failures[0].reason


async def test_a_rule_that_raises_faults_its_own_session_alone(log, home):
    runner = runner_on(log, home, Reading())
    async with runner.running():
        await post(runner, "poison")
        await post(runner, "hello", session="s0-other")
        [fault] = await until(runner, SESSION, SessionFaulted)
        assert (fault.service, fault.reason) == ("director", "ZeroDivisionError: a defect")
        assert await until(runner, "s0-other", MessageSettled)


async def test_a_replica_that_stops_hands_its_job_to_another(log, home):
    first, second, front = Reading(), Reading(), runner_on(log, home)
    async with front.running():
        async with runner_on(log, home, first).running():
            await post(front, "slow")
            await first.began.wait()
        async with runner_on(log, home, second).running():
            await second.began.wait()
            assert (await until(front, SESSION, JobFailed))[0].reason == "its process stopped"


async def test_a_message_and_all_that_follows_from_it_share_a_trace(log, home):
    posting = tracing.start("gateway", "message.posted", None, SESSION)
    posted = Record(2, now(), MessagePosted(message="m0", text="hello"), traceparent=tracing.traceparent(posting))
    runner = runner_on(log, home, Reading())
    await log.commit(SESSION, Commit([Record(1, posted.at, started(session=SESSION)), posted], now()))
    async with runner.running():
        await until(runner, SESSION, MessageSettled)
    assert {tracing.trace_id(record) for record in await log.read(SESSION, after=1)} == {tracing.trace_id(posted)}


async def test_a_listener_is_told_when_its_session_is_deleted(log, home):
    runner = runner_on(log, home)
    async with runner.running():
        await post(runner)
        async with runner.aggregate(SESSION) as aggregate:
            await runner.store.delete(SESSION)
            with pytest.raises(NotFound):
                await aggregate.grown(aggregate.seq)


async def test_an_archived_session_goes_on_where_it_stopped(log, home):
    runner = runner_on(log, home, Reading())
    runner.store.idle = timedelta()
    async with runner.running():
        await post(runner, "hello")
        await until(runner, SESSION, MessageSettled)
        async with runner.aggregate(SESSION) as aggregate:
            await log.set_timers(SESSION, aggregate.seq, {"director": None})
            await runner.store.archive_idle()
            assert await log.length(SESSION) == 0
        await put(runner, SESSION, MessagePosted(message="again", text="hello"))
        assert len(await until(runner, SESSION, MessageSettled, 2)) == 2
    assert verify(await log.read(SESSION), [PARROT]) is None


def seconds_until_settled(home, *texts, before=None):
    async def main():
        log, began = MemoryLog(), now()
        runner = runner_on(log, home, Reading())
        if before:
            await before(log)
        async with runner.running():
            if texts:
                await post(runner, *texts)
            await asyncio.sleep(60)
            records = await log.read(SESSION)
        assert isinstance(records[-1].event, MessageSettled)
        return round((records[-1].at - began).total_seconds(), 2), [record.event for record in records]

    return run_virtually(main())


def test_a_job_with_a_delay_begins_that_much_later(home):
    async def main():
        rules = dataclasses.replace(
            PARROT, jobs=lambda state: [dataclasses.replace(job, delay_s=2) for job in PARROT.jobs(state)]
        )
        began, runner = now(), runner_on(MemoryLog(), home, Reading(), rules)
        async with runner.running():
            await post(runner, "hello")
            await until(runner, SESSION, MessageSettled)
            return now() - began

    assert run_virtually(main()) == timedelta(seconds=2)


def test_a_timer_fires_at_its_time(home):
    assert seconds_until_settled(home, "later")[0] == 10


def test_an_attempt_ends_at_its_deadline(home):
    seconds, events = seconds_until_settled(home, "slow")
    assert seconds == 10
    assert [event.late for event in events if isinstance(event, JobFailed)] == [True, True]


class Link:
    """One replica's way to the log. Once it is cut, the others know no more of that replica than of a killed one."""

    def __init__(self, log):
        self.log, self.cut = log, False

    def __getattr__(self, name):
        if self.cut:
            raise Unavailable("cut off")
        return getattr(self.log, name)


def patient(rules):
    return dataclasses.replace(
        rules, jobs=lambda state: [dataclasses.replace(job, timeout_s=60) for job in rules.jobs(state)]
    )


@pytest.mark.parametrize("rules", [PARROT, UNLEASED], ids=["leased", "unleased"])
@pytest.mark.parametrize("lives_s", [0, 0.3, 1.1, 1.9, 2.5, 20.01, 20.99])
def test_a_job_stays_with_its_replica_while_that_lives_and_is_taken_over_within_five_seconds(home, rules, lives_s):
    async def main():
        link, first, second, slow = Link(MemoryLog()), Reading(), Reading(), patient(rules)
        dying = runner_on(link, home, first, slow)
        async with dying.running(serving=False):
            await post(dying)
            await asyncio.sleep(0.1)
            await put(dying, SESSION, MessagePosted(message="m0", text="slow"))
            await first.began.wait()
            async with runner_on(link.log, home, second, slow).running():
                await asyncio.sleep(lives_s)
                assert second.calls == []
                link.cut = True
                await asyncio.wait_for(second.began.wait(), 5)
        assert verify(await link.log.read(SESSION), [slow]) is None

    run_virtually(main())


def types_after(home, text, effects):
    async def main():
        runner = runner_on(log, home, effects, UNLEASED)
        async with runner.running():
            await post(runner)
            await asyncio.sleep(0.1)
            await put(runner, SESSION, MessagePosted(message="m0", text=text))
            await until(runner, SESSION, MessageSettled)
        records = await log.read(SESSION)
        assert verify(records, [UNLEASED]) is None
        return [record.event.type for record in records[2:-1]]

    log = MemoryLog()
    return run_virtually(main())


def test_a_job_without_a_lease_records_only_its_result_or_its_failures(home):
    assert types_after(home, "hello", Reading()) == ["message.read"]
    assert types_after(home, "broken", Reading()) == ["job.failed", "job.failed"]


def test_such_a_job_takes_its_lease_before_it_calls_a_model(home):
    assert types_after(home, "hello", Asking()) == ["job.started", "model.called", "message.read"]


async def test_such_a_job_is_leased_by_a_process_that_finds_it_waiting_so_that_crashes_are_counted(log, home):
    await post(runner_on(log, home), "hello")
    runner = runner_on(log, home, Reading(), UNLEASED)
    async with runner.running():
        assert [started.attempt for started in await until(runner, SESSION, JobStarted)] == [1]


async def test_a_service_that_a_session_does_not_need_cannot_keep_it_from_the_archive(log, home):
    for_voice = dataclasses.replace(PARROT, needed=lambda event: getattr(event, "voice", False))
    front = Runner(Store(log, Ports.at(home), ["director"], idle_s=0), [], {}, [for_voice])
    for session, voice in (("s0-text", False), ("s0-voice", True)):
        await log.commit(session, Commit([Record(1, now(), started(session=session, voice=voice))], now()))
        await put(front, session, MessagePosted(message="m1", text="hello"))
    await front.store.archive_idle()
    assert await log.sessions() == ["s0-voice"]


def test_what_a_service_expects_is_prefetched_once_and_only_while_no_job_runs(home):
    class Foreseeing(Reading):
        def prefetch(self, expected):
            for step in range(2):
                steps.append((expected, step, round((now() - began).total_seconds())))
                yield
            raise OSError("a prefetch may fail")

    async def main():
        nonlocal began
        began, rules = now(), dataclasses.replace(PARROT, expects=lambda state: next(iter(state.waiting), None))
        runner = runner_on(MemoryLog(), home, Foreseeing(), rules)
        async with runner.running(prefetching=True):
            await post(runner)
            for name in ("first", "second"):
                await put(runner, SESSION, MessagePosted(message=name, text="slow"))
                await asyncio.sleep(20)

    steps, began = [], None
    run_virtually(main())
    assert steps == [("first", 0, 10), ("first", 1, 10), ("second", 0, 30), ("second", 1, 30)]


class Counting(MemoryLog):
    """Notes each commit that it takes. `intruder`, if set, is recorded just before the next one."""

    def __init__(self):
        super().__init__()
        self.commits, self.intruder = [], None

    async def commit(self, session, commit):
        if intruder := self.intruder:
            self.intruder = None
            await super().commit(session, Commit([Record(commit.records[0].seq, now(), intruder)], commit.idle_at))
        if taken := await super().commit(session, commit):
            self.commits.append([record.event.type for record in commit.records])
        return taken


async def test_a_process_with_every_service_commits_a_record_with_what_follows_from_it(home):
    log = Counting()
    runner = runner_on(log, home, Reading())
    async with runner.running():
        await post(runner, "hello")
        await until(runner, SESSION, MessageSettled)
    assert log.commits[1:] == [["message.posted", "job.started"], ["message.read", "message.settled"]]


async def test_what_was_decided_ahead_of_a_lost_race_calls_no_model(home):
    log, effects = Counting(), Asking()
    runner = runner_on(log, home, effects)
    async with runner.running():
        await post(runner)
        log.intruder = MessagePosted(message="first", text="hello")
        await put(runner, SESSION, MessagePosted(message="second", text="hello"))
        settled = await until(runner, SESSION, MessageSettled, 2)
    assert effects.calls == [event.message for event in settled] == ["first", "second"]
    assert verify(await log.read(SESSION), [PARROT]) is None


ONE_AT_A_TIME = dataclasses.replace(UNLEASED, jobs=lambda state: UNLEASED.jobs(state)[:1])


def commits_after(home, texts, meanwhile=None):
    """Two messages are recorded together, and read one after the other. `meanwhile` comes 10 ms into that."""

    async def main():
        runner = runner_on(log, home, effects, ONE_AT_A_TIME)
        async with runner.running():
            await post(runner)
            await asyncio.sleep(0.1)
            posted = [NewRecord(MessagePosted(message=f"m{n}", text=text), "gateway") for n, text in enumerate(texts)]
            async with runner.aggregate(SESSION) as aggregate, aggregate.lock:
                await aggregate.commit(posted, aggregate.now())
            await asyncio.sleep(0.01)
            if meanwhile:
                await meanwhile(runner, log)
            await asyncio.sleep(0.1)
            assert verify(await log.read(SESSION), [ONE_AT_A_TIME]) is None
            return log.commits[2:], effects.calls

    log, effects = Counting(), Reading()
    return run_virtually(main())


READ = ["message.read", "message.settled"]


def test_quick_jobs_that_follow_from_each_other_share_a_commit(home):
    assert commits_after(home, ["hello", "hello"])[0] == [READ + READ]


def test_a_quick_jobs_result_does_not_wait_for_a_slow_job_after_it(home):
    assert commits_after(home, ["hello", "slow"])[0] == [READ]


def test_an_input_is_checked_only_once_what_was_deferred_is_in_the_log(home):
    async def stop(runner, log):
        await put(runner, SESSION, CuePosted(cue="c1", kind="stop"))

    assert commits_after(home, ["hello", "slow"], stop)[0] == [READ, ["cue.posted", "message.settled"]]


def test_a_job_that_followed_from_a_lost_result_starts_again_after_it(home):
    async def overtake(runner, log):
        log.intruder = MessagePosted(message="m2", text="hello")

    commits, calls = commits_after(home, ["hello", "slow"], overtake)
    assert [kind for commit in commits for kind in commit] == READ
    assert calls == ["m0", "m1", "m0", "m1"]
