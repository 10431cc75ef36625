"""How far a work's preparation has come."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from sonna.works.work import Frozen

Stage = Literal["reading", "inventing", "opining"]


class Status(Frozen):
    state: Literal["unprepared", "running", "waiting", "stopped", "prepared"] = "unprepared"
    """A running Sonna that has a model goes on with one that is `waiting`. One that is `stopped` must be started."""
    stage: Stage | None = None
    done: int = 0
    total: int = 0
    """The steps of this stage."""
    cause: str | None = None
    """Why it waits or has stopped: `quota`, `down`, `key`, `no_model`, another kind of a model's failure, or null."""
    detail: str | None = None
    """The same as a line in English."""
    resumes_at: datetime | None = None
    facts: int = 0
    lies: int = 0
    opinions: int = 0
    """All that the work has now."""
    refused: dict[str, int] = Field(default_factory=dict)
    """How many of the model's facts, lies and opinions were left out, by cause."""
    unanswered: int = 0
    """Calls that got no usable reply. Preparing again tries them again."""
