"""Erasure among the real services, with a model at the wire that repeats what it is told."""

import asyncio
import json
import os
import re

import pytest

from harness.models import ModelServer, reply
from harness.studio import virtually
from sonna.erasure import forgetting
from sonna.erasure.forgetting import forget
from sonna.errors import Mistake
from sonna.events.messages import Viewer
from sonna.events.reveal import reveal, view
from sonna.events.viewers import Remembered
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.logfile import LogFile, export_lines
from sonna.runtime.replay import unverifiable, verify
from sonna.storage import Cursors
from sonna.wiring.services import all_rules
from sonna.wiring.studio import memory_store, open_studio
from tests.support.airing import RIVER, YEN, on_air
from tests.support.files import holding

pytestmark = pytest.mark.slow

THEM, OTHER = Viewer(id="UC-x9f3k", name="月見だんご"), Viewer(id="UC-other", name="みかん")
SECRET = "姉がヌートリアを飼ってて困ってるんだけど、どうしたらいい？"
TRACES = (THEM.id, THEM.name, "ヌートリア", "ぬーとりあ", "飼ってて困って", "yt-77")


def message(viewer, text, **fields):
    return NewMessage(text=text, viewer=viewer, **fields)


def gossip(request):
    """It repeats the viewer to everyone, for as long as its prompt tells of them."""
    if not re.search("ヌートリア|月見だんご", request.prompt):
        return reply("なるほどね。", "それもいいね。")
    return reply("月見だんごさんの、ぬーとりあの話もあったね。", "お姉さん、大変だよね。")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A closed show, a fork of it, their own chat and another's, each with its prompts and raw replies."""
    home = tmp_path_factory.mktemp("recorded")

    async def record():
        async with open_studio(memory_store(home)) as studio:
            sessions = studio.sessions
            show = (await sessions.start(NewSession(mode="live", work="hashire-merosu", seed=1))).id
            await sessions.ask(show, message(OTHER, RIVER))
            await sessions.ask(show, message(THEM, SECRET, source_id="yt-77"), key=f"{THEM.id}/1")
            await sessions.ask(show, message(OTHER, "月見だんごさんの話、どう思う？"))
            await sessions.ask(show, message(THEM, "ヌートリアのことは内緒ね", private=True))
            ids = [show, (await sessions.fork(show, await studio.store.log.length(show))).id]
            await sessions.reveal(show)
            for viewer, text in ((THEM, SECRET), (OTHER, RIVER)):
                ids.append((await sessions.start(NewSession(work="hashire-merosu"))).id)
                await sessions.ask(ids[-1], message(viewer, text))
            return [await studio.records(each) for each in ids]

    with ModelServer(gossip) as server, pytest.MonkeyPatch.context() as patch:
        server.configure(patch, "openai")
        patch.setenv("SONNA_HOME", str(home))
        logs = run_virtually(record())
    ports = memory_store(home).ports
    work = ports.library.get("hashire-merosu")
    exported = ([json.loads(line).get("attachments", {}) for line in export_lines(each, ports)] for each in logs)
    texts = ([each["text"] for each in attached if "text" in each] for attached in exported)
    return [LogFile(records, work, own) for records, own in zip(logs, texts, strict=True)]


@pytest.fixture
def store(home):
    return memory_store(home)


async def stored(store, recorded):
    """The fork is in use, beside an archive of how it began."""
    ids = [await store.add(each) for each in recorded]
    await store.resume(ids[1])
    return ids


def revealed(records):
    return reveal.reveal(view.fold(records))


@virtually
async def test_no_file_and_no_log_holds_them_and_everything_of_others_opens(store, home, recorded):
    show, fork, theirs, others = await stored(store, recorded)
    os.utime(store.archive.path(show), (1000, 1000))
    (home / "archive/.writing-left").write_text(SECRET)
    store.ports.texts.put(show, json.dumps(SECRET).encode())
    combo = {"count": 2, "each": {"message": message(THEM, SECRET).model_dump(mode="json")}}
    Cursors(home).put(fork, "key", json.dumps({"page_token": "kept", "combos": {"a": combo}}).encode())
    assert holding(home, *TRACES) >= {"archive", "texts", "connectors"}

    done = await forget(store, THEM.id)

    assert (done.deleted, sorted(done.rewritten), done.unfinished) == ([theirs], sorted([show, fork]), [])
    assert holding(home, *TRACES) == set()
    assert not re.search("|".join(TRACES), (await store.dump(fork)).data.decode())
    assert await store.read(others) == recorded[3].records
    assert len(store.ports.texts.digests(others)) == len(set(recorded[3].texts))
    assert holding(home, "kept") >= {"connectors"}
    assert store.archive.path(show).stat().st_mtime == 1000, "retention counts from the last use"
    for session in (show, fork):
        assert verify(await store.read(session), all_rules()) is None
    after = revealed(await store.read(show))
    assert [each.text for each in after.messages] == [RIVER, "＊＊＊＊＊さんの話、どう思う？"]
    assert [each.text for each in after.lines] == [
        *("なるほどね。", "それもいいね。"),
        *("＊＊＊＊＊＊＊＊、＊＊＊＊＊＊＊＊＊＊＊＊。", "＊＊＊＊、＊＊＊＊＊。"),
        *("＊＊＊＊＊さんの、＊＊＊＊＊＊話もあったね。", "お姉さん、大変だよね。"),
    ]
    assert await forget(store, THEM.id) == forgetting.Forgotten()


@virtually
async def test_replay_checks_what_came_before_their_first_message(store, recorded):
    show, *_ = await stored(store, recorded)
    await forget(store, THEM.id)
    records = await store.read(show)
    first = next(each.seq for each in records if getattr(each.event, "erased", False))
    assert unverifiable(records) == range(first, len(records) + 1)
    assert store.ports.texts.digests(show), "the prompt from before it is kept"
    posted = records[1].event.model_copy(update={"private": True})
    records[1] = type(records[1])(2, records[1].at, posted)
    assert verify(records, all_rules()).seq < first


@virtually
async def test_two_erasures_at_once_undo_nothing_of_each_other(store, home, recorded):
    await stored(store, recorded)
    await asyncio.gather(forget(store, THEM.id), forget(store, OTHER.id))
    logs = b"".join([(await store.dump(session)).data for session in await store.ids()]).decode()
    assert logs
    assert not re.search("|".join([*TRACES, OTHER.id, OTHER.name, RIVER]), logs)


class Killed(BaseException):
    pass


@virtually
async def test_an_erasure_that_is_cut_short_at_any_write_is_finished_by_the_next(tmp_path, recorded):
    async def outcome(store):
        logs = [await store.read(session) for session in await store.ids()]
        return [[line.text for line in revealed(each).lines] for each in logs], holding(store.ports.home, *TRACES)

    outcomes, killed = [], True
    while killed:
        store, writes = memory_store(tmp_path / str(len(outcomes))), iter(range(len(outcomes)))
        await stored(store, recorded)

        def dying(write, writes=writes):
            return lambda *given, **named: write(*given, **named) if next(writes, None) is not None else die()

        def die():
            raise Killed

        with pytest.MonkeyPatch.context() as patch:
            places = {store.log: "replace drop", store.archive: "rewrite remove", type(tmp_path): "unlink"}
            for owner, names in places.items():
                for name in names.split():
                    patch.setattr(owner, name, dying(getattr(owner, name)))
            try:
                killed = not await forget(store, THEM.id)
            except Killed:
                killed = True
        await forget(store, THEM.id)
        outcomes.append(await outcome(store))
    assert len(outcomes) > 10
    assert outcomes[-1][1] == set()
    assert all(each == outcomes[-1] for each in outcomes)


@virtually
async def test_a_damaged_archive_is_named_and_holds_up_no_other(store, home, recorded):
    show, fork, theirs, _ = await stored(store, recorded)
    store.archive.path(show).write_bytes(store.archive.file(show)[:-9])
    done = await forget(store, THEM.id)
    assert (done.deleted, done.rewritten) == ([theirs], [fork])
    assert [f"sonna sessions delete {show}" in each for each in done.unfinished] == [True]


@virtually
async def test_an_archive_that_is_read_or_written_during_an_erasure_does_not_bring_them_back(store, home, recorded):
    show, fork, *_ = await stored(store, recorded)
    for session, owner, step, racing in (
        (show, store.log, "commit", lambda: store.resume(show)),
        (fork, store.log, "drop", store.archive_idle),
    ):
        await store.delete(session)
        await store.add(recorded[session == fork])
        if session == fork:
            await store.resume(fork)
            await asyncio.sleep(store.idle.total_seconds())
        stale, original = store.archive.file(session), getattr(owner, step)

        async def overtaken(*given, owner=owner, step=step, original=original, session=session, stale=stale, **named):
            if given[0] == session:
                setattr(owner, step, original)
                await forget(store, THEM.id)
                if step == "drop":
                    store.archive.path(session).write_bytes(stale)
            return await original(*given, **named)

        setattr(owner, step, overtaken)
        await racing()
        assert THEM.id.encode() not in (await store.dump(session)).data
        assert holding(home, *TRACES) == set()


@virtually
async def test_nothing_is_remembered_of_them_and_all_is_of_others(store, home):
    async with open_studio(store) as studio:
        sessions, them = studio.sessions, Viewer(id=THEM.id)
        chat = (await sessions.start(NewSession(work="hashire-merosu", viewer=them, seed=3))).id
        for text in ("ぽぽって呼んで。ヌートリアが好き", RIVER):
            await sessions.ask(chat, NewMessage(text=text))
        show = (await sessions.start(NewSession(mode="live", work="hashire-merosu"))).id
        assert "ぽぽ" in (await sessions.ask(show, message(them, "こんばんは"))).lines[0].text
        await sessions.ask(show, message(OTHER, "ぽぽさんだ！私はカピバラが好き"))
        assert "ヌートリア" in (await sessions.memories.of(THEM.id)).likes
        assert holding(home, "ヌートリア") == {".viewers.sqlite"}

        assert (await forget(store, THEM.id, if_known=True)).deleted == [chat]

        assert holding(home, "ぽぽ", *TRACES) == set()
        assert not re.search("|".join(["ぽぽ", *TRACES]), (await store.dump(show)).data.decode())
        assert await sessions.memories.of(THEM.id) == Remembered()
        assert (await sessions.memories.of(OTHER.id)).likes == ["カピバラ"]
        assert (await sessions.ask(show, message(OTHER, RIVER))).outcome == "answered"
        assert await studio.verify(show) is None


@pytest.mark.parametrize("nobody", ["", " ", "viewer"])
async def test_an_id_that_is_no_one_viewers_is_refused(store, nobody):
    with pytest.raises(Mistake):
        await forget(store, nobody)


@virtually
async def test_a_voiced_show_stops_their_line_discards_the_one_prepared_for_them_and_goes_on(home):
    async with on_air(home, work="hashire-merosu", voice=True) as show:
        await show.post(RIVER)
        await show.play_on(5)
        kept = set(show.sessions.ports.audio.digests(show.id))
        await show.post("こんばんは！", "月見だんご", gift=YEN)
        line = await show.next("line")
        await show.report(line, "started", 0)
        assert "月見だんご" in line.text
        await show.post("ヌートリアって知ってる？", "月見だんご")
        await asyncio.sleep(0.5)
        waiting = await show.post("メロスの妹って何歳？")
        assert [each.opening.cause for each in await show.events("turn.prepared")][-1:] == ["message"]
        spoken = {each.audio for each in await show.events("line.voiced")} - kept

        erasing = asyncio.create_task(forget(show.sessions.store, "月見だんご"))
        assert (await show.next("withdrawn")).turns == [line.turn]
        assert (await show.next("stop")).turn == line.turn
        await show.report(line, "stopped", 100)
        played = await show.play_on(5)
        await erasing

        assert [waiting] in [each.reply_to for each in played]
        assert not any("＊" in each.text or "月見" in each.text for each in played)
        assert kept <= (left := set(show.sessions.ports.audio.digests(show.id)))
        assert spoken
        assert not spoken & left
        assert not re.search("月見|ヌートリア", (await show.sessions.store.dump(show.id)).data.decode())
        assert (await show.sessions.reveal(show.id)).claims
