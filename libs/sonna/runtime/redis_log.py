"""The log on Redis Streams."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from datetime import datetime, timedelta
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from sonna.errors import Unavailable
from sonna.events.record import Record, from_json, to_line
from sonna.runtime import keys
from sonna.runtime.clock import now
from sonna.runtime.growth import Growth
from sonna.runtime.log import CLAIM_S, PAGE, SAFETY_S, Commit, Follow, new_session_id, partition_of
from sonna.runtime.server import Server, reaching_redis

T = TypeVar("T")

_STAGED_S = 60
_SCRIPTS = {path.stem: path.read_text() for path in (Path(__file__).parent / "lua").glob("*.lua")}


class RedisLog:
    def __init__(self, server: Server, partitions: int = 1, served: range | None = None) -> None:
        self._server = server
        self._redis = server.client
        self._partitions = range(partitions)
        self._served = served or self._partitions
        self._scripts = {name: self._redis.register_script(source) for name, source in _SCRIPTS.items()}

    def new_id(self) -> str:
        return new_session_id(secrets.choice(self._served))

    async def commit(self, session: str, commit: Commit) -> bool:
        records = commit.records
        if len(records) <= PAGE or records[0].seq > 1:
            return await self._commit(session, commit)
        # In one script, a long session from the archive would hold up this process, and then Redis.
        async with self._staging(session, secrets.token_hex(8)) as key:
            await self._stage(key, records)
            return await self._commit(session, commit, staged=key)

    async def replace(self, session: str, revised: Callable[[], Awaitable[Commit | None]]) -> None:
        staged = 0
        async with self._staging(session, writer=session) as key:
            # A writer that was killed leaves its copy, with the words of whoever is erased next.
            with reaching_redis():
                await self._redis.unlink(key)
            while commit := await revised():
                await self._stage(key, commit.records[staged:-1])
                staged = len(commit.records) - 1
                if await self._commit(session, commit, staged=key, replacing=staged):
                    return

    @asynccontextmanager
    async def _staging(self, session: str, writer: str) -> AsyncIterator[str]:
        key = keys.staged(self._partition(session), writer)
        try:
            yield key
        finally:
            with suppress(Unavailable), reaching_redis():
                await self._redis.unlink(key)

    async def _stage(self, key: str, records: Sequence[Record]) -> None:
        for start in range(0, len(records), PAGE):
            page = records[start : start + PAGE]
            with reaching_redis():
                await self._scripts["stage"]([key], [page[0].seq - 1, _STAGED_S, *map(to_line, page)])

    async def _commit(self, session: str, commit: Commit, staged: str | None = None, replacing: int = 0) -> bool:
        """The records at `staged` are all of the commit's, or the first so many as it is `replacing`."""
        part, records = self._partition(session), commit.records
        names = [keys.log(part, session), keys.sessions(part), keys.grown(part), keys.used(part)]
        names += [staged or keys.staged(part, "none")]
        names += [keys.timers(part, service) for service in commit.readers]
        names += [keys.inbox(part, service) for service in commit.notify]
        times = commit.idle_at.timestamp(), now().timestamp() + SAFETY_S
        head = session, replacing or records[0].seq - 1, *times, len(commit.readers), records[-1].at.timestamp()
        ready = replacing or (len(records) if staged else 0)
        rest = [ready, *map(to_line, records[ready:])]
        with reaching_redis():
            return bool(await self._scripts["commit"](names, [*head, *rest]))

    async def read(self, session: str, after: int = 0, limit: int | None = None) -> list[Record]:
        key = keys.log(self._partition(session), session)
        records: list[Record] = []
        while count := PAGE if limit is None else min(PAGE, limit - len(records)):
            with reaching_redis():
                page = await self._redis.xrange(key, f"0-{after + len(records) + 1}", "+", count)
            records += [from_json(json.loads(fields[b"record"])) for _, fields in page]
            if len(page) < count:
                break
        return records

    async def length(self, session: str) -> int:
        with reaching_redis():
            return int(await self._redis.xlen(keys.log(self._partition(session), session)))

    async def set_timers(self, session: str, seen: int, timers: Mapping[str, datetime | None]) -> bool:
        part = self._partition(session)
        names = [keys.log(part, session), *(keys.timers(part, service) for service in timers)]
        times = ["" if at is None else at.timestamp() for at in timers.values()]
        with reaching_redis():
            return bool(await self._scripts["timers"](names, [session, seen, *times]))

    async def renew(self, session: str, lease: str, at: datetime, term: timedelta) -> None:
        with reaching_redis():
            await self._redis.set(keys.lease(self._partition(session), session, lease), at.isoformat(), px=term)

    async def renewed_at(self, session: str, lease: str) -> datetime | None:
        with reaching_redis():
            noted = await self._redis.get(keys.lease(self._partition(session), session, lease))
        return datetime.fromisoformat(noted.decode()) if noted else None

    async def due(self, services: Sequence[str]) -> list[str]:
        async def claim(part: int) -> list[bytes]:
            names = [keys.timers(part, service) for service in services]
            claimed: list[bytes] = await self._scripts["due"](names, [moment, moment + CLAIM_S])
            return claimed

        moment = now().timestamp()
        claims = await _from_those_that_answer(map(claim, self._served))
        return list(dict.fromkeys(session.decode() for claimed in claims for session in claimed))

    async def idle(self) -> list[str]:
        asked = (self._redis.zrangebyscore(keys.sessions(part), "-inf", now().timestamp()) for part in self._served)
        return [session.decode() for sessions in await _from_those_that_answer(asked) for session in sessions]

    async def sessions(self) -> list[str]:
        with reaching_redis():
            found = [await self._redis.zrange(keys.sessions(part), 0, -1) for part in self._partitions]
        return [session.decode() for sessions in found for session in sessions]

    async def newest(self, limit: int | None) -> list[str]:
        found = []
        with reaching_redis():
            for part in self._partitions:
                used, every = keys.used(part), keys.sessions(part)
                if await self._redis.zcard(every) > await self._redis.zcard(used):
                    # Sonna 0.1.0 left these. Until their next record, they go by when they may be archived.
                    await self._redis.zunionstore(used, [used, every], "MIN")
                found += await self._redis.zrevrange(used, 0, -1 if limit is None else limit - 1, withscores=True)
        return [session.decode() for session, _ in sorted(found, key=itemgetter(1), reverse=True)[:limit]]

    async def count(self) -> int:
        return sum(await _from_those_that_answer(self._redis.zcard(keys.sessions(part)) for part in self._served))

    async def drop(self, session: str, services: Sequence[str], seen: int | None = None) -> bool:
        part = self._partition(session)
        names = [keys.log(part, session), keys.sessions(part), keys.grown(part), keys.used(part)]
        names += [keys.timers(part, service) for service in services]
        with reaching_redis():
            return bool(await self._scripts["drop"](names, [session, "" if seen is None else seen]))

    @asynccontextmanager
    async def watching(
        self, grown: Callable[[str, int], None], missed: Callable[[], None], pause_s: float = 0
    ) -> AsyncIterator[Follow]:
        growth = Growth(self._redis, grown, missed, pause_s)
        try:
            for part in self._served:
                await growth.follow(part)
            yield lambda session: growth.follow(self._partition(session))
        finally:
            await growth.stop()

    def waking(self, services: Sequence[str], wake: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        from sonna.runtime.inbox import consuming

        inboxes = [keys.inbox(part, service) for part in self._served for service in services]
        return consuming(self._server, inboxes, wake)

    def _partition(self, session: str) -> int:
        """A session that was imported from a larger deployment wraps around."""
        return partition_of(session) % len(self._partitions)


async def _from_those_that_answer(asked: Iterable[Awaitable[T]]) -> list[T]:
    """One partition's node that is down holds up no other partition. It raises only when none answers."""

    async def answer(asking: Awaitable[T]) -> T | Unavailable:
        try:
            with reaching_redis():
                return await asking
        except Unavailable as failure:
            return failure

    replies = await asyncio.gather(*map(answer, asked))
    answers = [reply for reply in replies if not isinstance(reply, Unavailable)]
    if not answers and isinstance(replies[0], Unavailable):
        raise replies[0]
    return answers
