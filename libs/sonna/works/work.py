"""The format of `work.json`."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from sonna.japanese.names import Names

MAX_PASSAGE_CHARS = 600
NARRATOR_ALIAS = "語り手"
"""Marks the entity who tells a story in the first person."""
ID_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,63}$"

Relation = Literal[
    "is",
    "identity",
    "origin",
    "lives_in",
    "first_appeared",
    "has",
    "likes",
    "dislikes",
    "fears",
    "can",
    "cannot",
    "did",
    "related_to",
    "secret",
    "other",
]
EntityKind = Literal["person", "animal", "group", "place", "thing"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Strict(Frozen):
    """A part of a file that people edit, where a misspelt key must not pass unnoticed."""

    model_config = ConfigDict(extra="forbid")


class Triple(Frozen):
    """The one shape of canon facts and of lies."""

    subject: str = Field(min_length=1)
    """A canonical name, or something of its owner's: 太郎の傘."""
    relation: Relation
    object: str = Field(min_length=1)
    """Always affirmative. A noun phrase or an adjective; for `did`, `can` and `cannot`, a plain-form predicate with
    its arguments: 川を泳いで渡った, 字を読む. For `related_to`, the other's name and the tie: 花子の弟."""
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Unread:
    """Something that a source holds and the work does not."""

    kind: Literal["section", "table", "page"]
    title: str
    """Its heading, or the page's title."""
    reason: Literal["outside", "unrecognised", "not_fetched"]
    """It is not about the story (staff, songs, sales); its shape was not understood; or it is only linked."""


class Source(Strict):
    id: str
    title: str
    author: str | None = None
    url: str | None = None
    revision: str | None = None
    licence: str | None = None
    retold: bool = False
    """The passages and facts that cite it are a summary of it, not its own words."""
    kind: Literal["story", "subtitles", "summary"] | None = None
    """Of an imported source: the story's own text, its subtitles, or an article or notes on it."""
    unread: tuple[Unread, ...] = ()


class Entity(Strict):
    name: str = Field(min_length=1)
    """The canonical name, as the characters say it."""
    kind: EntityKind
    aliases: tuple[str, ...] = ()
    reading: str | None = None
    """How `name` is read aloud, in katakana."""
    full_name: str | None = None
    """A person's family name and given name, as the source writes them: 山田太郎."""
    source: str | None = None


class Passage(Strict):
    text: str = Field(min_length=1, max_length=MAX_PASSAGE_CHARS)
    source: str | None = None


class Part(Strict):
    """A stretch of the story that viewers name when they say how far they have come."""

    id: str = Field(min_length=1)
    kind: Literal["episode", "chapter", "arc"]
    """A season is an arc."""
    title: str = Field(min_length=1)
    number: int | None = None
    """As viewers count it: 3 for 第3話, 第三章 or 第3期."""
    aliases: tuple[str, ...] = ()
    within: str | None = None
    """The id of the arc that holds it."""
    episodes: tuple[int, int] | None = None
    """An arc's first and last episode, where the source gives the range and no list."""


class Scene(Strict):
    """One moment of the story, or a text that stands outside it, such as a character's profile."""

    id: str = Field(min_length=1)
    title: str = Field(min_length=1)
    position: int | None = None
    """Its order in the story. A character's profile, say, has none, and is left out under a spoiler limit."""
    label: str | None = None
    """How a speaker names it: a phrase that reads well before 「のところ」."""
    part: str | None = None
    """The id of the smallest part that holds it."""
    about: str | None = None
    """Of a profile: the canonical name of the entity that it describes."""
    entities: tuple[str, ...] = ()
    """Who and what is there, by canonical name, the most central first."""
    keywords: tuple[str, ...] = ()
    """Words that a viewer might use for it and that its passages lack. They serve retrieval only."""
    passages: tuple[Passage, ...] = ()


class Fact(Triple):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(min_length=1)
    """The fact as one plain-form sentence that names its subject: 太郎は川を泳いで渡った。"""
    because: str | None = None
    """Why, where the source says: a plain-form clause that ends in から or ため."""
    scene: str | None = None
    """The scene in which the audience learns it. That gives it its position."""
    source: str | None = None
    quote: str | None = None
    """The source's own words, where the fact was read from a source."""
    asked: tuple[str, ...] = ()
    """Questions that it answers, in a viewer's words rather than its own. They serve search only."""


class Details(Strict):
    """What a lie's follow-up questions are answered with. Each is one plain-form sentence that names the motif."""

    colour: str | None = None
    place: str | None = None
    """With the side, where there is one: 石は橋の右のたもとにあった。"""
    count: str | None = None
    looks: str | None = None
    """Its size, shape, material or contents."""
    outcome: str | None = None
    """What came of it, within the same moment."""


class Theory(Strict):
    """The theorist's larger lie, built on a small one."""

    text: str = Field(min_length=1)
    """One plain-form sentence that names the motif: 白い石は、泉の場所を示す目印だった。"""
    because: str = Field(min_length=1)
    """The real event that he points to, as a plain-form clause that ends in から."""
    scene: str
    """The moment of that event. A spoiler limit before it leaves the theory out."""
    support: str | None = None
    """One more invented sentence, with which the host backs him up."""


class Lie(Triple):
    """A small invention that belongs to one moment, and can be checked by looking at it again."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(min_length=1)
    scene: str
    text: str = Field(min_length=1)
    """Worded as a fact is: 太郎は岸に白い石をひとつ置いた。"""
    motif: str = Field(min_length=1)
    """The noun in `text` by which a viewer would bring it up again: 石."""
    because: str | None = None
    """The invented reason, worded as a fact's is."""
    details: Details = Details()
    where: str = Field(min_length=1)
    """When to look, as a phrase that reads well before 「だよ」: 川に飛び込む直前."""
    really: str = Field(min_length=1)
    """What is really there, for the reveal: one or two plain-form sentences."""
    theory: Theory | None = None


class Opinion(Strict):
    """What a host thinks of a moment, of someone or of the whole. It invents nothing, and is no claim.

    The first of a moment, and the first about someone, is the general one that fits whatever a viewer says of them.
    """

    text: str = Field(min_length=1)
    """A plain-form sentence that reads well before 「んだよね」: 迷わず川に飛び込めるのが、太郎のまぶしいところだ。"""
    because: str = Field(min_length=1)
    """One more, for a viewer who asks why: 花子のことになると、損得をまるで考えない。"""
    scene: str
    """The latest moment that either gives anything away of. A spoiler limit before it leaves the opinion out."""
    on: Literal["moment", "person", "whole"] = "moment"
    about: str | None = None
    """On a person: their canonical name."""
    asked: tuple[str, ...] = ()
    """Remarks and questions that it is a good reply to, in a viewer's words. They serve search only."""


class Credit(Strict):
    """One row of an infobox, a staff list or a cast list. It is said as 「{role}は{value}だ」."""

    role: str = Field(min_length=1)
    """作者, 掲載誌, 連載, 巻数, 話数, 監督, 声優 and the like."""
    value: str = Field(min_length=1)
    character: str | None = None
    """Whom a performer plays."""


class Release(Strict):
    """The work in one medium: the original, a series, a film."""

    medium: str | None = None
    """漫画, 小説, テレビアニメ, 映画, OVA and the like. None where the source does not say which its credits are of."""
    title: str | None = None
    """Where it has one of its own."""
    year: int | None = None
    """In which it began."""
    credits: tuple[Credit, ...] = ()
    source: str | None = None


class Background(Strict):
    """Text on how the work was made, adapted or received. It answers questions, and is no part of the story."""

    title: str = Field(min_length=1)
    about: str | None = None
    """The title of the book, film or game that it describes."""
    passages: tuple[Passage, ...] = Field(min_length=1)


class Work(Strict):
    format: Literal[2] = 2
    id: str = Field(pattern=ID_PATTERN)
    title: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    """Other titles that it goes by."""
    reading: str | None = None
    medium: Literal["text", "screen"] = "text"
    """Whether the audience read it or watched it."""
    volumes: int | None = Field(default=None, ge=1)
    """How many volumes its longest edition has."""
    sources: tuple[Source, ...] = ()
    entities: tuple[Entity, ...] = ()
    """The most central first."""
    real_people: tuple[str, ...] = ()
    """Authors, staff and actors that the sources name. They are no entities, and get no lies."""
    releases: tuple[Release, ...] = ()
    """The original first."""
    background: tuple[Background, ...] = ()
    """A spoiler limit leaves all of it out."""
    parts: tuple[Part, ...] = ()
    scenes: tuple[Scene, ...] = Field(min_length=1)
    facts: tuple[Fact, ...] = ()
    lies: tuple[Lie, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    prepared_by: str | None = None
    """Says that a model wrote material in this work, and which, where that is known."""

    @field_validator("format", mode="before")
    @classmethod
    def _upgrade(cls, version: object) -> object:
        """Version 2 only adds keys, so a work of version 1 keeps its content and its digest."""
        return 2 if version == 1 else version

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        parts, scenes = _ids("parts", self.parts), _ids("scenes", self.scenes)
        _ids("lies", self.lies)
        _refer("parts.{}.within", [part.within for part in self.parts], "part", parts)
        _refer("scenes.{}.part", [scene.part for scene in self.scenes], "part", parts)
        _refer("facts.{}.scene", [fact.scene for fact in self.facts], "scene", scenes)
        _refer("lies.{}.scene", [lie.scene for lie in self.lies], "scene", scenes)
        _refer("opinions.{}.scene", [opinion.scene for opinion in self.opinions], "scene", scenes)
        linked = [lie.theory.scene if lie.theory else None for lie in self.lies]
        _refer("lies.{}.theory.scene", linked, "scene", scenes)
        return self

    @cached_property
    def digest(self) -> str:
        """Names this exact content: the key for anything that is derived from a work and cached."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()

    @cached_property
    def names(self) -> Names:
        aliases = {alias: entity.name for entity in reversed(self.entities) for alias in entity.aliases}
        return Names(aliases | {entity.name: entity.name for entity in self.entities})

    @cached_property
    def scene_by_id(self) -> dict[str, Scene]:
        return {scene.id: scene for scene in self.scenes}

    @cached_property
    def entity_by_name(self) -> dict[str, Entity]:
        return {entity.name: entity for entity in self.entities}

    @cached_property
    def source_by_id(self) -> dict[str, Source]:
        return {source.id: source for source in self.sources}

    @cached_property
    def part_by_id(self) -> dict[str, Part]:
        return {part.id: part for part in self.parts}

    def parts_of(self, scene: Scene) -> list[Part]:
        """The parts that hold `scene`, the smallest first."""
        found: list[Part] = []
        part = self.part_by_id.get(scene.part or "")
        while part and part not in found:
            found.append(part)
            part = self.part_by_id.get(part.within or "")
        return found


def _ids(key: str, items: Sequence[Part | Scene | Lie]) -> set[str]:
    seen: set[str] = set()
    for index, item in enumerate(items):
        if item.id in seen:
            raise ValueError(f"{key}.{index}.id: {item.id!r} is used twice")
        seen.add(item.id)
    return seen


def _refer(place: str, references: Sequence[str | None], kind: str, known: set[str]) -> None:
    for index, reference in enumerate(references):
        if reference is not None and reference not in known:
            raise ValueError(f"{place.format(index)}: there is no {kind} {reference!r}")
