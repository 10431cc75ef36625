"""The indexed logs of the few sessions that an operator is looking at."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from sonna.events.record import Record
from sonna.reports.history import index
from sonna.reports.history.index import History
from sonna.runtime.clock import offload
from sonna.runtime.log import PAGE, no_such_session
from sonna.runtime.logfile import has_erasure
from sonna.runtime.store import Store

MAX_KEPT = 4
KEEP_S = 300.0


@dataclass(eq=False)
class _Kept:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    history: History | None = None
    archived_bytes: int | None = None
    """Of the archive that has been folded."""
    begun_at: int = 0
    """The log's length when it was last folded from its start. Erasures up to there are in what has been folded."""
    expiry: asyncio.TimerHandle | None = None

    @property
    def length(self) -> int:
        return len(self.history.records) if self.history else 0

    def fold(self, records: Sequence[Record], length: int) -> None:
        """`length` is the whole log's. After a new erasure it drops everything, to be folded again."""
        if self.history is None:
            self.begun_at = length
        elif has_erasure(record for record in records if record.seq > self.begun_at):
            self.history = None
            return
        for record in records:
            if self.history is None:
                self.history = index.begin(record)
            else:
                index.evolve(self.history, record)


class Histories:
    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        """The least recently used first."""

    async def of(self, store: Store, session: str) -> History:
        """Up to date, having read only what is new. Looking at an archived session leaves it in the archive."""
        length, archived_bytes = await store.log.length(session), store.archive.size(session)
        if not length and archived_bytes is None:
            self._forget(session)
            raise no_such_session(session)
        kept = self._keep(session)
        async with kept.lock:
            if length:
                await _follow_log(kept, store, session, length)
            elif archived_bytes != kept.archived_bytes:
                await _follow_archive(kept, await offload(store.archive.records, session))
                kept.archived_bytes = archived_bytes
        return kept.history or await self.of(store, session)

    def _keep(self, session: str) -> _Kept:
        kept = self._kept[session] = self._forget(session) or _Kept()
        kept.expiry = asyncio.get_running_loop().call_later(KEEP_S, self._forget, session)
        if len(self._kept) > MAX_KEPT:
            self._forget(next(iter(self._kept)))
        return kept

    def _forget(self, session: str) -> _Kept | None:
        if (kept := self._kept.pop(session, None)) and kept.expiry:
            kept.expiry.cancel()
        return kept


async def _follow_log(kept: _Kept, store: Store, session: str, length: int) -> None:
    _check(kept, await store.log.read(session, kept.length - 1, 1) if kept.length else [])
    while kept.length < length and (records := await store.log.read(session, kept.length, PAGE)):
        kept.fold(records, length)


async def _follow_archive(kept: _Kept, records: Sequence[Record]) -> None:
    _check(kept, list(records[kept.length - 1 : kept.length]))
    while page := records[kept.length : kept.length + PAGE]:
        kept.fold(page, len(records))
        await asyncio.sleep(0)


def _check(kept: _Kept, stored: list[Record]) -> None:
    """Starts again if the last folded record is not the stored one: a failover lost it, or an import replaced it."""
    if kept.history and kept.history.records[-1:] != stored:
        kept.history = kept.archived_bytes = None
