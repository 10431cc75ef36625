"""A connection to Redis: one server or a cluster, whichever answers at the URL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, OutOfMemoryError, RedisClusterException, RedisError

from sonna.errors import Mistake, Unavailable
from sonna.runtime import disk
from sonna.settings import Core, load
from sonna.storage import DiskFull

BLOCK_MS = 4000
"""How long a blocking read waits. It adds no delay to a wake-up, and a shorter one costs idle CPU."""
SOCKET_TIMEOUT_S = 10.0


@dataclass(frozen=True)
class Server:
    url: str = field(repr=False)
    client: Any
    cluster: bool


@contextmanager
def reaching_redis() -> Iterator[None]:
    """Turns Redis's failures into `Unavailable`, whose message holds no password."""
    try:
        yield
    except OutOfMemoryError:
        raise Unavailable("Redis is full: raise its maxmemory, or delete sessions", code="redis_full") from None
    except AuthenticationError:
        raise Unavailable("Redis refused the password: check SONNA_REDIS_URL", code="redis_misconfigured") from None
    except (RedisError, RedisClusterException, OSError) as error:
        raise _outage(error) from None


def _outage(error: Exception) -> Unavailable:
    """A Redis that cannot write just exits, so the disk that it most likely shares with Sonna is looked at."""
    if home := _home_if_full(second=int(time.monotonic())):
        return DiskFull(home)
    reason = str(error).partition("\n")[0][:160].rstrip(". ") or type(error).__name__
    return Unavailable(
        f"Redis is not available ({reason}): check that it is running, and that its disk has room", code="redis_down"
    )


@lru_cache(maxsize=1)
def _home_if_full(second: int) -> Path | None:
    """Looks once a second, since in an outage every session fails several times as often."""
    with suppress(Mistake):
        if disk.is_full(home := load(Core).home):
            return home
    return None


async def connect(url: str, partitions: int = 1) -> Server:
    # No retries: a commit that is repeated after a lost reply would be taken for a conflict.
    options: dict[str, Any] = {"socket_timeout": SOCKET_TIMEOUT_S, "socket_connect_timeout": 3, "protocol": 2}
    options["retry"] = Retry(NoBackoff(), 0)
    try:
        pool = BlockingConnectionPool.from_url(url, max_connections=64 + partitions, **options)
    except ValueError:
        raise Mistake(
            "SONNA_REDIS_URL is not valid: give a redis://, rediss:// or unix:// URL", code="redis_misconfigured"
        ) from None
    client = Redis.from_pool(pool)
    try:
        with reaching_redis():
            info = await client.info()
    except Unavailable:
        await client.aclose()
        raise
    if int(str(info["redis_version"]).partition(".")[0]) < 7:
        await client.aclose()
        raise Mistake(
            f"this Redis is version {info['redis_version']}: use Redis 7 or newer, or Valkey",
            code="redis_misconfigured",
        )
    if not info.get("cluster_enabled"):
        return Server(url, client, cluster=False)
    await client.aclose()
    nodes = RedisCluster.from_url(url, max_connections=10_000, **options)
    with reaching_redis():
        await nodes.initialize()
    return Server(url, nodes, cluster=True)
