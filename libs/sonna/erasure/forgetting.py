"""Erases a viewer from every log, archive and file, while sessions go on.

Each log and each archive changes at once or not at all. A session is noted under `SONNA_HOME/erasing` before it
changes, and until its files have followed, so that running again finishes an erasure that was cut short.
"""

import asyncio
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from filelock import AsyncFileLock

from sonna.erasure.redaction import Redaction, appears, is_theirs_alone
from sonna.errors import Mistake, NotFound
from sonna.events.audio import LineVoiced
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.messages import ANONYMOUS
from sonna.events.record import Record
from sonna.runtime.archive import Records
from sonna.runtime.clock import offload
from sonna.runtime.logfile import LINE_BREAKS, archive_bytes, started_in
from sonna.runtime.removal import erase_from_redis
from sonna.runtime.store import Store
from sonna.storage import Cursors, write_atomically

_NOTES = "erasing"
_LOOKS = 4
"""A session can move between the log and the archive, so both are looked at again until both are clean. The limit is
for a viewer who goes on posting."""
_SETTLE_S = 1.0
"""Time for every process to stop the jobs that began on the old log, and then for a new job to record its file."""


@dataclass
class Forgotten:
    deleted: list[str] = field(default_factory=list)
    """The chats in which nobody else wrote."""
    rewritten: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    """What still holds their words, each with the cause and the mend."""


async def forget(store: Store, viewer: str, *, if_known: bool = False) -> Forgotten:
    """It reads every session. With `if_known`, a viewer whom the index does not know costs only that look-up."""
    if not viewer.strip():
        raise Mistake(
            "a viewer's id cannot be empty: give the `viewer.id` of one of their messages", code="no_viewer_id"
        )
    if viewer == ANONYMOUS.id:
        mend = "delete their sessions with `sonna sessions delete`"
        raise Mistake(f"{viewer!r} stands for everyone who gave no id, not for one viewer: {mend}", code="anonymous")
    if if_known and not (await store.visits(viewer))[viewer] and not any(store.ports.home.glob(f"{_NOTES}/s*")):
        return Forgotten()
    store.ports.home.mkdir(parents=True, exist_ok=True)
    # Each of two erasures at once would bring back what the other had taken out.
    async with AsyncFileLock(store.ports.home / ".erasing.lock", run_in_executor=False):
        return await _Erasure(store, viewer).run()


class _Erasure:
    def __init__(self, store: Store, viewer: str) -> None:
        self._store, self._viewer, self._done = store, viewer, Forgotten()
        self._notes = store.ports.home / _NOTES
        spellings = (json.dumps(viewer, ensure_ascii=escaped).translate(LINE_BREAKS) for escaped in (False, True))
        self._spellings = {spelling.encode() for spelling in spellings}

    async def run(self) -> Forgotten:
        store = self._store
        await self._erase(seen := await store.ids())
        # Another look finds a fork that was made meanwhile.
        await self._erase(set(await store.ids()) - set(seen))
        await offload(Cursors(store.ports.home).forget, self._viewer)
        noted = sorted(path.name for path in self._notes.glob("s*"))
        await self._remove_unused_files(noted)
        await offload(store.archive.remove_unfinished)
        for session in noted:
            await offload(store.viewers.changed, session)
        await offload(store.viewers.forget, self._viewer)
        try:
            if store.ports.redis is not None:
                await erase_from_redis(store, noted)
        except Mistake as refusal:
            self._done.unfinished.append(str(refusal))
        else:
            for session in noted:
                (self._notes / session).unlink()
        return self._done

    async def _erase(self, sessions: Iterable[str]) -> None:
        for session in sessions:
            try:
                for _ in range(_LOOKS):
                    if not any([await self._erase_in_log(session), await self._erase_in_archive(session)]):
                        break
            except NotFound:
                continue
            except _Damaged as damage:
                self._done.unfinished.append(f"{damage}, or delete it with `sonna sessions delete {session}`")

    async def _erase_in_log(self, session: str) -> bool:
        log = self._store.log
        if not appears(self._viewer, records := await log.read(session)):
            return False
        # One that was archived between two pages of that read has come short.
        whole = await log.length(session) >= len(records)
        if whole and (redaction := await self._begin(session, records, may_delete=True)):

            async def revised() -> Sequence[Record] | None:
                if await log.length(session) < len(redaction.records):
                    return None
                redaction.add(await log.read(session, len(redaction.records)))
                return redaction.log()

            await self._store.rewrite(session, revised)
        return True

    async def _erase_in_archive(self, session: str) -> bool:
        archive = self._store.archive

        def read() -> tuple[bytes, list[Record]]:
            try:
                data = archive.file(session)
                named = any(spelling in data for spelling in self._spellings)
                return data, Records(data, str(archive.path(session)))[:] if named else []
            except NotFound:
                return b"", []
            except Mistake as damage:
                raise _Damaged(str(damage)) from None

        data, records = await offload(read)
        if not appears(self._viewer, records):
            return False
        # Where the session is in the log too, this is only how it began.
        if redaction := await self._begin(session, records, may_delete=not await self._store.log.length(session)):
            await offload(lambda: archive.rewrite(session, data, archive_bytes(redaction.log())))
        return True

    async def _begin(self, session: str, records: Sequence[Record], *, may_delete: bool) -> Redaction | None:
        """None for a session that is deleted instead."""
        await offload(write_atomically, self._notes / session, b"")
        if may_delete and is_theirs_alone(self._viewer, records):
            await self._store.delete(session)
            self._done.deleted.append(session)
            return None
        self._done.rewritten += [] if session in self._done.rewritten else [session]
        return await offload(self._redaction, records)

    def _redaction(self, records: Sequence[Record]) -> Redaction:
        started, work = started_in(records), None
        with suppress(Mistake):
            work = self._store.ports.library.pinned(started.work.digest) if started.work else None
        redaction = Redaction(self._viewer, started, work)
        redaction.add(records)
        return redaction

    async def _remove_unused_files(self, sessions: Sequence[str]) -> None:
        """The prompts, raw replies and audio that no record names, also those of jobs that never recorded theirs."""
        store = self._store
        wait_s = _SETTLE_S if any([await store.log.length(session) for session in sessions]) else 0
        await asyncio.sleep(wait_s)
        files = {
            session: [*store.ports.texts.files(session), *store.ports.audio.files(session)] for session in sessions
        }
        await asyncio.sleep(wait_s)
        for session, paths in files.items():
            used = set[str | None]()
            with suppress(NotFound):
                if (dump := await store.dump(session)).damage:
                    continue
                used = await offload(_files_named_in, Records(dump.data, session))
            for path in paths:
                if path.name not in used:
                    path.unlink(missing_ok=True)


class _Damaged(Exception):
    """An archive that names the viewer cannot be read."""


def _files_named_in(records: Iterable[Record]) -> set[str | None]:
    digests = set()
    for record in records:
        match record.event:
            case ModelCalled(prompt_digest=digest) | ModelAnswered(reply_digest=digest) | LineVoiced(audio=digest):
                digests.add(digest)
    return digests
