"""The concrete things that a text names, each with its class: a door, a flower, a cord."""

import re
from functools import cache
from typing import NamedTuple

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import stock
from sonna.persona.composer.message import sentences
from sonna.persona.composer.nouns import nouns
from sonna.works.work import Entity, Work

_NAMING_SUFFIXES = "寺山川池城寮"


class Thing(NamedTuple):
    name: str
    kind: str
    """A class of things.yaml."""


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for kind, words in stock.things().items() for word in words}


def kind_of(noun: str) -> str | None:
    """A compound is what its last part is: 水車小屋, though not 努力家."""
    whole, head = morphemes(noun)[-1], morphemes(noun, "A")[-1]
    parts = [whole, head] if head.pos[0] == "名詞" or head.surface in _NAMING_SUFFIXES else []
    spellings = (noun, *(spelling for part in parts for spelling in (part.surface, part.normal)))
    return next((_kinds()[each] for each in spellings if each in _kinds()), None)


def things_in(work: Work, text: str) -> list[Thing]:
    """The last first, as a sentence ends on its point. People are no things, whatever they are called."""
    mentions = work.names.find(text)
    found = {each.name: (each.end, _kind_of_entity(work, work.entity_by_name[each.name])) for each in mentions}
    for noun, _ in nouns(text):
        end = text.rindex(noun) + len(noun)
        if not any(each.start < end <= each.end for each in mentions):
            found.setdefault(noun, (end, kind_of(noun)))
    return [Thing(name, kind) for name, (_, kind) in sorted(found.items(), key=lambda each: -each[1][0]) if kind]


def _kind_of_entity(work: Work, entity: Entity) -> str | None:
    """A coined name tells nothing, but its profile opens by saying what it is."""
    if entity.kind in ("person", "group"):
        return None
    profile = (
        each.text
        for each in sentences(work).all
        if each.subject == entity.name and not each.fact and each.text.endswith("。")
    )
    defined = nouns(re.sub(r"\(.*?\)", "", next(profile, "")))
    return kind_of(entity.name) or next((kind_of(noun) for noun, after in defined[-1:] if after in "。で"), None)
