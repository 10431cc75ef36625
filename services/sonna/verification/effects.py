"""The exact rules read each line, and the checker each draft."""

from collections.abc import AsyncIterator, Sequence

from sonna.events.event import Event
from sonna.runtime.service import Effects, Ports
from sonna.verification.checking import Checking
from sonna.verification.model_reader import ModelReader
from sonna.verification.reading import Reading
from sonna.verification.requests import CheckRequest, LineRequest


class Verification:
    def __init__(self, ports: Ports) -> None:
        self._reading, self._checking = ModelReader(ports, Reading(ports.library)), Checking(ports)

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


def build(ports: Ports) -> Effects:
    return Verification(ports)
