"""Which session a stateless client's history continues. Where that could be someone else's, it gets a fork."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from sonna.errors import Mistake, NotFound
from sonna.events.conversation import Message
from sonna.events.messages import MessagePosted
from sonna.events.sessions import GuessesSaved, RevealRequested
from sonna.gateway.frontends import talk, transcript
from sonna.gateway.frontends.bookmarks import MAX_PLACES, Bookmarks, Found, Place
from sonna.gateway.frontends.transcript import Exchange, Transcript
from sonna.gateway.requests import NewSession
from sonna.gateway.sessions import Sessions
from sonna.gateway.view import View
from sonna.runtime import tracing

ID_PREFIX = "chatcmpl-"
"""Of a completion's id, which is also its message's idempotency key, and so marks this route's messages in the log."""


@dataclass(frozen=True, slots=True)
class _Candidate:
    """A session that the history may continue."""

    view: View
    last: Message
    """The last message that the client still has."""
    discarded: Sequence[Message]

    @property
    def place(self) -> Place:
        return Place(self.view.started.session, self.last.posted.message)

    @property
    def texts(self) -> tuple[str, ...]:
        """The messages that a fork of it would hold."""
        return tuple(each.posted.text for each in self.view.game.talk.messages.values() if each.seq <= self.last.seq)


class Resuming:
    def __init__(self, sessions: Sessions, said: Transcript, wanted: NewSession, user: str | None) -> None:
        self._sessions, self._bookmarks = sessions, Bookmarks(sessions.ports.redis)
        self._history, self._text, self._wanted = said.history, said.text, wanted
        self._scope = f"{wanted.work}@{wanted.up_to}" + (f"\n{user}" if user else "")

    async def knows_history(self) -> bool:
        """Whether its very last answer is one that Sonna has sent."""
        found = await self._bookmarks.find(self._history, self._scope)
        return found is not None and not found.unknown

    async def session(self) -> str | None:
        found = await self._bookmarks.find(self._history, self._scope)
        return await self._continue(found) if found else None

    async def named(self, session: str) -> str:
        """The history may lead to a fork of the named session, so a client need not follow the header's changes."""
        async with self._sessions.viewing(session) as (_, view):
            work, asked = view.started.work, completed(view)
            if work and work.id != self._wanted.work:
                raise Mistake(f"session {session} is about {work.id}: use that as the model, or send no Sonna-Session")
            repeats_first = len(view.postings) == 1 and [each.posted.text for each in asked] == [self._text]
        if view.show.live:
            return session
        if found := await self._bookmarks.find(self._history, _family(view)):
            own = [place for place in found.places if place.session == session]
            if continued := await self._continue(Found(own or found.places, found.unknown)):
                return continued
        if repeats_first and not self._history and view.open:
            # It may as well be a question asked again without history, so the composer keeps its words.
            return (await self._sessions.fork(session, asked[0].seq - 1, variant=view.started.variant)).id
        return session

    async def mark(
        self, history: Sequence[Exchange], place: Place, *, partial: bool = False, instead_of: str = ""
    ) -> None:
        """An answer that is still `partial` is known only by its whole history, since it is seldom cut off there."""
        digests_of = transcript.sought if partial else transcript.left
        async with self._sessions.viewing(place.session) as (_, view):
            scopes = [] if view.show.live else [self._scope, _family(view)]
        digests = [digest for scope in scopes for digest in digests_of(history, scope)]
        await self._bookmarks.put(digests, place, instead_of=instead_of)

    async def _continue(self, found: Found) -> str | None:
        # A session that has been deleted leaves its bookmarks behind, and can be deleted at any moment.
        with suppress(NotFound):
            if len(found.places) > 1:
                return await self._fork_one_of(found)
            candidate = await self._candidate(found.places[0], found.unknown)
            if candidate.discarded:
                return await self._fork(candidate, candidate.discarded[0].seq - 1)
            if not candidate.view.open or await self._bookmarks.claim(candidate.place):
                return candidate.place.session
            return await self._fork(candidate, await self._end_of(candidate))
        return None

    async def _fork_one_of(self, found: Found) -> str | None:
        """Any of them may be a stranger's, so the fork may hold no message that this client has not written itself."""
        candidates = []
        for place in found.places:
            with suppress(NotFound):
                candidates.append(await self._candidate(place, found.unknown))
        has_its_own = len(candidates) == len(found.places) < MAX_PLACES
        all_alike = has_its_own and len({each.texts for each in candidates}) == 1
        written = {exchange.asked for exchange in self._history} | {transcript.GO_ON}
        if not (fit := [each for each in candidates if all_alike or written.issuperset(each.texts)]):
            return None
        if not found.unknown and talk.asks_for_reveal(self._history[-1].asked):
            # The client has seen this very reveal, and a session that is over takes nothing of anyone's.
            return fit[0].place.session
        best = max(fit, key=lambda c: (len(c.texts), self._regenerates(c), c.view.started.seed == self._wanted.seed))
        # Forks are deleted together, so one that may be another person's is cut loose.
        related = self._regenerates(best) or (has_its_own and len({_family(each.view) for each in candidates}) == 1)
        return await self._fork(best, await self._end_of(best), related=related)

    def _regenerates(self, candidate: _Candidate) -> bool:
        return bool(candidate.discarded) and candidate.discarded[0].posted.text == self._text

    async def _candidate(self, place: Place, unknown: Sequence[Exchange]) -> _Candidate:
        async with self._sessions.viewing(place.session) as (_, view):
            if (last := view.game.talk.messages.get(place.message)) is None:
                raise NotFound(f"session {place.session} has been restored to before the message {place.message}")
            later = [each for each in completed(view) if each.seq > last.seq]
        for exchange in unknown:
            # Its answer was edited or cut off, but its message is still in the client's history.
            if same := next((each for each in later if each.posted.text == exchange.asked), None):
                last, later = same, [each for each in later if each.seq > same.seq]
        return _Candidate(view, last, later)

    async def _end_of(self, candidate: _Candidate) -> int:
        """The log's length before anyone went on from the candidate's last message, by whatever route."""
        later = await self._sessions.store.read(candidate.place.session, candidate.last.seq)
        inputs = (each for each in later if isinstance(each.event, MessagePosted | GuessesSaved | RevealRequested))
        return next((each.seq - 1 for each in inputs), candidate.last.seq + len(later))

    async def _fork(self, candidate: _Candidate, length: int, *, related: bool = True) -> str:
        origin = candidate.place
        variant = secrets.randbelow(2**31) if self._wanted.seed is None else candidate.view.started.variant
        fork = await self._sessions.fork(origin.session, length, variant=variant, related=related)
        place = Place(fork.id, origin.message)
        await self._bookmarks.claim(place)
        await self.mark(self._history, place, instead_of=origin.session if related else "")
        return fork.id


def completed(view: View) -> list[Message]:
    """The messages that came by this route. A client cannot have discarded any other, since it never saw them."""
    keys = {message: record.key or "" for message, record in view.postings.items()}
    return [view.game.talk.messages[message] for message, key in keys.items() if ID_PREFIX in key]


def _family(view: View) -> str:
    """What a session shares with the forks that are related to it, and with no other: its first record's trace."""
    return tracing.trace_id(view.feed[0].record) or view.started.session
