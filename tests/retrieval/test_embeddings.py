from contextlib import asynccontextmanager

import pytest

from harness.models import Answer, ModelServer
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.clock import now
from sonna.runtime.service import Ports
from sonna.wiring import services
from sonna.works.spoilers import cut
from tests.support.tale import SCENES, tale

# Only the fake model knows that this is about the market.
RIDDLE = "バザールのとこ"


def meaning(text):
    return [1.0, 0.0] if "市場" in text or "バザール" in text else [0.0, 1.0]


@pytest.fixture(params=["openai"])
def server(request, monkeypatch):
    with ModelServer(embed=meaning) as fake:
        fake.configure(monkeypatch, request.param)
        monkeypatch.setenv("SONNA_EMBEDDING_MODEL", f"{request.param}:embedder")
        monkeypatch.setenv("SONNA_EMBEDDING_TIMEOUT_S", "4")
        yield fake


def embedded_texts(server):
    return [text for request in server.calls(kind="embed") for text in request.texts]


async def embed(retrieval, work):
    index = retrieval.index(work)
    await retrieval.embeddings.prepare(index).task
    return index


async def restart_and_embed(home, work):
    async with running(home) as retrieval:
        await embed(retrieval, work)


@asynccontextmanager
async def running(home):
    retrieval = services.retrieval(Ports.at(home))
    try:
        yield retrieval
    finally:
        await retrieval.close()


@pytest.mark.parametrize("server", ["openai", "gemini"], indirect=True)
async def test_embeddings_join_the_ranking_once_they_are_made_and_are_not_waited_for(home, server):
    async with running(home) as retrieval:
        assert await retrieval.embeddings.nearest(retrieval.index(tale()), RIDDLE) == ()
        index = await embed(retrieval, tale())
        with_them, without = await retrieval.rank(index, RIDDLE), await retrieval.rank(index, RIDDLE, seeking=False)
    market = index.spans["market"].start
    assert (with_them.scores - without.scores).argmax() == market == with_them.best


async def test_a_restart_embeds_nothing_again_and_a_wider_limit_only_what_is_new(home, server):
    await restart_and_embed(home, cut(tale(), "prison"))
    assert not any("権兵衛" in text for text in embedded_texts(server))
    await restart_and_embed(home, tale())
    await restart_and_embed(home, tale())
    assert len(embedded_texts(server)) == len(SCENES)


async def test_a_damaged_file_is_embedded_again(home, server):
    await restart_and_embed(home, tale())
    [file] = home.glob("embeddings/**/*.npz")
    file.write_bytes(file.read_bytes()[:40])
    await restart_and_embed(home, tale())
    assert len(embedded_texts(server)) == 2 * len(SCENES)


def test_passages_are_embedded_within_the_quota_and_through_failures(home, server, monkeypatch):
    monkeypatch.setenv("SONNA_EMBEDDINGS_PER_MINUTE", "2")
    failures = [Answer(status=500)]
    server.embed = lambda text: failures.pop() if failures else meaning(text)

    async def minutes_taken():
        began = now()
        await restart_and_embed(home, tale())
        return (now() - began).total_seconds() / 60

    assert run_virtually(minutes_taken()) >= len(SCENES) / 2 - 1
    assert len(set(embedded_texts(server))) == len(SCENES)


async def test_a_query_that_cannot_be_embedded_is_answered_by_its_words(home, server):
    async with running(home) as retrieval:
        index = await embed(retrieval, tale())
        server.embed = lambda text: Answer(status=500)
        rankings = [await retrieval.rank(index, "牢屋のとこ") for _ in range(2)]
    assert [index.places[ranking.best].scene.id for ranking in rankings] == ["prison", "prison"]
    assert embedded_texts(server).count("牢屋のとこ") == 1
