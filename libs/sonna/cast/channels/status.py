"""How each connector of a session is doing, in Redis, where every gateway can read it."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import Field

from sonna.cast.channels.sources import Platform
from sonna.errors import Conflict
from sonna.runtime import keys
from sonna.runtime.clock import now
from sonna.runtime.server import reaching_redis
from sonna.works.work import Frozen

State = Literal["connecting", "connected", "retrying", "ended", "stopped"]

MAX_CONNECTORS = 20
SILENT_FOR = timedelta(seconds=15)
_KEEP = timedelta(days=1)


class ConnectorStatus(Frozen):
    platform: Platform
    target: str = Field(max_length=500)
    state: State
    """`ended`: the platform's stream is over. `stopped`: the connector is not running, or cannot without a mend."""
    error: str | None = Field(default=None, max_length=500)
    """The last one. It stays when the connector has recovered."""
    error_at: datetime | None = None
    taken: int = 0
    """The messages that this run of the connector has put into the session."""
    at: datetime | None = None
    """When it last reported."""


async def publish(redis: Any, session: str, status: ConnectorStatus) -> None:
    key, name = keys.connectors(session), f"{status.platform} {status.target}"
    with reaching_redis():
        if await redis.hlen(key) >= MAX_CONNECTORS and not await redis.hexists(key, name):
            raise Conflict(
                f"this session already lists {MAX_CONNECTORS} connectors, and takes the state of no more",
                code="too_many_connectors",
            )
        await redis.hset(key, name, status.model_copy(update={"at": now()}).model_dump_json())
        await redis.expire(key, _KEEP)


async def statuses(redis: Any, session: str) -> list[ConnectorStatus]:
    """A connector that has fallen silent counts as stopped."""
    with reaching_redis():
        stored = await redis.hgetall(keys.connectors(session))
    found = (ConnectorStatus.model_validate_json(stored[name]) for name in sorted(stored))
    return [each.model_copy(update={"state": "stopped"}) if _is_silent(each) else each for each in found]


def _is_silent(status: ConnectorStatus) -> bool:
    return status.state != "ended" and status.at is not None and now() - status.at > SILENT_FOR
