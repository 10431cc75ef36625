import io
import json
from zipfile import ZipFile

import pytest

from harness.commands import sonna
from sonna.errors import Conflict, Mistake
from sonna.events.sessions import PinnedWork
from sonna.runtime.backup import back_up
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile
from sonna.runtime.restore import restore
from sonna.runtime.service import Ports
from sonna.runtime.store import Store
from sonna.wiring.studio import memory_store
from tests.support.given import log_of
from tests.support.works import WORK

LIVE, OLD = "s0-live", "s0-old"


def files_in(home):
    found = (path for path in home.rglob("*") if path.is_file() and path.name[0] != ".")
    return {str(path.relative_to(home)): path.read_bytes() for path in found}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
async def origin(tmp_path):
    store = memory_store(tmp_path / "origin")
    await store.add(LogFile(log_of("むかし", session=OLD), texts=["指示"]))
    await store.log.commit(LIVE, Commit(log_of("一", "二", session=LIVE), now()))
    store.ports.audio.put(LIVE, b"RIFF")
    for name in ("works/a/work.json", "cast/ナギ/笑顔.png", "channels/a.json", "dictionary.csv"):
        write(store.ports.home / name, name)
    return store


async def saved(store, **options):
    await back_up(store, file := io.BytesIO(), **options)
    return file


@pytest.fixture
async def backup(origin):
    return await saved(origin)


@pytest.fixture
def store(log, home):
    return Store(log, Ports.at(home), ["director"])


async def test_a_restore_brings_back_every_file_and_session_and_wakes_those_that_were_in_use(origin, backup, store):
    await restore(store, backup, "b")
    assert files_in(store.ports.home) == files_in(origin.ports.home)
    assert [await store.read(each) for each in (LIVE, OLD)] == [await origin.read(each) for each in (LIVE, OLD)]
    assert await store.log.sessions() == [LIVE]
    assert not await store.log.drop(LIVE, ["director"], seen=3), "the director has no timer in it"
    again = await restore(store, backup, "b")
    assert again.sessions == again.files == []


@pytest.mark.parametrize(("here", "after"), [("一", "一二"), ("一二三", "一二三")])
async def test_of_a_session_that_is_on_both_sides_the_longer_stays(backup, store, here, after):
    await store.log.commit(LIVE, Commit(log_of(*here, session=LIVE), now()))
    await restore(store, backup, "b")
    assert await store.read(LIVE) == log_of(*after, session=LIVE)


async def test_what_differs_refuses_the_whole_restore_until_it_may_be_replaced(origin, backup, store, home):
    write(home / "dictionary.csv", "edited since")
    await store.add(LogFile(log_of("べつ", session=OLD), texts=["指示", "べつの指示"]))
    before = files_in(home)
    with pytest.raises(Conflict, match=f"dictionary.csv, {OLD}"):
        await restore(store, backup, "b")
    assert (files_in(home), await store.log.sessions()) == (before, [])
    await restore(store, backup, "b", replace=True)
    assert files_in(home) == files_in(origin.ports.home)


async def test_a_damaged_archive_stops_no_backup_and_is_mended_from_one(origin, backup):
    write(origin.ports.home / f"archive/{OLD}.jsonl", "{")
    assert ZipFile(await saved(origin)).read(f"sessions/{OLD}.jsonl") == b"{"
    await restore(origin, backup, "b", replace=True)
    assert await origin.read(OLD) == log_of("むかし", session=OLD)


async def test_an_archive_that_was_saved_damaged_is_named_stays_noticed_and_replaces_nothing(origin, backup, store):
    origin.archive.path(OLD).write_bytes(origin.archive.file(OLD).rpartition(b'{"seq":2')[0])
    [named] = (await back_up(origin, damaged := io.BytesIO())).damage
    assert f"{OLD}.jsonl is damaged" in named
    assert list((await restore(store, damaged, "b")).damage) == [OLD]
    with pytest.raises(Mistake, match="cut off"):
        await store.read(OLD)
    for each in (backup, damaged):
        await restore(store, each, "b", replace=True)
        assert await store.read(OLD) == log_of("むかし", session=OLD)


async def test_a_backup_holds_the_pins_that_its_sessions_use_and_mends_them(origin):
    library = origin.ports.library
    library.pin(library.get("gongitsune"))
    await origin.add(LogFile(log_of(work=PinnedWork(id="tale", title="物語", digest=WORK.digest)), WORK))
    whole, pin = await saved(origin), f"pinned-works/{WORK.digest}.json"
    assert [name for name in ZipFile(whole).namelist() if name.startswith("pinned")] == [pin]
    write(origin.ports.home / pin, "{")
    [named] = (await back_up(origin, io.BytesIO())).damage
    assert f"{pin} is damaged" in named
    assert (await restore(origin, whole, "b")).files == [pin]


async def test_a_linked_folder_is_saved_by_its_content_and_audio_only_if_wanted(origin, tmp_path):
    write(tmp_path / "drafts/work.json", "{}")
    (origin.ports.home / "works/b").symlink_to(tmp_path / "drafts")
    (origin.ports.home / "works/loop").symlink_to(origin.ports.home / "works")
    names = ZipFile(await saved(origin, audio=False)).namelist()
    assert [name for name in names if name.startswith(("works", "audio"))] == ["works/a/work.json", "works/b/work.json"]


async def test_any_damage_to_a_backup_is_refused_before_anything_is_written(origin, backup, tmp_path):
    whole = backup.getvalue()
    # The table of contents has no checksum, so it is damaged more densely.
    places = [*range(0, len(whole), 41), *range(whole.index(b"PK\x01\x02"), len(whole), 3)]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for number, data in enumerate([b"", whole[:-1], whole[: len(whole) // 2], *flipped]):
        store = memory_store(tmp_path / str(number))
        try:
            await restore(store, io.BytesIO(data), "b")
        except Mistake:
            assert (files_in(store.ports.home), await store.ids()) == ({}, [])
        else:
            assert files_in(store.ports.home) == files_in(origin.ports.home)
            assert await store.ids() == [LIVE, OLD]


@pytest.mark.parametrize(
    "name", ["../x", "/x", "works/../../x", ".env", "sonna.toml", "redis/dump.rdb", "audio/s0-a/x"]
)
async def test_a_file_outside_the_folders_of_a_backup_refuses_it(backup, home, name):
    with ZipFile(backup, "a") as edited:
        edited.writestr(name, "x")
    with pytest.raises(Mistake, match="does not belong"):
        await restore(memory_store(home), backup, "b")


async def test_a_backup_from_a_later_sonna_says_so(home):
    with ZipFile(file := io.BytesIO(), "w") as later:
        later.writestr("backup.json", json.dumps({"format": 2}))
    with pytest.raises(Mistake, match="upgrade Sonna"):
        await restore(memory_store(home), file, "b")


def test_the_commands_keep_secrets_out_overwrite_no_backup_and_apply_no_setting(home, tmp_path, monkeypatch):
    write(home / ".env", "GEMINI_API_KEY=hunter2\nSONNA_QDRANT_URL=http://a:hunter2@127.0.0.1\n")
    write(home / "sonna.toml", 'retention_days = 30\ntoken = "hunter2"\n')
    write(home / "dictionary.csv", "猫,ネコ")
    assert "GEMINI_API_KEY, SONNA_QDRANT_URL, SONNA_TOKEN" in sonna("backup", "b.zip").stderr
    with ZipFile(tmp_path / "b.zip") as made:
        assert not [name for name in made.namelist() if b"hunter2" in made.read(name)]
    assert (tmp_path / "b.zip").stat().st_mode & 0o077 == 0
    assert sonna("backup", "b.zip").returncode == 2

    monkeypatch.setenv("SONNA_HOME", str(tmp_path / "new"))
    restored = sonna("restore", "b.zip")
    assert ("Files: 1" in restored.stdout, "SONNA_RETENTION_DAYS=30" in restored.stderr) == (True, True)
    assert {path.name for path in (tmp_path / "new").iterdir()} == {"dictionary.csv", "redis"}
