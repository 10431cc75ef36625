"""One chat completion: the answer to a history's last message, in the session that the history continues."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing

from sonna.errors import Conflict
from sonna.events.reveal.markdown import as_markdown
from sonna.gateway.frontends import talk
from sonna.gateway.frontends.bookmarks import Place
from sonna.gateway.frontends.resuming import ID_PREFIX, Resuming, completed
from sonna.gateway.frontends.shapes import CompletionRequest
from sonna.gateway.frontends.transcript import Exchange, read
from sonna.gateway.sessions import Sessions


class Completing:
    def __init__(self, sessions: Sessions, request: CompletionRequest) -> None:
        self.id = f"{ID_PREFIX}{secrets.token_hex(12)}"
        transcript = read(request.messages)
        self.message, self._history = talk.message_of(transcript.text), transcript.history
        self._sessions, self._wanted = sessions, talk.chat_about(request.model, request.seed)
        self._resuming = Resuming(sessions, transcript, self._wanted, request.safety_identifier or request.user)

    async def begin(self, named: str | None) -> tuple[str, AsyncGenerator[str]]:
        """The session, and the pieces of the answer. Whatever can be refused is refused before the first piece."""
        session = await (self._resuming.named(named) if named else self._resuming.session())
        if talk.asks_for_reveal(self.message.text):
            if session is None:
                raise Conflict("this conversation has nothing to reveal: talk first, or name one with Sonna-Session")
            return session, self._reveal(session, as_markdown(await self._sessions.reveal(session)))
        session = session or (await self._sessions.start(self._wanted)).id
        async with self._sessions.viewing(session) as (_, view):
            notice = None if completed(view) else talk.notice(view.started)
        accepted = await self._sessions.post(session, self.message, key=self.id, collected=True)
        return session, self._answer(Place(session, accepted.id), f"（{notice}）\n\n" if notice else "")

    async def _answer(self, place: Place, lead: str) -> AsyncGenerator[str]:
        """A line is confirmed when the next piece is asked for, and so only once it has been sent."""
        said = ""
        async with aclosing(talk.answer(self._sessions, place.session, place.message)) as lines:
            async for label, line in lines:
                piece = lead + ("\n\n" if label and said else "") + label + line.text
                said, lead = said + piece, ""
                await self._resuming.mark(self._after(said), place, partial=True)
                yield piece
        await self._resuming.mark(self._after(said + lead), place)
        if lead:
            yield lead

    async def _reveal(self, session: str, markdown: str) -> AsyncGenerator[str]:
        async with self._sessions.viewing(session) as (_, view):
            last = next(reversed(view.postings), None)
        if last:
            await self._resuming.mark(self._after(markdown), Place(session, last))
        yield markdown

    def _after(self, answered: str) -> list[Exchange]:
        return [*self._history, Exchange.of(self.message.text, answered)]
