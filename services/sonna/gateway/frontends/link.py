"""One AITuberKit connection. It speaks with its own voice, so a line is heard when its speech receipt says so."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, suppress
from dataclasses import dataclass, field

from pydantic import Field

from sonna.cast.character import Emotion
from sonna.errors import Conflict, Mistake, TooMany
from sonna.events.reveal.markdown import as_markdown
from sonna.events.reveal.spoken import as_spoken
from sonna.gateway import playing
from sonna.gateway.frontends import frames, talk
from sonna.gateway.frontends.frames import LOG_ONLY, Frame, Kind, Payload, Version
from sonna.gateway.requests import NewCue, NewMessage, NewSession, Playback
from sonna.gateway.sessions import Sessions
from sonna.settings import Section

MAX_WAITING = 20

_PLAYER = "aituberkit"
_CHARS_PER_S = 6
"""Of Japanese text, read aloud at an easy pace."""


class Linkage(Section):
    linkage_work: str | None = None
    """What `/ws` talks about when its address names nothing: `WORK` or `WORK@SCENE`. Default: the first work."""
    linkage_receipt_s: float = Field(default=45, gt=0)
    """How long `/ws` waits for a line's speech receipt, before it sends the rest of the answer unconfirmed."""


@dataclass(slots=True, eq=False)
class _Speech:
    text: str
    lines: Sequence[str] = ()
    """The ids of the lines that it holds."""
    emotion: Emotion = "neutral"
    speaker: str | None = None
    is_notice: bool = False
    over: asyncio.Event = field(default_factory=asyncio.Event)
    heard: bool = False


@dataclass(slots=True, eq=False)
class _Request:
    id: str
    version: Version
    message: NewMessage
    cancelled: bool = False
    speech: _Speech | None = None
    """The one whose receipt is awaited."""
    failed_segment: str | None = None
    receipts_lost: bool = False


@dataclass(eq=False)
class Link:
    """`take` and `answer_forever` run side by side, so that receipts, cancels and pings never wait for an answer."""

    sessions: Sessions
    send: Callable[[str], Awaitable[None]]
    counting: Callable[[], AbstractAsyncContextManager[None]]
    """Counts a message against a visitor's limits."""
    session: str
    afresh: NewSession | None
    """What to start after the reveal. None when the client named its session."""
    version: Version
    """Of the client's last frame."""
    receipt_s: float
    _requests: deque[_Request] = field(default_factory=deque)
    """The first is being answered."""
    _arrived: asyncio.Event = field(default_factory=asyncio.Event)
    _announced: str | None = None
    """The session whose notice this connection has been given."""

    async def greet(self) -> None:
        ready = Payload(protocol_version="2", capabilities=frames.CAPABILITIES)
        await self._send(self.version, "session.ready", ready)

    async def take(self, data: str | bytes) -> None:
        """A bad frame is answered with an error, and changes nothing."""
        frame = None
        try:
            frame = frames.parse(data)
            await self._take(frame)
        except Mistake as mistake:
            await self.send(error_frame(self.version, self.session, mistake, frame.id if frame else None))

    async def answer_forever(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._requests:
                request, ending = self._requests[0], None
                try:
                    await self._answer(request)
                except Mistake as mistake:
                    ending = error_frame(request.version, self.session, mistake, request.id)
                self._requests.popleft()
                if not request.cancelled:
                    await (self.send(ending) if ending else self._reply(request, "chat.done"))

    async def _take(self, frame: Frame) -> None:
        if frame.version not in ("1", "2"):
            raise Mistake(f"there is no version {frame.version[:20]!r} of the external linkage: use 1 or 2")
        self.version = "2" if frame.version == "2" else "1"
        match frame.type:
            case "chat" | "chat.message":
                await self._enqueue(frame)
            case "control.cancel":
                await self._cancel(frame)
            case "character.speech.done" | "character.speech.error":
                await self._take_receipt(frame)
            case "session.hello" | "ping":
                await self._send(self.version, "pong" if frame.type == "ping" else "ack", Payload(request_id=frame.id))
            case other if not other.startswith("character.") and other not in ("ack", "pong"):
                raise Mistake(f"Sonna takes no {other!r} frames: send text as chat.message, or in version 1 as chat")

    async def _enqueue(self, frame: Frame) -> None:
        if len(self._requests) >= MAX_WAITING:
            raise TooMany(f"{MAX_WAITING} messages are waiting for an answer: try again in a moment")
        request = _Request(frame.id or f"msg_{secrets.token_hex(8)}", self.version, talk.message_of(frame.text))
        await self._reply(request, "ack")
        self._requests.append(request)
        self._arrived.set()

    async def _cancel(self, frame: Frame) -> None:
        request = self._named(frame)
        if request:
            request.cancelled = True
        await self._send(self.version, "ack", Payload(request_id=frame.id))
        if request is None:
            return
        await self._reply(request, "chat.done", Payload(cancelled=True))
        if self._requests and request is self._requests[0]:
            with suppress(Conflict):
                await self.sessions.cue(self.session, NewCue(kind="stop"))
        if request.speech:
            request.speech.over.set()

    async def _take_receipt(self, frame: Frame) -> None:
        """AITuberKit also sends `.done` for speech that was stopped or failed, and that one must not count."""
        request = self._named(frame)
        if request is None or (speech := request.speech) is None or speech.over.is_set():
            return
        segment = frame.payload.speech_segment_id if frame.payload else None
        if (frame.text and frame.text.strip() != speech.text.strip()) or (
            segment and segment == request.failed_segment
        ):
            return
        if frame.type == "character.speech.done":
            await self._confirm(speech)
        else:
            request.failed_segment = segment
        speech.over.set()

    def _named(self, frame: Frame) -> _Request | None:
        return next((each for each in self._requests if not each.cancelled and frame.about in (None, each.id)), None)

    async def _answer(self, request: _Request) -> None:
        if request.cancelled:
            return None
        await self._reply(request, "chat.start", Payload(text="", role="assistant"))
        if talk.asks_for_reveal(request.message.text):
            reveal = await self.sessions.reveal(self.session)
            if not request.cancelled:
                await self._reply(request, "chat.delta", Payload(text=as_markdown(reveal), role=LOG_ONLY))
            return await self._speak(request, map(_Speech, as_spoken(reveal)))
        async with self.sessions.viewing(self.session) as (_, view):
            if self.afresh and not view.open:
                self.session = (await self.sessions.start(self.afresh)).id
        async with self.counting():
            accepted = await self.sessions.post(self.session, request.message)
        # Even a cancelled answer is waited out: the next message settles only the lines that are released by then.
        async with aclosing(self._speeches(accepted.id)) as speeches:
            if request.version == "1":
                return await self._speak(request, [speech async for _, speech in speeches])
            missed = dropping = False
            async for new_speaker, speech in speeches:
                # Another speaker builds on what came before, and must not if that went unheard.
                dropping = dropping or (missed and new_speaker)
                if not dropping:
                    await self._speak(request, [speech])
                    missed |= bool(speech.lines) and not speech.heard
        return None

    async def _speeches(self, message: str) -> AsyncGenerator[tuple[bool, _Speech]]:
        """What answers a message, each with whether its speaker is a new one. A notice that is due comes first."""
        async with self.sessions.viewing(self.session) as (_, view):
            notice = talk.notice(view.started)
        if notice and self._announced != self.session:
            yield False, _Speech(f"お知らせです。{notice}", is_notice=True)
        async with aclosing(talk.answer(self.sessions, self.session, message, confirm=False)) as lines:
            async for label, line in lines:
                yield bool(label), _Speech(label + line.text, [line.id], line.emotion, line.speaker)

    async def _speak(self, request: _Request, speeches: Iterable[_Speech]) -> None:
        """AITuberKit shows only what it speaks, and a new text discards the audio of one that is not yet spoken."""
        if request.version == "1":
            return await self._speak_at_once(request, list(speeches))
        for speech in speeches:
            if request.cancelled:
                break
            request.speech = None if request.receipts_lost else speech
            await self._send_speech(request, speech)
            if request.speech:
                try:
                    await asyncio.wait_for(speech.over.wait(), self.receipt_s)
                except TimeoutError:
                    request.receipts_lost = True
            request.speech = None
        return None

    async def _speak_at_once(self, request: _Request, speeches: Sequence[_Speech]) -> None:
        """Version 1 has no receipts. So an answer is one frame, and counts once it has been sent."""
        if request.cancelled or not speeches:
            return
        whole = _Speech(
            "\n".join(each.text for each in speeches),
            [line for each in speeches for line in each.lines],
            next((each.emotion for each in speeches if each.lines), "neutral"),
            is_notice=speeches[0].is_notice,
        )
        await self._send_speech(request, whole)
        await self._confirm(whole)
        if len(self._requests) > 1:
            # The next answer would replace this one before anybody had heard or read it.
            await asyncio.sleep(min(len(whole.text) / _CHARS_PER_S, self.receipt_s))

    async def _send_speech(self, request: _Request, speech: _Speech) -> None:
        delta = Payload(text=speech.text, role="assistant", emotion=speech.emotion, speaker=speech.speaker)
        await self._reply(request, "chat.delta", delta)
        if speech.is_notice:
            self._announced = self.session

    async def _confirm(self, speech: _Speech) -> None:
        for line in speech.lines:
            await playing.report(self.sessions, self.session, Playback(line=line, state="finished", player=_PLAYER))
        speech.heard = True

    async def _reply(self, request: _Request, kind: Kind, payload: Payload | None = None) -> None:
        await self._send(request.version, kind, (payload or Payload()).model_copy(update={"request_id": request.id}))

    async def _send(self, version: Version, kind: Kind, payload: Payload) -> None:
        if data := frames.write(version, kind, self.session, payload):
            await self.send(data)


def error_frame(version: Version, session: str, mistake: Mistake, request: str | None = None) -> str:
    payload = Payload(request_id=request, message=str(mistake), role=LOG_ONLY)
    data = frames.write(version, "chat.error", session, payload)
    assert data is not None
    return data
