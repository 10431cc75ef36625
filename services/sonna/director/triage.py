"""Messages that get no turn: the barred, a live show's reactions and guesses, and what a flood leaves over."""

from collections.abc import Iterator
from datetime import datetime

from sonna.director import audience
from sonna.director.opening import COMMENT_LIFE
from sonna.director.state import Director, Item
from sonna.events.conversation import Message
from sonna.events.event import Event
from sonna.events.messages import MessageSettled
from sonna.events.show import DoubtCast, ReactionTied

MAX_QUEUE = 50


def settle(state: Director, now: datetime) -> list[Event]:
    if state.barred:
        return [MessageSettled(message=name, outcome="filtered", reason=why) for name, why in state.barred.items()]
    if state.passing:
        return [event for item in state.passing.values() for event in _passing(state, item)]
    return list(_expired(state, now)) if state.view.live else []


def wake_at(state: Director) -> datetime | None:
    oldest = next(_waiting(state), None) if state.view.live else None
    return oldest.at + COMMENT_LIFE if oldest else None


def is_waiting(message: Message) -> bool:
    return not message.turns or message.turns[-1].closed is not None


def rank(item: Item) -> int:
    """How soon a comment is answered and how late a flood drops it: the lowest first."""
    if item.intent == "correction":
        return 0
    if item.answers_question or item.posted.private:
        return 1
    return {"consultation": 2, "question": 2, "greeting": 4}.get(item.intent, 3)


def _waiting(state: Director) -> Iterator[Message]:
    return (message for message in state.view.comments.values() if _can_expire(state, message))


def _can_expire(state: Director, message: Message) -> bool:
    """Not while its answer is prepared. A private gift is among the comments, but is still a gift."""
    prepared = state.view.talk.prepared
    taken = prepared is not None and message.posted.message in prepared.opened.reply_to
    return is_waiting(message) and not (taken or message.posted.gift)


def _expired(state: Director, now: datetime) -> Iterator[MessageSettled]:
    too_old = False
    for message in _waiting(state):
        if now < message.at + COMMENT_LIFE and not state.view.ended:
            break
        too_old = True
        reason = "show_ended" if state.view.ended else "too_old"
        yield MessageSettled(message=message.posted.message, outcome="expired", reason=reason)
    if not too_old and len(state.queue) > MAX_QUEUE:
        waiting = [item for item in state.queue.values() if _can_expire(state, item.message)]
        for item in _least_wanted(waiting)[: len(state.queue) - MAX_QUEUE]:
            yield MessageSettled(message=item.id, outcome="expired", reason="queue_full")


def _least_wanted(waiting: list[Item]) -> list[Item]:
    """First what a viewer has posted before their newest comment, so that nobody can fill the queue alone."""
    newest = {item.posted.viewer.id: item for item in waiting}
    return sorted(waiting, key=lambda item: (rank(item) == 0, newest[item.posted.viewer.id] is item, -rank(item)))


def _passing(state: Director, item: Item) -> Iterator[Event]:
    line = audience.line_at(state.hall, audience.seen_at(state.view, item.message))
    number, viewer = item.features.doubt_number, item.posted.viewer
    if number is None:
        if line:
            yield ReactionTied(message=item.id, line=line.id, kind=item.features.reaction or "assent")
        yield MessageSettled(message=item.id, outcome="grouped", reason="reaction")
        return
    numbered = state.view.talk.ledger.numbered
    claims = [entry.claim for entry in numbered[number - 1 : number]] if number else line.claims if line else []
    # 「ダウト」 alone is against the whole line, so it is right if any claim in it is a lie.
    if claim := min(claims, key=lambda claim: claim.truth != "lie", default=None):
        yield DoubtCast(message=item.id, viewer=viewer.id, name=viewer.name, claim=claim.repeats or claim.id)
        yield MessageSettled(message=item.id, outcome="grouped", reason="doubt")
    else:
        yield MessageSettled(message=item.id, outcome="filtered", reason="no_such_claim")
