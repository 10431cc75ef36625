"""A session among the real services on the virtual clock, with the test as its player."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from sonna.events.messages import Gift, Viewer
from sonna.gateway import playing
from sonna.gateway.requests import NewCue, NewMessage, NewSession, Playback
from sonna.wiring.studio import memory_store, open_studio

RIVER = "川を泳いで渡るとこ、好き"
YEN = Gift(amount=500, currency="JPY")


class Airing:
    def __init__(self, studio, session):
        self.studio, self.id, self.seen, self.shown = studio, session, 0, []
        self._stream = self._next = None

    @property
    def sessions(self):
        return self.studio.sessions

    async def post(self, text, name="みかん", **fields):
        return (
            await self.sessions.post(self.id, NewMessage(text=text, viewer=Viewer(id=name, name=name), **fields))
        ).id

    async def cue(self, kind, text=""):
        await self.sessions.cue(self.id, NewCue(kind=kind, text=text))

    async def report(self, line, state, position_ms=None):
        await playing.report(
            self.sessions, self.id, Playback(line=line.id, state=state, position_ms=position_ms, player="obs")
        )

    async def next(self, event, within_s=300):
        """The stream's next event of that name, or None. It connects if it is not connected."""
        self._stream = self._stream or playing.listen(self.sessions, self.id, self.seen)
        while True:
            self._next = self._next or asyncio.ensure_future(anext(self._stream))
            if not (await asyncio.wait([self._next], timeout=within_s))[0]:
                return None
            (self.seen, shown), self._next = self._next.result(), None
            self.shown.append(shown)
            if shown.event == event and not getattr(shown, "settled", False):
                return shown

    async def disconnect(self):
        if self._next:
            self._next.cancel()
            await asyncio.wait([self._next])
        if self._stream:
            await self._stream.aclose()
        self._stream = self._next = None

    async def play(self, line):
        if line.duration_ms:
            await self.report(line, "started", 0)
            await asyncio.sleep(line.duration_ms / 1000)
        await self.report(line, "finished")

    async def play_on(self, quiet_s=15):
        """Plays every line until none has come for that long, and gives them."""
        lines = []
        while line := await self.next("line", quiet_s):
            # A stop that is right behind a line comes while its audio is loading.
            if not (line.audio and await self.next("stop", 0.05)):
                await self.play(line)
                lines.append(line)
        return lines

    async def replayed(self):
        """The whole stream of a session that has closed."""
        async with aclosing(playing.listen(self.sessions, self.id)) as stream:
            return [shown async for _, shown in stream]

    async def events(self, name):
        return [record.event for record in await self.studio.records(self.id) if record.event.type == name]


@asynccontextmanager
async def airing(store, session=None, **wanted):
    """With `session`, as after a restart. The log must verify."""
    async with open_studio(store) as studio:
        session = session or (await studio.sessions.start(NewSession(**{"mode": "live", "seed": 1} | wanted))).id
        show = Airing(studio, session)
        try:
            yield show
        finally:
            await show.disconnect()
        assert await studio.verify(session) is None


def on_air(home, **wanted):
    return airing(memory_store(home), **wanted)
