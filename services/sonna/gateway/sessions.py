"""A session from its start to its close, with its messages and cues. Routes, terminal and rehearsals share it."""

import asyncio
import dataclasses
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from sonna.cast.channels.channel import Channel
from sonna.errors import TooMany, Unavailable
from sonna.events.reveal.reveal import Reveal, reveal
from sonna.events.sessions import RevealRequested
from sonna.gateway import answers, describing, feed, inputs, opening, posting
from sonna.gateway.memories import Memories
from sonna.gateway.pacing import Pacing
from sonna.gateway.replies import Accepted, Answer, AnswerLine, Created, SessionInfo
from sonna.gateway.requests import NewCue, NewMessage, NewSession
from sonna.gateway.settings import Limits
from sonna.gateway.view import VIEW, View
from sonna.runtime import tracing
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import CLOCK, offload
from sonna.runtime.logfile import started_in
from sonna.runtime.runner import Runner

WAIT_S = 60.0
_CLOSING_S = 20.0


class Sessions:
    def __init__(self, runner: Runner, limits: Limits | None = None) -> None:
        self.store, self.ports = runner.store, runner.store.ports
        self.limits = limits or Limits()
        self.pacing = Pacing(self.limits)
        self.memories = Memories(self.store)
        self._runner = runner

    @asynccontextmanager
    async def viewing(self, session: str, *, lenient: bool = False) -> AsyncIterator[tuple[Aggregate, View]]:
        """The session as it stands. The view follows the log for as long as the block lasts."""
        async with self._runner.aggregate(session, lenient=lenient) as aggregate:
            yield aggregate, aggregate.state(VIEW)

    async def start(self, wanted: NewSession, *, channel: Channel | None = None) -> Created:
        """A show on a channel has the channel's token and voices."""
        session, token = await self._new_ids()
        token = channel.token if channel else token
        started = await offload(opening.opening, session, token, wanted, self.ports, channel)
        started = started.model_copy(update={"clock": CLOCK.get().name})
        async with self._runner.aggregate(session, new=True) as aggregate:
            async with aggregate.lock:
                await inputs.commit(aggregate, [started])
            if started.viewer:
                await self.memories.recall(
                    aggregate, [started.viewer], with_limit="up_to" not in wanted.model_fields_set
                )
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
        async with self.viewing(session) as (aggregate, view):
            return await describing.info(aggregate, view, self.ports)

    async def post(
        self,
        session: str,
        message: NewMessage,
        *,
        key: str | None = None,
        collected: bool = False,
        vouched: bool = True,
    ) -> Accepted:
        """With `collected`, the caller promises to `collect` the answer. `vouched` is for its viewer's id."""
        # The commit finds out whether the view was behind.
        async with self.viewing(session, lenient=True) as (aggregate, view):
            if message.gift is None:
                self.pacing.admit(session)
            posted = posting.event_for(view, message, collected=collected, vouched=vouched)
            await self.memories.meet(aggregate, posted)
            return await posting.message(aggregate, posted, self.limits, key)

    async def collect(self, session: str, message: str, *, confirm: bool = True) -> AsyncGenerator[AnswerLine]:
        """The lines that answer a message, until it is settled.

        A text line is confirmed once it has been taken. Without `confirm`, the caller reports what was heard.
        """
        async with (
            self.viewing(session) as (aggregate, view),
            aclosing(answers.lines(aggregate, view, message, confirm)) as lines,
        ):
            async for line in lines:
                yield line

    async def ask(
        self,
        session: str,
        message: NewMessage,
        *,
        key: str | None = None,
        wait_s: float | None = WAIT_S,
        vouched: bool = True,
    ) -> Answer:
        """Posts a message and waits for its answer, or for as much of it as comes in time."""
        accepted, lines = await self.post(session, message, key=key, collected=True, vouched=vouched), []
        with suppress(TimeoutError):
            async with self.pacing.waiting(wait_s):
                async for line in self.collect(session, accepted.id):
                    lines.append(line)
        async with self.viewing(session) as (_, view):
            return answers.answer(view, accepted, lines)

    async def cue(self, session: str, cue: NewCue, *, key: str | None = None) -> Accepted:
        async with self.viewing(session) as (aggregate, _):
            return await posting.cue(aggregate, cue, key)

    async def close(self, session: str) -> None:
        """Asks for the reveal, without waiting for it."""
        async with self.viewing(session) as (aggregate, _):
            await inputs.append(aggregate, lambda now: [] if now.game.talk.reveal_requested_at else [RevealRequested()])

    async def reveal(self, session: str) -> Reveal:
        """Closes the session, if it is still open."""
        async with self.viewing(session) as (aggregate, _):
            await self.close(session)
            try:
                async with asyncio.timeout(_CLOSING_S):
                    while not aggregate.ended:
                        await aggregate.grown(aggregate.seq)
            except TimeoutError:
                raise Unavailable(
                    "the session did not close: check that director and delivery are running",
                    code="service_down",
                    about="director, delivery",
                ) from None
            return reveal(aggregate.state(VIEW).game)

    async def _new_ids(self) -> tuple[str, str]:
        if await self.store.log.count() >= self.limits.max_sessions:
            raise TooMany(
                f"Sonna is at its limit of {self.limits.max_sessions} sessions: try again later",
                30,
                code="too_many_sessions",
            )
        # A token names its session, so that it can be checked on a route that names none.
        session = self.store.log.new_id()
        return session, f"{session}.{secrets.token_urlsafe(24)}"
