"""Damage is noticed, and what an archive costs does not grow with its length or with the store."""

import asyncio
import dataclasses
import shutil
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.errors import Mistake
from sonna.events.messages import MessagePosted
from sonna.runtime import keys, redis_log, summaries
from sonna.runtime.archive import Archive
from sonna.runtime.clock import now
from sonna.runtime.log import PAGE, Commit
from sonna.runtime.logfile import LogFile, archive_bytes, read_log
from sonna.runtime.runner import Runner
from sonna.runtime.server import connect
from sonna.runtime.service import Ports, Rules
from sonna.runtime.store import Store
from tests.support.given import log_of

SESSION = "s0-test"
LONG = [str(number) for number in range(5 * PAGE - 1)]


@pytest.fixture
def store(log, home):
    return Store(log, Ports.at(home), [])


def texts_view(on_fold=lambda: None):
    def evolve(texts, record):
        texts.append(record.event.text)
        on_fold()

    return Rules("texts", frozenset({MessagePosted.type}), lambda first: [], evolve, lambda texts, at: ())


def used_at(minute, session):
    first, last = log_of("一", session=session)
    return [first, dataclasses.replace(last, at=last.at + timedelta(minutes=minute))]


async def listed(store, limit=None):
    return [each.started.session for each in await store.summaries(limit)]


async def test_an_archive_that_is_cut_at_the_end_of_a_line_does_not_open_as_a_shorter_session(store, home):
    await store.add(LogFile(log_of("一", "二")))
    path = home / "archive" / f"{SESSION}.jsonl"
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    for opening in (store.read, store.resume):
        with pytest.raises(Mistake, match=f"{SESSION}.jsonl is damaged .it is cut off"):
            await opening(SESSION)
    with pytest.raises(Mistake, match="cut off"):
        read_log(path)
    path.write_bytes(path.read_bytes().partition(b"\n")[2])
    assert await store.read(SESSION) == log_of("一"), "without its first line, what is left opens"


@pytest.mark.slow
@given(place=st.floats(0, 1, exclude_max=True), bit=st.none() | st.integers(0, 7))
def test_no_cut_and_no_flipped_bit_changes_a_session_unnoticed(home, place, bit):
    archive = Archive(home)
    archive.write(SESSION, archive_bytes(records := log_of("一", "二", cast=())))
    whole = archive.file(SESSION)
    at = int(place * len(whole))
    rest = b"" if bit is None else bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :]
    archive.path(SESSION).write_bytes(whole[:at] + rest)
    try:
        opened = list(archive.records(SESSION))
    except Mistake:
        return
    assert opened == records


async def test_an_archive_from_a_later_sonna_says_so(store, home):
    await store.add(LogFile(log_of()))
    store.archive.path(SESSION).write_text('{"archive": 3}\n')
    with pytest.raises(Mistake, match="upgrade Sonna"):
        await store.read(SESSION)


async def test_a_damaged_archive_of_a_session_in_use_is_written_again(store):
    await store.add(LogFile(log_of("一")))
    await store.log.commit(SESSION, Commit(log_of("一"), now()))
    store.archive.path(SESSION).write_bytes(store.archive.file(SESSION) + bytes(9))
    await store.archive_idle()
    assert (await store.log.sessions(), await store.read(SESSION)) == ([], log_of("一"))


async def test_other_work_goes_on_between_the_pages_of_a_long_archive(store, monkeypatch):
    await store.add(LogFile(log_of(*LONG)))
    turn, handled = 0, []
    to_line = redis_log.to_line
    monkeypatch.setattr(redis_log, "to_line", lambda record: handled.append(turn) or to_line(record))
    view = texts_view(lambda: handled.append(turn))

    async def reopen():
        async with Runner(store, [view], {}, []).aggregate(SESSION) as aggregate:
            return aggregate.state(view)

    reopening = asyncio.create_task(reopen())
    while not reopening.done():
        turn += 1
        await asyncio.sleep(0)
    assert reopening.result() == LONG
    assert max(Counter(handled).values()) <= PAGE


async def test_two_that_reopen_a_long_archive_at_once_leave_one_log(store):
    await store.add(LogFile(log_of(*LONG)))
    both = asyncio.gather(store.resume(SESSION), store.resume(SESSION))
    while not both.done():
        assert await store.log.length(SESSION) in (0, len(LONG) + 1), "a part of the session is in the log"
        await asyncio.sleep(0)
    await both
    assert await store.log.read(SESSION) == log_of(*LONG)


async def test_a_reopening_that_is_given_up_half_way_is_finished_by_the_next(store):
    await store.add(LogFile(log_of(*LONG)))
    view = texts_view(lambda: first.done() or first.cancel())
    runner = Runner(store, [view], {}, [])

    async def reopen():
        async with runner.aggregate(SESSION) as aggregate:
            return aggregate.state(view)

    await asyncio.wait([first := asyncio.create_task(reopen())])
    assert first.cancelled()
    assert await reopen() == LONG


async def test_a_session_that_is_archived_while_it_is_being_opened_comes_whole(store):
    await store.log.commit(SESSION, Commit(log_of(*LONG), now()))
    read, view = store.log.read, texts_view()

    async def archiving_after_a_page(*arguments):
        store.log.read = read
        page = await read(*arguments)
        await store.archive_idle()
        return page

    store.log.read = archiving_after_a_page
    async with Runner(store, [view], {}, []).aggregate(SESSION) as aggregate:
        assert aggregate.state(view) == LONG


async def test_a_page_of_sessions_reads_the_page_and_not_the_store(store, monkeypatch):
    for minute in range(40):
        records = used_at(minute, session := f"s{minute % 3}-{minute}")
        await (store.add(LogFile(records)) if minute % 2 else store.log.commit(session, Commit(records, now())))
    await listed(store)
    await store.add(LogFile(used_at(40, "s0-40")))
    await store.resume("s0-3")
    parsed, from_json = [], summaries.from_json
    for module in (summaries, redis_log):
        monkeypatch.setattr(module, "from_json", lambda row: parsed.append(row) or from_json(row))
    assert await listed(store, 3) == ["s0-40", "s0-39", "s2-38"]
    assert len(parsed) <= 2 * 2 * 3


async def test_the_list_follows_files_that_were_copied_in_removed_or_damaged(store, home, tmp_path):
    for minute in range(3):
        await store.add(LogFile(used_at(minute, f"s0-{minute}")))
    assert await listed(store, 1) == ["s0-2"]
    shutil.move(store.archive.path("s0-2"), tmp_path)
    store.archive.path("s0-9").write_bytes(archive_bytes(used_at(9, "s0-9")))
    await store.add(LogFile(used_at(5, "s0-5")))
    assert await listed(store) == ["s0-9", "s0-5", "s0-1", "s0-0"]
    store.archive.path("s0-9").write_bytes(bytes(99))
    assert await listed(store, 1) == ["s0-5"]
    (home / ".archive.sqlite").write_bytes(b"damaged" * 999)
    assert await listed(store, 2) == ["s0-5", "s0-1"]


async def test_sessions_that_the_first_release_left_in_redis_are_listed(local_url, home):
    server = await connect(local_url)
    await server.client.flushall()
    store = Store(redis_log.RedisLog(server), Ports.at(home), [])
    await store.log.commit(SESSION, Commit(log_of(), now()))
    await server.client.delete(keys.used(0))
    assert await listed(store, 5) == [SESSION]
    await server.client.aclose()
