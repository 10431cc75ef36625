"""A viewer's message, from its posting to its outcome."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from sonna.events.event import Event
from sonna.events.limits import LimitRead
from sonna.works.work import Frozen

MAX_MESSAGE_CHARS = 2000

Intent = Literal["greeting", "reaction", "question", "consultation", "correction", "remark"]
ReactionKind = Literal["laughter", "applause", "puzzlement", "surprise", "assent"]
Mark = Literal[
    "greets",
    "matter",
    "asks",
    "asks_why",
    "seeks_advice",
    "troubled",
    "doubts",
    "newcomer",
    "denies",
    "objects",
    "specifies",
    "fragment",
    "follows",
    "was_asked",
    "contrasts",
    "negates",
]
MessageOutcome = Literal["answered", "grouped", "expired", "filtered"]


class Viewer(Frozen):
    id: str = Field(min_length=1, max_length=200)
    """Viewers are told apart by this, never by name."""
    name: str = Field(default="", max_length=200)


ANONYMOUS = Viewer(id="viewer")


class Gift(Frozen):
    amount: float = Field(ge=0, le=1e12, allow_inf_nan=False)
    currency: str = Field(min_length=1, max_length=40)
    """An ISO 4217 code, or a platform's own unit, such as `bits` or `membership`."""


class MessagePosted(Event):
    type = "message.posted"
    owner = "gateway"

    message: str
    text: str
    viewer: Viewer = ANONYMOUS
    posted_at: datetime | None = None
    """The platform's time. It serves only reactions and statistics."""
    gift: Gift | None = None
    private: bool = False
    """Its answer is text for the sender alone: never voiced, streamed, revealed or put in a public prompt."""
    source_id: str | None = None
    """The platform's id, by which a deletion names it."""
    collected: bool = False
    """The sender waits for the answer, and the gateway confirms each line of it."""
    unproven: bool = False
    """Its sender had no right to the viewer's id, so it adds nothing to what is remembered of that viewer."""
    erased: bool = False
    """Its viewer was erased: it has no text and no name, and an id that stands in for theirs."""


class Features(Frozen):
    """What parsing found in a message, read against its viewer's last three heard exchanges."""

    marks: tuple[Mark, ...] = ("matter",)
    """Of the message alone: it `greets`; it has `matter` besides greetings and reactions; it `asks`, `asks_why`,
    `seeks_advice`, is `troubled`, `doubts` what was said, or comes from a `newcomer` who asks what the talk is about;
    it `denies` outright, `objects` mildly, `specifies` who or what was meant, or is a `fragment`, a bare noun phrase.

    Against the exchanges: it `follows` one; the viewer `was_asked` an open question in the last; it `contrasts` with
    a word of the character's, such as 弟 with 姉; it `negates` one."""
    reaction: ReactionKind | None = None
    words: tuple[str, ...] = ()
    """Its first few content words."""
    doubt_number: int | None = None
    """The claim that 「ダウト3」 names, or 0 for 「ダウト」 alone."""


class MessageRead(Event):
    """A message's intent is a pure decision on its features."""

    type = "message.read"
    owner = "director"

    message: str
    features: Features = Features()
    limit: LimitRead | None = None


class MessageSettled(Event):
    type = "message.settled"
    owner = "director"

    message: str
    outcome: MessageOutcome
    reason: str | None = None
