"""Opens a turn: its budget, effort, length and situation are worked out here for every cause alike."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sonna.director import audience, doubts, quota
from sonna.director.intent import BY_CAUSE, BY_INTENT, NEWCOMER_CHARS
from sonna.director.state import Director, Item
from sonna.events.event import Event
from sonna.events.turns import Cause, Effort, Situation, TurnDiscarded, TurnOpened

COMMENT_LIFE = timedelta(seconds=60)
MIN_BUDGET_S = 1.0
ASK_AGAIN = timedelta(minutes=3)
"""How long after one question to the audience the characters may think of another."""


class Offer(NamedTuple):
    """A turn that may be opened from `due` on."""

    due: datetime
    cause: Cause
    items: Sequence[Item]
    fields: Mapping[str, Any]
    """Further arguments of `open_turn`."""

    def opening(self, state: Director, now: datetime) -> TurnOpened:
        return open_turn(state, now, self.cause, self.items, **self.fields)

    def is_met_by(self, opened: TurnOpened) -> bool:
        """Whether `opened` has the same task: the same cause, messages, speaker, step and claim to build on."""
        wanted = {"cause": self.cause, "reply_to": tuple(item.id for item in self.items), **self.fields}
        return all(getattr(opened, name) == wanted[name] for name in _TASK if name in wanted)


_TASK = ("cause", "reply_to", "speaker", "script_step", "fixed", "builds_on")


def take(state: Director, offer: Offer, now: datetime) -> list[Event]:
    """Opens the offered turn: the prepared one, if that is it, and otherwise a new one in its place."""
    if (prepared := state.view.talk.prepared) is None:
        return [offer.opening(state, now)]
    if offer.is_met_by(prepared.opened):
        return [prepared.opened]
    return [TurnDiscarded(turn=prepared.id, reason="overtaken"), offer.opening(state, now)]


def open_turn(
    state: Director,
    now: datetime,
    cause: Cause,
    items: Sequence[Item] = (),
    *,
    fresh_until: datetime | None = None,
    situation: Situation | None = None,
    **fields: Any,
) -> TurnOpened:
    """The next turn, which answers `items`. `fields` are further ones of `TurnOpened`."""
    view, first = state.view, items[0] if items else None
    intent = first.intent if first and first.posted.text.strip() else None
    allowance = BY_CAUSE.get(cause) or BY_INTENT[intent or "remark"]
    if view.live and first and cause != "gift" and first.message.settled is None:
        fresh_until = first.message.at + COMMENT_LIFE
    limits = [limit for limit in (fresh_until, None if view.ended else view.ends_at) if limit]
    allowed_s = allowance.budget_s + view.talk.started.writing.extra_s
    budget_s = max(MIN_BUDGET_S, min([allowed_s, *((limit - now).total_seconds() for limit in limits)]))
    private_to = first.posted.viewer.id if first and first.posted.private else None
    situation = _sized_up(state, now, items, situation or Situation(), private=private_to is not None)
    worked_out = {
        "speaker": view.host.id,
        "reply_to": tuple(item.id for item in items),
        "intent": intent,
        "private_to": private_to,
        "budget_s": round(budget_s, 3),
        "deadline": now + timedelta(seconds=budget_s),
        "effort": _effort(state, allowance.effort),
        "target_chars": NEWCOMER_CHARS if situation.newcomer else allowance.target_chars,
        "use_model": quota.affords(state.spent, view, now),
        "situation": situation,
    }
    number = len(view.talk.turns) + len(view.talk.discarded) + (view.talk.prepared is not None) + 1
    return TurnOpened(turn=f"t{number}", cause=cause, **worked_out | fields)


def _effort(state: Director, wanted: Effort) -> Effort:
    return "none" if state.view.talk.started.writing.effort == "none" else wanted


def _sized_up(state: Director, now: datetime, items: Sequence[Item], given: Situation, *, private: bool) -> Situation:
    view, question = state.view, state.view.question
    marks = {mark for item in items for mark in item.features.marks}
    answers = any(item.answers_question for item in items)
    found: dict[str, object] = {"newcomer": "newcomer" in marks, "doubted": given.doubted or "doubts" in marks}
    if items and (entry := doubts.doubted(state, items[-1])):
        found |= {"doubted": True, "doubts": entry.claim.repeats or entry.claim.id}
    if view.live and not private:
        found |= {
            "reactions": audience.reactions(state.hall),
            "open_question": question.text if question and (answers or question.is_open(now)) else None,
            "answers_question": answers,
            "may_ask": not view.ended and (question is None or now >= question.heard_at + view.delay + ASK_AGAIN),
        }
    elif private:
        found["may_ask"] = False
    return given.model_copy(update=found)
