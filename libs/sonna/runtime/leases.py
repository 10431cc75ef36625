"""The attempts at a session's jobs, as the log shows them to every replica."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sonna.events.jobs import JobFailed, JobStarted
from sonna.runtime.service import Job

TERM = timedelta(seconds=4)
"""How long a lease lasts from its start or its last renewal. A dead replica's job is taken over this soon."""
RENEW_AFTER = timedelta(seconds=1)
GRACE = timedelta(seconds=1)
"""How long past its deadline an attempt is left to the replica that started it, which knows why it failed."""


@dataclass(slots=True)
class Lease:
    started: JobStarted
    renewed_at: datetime
    """As far as this process knows."""
    abandoned: bool = False
    """Its term is over, and the log knows of no renewal."""

    @property
    def overdue_at(self) -> datetime:
        return self.started.deadline + GRACE


class Leases:
    """One service's running attempts, and the last failure of each job."""

    def __init__(self) -> None:
        self.by_job: dict[str, Lease] = {}
        self._failures: dict[str, JobFailed] = {}

    def evolve(self, event: JobStarted | JobFailed, at: datetime) -> None:
        if isinstance(event, JobStarted):
            self.by_job[event.job] = Lease(event, at)
        else:
            self.by_job.pop(event.job, None)
            self._failures[event.job] = event

    def keep(self, wanted: Collection[str]) -> None:
        if self.by_job or self._failures:
            self.by_job = {key: lease for key, lease in self.by_job.items() if key in wanted}
            self._failures = {key: failure for key, failure in self._failures.items() if key in wanted}

    def allow(self, started: JobStarted, *, leased: bool) -> bool:
        """Whether an attempt may go on: it holds the job's lease, or it has none and nothing has overtaken it."""
        if leased:
            # The deadline tells this attempt from another replica's of the same number, which won the race for it.
            held = lease.started if (lease := self.by_job.get(started.job)) else None
            return held is not None and (held.attempt, held.deadline) == (started.attempt, started.deadline)
        return self.next_attempt(started.job) == started.attempt

    def next_attempt(self, job: str) -> int | None:
        """None while the job is leased, and after its last failure."""
        failed = self._failures.get(job)
        if job in self.by_job or (failed and failed.final):
            return None
        return failed.attempt + 1 if failed else 1


def start(job: Job, attempt: int, now: datetime) -> JobStarted:
    deadline = now + timedelta(seconds=job.timeout_s)
    return JobStarted(
        job=job.key,
        kind=job.kind,
        about=job.about,
        attempt=attempt,
        deadline=min(deadline, job.until or deadline),
        digest=job.digest() if job.digest else None,
    )


def failure(job: Job, attempt: int, now: datetime, reason: str, *, late: bool) -> JobFailed:
    final = attempt >= job.attempts or (job.until is not None and now >= job.until)
    return JobFailed(
        job=job.key, kind=job.kind, about=job.about, attempt=attempt, reason=reason, late=late, final=final
    )
