"""A session as its operator sees and steers it."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query

from sonna.errors import Mistake
from sonna.events.live.console import Desk, desk
from sonna.events.messages import MessagePosted
from sonna.events.record import to_json
from sonna.events.sessions import Mode
from sonna.gateway.hub import TheSessions
from sonna.gateway.replies import Accepted
from sonna.gateway.requests import NewCue
from sonna.gateway.routes.sessions import IdempotencyKey
from sonna.gateway.tokens import OPERATOR, SessionId
from sonna.reports.figures import Report
from sonna.reports.message import MessageReport, message_report
from sonna.reports.session import report
from sonna.runtime.clock import offload
from sonna.runtime.store import Store
from sonna.runtime.summaries import Summary
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/sessions", tags=["operator"], dependencies=[OPERATOR])

MAX_EVENTS = 10_000
_MAX_SEQ = 2**53
_MAX_EMPTY_SEQ = 12
"""A longer log is taken to have a message, so that a list reads no long log."""


class ListedSession(Frozen):
    id: str
    title: str | None
    mode: Mode
    voice: bool
    channel: str | None
    started_at: datetime
    last_at: datetime
    seq: int
    archived: bool
    empty: bool
    """No message has been posted to it."""


class ListedSessions(Frozen):
    sessions: list[ListedSession]


class Events(Frozen):
    events: list[dict[str, Any]]
    """Records: `seq`, `type`, `v`, `at`, `by` and the event's `data`. `contracts/events/` has each type's schema."""


@router.get("")
async def list_sessions(sessions: TheSessions, limit: Annotated[int, Query(ge=1, le=10_000)] = 100) -> ListedSessions:
    """The most recently used first."""
    listed = [
        ListedSession(
            id=each.started.session,
            title=each.started.work.title if each.started.work else None,
            mode=each.started.mode,
            voice=each.started.voice,
            channel=each.started.channel,
            started_at=each.first.at,
            last_at=each.last.at,
            seq=each.last.seq,
            archived=each.archived,
            empty=await _is_empty(sessions.store, each),
        )
        for each in await sessions.store.summaries(limit)
    ]
    return ListedSessions(sessions=listed)


async def _is_empty(store: Store, summary: Summary) -> bool:
    if summary.last.seq > _MAX_EMPTY_SEQ:
        return False
    # One that cannot be read is listed, so that opening it names the damage.
    with suppress(Mistake):
        return not any(isinstance(each.event, MessagePosted) for each in await store.read(summary.started.session))
    return False


@router.post("/{id}/cues", status_code=202)
async def post_cue(
    session: SessionId, cue: NewCue, sessions: TheSessions, idempotency_key: IdempotencyKey = None
) -> Accepted:
    return await sessions.cue(session, cue, key=idempotency_key)


@router.get("/{id}/desk")
async def get_desk(session: SessionId, sessions: TheSessions) -> Desk:
    """Where a show stands: its queue, owed gifts, script and switches."""
    async with sessions.viewing(session) as (folded, view):
        return desk(view.show, folded.now())


@router.get("/{id}/events")
async def get_events(
    session: SessionId,
    sessions: TheSessions,
    after: Annotated[int, Query(ge=0, le=_MAX_SEQ)] = 0,
    limit: Annotated[int, Query(ge=1, description=f"At most {MAX_EVENTS:,} come at once.")] = MAX_EVENTS,
) -> Events:
    """The log's records after the one numbered `after`."""
    records = await sessions.store.read(session, after, min(limit, MAX_EVENTS))
    return Events(events=[to_json(record) for record in records])


@router.get("/{id}/report")
async def get_report(session: SessionId, sessions: TheSessions, message: str | None = None) -> Report | MessageReport:
    """As `sonna report --json`. With `message`, where that message's time went."""
    records = await sessions.store.read(session)
    return await (offload(report, records) if message is None else offload(message_report, records, message))
