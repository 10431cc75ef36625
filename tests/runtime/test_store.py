import json
import os
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.errors import Conflict, Mistake, NotFound
from sonna.events.calls import ModelCalled
from sonna.events.record import Record
from sonna.events.sessions import PinnedWork
from sonna.rehearsal.clock import VIRTUAL_START as T0
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile, export_lines, read_log
from sonna.runtime.service import Ports
from sonna.runtime.store import Store
from sonna.storage import UNFINISHED
from tests.support.files import holding
from tests.support.given import log_of

SESSION = "s0-test"


def exported(path, records, ports):
    path.write_text("".join(f"{line}\n" for line in export_lines(records, ports)), encoding="utf-8")
    return path


@pytest.fixture
def store(log, home):
    return Store(log, Ports.at(home), ["director"])


async def test_an_idle_session_moves_to_the_archive_and_back(store):
    records = log_of("こんにちは")
    await store.log.commit(SESSION, Commit(records, now()))
    await store.archive_idle()
    assert await store.log.sessions() == []
    assert await store.read(SESSION) == records
    assert [(each.last.seq, each.archived) for each in await store.summaries()] == [(2, True)]
    await store.resume(SESSION)
    assert await store.log.read(SESSION) == records


async def test_a_session_with_work_to_do_stays_in_the_log(store):
    await store.log.commit(SESSION, Commit(log_of("こんにちは"), now(), readers=["director"]))
    await store.archive_idle()
    assert await store.log.sessions() == [SESSION]


async def test_deleting_leaves_no_file_with_the_session_in_it(store, home):
    await store.add(LogFile(log_of("ないしょ"), texts=["ないしょ"]))
    await store.resume(SESSION)
    store.ports.audio.put(SESSION, "ないしょ".encode())
    await store.delete(SESSION)
    assert holding(home, "ないしょ") == set()
    with pytest.raises(NotFound):
        await store.read(SESSION)


async def test_what_a_job_or_a_crash_writes_for_a_deleted_session_does_not_stay(store, home):
    await store.add(LogFile(log_of("ないしょ")))
    (home / "archive" / f"{UNFINISHED}left").write_text("ないしょ")
    await store.delete(SESSION)
    Ports.at(home).audio.put(SESSION, "ないしょ".encode())
    assert holding(home, "ないしょ") == set()
    await store.add(LogFile(log_of("ないしょ"), texts=["指示"]))
    assert store.ports.texts.digests(SESSION)


async def test_only_sessions_past_their_retention_expire(store, home):
    for session in ("s0-old", "s0-new"):
        await store.add(LogFile(log_of(session=session)))
    os.utime(home / "archive" / "s0-old.jsonl", (0, 0))
    assert await store.expire(None) == []
    assert await store.expire(timedelta(days=30)) == ["s0-old"]
    assert [each.started.session for each in await store.summaries()] == ["s0-new"]


async def test_an_import_never_replaces_other_records(store):
    assert await store.add(LogFile(log_of("一"))) == await store.add(LogFile(log_of("一"))) == SESSION
    with pytest.raises(Conflict):
        await store.add(LogFile(log_of("二")))
    assert await store.read(SESSION) == log_of("一")


@pytest.mark.parametrize("name", ["", "../x", "s0-{p1}", "s0-a\n", "s0-unknown"])
async def test_what_names_no_session_is_not_found(store, name):
    with pytest.raises(NotFound):
        await store.read(name)


async def test_an_export_carries_its_work_and_prompts_to_another_home(store, tmp_path):
    there = Ports.at(tmp_path / "there")
    work = there.library.get("gongitsune")
    records = log_of(work=PinnedWork(id=work.id, title=work.title, digest=there.library.pin(work)))
    digest = there.texts.put(SESSION, "指示".encode())
    records.append(Record(2, T0, ModelCalled(turn="t1", model="openai:m", role="writer", prompt_digest=digest)))
    await store.add(read_log(exported(tmp_path / "log.jsonl", records, there)))
    assert store.ports.library.pinned(work.digest).title == work.title
    assert store.ports.texts.get(SESSION, digest) == "指示".encode()


@given(st.lists(st.text(), max_size=4))
def test_any_text_survives_an_export_one_record_a_line(tmp_path, texts):
    path = exported(tmp_path / "log.jsonl", log_of(*texts), Ports.at(tmp_path))
    assert len(path.read_text(encoding="utf-8").splitlines()) == len(texts) + 1
    assert read_log(path).records == log_of(*texts)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_an_export_opens_however_an_editor_saved_it(tmp_path, encoding):
    path = exported(tmp_path / "log.jsonl", log_of("こんにちは", cast=()), Ports.at(tmp_path))
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n\r\n").encode(encoding))
    assert read_log(path).records == log_of("こんにちは", cast=())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: [lines[0], lines[1][:-9]], "line 2 is damaged (broken JSON"),
        (lambda lines: [lines[0], lines[2]], "record 2 should be here"),
        (lambda lines: [lines[0], "[]"], "not a JSON object"),
        (lambda lines: [lines[0], json.dumps(json.loads(lines[1]) | {"data": {}})], "message: Field required"),
        (lambda lines: [lines[0].replace(SESSION, "../../x")], "session id"),
        (lambda lines: [], "no records"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(tmp_path, damage, cause):
    path = tmp_path / "log.jsonl"
    path.write_text("\n".join(damage(list(export_lines(log_of("一", "二"), Ports.at(tmp_path))))), encoding="utf-8")
    with pytest.raises(Mistake) as refusal:
        read_log(path)
    assert cause in str(refusal.value)
