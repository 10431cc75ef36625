"""What clients send. Unknown keys are ignored, so that a client of a later Sonna still works."""

from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sonna.cast.voices import EngineName
from sonna.events.messages import ANONYMOUS, MAX_MESSAGE_CHARS, Gift, Viewer
from sonna.events.playback import PlaybackState
from sonna.events.sessions import Mode, Writing
from sonna.events.show import CueKind, Show
from sonna.works.work import Frozen

_CUES_WITH_TEXT = ("card", "guest", "game", "jump", "character", "extend", "delete", "ban", "unban")


def _in_utc(at: datetime) -> datetime:
    if not 1970 <= at.year < 9000:
        raise ValueError("the year is out of range")
    return at.replace(tzinfo=UTC) if at.tzinfo is None else at.astimezone(UTC)


class NewSession(Frozen):
    work: str | None = Field(default=None, max_length=200)
    """A work's id. A live session needs none."""
    mode: Mode = "chat"
    voice: bool = False
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    """With the composer, one seed gives one conversation."""
    up_to: str | None = Field(default=None, max_length=200)
    """The spoiler limit: the id of the last scene that the viewer has seen. Left out, it is the one that is
    remembered of the viewer for this work. Null, with `viewer` or their key, is none."""
    finished: bool = False
    """The viewer has said that they know the whole work, so a message that only sounds like a limit sets none."""
    viewer: Viewer | None = None
    """Operator: whose chat it is. Anyone else sends their `Sonna-Viewer-Key` instead."""
    show: Show | None = None
    """Operator: a live show's script, planned length, platform delay and blocked words."""
    cast: list[str] | None = Field(default=None, max_length=20)
    """The ids of the characters, the first host leading. By default all of them."""
    voice_engine: EngineName | None = None
    """Operator: by default `SONNA_VOICE_ENGINE`."""
    writing: Writing | None = None
    """Operator: by default what the settings give."""


class NewMessage(Frozen):
    text: str = Field(default="", max_length=MAX_MESSAGE_CHARS)
    viewer: Viewer | None = None
    posted_at: Annotated[datetime, AfterValidator(_in_utc)] | None = None
    """The platform's time."""
    gift: Gift | None = None
    private: bool = False
    """Its answer goes to the sender alone, and only with `wait=true`."""
    source_id: str | None = Field(default=None, max_length=500)
    """The platform's id, by which a `delete` cue can name it."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text.strip() and self.gift is None:
            raise ValueError("text is empty: only a message with a gift may have none")
        return self

    @property
    def sender(self) -> Viewer:
        return self.viewer or ANONYMOUS


class Playback(Frozen):
    line: str = Field(max_length=200)
    state: PlaybackState
    position_ms: float | None = Field(default=None, ge=0, le=24 * 3600 * 1000)
    """From the WAV's start."""
    muted: bool = False
    player: str | None = Field(default=None, max_length=200)
    """Any name that tells this player from another."""


class NewCue(Frozen):
    kind: CueKind
    text: str = Field(default="", max_length=MAX_MESSAGE_CHARS)
    """The card, the guest's words or the game event; a heading for `jump`; a character's id for `character`;
    minutes for `extend`; a message's id or `source_id` for `delete`; a viewer's id for `ban` and `unban`."""
    name: str | None = Field(default=None, max_length=200)
    """The guest's name."""

    @model_validator(mode="after")
    def _has_its_text(self) -> Self:
        if self.kind in _CUES_WITH_TEXT and not self.text.strip():
            raise ValueError(f"a {self.kind} cue needs a text")
        return self
