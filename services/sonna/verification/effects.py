"""The exact rules read each line, and the checker each draft."""

from collections.abc import AsyncIterator, Iterator, Sequence

from sonna.claims.verifier import verifier_for
from sonna.events.event import Event
from sonna.events.sessions import PinnedWork
from sonna.verification.checking import Checking
from sonna.verification.model_reader import ModelReader
from sonna.verification.requests import CheckRequest, LineRequest
from sonna.works.library import Library


class Verification:
    def __init__(self, library: Library, reading: ModelReader, checking: Checking) -> None:
        self._library = library
        self._reading, self._checking = reading, checking

    async def open(self) -> None:
        await self._reading.open()
        await self._checking.open()

    def run(self, session: str, kind: str, request: LineRequest | CheckRequest) -> AsyncIterator[Sequence[Event]]:
        if isinstance(request, CheckRequest):
            return self._checking.run(session, request)
        return self._reading.run(session, kind, request)

    def prefetch(self, expected: tuple[PinnedWork, tuple[str, ...]]) -> Iterator[None]:
        work, before = expected
        yield from verifier_for(self._library.pinned(work.digest, work.up_to)).read_ahead(before)

    async def close(self) -> None:
        await self._reading.close()
        await self._checking.close()
