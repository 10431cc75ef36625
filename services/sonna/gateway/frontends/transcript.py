"""A stateless client's `messages` as exchanges, and the digests by which its conversation is known again."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sonna.errors import Mistake
from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.gateway.frontends.shapes import ChatMessage
from sonna.gateway.frontends.talk import letters

WINDOW = 8
"""Clients drop old history, so a conversation is also known by its last exchanges, up to this many."""
GO_ON = "もっと聞かせて"
"""The message that stands for a client's request to continue an answer."""
_ADDED_BY_CLIENTS = re.compile(r"\A[^\s:：]{1,30}: |\[[a-z]{1,20}\]")
"""A speaker's name in front, and emotion tags."""


@dataclass(frozen=True, slots=True)
class Exchange:
    asked: str
    digest: bytes

    @classmethod
    def of(cls, asked: str, answered: str) -> "Exchange":
        # A message of emoji alone has no letters, and must still differ from another.
        plain = "\n".join(letters(_ADDED_BY_CLIENTS.sub("", text.strip())) or text for text in (asked, answered))
        return cls(asked, hashlib.sha256(plain.encode(errors="replace")).digest())


@dataclass(frozen=True, slots=True)
class Transcript:
    history: tuple[Exchange, ...]
    text: str
    """The last user message."""
    begun: str = ""
    """What the assistant says after it: an answer to be continued, or a prefill."""

    def going_on(self) -> "Transcript":
        return Transcript((*self.history, Exchange.of(self.text, self.begun)), GO_ON)


def read(messages: Sequence[ChatMessage]) -> Transcript:
    """Leaves out system and tool messages, and whatever the assistant says before the first user message."""
    spoken = (m for m in messages if m.role == "user" or (m.role == "assistant" and m.text))
    history, asked, answered = [], None, ""
    for role, run in groupby(spoken, key=lambda message: message.role):
        texts = [message.text for message in run]
        joined = "\n".join(texts).strip()
        if role == "assistant":
            answered = joined
            continue
        if asked is not None:
            history.append(Exchange.of(asked, answered))
        asked, answered = joined if len(joined) <= MAX_MESSAGE_CHARS else texts[-1], ""
    if asked is None:
        raise Mistake("messages have no user message, and Sonna never speaks first: write something")
    return Transcript(tuple(history), asked, answered)


def sought(history: Sequence[Exchange], scope: str) -> list[str]:
    """The digests to look a history up by, the surest first. Less than a window is enough only when it is all."""
    return [_digest(history[-size:], scope) for size in (len(history), WINDOW) if 0 < size <= len(history)]


def left(history: Sequence[Exchange], scope: str) -> set[str]:
    """The digests to keep a history under, so that it is found however much of its beginning is dropped."""
    return {_digest(history[-size:], scope) for size in (len(history), *range(1, WINDOW + 1))}


def _digest(window: Sequence[Exchange], scope: str) -> str:
    return hashlib.sha256(b"".join([scope.encode(), b"\n", *(each.digest for each in window)])).hexdigest()[:32]
