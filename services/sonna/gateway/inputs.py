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
from sonna.runtime.aggregate import Aggregate, NewRecord

_MAX_TOGETHER = 200
_waiting = WeakKeyDictionary[Aggregate, dict[str, tuple[MessagePosted, str | None]]]()


async def append(
    aggregate: Aggregate, inputs: Callable[[View], Sequence[Event]], key: str | None = None
) -> list[Record]:
    """Returns once the records are on disk. A `key` that is already in the log gives its first record again."""
    async with aggregate.lock:
        while True:
            view = aggregate.state(VIEW)
            if key is not None and (first := view.by_key.get(key)):
                return [first]
            if not (events := inputs(view)):
                return []
            if records := await commit(aggregate, events, key):
                return records


async def refolded(aggregate: Aggregate) -> View:
    """The view that has taken the place of an earlier one, after an erasure or a failover, once it is whole."""
    await aggregate.refresh()
    return aggregate.state(VIEW)


async def report(aggregate: Aggregate, reported: PlaybackReported) -> list[Record]:
    """A report that can change nothing is not recorded."""
    return await append(aggregate, lambda view: [reported] if view.takes_reports(view.released(reported.line)) else [])


async def append_together(
    aggregate: Aggregate, posted: MessagePosted, check: Callable[[View], object], key: str | None
) -> Record:
    """As `append`, but messages that wait for the log at the same time share one commit, and so one write to disk.

    `check` raises where the session takes no message, and must be the same for all of them.
    """
    waiting = _waiting.setdefault(aggregate, {})
    waiting[posted.message] = posted, key
    try:
        async with aggregate.lock:
            while (record := _recorded(view := aggregate.state(VIEW), posted, key)) is None:
                check(view)
                batch: dict[str, tuple[MessagePosted, str | None]] = {}
                for each, its_key in islice((e for e in waiting.values() if not _recorded(view, *e)), _MAX_TOGETHER):
                    batch.setdefault(its_key or each.message, (each, its_key))
                await _commit(aggregate, list(batch.values()))
            return record
    finally:
        del waiting[posted.message]


def _recorded(view: View, posted: MessagePosted, key: str | None) -> Record | None:
    return view.postings.get(posted.message) if key is None else view.by_key.get(key)


async def commit(aggregate: Aggregate, events: Sequence[Event], key: str | None = None) -> list[Record] | None:
    return await _commit(aggregate, [(event, key) for event in events])


async def _commit(aggregate: Aggregate, keyed: Sequence[tuple[Event, str | None]]) -> list[Record] | None:
    spans, batch = [], []
    for event, key in keyed:
        spans.append(
            tracing.start(VIEW.name, event.type, aggregate.lineage.parent(tracing.subject(event)), aggregate.session)
        )
        batch.append(NewRecord(event, VIEW.name, key=key, traceparent=tracing.traceparent(spans[-1])))
    if records := await aggregate.commit(batch, aggregate.now()):
        for span in spans:
            span.end()
    return records
