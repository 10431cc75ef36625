"""The checker's reading of a draft, and what is recorded when the rules have to decide without it."""

from datetime import datetime
from typing import Literal

from sonna.claims.model import Citation
from sonna.events.event import Event
from sonna.works.work import Frozen

Verdict = Literal[
    "supported", "contradicts_source", "contradicts_earlier", "spoiler", "confession", "neither", "no_claim"
]


class Finding(Frozen):
    """What the checker made of one line, as far as Sonna could confirm it. It holds nothing past the spoiler limit."""

    line: str
    verdict: Verdict
    subject: str = ""
    source: Citation | None = None
    """The work's words that support or contradict the line. A `supported` line always has them."""
    earlier: str | None = None
    """The id of the line that it contradicts, or else repeats."""
    misquoted: bool = False
    """The checker called it supported, but by words that the source does not have."""


class DraftChecked(Event):
    type = "draft.checked"
    owner = "verification"

    turn: str
    draft: int
    findings: tuple[Finding, ...]


class CheckDeferred(Event):
    """The checker is late or has failed. The rules decide on the draft's lines, and they are checked later."""

    type = "check.deferred"
    owner = "verification"

    turn: str
    draft: int
    reason: str
    retry_at: datetime | None = None
    """When a failed call is made again. A call that is only late goes on."""
    final: bool = False
    """The checker has failed too often, and the rules' verdicts stand."""


class CheckResumed(Event):
    """The time has come to try a failed check again."""

    type = "check.resumed"
    owner = "verification"

    turn: str
    draft: int
