"""Searches a session's work, as far as its spoiler limit."""

from collections.abc import AsyncIterator, Iterator, Sequence

from sonna.events.event import Event
from sonna.events.scenes import SceneRetrieved
from sonna.events.sessions import PinnedWork
from sonna.models.client import Models
from sonna.retrieval import facts
from sonna.retrieval.embeddings import Embeddings
from sonna.retrieval.finding import advance, find
from sonna.retrieval.material import with_material
from sonna.retrieval.request import Lookup
from sonna.runtime.clock import compute, offload
from sonna.runtime.service import Ports
from sonna.search import cache, excerpts
from sonna.search.index import Index
from sonna.search.ranking import Ranking, rank
from sonna.search.settings import Search
from sonna.works.work import Work


class Retrieval:
    def __init__(self, ports: Ports, models: Models, settings: Search) -> None:
        self._library = ports.library
        self._settings = settings
        self._models = models
        self.embeddings = Embeddings(ports.home, self._models, self._settings)

    async def open(self) -> None:
        await offload(cache.warm)

    async def run(self, session: str, kind: str, request: Lookup) -> AsyncIterator[Sequence[Event]]:
        yield [await self.retrieve(kind, request)]

    async def close(self) -> None:
        await self.embeddings.close()
        await self._models.close()

    def prefetch(self, expected: tuple[PinnedWork, str]) -> Iterator[None]:
        work, context = expected
        index = self._index_of(work)
        if context:
            cache.ranking_of(index, context)
        # `yield from` would close the index's steps, which every session shares, with this generator.
        for _ in index.derived(_read_ahead):
            yield

    async def retrieve(self, kind: str, lookup: Lookup) -> SceneRetrieved:
        if not self.embeddings.enabled:
            return await compute(self._keyless, kind, lookup)
        index = await offload(self._index_of, lookup.work)
        seeking = lookup.current is None or lookup.may_move
        ranking = None if kind == "advance" else await self.rank(index, lookup.query, seeking=seeking)
        return await offload(_retrieved, index, lookup, ranking)

    async def rank(self, index: Index, text: str, *, seeking: bool = True) -> Ranking:
        """A turn that stays in its scene is not `seeking`, and spends no embedding call."""
        keyless = await offload(cache.ranking_of, index, text)
        query = keyless.query
        nearest = await self.embeddings.nearest(index, query.text) if seeking and query.terms else ()
        return await offload(rank, index, query, nearest) if nearest else keyless

    def _keyless(self, kind: str, lookup: Lookup) -> SceneRetrieved:
        index = self._index_of(lookup.work)
        return _retrieved(index, lookup, None if kind == "advance" else cache.ranking_of(index, lookup.query))

    def _index_of(self, work: PinnedWork) -> Index:
        return self.index(self._library.pinned(work.digest, work.up_to))

    def index(self, work: Work) -> Index:
        return cache.index_of(work, self._settings)


def _read_ahead(index: Index) -> Iterator[None]:
    """A new scene's passage is searched for in its turn, for a model's material."""
    yield from cache.rank_passages(index)
    yield from excerpts.read_ahead(index)
    yield from facts.read_ahead(index)


def _retrieved(index: Index, lookup: Lookup, ranking: Ranking | None) -> SceneRetrieved:
    found = find(index, lookup, ranking) if ranking else advance(index, lookup)
    return with_material(index, lookup, ranking, found) if lookup.wants_material else found
