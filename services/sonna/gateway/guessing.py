"""The viewer's game: the checklist and its guesses, and after the reveal, reading it and disputing it."""

from collections.abc import Mapping

from sonna.errors import Conflict, NotFound
from sonna.events.event import Event
from sonna.events.reveal.quiz import Quiz, quiz
from sonna.events.reveal.reveal import Reveal, reveal
from sonna.events.sessions import ClaimDisputed, Guess, GuessesSaved
from sonna.gateway import inputs
from sonna.gateway.sessions import Sessions
from sonna.gateway.view import View
from sonna.runtime.aggregate import Aggregate


async def checklist(sessions: Sessions, session: str) -> Quiz:
    async with sessions.viewing(session) as (_, view):
        return quiz(view.game)


async def guess(sessions: Sessions, session: str, guesses: Mapping[str, Guess | None]) -> Quiz:
    def saving(view: View) -> list[Event]:
        if view.game.talk.reveal_requested_at:
            raise Conflict("the reveal has been opened: guesses can no longer change", code="guesses_closed")
        named = {_heard(view, claim): guess for claim, guess in guesses.items()}
        changed = {claim: guess for claim, guess in named.items() if view.game.guesses.get(claim) != guess}
        return [GuessesSaved(guesses=changed)] if changed else []

    async with sessions.viewing(session) as (aggregate, view):
        await inputs.append(aggregate, saving)
        return quiz(view.game)


async def revealed(sessions: Sessions, session: str) -> Reveal:
    """The reveal of a session that has had it."""
    async with sessions.viewing(session) as (aggregate, view):
        _require_revealed(aggregate, view)
        return reveal(view.game)


async def dispute(sessions: Sessions, session: str, claim: str, *, disputed: bool) -> Reveal:
    def marking(view: View) -> list[Event]:
        _require_revealed(aggregate, view)
        first = _heard(view, claim)
        if view.game.talk.ledger.entries[first].claim.truth == "true":
            raise Conflict("this claim is already marked as true", code="already_true")
        return [] if (first in view.game.disputed) == disputed else [ClaimDisputed(claim=first, disputed=disputed)]

    async with sessions.viewing(session) as (aggregate, view):
        await inputs.append(aggregate, marking)
        return reveal(view.game)


def _heard(view: View, claim: str) -> str:
    if (entry := view.game.first_heard(claim)) is None:
        raise NotFound(
            f"no claim {claim[:80]!r} has been heard in this session: the quiz lists those that have", code="no_claim"
        )
    return entry.claim.id


def _require_revealed(aggregate: Aggregate, view: View) -> None:
    if not (aggregate.ended and view.game.talk.reveal_requested_at):
        raise Conflict("this session has not had its reveal yet", code="not_revealed")
