"""What visitors may use in a day under `SONNA_PUBLIC`. It is counted in Redis, so all gateways share the count."""

import ipaddress
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from starlette.requests import HTTPConnection

from sonna.errors import Mistake, TooMany, Unavailable
from sonna.gateway.hub import Hub
from sonna.gateway.tokens import is_operator
from sonna.runtime import keys
from sonna.runtime.clock import now
from sonna.runtime.server import reaching_redis

_TAKE = """
-- ARGV: the seconds to keep the hash, and then each field with its limit. Gives the field that is used up, if one is.
for i = 2, #ARGV, 2 do
  if tonumber(redis.call('HGET', KEYS[1], ARGV[i]) or 0) >= tonumber(ARGV[i + 1]) then return ARGV[i] end
end
for i = 2, #ARGV, 2 do redis.call('HINCRBY', KEYS[1], ARGV[i], 1) end
redis.call('EXPIRE', KEYS[1], ARGV[1])
"""


@asynccontextmanager
async def counted(connection: HTTPConnection, hub: Hub, what: Literal["chats", "messages"]) -> AsyncIterator[None]:
    """Counts one against a visitor's limits, or raises `TooMany`. What the block refuses is not counted."""
    access, redis = hub.access, hub.sessions.ports.redis
    if not access.public or is_operator(connection, hub):
        yield
        return
    each, everyone = {
        "chats": (access.public_chats_per_address, access.public_chats_per_day),
        "messages": (access.public_messages_per_address, access.public_messages_per_day),
    }[what]
    moment = now()
    left_s = math.ceil((datetime.combine(moment.date() + timedelta(days=1), time(), UTC) - moment).total_seconds())
    key, own = keys.visitors(moment.date().isoformat()), f"{what}:{access.signature(_address(connection))}"
    with reaching_redis():
        used_up = await redis.eval(_TAKE, 1, key, left_s + 60, own, each, what, everyone)
    if used_up:
        limit = f"one address has had its {each}" if used_up.decode() == own else f"visitors have had their {everyone}"
        raise TooMany(f"{limit} {what} for today: come back after 00:00 UTC", left_s, code="daily_limit")
    try:
        yield
    except Mistake as mistake:
        # After an outage nobody knows whether the request was recorded.
        if not isinstance(mistake, Unavailable):
            with reaching_redis():
                await redis.pipeline(transaction=False).hincrby(key, own, -1).hincrby(key, what, -1).execute()
        raise


def _address(connection: HTTPConnection) -> str:
    """An IPv6 customer has a whole /64 to choose addresses from, so that counts as one."""
    try:
        address = ipaddress.ip_address(connection.client.host if connection.client else "")
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
