"""A deleted key's text stays in Redis's files until they are written anew."""

import asyncio
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from sonna.errors import Unavailable
from sonna.runtime.server import reaching_redis

_PATIENCE_S = 120


async def scrub(redis: Any) -> None:
    """Has every node rewrite its append-only file and its snapshot, where it keeps them, and waits for that."""
    nodes = redis.get_nodes() if isinstance(redis, RedisCluster) else [None]
    for node in nodes:
        target = {} if node is None else {"target_nodes": node}
        with reaching_redis():
            try:
                async with asyncio.timeout(_PATIENCE_S):
                    await _scrub_node(redis, target)
            except (ResponseError, TimeoutError) as error:
                reason = str(error) or "it took too long"
                raise Unavailable(
                    f"Redis did not rewrite its files ({reason}): run BGREWRITEAOF on it", code="redis_not_rewritten"
                ) from None


async def _scrub_node(redis: Any, target: dict[str, Any]) -> None:
    # A rewrite that is already under way began before the deletion, so it does not count.
    state = await _at_rest(redis, target)
    snapshots = (await redis.config_get("save", **target)).get("save") or state.get("rdb_saves")
    for command, wanted, status in (
        ("BGREWRITEAOF", state["aof_enabled"], "aof_last_bgrewrite_status"),
        ("BGSAVE", snapshots, "rdb_last_bgsave_status"),
    ):
        if wanted:
            await _begin(redis, command, target)
            if (await _at_rest(redis, target))[status] != "ok":
                raise ResponseError(f"{command} failed")


async def _begin(redis: Any, command: str, target: dict[str, Any]) -> None:
    while True:
        try:
            await redis.execute_command(command, **target)
            return
        except ResponseError as error:
            # Another deletion, or Redis itself, has started one since the server was seen at rest.
            if "in progress" not in str(error) and "child process is active" not in str(error):
                raise
        await _at_rest(redis, target)


async def _at_rest(redis: Any, target: dict[str, Any]) -> dict[str, Any]:
    while True:
        state: dict[str, Any] = await redis.info("persistence", **target)
        if not any(
            state[name] for name in ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
        ):
            return state
        await asyncio.sleep(0.05)
