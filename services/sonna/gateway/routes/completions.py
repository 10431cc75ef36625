"""OpenAI's chat completions, with a work as the model."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.responses import JSONResponse
from sse_starlette import EventSourceResponse

from sonna.errors import Mistake
from sonna.gateway import problems
from sonna.gateway.frontends import shapes
from sonna.gateway.frontends.completing import Completing
from sonna.gateway.frontends.errors import OpenAIRoute, error_member
from sonna.gateway.hub import TheSessions
from sonna.gateway.tokens import OPERATOR
from sonna.runtime.clock import now, offload
from sonna.runtime.logfile import LINE_BREAKS
from sonna.works.library import Library
from sonna.works.work import Work

LARGER_BODIES = {"/v1/chat/completions": shapes.MAX_BODY_BYTES}

_SLOW_CLIENT_S = 30

router = APIRouter(prefix="/v1", tags=["openai"], dependencies=[OPERATOR], route_class=OpenAIRoute)


@router.get("/models")
async def list_models(sessions: TheSessions) -> shapes.Models:
    """The installed works."""
    library = sessions.ports.library
    return shapes.Models(data=await offload(lambda: [_model(library, work) for work in library.works()]))


@router.get("/models/{id}")
async def get_model(id: str, sessions: TheSessions) -> shapes.Model:
    library = sessions.ports.library
    return await offload(lambda: _model(library, library.get(id)))


@router.post(
    "/chat/completions", response_model=shapes.Completion, responses={200: {"content": {"text/event-stream": {}}}}
)
async def create_chat_completion(
    request: shapes.CompletionRequest,
    sessions: TheSessions,
    sonna_session: Annotated[str | None, Header(description="The session to go on with.")] = None,
) -> Response:
    """Answers the last user message. `Sonna-Session` names the session, and 「答え合わせ」 gives the reveal."""
    completing = Completing(sessions, request)
    session, pieces = await completing.begin(sonna_session)
    heading = shapes.Heading(id=completing.id, created=int(now().timestamp()), model=request.model)
    asked, headers = completing.message.text, {"Sonna-Session": session}
    if request.stream:
        with_usage = bool(request.stream_options and request.stream_options.include_usage)
        events = _events(heading, pieces, asked, with_usage=with_usage)
        return EventSourceResponse(events, headers=headers, sep="\n", send_timeout=_SLOW_CLIENT_S)
    said = "".join([piece async for piece in pieces])
    choice = shapes.Choice(message=shapes.AssistantMessage(content=said))
    completion = shapes.Completion(**heading.model_dump(), choices=[choice], usage=_usage(asked, said))
    return JSONResponse(completion.model_dump(), headers=headers)


async def _events(
    heading: shapes.Heading, pieces: AsyncGenerator[str], asked: str, *, with_usage: bool
) -> AsyncIterator[str]:
    def chunk(*choices: shapes.ChunkChoice, usage: shapes.Usage | None = None) -> str:
        whole = shapes.Chunk(**heading.model_dump(), choices=list(choices), usage=usage)
        return whole.model_dump_json().translate(LINE_BREAKS)

    said = ""
    async with aclosing(pieces):
        yield chunk(shapes.ChunkChoice(delta={"role": "assistant", "content": ""}))
        try:
            async for piece in pieces:
                said += piece
                yield chunk(shapes.ChunkChoice(delta={"content": piece}))
        except Mistake as mistake:
            yield json.dumps({"error": error_member(problems.status_of(mistake), str(mistake))})
            return
    yield chunk(shapes.ChunkChoice(delta={}, finish_reason="stop"))
    if with_usage:
        yield chunk(usage=_usage(asked, said))
    yield "[DONE]"


def _usage(asked: str, said: str) -> shapes.Usage:
    return shapes.Usage(prompt_tokens=len(asked), completion_tokens=len(said), total_tokens=len(asked) + len(said))


def _model(library: Library, work: Work) -> shapes.Model:
    return shapes.Model(id=work.id, created=int(library.paths()[work.id].stat().st_mtime), name=work.title)
