"""A session from its start to its close, with its messages and cues. Routes, terminal and rehearsals share it."""

import asyncio
import dataclasses
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress

from sonna.cast.voices import BUILT_IN_CREDIT
from sonna.channels.channel import Channel
from sonna.errors import Conflict, Mistake, TooMany, Unavailable
from sonna.events.event import Event
from sonna.events.messages import MessagePosted
from sonna.events.playback import PlaybackReported
from sonna.events.sessions import RevealRequested
from sonna.events.show import MODERATING, CuePosted
from sonna.gateway import feed, inputs, opening
from sonna.gateway.pacing import Pacing
from sonna.gateway.replies import Accepted, Answer, AnswerLine, CastMember, Created, SessionInfo
from sonna.gateway.requests import NewCue, NewMessage, NewSession
from sonna.gateway.settings import Limits
from sonna.gateway.view import VIEW, View
from sonna.reveal.reveal import Reveal, reveal
from sonna.runtime import tracing
from sonna.runtime.clock import is_virtual, offload
from sonna.runtime.desk import Desk
from sonna.runtime.logfile import started_in
from sonna.runtime.runner import Runner
from sonna.show.view import character_named

WAIT_S = 60.0
_CLOSING_S = 20.0
_PLAYER = "gateway"


class Sessions:
    def __init__(self, runner: Runner, limits: Limits | None = None) -> None:
        self.store, self.ports = runner.store, runner.store.ports
        self.limits = limits or Limits()
        self.pacing = Pacing(self.limits)
        self._runner = runner

    @asynccontextmanager
    async def viewing(self, session: str) -> AsyncIterator[tuple[Desk, View]]:
        """The session as it stands. The view follows the log for as long as the block lasts."""
        async with self._runner.desk(session) as desk:
            yield desk, desk.state(VIEW)

    async def start(self, wanted: NewSession, *, channel: Channel | None = None) -> Created:
        """A show on a channel has the channel's token and voices."""
        session, token = await self._new_ids()
        token = channel.token if channel else token
        started = await offload(opening.opening, session, token, wanted, self.ports, channel)
        started = started.model_copy(update={"clock": "virtual" if is_virtual() else "real"})
        async with self._runner.desk(session, new=True) as desk, desk.lock:
            await inputs.commit(desk, [started])
        return Created(id=session, token=token, notice=feed.notice(started))

    async def fork(self, session: str, length: int, *, variant: int = 0, related: bool = True) -> Created:
        """A new session that begins with the first `length` records of another, which stays as it is.

        One that is not `related` keeps no trace of its origin, and so is not deleted with it.
        """
        records = await self.store.read(session, 0, length)
        fork, token = await self._new_ids()
        changes = {"session": fork, "access_digest": opening.digest(token), "forked_from": session if related else None}
        started = started_in(records).model_copy(update=changes | {"variant": variant})
        records[0] = dataclasses.replace(records[0], event=started)
        if not related:
            with tracing.start(VIEW.name, started.type, None, fork) as span:
                records[0] = dataclasses.replace(records[0], traceparent=tracing.traceparent(span))
        await self.store.add_fork(records)
        return Created(id=fork, token=token, notice=feed.notice(started))

    async def info(self, session: str) -> SessionInfo:
        async with self.viewing(session) as (desk, view):
            started, talk, work = view.started, view.game.talk, view.started.work
            return SessionInfo(
                id=session,
                work=work.id if work else None,
                title=work.title if work else None,
                up_to=talk.limit.up_to if talk.limit else None,
                limit=talk.limit,
                mode=started.mode,
                voice=started.voice,
                cast=[CastMember(id=member.id, name=member.name, role=member.role) for member in started.cast],
                writer=started.writing.model,
                open=view.open,
                started_at=talk.started_at,
                seq=desk.seq,
                channel=started.channel,
                notice=feed.notice(started),
                credits=[BUILT_IN_CREDIT] if started.voice and started.voice_engine == "openjtalk" else [],
                suggestions=await offload(opening.suggestions, started, talk.limit, self.ports),
                fault=talk.fault.service if talk.fault else None,
            )

    async def post(
        self, session: str, message: NewMessage, *, key: str | None = None, collected: bool = False
    ) -> Accepted:
        """With `collected`, the caller promises to `collect` the answer."""

        def posting(view: View) -> list[Event]:
            require_open(view)
            if len(view.show.comments) >= self.limits.max_waiting_messages:
                raise TooMany(f"{len(view.show.comments)} messages are waiting for an answer: try again in a moment", 5)
            return [posted]

        fields = {name: getattr(message, name) for name in NewMessage.model_fields} | {"viewer": message.sender}
        posted = MessagePosted(message=f"m{secrets.token_hex(6)}", collected=collected, **fields)
        key = f"message:{key}" if key else None
        async with self.viewing(session) as (desk, view):
            if message.gift is None:
                self.pacing.admit(session)
            if view.show.live:
                record = await inputs.append_together(desk, posted, require_open, key)
            else:
                [record] = await inputs.append(desk, posting, key)
        assert isinstance(record.event, MessagePosted)
        if record.event.private and not message.private:
            raise Conflict("this Idempotency-Key belongs to a private message: choose another")
        return Accepted(id=record.event.message, seq=record.seq)

    async def collect(self, session: str, message: str, *, confirm: bool = True) -> AsyncGenerator[AnswerLine]:
        """The lines that answer a message, until it is settled.

        A text line is confirmed once it has been taken. Without `confirm`, the caller reports what was heard.
        """
        async with self.viewing(session) as (desk, view):
            talk, taken = view.game.talk, set[str]()
            asked = talk.messages[message]
            while True:
                seen = desk.seq
                released = [line for turn in asked.turns for line in turn.said if line.released_at]
                for line in released:
                    if line.id not in taken:
                        taken.add(line.id)
                        speaker, drafted = talk.character(line.turn.opened.speaker).name, line.drafted
                        yield AnswerLine(
                            id=line.id, speaker=speaker, text=line.text, emotion=drafted.emotion, writer=drafted.writer
                        )
                        if confirm and (not view.started.voice or asked.posted.private):
                            await inputs.report(desk, PlaybackReported(line=line.id, state="finished", player=_PLAYER))
                if desk.seq > seen:
                    continue
                if asked.settled and (desk.ended or not confirm or all(line.settled for line in released)):
                    return
                if desk.ended:
                    raise _ended(view)
                await desk.grown(seen)

    async def ask(
        self, session: str, message: NewMessage, *, key: str | None = None, wait_s: float | None = WAIT_S
    ) -> Answer:
        """Posts a message and waits for its answer, or for as much of it as comes in time."""
        accepted, lines = await self.post(session, message, key=key, collected=True), []
        with suppress(TimeoutError):
            async with self.pacing.waiting(wait_s):
                async for line in self.collect(session, accepted.id):
                    lines.append(line)
        async with self.viewing(session) as (_, view):
            settled, trace_id = (
                view.game.talk.messages[accepted.id].settled,
                tracing.trace_id(view.postings[accepted.id]),
            )
        return Answer(
            id=accepted.id,
            seq=accepted.seq,
            outcome=settled.outcome if settled else None,
            trace_id=trace_id,
            lines=lines,
        )

    async def cue(self, session: str, cue: NewCue, *, key: str | None = None) -> Accepted:
        """One that moderates is taken after the reveal too, which is then on air with viewers' names."""

        def posting(view: View) -> list[Event]:
            if cue.kind not in MODERATING:
                require_open(view)
            if cue.kind == "character" and character_named(view.show, cue.text) is None:
                cast = ", ".join(character.id for character in view.started.cast)
                raise Mistake(f"this session has no such character: choose one of {cast}")
            return [posted]

        posted = CuePosted(cue=f"c{secrets.token_hex(6)}", kind=cue.kind, text=cue.text, name=cue.name)
        async with self.viewing(session) as (desk, _):
            [record] = await inputs.append(desk, posting, key and f"cue:{key}")
        assert isinstance(record.event, CuePosted)
        return Accepted(id=record.event.cue, seq=record.seq)

    async def close(self, session: str) -> None:
        """Asks for the reveal, without waiting for it."""
        async with self.viewing(session) as (desk, _):
            await inputs.append(desk, lambda now: [] if now.game.talk.reveal_requested_at else [RevealRequested()])

    async def reveal(self, session: str) -> Reveal:
        """Closes the session, if it is still open."""
        async with self.viewing(session) as (desk, view):
            await self.close(session)
            try:
                async with asyncio.timeout(_CLOSING_S):
                    while not desk.ended:
                        await desk.grown(desk.seq)
            except TimeoutError:
                raise Unavailable("the session did not close: check that director and delivery are running") from None
            return reveal(view.game)

    async def _new_ids(self) -> tuple[str, str]:
        if await self.store.log.count() >= self.limits.max_sessions:
            raise TooMany(f"Sonna is at its limit of {self.limits.max_sessions} sessions: try again later", 30)
        # A token names its session, so that it can be checked on a route that names none.
        session = self.store.log.new_id()
        return session, f"{session}.{secrets.token_urlsafe(24)}"


def _ended(view: View) -> Conflict:
    if fault := view.game.talk.fault:
        return Conflict(f"this session was stopped by a defect in {fault.service}: open its reveal, or start another")
    return Conflict("this session has had its reveal, and takes nothing more: start another")


def require_open(view: View) -> None:
    if not view.open:
        raise _ended(view)
