"""The format of a character's file. A session pins its cast, so editing a file changes only later sessions."""

import re
from typing import Annotated, Final, Literal, get_args

from pydantic import Field, field_validator

from sonna.works.work import ID_PATTERN, Strict

FORMAT: Final = 2
MAX_PROFILE_CHARS, MAX_DESCRIPTION_CHARS = 600, 4000
MAX_EXAMPLES, MAX_EXAMPLE_CHARS = 12, 200

Emotion = Literal["neutral", "happy", "sad", "angry", "relaxed", "surprised"]
Phrase = Annotated[str, Field(min_length=1, max_length=120)]
Example = Annotated[str, Field(min_length=1, max_length=MAX_EXAMPLE_CHARS)]
_PICTURE = re.compile(r"([^./\\:][^/\\:]*/)*[^/\\:]+\.(png|jpe?g|webp|gif)", re.IGNORECASE)


class Voice(Strict):
    half_tone: float = Field(default=0.0, ge=-24, le=12)
    """The built-in voice's pitch, in semitones."""
    speed: float = Field(default=1.0, ge=0.5, le=2)
    timbre: float = Field(default=0.0, ge=-1, le=1)
    """The built-in voice's vocal tract: below 0 is smaller and brighter, above 0 larger and darker."""
    voicevox: int | None = None
    aivisspeech: int | None = None
    """Style ids, as each engine's `GET /speakers` lists them."""
    gemini: str | None = None
    """The name of a prebuilt Gemini voice."""


class Character(Strict):
    format: Literal[1, 2] = FORMAT
    """A file is upgraded as it is read. A log keeps the version that it pinned."""
    id: str = Field(pattern=ID_PATTERN)
    name: str = Field(min_length=1, max_length=40)
    """As it is shown."""
    reading: str | None = None
    role: Literal["host", "theorist"]
    """A host answers, and tells small lies. A theorist joins in after a host, and builds on one of them."""
    leads: bool = False
    """This host answers in new sessions, ahead of the other hosts."""
    enabled: bool = True
    """False leaves the character out of new sessions, a shipped one too."""
    joins_every: int = Field(default=5, ge=2)
    """A theorist joins in about once in this many turns."""
    manner: str = Field(min_length=1, max_length=2000)
    """Who they are and how they talk, in Japanese, for a model's prompt."""
    profile: str = Field(default="", max_length=MAX_PROFILE_CHARS)
    """What they say of themselves when asked, with or without a model: Japanese sentences, or lines of `年齢: 17歳`."""
    description: str = Field(default="", max_length=MAX_DESCRIPTION_CHARS)
    """More background, in any language, which only a model reads. As the profile and examples, it is quoted as data."""
    examples: tuple[Example, ...] = Field(default=(), max_length=MAX_EXAMPLES)
    """Lines that show a model how they talk."""
    speech: Literal["casual", "polite"] = "casual"
    """The composer's register: だよ or です・ます."""
    first_person: str = Field(default="私", min_length=1, max_length=20)
    endings: tuple[Annotated[str, Field(max_length=12)], ...] = Field(default=(), max_length=20)
    """How their sentences end when no model writes them, instead of the register's own: のじゃ, だぜ, ですわ, にゃ."""
    phrases: dict[str, Annotated[tuple[Phrase, ...], Field(max_length=30)]] = Field(default_factory=dict)
    """The character's own words, by occasion. The composer uses them as written, before its common ones."""
    voice: Voice = Voice()
    pictures: dict[str, str] = Field(default_factory=dict)
    """Picture files by emotion, beside the character's file; `EMOTION_open` has the mouth open."""

    @field_validator("pictures")
    @classmethod
    def _pictures_stay_beside_the_file(cls, pictures: dict[str, str]) -> dict[str, str]:
        for key, name in pictures.items():
            if key.removesuffix("_open") not in get_args(Emotion):
                raise ValueError(f"{key!r} is no emotion: use {', '.join(get_args(Emotion))}, each also with _open")
            if not _PICTURE.fullmatch(name):
                raise ValueError(f"{name!r} must be a PNG, JPEG, WebP or GIF file in the cast's folder or below it")
        return pictures
