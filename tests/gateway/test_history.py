import asyncio
import dataclasses

import pytest

from sonna.errors import NotFound
from sonna.gateway.histories import MAX_KEPT, Histories
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile, started_in
from sonna.wiring.studio import memory_store
from tests.support.recorded import recorded_show


class ChannelFiles:
    """The recorded show in a store, which counts the records that are read from its log."""

    def __init__(self, home):
        self.store, self.histories, self.records = memory_store(home), Histories(), list(recorded_show())
        self.id, self.read, reading = started_in(self.records).session, 0, self.store.log.read

        async def counting(*args):
            self.read += len(records := await reading(*args))
            return records

        self.store.log.read = counting

    async def append(self, records, session=None):
        assert await self.store.log.commit(session or self.id, Commit(records, now()))

    async def look(self, session=None):
        return await self.histories.of(self.store, session or self.id)


@pytest.fixture
def shelf(tmp_path):
    return ChannelFiles(tmp_path)


async def test_each_record_is_read_once_however_many_look(shelf):
    await shelf.append(shelf.records[:-10])
    await asyncio.gather(shelf.look(), shelf.look())
    await shelf.append(shelf.records[-10:])
    assert (await shelf.look()).records == shelf.records
    assert shelf.read == len(shelf.records) + 2


async def test_an_archived_session_is_followed_and_stays_in_the_archive(shelf):
    await shelf.append(shelf.records[:100])
    before = await shelf.look()
    await shelf.append(shelf.records[100:])
    await shelf.store.archive_idle()
    assert await shelf.look() is before
    assert before.records == shelf.records
    assert await shelf.store.log.length(shelf.id) == 0


async def test_records_that_the_log_has_lost_are_not_shown(shelf):
    await shelf.append(shelf.records[:100])
    await shelf.look()
    await shelf.store.log.drop(shelf.id, ())
    rewritten = [*shelf.records[:99], dataclasses.replace(shelf.records[99], key="another"), shelf.records[100]]
    await shelf.append(rewritten)
    assert (await shelf.look()).records == rewritten


async def test_a_deleted_session_is_gone_at_once(shelf):
    await shelf.store.add(LogFile(shelf.records))
    await shelf.look()
    await shelf.store.delete(shelf.id)
    with pytest.raises(NotFound):
        await shelf.look()


async def test_only_a_few_sessions_are_kept(shelf):
    names = [f"s0-{number}" for number in range(MAX_KEPT + 1)]
    for name in names:
        await shelf.append(shelf.records[:1], name)
    seen = [await shelf.look(name) for name in names]
    assert await shelf.look(names[-1]) is seen[-1]
    assert await shelf.look(names[0]) is not seen[0]


def test_the_routes_show_a_chat_as_it_stands_and_as_it_stood(start):
    session = start()
    answer = session.ask("川を泳いで渡るとこ、好き")
    [turn] = session.get("/history/turns", params={"before": 2}).json()["turns"]
    assert [line["heard"] for line in turn["lines"]] == [line["text"] for line in answer["lines"]][: len(turn["lines"])]
    assert turn["trace_id"] == answer["trace_id"]
    assert session.get("/history/ledger").json()["total"] > 0
    assert session.get("/history/latencies").json()["measures"]["posting_to_first_line"]["n"] == 1
    assert session.get("/history/calls").json()["calls"] == 0
    then = {"seq": answer["seq"]}
    assert [each["id"] for each in session.get("/history", params=then).json()["desk"]["queue"]] == [answer["id"]]
    assert session.get("/history/ledger", params=then).json()["claims"] == []
    assert (
        session.get("/history/record", params=then).json() == session.get("/events").json()["events"][answer["seq"] - 1]
    )


def test_a_record_or_a_session_that_does_not_exist_is_named(start, http):
    session = start()
    assert session.get("/history", params={"seq": 0}).status_code == 422
    assert "choose a seq from 1 to 1" in session.get("/history", params={"seq": 2}).json()["detail"]
    for unknown in ("s0-none", "nonsense"):
        assert http.get(f"/v1/sessions/{unknown}/history").status_code == 404


def test_jaeger_s_address_must_be_a_web_address(http, monkeypatch):
    monkeypatch.setenv("SONNA_JAEGER_URL", "http://127.0.0.1:16686/")
    assert http.get("/v1/console").json()["jaeger_url"] == "http://127.0.0.1:16686"
    monkeypatch.setenv("SONNA_JAEGER_URL", "localhost:16686")
    assert "SONNA_JAEGER_URL is not valid" in http.get("/v1/console").json()["detail"]
