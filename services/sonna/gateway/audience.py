"""The events of an audience's stream. None of them gives a truth away, or holds anything private."""

from typing import ClassVar

from sonna.cast.character import Emotion
from sonna.events.messages import Gift, MessageOutcome, Viewer
from sonna.events.playback import LineState
from sonna.events.turns import Cause, TurnOutcome
from sonna.works.spoilers import Limit
from sonna.works.work import Frozen


class Shown(Frozen):
    event: ClassVar[str]
    """The name of the server-sent event."""


class Notice(Shown):
    """Opens a session with a work: outside the characters' voices, it says that they lie."""

    event = "notice"
    text: str


class Message(Shown):
    event = "message"
    id: str
    viewer: Viewer
    text: str
    """Empty, like the viewer's name, when the message is withheld."""
    gift: Gift | None = None


class MessageEnd(Shown):
    event = "message_end"
    id: str
    outcome: MessageOutcome


class Numbered(Frozen):
    """A heard claim, under its number in the doubt game."""

    number: int
    text: str
    doubters: list[str]
    """The ids of the viewers who doubt it. A `doubt` adds one."""


class Withdrawn(Shown):
    """Messages that were deleted, or whose viewer was banned or erased: take their words and names off the screen."""

    event = "withdrawn"
    messages: list[str]
    turns: list[str]
    """Their answers, which may repeat them. Stop these, and take their captions down."""
    claims: list[Numbered]
    """Those whose wording or doubters have changed."""


class Restored(Shown):
    """A ban was lifted: its viewer's messages may be shown again."""

    event = "restored"
    messages: list[Message]
    claims: list[Numbered]


class Turn(Shown):
    event = "turn"
    id: str
    speaker: str
    reply_to: list[str]
    character: str
    """The speaker's id."""
    cause: Cause


class TurnEnd(Shown):
    event = "turn_end"
    id: str
    outcome: TurnOutcome


class Line(Shown):
    """A line to show or play. One that is already settled has its heard text, and no audio."""

    event = "line"
    id: str
    turn: str
    speaker: str
    character: str
    text: str
    emotion: Emotion
    writer: str
    reply_to: list[str]
    settled: bool
    audio: str | None = None
    """The URL of a WAV."""
    duration_ms: int | None = None
    mouth: list[tuple[int, str]] | None = None
    """Mouth shapes (`a`, `i`, `u`, `e`, `o`, or `n` for closed), each after the millisecond at which it begins."""
    char_ends_ms: list[int] | None = None
    """For each character of `text`, when it has been heard."""
    credit: str | None = None
    """What the terms of the voice that speaks it ask to be shown."""


class Settled(Shown):
    """It comes again for a line when a late report proves that more of it was heard."""

    event = "settled"
    line: str
    state: LineState
    heard_chars: int
    claims: list[Numbered]
    text: str | None = None
    """The heard text, when this corrects an earlier event."""


class Stop(Shown):
    """Stop playing this turn now, and report the position."""

    event = "stop"
    turn: str


class Doubt(Shown):
    event = "doubt"
    viewer: Viewer
    number: int


class Guest(Shown):
    """What a guest said, for a caption of its own."""

    event = "guest"
    name: str | None = None
    text: str


class LimitMoved(Shown):
    """The spoiler limit was set or moved, or without `limit`, lifted."""

    event = "limit"
    limit: Limit | None = None


class Closed(Shown):
    event = "closed"
    fault: bool | None = None
    """Set when the session ended through a defect. What was heard can still be revealed."""


SHOWN: tuple[type[Shown], ...] = (
    *(Notice, Message, MessageEnd, Withdrawn, Restored, Turn, TurnEnd),
    *(Line, Settled, Stop, Doubt, Guest, LimitMoved, Closed),
)
