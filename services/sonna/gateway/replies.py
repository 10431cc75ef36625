"""What clients get back."""

from datetime import datetime

from sonna.cast.character import Emotion
from sonna.events.messages import MessageOutcome
from sonna.events.scenes import SceneRef
from sonna.events.sessions import Mode
from sonna.models.explanations import Explanation
from sonna.works.spoilers import Limit
from sonna.works.work import Frozen


class Created(Frozen):
    id: str
    token: str
    """A chat's is its viewer's, and a show's its stage's. It is given once, and Sonna keeps only its digest."""
    notice: str | None = None
    """Says that the characters lie. Show it at the start, outside their voices."""


class Accepted(Frozen):
    id: str
    seq: int


class Recorded(Frozen):
    seq: int | None
    """Null when it changed nothing, and so was not recorded."""


class AnswerLine(Frozen):
    id: str
    speaker: str
    text: str
    emotion: Emotion
    writer: str


class Answer(Accepted):
    outcome: MessageOutcome | None
    """Null when the wait ended first."""
    trace_id: str | None
    lines: list[AnswerLine]


class CastMember(Frozen):
    id: str
    name: str
    role: str


class Outages(Frozen):
    outages: list[Explanation]


class SessionInfo(Frozen):
    id: str
    work: str | None
    title: str | None
    up_to: str | None
    limit: Limit | None
    """The spoiler limit as it stands, of which `up_to` is the scene."""
    mode: Mode
    voice: bool
    """Whether its next turn is voiced."""
    cast: list[CastMember]
    writer: str
    open: bool
    """Whether it takes messages."""
    started_at: datetime
    seq: int
    channel: str | None
    notice: str | None
    credits: list[str]
    """What the voices' terms ask to be shown."""
    suggestions: list[SceneRef]
    """Scenes to start from, within the spoiler limit. Each title can be sent as a message."""
    fault: str | None
    """The service whose rule raised, if one did."""
