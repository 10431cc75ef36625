"""What is wrong with each model now, kept where every process can read it."""

import logging
from datetime import datetime, timedelta
from typing import Any, Literal

from redis.exceptions import RedisError

from sonna.models.provider import FailureKind, ModelFailure
from sonna.runtime.clock import now
from sonna.works.work import Frozen

Source = Literal["server", "turns"]
"""`server`: the last call failed. `turns`: a turn waited in vain, which a later call with more time does not undo."""

_OF_THE_SERVER = ("key", "no_model", "quota", "down", "refused")
_KEPT_S = 24 * 3600

log = logging.getLogger(__name__)


class Outage(Frozen):
    kind: FailureKind
    detail: str
    """For the operator. It never holds a key."""
    ends_at: datetime | None = None
    daily: bool = False

    @classmethod
    def of(cls, failure: ModelFailure) -> "Outage":
        wait = failure.retry_after_s if failure.kind == "quota" else None
        ends_at = now() + timedelta(seconds=wait) if wait else None
        return cls(kind=failure.kind, detail=str(failure), ends_at=ends_at, daily=failure.daily)


class Outages:
    """By `ModelSettings.fingerprint`. Without Redis it serves one process. A Redis that fails fails no model call."""

    def __init__(self, redis: Any = None) -> None:
        self._redis = redis
        self._local: dict[str, str] = {}

    async def get(self, fingerprint: str, source: Source) -> Outage | None:
        key = _key(fingerprint, source)
        kept = self._local.get(key) if self._redis is None else await self._command("GET", key)
        outage = Outage.model_validate_json(kept) if kept else None
        return None if outage and outage.ends_at and outage.ends_at <= now() else outage

    async def put(self, fingerprint: str, source: Source, outage: Outage) -> None:
        if self._redis is None:
            self._local[_key(fingerprint, source)] = outage.model_dump_json()
        else:
            await self._command("SET", _key(fingerprint, source), outage.model_dump_json(), "EX", _KEPT_S)

    async def clear(self, fingerprint: str, source: Source) -> None:
        if self._redis is None:
            self._local.pop(_key(fingerprint, source), None)
        else:
            await self._command("DEL", _key(fingerprint, source))

    async def note(self, fingerprint: str, failure: ModelFailure) -> None:
        """Keeps a failure that the next call would meet too."""
        if failure.kind in _OF_THE_SERVER:
            await self.put(fingerprint, "server", Outage.of(failure))

    async def _command(self, *words: object) -> Any:
        try:
            return await self._redis.execute_command(*words)
        except (RedisError, OSError) as error:
            log.debug("A model's outage was not shared: %s", type(error).__name__)
            return None


def _key(fingerprint: str, source: Source) -> str:
    return f"sonna:outage:v1:{source}:{fingerprint}"
