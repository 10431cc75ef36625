"""A released voice line: what its players have reported, and how much of it that proves was heard."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.events.audio import LineVoiced
from sonna.events.playback import LineSettled, PlaybackReported, UnheardReason

GRACE = timedelta(seconds=2)
"""How long a line stays open for a late report, after a stop or its expected end."""

_OPENING_MS = 250
"""A player that is unmuted within this much of a line has missed none of it."""


@dataclass(slots=True)
class Playing:
    voiced: LineVoiced
    began_at: datetime
    """Its release, until its owner says that it has started."""
    owner: str | None = None
    """The first player to play it unmuted. A player that gives no name is `""`."""
    owned_from_ms: int = 0
    proven_ms: int = 0
    owner_muted: bool = False
    owner_ended_at: datetime | None = None
    muted_players: set[str] = field(default_factory=set)
    muted_ended_at: datetime | None = None
    stopped_at: datetime | None = None
    """When its turn was cancelled, or the reveal asked for."""
    muted_at: datetime | None = None
    """When the operator muted the show."""
    _unstarted: dict[str, PlaybackReported] = field(default_factory=dict)
    """By player, a late end whose start has not come."""

    def report(self, report: PlaybackReported, at: datetime) -> None:
        """Takes reports in any order and any number of times. Only the owner's count."""
        player = report.player or ""
        if self.owner is None:
            self._contend(player, report, at)
        if player != self.owner:
            return
        if report.state != "started":
            self.owner_ended_at = self.owner_ended_at or at
        # A report does not say when the sound went off, so nothing past the last unmuted position is proven.
        self.owner_muted |= report.muted
        if self.owner_muted:
            return
        position_ms = self.voiced.duration_ms if report.state == "finished" else report.position_ms or 0
        if report.state != "started" or position_ms > self.owned_from_ms:
            self.proven_ms = min(max(self.proven_ms, position_ms), self.voiced.duration_ms)

    def report_late(self, report: PlaybackReported, at: datetime) -> None:
        """After the settlement, a line that nobody owns goes only to a player that says that it started it."""
        player = report.player or ""
        if self.owner is None and report.state != "started":
            self._unstarted.setdefault(player, report)
            return
        self.report(report, at)
        if end := self._unstarted.pop(player, None):
            self.report(end, at)

    def _contend(self, player: str, report: PlaybackReported, at: datetime) -> None:
        from_the_top = report.state == "started" and (report.position_ms or 0) <= _OPENING_MS
        if report.muted or (player in self.muted_players and not from_the_top):
            self.muted_players.add(player)
            if report.state != "started":
                self.muted_ended_at = self.muted_ended_at or at
            return
        # An end may overtake its own start, so it takes ownership too.
        self.owner = player
        if report.state == "started":
            self.began_at, self.owned_from_ms = at, report.position_ms or 0

    @property
    def heard_ms(self) -> int:
        if self.muted_at is None:
            return self.proven_ms
        return max(0, min(self.proven_ms, (self.muted_at - self.began_at) // timedelta(milliseconds=1)))

    @property
    def heard_chars(self) -> int:
        return bisect_right(self.voiced.char_ends_ms, self.heard_ms) if self.heard_ms else 0

    @property
    def ended_at(self) -> datetime | None:
        """When its owner, or without one a muted player, reported its end."""
        return self.muted_ended_at if self.owner is None else self.owner_ended_at

    def is_in_doubt(self, *, attended: bool) -> bool:
        """Whether a player may have played more than it reported. `attended`: one was there for the line before."""
        if self.ended_at or self.heard_chars == len(self.voiced.char_ends_ms):
            return False
        # A player that is stopped before it has begun has nothing to report.
        return self.owner is not None or (attended and not (self.stopped_at or self.muted_at))

    def due_at(self) -> datetime:
        """When no further report is waited for."""
        if self.owner_ended_at and self.heard_chars == len(self.voiced.char_ends_ms):
            return self.owner_ended_at
        expected_end = self.began_at + timedelta(milliseconds=self.voiced.duration_ms)
        return min(end for end in (expected_end, self.ended_at, self.stopped_at, self.muted_at) if end) + GRACE

    def settlement(self, text: str) -> LineSettled:
        line, heard_ms = self.voiced.line, self.heard_ms
        if self.heard_chars >= len(text) or heard_ms == self.voiced.duration_ms > 0:
            return LineSettled(line=line, state="heard", heard_chars=len(text), heard_ms=heard_ms)
        if self.heard_chars:
            chars = self.heard_chars
            return LineSettled(line=line, state="partial", heard_chars=chars, reason=self._why(), heard_ms=heard_ms)
        return LineSettled(line=line, state="unheard", heard_chars=0, reason=self._why(), heard_ms=0)

    def _why(self) -> UnheardReason:
        if self.muted_at or self.owner_muted or (self.owner is None and self.muted_players):
            return "muted"
        return "cancelled" if self.stopped_at or self.owner_ended_at else "no_player"
