"""The director's rules: first what ends, then what begins."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from sonna.director import ahead, closing, cues, running_order, triage
from sonna.director.limits.moves import Earlier
from sonna.director.opening import take
from sonna.director.state import READS, Director, begin, evolve, heard_exchanges
from sonna.events.conversation import Turn
from sonna.events.event import Event
from sonna.events.sessions import PinnedWork
from sonna.events.show import ShowEnded
from sonna.events.turns import TurnCancelled
from sonna.runtime.service import Job, Rules
from sonna.works.spoilers import Limit

READ_BATCH = 200
READ_TIMEOUT_S = 30.0
"""Long enough for a cold process to index the work, when a limit must be searched for."""


@dataclass(frozen=True, slots=True)
class Unread:
    messages: tuple[tuple[str, str, tuple[tuple[str, str], ...]], ...]
    """Each one's id and text, and its viewer's heard exchanges. A chat's come one at a time."""
    work: PinnedWork | None
    limit: Limit | None
    live: bool
    earlier: tuple[Earlier, ...] = ()
    finished: bool = False


def decide(state: Director, now: datetime) -> list[Event]:
    talk = state.view.talk
    # Nothing is concluded from a settlement that delivery is about to correct.
    if talk.closed or state.hearing.corrections:
        return []
    if ended := ahead.discard_outdated(state) or closing.close_turns(state, now) or closing.settle_heard(state):
        return ended
    if talk.reveal_requested_at:
        return closing.close_session(state, now)
    if (end := _planned_end(state)) and now >= end:
        return [ShowEnded()]
    if events := cues.follow(state, now) or triage.settle(state, now) or _make_way(state):
        return events
    offer = next((offer for offer in running_order.offers(state) if offer.due <= now), None)
    return take(state, offer, now) if offer else ahead.decide(state, now)


def wake_at(state: Director) -> datetime | None:
    if state.hearing.corrections:
        return None
    if state.view.talk.reveal_requested_at:
        return closing.wake_at(state)
    offered = (offer.due for offer in running_order.offers(state))
    others = _planned_end(state), closing.wake_at(state), cues.wake_at(state.view), triage.wake_at(state)
    return min(filter(None, (*offered, *others, ahead.wake_at(state))), default=None)


def jobs(state: Director) -> list[Job]:
    """One job reads all that has come. In a chat, a message waits for the answers that it may be correcting."""
    first = next(iter(state.unread), None)
    view = state.view
    if first is None or view.talk.reveal_requested_at or not (view.live or first == next(iter(view.comments))):
        return []

    def unread() -> Unread:
        batch = islice(state.unread.items(), READ_BATCH if view.live else 1)
        messages = tuple((name, each.posted.text, heard_exchanges(state, each.posted)) for name, each in batch)
        started = view.talk.started
        return Unread(messages, started.work, view.talk.limit, view.live, tuple(state.earlier), started.finished)

    return [Job(f"read-{first}", "read", first, unread, READ_TIMEOUT_S, leased=False)]


def _planned_end(state: Director) -> datetime | None:
    return None if state.view.ended else state.view.ends_at


def _make_way(state: Director) -> list[Event]:
    talk = state.view.talk
    if erased := [turn for turn in talk.active_turns() if turn.id in state.erased_turns]:
        return [TurnCancelled(turn=turn.id, reason="erased") for turn in erased]
    beyond = [turn for turn in talk.active_turns() if not turn.is_within(talk.limit)]
    return [TurnCancelled(turn=turn.id, reason="limit") for turn in beyond] or [
        TurnCancelled(turn=turn.id, reason="message") for turn in talk.active_turns() if _delays(state, turn)
    ]


def _delays(state: Director, turn: Turn) -> bool:
    """A chat's theorist gives way to the next message, and so does a show's talk in a silence until it has begun."""
    if not state.view.live:
        own = sum(message.settled is None for message in turn.messages)
        return turn.opened.cause == "theory" and len(state.view.comments) > own
    if turn.opened.cause != "silence" or any(line.released_at for line in turn.lines):
        return False
    owed = any(not gift.message.turns for gift in state.gifts.values())
    return owed or len(state.queue) > len(state.private)


RULES = Rules("director", READS, begin, evolve, decide, wake_at, jobs)
