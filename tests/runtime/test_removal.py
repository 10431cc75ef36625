import dataclasses
import json
import os
import shutil

import pytest

from sonna.errors import Conflict, NotFound
from sonna.events.sessions import PinnedWork
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile
from sonna.runtime.removal import delete_with_forks, release_pins, remove_work
from sonna.wiring.studio import memory_store
from tests.support.files import holding
from tests.support.given import log_of
from tests.support.works import WORK

FORKS = {"s0-a": None, "s0-b": "s0-a", "s0-c": "s0-b", "s0-d": "s0-c", "s0-e": "s0-a"}


@pytest.fixture
def store(home):
    return memory_store(home)


async def keep(store, session, text="ないしょ", trace="one", *, archived=True, **started):
    first, *rest = log_of(text, session=session, **started)
    records = [dataclasses.replace(first, traceparent=trace), *rest]
    await (store.add(LogFile(records)) if archived else store.log.commit(session, Commit(records, now())))


def pinned(store, work):
    return PinnedWork(id=work.id, title=work.title, digest=store.ports.library.pin(work))


@pytest.mark.parametrize("named", FORKS)
async def test_deleting_any_session_of_a_conversation_deletes_its_text_in_every_fork(store, home, named):
    for session, origin in FORKS.items():
        await keep(store, session, trace=None, forked_from=origin, archived=session != "s0-c")
    await keep(store, "s0-other", "べつ", trace=None)
    assert await delete_with_forks(store, named) == list(FORKS)
    assert (await store.ids(), holding(home, "ないしょ")) == (["s0-other"], set())


async def test_forks_are_found_across_sessions_that_have_expired_or_are_damaged(store):
    for session, origin in FORKS.items():
        await keep(store, session, forked_from=origin)
    await keep(store, "s0-other", trace="another")
    await store.delete("s0-b")
    await store.delete("s0-c")
    store.archive.path("s0-e").write_bytes(b"\0" + store.archive.file("s0-e"))
    assert await delete_with_forks(store, "s0-a") == ["s0-a", "s0-d", "s0-e"]


async def test_a_fork_that_is_written_just_after_its_origin_was_deleted_does_not_stay(store):
    await keep(store, "s0-a")
    await delete_with_forks(store, "s0-a")
    with pytest.raises(NotFound):
        await store.add_fork(log_of("ないしょ", session="s0-b", forked_from="s0-a"))
    assert await store.ids() == []


async def test_a_session_that_does_not_exist_takes_no_fork_with_it(store):
    await keep(store, "s0-b", forked_from="s0-a")
    with pytest.raises(NotFound):
        await delete_with_forks(store, "s0-a")
    assert await store.ids() == ["s0-b"]


async def test_a_removed_work_stays_only_for_as_long_as_a_session_uses_it(store, home):
    library, edited = store.ports.library, type(WORK)(**WORK.model_dump() | {"title": "別の物語"})
    library.save(edited)
    unused = pinned(store, edited)
    await keep(store, "s0-a", work=(used := pinned(store, WORK)))
    for name, text in {
        "embeddings/v1/model/tale/0.npz": "vectors",
        "embeddings/v1/model/gongitsune/0.npz": "kept",
        "read-facts/0.txt": json.dumps({"facts": [{"quote": "太郎は起きた"}]}),
        "read-facts/1.txt": json.dumps({"facts": [{"quote": "kept"}]}),
    }.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)

    assert await remove_work(store, "tale") == ["s0-a"]
    assert ("tale" in library.paths(), unused.digest in library.pin_ages_s()) == (False, False)
    assert library.mend_pin(used.digest) is False
    await delete_with_forks(store, "s0-a")
    assert holding(home, "太郎") == holding(home, "vectors") == holding(home, 'quote": "\\u') == set()
    assert holding(home, "kept") == {"embeddings", "read-facts"}


async def test_the_pin_of_a_work_whose_folder_was_deleted_goes_once_it_is_old(store, home):
    library = store.ports.library
    path, digest = library.save(WORK), library.pin(WORK)
    shutil.rmtree(path.parent)
    await release_pins(store)
    assert list(library.pin_ages_s()) == [digest], "a session may be about to start on it"
    os.utime(home / "pinned-works" / f"{digest}.json", (0, 0))
    await release_pins(store)
    assert library.pin_ages_s() == {}


async def test_only_an_added_work_is_removed_and_of_a_linked_one_only_the_link(store, home, tmp_path):
    for name, refusal in {"gongitsune": Conflict, "none": NotFound, "..": NotFound, "": NotFound}.items():
        with pytest.raises(refusal):
            await remove_work(store, name)
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts/work.json").write_text("broken")
    (home / "works").mkdir(parents=True)
    (home / "works/gongitsune").symlink_to(tmp_path / "drafts")
    await remove_work(store, "gongitsune")
    assert store.ports.library.get("gongitsune").title == "ごん狐"
    assert (tmp_path / "drafts/work.json").exists()
