"""A channel: what a streamer sets up once, and the show that is on it now."""

from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field, ValidationError, field_validator

from sonna.cast.channels.sources import Source
from sonna.cast.character import Voice
from sonna.cast.scripts.files import with_script
from sonna.cast.scripts.script import MAX_CHARS
from sonna.cast.voices import EngineName
from sonna.errors import Invalid
from sonna.japanese.forms import Listed, Typed, form, half_width
from sonna.works.work import Strict

FORMAT = 1

Name = Annotated[str, Field(min_length=1, max_length=200)]
Minutes = Annotated[float, Field(gt=0, le=7 * 24 * 60), Typed]


class Setup(Strict):
    name: str = Field(default="", max_length=100)
    source: Source | None = None
    work: Annotated[Name, Typed] | None = None
    """A work's id. Without one, the characters lie about nothing."""
    up_to: Annotated[Name, Typed] | None = None
    """The spoiler limit: a scene's id."""
    cast: Annotated[tuple[Annotated[Name, Typed], ...], Field(min_length=1, max_length=20), Listed] | None = None
    """The ids of the characters, the first host leading. By default all of them."""
    voice: Annotated[bool, Typed] = True
    voice_engine: Annotated[EngineName, Typed] | None = None
    """By default `SONNA_VOICE_ENGINE`."""
    voices: dict[Name, Voice] = Field(default_factory=dict, max_length=20)
    """By character's id, what to change of the voice in that character's file."""
    script: str | None = Field(default=None, max_length=MAX_CHARS)
    """The script's Markdown."""
    planned_minutes: Minutes | None = None
    platform_delay_s: Annotated[float, Field(ge=0, le=300), Typed] = 0
    """How far the audience's picture lags behind the stage."""
    blocked_words: Annotated[tuple[Name, ...], Field(max_length=5000), Listed] = ()

    @field_validator("voices", mode="before")
    @classmethod
    def _numbers_in_any_width(cls, voices: Any) -> Any:
        return half_width(voices)


class Airing(Strict):
    """A channel's latest show."""

    session: str
    source: Source | None = None
    ended: bool = False
    """It is known to have closed, so its log need not be read to tell."""


class Channel(Strict):
    format: Literal[1] = 1
    id: str
    token: str = Field(repr=False)
    """It opens the channel's stage and every show on it."""
    setup: Setup
    show: Airing | None = None

    @property
    def stage(self) -> str:
        return f"/stage/{self.id}?token={self.token}"


def read_setup(path: Path) -> Setup:
    """A set-up from a YAML file. A key without a value counts as not given."""
    with form(path, "channel's set-up", FORMAT) as data:
        return Setup.model_validate(with_script({key: value for key, value in data.items() if value}, path.parent))


def setup_text(setup: Setup) -> str:
    """YAML that `read_setup` reads back."""
    given = setup.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    data = {"format": FORMAT} | {key: value for key, value in given.items() if value not in ("", [], {})}
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


def changed(setup: Setup, **changes: object) -> Setup:
    """None leaves a field as it is, and an empty text or list sets it back to its default."""
    given = setup.model_dump(exclude_unset=True) | {key: new for key, new in changes.items() if new not in (None, {})}
    try:
        return Setup.model_validate({key: value for key, value in given.items() if value not in ("", [])})
    except ValidationError as error:
        raise Invalid(error) from None


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
