"""The rewatch checklist and the reveal."""

from fastapi import APIRouter, Response

from sonna.events.reveal.markdown import as_markdown
from sonna.events.reveal.quiz import Quiz
from sonna.events.reveal.reveal import Reveal
from sonna.events.sessions import Guess
from sonna.gateway import guessing
from sonna.gateway.hub import TheSessions
from sonna.gateway.tokens import SessionId, StageSessionId
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/sessions/{id}", tags=["reveal"])


class Dispute(Frozen):
    disputed: bool = True


@router.get("/quiz")
async def get_quiz(session: SessionId, sessions: TheSessions) -> Quiz:
    """The heard claims in story order, without their truth."""
    return await guessing.checklist(sessions, session)


@router.put("/guesses")
async def put_guesses(session: SessionId, guesses: dict[str, Guess | None], sessions: TheSessions) -> Quiz:
    """By claim id, merged with earlier ones. Null takes a guess back."""
    return await guessing.guess(sessions, session, guesses)


@router.post("/reveal")
async def open_reveal(session: SessionId, sessions: TheSessions) -> Reveal:
    """Settles the open lines, closes the session and gives the reveal: the same again, less what was withheld."""
    return await sessions.reveal(session)


@router.get("/reveal")
async def get_reveal(session: StageSessionId, sessions: TheSessions) -> Reveal:
    """The reveal once it has been opened, and 409 before."""
    return await guessing.revealed(sessions, session)


@router.get("/reveal.md", response_class=Response, responses={200: {"content": {"text/markdown": {}}}})
async def get_reveal_as_markdown(session: StageSessionId, sessions: TheSessions) -> Response:
    return Response(as_markdown(await guessing.revealed(sessions, session)), media_type="text/markdown")


@router.put("/disputes/{claim}")
async def put_dispute(session: SessionId, claim: str, dispute: Dispute, sessions: TheSessions) -> Reveal:
    """After the reveal, marks a lie 「本当にあった」, which takes it out of the score, or takes the mark back."""
    return await guessing.dispute(sessions, session, claim, disputed=dispute.disputed)
