"""What a service is: pure rules, and effects."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from sonna.events.conversation import Conversation
from sonna.events.event import Event
from sonna.events.record import Record
from sonna.storage import Blobs, Tombstones
from sonna.works.library import Library

State = TypeVar("State")

HEAD_START_S = 0.05
"""How long the work on a voiced turn's later lines gives way to its first, for which the audience is waiting."""


@dataclass(frozen=True, slots=True)
class Job:
    """Slow work that a service wants done. It runs for as long as `jobs(state)` lists its key."""

    key: str
    """Unique within the service and the session, and never wanted again once it has been dropped."""
    kind: str
    about: str
    """The id of the message, turn or line that it serves."""
    request: Callable[[], Any]
    """Builds all that the effect needs. It is called once, as the attempt starts, so listing a job costs little.
    What it returns must not share anything that a later `evolve` changes."""
    timeout_s: float = 10.0
    until: datetime | None = None
    """An attempt ends at this time, if that comes before its timeout."""
    attempts: int = 3
    digest: Callable[[], str] | None = None
    """Of the prompt, so that a replay notices when a prompt has changed."""
    leased: bool = True
    """False for quick work that is harmless to repeat. It records only its result, unless it calls a model."""
    delay_s: float = 0.0
    """An attempt waits this long before it begins, and so leaves the processor to more urgent work."""


def _never(state: object) -> None:
    return None


def _always(event: Event) -> bool:
    return True


def _no_jobs(state: object) -> Sequence[Job]:
    return ()


@dataclass(frozen=True)
class Rules(Generic[State]):
    """A service's pure part. Nothing but records and `now` may reach it: no wall time, file, hash or set order."""

    name: str
    reads: frozenset[str]
    """The types that it folds and is woken by, with all that it writes. Of `job.failed`, it sees only its own."""
    begin: Callable[[Conversation], State]
    """The state after `session.started`. It may keep the conversation, which services share and never change."""
    evolve: Callable[[State, Record], None]
    """Folds one record, in place. The conversation has it already."""
    decide: Callable[[State, datetime], Sequence[Event]]
    """What should be recorded now: nothing, once its own output is folded in. It does not change the state."""
    wake_at: Callable[[State], datetime | None] = _never
    """When `decide` will have something to say although nothing new was recorded."""
    jobs: Callable[[State], Sequence[Job]] = _no_jobs
    needed: Callable[[Event], bool] = _always
    """Whether a session needs the service from this event on. Until then it neither wakes it nor waits for it."""
    notes: frozenset[str] = frozenset()
    """Those of `reads` that never change what `decide`, `wake_at` or `jobs` give, so these are not asked again."""
    expects: Callable[[State], object] = _never
    """What its next job is likely to need, or None. When that changes, an idle process has its effects prefetch it."""


class Effects(Protocol):
    """A service's only I/O."""

    async def open(self) -> None:
        """Loads what the first job would otherwise wait for."""

    def run(self, session: str, kind: str, request: Any) -> AsyncIterator[Sequence[Event]]:
        """Does one job. Each batch is recorded atomically, and a raised exception becomes `job.failed`.

        It is cancelled as soon as the job is no longer wanted, so the batch that satisfies the rules comes last.
        """

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Ports:
    """What the wiring hands to every service's effects."""

    home: Path
    library: Library
    texts: Blobs
    """Prompts and raw replies. They go with an export."""
    audio: Blobs
    redis: Any = None
    """A `redis.asyncio` client for what replicas share, such as quotas. None on the in-memory log."""

    @classmethod
    def at(cls, home: Path, redis: Any = None) -> "Ports":
        deleted = Tombstones(home)
        return cls(home, Library(home), Blobs(home / "texts", deleted), Blobs(home / "audio", deleted), redis)
