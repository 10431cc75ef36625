import gc
import tempfile
from datetime import timedelta

import numpy as np
import pytest

from sonna.cli.checks.qdrant import check
from sonna.search import qdrant
from sonna.search.index import Index
from sonna.search.query import read_query
from sonna.search.ranking import rank
from sonna.search.settings import Search
from tests.support.qdrant import QdrantServer
from tests.support.tale import SCENES, tale

pytestmark = pytest.mark.slow

AXES = np.eye(3, dtype=np.float32)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(qdrant, "_SERVER_TIMEOUT_S", 60)
    with QdrantServer() as running:
        yield running


def best(index, text):
    return index.places[rank(index, read_query(index.names, text)).best].scene.id


@pytest.mark.parametrize("served", [False, True])
def test_a_collection_gives_the_nearest_points_first(server, served):
    collection = qdrant.open_collection(Search(qdrant_url=server.url if served else None), "axes", 3)
    collection.add([4, 5, 6], AXES)
    assert collection.nearest(np.array([0, 0.6, 0.8], np.float32), 2) == [
        (6, pytest.approx(0.8)),
        (5, pytest.approx(0.6)),
    ]


def test_an_embedded_collection_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    collection = qdrant.Embedded(3)
    assert list(tmp_path.glob("sonna-qdrant-*"))
    del collection
    gc.collect()
    assert not list(tmp_path.glob("sonna-qdrant-*"))


def test_with_a_server_the_vectors_are_kept_and_searched_there(server):
    assert best(Index(tale(), Search(qdrant_url=server.url)), "牢屋のとこ") == "prison"
    assert [len(points) for points in server.collections.values()] == [len(SCENES)]
    assert server.queries == 1


def test_search_goes_on_while_the_server_is_down_and_refills_it_afterwards(server, monkeypatch):
    monkeypatch.setattr(qdrant, "_OPEN_FOR", timedelta())
    index = Index(tale(), Search(qdrant_url=server.url))
    server.down, server.collections = True, {}
    assert best(index, "牢屋のとこ") == "prison"
    server.down = False
    assert best(index, "牢屋のとこ") == "prison"
    assert [len(points) for points in server.collections.values()] == [len(SCENES)]


async def test_the_doctor_checks_the_embedded_engine():
    assert [finding.ok for finding in await check(None)] == [True]


@pytest.mark.filterwarnings("ignore:Api key is used with an insecure connection")
async def test_the_doctor_tells_a_wrong_key_from_a_server_that_is_down(server, monkeypatch):
    monkeypatch.setenv("SONNA_QDRANT_URL", server.url)
    server.key = "right"
    assert "SONNA_QDRANT_API_KEY" in (await check(None))[0].mend
    monkeypatch.setenv("SONNA_QDRANT_API_KEY", "right")
    assert (await check(None))[0].ok
    server.down = True
    assert "SONNA_QDRANT_URL" in (await check(None))[0].mend
