"""The exact rules read each line, and the checker each draft."""

from collections.abc import AsyncIterator, Sequence

from sonna.events.event import Event
from sonna.verification.checking import Checking
from sonna.verification.model_reader import ModelReader
from sonna.verification.requests import CheckRequest, LineRequest


class Verification:
    def __init__(self, reading: ModelReader, checking: Checking) -> None:
        self._reading, self._checking = reading, checking

    async def open(self) -> None:
        await self._reading.open()
        await self._checking.open()

    def run(self, session: str, kind: str, request: LineRequest | CheckRequest) -> AsyncIterator[Sequence[Event]]:
        if isinstance(request, CheckRequest):
            return self._checking.run(session, request)
        return self._reading.run(session, kind, request)

    async def close(self) -> None:
        await self._reading.close()
        await self._checking.close()
