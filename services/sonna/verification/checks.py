"""Each draft's one check: when the audience stops waiting for it, and when a failed one is tried again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.events.checks import CheckDeferred, CheckResumed, DraftChecked
from sonna.events.conversation import Line
from sonna.events.jobs import JobFailed
from sonna.events.record import Record

CHECK = "check"
PATIENCE = timedelta(seconds=8)
"""How long a draft's lines wait for the checker."""
LATE_BEFORE_NOT_WAITING = 1
MAX_ATTEMPTS = 8
_FIRST_RETRY_S = 5.0


@dataclass(slots=True)
class DraftCheck:
    lines: tuple[Line, ...]
    since: datetime
    """When the present attempt began."""
    attempt: int = 1
    deferred: bool = False
    retry_at: datetime | None = None
    lost: JobFailed | None = None
    """The attempt's job ended without a word of its own."""

    @property
    def turn(self) -> str:
        return self.lines[0].turn.id

    @property
    def draft(self) -> int:
        return self.lines[0].drafted.draft

    @property
    def job(self) -> str:
        return f"{CHECK}:{self.turn}-{self.draft}:{self.attempt}"

    @property
    def running(self) -> bool:
        return self.retry_at is None and self.lost is None


@dataclass(slots=True)
class Checks:
    open: dict[tuple[str, int], DraftCheck] = field(default_factory=dict)
    """By turn and draft, oldest first."""
    patience: timedelta = PATIENCE
    late_in_a_row: int = 0
    """A checker that keeps being late holds no line up, until it answers in time again."""


def failure(turn: str, draft: int, attempt: int, reason: str, now: datetime, wait_s: float = 0) -> CheckDeferred:
    if attempt >= MAX_ATTEMPTS:
        return CheckDeferred(turn=turn, draft=draft, reason=reason, final=True)
    retry_at = now + timedelta(seconds=max(wait_s, _FIRST_RETRY_S * 3 ** (attempt - 1)))
    return CheckDeferred(turn=turn, draft=draft, reason=reason, retry_at=retry_at)


def evolve(checks: Checks, record: Record) -> None:
    match event := record.event:
        case DraftChecked() if check := checks.open.pop((event.turn, event.draft), None):
            if record.at - check.since < checks.patience:
                checks.late_in_a_row = 0
        case CheckDeferred(final=True):
            checks.open.pop((event.turn, event.draft), None)
        case CheckDeferred() if check := checks.open.get((event.turn, event.draft)):
            checks.late_in_a_row += event.retry_at is None
            check.deferred, check.retry_at, check.lost = True, event.retry_at, None
        case CheckResumed() if check := checks.open.get((event.turn, event.draft)):
            check.attempt, check.since, check.retry_at = check.attempt + 1, record.at, None
        case JobFailed(kind="check"):
            for check in checks.open.values():
                if check.job == event.job:
                    check.lost = event


def plan(checks: Checks) -> Iterator[tuple[datetime, DraftCheck]]:
    """When each check needs a decision. Failed ones are tried again one at a time."""
    patience = checks.patience if checks.late_in_a_row < LATE_BEFORE_NOT_WAITING else timedelta()
    retrying = any(check.attempt > 1 and check.running for check in checks.open.values())
    for check in checks.open.values():
        if check.lost:
            yield check.since, check
        elif not check.deferred:
            yield check.since + patience, check
        elif check.retry_at and not retrying:
            yield check.retry_at, check


def decision(check: DraftCheck, now: datetime) -> CheckDeferred | CheckResumed:
    if check.lost:
        return failure(check.turn, check.draft, check.attempt, check.lost.reason, now)
    if check.retry_at:
        return CheckResumed(turn=check.turn, draft=check.draft)
    return CheckDeferred(turn=check.turn, draft=check.draft, reason="late: the checker has not answered in time")
