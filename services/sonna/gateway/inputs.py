"""Appending an input, checked against the session exactly as it stands when the input is recorded."""

from collections.abc import Callable, Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from sonna.events.event import Event
from sonna.events.messages import MessagePosted
from sonna.events.playback import PlaybackReported
from sonna.events.record import Record
from sonna.gateway.view import VIEW, View
from sonna.runtime import tracing
from sonna.runtime.desk import Desk, Draft

_MAX_TOGETHER = 200
_waiting = WeakKeyDictionary[Desk, dict[str, tuple[MessagePosted, str | None]]]()


async def append(desk: Desk, inputs: Callable[[View], Sequence[Event]], key: str | None = None) -> list[Record]:
    """Returns once the records are on disk. A `key` that is already in the log gives its first record again."""
    async with desk.lock:
        while True:
            view = desk.state(VIEW)
            if key is not None and (first := view.by_key.get(key)):
                return [first]
            if not (events := inputs(view)):
                return []
            if records := await commit(desk, events, key):
                return records


async def report(desk: Desk, reported: PlaybackReported) -> list[Record]:
    """A report that can change nothing is not recorded."""
    return await append(desk, lambda view: [reported] if view.takes_reports(view.released(reported.line)) else [])


async def append_together(
    desk: Desk, posted: MessagePosted, check: Callable[[View], object], key: str | None
) -> Record:
    """As `append`, but messages that wait for the log at the same time share one commit, and so one write to disk.

    `check` raises where the session takes no message, and must be the same for all of them.
    """
    waiting = _waiting.setdefault(desk, {})
    waiting[posted.message] = posted, key
    try:
        async with desk.lock:
            while (record := _recorded(view := desk.state(VIEW), posted, key)) is None:
                check(view)
                batch: dict[str, tuple[MessagePosted, str | None]] = {}
                for each, its_key in islice((e for e in waiting.values() if not _recorded(view, *e)), _MAX_TOGETHER):
                    batch.setdefault(its_key or each.message, (each, its_key))
                await _commit(desk, list(batch.values()))
            return record
    finally:
        del waiting[posted.message]


def _recorded(view: View, posted: MessagePosted, key: str | None) -> Record | None:
    return view.postings.get(posted.message) if key is None else view.by_key.get(key)


async def commit(desk: Desk, events: Sequence[Event], key: str | None = None) -> list[Record] | None:
    return await _commit(desk, [(event, key) for event in events])


async def _commit(desk: Desk, keyed: Sequence[tuple[Event, str | None]]) -> list[Record] | None:
    spans, drafts = [], []
    for event, key in keyed:
        spans.append(tracing.start(VIEW.name, event.type, desk.lineage.parent(tracing.subject(event)), desk.session))
        drafts.append(Draft(event, VIEW.name, key=key, traceparent=tracing.traceparent(spans[-1])))
    if records := await desk.commit(drafts, desk.now()):
        for span in spans:
            span.end()
    return records
