"""The one job: a line's audio, stored, or the reason why there is none."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial

from sonna.cast.files import load_cast
from sonna.cast.voices import Voices
from sonna.errors import Mistake
from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.event import Event
from sonna.runtime.clock import compute, offload
from sonna.runtime.service import Ports
from sonna.tts.audio import Sound, to_wav
from sonna.tts.engines import Engine, EngineDown, Utterance
from sonna.tts.engines.openjtalk import OpenJTalk
from sonna.tts.reading import Reading
from sonna.tts.rules import Order
from sonna.tts.settings import TtsSettings
from sonna.tts.speaker import Outcome, Speaker
from sonna.tts.store import AudioStore

_WARM_UP = "その方は、外の風の中に何時間もいた、sleepycatさん。"
"""Its kanji have several readings, and no dictionary has its last word, so every source of readings is loaded."""

log = logging.getLogger(__name__)


class Tts:
    def __init__(
        self, ports: Ports, settings: TtsSettings, voices: Voices, engines: Mapping[str, Engine] | None = None
    ) -> None:
        self._ports = ports
        self._voices = voices
        self._speaker = Speaker(ports, settings, engines)
        self._store = AudioStore(ports.audio, round(settings.audio_max_mb * 1_000_000))
        self._chores: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        await offload(self._speaker.read, _WARM_UP, (), None)
        await self._warm(OpenJTalk.name)
        if (engine := self._voices.voice_engine) != OpenJTalk.name:
            self._in_background(asyncio.create_task(self._warm(engine)))

    async def run(self, session: str, kind: str, request: Order) -> AsyncIterator[Sequence[Event]]:
        line = request.drafted
        try:
            reading = await compute(self._read, request)
        except Mistake as mistake:
            yield [LineHeld(line=line.line, kind="failed", reason=str(mistake))]
            return
        if reading is None:
            yield [LineHeld(line=line.line, kind="held", reason="empty: nothing in the line can be read aloud")]
            return
        utterance = Utterance(reading, request.speaker, line.emotion)
        store = partial(self._put, session)
        async for step in self._speaker.speak(
            utterance, request.engine, turn=line.turn, urgent=request.first, store=store
        ):
            if not isinstance(step, Outcome):
                yield [step]
                continue
            if self._store.needs_pruning:
                self._in_background(asyncio.create_task(offload(self._store.prune)))
            yield [self._result(line.line, step)]

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self._speaker.close()

    async def _warm(self, engine: str) -> None:
        try:
            for character in load_cast(self._ports.home):
                await self._speaker.engine(engine).warm(character)
        except (EngineDown, Mistake) as problem:
            log.warning("%s", problem)

    def _in_background(self, chore: asyncio.Task[None]) -> None:
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    def _read(self, order: Order) -> Reading | None:
        work = self._ports.library.pinned(order.work.digest) if order.work else None
        return self._speaker.read(order.drafted.text, order.cast, work)

    def _put(self, session: str, sound: Sound) -> str:
        return self._store.put(session, to_wav(sound))

    def _result(self, line: str, outcome: Outcome) -> Event:
        finished, again = outcome.finished, bool(outcome.faults)
        if finished is None and len(outcome.faults) > 1:
            return LineHeld(line=line, kind="held", reason=outcome.faults[-1], resynthesised=True)
        if finished is None:
            return LineHeld(line=line, kind="failed", reason=outcome.engine_failure or "", resynthesised=again)
        return LineVoiced(
            line=line,
            audio=outcome.audio,
            duration_ms=finished.duration_ms,
            char_ends_ms=finished.char_ends_ms,
            mouth=finished.mouth,
            engine=outcome.engine,
            resynthesised=again,
            refused=outcome.faults[0] if again else None,
            engine_failure=outcome.engine_failure,
            credit=finished.credit,
        )
