"""What a platform's reader is handed: a queue that never makes it wait, and the connector's state."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sonna.cast.channels.sources import Source
from sonna.cast.channels.status import ConnectorStatus, State
from sonna.connectors.cursor import Cursor
from sonna.connectors.items import Posting, Removal, removal
from sonna.runtime.clock import now

logger = logging.getLogger(__name__)

MAX_BACKLOG = 50_000
"""Comments that may wait for Sonna. Gifts and removals are not counted against it."""
_REMEMBERED = 2000
_STILL_WAITING = timedelta(seconds=60)
_MAX_CLEARED = 100


class Outlet:
    def __init__(self, source: Source, cursor: Cursor) -> None:
        self.source, self.cursor = source, cursor
        self.queue: asyncio.Queue[Posting | Removal | Cursor] = asyncio.Queue()
        self.ends_at: datetime | None = None
        """The show's planned end."""
        self.status = ConnectorStatus(platform=source.platform, target=source.target, state="connecting")
        self.changed = asyncio.Event()
        self._recent: deque[tuple[datetime, Posting]] = deque(maxlen=_REMEMBERED)

    def put(self, item: Posting | Removal | None) -> None:
        if isinstance(item, Posting) and item.message.gift is None:
            if self.queue.qsize() >= MAX_BACKLOG:
                return self.complain(f"{MAX_BACKLOG:,} comments are waiting for Sonna: newer ones are dropped")
            self._recent.append((now(), item))
        if item is not None:
            self.queue.put_nowait(item)
        return None

    def put_history(self, items: Iterable[Posting | Removal | None]) -> None:
        """No comment in it is answered. A gift is, if it came while the connector was away from this show."""
        for item in items:
            if not isinstance(item, Posting) or (item.message.gift and self.was_missed(item)):
                self.put(item)

    def was_missed(self, item: Posting) -> bool:
        since, at = self.cursor.since, item.message.posted_at
        return since is not None and at is not None and at > since

    def clear(self, viewer: str | None = None) -> None:
        """Takes back one viewer's recent comments, after a time-out, or everyone's that may still be waiting."""
        fresh = now() - _STILL_WAITING
        recent = [
            item.message for at, item in self._recent if (item.message.sender.id == viewer if viewer else at > fresh)
        ]
        for message in recent[-_MAX_CLEARED:]:
            self.put(removal("delete", message.source_id or ""))

    def advance(self, **changes: object) -> None:
        """Moves the cursor. It is saved only once all that was put before has reached the session."""
        self.cursor = self.cursor.model_copy(update={"since": self.cursor.since or now(), "read_at": now()} | changes)
        self.queue.put_nowait(self.cursor)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """An item of a shape that Sonna does not know costs that item alone."""
        try:
            yield
        except (ValueError, RecursionError):
            self.complain(f"{self.source.platform} sent an item that cannot be read, which was left out")

    def enter(self, state: State) -> None:
        if state != self.status.state:
            self.status = self.status.model_copy(update={"state": state})
            self.changed.set()
            if state in ("connected", "ended"):
                logger.info("%s: %s", self.source, state)

    def complain(self, error: str) -> None:
        error, last_at = " ".join(error.split())[:400], self.status.error_at
        if error != self.status.error or last_at is None or now() - last_at > _STILL_WAITING:
            logger.warning("%s: %s", self.source, error)
            self.status = self.status.model_copy(update={"error": error, "error_at": now()})
            self.changed.set()

    def halt(self, error: str) -> None:
        self.status = self.status.model_copy(update={"state": "stopped", "error": error[:400], "error_at": now()})

    def count(self) -> None:
        self.status = self.status.model_copy(update={"taken": self.status.taken + 1})
