"""Parses and reads lines, off the event loop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from weakref import WeakValueDictionary

from sonna.claims.verifier import Verifier, verifier_for
from sonna.events.event import Event
from sonna.events.verdicts import LineParsed, LineRead
from sonna.japanese.parsing import language
from sonna.runtime.clock import compute, offload
from sonna.verification.requests import PARSE, LineRequest
from sonna.works.library import Library


class Reading:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._queues = WeakValueDictionary[str, asyncio.Lock]()

    async def open(self) -> None:
        await offload(language)

    async def run(self, session: str, kind: str, request: LineRequest) -> AsyncIterator[Sequence[Event]]:
        # Threads share one interpreter, so a session's lines are read in turn: its audience waits for the first.
        async with self._queues.setdefault(session, asyncio.Lock()):
            result = await compute(self._parse if kind == PARSE else self.read, request)
        yield [result]

    async def close(self) -> None:
        """Nothing is held open."""

    def read(self, request: LineRequest) -> LineRead:
        verifier = self._verifier(request)
        claims, objection = verifier.read(
            request.text, request.declared, request.before, request.line, request.invention
        )
        if not request.by_model:
            return LineRead(line=request.line, claims=claims, objection=objection)
        gist = verifier.gist(request.text, request.before, request.asked, opener=request.opener)
        named = self._library.pinned(request.work.digest).names.find(f"{request.asked}\n{request.text}")
        return LineRead(line=request.line, claims=claims, objection=objection, gist=gist, names_the_work=bool(named))

    def _parse(self, request: LineRequest) -> LineParsed:
        """Reads the text as if nothing were declared, which leaves its parse and its sources in the caches."""
        self.read(request)
        return LineParsed(line=request.line)

    def _verifier(self, request: LineRequest) -> Verifier:
        return verifier_for(self._library.pinned(request.work.digest, request.work.up_to))
