"""What only a live show has: its set-up, the operator's cues, and the director's notes on the audience."""

from typing import Literal

from pydantic import Field

from sonna.events.event import Event
from sonna.events.messages import ReactionKind
from sonna.works.work import Frozen

CueKind = Literal[
    "card", "guest", "game", "stop", "pause", "resume", "mute", "unmute",
    "jump", "skip", "character", "extend", "delete", "ban", "unban",
]  # fmt: skip
CueOutcome = Literal["done", "dropped", "refused"]
MODERATING: tuple[CueKind, ...] = ("delete", "ban", "unban")
StepOutcome = Literal["covered", "interrupted", "skipped"]


class Show(Frozen):
    script: str | None = Field(default=None, max_length=100_000)
    """The script's Markdown."""
    planned_minutes: float | None = Field(default=None, gt=0, le=7 * 24 * 60)
    platform_delay_s: float = Field(default=0.0, ge=0, le=300)
    """How far the audience's picture lags behind the stage."""
    blocked_words: tuple[str, ...] = ()
    comment_source: str | None = None


class CuePosted(Event):
    type = "cue.posted"
    owner = "gateway"

    cue: str
    kind: CueKind
    text: str = ""
    """The card, the guest's words or the game event; a heading for `jump`; a character's id for `character`;
    minutes for `extend`; a message's id or `source_id` for `delete`; a viewer's id for `ban` and `unban`."""
    name: str | None = None
    """The guest's name."""


class CueSettled(Event):
    """Every cue gets exactly one. A cue that steers the show takes effect with it."""

    type = "cue.settled"
    owner = "director"

    cue: str
    outcome: CueOutcome = "done"
    reason: str | None = None


class StageOpened(Event):
    """A listener has connected to a session whose last line was not heard in full: a player may be back."""

    type = "stage.opened"
    owner = "gateway"


class ScriptAdvanced(Event):
    """What came of a script step's turn, once it is known what was heard of it."""

    type = "script.advanced"
    owner = "director"

    step: int
    outcome: StepOutcome
    lines_read: int = 0
    """Of an `interrupted` step's fixed lines, how many need not be read again."""


class ShowEnded(Event):
    """The planned time is up. The script's last section, owed gifts and cues are still spoken; comments are not."""

    type = "show.ended"
    owner = "director"


class ReactionTied(Event):
    """A reaction, and the line that its viewer was hearing or had just heard."""

    type = "reaction.tied"
    owner = "director"

    message: str
    line: str
    kind: ReactionKind


class DoubtCast(Event):
    """A viewer's guess, in the doubt game, that a heard claim is a lie."""

    type = "doubt.cast"
    owner = "director"

    message: str
    viewer: str
    name: str
    claim: str
