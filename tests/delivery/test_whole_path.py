"""Delivery among the real services, on the virtual clock."""

import asyncio

from sonna.gateway import playing
from sonna.gateway.requests import NewMessage, NewSession, Playback
from sonna.rehearsal.clock import run_virtually
from sonna.reports.session import report
from sonna.tts.engines.openjtalk import OpenJTalk
from sonna.wiring import services
from sonna.wiring.studio import memory_store, open_studio


class Hanging(OpenJTalk):
    hangs = True

    async def synthesise(self, utterance):
        if self.hangs:
            await asyncio.Event().wait()
        return await super().synthesise(utterance)


async def play(sessions, session):
    async for _, shown in playing.listen(sessions, session):
        if getattr(shown, "audio", None):
            await playing.report(sessions, session, Playback(line=shown.id, state="started"))
            await asyncio.sleep(shown.duration_ms / 1000)
            await playing.report(sessions, session, Playback(line=shown.id, state="finished"))


def test_d10_d15_a_show_outlasts_a_hung_voice_and_an_absent_player(home):
    async def show():
        store, engine = memory_store(home), Hanging()
        async with open_studio(store, effects={"tts": services.tts(store.ports, {"openjtalk": engine})}) as studio:
            sessions = studio.sessions
            session = (await sessions.start(NewSession(mode="live", voice=True, seed=1))).id
            greeting = NewMessage(text="こんにちは！")
            await sessions.ask(session, greeting)
            engine.hangs = False
            await sessions.ask(session, greeting)
            player = asyncio.create_task(play(sessions, session))
            assert (await sessions.ask(session, greeting)).outcome == "answered"
            player.cancel()
            assert await studio.verify(session) is None
            return report(await studio.records(session))

    figures = run_virtually(show())
    assert set(figures.lines.unheard_by_reason) == {"failed", "no_player"}
    assert figures.failed_jobs["tts"] == 2 * figures.audio.failures
    assert (figures.clock, figures.answers_given.count, figures.answers_given.n) == ("virtual", 2, 3)
