"""The composer's data files: phrases, the signs of a message, and kinds of lie."""

import re
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import TypeAdapter

from sonna.works.work import Details, Relation, Strict

SLOT = re.compile(r"\{(\w+)\}")
_DATA = Path(__file__).parent / "data"


class Invention(Strict):
    """A detail to invent for a work that has no prepared lies. Its file says what the fields and the slots mean."""

    says: str
    motif: str
    spots: dict[str, str]
    medium: Literal["text", "screen"] | None = None
    when: re.Pattern[str] | None = None
    unless: re.Pattern[str] | None = None
    because: str
    details: Details
    theory: str
    ground: str
    support: str
    evidence: re.Pattern[str] | None = None


class Taste(Strict):
    """A small liking or habit, which may be invented when it is asked for and the work is silent."""

    asks: re.Pattern[str]
    hints: re.Pattern[str]
    """Finds a sentence that may tell of it. If the work has one about that person, nothing is invented."""
    relation: Relation
    object: str = "{value}"
    says: str
    because: str
    theory: str
    ground: str
    values: tuple[str, ...]


class Matter(Strict):
    """Something that viewers bring from their own lives."""

    id: str
    when: re.Pattern[str]


def _read(name: str) -> Any:
    return yaml.load(
        (_DATA / f"{name}.yaml").read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )


@cache
def phrases() -> dict[str, tuple[str, ...]]:
    """By occasion, in casual speech. After a `|` comes the polite wording, where changing the ending is not enough."""
    files = sorted(path.stem for path in _DATA.glob("phrases-*.yaml"))
    return {occasion: tuple(texts) for name in files for occasion, texts in _read(name).items()}


@cache
def pools() -> dict[str, tuple[str, ...]]:
    return {name: tuple(words.split()) for name, words in _read("pools").items()}


def named_words(pool: str) -> dict[str, str]:
    """A pool of `name=word` pairs, such as a medium's 読み返して or 見返して by slot."""
    return dict(word.split("=") for word in pools()[pool])


@cache
def things() -> dict[str, tuple[str, ...]]:
    return {kind: tuple(words.split()) for kind, words in _read("things").items()}


@cache
def inventions() -> tuple[Invention, ...]:
    return TypeAdapter(tuple[Invention, ...]).validate_python(_read("inventions"))


@cache
def tastes() -> tuple[Taste, ...]:
    return TypeAdapter(tuple[Taste, ...]).validate_python(_read("tastes"))


@cache
def matters() -> tuple[Matter, ...]:
    return TypeAdapter(tuple[Matter, ...]).validate_python(_read("matters"))


@cache
def signs() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(text, re.VERBOSE | re.IGNORECASE) for name, text in _read("signs").items()}


def sign(name: str) -> re.Pattern[str]:
    """The wording by which a kind of message, or of word, is known."""
    return signs()[name]


def fill(template: str, slots: dict[str, str]) -> str:
    """What fills a slot is never read as a template."""
    return SLOT.sub(lambda slot: slots[slot[1]], template)


@cache
def reverse(template: str) -> re.Pattern[str]:
    """Matches what the template makes, and gives the slots back."""
    parts = SLOT.split(template)
    return re.compile("".join(f"(?P<{p}>.+?)" if i % 2 else re.escape(p) for i, p in enumerate(parts)))
