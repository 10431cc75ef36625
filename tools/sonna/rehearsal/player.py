"""A simulated player. It does what the stage does: follows the audience's stream, plays, and reports."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import datetime

from sonna.events.playback import PlaybackState
from sonna.gateway import audience, playing
from sonna.gateway.requests import Playback
from sonna.gateway.sessions import Sessions
from sonna.rehearsal.scenario import PlayerState
from sonna.runtime.clock import now


@dataclass(slots=True)
class Play:
    """A line as the player had it. In a text session it takes no time."""

    line: audience.Line
    began: datetime
    ended: datetime | None = None


class Player:
    def __init__(self, sessions: Sessions, session: str, tasks: asyncio.TaskGroup) -> None:
        self.plays: list[Play] = []
        self._sessions, self._session, self._tasks = sessions, session, tasks
        self._state: PlayerState = "plays"
        self._stops: dict[str, tuple[str, asyncio.Event]] = {}
        self._passed_over: set[str] = set()
        self._seen = 0
        self._listening = tasks.create_task(self._listen())

    def become(self, state: PlayerState) -> None:
        """Any change ends the line that is playing. `stops` does only that."""
        if state == self._state:
            return
        self._stop(None)
        if state == "absent":
            self._listening.cancel()
        elif state != "stops" and self._state == "absent":
            self._listening = self._tasks.create_task(self._listen())
        self._state = self._state if state == "stops" else state

    def will_confirm(self, line: str) -> bool:
        """Whether a released line has been, or is about to be, reported as heard to its end."""
        return self._state == "plays" and line not in self._passed_over

    async def _listen(self) -> None:
        async with aclosing(playing.listen(self._sessions, self._session, self._seen)) as stream:
            async for seq, shown in stream:
                self._seen = seq
                if isinstance(shown, audience.Line) and not shown.settled:
                    self._stops[shown.id] = shown.turn, asyncio.Event()
                    self._tasks.create_task(self._play(shown, muted=self._state == "muted"))
                elif isinstance(shown, audience.Stop):
                    self._stop(shown.turn)

    def _stop(self, turn: str | None) -> None:
        for its_turn, stop in self._stops.values():
            if turn in (None, its_turn):
                stop.set()

    async def _play(self, line: audience.Line, *, muted: bool) -> None:
        play, stop = Play(line, now()), self._stops[line.id][1]
        self.plays.append(play)
        if line.duration_ms:
            await self._report(line, "started", 0, muted=muted)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), line.duration_ms / 1000)
        play.ended = now()
        del self._stops[line.id]
        if muted or stop.is_set():
            self._passed_over.add(line.id)
        if self._state != "absent":
            position_ms = (play.ended - play.began).total_seconds() * 1000
            await self._report(line, "stopped" if stop.is_set() else "finished", position_ms, muted=muted)

    async def _report(self, line: audience.Line, state: PlaybackState, position_ms: float, *, muted: bool) -> None:
        report = Playback(line=line.id, state=state, position_ms=position_ms, muted=muted, player="rehearsal")
        await playing.report(self._sessions, self._session, report)
