"""Which places in which sessions a client's history stands for. Kept in Redis, so any gateway can take the next turn.

Every answer is bookmarked before the client has it. So its own place is always among those that its history finds, and
a history that finds one place alone has found its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sonna.gateway.frontends import transcript
from sonna.gateway.frontends.transcript import Exchange
from sonna.runtime import keys
from sonna.runtime.server import reaching_redis

KEPT = timedelta(days=30)
LOOKS_BACK = 8
"""How many of the latest answers may have been edited, cut off, or written by another model."""
MAX_PLACES = 8
"""Under one digest. The oldest go first."""

_CLAIMED = timedelta(minutes=1)
_PUT = """
-- The value is `SESSION MESSAGE` for each place, the newest first.
local session, message, replaced, most, seconds = unpack(ARGV)
local places = {session .. ' ' .. message}
for place, other in string.gmatch(redis.call('GET', KEYS[1]) or '', '((%S+) %S+)') do
  if other ~= session and other ~= replaced and #places < tonumber(most) then places[#places + 1] = place end
end
redis.call('SET', KEYS[1], table.concat(places, ' '), 'EX', seconds)
"""


@dataclass(frozen=True, slots=True)
class Place:
    session: str
    message: str
    """The last message that the client has had answered."""


@dataclass(frozen=True, slots=True)
class Found:
    places: Sequence[Place]
    """Those of the longest beginning of the history that is known, the newest first."""
    unknown: Sequence[Exchange]
    """The rest of the history."""


class Bookmarks:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def put(self, digests: Iterable[str], place: Place, *, instead_of: str = "") -> None:
        """Keeps the places in other sessions, but for the session `instead_of`."""
        batch, seconds = self._redis.pipeline(transaction=False), int(KEPT.total_seconds())
        for digest in digests:
            batch.eval(_PUT, 1, keys.bookmark(digest), place.session, place.message, instead_of, MAX_PLACES, seconds)
        with reaching_redis():
            await batch.execute()

    async def find(self, history: Sequence[Exchange], scope: str) -> Found | None:
        ends = range(len(history), 0, -1)[: LOOKS_BACK + 1]
        sought = [(end, digest) for end in ends for digest in transcript.sought(history[:end], scope)]
        batch = self._redis.pipeline(transaction=False)
        for _, digest in sought:
            batch.get(keys.bookmark(digest))
        with reaching_redis():
            values = await batch.execute()
        for (end, _), value in zip(sought, values, strict=True):
            if value:
                words = value.decode().split()
                return Found(list(map(Place, words[::2], words[1::2])), history[end:])
        return None

    async def claim(self, place: Place) -> bool:
        """Of requests that go on from one place at the same moment, only one is told that it may."""
        with reaching_redis():
            return bool(
                await self._redis.set(keys.bookmark(f"{place.session}/{place.message}"), 1, ex=_CLAIMED, nx=True)
            )
