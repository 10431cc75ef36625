"""One request for speech: who says which part of the text, and the audio in the format that was asked for."""

import io
import re
from collections.abc import AsyncGenerator, Sequence
from typing import Protocol

from sonna.cast.character import Character
from sonna.errors import Mistake
from sonna.gateway.frontends.shapes import AudioFormat
from sonna.works.work import Work

RATE = 24_000
"""OpenAI's, which a client of `pcm` takes for granted."""
MEDIA_TYPES: dict[AudioFormat, str] = {
    "mp3": "audio/mpeg",
    "opus": "audio/ogg",
    "flac": "audio/flac",
    "wav": "audio/wav",
    "pcm": "audio/pcm",
}

_OPENAIS_VOICES = (
    *("alloy", "ash", "ballad", "cedar", "coral", "echo", "fable"),
    *("marin", "nova", "onyx", "sage", "shimmer", "verse"),
)
_SOUNDFILE_FORMATS = {"mp3": ("MP3", None), "opus": ("OGG", "OPUS"), "flac": ("FLAC", None), "wav": ("WAV", None)}


class Narrator(Protocol):
    """The voices, which the wiring hands over: they belong to the TTS service."""

    def narrate(
        self,
        parts: Sequence[tuple[Character, str]],
        cast: Sequence[Character],
        work: Work | None,
        speed: float,
        rate: int,
    ) -> AsyncGenerator[tuple[bytes, str]]:
        """Each piece as 16-bit mono samples at `rate`, with its voice's credit."""


def character_for(voice: str, cast: Sequence[Character]) -> Character:
    """Some clients offer only OpenAI's voices, so each of those stands for the leading host."""
    if named := [each for each in cast if each.id == voice] or [each for each in cast if each.name == voice]:
        return named[0]
    if voice in _OPENAIS_VOICES:
        return cast[0]
    ids = [each.id for each in cast]
    raise Mistake(f"there is no voice {voice!r}: choose one of {', '.join(ids)}", choices=ids)


def parts_of(text: str, first: Character, cast: Sequence[Character]) -> list[tuple[Character, str]]:
    """A chat completion writes `NAME: ` where the speaker changes, and so does the voice."""
    named = {each.name: each for each in cast}
    opening, *rest = re.split(rf"(?<!\S)({'|'.join(map(re.escape, named))}): ", text)
    return [(first, opening), *zip(map(named.__getitem__, rest[::2]), rest[1::2], strict=True)]


def encoded(pcm: bytes, wanted: AudioFormat) -> bytes:
    if wanted == "pcm":
        return pcm
    import soundfile

    container, codec = _SOUNDFILE_FORMATS[wanted]
    buffer = io.BytesIO()
    with soundfile.SoundFile(buffer, "w", RATE, 1, codec, format=container) as file:
        file.buffer_write(pcm, "int16")
    return buffer.getvalue()
