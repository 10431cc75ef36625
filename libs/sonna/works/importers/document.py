"""A source once its markup is gone: the one shape that every format is read into."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from sonna.works.work import Background, Entity, EntityKind, Frozen, Release, Source
from sonna.works.work import Unread as Unread


class Step(Frozen):
    stage: Literal["waiting", "fetched", "entities", "facts"]
    text: str
    """A short line in English."""
    done: int | None = None
    total: int | None = None


Progress = Callable[[Step], None]
"""Told each step of an import. It may be called from any thread."""

Role = Literal["story", "plot", "episode", "entry", "note"]
"""The story's own text, a summary of it, one episode, one item of a cast list or glossary, or background."""


@dataclass(frozen=True, slots=True)
class Division:
    """An arc, a chapter or an episode, which becomes one of the work's `parts`. Equal ones in one place are one."""

    kind: Literal["episode", "chapter", "arc"]
    title: str
    number: int | None = None
    aliases: tuple[str, ...] = ()
    episodes: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Section:
    role: Role
    title: str
    """Empty where the source gives none."""
    paragraphs: tuple[str, ...]
    kind: EntityKind | None = None
    """What an entry describes. Its scene is that entity's profile."""
    label: str | None = None
    aside: bool = False
    """Whether it tells a side story, which has no place in the main one."""
    within: tuple[Division, ...] = ()
    """The parts of the story that hold it, the largest first."""
    script: bool = False
    """Whether it is a play's or subtitles' lines, each written as `formats.script.speech` writes it."""


@dataclass(frozen=True, slots=True)
class Document:
    source: Source
    sections: tuple[Section, ...]
    aliases: tuple[str, ...] = ()
    reading: str | None = None
    medium: Literal["text", "screen"] = "text"
    volumes: int | None = None
    readings: dict[str, str] = field(default_factory=dict)
    """How the source says that words are read, in kana."""
    marked: frozenset[str] = frozenset()
    """Words that the source links or sets in bold, which are likely to be names."""
    further_pages: tuple[str, ...] = ()
    """The wiki pages to which it leaves its characters or episodes."""
    real_people: tuple[str, ...] = ()
    """The authors, staff and actors that it names, besides the source's `author`."""
    releases: tuple[Release, ...] = ()
    background: tuple[Background, ...] = ()
    """Neither cites its source yet."""
    unread: tuple[Unread, ...] = ()
    remarks: tuple[str, ...] = ()
    """Sentences from its commentary. Those that name a character go into that character's profile."""
    links: dict[str, str] = field(default_factory=dict)
    """The wiki page that may tell more of a character or an episode, by the words that link to it."""
    speakers: tuple[Entity, ...] = ()
    """Those to whom a script gives lines, the most talkative first."""
    is_profile: bool = False
    """Whether it is one character's own page. Its first section is then their entry."""
    keeps_paragraphs: bool = True
    """Whether each paragraph is a passage. A tale's short lines are packed together instead."""
