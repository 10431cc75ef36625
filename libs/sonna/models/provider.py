"""What a provider is asked, what it answers, and how it fails."""

import math
from collections.abc import AsyncGenerator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal, Protocol

from sonna.events.turns import Effort

FailureKind = Literal[
    "key", "no_model", "quota", "down", "late", "paused",
    "blocked", "cut_off", "empty", "malformed", "refused", "unsupported",
]  # fmt: skip

REASONING_TOKENS = 2048
"""Added to a prompt's `max_tokens` where the model may reason, since providers count reasoning as output."""


class ModelFailure(Exception):
    """A call that gave no whole answer. Its message is for the operator, and never holds a key."""

    def __init__(
        self,
        kind: FailureKind,
        message: str,
        *,
        retry_after_s: float | None = None,
        daily: bool = False,
        option: str | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after_s = retry_after_s
        self.daily = daily
        self.option = option
        """With `unsupported`, the option that the model does not take. The next call leaves it out."""


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str
    schema: Mapping[str, Any] | None = None
    """The JSON Schema of the reply. A server may ignore it."""
    max_tokens: int = 1024
    temperature: float | None = None
    """For OpenAI-compatible servers. Gemini's models are left at their own."""

    @property
    def text(self) -> str:
        return f"{self.system}\n\n{self.user}"


@dataclass(slots=True)
class Usage:
    """Filled in as the reply arrives."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoned: bool = False
    """The model gave a sign of acting on the effort that was asked for."""
    loading: bool = False
    """The server is known to be loading the model."""


@dataclass(frozen=True, slots=True)
class Speech:
    data: bytes
    mime_type: str
    """Raw PCM (`audio/L16;rate=24000`) or WAV."""


class Provider(Protocol):
    """One server. `refused` holds the options that the model is known not to take."""

    def effort(self, wanted: Effort, refused: Set[str]) -> str | None:
        """The effort that a request would really ask for."""

    def stream(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        """The reply's text as it comes. It ends in a `ModelFailure` unless the model finished."""

    async def embed(self, name: str, texts: Sequence[str], *, query: bool) -> list[list[float]]: ...

    async def speak(self, name: str, text: str, voice: str) -> Speech: ...

    async def close(self) -> None: ...


def http_failure(status: int, message: str, key: str, *, retry_after_s: float | None = None) -> ModelFailure:
    if status in (401, 403):
        # Servers quote a part of the key here, which no replacement would find.
        return ModelFailure("key", f"the server refused the key (HTTP {status})")
    said = " ".join((message.replace(key, "…") if key else message).split())[:200]
    detail = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    if status == 404:
        return ModelFailure("no_model", f"the server has no such model or route ({detail})")
    if status == 429:
        return ModelFailure("quota", f"the server's quota is used up ({detail})", retry_after_s=retry_after_s)
    if status >= 500 or status == 408:
        return ModelFailure("down", f"the server failed ({detail})", retry_after_s=retry_after_s)
    return ModelFailure("refused", f"the server refused the request ({detail})")


def unreachable(error: BaseException) -> ModelFailure:
    # Only the type: a transport's message can quote a header, or an address with a password in it.
    return ModelFailure("down", f"the server could not be reached, or hung up ({type(error).__name__})")


def retry_after(value: object) -> float | None:
    """Seconds to wait, from a `Retry-After` header in either of its forms, or from Google's `12.5s`."""
    if not isinstance(value, str):
        return None
    try:
        seconds = float(value.strip().removesuffix("s"))
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        except (TypeError, ValueError):
            return None
    return min(max(seconds, 0.0), 24 * 3600.0) if math.isfinite(seconds) else None
