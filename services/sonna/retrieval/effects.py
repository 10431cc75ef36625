"""Searches a session's work, as far as its spoiler limit."""

from collections.abc import AsyncIterator, Iterator, Sequence
from weakref import WeakSet

from sonna.events.event import Event
from sonna.events.scenes import SceneRetrieved
from sonna.events.sessions import PinnedWork
from sonna.models.client import Models
from sonna.retrieval.embeddings import Embeddings
from sonna.retrieval.finding import advance, find
from sonna.retrieval.material import with_material
from sonna.retrieval.request import Lookup
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.search import cache
from sonna.search.index import Index
from sonna.search.query import read_query
from sonna.search.ranking import Ranking, rank
from sonna.search.settings import Search
from sonna.works.work import Work

_PREFETCHED_WORDS = 3000
"""An index remembers the matches of not many more."""


class Retrieval:
    def __init__(self, ports: Ports, models: Models, settings: Search) -> None:
        self._library = ports.library
        self._settings = settings
        self._prefetched = WeakSet[Index]()
        self._models = models
        self.embeddings = Embeddings(ports.home, self._models, self._settings)

    async def open(self) -> None:
        await offload(cache.warm)

    async def run(self, session: str, kind: str, request: Lookup) -> AsyncIterator[Sequence[Event]]:
        yield [await self.retrieve(kind, request)]

    async def close(self) -> None:
        await self.embeddings.close()
        await self._models.close()

    def prefetch(self, work: PinnedWork) -> Iterator[object]:
        """The index; and of a short work each passage's words, since a new scene's passage is searched for in turn."""
        index = self.index(self._library.pinned(work.digest, work.up_to))
        if index not in self._prefetched and len(index.vocabulary.keys) <= _PREFETCHED_WORDS:
            self._prefetched.add(index)
            for place in index.places:
                yield [index.matches(term) for term in read_query(index.names, place.text).terms]

    async def retrieve(self, kind: str, lookup: Lookup) -> SceneRetrieved:
        index = await offload(lambda: self.index(self._library.pinned(lookup.work.digest, lookup.work.up_to)))
        if kind == "advance":
            found, ranking = await offload(advance, index, lookup), None
        else:
            ranking = await self.rank(index, lookup.query, seeking=lookup.current is None or lookup.may_move)
            found = await offload(find, index, lookup, ranking)
        return await offload(with_material, index, lookup, ranking, found) if lookup.wants_material else found

    async def rank(self, index: Index, text: str, *, seeking: bool = True) -> Ranking:
        """A turn that stays in its scene is not `seeking`, and spends no embedding call."""
        keyless = await offload(cache.ranking_of, index, text)
        query = keyless.query
        nearest = await self.embeddings.nearest(index, query.text) if seeking and query.terms else ()
        return await offload(rank, index, query, nearest) if nearest else keyless

    def index(self, work: Work) -> Index:
        return cache.index_of(work, self._settings)
