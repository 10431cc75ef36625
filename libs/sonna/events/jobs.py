"""The runner's record of slow work. The record's `by` names the service."""

from datetime import datetime

from sonna.events.event import Event


class JobStarted(Event):
    type = "job.started"
    owner = "runtime"

    job: str
    kind: str
    about: str
    """The id of the message, turn or line that it serves."""
    attempt: int
    deadline: datetime
    """Past it, any replica may give the attempt up; and sooner, once its lease is no longer renewed."""
    digest: str | None = None
    """Of the prompt, where there is one."""


class JobFailed(Event):
    type = "job.failed"
    owner = "runtime"

    job: str
    kind: str
    about: str
    attempt: int
    reason: str
    late: bool = False
    final: bool
    """No attempt is left: the service must go on without the result."""
