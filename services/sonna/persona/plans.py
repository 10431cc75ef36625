"""Who writes a turn's next draft, and until when."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sonna.events.conversation import Turn
from sonna.events.drafts import DraftEnded
from sonna.events.sessions import Writing

Author = Literal["model", "composer", "hedge", "script"]

MODEL_ATTEMPTS = 2
SECOND_ATTEMPT = timedelta(seconds=5)
ROOM_FOR_TWO = timedelta(seconds=9)
SHORTEST_ATTEMPT = timedelta(seconds=1)
OPTIONAL_CAUSES = ("silence", "reaction")
"""A turn with one of these causes may stay silent."""


@dataclass(frozen=True, slots=True)
class Plan:
    draft: int
    author: Author
    until: datetime | None = None
    """When a model is cut off."""
    fallback: str | None = None
    """Why the composer writes although the session has a model."""


def next_plan(turn: Turn, writing: Writing, made: list[Plan], now: datetime) -> Plan | None:
    """What follows the attempts that were `made`, each of which failed or was rejected. None: the turn is done."""
    draft = len(made) + 1
    last = made[-1] if made else None
    ended = turn.drafts_ended.get(draft - 1)
    failure = ended if ended and ended.outcome != "complete" else None
    if turn.opened.fixed:
        return None if made else Plan(draft, "script")
    if last and last.author == "hedge":
        return None
    rejections = sum(line.rejection is not None for line in turn.lines)
    if rejections > 1 or (last and last.author == "composer" and failure):
        return None if turn.opened.cause in OPTIONAL_CAUSES else Plan(draft, "hedge")
    if writing.model == "offline":
        return Plan(draft, "composer")
    if reason := _why_not_the_model(turn, made, failure, now):
        return Plan(draft, "composer", fallback=reason)
    deadline = turn.opened.deadline
    leaves_room = not made and deadline - now >= ROOM_FOR_TWO
    return Plan(draft, "model", until=deadline - SECOND_ATTEMPT if leaves_room else deadline)


def _why_not_the_model(turn: Turn, made: list[Plan], failure: DraftEnded | None, now: datetime) -> str | None:
    if made and made[-1].author == "composer":
        return made[-1].fallback
    if not turn.opened.use_model:
        return "the quota is being saved"
    spent = len(made) >= MODEL_ATTEMPTS
    lapsed = turn.opened.deadline - now < SHORTEST_ATTEMPT
    if failure and (spent or lapsed or not failure.transient):
        return failure.reason or "the model failed"
    if spent:
        return "the model has had its two attempts"
    return "the turn's budget has lapsed" if lapsed else None
