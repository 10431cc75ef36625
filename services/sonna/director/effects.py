"""Reads messages with Sudachi, and finds in the work how far a viewer says that they have come."""

from collections.abc import AsyncIterator, Iterator, Sequence

from sonna.director.limits.moves import Move, fears_spoilers, move
from sonna.director.limits.places import Places
from sonna.director.limits.reading import classifier
from sonna.director.reading import read
from sonna.director.rules import Unread
from sonna.events.event import Event
from sonna.events.limits import LimitRead, LimitSet
from sonna.events.messages import MessageRead
from sonna.japanese.personal import question_in
from sonna.runtime.clock import compute, offload
from sonna.runtime.service import Ports
from sonna.search.cache import index_of
from sonna.search.settings import Search

_WARY = ("ahead", "checking", "waiting", "holding")


class Reader:
    def __init__(self, ports: Ports, search: Search) -> None:
        self._library = ports.library
        self._search = search

    async def open(self) -> None:
        await offload(read, "準備ができました")
        await offload(classifier, "stances")

    async def run(self, session: str, kind: str, request: Unread) -> AsyncIterator[Sequence[Event]]:
        yield await compute(lambda: list(self._read(request)))

    async def close(self) -> None:
        return None

    def _read(self, unread: Unread) -> Iterator[Event]:
        for name, text, exchanges in unread.messages:
            moved = self._move(text, unread)
            if moved and moved.limit != unread.limit:
                yield LimitSet(message=name, limit=moved.limit)
            yield MessageRead(message=name, features=read(text, exchanges), limit=moved.read if moved else None)

    def _move(self, text: str, unread: Unread) -> Move | None:
        if unread.work is None:
            return None
        if unread.live:
            return Move(LimitRead(outcome="shared"), unread.limit) if fears_spoilers(text) else None
        work = self._library.pinned(unread.work.digest)
        places = Places(work, lambda: index_of(work, self._search))
        moved = move(text, places, unread.limit, unread.earlier, finished=unread.finished) if places.story else None
        # 「私の名前わかる？」 asks about the viewer, and so nothing of what lies ahead.
        return None if moved and moved.read.outcome in _WARY and question_in(text) else moved
