"""Prepares the turn that is expected next while one plays, and discards it once the guess has proved wrong.

Preparing decides nothing about who speaks: a prepared turn opens only when the running order offers that very turn.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sonna.director import quota, running_order, theorist
from sonna.director.opening import Offer
from sonna.director.state import Director
from sonna.events.conversation import Turn
from sonna.events.event import Event
from sonna.events.live.view import after_hearing
from sonna.events.turns import DiscardReason, TurnDiscarded, TurnPrepared

CAUSES = ("message", "greeting", "gift", "script", "theory")
MAX_PREPARATIONS = 3
"""During one turn, so that a run of cues cannot spend calls without end."""


def discard_outdated(state: Director) -> list[Event]:
    """Comes before every other decision, so that nothing opens on an assumption that has failed."""
    prepared = state.view.talk.prepared
    if prepared and (reason := _why_outdated(state, prepared)):
        return [TurnDiscarded(turn=prepared.id, reason=reason)]
    return []


def decide(state: Director, now: datetime) -> list[Event]:
    """For when no turn is due."""
    if prepared := state.view.talk.prepared:
        _, offer = _expected(state)
        holds = offer is not None and offer.is_met_by(prepared.opened)
        return [] if holds else [TurnDiscarded(turn=prepared.id, reason="overtaken")]
    if (due := _may_prepare_at(state)) is None or now < due:
        return []
    later, offer = _expected(state)
    if offer is None:
        return []
    opening = offer.opening(later, now)
    return [TurnPrepared(turn=opening.turn, after=state.recent[-1].id, opening=opening)]


def wake_at(state: Director) -> datetime | None:
    due = _may_prepare_at(state)
    return due if due and _expected(state)[1] else None


def _why_outdated(state: Director, prepared: Turn) -> DiscardReason | None:
    if state.outdated:
        return state.outdated
    if prepared.limit != state.view.talk.limit:
        return "limit"
    if not _may_be_heard_whole(state.recent[-1]):
        return "not_heard"
    # A private answer would be written and checked against claims that may never be heard.
    return "overtaken" if state.private else None


def _may_be_heard_whole(turn: Turn) -> bool:
    return turn.cancelled_at is None and all(line.voiced and line.expected_text == line.text for line in turn.said)


def _may_prepare_at(state: Director) -> datetime | None:
    """Once the present turn is written, voiced and playing to someone, and the quota has a call to spare."""
    view, present = state.view, state.open_turn(private=False)
    if view.talk.prepared or state.preparations >= MAX_PREPARATIONS or state.private:
        return None
    if view.paused or view.muted or view.misses or view.lost or present is None or present.written is None:
        return None
    playing = any(line.released_at for line in present.lines)
    return quota.spare_at(state.spent, view) if playing and _may_be_heard_whole(present) else None


def _expected(state: Director) -> tuple[Director, Offer | None]:
    """The state once the present turn has been heard whole, and the turn that would follow without a wait."""
    if present := state.open_turn(private=False):
        ends_at = _expected_end(present)
        state = replace(state, view=after_hearing(state.view, present, ends_at), quiet_since=ends_at, stepping=None)
        if theory := theorist.offer(state, present):
            return state, theory
        state.queue = dict(state.queue)
        for answered in present.opened.reply_to:
            state.queue.pop(answered, None)
    free_at, first = state.quiet_since, None
    for offer in running_order.for_the_floor(state):
        if first is None or offer.due < first.due:
            first = offer
        if offer.due <= free_at:
            break
    soon = first is not None and first.due <= free_at + running_order.SCRIPT_GAP
    return state, first if first and soon and first.cause in CAUSES else None


def _expected_end(turn: Turn) -> datetime:
    last = next(line for line in reversed(turn.said) if line.released_at)
    left_ms = sum(line.voiced.duration_ms for line in turn.said if line.voiced and not line.settled)
    return (last.settled_at or last.released_at or turn.at) + timedelta(milliseconds=left_ms)
