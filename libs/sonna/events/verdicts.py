"""What the verification service finds. **Said** is `line.approved`."""

from sonna.claims.model import Claim, Gist
from sonna.events.event import Event


class LineParsed(Event):
    """The line's text was parsed while its declaration was still arriving. Nothing waits for this."""

    type = "line.parsed"
    owner = "verification"

    line: str


class LineRead(Event):
    """The line's claims, declared and undeclared, each grounded in the work."""

    type = "line.read"
    owner = "verification"

    line: str
    claims: tuple[Claim, ...] = ()
    objection: str | None = None
    """What is wrong with the line whatever the ledger holds, such as a contradiction of the canon."""
    gist: Gist = "plain"
    """Of a model's line. Nothing waits for the checker's word on a `plain` one."""
    names_the_work: bool = False
    """Of a model's line: it, or the message that it answers, names one of the work's people, places or things."""


class LineApproved(Event):
    """From here on its claims bind, unless they go unheard or its turn is discarded."""

    type = "line.approved"
    owner = "verification"

    line: str
    claims: tuple[Claim, ...] = ()


class LineRevised(Event):
    """The checker read the line after it was approved. Its claims keep their ids, and there may be a new one."""

    type = "line.revised"
    owner = "verification"

    line: str
    claims: tuple[Claim, ...]


class LineRejected(Event):
    """Voids this line and the later ones of its draft."""

    type = "line.rejected"
    owner = "verification"

    line: str
    reason: str
    """In Japanese, for the writer's second attempt."""
