"""What a writer is given for one draft, and what it gives back. A model and the composer get the same brief."""

from dataclasses import dataclass, field

from sonna.cast.character import Character, Emotion
from sonna.claims.model import Declared
from sonna.events.ledger import Entry
from sonna.events.messages import MessagePosted
from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.events.sessions import SessionStarted
from sonna.events.turns import TurnOpened
from sonna.events.viewers import Remembered, Told
from sonna.works.spoilers import Limit


@dataclass(frozen=True, slots=True)
class Exchange:
    """An earlier turn, as far as it was heard. A turn of which nothing was heard is no exchange."""

    opened: TurnOpened
    messages: tuple[MessagePosted, ...]
    speaker: Character
    lines: tuple[str, ...]
    patterns: tuple[str, ...]
    claims: tuple[Entry, ...]
    same_topic: bool
    number: int = 0
    """The turn's number."""
    line_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Brief:
    session: SessionStarted
    opened: TurnOpened
    number: int
    """The turn's number. With the session's seed and `draft`, it seeds every choice."""
    draft: int
    speaker: Character
    messages: tuple[MessagePosted, ...]
    query: str
    """The message with its pronouns resolved."""
    shifted: bool
    other_work: str | None
    found: SceneRetrieved
    history: tuple[Exchange, ...]
    """The latest exchanges that this audience may know of, oldest first, of bounded number."""
    viewer_history: tuple[Exchange, ...]
    """The last three exchanges with the viewer who is being answered."""
    ledger: tuple[Entry, ...]
    """Every claim that binds and that this audience may know of, oldest first, without repeats."""
    approved: tuple[str, ...] = ()
    """This turn's lines that stand from earlier drafts. The draft goes on from them."""
    rejected: tuple[tuple[str, str], ...] = ()
    """This turn's rejected lines, each with the reason."""
    limit: Limit | None = None
    """The spoiler limit in force, at which the work, the history and the ledger are cut. `label` names it."""
    remembered: Remembered = field(default_factory=Remembered)
    """Of the one viewer who is being answered, as much as this audience may hear."""
    just_told: tuple[Told, ...] = ()
    """What the turn's own messages added to that."""
    returning: bool = False
    """The viewer was in an earlier session, and has heard no answer in this one."""


@dataclass(frozen=True, slots=True)
class Written:
    """One line."""

    text: str
    claims: tuple[Declared, ...] = ()
    emotion: Emotion = "neutral"
    pattern: str | None = None
    asks_audience: bool = False
    scene: SceneRef | None = None
