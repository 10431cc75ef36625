"""The session log: what the runner needs of it, and the ids that place a session in a partition."""

import re
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from sonna.errors import NotFound
from sonna.events.record import Record

SAFETY_S = 2.0
"""How long after a commit the timers of its readers fall due, in case their wake-up is lost."""
CLAIM_S = 5.0
"""How long a timer that was handed out stays away from other replicas."""
PAGE = 250
"""Records that are parsed, folded or sent at once. Between two pages of a long session, the others go on."""

_SESSION_ID = re.compile(r"s(\d{1,4})-[a-z0-9]{1,40}")


def new_session_id(partition: int) -> str:
    return f"s{partition}-{secrets.token_hex(8)}"


def is_session_id(text: str) -> bool:
    return _SESSION_ID.fullmatch(text) is not None


def no_such_session(session: str) -> NotFound:
    return NotFound(
        f"there is no session {session[:80]!r}: `sonna sessions list` shows those that exist", code="no_session"
    )


def partition_of(session: str) -> int:
    if (match := _SESSION_ID.fullmatch(session)) is None:
        raise no_such_session(session)
    return int(match[1])


@dataclass(frozen=True, slots=True)
class Commit:
    records: Sequence[Record]
    """They follow the last record that the writer has seen, and are refused if that is no longer the last."""
    idle_at: datetime
    """When the session may be archived, if nothing more happens."""
    readers: Sequence[str] = ()
    """The services that must reconcile the session now. Each gets a timer."""
    notify: Sequence[str] = ()
    """The readers that the writer does not run itself. Each also gets a wake-up in its inbox."""


Follow = Callable[[str], Awaitable[None]]
"""Makes sure that a session's growth is watched, also outside the partitions that this process serves."""


class Log(Protocol):
    """Timers, inboxes and idle sessions are those of the partitions that this process serves."""

    def new_id(self) -> str:
        """For a session in one of those partitions."""

    async def commit(self, session: str, commit: Commit) -> bool:
        """Appends, wakes and sets timers atomically. False, with nothing written, if the log has another length."""

    async def replace(self, session: str, revised: Callable[[], Awaitable[Commit | None]]) -> None:
        """Atomically puts the records of a commit, which are one more, in the place of all the log's.

        While the log has grown meanwhile, `revised` is asked again, until it gives None. Its records must begin with
        those that it gave before, less the last. Callers take turns.
        """

    async def read(self, session: str, after: int = 0, limit: int | None = None) -> list[Record]: ...

    async def length(self, session: str) -> int:
        """The last record's `seq`: 0 for a session that is not in the log."""

    async def set_timers(self, session: str, seen: int, timers: Mapping[str, datetime | None]) -> bool:
        """Sets or clears the timers of services that have nothing to do. False if the log is not `seen` long."""

    async def renew(self, session: str, lease: str, at: datetime, term: timedelta) -> None:
        """Notes, for as long as the term lasts, that the holder of a job's lease is alive."""

    async def renewed_at(self, session: str, lease: str) -> datetime | None:
        """When the lease was last renewed. It may be None once that term is over."""

    async def due(self, services: Sequence[str]) -> list[str]:
        """Claims the sessions in which a timer of one of `services` is due."""

    async def idle(self) -> list[str]:
        """Sessions that are past their `idle_at`."""

    async def sessions(self) -> list[str]: ...

    async def newest(self, limit: int | None) -> list[str]:
        """The sessions whose last record is the latest, in that order."""

    async def count(self) -> int:
        """Of the sessions in the partitions that this process serves."""

    async def drop(self, session: str, services: Sequence[str], seen: int | None = None) -> bool:
        """Removes a session. With `seen`, only if it is still that long and none of `services` has a timer in it."""

    def watching(
        self, grown: Callable[[str, int], None], missed: Callable[[], None], pause_s: float = 0
    ) -> AbstractAsyncContextManager[Follow]:
        """Tells `grown` each session's new length, whoever wrote: 0 when it was dropped.

        It calls `missed` after an outage or after falling behind, when any session may have changed untold. Having
        told of some growth, it may wait for `pause_s` before it looks for more.
        """

    def waking(self, services: Sequence[str], wake: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        """Consumes the inboxes of `services`. Each entry reaches one replica."""
