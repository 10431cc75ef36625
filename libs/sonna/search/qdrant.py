"""Vectors in Qdrant: its embedded engine, or a server. Every call blocks."""

import contextlib
import logging
import shutil
import tempfile
import threading
import weakref
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Protocol

import qdrant_edge as edge

from sonna.runtime.breaker import CircuitBreaker
from sonna.search.settings import Search
from sonna.search.wordvectors import Floats

if TYPE_CHECKING:
    from qdrant_client import QdrantClient

_BATCH = 256
_SERVER_TIMEOUT_S = 1
_OPEN_FOR = timedelta(seconds=60)

log = logging.getLogger(__name__)


class Collection(Protocol):
    def add(self, numbers: Sequence[int], vectors: Floats) -> None: ...

    def nearest(self, vector: Floats, limit: int) -> list[tuple[int, float]]:
        """Points' numbers and their cosines, nearest first."""


class Embedded:
    """A private shard in a temporary folder, so that any number of processes can share one `SONNA_HOME`."""

    def __init__(self, size: int) -> None:
        folder = tempfile.mkdtemp(prefix="sonna-qdrant-")
        vectors = edge.EdgeVectorParams(size=size, distance=edge.Distance.Cosine)
        config = edge.EdgeConfig(vectors=vectors, wal_enabled=False, max_search_threads=1)
        self._shard = edge.EdgeShard.create(folder, config)
        self._lock = threading.Lock()
        weakref.finalize(self, _discard, self._shard, folder)

    def add(self, numbers: Sequence[int], vectors: Floats) -> None:
        for at in range(0, len(numbers), _BATCH):
            rows = zip(numbers[at : at + _BATCH], vectors[at : at + _BATCH].tolist(), strict=True)
            with self._lock:
                self._shard.update(edge.UpdateOperation.upsert_points([edge.Point(*row) for row in rows]))

    def nearest(self, vector: Floats, limit: int) -> list[tuple[int, float]]:
        with self._lock:
            points = self._shard.query(edge.QueryRequest(limit=limit, query=edge.Query.Nearest(vector.tolist())))
        return [(int(point.id), point.score) for point in points]


def _discard(shard: edge.EdgeShard, folder: str) -> None:
    with contextlib.suppress(Exception):
        shard.close()
    shutil.rmtree(folder, ignore_errors=True)


def connect(settings: Search) -> "QdrantClient":
    from qdrant_client import QdrantClient

    key = settings.qdrant_api_key.get_secret_value() if settings.qdrant_api_key else None
    return QdrantClient(url=settings.qdrant_url, api_key=key, timeout=_SERVER_TIMEOUT_S, check_compatibility=False)


class Served:
    """A collection on a server. While the server fails it finds nothing, and afterwards it is filled again."""

    def __init__(self, settings: Search, name: str, size: int) -> None:
        self._client = connect(settings)
        self._name = name
        self._size = size
        self._batches: list[tuple[Sequence[int], Floats]] = []
        self._sent = 0
        self._breaker = CircuitBreaker(_OPEN_FOR)
        self._lock = threading.Lock()

    def add(self, numbers: Sequence[int], vectors: Floats) -> None:
        with self._lock:
            self._batches += [(numbers[at : at + _BATCH], vectors[at : at + _BATCH]) for at in _steps(numbers)]
            if not self._breaker.is_open(datetime.now(UTC)):
                try:
                    self._send()
                except Exception as error:
                    self._failed(error)

    def nearest(self, vector: Floats, limit: int) -> list[tuple[int, float]]:
        if self._breaker.is_open(datetime.now(UTC)):
            return []
        try:
            with self._lock:
                self._send()
            points = self._client.query_points(self._name, vector.tolist(), limit=limit, with_payload=False).points
        except Exception as error:
            self._failed(error)
            return []
        return [(int(point.id), point.score) for point in points]

    def _send(self) -> None:
        from qdrant_client import models
        from qdrant_client.http.exceptions import UnexpectedResponse

        if self._sent == 0 and not self._client.collection_exists(self._name):
            try:
                shape = models.VectorParams(size=self._size, distance=models.Distance.COSINE)
                self._client.create_collection(self._name, shape)
            except UnexpectedResponse as error:
                if error.status_code != 409:  # Another replica made it first.
                    raise
        for numbers, vectors in self._batches[self._sent :]:
            self._client.upsert(self._name, models.Batch(ids=list(numbers), vectors=vectors.tolist()))
            self._sent += 1

    def _failed(self, error: Exception) -> None:
        log.warning("Qdrant failed (%s): searching without it for %.0f s", type(error).__name__, _OPEN_FOR.seconds)
        self._breaker.record_failure(datetime.now(UTC))
        # It may come back empty.
        self._sent = 0


def _steps(numbers: Sequence[int]) -> range:
    return range(0, len(numbers), _BATCH)


def open_collection(settings: Search, name: str, size: int) -> Collection:
    """`name` must name the content: a point's vector never changes under it."""
    return Served(settings, name, size) if settings.qdrant_url else Embedded(size)
