"""What a viewer can do to a chat besides writing in it: stop a turn, switch the voice, delete it."""

import secrets

from fastapi import APIRouter

from sonna.errors import Conflict, NotFound
from sonna.events.event import Event
from sonna.events.sessions import VoiceSwitched
from sonna.events.show import CuePosted
from sonna.gateway import inputs
from sonna.gateway.hub import TheHub, TheSessions
from sonna.gateway.replies import Recorded, SessionInfo
from sonna.gateway.tokens import SessionId
from sonna.gateway.view import View, require_open
from sonna.runtime.removal import delete_with_forks, erase_from_redis
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/sessions/{id}", tags=["sessions"])


class WantedVoice(Frozen):
    voice: bool


class Deleted(Frozen):
    deleted: list[str]
    """The chat and its forks."""


@router.post("/turns/{turn}/stop", status_code=202)
async def stop_turn(session: SessionId, turn: str, sessions: TheSessions) -> Recorded:
    """Cuts a turn short for good. One that is over is left alone, so a late request stops nothing else."""

    def stopping(view: View) -> list[Event]:
        _require_chat(view, "send it a stop cue")
        if (found := view.game.talk.turns.get(turn)) is None:
            raise NotFound(f"this session has no turn {turn[:80]!r}: take an id from its stream", code="no_such_record")
        return [CuePosted(cue=f"c{secrets.token_hex(6)}", kind="stop")] if view.open and found.active else []

    async with sessions.viewing(session) as (aggregate, _):
        records = await inputs.append(aggregate, stopping, f"stop:{turn}")
    return Recorded(seq=records[0].seq if records else None)


@router.put("/voice")
async def switch_voice(session: SessionId, wanted: WantedVoice, hub: TheHub) -> SessionInfo:
    """Whether later turns are voiced. A turn that has begun stays as it began."""

    def switching(view: View) -> list[Event]:
        _require_chat(view, "send it a mute or unmute cue")
        require_open(view)
        return [] if view.game.talk.voice == wanted.voice else [VoiceSwitched(voice=wanted.voice)]

    if wanted.voice and "tts" in await hub.absent():
        raise Conflict("no replica of tts is running: start one with `sonna run tts`", code="no_tts")
    async with hub.sessions.viewing(session) as (aggregate, _):
        hub.sessions.pacing.admit(f"{session}/voice")
        await inputs.append(aggregate, switching)
    return await hub.sessions.info(session)


@router.delete("")
async def delete_chat(session: SessionId, sessions: TheSessions) -> Deleted:
    """As `sonna sessions delete`: with its forks, prompts and audio, and from Redis's files too."""
    async with sessions.viewing(session) as (_, view):
        _require_chat(view, "delete it with `sonna sessions delete`")
    deleted = await delete_with_forks(sessions.store, session)
    await erase_from_redis(sessions.store, deleted)
    return Deleted(deleted=deleted)


def _require_chat(view: View, mend: str) -> None:
    if view.show.live:
        raise Conflict(f"this session is a show: {mend}", code="not_a_chat")
