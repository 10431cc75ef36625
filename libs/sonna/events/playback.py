"""From release to what was **heard**, which is `line.settled` and any `line.corrected` after it."""

from datetime import datetime
from typing import Literal

from sonna.events.event import Event

PlaybackState = Literal["started", "finished", "stopped"]
LineState = Literal["heard", "partial", "unheard"]
UnheardReason = Literal["held", "failed", "cancelled", "muted", "no_player"]


class LineReleased(Event):
    type = "line.released"
    owner = "delivery"

    line: str


class PlaybackReported(Event):
    type = "playback.reported"
    owner = "gateway"

    line: str
    state: PlaybackState
    position_ms: int | None = None
    muted: bool = False
    player: str | None = None


class LineSettled(Event):
    """Every approved line of an opened turn gets exactly one."""

    type = "line.settled"
    owner = "delivery"

    line: str
    state: LineState
    heard_chars: int
    reason: UnheardReason | None = None
    """Why it, or the rest of it, went unheard."""
    heard_ms: int | None = None
    """How much of its audio was played."""


class LineCorrected(Event):
    """A late report has proved that more of a settled line was heard. It takes the place of the settlement."""

    type = "line.corrected"
    owner = "delivery"

    line: str
    state: LineState
    heard_chars: int
    """Always more than before."""
    reason: UnheardReason | None = None
    heard_ms: int | None = None


Settlement = LineSettled | LineCorrected


class PlayerLost(Event):
    """A player has not said how a line ended. It may have played it all the same, so nothing is said for a while."""

    type = "player.lost"
    owner = "delivery"

    line: str
    until: datetime
    """When the session goes on without it."""


class PlayerReturned(Event):
    """A player is there again, and what it has reported is in the record."""

    type = "player.returned"
    owner = "delivery"
