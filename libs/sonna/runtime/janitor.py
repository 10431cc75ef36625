"""Keeps memory and disk bounded: archives idle sessions, and removes those past their retention and unused pins."""

import asyncio
import itertools
import logging
from datetime import timedelta

from sonna.errors import Mistake, Unavailable
from sonna.runtime.removal import erase_from_redis, release_pins
from sonna.runtime.store import Store
from sonna.storage import DiskFull

logger = logging.getLogger(__name__)

_ROUND_S = 5.0
_ROUNDS_BETWEEN_EXPIRIES = 120


async def keep_tidy(store: Store, retention_days: float | None) -> None:
    keep = None if retention_days is None else timedelta(days=retention_days)
    unscrubbed: list[str] = []
    for number in itertools.count():
        try:
            await store.archive_idle()
        except (Mistake, OSError) as error:
            # The runner reports an outage.
            outage = isinstance(error, Unavailable) and not isinstance(error, DiskFull)
            logger.log(logging.DEBUG if outage else logging.ERROR, "archiving failed: %s", error)
        if number % _ROUNDS_BETWEEN_EXPIRIES == 0:
            try:
                if expired := await store.expire(keep):
                    logger.info("deleted %d sessions past their retention", len(expired))
                unscrubbed += expired
                await release_pins(store)
                if unscrubbed:
                    await erase_from_redis(store, unscrubbed)
                    unscrubbed = []
            except (Mistake, OSError) as error:
                logger.warning("removing what is no longer kept failed: %s", error)
        await asyncio.sleep(min(_ROUND_S, store.idle.total_seconds()))
