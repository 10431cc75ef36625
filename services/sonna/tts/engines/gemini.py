"""Gemini's prebuilt voices."""

import re

from sonna.cast.character import Character
from sonna.models.client import Models
from sonna.models.provider import ModelFailure
from sonna.tts import audio
from sonna.tts.engines import EngineDown, Take, Utterance

_USUAL_VOICES = {"host": "Kore", "theorist": "Puck"}
_USUAL_RATE = 24_000


class Gemini:
    name = "gemini"

    def __init__(self, models: Models, model_name: str) -> None:
        self._models = models
        self._model = f"gemini:{model_name.removeprefix('gemini:')}"
        self.model: str | None = self._model

    async def synthesise(self, utterance: Utterance) -> Take:
        voice = utterance.character.voice.gemini or _USUAL_VOICES[utterance.character.role]
        try:
            speech = await self._models.speak(self._model, utterance.reading.text, voice)
            if "wav" in speech.mime_type or speech.data.startswith(b"RIFF"):
                sound = audio.from_wav(speech.data)
            elif re.search("(?i)l16|pcm", speech.mime_type):
                rate = re.search(r"rate=(\d+)", speech.mime_type)
                sound = audio.from_pcm(speech.data, int(rate[1]) if rate else _USUAL_RATE)
            else:
                raise ValueError("audio that is neither PCM nor WAV")
        except ModelFailure as failure:
            raise EngineDown(f"Gemini: {failure}") from None
        except ValueError as error:
            raise EngineDown(f"Gemini answered with {error}") from None
        return Take(sound, f"Gemini TTS ({voice})")

    async def warm(self, character: Character) -> None:
        try:
            await self._models.warm(self._model)
        except ModelFailure as failure:
            raise EngineDown(f"Gemini: {failure}") from None

    async def close(self) -> None:
        await self._models.close()
