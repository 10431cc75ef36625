"""A player that went silent during a line: how long it is waited for, and what shows that it is back."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sonna.events.playing import Playing

PLAYER_WAIT = timedelta(seconds=20)
REPORTS_WAIT = timedelta(seconds=3)
"""A player's stream may be open again before its reports have got through."""


@dataclass(slots=True)
class Absence:
    playing: Playing
    """The line whose end it did not report."""
    since: datetime
    until: datetime
    """When the session goes on without it."""

    def over_at(self, sign_at: datetime | None) -> datetime | None:
        """When it counts as back. `sign_at`: the first sign of any player since this one's last report."""
        if self.playing.ended_at:
            return self.playing.ended_at
        return max(self.since, sign_at + REPORTS_WAIT) if sign_at else None
