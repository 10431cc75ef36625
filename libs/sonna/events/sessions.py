"""A session's beginning and end, and the viewer's guesses."""

from typing import Literal

from pydantic import Field

from sonna.cast.character import Character
from sonna.events.event import Event
from sonna.events.show import Show
from sonna.works.spoilers import Limit
from sonna.works.work import Frozen

Mode = Literal["chat", "live"]
Guess = Literal["true", "lie"]


class PinnedWork(Frozen):
    id: str
    title: str
    digest: str
    up_to: str | None = None
    """The id of the last scene that the viewer has seen: at the start, or in a turn's copy, by that turn."""


class Writing(Frozen):
    """Who writes the lines, and how."""

    model: str = "offline"
    """`offline`, `gemini:NAME`, `openai:NAME` or `local:NAME`."""
    checker: str = "offline"
    """The model that checks a model's lines against the work. With `offline`, the rules alone do."""
    size_up: bool = True
    """Whether a model sizes up the situation, and names the turn's purpose, before it writes."""
    effort: Literal["auto", "none", "low"] = "auto"
    """`auto` leaves the reasoning effort to the director."""
    declares_claims: bool = True
    """Off when another model reads the claims, so that the writer's prompt can drop their schema."""
    reader: str = "ginza"
    """Who reads the claims in a model's lines: `ginza`, `gemini:NAME` or `openai:NAME`."""
    instructions: str = ""
    """An operator's addition to the prompt."""
    requests_per_minute: int | None = None
    requests_per_day: int | None = None
    extra_s: float = Field(default=0, ge=0, le=86_400)
    """What a local model is given beyond a turn's budget, and beyond the wait for the checker."""


class SessionStarted(Event):
    """Pins everything that decisions depend on. It holds no secret."""

    type = "session.started"
    owner = "gateway"

    session: str
    mode: Mode = "chat"
    voice: bool = False
    seed: int = 0
    work: PinnedWork | None = None
    limit: Limit | None = None
    """The spoiler limit at `work.up_to`, with its position and its name."""
    finished: bool = False
    """The viewer began by saying that they know the whole work."""
    cast: tuple[Character, ...]
    writing: Writing = Writing()
    voice_engine: str = "openjtalk"
    show: Show = Show()
    channel: str | None = None
    code_version: str = ""
    clock: Literal["real", "virtual"] = "real"
    access_digest: str = ""
    """The SHA-256 of the secret that opens this session."""
    viewer: str | None = None
    """The id of the viewer whose chat it is. A message that names no sender is theirs."""
    forked_from: str | None = None
    variant: int = 0
    """Makes a fork's composer choose other words. The seed stays, since the copied records were decided with it."""


class VoiceSwitched(Event):
    """Whether a chat's later turns are voiced. A turn that has begun stays as it began."""

    type = "voice.switched"
    owner = "gateway"

    voice: bool


class RevealRequested(Event):
    """No message is taken after it. Open turns are cancelled and open lines settled, and then the session closes."""

    type = "reveal.requested"
    owner = "gateway"


class SessionClosed(Event):
    type = "session.closed"
    owner = "director"


class SessionFaulted(Event):
    """A rule raised. Nothing more is decided in this session; what was heard can still be revealed."""

    type = "session.faulted"
    owner = "runtime"

    service: str
    reason: str


class ViewerErased(Event):
    """The records before this one have been rewritten without one viewer. Whoever folded them folds them again."""

    type = "viewer.erased"
    owner = "gateway"

    since: int
    """The `seq` of the first record that was changed."""
    messages: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()
    """Those that answered them or repeated them. One that is open is cancelled."""


class GuessesSaved(Event):
    type = "guesses.saved"
    owner = "gateway"

    guesses: dict[str, Guess | None]
    """By claim id, merged with earlier ones. Null takes a guess back."""


class ClaimDisputed(Event):
    """The viewer says that a lie really is in the work (「本当にあった」), or takes that back."""

    type = "claim.disputed"
    owner = "gateway"

    claim: str
    disputed: bool = True
