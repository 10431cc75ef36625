"""Calls to models, by any service."""

from typing import Literal

from sonna.events.event import Event

Role = Literal["writer", "checker", "judge", "reader", "voice"]


class ModelCalled(Event):
    """Recorded just before the request, so that a call which is cancelled or lost is still counted."""

    type = "model.called"
    owner = "runtime"

    turn: str
    model: str
    role: Role
    effort: str | None = None
    """The effort that was really asked for: none where the model does not take it."""
    quota_wait_ms: int = 0
    prompt_chars: int = 0
    prompt_digest: str | None = None


class ModelAnswered(Event):
    type = "model.answered"
    owner = "runtime"

    turn: str
    model: str
    role: Role
    failure: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    reply_digest: str | None = None
