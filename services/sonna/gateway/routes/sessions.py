"""A session as its audience uses it: starting, posting, listening and playing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, nullcontext, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent

from sonna.errors import NotFound, Unavailable
from sonna.events.messages import Viewer
from sonna.gateway import playing
from sonna.gateway.hub import TheHub, TheSessions
from sonna.gateway.replies import Accepted, Answer, Created, Outages, Recorded, SessionInfo
from sonna.gateway.requests import NewMessage, NewSession, Playback
from sonna.gateway.tokens import (
    OPERATORS_TOKEN,
    VISITOR,
    SessionRole,
    StageSessionId,
    ViewerKey,
    is_operator,
    refused,
    viewer_with,
    vouches_for,
)
from sonna.gateway.visitors import counted
from sonna.models.client import Models
from sonna.models.explanations import explain_outages
from sonna.runtime.logfile import LINE_BREAKS

router = APIRouter(prefix="/v1/sessions", tags=["sessions"])

IdempotencyKey = Annotated[
    str | None, Header(max_length=500, description="A repeated key gives the first answer again.")
]

_SLOW_LISTENER_S = 30


@router.post("", status_code=201, dependencies=[VISITOR])
async def start_session(
    wanted: NewSession, request: Request, hub: TheHub, sonna_viewer_key: ViewerKey = None
) -> Created:
    reserved = wanted.mode == "live" or wanted.viewer or wanted.show or wanted.voice_engine or wanted.writing
    if reserved and not is_operator(request, hub):
        raise refused(request, f"{OPERATORS_TOKEN}, for a live session, viewer, show, voice_engine and writing")
    if sonna_viewer_key and not wanted.viewer:
        wanted = wanted.model_copy(update={"viewer": Viewer(id=viewer_with(sonna_viewer_key))})
    async with counted(request, hub, "chats"):
        return await hub.sessions.start(wanted)


@router.get("/{id}")
async def get_session(session: StageSessionId, sessions: TheSessions) -> SessionInfo:
    return await sessions.info(session)


@router.get("/{id}/outages")
async def get_outages(session: StageSessionId, sessions: TheSessions) -> Outages:
    """What is wrong with the session's models now, in Japanese. It calls no model."""
    async with sessions.viewing(session) as (_, view):
        writing = view.started.writing
    return Outages(outages=await explain_outages(Models(sessions.ports.redis), writing.model, writing.checker))


@router.post("/{id}/messages", status_code=202, responses={200: {"model": Answer, "description": "The whole answer."}})
async def post_message(
    id: str,
    role: SessionRole,
    message: NewMessage,
    hub: TheHub,
    request: Request,
    response: Response,
    wait: Annotated[bool, Query(description="Wait up to 60 s for the answer, and confirm its lines.")] = False,
    idempotency_key: IdempotencyKey = None,
) -> Answer | Accepted:
    """202 once the message is on disk. With `wait`, 200 once it is settled. A show's token posts no private one."""
    if role == "stage" and message.private:
        raise refused(request, f"{OPERATORS_TOKEN}, for a private message in a show")
    vouched = message.viewer is None or vouches_for(role, message.viewer.id)
    async with counted(request, hub, "messages") if role == "viewer" else nullcontext():
        if not wait:
            return await hub.sessions.post(id, message, key=idempotency_key, vouched=vouched)
        answer = await hub.sessions.ask(id, message, key=idempotency_key, vouched=vouched)
    response.status_code = 200 if answer.outcome else 202
    return answer


async def _listener(session: StageSessionId, sessions: TheSessions) -> AsyncIterator[str]:
    """Refuses an unknown session, or one listener too many, while a status can still be sent."""
    with sessions.pacing.listening(session):
        async with sessions.viewing(session):
            yield session


@router.get("/{id}/stream", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def stream(
    session: Annotated[str, Depends(_listener)],
    sessions: TheSessions,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
    after: Annotated[int, Query(ge=0, description="For a client that cannot send Last-Event-ID.")] = 0,
    linger: Annotated[bool, Query(description="Stay open after `closed`, for `withdrawn` and `restored`.")] = False,
) -> Response:
    """Server-sent events for an audience, from the beginning or after `Last-Event-ID`. AsyncAPI gives their shapes."""

    async def events() -> AsyncIterator[ServerSentEvent]:
        with suppress(NotFound, Unavailable):
            async with aclosing(playing.listen(sessions, session, last_event_id or after, linger=linger)) as shown:
                async for seq, each in shown:
                    data = each.model_dump_json(exclude_none=True).translate(LINE_BREAKS)
                    yield ServerSentEvent(data, event=each.event, id=str(seq), sep="\n")
                    # Sending waits only for a slow client, so a long session's past would go out in one piece.
                    await asyncio.sleep(0)

    return EventSourceResponse(events(), sep="\n", send_timeout=_SLOW_LISTENER_S)


@router.post("/{id}/playback", status_code=202)
async def report_playback(session: StageSessionId, playback: Playback, sessions: TheSessions) -> Recorded:
    """What a player really played. A text client sends `finished` once it has shown the line."""
    return await playing.report(sessions, session, playback)


@router.get("/{id}/audio/{line}.wav", response_class=Response, responses={200: {"content": {"audio/wav": {}}}})
async def get_audio(session: StageSessionId, line: str, sessions: TheSessions) -> Response:
    """A released line's audio."""
    return Response(
        await playing.audio(sessions, session, line), media_type="audio/wav", headers={"Cache-Control": "no-store"}
    )
