"""The log in memory, for rehearsals. It passes the same tests as the log on Redis."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from sonna.events.record import Record
from sonna.runtime.clock import now
from sonna.runtime.log import CLAIM_S, SAFETY_S, Commit, Follow, new_session_id


class MemoryLog:
    def __init__(self) -> None:
        self._renewals: dict[tuple[str, str], datetime] = {}
        self._records: dict[str, list[Record]] = {}
        self._idle_at: dict[str, datetime] = {}
        self._timers: defaultdict[str, dict[str, datetime]] = defaultdict(dict)
        self._watchers: list[Callable[[str, int], None]] = []
        self._consumers: defaultdict[str, list[Callable[[str], None]]] = defaultdict(list)

    def new_id(self) -> str:
        return new_session_id(0)

    async def commit(self, session: str, commit: Commit) -> bool:
        if commit.records[0].seq != await self.length(session) + 1:
            return False
        self._records.setdefault(session, []).extend(commit.records)
        self._idle_at[session] = commit.idle_at
        safety = now() + timedelta(seconds=SAFETY_S)
        for service in commit.readers:
            self._timers[service][session] = min(safety, self._timers[service].get(session, safety))
        for service in commit.notify:
            if consumers := self._consumers[service]:
                consumers.append(consumers.pop(0))
                consumers[-1](session)
        self._announce(session, commit.records[-1].seq)
        return True

    async def replace(self, session: str, revised: Callable[[], Awaitable[Commit | None]]) -> None:
        while commit := await revised():
            if len(commit.records) == await self.length(session) + 1:
                del self._records[session]
                await self.commit(session, commit)
                return

    async def read(self, session: str, after: int = 0, limit: int | None = None) -> list[Record]:
        return self._records.get(session, [])[after : None if limit is None else after + limit]

    async def length(self, session: str) -> int:
        return len(self._records.get(session, ()))

    async def set_timers(self, session: str, seen: int, timers: Mapping[str, datetime | None]) -> bool:
        if seen != await self.length(session):
            return False
        for service, at in timers.items():
            if at is None:
                self._timers[service].pop(session, None)
            else:
                self._timers[service][session] = at
        return True

    async def renew(self, session: str, lease: str, at: datetime, term: timedelta) -> None:
        self._renewals = {key: then for key, then in self._renewals.items() if at - then < term} | {
            (session, lease): at
        }

    async def renewed_at(self, session: str, lease: str) -> datetime | None:
        return self._renewals.get((session, lease))

    async def due(self, services: Sequence[str]) -> list[str]:
        moment, claimed = now(), {}
        for service in services:
            for session, at in self._timers[service].items():
                if at <= moment:
                    self._timers[service][session] = claimed[session] = moment + timedelta(seconds=CLAIM_S)
        return list(claimed)

    async def idle(self) -> list[str]:
        return [session for session, at in self._idle_at.items() if at <= now()]

    async def sessions(self) -> list[str]:
        return list(self._records)

    async def newest(self, limit: int | None) -> list[str]:
        return sorted(self._records, key=lambda session: self._records[session][-1].at, reverse=True)[:limit]

    async def count(self) -> int:
        return len(self._records)

    async def drop(self, session: str, services: Sequence[str], seen: int | None = None) -> bool:
        timers = [self._timers[service] for service in services]
        if seen is not None and (seen != await self.length(session) or any(session in each for each in timers)):
            return False
        self._records.pop(session, None)
        for table in (self._idle_at, *timers):
            table.pop(session, None)
        self._announce(session, 0)
        return True

    @asynccontextmanager
    async def watching(
        self, grown: Callable[[str, int], None], missed: Callable[[], None], pause_s: float = 0
    ) -> AsyncIterator[Follow]:
        async def follow(session: str) -> None:
            """Every session is followed already."""

        self._watchers.append(grown)
        try:
            yield follow
        finally:
            self._watchers.remove(grown)

    @asynccontextmanager
    async def waking(self, services: Sequence[str], wake: Callable[[str], None]) -> AsyncIterator[None]:
        for service in services:
            self._consumers[service].append(wake)
        try:
            yield
        finally:
            for service in services:
                self._consumers[service].remove(wake)

    def _announce(self, session: str, length: int) -> None:
        for grown in self._watchers:
            grown(session, length)
