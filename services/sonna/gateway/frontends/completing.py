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
        self._transcript = read(request.messages)
        self.message, self._continues = talk.message_of(self._transcript.text), False
        self._sessions, self._wanted = sessions, talk.chat_about(request.model, request.seed)
        self._user = request.safety_identifier or request.user
        self._resuming = Resuming(sessions, self._transcript, self._wanted, self._user)

    async def begin(self, named: str | None) -> tuple[str, AsyncGenerator[str]]:
        """The session, and the pieces of the answer. Whatever can be refused is refused before the first piece."""
        if self._transcript.begun:
            await self._go_on_if_begun_here()
        session = await (self._resuming.named(named) if named else self._resuming.session())
        if talk.asks_for_reveal(self.message.text):
            if session is None:
                raise Conflict("this conversation has nothing to reveal: talk first, or name one with Sonna-Session")
            return session, self._reveal(session, as_markdown(await self._sessions.reveal(session)))
        session = session or (await self._sessions.start(self._wanted)).id
        async with self._sessions.viewing(session) as (_, view):
            notice = None if completed(view) else talk.notice(view.started)
            host, *others = (each.name for each in view.started.cast)
        accepted = await self._sessions.post(session, self.message, key=self.id, collected=True)
        lead = f"（{notice}）\n\n" if notice else ""
        if self._continues:
            lead = "\n\n" + (f"{host}: " if any(f"{name}: " in self._transcript.begun for name in others) else "")
        return session, self._answer(Place(session, accepted.id), lead, host)

    async def _go_on_if_begun_here(self) -> None:
        """An answer of Sonna's is continued. Any other text is a prefill, and the message before it is answered."""
        going_on = self._transcript.going_on()
        resuming = Resuming(self._sessions, going_on, self._wanted, self._user)
        if await resuming.knows_history():
            self.message, self._resuming, self._continues = talk.message_of(going_on.text), resuming, True

    async def _answer(self, place: Place, lead: str, host: str) -> AsyncGenerator[str]:
        """A line is confirmed when the next piece is asked for, and so only once it has been sent."""
        said = ""
        async with aclosing(talk.answer(self._sessions, place.session, place.message)) as lines:
            async for label, line in lines:
                piece = lead + ("\n\n" if label and said else "") + label + line.text
                said, lead = said + piece, ""
                await self._resuming.mark(self._after(said), place, partial=True)
                yield piece
        # SillyTavern takes its own character's name off the start of every line.
        for kept in {said + lead, (said + lead).replace(f"\n{host}: ", "\n")}:
            await self._resuming.mark(self._after(kept), place)
        if lead:
            yield lead

    async def _reveal(self, session: str, markdown: str) -> AsyncGenerator[str]:
        async with self._sessions.viewing(session) as (_, view):
            last = next(reversed(view.postings), None)
        if last:
            await self._resuming.mark(self._after(markdown), Place(session, last))
        yield markdown

    def _after(self, answered: str) -> list[Exchange]:
        """The client's history once it has `answered`, which it adds to an answer that is continued."""
        said = self._transcript
        return [*said.history, Exchange.of(said.text, (said.begun if self._continues else "") + answered)]
