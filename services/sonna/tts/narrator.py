"""Reads a text aloud outside any session, for a frontend that plays the audio itself. Nothing is recorded."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterator, Sequence

import numpy as np
import soxr

from sonna.cast.character import Character
from sonna.cast.voices import Voices
from sonna.errors import TooLarge, Unavailable
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.tts import audio
from sonna.tts.engines import Utterance
from sonna.tts.reading import read
from sonna.tts.settings import TtsSettings
from sonna.tts.speaker import Outcome, Speaker
from sonna.tts.spoken import Spoken, for_speech
from sonna.works.work import Work

MAX_S = 20 * 60

_PAUSE_S = 0.3
_PIECE = re.compile(r"(?:.{1,100}(?:[。！？]|\Z)|.{1,100}[、 ]|.{1,100})")
"""As many sentences as make a take of some seconds, so that a long text holds no engine up for long."""
_SPEEDS = {"gemini": (1, 1), "voicevox": (0.5, 2), "aivisspeech": (0.5, 2), "openjtalk": (0.25, 3)}
"""The slowest and the fastest that each engine can speak."""


class Narrator:
    def __init__(self, ports: Ports, settings: TtsSettings, voices: Voices) -> None:
        self._speaker, self._engine = Speaker(ports, settings), voices.voice_engine
        self._one_at_a_time = asyncio.Lock()
        """The other cores are left to the sessions, whose audiences are waiting."""

    async def narrate(
        self,
        parts: Sequence[tuple[Character, str]],
        cast: Sequence[Character],
        work: Work | None,
        speed: float,
        rate: int,
    ) -> AsyncGenerator[tuple[bytes, str]]:
        """Each piece as 16-bit samples at `rate`, with its voice's credit. A text without a sound gives a pause."""
        async with self._one_at_a_time:
            utterances = await offload(self._utterances, parts, cast, work, speed)
        pause = audio.to_pcm(audio.Sound(np.zeros(round(rate * _PAUSE_S / speed)), rate))
        if not utterances:
            yield pause, ""
        for index, utterance in enumerate(utterances):
            async with self._one_at_a_time:
                steps = self._speaker.speak(utterance, self._engine)
                (outcome,) = [step async for step in steps if isinstance(step, Outcome)]
            if outcome.finished is None:
                raise Unavailable(
                    f"no audio came ({outcome.engine_failure or outcome.faults[-1]}): run sonna doctor",
                    code="voice_failed",
                )
            sound = outcome.finished.sound
            resampled = audio.Sound(await offload(soxr.resample, sound.samples, sound.rate, rate), rate)
            yield (pause if index else b"") + audio.to_pcm(resampled), outcome.finished.credit

    async def aclose(self) -> None:
        await self._speaker.close()

    def _utterances(
        self, parts: Sequence[tuple[Character, str]], cast: Sequence[Character], work: Work | None, speed: float
    ) -> list[Utterance]:
        lexicons, (slowest, fastest) = self._speaker.lexicons(cast, work), _SPEEDS[self._engine]
        utterances, seconds = [], 0.0
        for character, text in parts:
            pace = min(max(character.voice.speed * speed, slowest), fastest)
            paced = character.model_copy(update={"voice": character.voice.model_copy(update={"speed": pace})})
            for piece in _pieces(for_speech(text, lexicons, max_chars=len(text))):
                if reading := read(piece, len(piece.text)):
                    utterances.append(Utterance(reading, paced))
                    if (seconds := seconds + reading.edges_s(pace)[-1]) > MAX_S:
                        raise TooLarge(
                            f"the text would take more than {MAX_S // 60} minutes to read aloud: split it",
                            code="too_long_to_read",
                        )
        return utterances


def _pieces(spoken: Spoken) -> Iterator[Spoken]:
    for piece in _PIECE.findall(spoken.text):
        yield Spoken(piece, tuple(range(len(piece))))
