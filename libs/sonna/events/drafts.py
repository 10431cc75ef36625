"""What the persona service writes."""

from typing import Literal

from sonna.cast.character import Emotion
from sonna.claims.model import Declared
from sonna.events.event import Event
from sonna.events.scenes import Excerpt, SceneRef

COMPOSER = "composer"
FIXED = "script"


class LineDrafted(Event):
    """The text alone, so that it can be voiced while its claims are still arriving."""

    type = "line.drafted"
    owner = "persona"

    line: str
    turn: str
    draft: int
    """Counts from 1 within the turn."""
    text: str
    emotion: Emotion = "neutral"
    writer: str
    """`composer`, `script`, `gemini:NAME` or `openai:NAME`."""


class LineDeclared(Event):
    """Follows every `line.drafted` of a draft that goes on, also when there is nothing to declare."""

    type = "line.declared"
    owner = "persona"

    line: str
    claims: tuple[Declared, ...] = ()
    pattern: str | None = None
    """The composer's phrase, so that it is not used again soon."""
    scene: SceneRef | None = None
    """Where its claims can be checked. Without it, they are filed under the turn's scene."""
    asks_audience: bool = False
    invention: str | None = None
    """The writer marks the line as invented, with this note for the reveal. It also covers undeclared claims."""
    cites: tuple[Excerpt, ...] = ()
    """The material that the writer says the line rests on."""
    based_on: tuple[str, ...] = ()
    """The ids of the claims that the writer says the line builds on."""
    opener: bool = False
    """The writer gave the line as its opening word, which is to claim nothing."""


class DraftEnded(Event):
    """Any outcome but `complete` voids the draft's unapproved lines."""

    type = "draft.ended"
    owner = "persona"

    turn: str
    draft: int
    outcome: Literal["complete", "failed", "late"] = "complete"
    reason: str | None = None
    purpose: str | None = None
    """The turn's purpose in a word, as the writer sized it up. Never spoken."""
    transient: bool = False
    """The failure may pass, so the model is worth a second attempt."""
    fallback: str | None = None
    """Why the composer wrote this draft, in a session that has a model."""


class TurnWritten(Event):
    """No more lines will come, and each one that stands is approved. There may be none."""

    type = "turn.written"
    owner = "persona"

    turn: str
    hedged: bool = False
