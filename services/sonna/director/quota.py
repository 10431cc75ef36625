"""Paces a model's quota over a live show. What is optional is dropped first, and then the composer takes over."""

from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.events.live.view import ShowView
from sonna.events.sessions import Writing

OPTIONAL_SHARE = 0.7
"""Talk in silences, a theorist's turns and preparing ahead stop once this share of what may be spent by now is gone."""
HEAD_START = 0.05
"""The share of the day's quota that may be spent at once when the show begins."""
UNPLANNED_LENGTH = timedelta(hours=2)
"""A show with no planned end spreads the day's quota over this long."""
MINUTE = timedelta(minutes=1)


@dataclass(slots=True)
class Spent:
    calls: int = 0
    latest: deque[datetime] = field(default_factory=deque)
    """The times of the last calls, as many as a minute allows."""


def spend(spent: Spent, writing: Writing, at: datetime) -> None:
    spent.calls += 1
    spent.latest.append(at)
    if len(spent.latest) > (writing.requests_per_minute or 0):
        spent.latest.popleft()


def affordable_at(spent: Spent, view: ShowView, share: float = 1.0) -> datetime | None:
    """When one more call keeps within `share` of the quota's pace, or None if it never will. A chat is not paced."""
    return _on_pace_at(spent, view, share) if view.live else view.talk.started_at


def spare_at(spent: Spent, view: ShowView) -> datetime | None:
    """When the quota can spare a call that may be wasted, in a chat too."""
    return _on_pace_at(spent, view, OPTIONAL_SHARE)


def _on_pace_at(spent: Spent, view: ShowView, share: float) -> datetime | None:
    writing, start = view.talk.started.writing, view.talk.started_at
    at = start
    if writing.model == "offline":
        return at
    if writing.requests_per_day:
        used = (spent.calls + 1) / (writing.requests_per_day * share)
        if used > 1:
            return None
        if used > HEAD_START:
            at += (view.ends_at - start if view.ends_at else UNPLANNED_LENGTH) * (used - HEAD_START)
    if writing.requests_per_minute:
        allowed = max(1, int(writing.requests_per_minute * share))
        if len(spent.latest) >= allowed:
            at = max(at, spent.latest[-allowed] + MINUTE)
    return at


def affords(spent: Spent, view: ShowView, now: datetime, share: float = 1.0) -> bool:
    at = affordable_at(spent, view, share)
    return at is not None and at <= now
