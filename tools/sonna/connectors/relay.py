"""One source into one session: reconnects with back-off, and holds what was read until Sonna has it."""

import asyncio
import random
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Protocol

from sonna.cast.channels.sources import Source
from sonna.connectors.cursor import Cursor, CursorFile
from sonna.connectors.gateways import Forbidden, Gateway
from sonna.connectors.items import Interrupted, Posting, Removal
from sonna.connectors.onecomme import OneComme
from sonna.connectors.outlet import Outlet
from sonna.connectors.settings import ConnectorSettings
from sonna.connectors.twitch import Twitch
from sonna.connectors.youtube import YouTube
from sonna.errors import Conflict, Mistake, NotFound, TooMany, Unavailable
from sonna.runtime.clock import now
from sonna.runtime.tasks import cancel

FIRST_WAIT_S, LONGEST_WAIT_S = 0.5, 30.0
_STEADY = timedelta(seconds=30)
_WATCH_S = 3.0
_RESEND_S = 0.5
_FLUSH_S = 2.0


class Reader(Protocol):
    async def read(self) -> None:
        """Reads until the stream is over. It raises `Interrupted` to be called again, and `Mistake` to give up."""


def backoff_s(failures: int) -> float:
    """It doubles with each failure in a row, with jitter, so that many connectors do not return at once."""
    return min(FIRST_WAIT_S * 2.0 ** min(failures, 16), LONGEST_WAIT_S) * random.uniform(0.7, 1)


class Relay:
    def __init__(
        self, gateway: Gateway, session: str, source: Source, home: Path, minutes: float | None = None
    ) -> None:
        """`minutes` is the planned length from now, where the session's own is not to be used."""
        self._gateway, self._session, self._home = gateway, session, home
        self._file = CursorFile(home, session, source)
        self.outlet = Outlet(source, self._file.load())
        self._planned_end = now() + timedelta(minutes=minutes) if minutes else None

    async def run(self, settings: ConnectorSettings) -> None:
        """Returns when the stream is over and all of it is taken in, or when the session has closed."""
        if not await self._is_open():
            raise Conflict("this session has had its reveal, and takes nothing more: start another")
        reading, sending, watching = tasks = [
            asyncio.create_task(work) for work in (self._read(settings), self._send(), self._watch())
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            if done != {reading}:
                self._file.discard()
        finally:
            await cancel([reading, watching])
            # What has been read from a socket cannot be read again, so it gets a moment to arrive.
            flushing = asyncio.create_task(self.outlet.queue.join())
            await asyncio.wait([flushing, sending], timeout=_FLUSH_S, return_when=asyncio.FIRST_COMPLETED)
            await cancel([flushing, sending])
            if self.outlet.status.state != "ended":
                self.outlet.enter("stopped")
            await self.report()

    async def report(self, stopped_by: str | None = None) -> None:
        if stopped_by:
            self.outlet.halt(stopped_by)
        with suppress(Mistake, TimeoutError):
            async with asyncio.timeout(_FLUSH_S):
                await self._gateway.report(self._session, self.outlet.status)

    async def _read(self, settings: ConnectorSettings) -> None:
        outlet, failures = self.outlet, 0
        reader = self._reader(settings)
        while True:
            began = now()
            try:
                await reader.read()
                break
            except Interrupted as interruption:
                failures = 0 if now() - began > _STEADY else failures + 1
                outlet.complain(str(interruption))
                outlet.enter("retrying")
                await asyncio.sleep(max(interruption.wait_s, backoff_s(failures - 1)))
        await outlet.queue.join()
        outlet.enter("ended")

    def _reader(self, settings: ConnectorSettings) -> Reader:
        match self.outlet.source.platform:
            case "youtube":
                return YouTube(self.outlet, settings, self._home)
            case "twitch":
                return Twitch(self.outlet, settings)
            case "onecomme":
                return OneComme(self.outlet, settings)

    async def _send(self) -> None:
        """In order, each until it is on Sonna's disk. Returns when the session takes no more."""
        while True:
            item = await self.outlet.queue.get()
            if isinstance(item, Cursor):
                try:
                    self._file.save(item)
                except OSError as error:
                    self.outlet.complain(f"the place in the chat cannot be saved ({error.strerror}): check the disk")
            elif not await self._deliver(item):
                return
            self.outlet.queue.task_done()

    async def _deliver(self, item: Posting | Removal) -> bool:
        while True:
            try:
                await self._gateway.send(self._session, item)
            except TooMany as error:
                await asyncio.sleep(error.retry_after_s)
            except Unavailable as error:
                self.outlet.complain(f"holding comments for Sonna: {error}")
                await asyncio.sleep(_RESEND_S)
            except (Conflict, NotFound):
                return False
            except Mistake as mistake:
                if isinstance(mistake, Forbidden) and isinstance(item, Posting):
                    raise
                self.outlet.complain(f"a {'message' if isinstance(item, Posting) else 'removal'} is lost: {mistake}")
                return True
            else:
                if isinstance(item, Posting):
                    self.outlet.count()
                return True

    async def _watch(self) -> None:
        """Tells the console how it is going. Returns when the session has closed, or has been deleted."""
        while True:
            self.outlet.changed.clear()
            await self.report()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.outlet.changed.wait(), _WATCH_S)
            try:
                if not await self._is_open():
                    return
            except NotFound:
                return
            except (Unavailable, TooMany):
                continue

    async def _is_open(self) -> bool:
        is_open, left_s = await self._gateway.outlook(self._session)
        self.outlet.ends_at = self._planned_end or (None if left_s is None else now() + timedelta(seconds=left_s))
        return is_open
