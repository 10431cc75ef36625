"""A model's quota: a sliding minute, a day, and a pause that the server has asked for."""

from dataclasses import dataclass, field
from datetime import datetime, time, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any, Protocol
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# Requests are counted by the second, and the extra one keeps any 60 s within the limit.
_WINDOW_S = 61
_SCRIPT = Path(__file__).with_name("quota.lua")


@dataclass(frozen=True, slots=True)
class Limits:
    """How full the minute and the day may be once a request has been counted. None is no limit."""

    per_minute: int | None = None
    per_day: int | None = None


class Quotas(Protocol):
    async def take(self, key: str, limits: Limits, count: int, now: datetime) -> float:
        """Counts `count` requests and gives 0; or counts nothing, and gives the seconds until there is room."""

    async def pause(self, key: str, until: datetime, now: datetime) -> None:
        """Admits nothing before `until`. It never shortens a pause."""

    async def resume(self, key: str, now: datetime) -> None:
        """Ends a pause."""


def _pacific() -> tzinfo:
    try:
        return ZoneInfo("America/Los_Angeles")
    except ZoneInfoNotFoundError:
        return timezone(timedelta(hours=-8))


def end_of_day(now: datetime) -> datetime:
    """When daily quotas are next reset: midnight, Pacific time."""
    zone = _pacific()
    return datetime.combine(now.astimezone(zone).date() + timedelta(days=1), time(), zone)


@dataclass(slots=True)
class _Counts:
    by_second: dict[int, int] = field(default_factory=dict)
    day_ends: float = 0.0
    today: int = 0
    paused_until: float = 0.0


class LocalQuotas:
    """For one process. `quota.lua` is the same rule for many."""

    def __init__(self) -> None:
        self._counts: dict[str, _Counts] = {}

    async def take(self, key: str, limits: Limits, count: int, now: datetime) -> float:
        counts, at = self._counts.setdefault(key, _Counts()), now.timestamp()
        if counts.paused_until > at:
            return counts.paused_until - at
        if counts.day_ends <= at:
            counts.day_ends, counts.today = end_of_day(now).timestamp(), 0
        if limits.per_day is not None and counts.today + count > limits.per_day:
            return counts.day_ends - at
        counts.by_second = {second: used for second, used in counts.by_second.items() if second + _WINDOW_S > at}
        if limits.per_minute is not None:
            excess = sum(counts.by_second.values()) + count - limits.per_minute
            wait = 0.0 if excess <= 0 else float(_WINDOW_S)
            for second in sorted(counts.by_second):
                if excess > 0:
                    excess, wait = excess - counts.by_second[second], second + _WINDOW_S - at
            if wait:
                return wait
        counts.by_second[int(at)] = counts.by_second.get(int(at), 0) + count
        counts.today += count
        return 0.0

    async def pause(self, key: str, until: datetime, now: datetime) -> None:
        counts = self._counts.setdefault(key, _Counts())
        counts.paused_until = max(counts.paused_until, until.timestamp())

    async def resume(self, key: str, now: datetime) -> None:
        self._counts.setdefault(key, _Counts()).paused_until = 0.0


class SharedQuotas:
    """For every replica. Each model has one key, so it also works on a cluster."""

    def __init__(self, redis: Any) -> None:
        self._script = redis.register_script(_SCRIPT.read_text(encoding="utf-8"))

    async def take(self, key: str, limits: Limits, count: int, now: datetime) -> float:
        caps = [-1 if limit is None else limit for limit in (limits.per_minute, limits.per_day)]
        return await self._run(key, "take", now, count, *caps, end_of_day(now).timestamp(), _WINDOW_S)

    async def pause(self, key: str, until: datetime, now: datetime) -> None:
        await self._run(key, "pause", now, until.timestamp())

    async def resume(self, key: str, now: datetime) -> None:
        await self._run(key, "resume", now)

    async def _run(self, key: str, verb: str, now: datetime, *values: float) -> float:
        return float(await self._script(keys=[f"sonna:quota:v1:{key}"], args=[verb, now.timestamp(), *values]))
