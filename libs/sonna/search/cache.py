"""The indexes of this process, which `topic` and `retrieval` share. Each is built once, and the oldest is dropped."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import Future
from weakref import WeakKeyDictionary

from sonna.search.index import Index
from sonna.search.query import read_query
from sonna.search.ranking import Ranking, rank
from sonna.search.settings import Search
from sonna.search.thesaurus import thesaurus
from sonna.search.wordvectors import word_vectors
from sonna.works.work import Work

_MAX_INDEXES = 16
_MAX_RANKINGS = 64
_MAX_RANKED_PASSAGES = 200

_lock = threading.Lock()
_indexes: OrderedDict[tuple[str, Search], Future[Index]] = OrderedDict()
_of_passages = WeakKeyDictionary[Index, dict[str, Ranking]]()
_rankings = WeakKeyDictionary[Index, dict[str, Ranking]]()


def index_of(work: Work, settings: Search) -> Index:
    """Blocks while the index is built. Building one holds up no search of another."""
    key = (work.digest, settings)
    mine: Future[Index] = Future()
    with _lock:
        future = _indexes.setdefault(key, mine)
        _indexes.move_to_end(key)
        if len(_indexes) > _MAX_INDEXES:
            _indexes.popitem(last=False)
    if future is mine:
        try:
            mine.set_result(Index(work, settings))
        except Exception as error:
            with _lock:
                _indexes.pop(key, None)
            mine.set_exception(error)
    return future.result()


def ranking_of(index: Index, text: str) -> Ranking:
    """Without a model's embeddings. The latest are kept, since both services rank the same message."""
    with _lock:
        kept = _rankings.setdefault(index, {})
        ranking = kept.get(text) or _of_passages.get(index, {}).get(text)
    if ranking is None:
        ranking = rank(index, read_query(index.names, text))
        with _lock:
            kept[text] = ranking
            if len(kept) > _MAX_RANKINGS:
                del kept[next(iter(kept))]
    return ranking


def rank_passages(index: Index) -> Iterator[None]:
    """Ranks a short work for each of its own passages, one at a step, and keeps those rankings with the index."""
    with _lock:
        kept = _of_passages.setdefault(index, {})
    for place in index.places if len(index.places) <= _MAX_RANKED_PASSAGES else ():
        if place.text not in kept:
            kept[place.text] = rank(index, read_query(index.names, place.text))
            yield


def warm() -> None:
    """Loads what every index needs. A work's own index waits for its first message."""
    word_vectors()
    thesaurus()
