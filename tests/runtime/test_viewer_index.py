"""The index of viewers follows the logs, and can be lost."""

import dataclasses

import pytest

from sonna.events.messages import Viewer
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile
from sonna.runtime.service import Ports
from sonna.runtime.store import Store
from tests.support.given import log_of


@pytest.fixture
def store(log, home):
    return Store(log, Ports.at(home), [])


def visit(viewer, session):
    first, posted = log_of('"viewer":"u9"', session=session)
    return [first, dataclasses.replace(posted, event=posted.event.model_copy(update={"viewer": Viewer(id=viewer)}))]


async def visited(store, viewer):
    return sorted(row.session for row in (await store.visits(viewer))[viewer])


async def test_it_follows_importing_deleting_and_restoring(store):
    assert await visited(store, "u1") == []
    for viewer, session in (("u1", "s0-a"), ("u2", "s0-b"), ("u1", "s0-c")):
        await store.add(LogFile(visit(viewer, session)))
    assert await visited(store, "u1") == ["s0-a", "s0-c"]
    dump = await store.dump("s0-a")
    await store.delete("s0-a")
    assert await visited(store, "u1") == ["s0-c"]
    await store.put_back("s0-a", dump)
    assert await visited(store, "u1") == ["s0-a", "s0-c"]
    assert await visited(store, "u9") == []


async def test_a_lost_index_is_made_again_from_the_archive_and_the_log(store, home):
    await store.add(LogFile(visit("u1", "s0-a")))
    await store.visits("u1")
    await store.log.commit("s0-b", Commit(visit("u1", "s0-b"), now()))
    (home / ".viewers.sqlite").unlink()
    assert await visited(store, "u1") == ["s0-a", "s0-b"]


@pytest.mark.parametrize("how", ["forget", "delete"])
async def test_a_summary_that_is_removed_leaves_the_file_and_does_not_come_back(store, home, how):
    await store.add(LogFile(visit("u1", "s0-a")))
    await store.visits("u1")
    store.viewers.summarise("s0-a", "1", {"u1": "ゆうき" * 3000})
    assert "ゆうき".encode() in (home / ".viewers.sqlite").read_bytes()
    if how == "forget":
        store.viewers.forget("u1")
    else:
        await store.delete("s0-a")
    store.viewers.summarise("s0-a", "2", {"u1": "ゆうき"})
    assert not any("ゆうき".encode() in path.read_bytes() for path in home.glob(".viewers*"))
