"""What went wrong, and why, in the words of the service that met it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.calls import ModelAnswered
from sonna.events.drafts import DraftEnded
from sonna.events.jobs import JobFailed
from sonna.events.playback import LineSettled
from sonna.events.record import Record
from sonna.events.sessions import SessionFaulted
from sonna.works.work import Frozen

TroubleKind = Literal["model", "composer", "voice_engine", "voice_failed", "held", "no_player", "job", "fault"]


class Trouble(Frozen):
    seq: int
    at: datetime
    kind: TroubleKind
    """A `model` failed or was late; the `composer` wrote in its place; the built-in voice spoke in place of the
    `voice_engine`; no voice spoke (`voice_failed`); inspection `held` a line; `no_player` reported one; a `job` ran out
    of attempts; a `fault` stopped the session."""
    reason: str


class Troubles(Frozen):
    count: int
    last: Trouble


def trouble_in(record: Record) -> Trouble | None:
    kind: TroubleKind
    match record.event:
        case ModelAnswered(failure=str(failure), model=model):
            kind, reason = "model", f"{model}: {failure}"
        case DraftEnded(fallback=str(reason)):
            kind = "composer"
        case DraftEnded(outcome="late", reason=late):
            kind, reason = "model", late or ""
        case LineVoiced(engine_failure=str(reason)):
            kind = "voice_engine"
        case LineHeld(kind=held, reason=reason):
            kind = "held" if held == "held" else "voice_failed"
        case LineSettled(reason="no_player"):
            kind, reason = "no_player", ""
        case JobFailed(final=True, kind=job, reason=failure):
            kind, reason = "job", f"{record.by}, {job}: {failure}"
        case SessionFaulted(service=service, reason=failure):
            kind, reason = "fault", f"{service}: {failure}"
        case _:
            return None
    return Trouble(seq=record.seq, at=record.at, kind=kind, reason=reason)


def by_kind(troubles: Sequence[Trouble], seq: int) -> list[Troubles]:
    """Those up to record `seq`, the kind that occurred last first."""
    known = troubles[: bisect_right(troubles, seq, key=lambda trouble: trouble.seq)]
    counts, last = Counter(trouble.kind for trouble in known), {trouble.kind: trouble for trouble in known}
    return [Troubles(count=counts[each.kind], last=each) for each in sorted(last.values(), key=lambda each: -each.seq)]
