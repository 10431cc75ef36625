"""Sessions wherever they are: in the log while they are in use, and in the archive once they are closed or idle."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from sonna.errors import Conflict, Mistake, NotFound
from sonna.events.record import Record
from sonna.runtime.archive import Archive, Records
from sonna.runtime.clock import now, offload
from sonna.runtime.log import PAGE, Commit, Log, no_such_session
from sonna.runtime.logfile import LogFile, archive_bytes, has_erasure, started_in
from sonna.runtime.service import Ports
from sonna.runtime.summaries import Origin, Summary, origin_of
from sonna.runtime.viewer_index import Row, ViewerIndex, viewers_in
from sonna.storage import Cursors, Tombstones

_TOMBSTONE_S = 600
"""Longer than any job."""


class Dump(NamedTuple):
    data: bytes
    """The records as JSON Lines. A damaged archive comes as it is."""
    in_use: bool = False
    damage: str | None = None


class Store:
    def __init__(self, log: Log, ports: Ports, services: Sequence[str], idle_s: float = 600) -> None:
        self.log = log
        self.ports = ports
        self.archive = Archive(ports.home)
        self.viewers = ViewerIndex(ports.home)
        self._scanning = asyncio.Lock()
        self.idle = timedelta(seconds=idle_s)
        self._services = services
        self._deleted = Tombstones(ports.home)

    async def read(self, session: str, after: int = 0, limit: int | None = None) -> list[Record]:
        """A session's records. An archived one stays in the archive."""
        if (records := await self.log.read(session, after, limit)) or await self.log.length(session):
            return records
        return await offload(lambda: self.archive.records(session)[after : None if limit is None else after + limit])

    async def resume(self, session: str) -> None:
        """Brings a session back from the archive, unless it is in the log."""
        while not await self.log.length(session):
            size = self.archive.size(session)
            records = await offload(self.archive.records, session)
            await self.log.commit(session, Commit(records, now() + self.idle))
            if session not in self.archive:
                # It was deleted while it was being read.
                await self.log.drop(session, self._services)
                raise no_such_session(session)
            if self.archive.size(session) == size or await offload(self._still_archived, session, records):
                return
            # A viewer was erased from it while it was being read.
            await self.log.drop(session, self._services, seen=len(records))

    def _still_archived(self, session: str, records: Records) -> bool:
        return self.archive.records(session).data.startswith(records.data)

    async def add(self, file: LogFile) -> str:
        """Imports an export. Importing it again changes nothing."""
        session = started_in(file.records).session
        try:
            present = await self.read(session)
        except NotFound:
            present = []
        if present and present[: len(file.records)] != file.records:
            raise Conflict(
                f"session {session} is already here with other records: delete it first to replace it",
                code="session_in_the_way",
            )
        self._deleted.discard(session)
        if file.work is not None:
            self.ports.library.pin(file.work)
        for text in file.texts:
            self.ports.texts.put(session, text.encode())
        if not present:
            await offload(self.archive.write, session, archive_bytes(file.records))
            await offload(self.viewers.changed, session)
        return session

    async def add_fork(self, records: Sequence[Record]) -> None:
        """A deletion of its origin that begins after this finds the fork. One that began before takes it back here."""
        started = started_in(records)
        await self.log.commit(started.session, Commit(records, now() + self.idle))
        if started.forked_from and started.forked_from in self._deleted:
            await self.log.drop(started.session, self._services)
            raise no_such_session(started.forked_from)
        await offload(self.viewers.changed, started.session)

    async def rewrite(self, session: str, revised: Callable[[], Awaitable[Sequence[Record] | None]]) -> None:
        """As `Log.replace`. Every service is told, wherever it runs."""

        async def commit() -> Commit | None:
            records = await revised()
            return Commit(records, now() + self.idle, self._services, self._services) if records else None

        await self.log.replace(session, commit)

    async def ids(self) -> list[str]:
        """Every session. The log is asked first, so that one which is being archived is not missed."""
        return sorted({*await self.log.sessions(), *await offload(self.archive.ids)})

    async def origins(self) -> list[Origin]:
        """Of every session."""
        found = {}
        for session in await self.log.sessions():
            for first in await self.log.read(session, 0, 1):
                found[session] = origin_of(session, first)
        return list(({each.session: each for each in await offload(self.archive.origins)} | found).values())

    async def summaries(self, limit: int | None = None) -> list[Summary]:
        """The most recently used first. It reads of no more than `limit` sessions in the log and in the archive."""
        found = {}
        for session in await self.log.newest(limit):
            length = await self.log.length(session)
            ends = await self.log.read(session, 0, 1) + await self.log.read(session, max(length - 1, 0), 1)
            if len(ends) == 2:
                found[session] = Summary(started_in(ends), ends[0], ends[1], archived=False)
        archived = await offload(self.archive.newest, limit, but=found)
        return sorted([*found.values(), *archived], key=lambda summary: summary.last.at, reverse=True)[:limit]

    async def visits(self, *viewers: str) -> dict[str, list[Row]]:
        """The index's rows for each viewer. Once it is built, the number of other sessions does not matter."""
        async with self._scanning:
            if (unscanned := await offload(self.viewers.unscanned)) is None:
                await offload(self.viewers.list_sessions, unscanned := await self.ids())
            in_use = set(await self.log.sessions()) if len(unscanned) > PAGE else set(unscanned)
            for start in range(0, len(unscanned), PAGE):
                page = unscanned[start : start + PAGE]
                logs = {session: (await self._lines(session))[0] for session in page if session in in_use}
                await offload(self._scan, page, logs)
        return await offload(self.viewers.rows, viewers)

    def _scan(self, sessions: Sequence[str], logs: Mapping[str, bytes]) -> None:
        """`logs` was read first, so a session that was being archived is found in one place or the other."""
        found = {session: viewers_in(logs.get(session, b"")) for session in sessions}
        for session in sessions:
            with suppress(Mistake):
                found[session] |= viewers_in(self.archive.file(session))
        self.viewers.scanned(found)

    async def dump(self, session: str) -> Dump:
        data, _ = await self._lines(session)
        # One that was archived between two pages of that read has come short.
        if data and await self.log.length(session):
            return Dump(data, in_use=True)
        data = await offload(self.archive.file, session)
        try:
            return Dump((await offload(Records, data, str(self.archive.path(session)))).data)
        except Mistake as damage:
            return Dump(data, damage=str(damage))

    async def put_back(self, session: str, dump: Dump) -> None:
        """Takes a dump that begins with all that is here. If it was in use, the services go on with it."""
        self._deleted.discard(session)
        if dump.damage:
            await offload(self.archive.write_damaged, session, dump.data)
        elif (length := await self.log.length(session)) or dump.in_use:
            rest = Records(dump.data, session)[length:]
            commit = Commit(rest, now() + self.idle, self._services, self._services)
            if rest and not await self.log.commit(session, commit):
                raise Conflict(
                    f"session {session} is being written to: stop Sonna, and restore again", code="session_in_the_way"
                )
        else:
            await offload(self.archive.write, session, dump.data)
        await offload(self.viewers.changed, session)

    async def archive_idle(self) -> None:
        """A session leaves the log only once its file has been read back, and only if nothing happened meanwhile."""
        for session in await self.log.idle():
            data, length = await self._lines(session)
            while length:
                await offload(self.archive.write, session, data)
                if await self.log.drop(session, self._services, seen=length):
                    break
                # The file must not keep what was erased while it was being written.
                erased = has_erasure(await self.log.read(session, length))
                data, length = await self._lines(session) if erased else (b"", 0)

    async def delete(self, session: str) -> None:
        """This session alone, with what a job or another replica is writing for it at this moment."""
        if session not in self.archive and not await self.log.length(session):
            raise no_such_session(session)
        self._deleted.add(session)
        self.ports.texts.delete(session)
        self.ports.audio.delete(session)
        Cursors(self.ports.home).delete(session)
        # While Redis takes no write, this fails with the session still there, so that the deletion can be repeated.
        await self.log.drop(session, self._services)
        await offload(self.archive.remove, session)
        # A request may have brought it back from the archive in between.
        await self.log.drop(session, self._services)
        await offload(self.viewers.changed, session)

    async def expire(self, keep: timedelta | None) -> list[str]:
        """Deletes the archived sessions that were last in use longer ago than `keep`. A fork goes by its own use."""
        self._deleted.discard_older(_TOMBSTONE_S)
        expired = []
        for session in [] if keep is None else await offload(self.archive.ids, keep):
            # Another gateway may be at the same work.
            with suppress(NotFound):
                if not await self.log.length(session):
                    await self.delete(session)
                    expired.append(session)
        return expired

    async def _lines(self, session: str) -> tuple[bytes, int]:
        """What the log holds, as JSON Lines, and the number of records."""
        pages, length, known = list[bytes](), 0, await self.log.length(session)
        while records := await self.log.read(session, length, PAGE):
            if has_erasure(record for record in records if record.seq > known):
                return await self._lines(session)
            pages.append(archive_bytes(records))
            length += len(records)
            await asyncio.sleep(0)
        return b"".join(pages), length
