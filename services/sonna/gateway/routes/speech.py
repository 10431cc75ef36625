"""OpenAI's speech, with a character as the voice."""

from contextlib import aclosing
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from sonna.cast.files import load_cast
from sonna.gateway.frontends import speech
from sonna.gateway.frontends.errors import OpenAIRoute
from sonna.gateway.frontends.shapes import SpeechRequest
from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import OPERATOR
from sonna.runtime.clock import offload
from sonna.works.library import Library
from sonna.works.work import Work

router = APIRouter(prefix="/v1/audio", tags=["openai"], dependencies=[OPERATOR], route_class=OpenAIRoute)

_AUDIO = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in speech.MEDIA_TYPES.values()}


@router.post("/speech", response_class=Response, responses={200: {"content": _AUDIO}})
async def create_speech(wanted: SpeechRequest, request: Request, hub: TheHub) -> Response:
    """Reads a text aloud. No session records it. `Sonna-Credit` has the voices' credits, percent-encoded."""
    ports, pcm, credits = hub.sessions.ports, bytearray(), set[str]()
    with hub.sessions.pacing.speaking():
        cast = await offload(load_cast, ports.home)
        parts = speech.parts_of(wanted.input, speech.character_for(wanted.voice_id, cast), cast)
        work = await offload(_work_named, wanted.model, ports.library)
        async with aclosing(hub.narrator.narrate(parts, cast, work, wanted.speed, speech.RATE)) as pieces:
            async for samples, credit in pieces:
                pcm += samples
                credits.add(credit)
                if await request.is_disconnected():
                    break
        audio = await offload(speech.encoded, bytes(pcm), wanted.response_format)
    headers = {
        "Sonna-Credit": quote("\n".join(sorted(credits))),
        "Content-Disposition": f"attachment; filename=speech.{wanted.response_format}",
    }
    return Response(audio, headers=headers, media_type=speech.MEDIA_TYPES[wanted.response_format])


def _work_named(model: str, library: Library) -> Work | None:
    work = model.partition("@")[0]
    return library.get(work) if work in library.paths() else None
