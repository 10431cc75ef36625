"""A circuit breaker: what has just failed is left alone for a while, so that nothing else waits for it in vain."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(slots=True)
class CircuitBreaker:
    """One failure opens it. When its time is up calls go through again, and the first outcome closes or reopens it.

    It reads no clock, so it serves threads, a virtual clock and replayed rules alike.
    """

    open_for: timedelta
    longest: timedelta | None = None
    """With this, each reopening lasts twice as long as the one before, up to `longest`."""
    open_until: datetime | None = None
    """None until a failure, and again after a success."""
    cause: str = ""
    _period: timedelta | None = None

    def is_open(self, now: datetime) -> bool:
        return self.open_until is not None and now < self.open_until

    def record_failure(self, now: datetime, cause: str = "") -> None:
        """A call that was already under way when the breaker opened does not lengthen the period."""
        if self._period is None:
            self._period = self.open_for
        elif self.longest and not self.is_open(now):
            self._period = min(2 * self._period, self.longest)
        self.open_until, self.cause = now + self._period, cause

    def record_success(self) -> None:
        self.open_until, self.cause, self._period = None, "", None
