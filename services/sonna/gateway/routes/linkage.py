"""AITuberKit's external linkage."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from sonna.errors import Mistake, NotFound
from sonna.gateway.frontends.frames import Version
from sonna.gateway.frontends.link import Link, Linkage, error_frame
from sonna.gateway.frontends.talk import chat_about
from sonna.gateway.hub import TheHub
from sonna.gateway.requests import NewSession
from sonna.gateway.sessions import Sessions
from sonna.gateway.tokens import SOCKET
from sonna.gateway.visitors import counted
from sonna.runtime.clock import offload
from sonna.runtime.tasks import cancel
from sonna.settings import load

router = APIRouter()


@router.websocket("/ws", dependencies=[SOCKET])
async def link(socket: WebSocket, hub: TheHub, work: str = "", session: str = "", version: Version = "2") -> None:
    sessions, counting = hub.sessions, partial(counted, socket, hub, "messages")
    await socket.accept()

    async def send(data: str) -> None:
        try:
            await socket.send_text(data)
        except RuntimeError:
            # What the server raises for a send after the close.
            raise WebSocketDisconnect(status.WS_1006_ABNORMAL_CLOSURE) from None

    with suppress(WebSocketDisconnect):
        try:
            settings = await offload(load, Linkage)
            afresh = None if session else await _chat(sessions, work or settings.linkage_work)
            session = (await sessions.start(afresh)).id if afresh else await _text_chat(sessions, session)
            with sessions.pacing.listening(session):
                await _serve(
                    socket, Link(sessions, send, counting, session, afresh, version, settings.linkage_receipt_s)
                )
        except Mistake as mistake:
            await send(error_frame(version, "", mistake))
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _chat(sessions: Sessions, work: str | None) -> NewSession:
    if work:
        return chat_about(work)
    if works := await offload(sessions.ports.library.works):
        return chat_about(works[0].id)
    raise NotFound("no work is installed: run `sonna works add`")


async def _text_chat(sessions: Sessions, session: str) -> str:
    async with sessions.viewing(session) as (_, view):
        if view.game.talk.voice or view.show.live:
            raise Mistake(f"session {session} is live or voiced, and the stage plays those: name a chat without voice")
    return session


async def _serve(socket: WebSocket, link: Link) -> None:
    async def listen() -> None:
        while (received := await socket.receive())["type"] == "websocket.receive":
            await link.take(received.get("text") or received.get("bytes") or "")

    await link.greet()
    tasks = [asyncio.create_task(listen()), asyncio.create_task(link.answer_forever())]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel(tasks)
    await asyncio.gather(*ended)
