"""Acts out a scenario's steps, through the gateway."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from sonna.errors import Mistake
from sonna.events.conversation import Turn
from sonna.events.live.view import ShowView
from sonna.events.messages import Gift, Viewer
from sonna.gateway.requests import NewCue, NewMessage
from sonna.gateway.sessions import Sessions
from sonna.rehearsal.crowd import postings
from sonna.rehearsal.player import Player
from sonna.rehearsal.scenario import Crowd, Step
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import now

PATIENCE_S = 300
"""How long a step waits for what it is waiting for."""
INSTANT_S = 0.001


class Stuck(Exception):
    """A step could not be taken."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A labelled step: when it was taken, or when its wait ended."""

    at: datetime
    turns: int
    """How many turns had been opened by then."""
    open_turn: str | None
    id: str | None = None
    """Of its message or cue."""


class Performance:
    def __init__(self, sessions: Sessions, session: str, aggregate: Aggregate, view: ShowView, player: Player) -> None:
        self.marks: dict[str, Mark] = {}
        self._sessions, self._session, self._aggregate, self._view, self._player = (
            sessions,
            session,
            aggregate,
            view,
            player,
        )
        self._rng = random.Random(view.talk.started.seed)

    async def take(self, step: Step) -> None:
        try:
            await self._pass_time(step)
            talk = self._view.talk
            public = (turn.id for turn in talk.open_turns.values() if turn.visible_to(None))
            at, turns, open_turn = now(), len(talk.turns), next(public, None)
            mark = Mark(at, turns, open_turn, await self._act(step))
        except Mistake as mistake:
            raise Stuck(str(mistake)) from None
        if step.label:
            self.marks[step.label] = mark

    async def wind_down(self) -> None:
        """Lets what is under way end, for as long as it makes progress."""
        view, left = self._view, None
        while left != (left := len(view.comments) + len(view.gifts)):
            try:
                return await self._until(self._is_idle, "the end of what was under way")
            except Stuck:
                continue
        return None

    async def _pass_time(self, step: Step) -> None:
        if step.wait is not None:
            await asyncio.sleep(step.wait)
        elif step.crowd:
            await self._throng(step.crowd)
        elif step.until:
            holds = self._moment(step)
            # What the step before has set off comes first, or a turn that it is about to cancel would count.
            await asyncio.sleep(INSTANT_S)
            await self._until(holds, f"{step.until} of a {step.cause} turn" if step.cause else step.until)

    async def _act(self, step: Step) -> str | None:
        if step.player:
            self._player.become(step.player)
        elif step.cue:
            text = self.marks[step.text].id or "" if step.cue == "delete" else step.text
            if not text.strip() and step.cue not in ("stop", "pause", "resume", "mute", "unmute"):
                raise Stuck(f"a {step.cue} cue needs a text")
            return (await self._sessions.cue(self._session, NewCue(kind=step.cue, text=text, name=step.guest))).id
        elif step.say is not None or step.post is not None:
            return await self._send(step)
        return None

    async def _send(self, step: Step) -> str:
        message = NewMessage(
            text=step.say or step.post or "",
            viewer=Viewer(id=step.viewer_id or step.by or "viewer", name=step.by),
            gift=None if step.gift is None else Gift(amount=step.gift, currency="JPY"),
            private=step.private,
            posted_at=now() - timedelta(seconds=step.posted_s_ago),
        )
        if step.private:
            return (await self._sessions.ask(self._session, message, wait_s=PATIENCE_S)).id
        sent = (await self._sessions.post(self._session, message)).id
        if step.say is not None:
            await self._until(lambda: self._view.talk.messages[sent].settled is not None, "the message's outcome")
            await self._until(self._has_read, "the player's confirmation")
        return sent

    async def _throng(self, crowd: Crowd) -> None:
        loop = asyncio.get_running_loop()
        began = loop.time()
        for second, message in postings(crowd, self._rng):
            await asyncio.sleep(began + second - loop.time())
            await self._sessions.post(self._session, message)
        await asyncio.sleep(began + crowd.over_s - loop.time())

    def _moment(self, step: Step) -> Callable[[], bool]:
        view, talk = self._view, self._view.talk
        closed_before = len(talk.turns) - len(talk.open_turns)

        def some(holds: Callable[[Turn], bool]) -> Callable[[], bool]:
            return lambda: any(step.cause in (None, turn.opened.cause) and holds(turn) for turn in talk.active_turns())

        def has_ended() -> bool:
            later = islice(reversed(talk.turns.values()), len(talk.turns) - closed_before)
            return any(turn.closed and step.cause in (None, turn.opened.cause) for turn in later) and self._has_read()

        return {
            "idle": self._is_idle,
            "writing": some(lambda turn: turn.found is not None and turn.written is None),
            "voicing": some(lambda turn: any(not (line.voiced or line.held) for line in turn.said)),
            "playing": some(lambda turn: any(line.released_at and not line.settled for line in turn.said)),
            "prepared": lambda: talk.prepared is not None and step.cause in (None, talk.prepared.opened.cause),
            "turn_end": has_ended,
            "question": lambda: view.question is not None and view.question.is_open(now()),
        }[step.until or "idle"]

    def _is_idle(self) -> bool:
        view = self._view
        return not (view.talk.open_turns or view.comments or view.gifts or view.cues) and self._has_read()

    def _has_read(self) -> bool:
        """A turn of a text chat closes before its last line is confirmed, and any input would overtake that line."""
        talk = self._view.talk
        if talk.started.voice or talk.started.mode != "chat":
            return True
        shown = (line for line in talk.open_lines.values() if line.released_at and line.turn.visible_to(None))
        return not any(self._player.will_confirm(line.id) for line in shown)

    async def _until(self, holds: Callable[[], bool], awaited: str) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                while not holds():
                    if self._aggregate.ended:
                        raise Stuck(f"the session ended before {awaited}")
                    await self._aggregate.grown(self._aggregate.seq)
        except TimeoutError:
            raise Stuck(f"{awaited} did not come within {PATIENCE_S} s") from None
