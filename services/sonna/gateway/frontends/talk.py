"""What both protocols need: they have one assistant, no place for a notice, and no button for the reveal."""

import asyncio
import unicodedata
from collections.abc import AsyncGenerator
from contextlib import aclosing

from pydantic import ValidationError

from sonna.errors import Mistake, Unavailable, explain
from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.events.reveal.reveal import REVEAL_WORD
from sonna.events.sessions import SessionStarted
from sonna.gateway import feed
from sonna.gateway.replies import AnswerLine
from sonna.gateway.requests import NewMessage, NewSession
from sonna.gateway.sessions import WAIT_S, Sessions


def letters(text: str) -> str:
    """What is left of a text whatever a client has done to its spaces, punctuation and widths."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def asks_for_reveal(text: str) -> bool:
    return letters(text) == REVEAL_WORD


def chat_about(name: str, seed: int | None = None) -> NewSession:
    """`name` is `WORK`, or `WORK@SCENE` with a spoiler limit."""
    work, _, up_to = name.strip().partition("@")
    try:
        return NewSession(work=work, up_to=up_to or None, seed=seed)
    except ValidationError as error:
        raise Mistake(explain(error)) from None


def message_of(text: str) -> NewMessage:
    if len(text := text.strip()) > MAX_MESSAGE_CHARS:
        raise Mistake(f"the message has {len(text):,} characters, and the limit is {MAX_MESSAGE_CHARS:,}: shorten it")
    if not text:
        raise Mistake("the message has no text, and Sonna reads no pictures or files: write something")
    return NewMessage(text=text.encode(errors="replace").decode())


def notice(started: SessionStarted) -> str | None:
    """That the characters lie, and how to ask for the reveal."""
    text = feed.notice(started)
    return text and f"{text}「{REVEAL_WORD}」と送ると開きます。"


async def answer(
    sessions: Sessions, session: str, message: str, *, confirm: bool = True
) -> AsyncGenerator[tuple[str, AnswerLine]]:
    """Each line after its label, which is the speaker's name where the speaker changes, and empty elsewhere."""
    async with sessions.viewing(session) as (_, view):
        speaker = view.started.cast[0].name
    async with aclosing(sessions.collect(session, message, confirm=confirm)) as lines:
        while True:
            try:
                line = await asyncio.wait_for(anext(lines), WAIT_S)
            except StopAsyncIteration:
                return
            except TimeoutError:
                raise Unavailable(f"no line came in {WAIT_S:g} s: check that every service is running") from None
            yield "" if line.speaker == speaker else f"{line.speaker}: ", line
            speaker = line.speaker
