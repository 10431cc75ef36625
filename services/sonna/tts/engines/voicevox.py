"""VOICEVOX, and AivisSpeech, which speaks the same API."""

from contextlib import aclosing
from difflib import SequenceMatcher
from typing import Any
from urllib.parse import urlencode

import httpx2
import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from sonna.cast.character import Character
from sonna.models.direct import DirectTransport
from sonna.runtime.clock import network_io
from sonna.tts import audio
from sonna.tts.engines import EngineDown, Take, Utterance
from sonna.tts.reading import Reading

TITLES = {"voicevox": "VOICEVOX", "aivisspeech": "AivisSpeech"}

_UPSPEAK_S = 0.15


class _Style(BaseModel):
    id: int
    type: str = "talk"


class _Speaker(BaseModel):
    name: str
    styles: list[_Style]


class _Mora(BaseModel):
    vowel: str
    vowel_length: float
    consonant_length: float | None = None
    pitch: float


class _Phrase(BaseModel):
    moras: list[_Mora]
    pause_mora: _Mora | None = None
    is_interrogative: bool = False


class _Query(BaseModel):
    """The part of an audio query that says when each mora sounds."""

    accent_phrases: list[_Phrase]
    speedScale: float
    prePhonemeLength: float


class Voicevox:
    model: str | None = None

    def __init__(self, name: str, url: str) -> None:
        self.name = name
        self._title = TITLES[name]
        self._setting = f"SONNA_{name.upper()}_URL"
        self._url = url.rstrip("/")
        self._http = DirectTransport(httpx2.Limits())
        self._speakers: dict[int, str] = {}

    async def synthesise(self, utterance: Utterance) -> Take:
        style, credit = await self.voice_of(utterance.character)
        try:
            answer = await self._ask("POST", "/audio_query", {"text": utterance.reading.text, "speaker": style})
            timing = _Query.model_validate_json(answer.content)
            # The rest goes back untouched: AivisSpeech keeps the text itself in `kana`.
            query = answer.json(object_hook=_without_nulls) | {"speedScale": (speed := utterance.character.voice.speed)}
            sound = audio.from_wav((await self._ask("POST", "/synthesis", {"speaker": style}, query)).content)
        except ValidationError:
            raise EngineDown(f"{self._title} answered with something that is not an audio query") from None
        except ValueError as error:
            raise EngineDown(f"{self._title} answered with {error}") from None
        return Take(sound, credit, _edges_s(timing, speed, utterance.reading))

    async def warm(self, character: Character) -> None:
        style, _ = await self.voice_of(character)
        await self._ask("POST", "/initialize_speaker", {"speaker": style, "skip_reinit": "true"})

    async def voice_of(self, character: Character) -> tuple[int, str]:
        """The style and its credit line. Without a style of their own, a host and a theorist get different speakers."""
        style = character.voice.voicevox if self.name == "voicevox" else character.voice.aivisspeech
        if not self._speakers or (style is not None and style not in self._speakers):
            self._speakers = await self._list_speakers()
        if style is None and self._speakers:
            first_styles = sorted({name: id_ for id_, name in reversed(self._speakers.items())}.values())
            style = first_styles[0 if character.role == "host" else -1]
        if style is None or style not in self._speakers:
            raise EngineDown(f"{self._title} has no style {style}: set voice.{self.name} in {character.name}'s file")
        return style, f"{self._title}:{self._speakers[style]}"

    async def close(self) -> None:
        await self._http.aclose()

    async def _list_speakers(self) -> dict[int, str]:
        try:
            speakers = TypeAdapter(list[_Speaker]).validate_json((await self._ask("GET", "/speakers", {})).content)
        except ValidationError:
            raise EngineDown(f"the server is not {self._title}: check {self._setting}") from None
        return {style.id: speaker.name for speaker in speakers for style in speaker.styles if style.type == "talk"}

    async def _ask(self, method: str, path: str, params: dict[str, Any], body: Any = None) -> httpx2.Response:
        try:
            with network_io():
                request = httpx2.Request(method, f"{self._url}{path}?{urlencode(params)}", json=body)
                async with aclosing(await self._http.handle_async_request(request)) as answer:
                    await answer.aread()
        except httpx2.HTTPError as error:
            problem = f"{self._title} cannot be reached ({type(error).__name__})"
            raise EngineDown(f"{problem}: start it, or check {self._setting}") from None
        if not answer.is_success:
            raise EngineDown(f"{self._title} answered {path} with HTTP {answer.status_code}")
        return answer


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    """The engine writes a null for an absent field, which its own specification does not allow in a request."""
    return {name: value for name, value in fields.items() if value is not None}


def _edges_s(query: _Query, speed: float, reading: Reading) -> audio.Floats | None:
    """The reading's phonemes on the engine's clock. The two may read a word differently, so vowels are matched."""
    # AivisSpeech gives every mora a length of 0.
    if not any(mora.vowel_length for phrase in query.accent_phrases for mora in phrase.moras):
        return None
    vowels: list[str] = []
    spans: list[tuple[float, float]] = []
    at = query.prePhonemeLength
    for phrase in query.accent_phrases:
        for mora in phrase.moras:
            vowels.append(mora.vowel.lower())
            spans.append((at, at := at + (mora.consonant_length or 0) + mora.vowel_length))
        if phrase.is_interrogative and phrase.moras and phrase.moras[-1].pitch > 0:
            spans[-1] = spans[-1][0], (at := at + _UPSPEAK_S)
        at += phrase.pause_mora.vowel_length if phrase.pause_mora else 0
    ours, indices = reading.edges_s(1), reading.mora_indices()
    matcher = SequenceMatcher(None, [reading.phonemes[index].lower() for index in indices], vowels, autojunk=False)
    anchors = {0: spans[0][0]}
    for here, there, size in matcher.get_matching_blocks():
        anchors |= {indices[here + step] + 1: spans[there + step][1] for step in range(size)}
    anchors[len(ours) - 1] = spans[-1][1]
    edges: audio.Floats = np.interp(ours, ours[list(anchors)], list(anchors.values())) / speed
    return edges
