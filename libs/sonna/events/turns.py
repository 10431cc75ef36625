"""A turn: one speaker's answer to one cause."""

from datetime import datetime
from typing import Literal

from sonna.events.event import Event
from sonna.events.messages import Intent, ReactionKind
from sonna.works.work import Frozen

Cause = Literal[
    "message", "greeting", "gift", "theory", "card", "guest", "game", "script", "silence", "reaction", "limit"
]
Effort = Literal["none", "low", "medium"]
TurnOutcome = Literal["spoken", "unheard", "skipped", "cancelled"]
DiscardReason = Literal["cue", "limit", "not_heard", "corrected", "overtaken", "show_ended", "reveal", "erased"]


class Reaction(Frozen):
    line: str
    kind: ReactionKind
    count: int = 1


class Situation(Frozen):
    """What the director knows and the heard history does not show."""

    reactions: tuple[Reaction, ...] = ()
    """To recent lines. They inform the turn, and are neither facts nor votes."""
    open_question: str | None = None
    """The heard question to the audience that is still open. While there is one, no other may be asked."""
    answers_question: bool = False
    """The message takes up `open_question`, perhaps late."""
    may_ask: bool = True
    """Whether this turn may put a question to the audience."""
    newcomer: bool = False
    """The viewer asks what the talk is about: name the topic, and explain nothing anew."""
    doubted: bool = False
    """The viewer doubts what was said."""
    doubts: str | None = None
    """The id of the claim that they doubt, where that can be told. In a chat it is their guess that it is a lie."""
    script_heading: str | None = None
    """Set on script turns only, so that no script talk enters an answer."""
    returning: bool = False
    """The script goes on after a detour."""


class TurnOpened(Event):
    type = "turn.opened"
    owner = "director"

    turn: str
    speaker: str
    """A character's id."""
    cause: Cause
    reply_to: tuple[str, ...] = ()
    """The messages that it answers. A `theory` turn has those of the answer that it follows."""
    intent: Intent | None = None
    text: str = ""
    """The cue card, guest's words, game event or talking point; for a `reaction`, the line that puzzled."""
    cues: tuple[str, ...] = ()
    """The cues that it takes up."""
    script_step: int | None = None
    builds_on: str | None = None
    """For a `theory` turn, the id of the host's claim that it builds on."""
    guest: str | None = None
    fixed: tuple[str, ...] = ()
    """Lines to be read as they are, by no writer."""
    private_to: str | None = None
    """The id of the one viewer who gets this answer."""
    budget_s: float
    deadline: datetime
    """When the writing budget ends."""
    effort: Effort = "none"
    target_chars: int = 60
    use_model: bool = True
    """False when the quota is being saved: the composer writes."""
    situation: Situation = Situation()


class TurnPrepared(Event):
    """The turn that is expected next is written, checked and voiced while another plays, but not yet opened.

    It ends in `turn.opened` or in `turn.discarded`. Until it opens, it has said nothing and answered nobody.
    """

    type = "turn.prepared"
    owner = "director"

    turn: str
    after: str
    """The turn that is playing, which it assumes to be heard whole."""
    opening: TurnOpened
    """What is recorded if it opens."""


class TurnDiscarded(Event):
    """A prepared turn will not open. Its lines are void, the approved ones too, and none is settled."""

    type = "turn.discarded"
    owner = "director"

    turn: str
    reason: DiscardReason


class TurnCancelled(Event):
    """Nothing more of the turn is written, voiced or released, and what is playing is stopped."""

    type = "turn.cancelled"
    owner = "director"

    turn: str
    reason: str


class TurnClosed(Event):
    type = "turn.closed"
    owner = "director"

    turn: str
    outcome: TurnOutcome
