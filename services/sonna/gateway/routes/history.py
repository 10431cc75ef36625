"""A session as it stands, or as it stood at any record. No answer grows with the length of the session."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query

from sonna.claims.model import Truth
from sonna.errors import NotFound
from sonna.events.record import to_json
from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import OPERATOR, SessionId
from sonna.reports.history.calls import ModelUse, model_use
from sonna.reports.history.claims import LedgerPage, ledger
from sonna.reports.history.comments import CommentPage, found
from sonna.reports.history.index import History
from sonna.reports.history.latencies import LatencyPlot, latencies
from sonna.reports.history.moment import Moment, moment, time_at
from sonna.reports.history.turns import Turns, turns
from sonna.runtime.clock import now

router = APIRouter(prefix="/v1/sessions/{id}/history", tags=["operator"], dependencies=[OPERATOR])


@dataclass(frozen=True, slots=True)
class _Place:
    history: History
    seq: int
    at: datetime


async def _place(
    session: SessionId,
    hub: TheHub,
    seq: Annotated[int | None, Query(ge=1, description="As it stood at this record. By default, as it stands.")] = None,
) -> _Place:
    history = await hub.histories.of(hub.sessions.store, session)
    length = len(history.records)
    if seq is None:
        return _Place(history, length, time_at(history, length, now()))
    if seq > length:
        raise NotFound(f"this session has {length:,} records: choose a seq from 1 to {length}", code="no_such_record")
    return _Place(history, seq, time_at(history, seq))


Place = Annotated[_Place, Depends(_place)]


@router.get("")
async def get_moment(place: Place) -> Moment:
    """The desk, the latest comments, the totals, and what has gone wrong."""
    return moment(place.history, place.seq, place.at)


@router.get("/record")
async def get_record(place: Place) -> dict[str, Any]:
    """The record itself, as `events` gives it."""
    return to_json(place.history.records[place.seq - 1])


@router.get("/turns")
async def get_turns(
    place: Place,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
    before: Annotated[int | None, Query(ge=1, description="Only turns whose number is below this.")] = None,
) -> Turns:
    """Each turn's lines, said beside heard, and its stages."""
    return turns(place.history, place.seq, limit=limit, before=before)


@router.get("/comments")
async def get_comments(
    place: Place,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
    search: Annotated[str, Query(max_length=200, description="Words in a message, or a viewer's name or id.")] = "",
) -> CommentPage:
    """Every message, however old, the withheld ones too."""
    return found(place.history, place.seq, search=search, limit=limit, offset=offset)


@router.get("/ledger")
async def get_ledger(
    place: Place,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
    search: Annotated[str, Query(max_length=200, description="Words in a claim's subject or quote.")] = "",
    truth: Truth | None = None,
) -> LedgerPage:
    """The public claims with their truth, which no audience may see before the reveal."""
    return ledger(place.history, place.seq, limit=limit, offset=offset, search=search, truth=truth)


@router.get("/latencies")
async def get_latencies(place: Place) -> LatencyPlot:
    """The report's latencies, over the course of the session."""
    return latencies(place.history, place.seq)


@router.get("/calls")
async def get_calls(place: Place) -> ModelUse:
    """Model calls, tokens and the quota."""
    return model_use(place.history, place.seq, place.at)
