"""A model's embeddings of passages: made in the background, kept on disk, and used only once a work has them all."""

import asyncio
import hashlib
import io
import logging
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sonna.models.client import Models, within
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE
from sonna.runtime.breaker import CircuitBreaker
from sonna.runtime.clock import now, offload
from sonna.search.index import Index
from sonna.search.qdrant import Collection, open_collection
from sonna.search.ranking import NEAREST, Nearest
from sonna.search.settings import Search
from sonna.search.wordvectors import Floats
from sonna.storage import write_atomically

FORMAT = 1
_BATCH = 20
_FIRST_PAUSE_S = 5.0
_LONGEST_PAUSE_S = 900.0
_OPEN_FOR = timedelta(seconds=30)

log = logging.getLogger(__name__)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Kept:
    """One model's vectors for one work, by the digest of each text, so that an edit costs only what it changed.

    Each batch is a file of its own, so replicas add to the folder without a lock.
    """

    def __init__(self, home: Path, model: str, work_id: str) -> None:
        self._folder = home / "embeddings" / f"v{FORMAT}" / _digest(model)[:16] / work_id
        self._read: set[Path] = set()
        self.vectors: dict[str, Floats] = {}

    def missing(self, texts: Sequence[str]) -> list[str]:
        for path in sorted(set(self._folder.glob("*.npz")) - self._read):
            self._read.add(path)
            try:
                with path.open("rb") as file, np.load(file) as batch:
                    self.vectors |= zip(batch["digests"].tolist(), batch["vectors"], strict=True)
            except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
                log.warning("%s is damaged: its passages are embedded again", path)
        return [text for text in dict.fromkeys(texts) if _digest(text) not in self.vectors]

    def add(self, texts: Sequence[str], vectors: Sequence[Sequence[float]]) -> None:
        digests = [_digest(text) for text in texts]
        array, file = np.array(vectors, np.float32), io.BytesIO()
        np.savez(file, digests=digests, vectors=array)
        write_atomically(self._folder / f"{_digest(''.join(digests))}.npz", file.getvalue(), durable=False)
        self.vectors |= zip(digests, array, strict=True)


@dataclass(slots=True)
class Embedded:
    model: str
    collection: Collection | None = None
    size: int = 0
    task: asyncio.Task[None] | None = field(default=None, repr=False)


class Embeddings:
    def __init__(self, home: Path, models: Models, settings: Search) -> None:
        self._home = home
        self._models = models
        self._settings = settings
        self._works: WeakKeyDictionary[Index, Embedded] = WeakKeyDictionary()
        self._breaker = CircuitBreaker(_OPEN_FOR)

    @property
    def enabled(self) -> bool:
        return self._models.settings().embedder != OFFLINE

    def prepare(self, index: Index) -> Embedded | None:
        """Starts embedding what `index` lacks, and returns at once. None without an embedding model."""
        if (model := self._models.settings().embedder) == OFFLINE:
            return None
        embedded = self._works.get(index)
        if embedded is None or embedded.model != model:
            if embedded and embedded.task:
                embedded.task.cancel()
            embedded = self._works[index] = Embedded(model)
            embedded.task = asyncio.create_task(self._fill(index, embedded))
        return embedded

    async def nearest(self, index: Index, query: str) -> Nearest:
        """Nothing while passages are still missing, or when the query cannot be embedded in time."""
        embedded = self.prepare(index)
        if embedded is None or embedded.collection is None or self._breaker.is_open(now()):
            return ()
        try:
            async with within(self._settings.embedding_timeout_s):
                [vector] = await self._models.embed(embedded.model, [query], query=True)
        except ModelFailure as failure:
            log.info("Searching without embeddings: %s", failure)
            self._breaker.record_failure(now())
            return ()
        if len(vector) != embedded.size:
            return ()
        return await offload(embedded.collection.nearest, np.array(vector, np.float32), NEAREST)

    async def close(self) -> None:
        tasks = [embedded.task for embedded in self._works.values() if embedded.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._works.clear()

    async def _fill(self, index: Index, embedded: Embedded) -> None:
        kept = Kept(self._home, embedded.model, index.work.id)
        texts = [f"{place.scene.title}\n{place.text}".strip() for place in index.places]
        pause_s = _FIRST_PAUSE_S
        while batch := (await offload(kept.missing, texts))[:_BATCH]:
            try:
                await offload(kept.add, batch, await self._models.embed(embedded.model, batch))
                pause_s = _FIRST_PAUSE_S
            except (ModelFailure, OSError) as failure:
                log.warning("Embedding %s failed, and goes on in %.0f s: %s", index.work.id, pause_s, failure)
                await asyncio.sleep(pause_s)
                pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)
        vectors = [kept.vectors[_digest(text)] for text in texts]
        if len({len(vector) for vector in vectors}) > 1:
            log.warning("%s changed its vectors' size: delete %s", embedded.model, self._home / "embeddings")
            return
        name = f"sonna-{index.work.digest[:24]}-{_digest(embedded.model)[:12]}-{FORMAT}"
        collection = await offload(open_collection, self._settings, name, len(vectors[0]))
        await offload(collection.add, range(len(vectors)), np.array(vectors))
        embedded.collection, embedded.size = collection, len(vectors[0])
