"""Speaks one line: reads it, asks an engine, inspects the take, and asks once more if it must."""

import asyncio
import logging
import os
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from sonna.cast.character import Character
from sonna.errors import Mistake
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.runtime.breaker import CircuitBreaker
from sonna.runtime.clock import compute, now
from sonna.runtime.service import Ports
from sonna.tts import lexicon
from sonna.tts.audio import Sound
from sonna.tts.engines import Engine, EngineDown, Take, Utterance
from sonna.tts.engines.openjtalk import OpenJTalk
from sonna.tts.inspection import Familiarity
from sonna.tts.reading import Reading, read
from sonna.tts.settings import TtsSettings
from sonna.tts.spoken import for_speech
from sonna.tts.takes import Finished, finish
from sonna.tts.workers import Workers
from sonna.works.work import Work

OPEN_FOR = timedelta(seconds=20)
"""How long an engine that hung is left alone, so that every line does not wait for it in turn."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Outcome:
    engine: str
    finished: Finished | None = None
    audio: str = ""
    """The name under which it was stored."""
    faults: tuple[str, ...] = ()
    """What inspection found, for each take that it refused."""
    engine_failure: str | None = None


def _finish(
    outcome: Outcome, take: Take, utterance: Utterance, familiarity: Familiarity, store: Callable[[Sound], str]
) -> None:
    if isinstance(result := finish(take, utterance, familiarity), str):
        outcome.faults += (result,)
    else:
        outcome.finished, outcome.audio = result, store(result.sound)


class Speaker:
    def __init__(self, ports: Ports, settings: TtsSettings, engines: Mapping[str, Engine] | None = None) -> None:
        """`engines` stand in for those of the same name."""
        self._ports = ports
        self._settings = settings
        self._engines: dict[str, Engine] = {OpenJTalk.name: OpenJTalk(), **(engines or {})}
        self._workers = Workers(os.cpu_count() or 1)
        self._familiar: defaultdict[tuple[str, str], Familiarity] = defaultdict(Familiarity)
        self._breakers: defaultdict[str, CircuitBreaker] = defaultdict(lambda: CircuitBreaker(OPEN_FOR))
        self._work_lexicons: dict[str, lexicon.Lexicon] = {}
        self._complaint = ""

    def read(self, text: str, cast: Sequence[Character], work: Work | None) -> Reading | None:
        """How `text` is pronounced, or None if it has no sound. It blocks."""
        return read(for_speech(text, self.lexicons(cast, work)), len(text))

    def lexicons(self, cast: Sequence[Character], work: Work | None) -> list[lexicon.Lexicon]:
        """The one that wins comes first. It blocks."""
        lexicons = [*self._users_lexicon(), lexicon.of_cast(cast)]
        if work is not None:
            if work.digest not in self._work_lexicons:
                self._work_lexicons[work.digest] = lexicon.of_work(work)
            lexicons.append(self._work_lexicons[work.digest])
        return lexicons

    async def speak(
        self,
        utterance: Utterance,
        engine_name: str,
        *,
        turn: str = "",
        urgent: bool = True,
        store: Callable[[Sound], str] = lambda _: "",
    ) -> AsyncIterator[ModelCalled | ModelAnswered | Outcome]:
        """Each call to a model as it is made, and last of all the outcome."""
        outcome = Outcome(engine_name)
        while outcome.finished is None and len(outcome.faults) < 2:
            engine = self.engine(outcome.engine)
            breaker = self._breakers[engine.name]
            take: Take | str | None = breaker.cause if breaker.is_open(now()) else None
            if take is None:
                if engine.model:
                    yield ModelCalled(turn=turn, model=engine.model, role="voice")
                take = await self._take(engine, replace(utterance, again=bool(outcome.faults)), urgent)
                if engine.model:
                    failure = take if isinstance(take, str) else None
                    yield ModelAnswered(turn=turn, model=engine.model, role="voice", failure=failure)
            if isinstance(take, str):
                outcome.engine_failure = take
                self._complain(take)
                if outcome.engine == OpenJTalk.name or self._settings.voice_fallback == "silence":
                    break
                outcome.engine = OpenJTalk.name
                continue
            familiarity = self._familiar[engine.name, utterance.character.id + repr(utterance.character.voice)]
            await compute(_finish, outcome, take, utterance, familiarity, store)
        yield outcome

    def engine(self, name: str) -> Engine:
        if name not in self._engines:
            self._engines[name] = self._connect(name)
        return self._engines[name]

    async def close(self) -> None:
        for engine in self._engines.values():
            await engine.close()

    def _connect(self, name: str) -> Engine:
        settings = self._settings
        if name == "gemini":
            from sonna.models.client import Models
            from sonna.tts.engines.gemini import Gemini

            return Gemini(Models(self._ports.redis), settings.gemini_voice_model)
        from sonna.tts.engines.voicevox import Voicevox

        return Voicevox(name, {"voicevox": settings.voicevox_url, "aivisspeech": settings.aivisspeech_url}[name])

    async def _take(self, engine: Engine, utterance: Utterance, urgent: bool) -> Take | str:
        """A take, or why there is none."""
        try:
            if engine.name == OpenJTalk.name:
                async with self._workers.one(urgent=urgent):
                    take = await engine.synthesise(utterance)
            else:
                async with asyncio.timeout(self._settings.voice_timeout_s):
                    take = await engine.synthesise(utterance)
        except TimeoutError:
            reason = f"{engine.name} gave no audio within {self._settings.voice_timeout_s:g} s"
            self._breakers[engine.name].record_failure(now(), reason)
            return reason
        except EngineDown as down:
            return str(down)
        return take if len(take.sound.samples) else f"{engine.name} answered with no samples"

    def _users_lexicon(self) -> list[lexicon.Lexicon]:
        """A broken dictionary must not silence a show: it is reported, and left out."""
        path = self._settings.dictionary_in(self._ports.home)
        try:
            return [lexicon.of_user(path)] if path else []
        except Mistake as mistake:
            self._complain(f"the dictionary is not used: {mistake}")
            return []

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            self._complaint = complaint
            log.warning("%s", complaint)
