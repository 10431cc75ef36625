"""When a theorist joins in after a host, and on which of the host's claims."""

import random
from datetime import datetime
from itertools import islice

from sonna.cast.character import Character
from sonna.claims.model import Claim
from sonna.director import quota
from sonna.director.opening import Offer
from sonna.director.state import Director
from sonna.events.conversation import Turn
from sonna.events.turns import Situation

AFTER_DOUBT = 2
AFTER_WHY = 3
"""The fewest answers from one of his turns to the next, when the viewer doubts or asks why."""


def join(state: Director, after: Turn, now: datetime) -> Offer | None:
    """The turn that follows `after`, which has just been spoken, if a theorist has one and the quota allows it."""
    prepared = state.view.talk.prepared
    paid_for = prepared is not None and prepared.opened.cause == "theory"
    return (
        offer(state, after) if paid_for or quota.affords(state.spent, state.view, now, quota.OPTIONAL_SHARE) else None
    )


def offer(state: Director, after: Turn) -> Offer | None:
    """A theorist's turn to follow `after` at once. Its lines that are not settled count as heard."""
    view, opened = state.view, after.opened
    if view.talk.started.work is None or not _invites(after) or view.paused or view.muted or view.ended:
        return None
    if state.answers - max(state.joined.values(), default=-2) < 2:
        return None
    theorists = [each for each in view.talk.started.cast if each.role == "theorist" and each.id != opened.speaker]
    for theorist in sorted(theorists, key=lambda each: state.joined.get(each.id, 0)):
        if _is_due(state, theorist, after) and not _would_delay(state, theorist, after):
            if (claim := _claim_to_build_on(state, after)) is None:
                return None
            task = {"speaker": theorist.id, "reply_to": opened.reply_to, "builds_on": claim.id}
            return Offer(after.at, "theory", (), {"situation": Situation(doubted=opened.situation.doubted), **task})
    return None


def _invites(turn: Turn) -> bool:
    """Not a private answer, a viewer's own trouble or a correction, and not talk of another work."""
    opened = turn.opened
    if opened.private_to is not None or opened.situation.newcomer or (turn.topic and turn.topic.other_work):
        return False
    serious = opened.intent == "consultation" or (opened.intent == "correction" and not opened.situation.doubted)
    return opened.cause in ("message", "script", "silence") and opened.intent != "greeting" and not serious


def _is_due(state: Director, theorist: Character, after: Turn) -> bool:
    last = state.joined.get(theorist.id)
    marks = {mark for id_ in after.opened.reply_to if id_ in state.queue for mark in state.queue[id_].features.marks}
    soon = AFTER_DOUBT if "doubts" in marks else AFTER_WHY if "asks_why" in marks else None
    if soon and (last is None or state.answers - last >= soon):
        return True
    # He often has to wait a turn for a claim, so the draw leans early.
    early = random.Random(f"{state.view.talk.started.seed}:{theorist.id}:{last}").choice((0, 1))
    return state.answers - (last or 0) >= theorist.joins_every - early


def _would_delay(state: Director, theorist: Character, after: Turn) -> bool:
    """Whether the host has someone to answer. A busy show always has, so there he waits only so long for a gap."""
    view = state.view
    if view.cues or view.gifts:
        return True
    if not view.live:
        return any(message not in after.opened.reply_to for message in view.comments)
    waiting = [item for item in state.queue.values() if item.id not in after.opened.reply_to]
    overdue = state.answers - state.joined.get(theorist.id, 0) >= 2 * theorist.joins_every
    return any(item.intent == "correction" for item in waiting) if overdue else bool(waiting)


def _claim_to_build_on(state: Director, after: Turn) -> Claim | None:
    """One of the turn just spoken, a lie before an unconfirmed claim. After a doubt, the one that was doubted."""
    looks_back = 2 if after.opened.situation.doubts else 1
    turns = [
        turn
        for turn in islice(reversed(state.recent), looks_back)
        if turn.opened.cause != "theory"
        and turn.topic_number == after.topic_number
        and turn.is_within(state.view.talk.limit)
    ]
    claims = [
        claim
        for turn in reversed(turns)
        for line in turn.said
        for claim in line.expected_claims
        if claim.truth != "true" and not {claim.id, claim.repeats} & state.built_on
    ]
    return min(claims, key=lambda claim: claim.truth != "lie", default=None)
