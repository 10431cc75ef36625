"""What a lie may be about: the thing or the person that is being talked of, with the work's own sentence on it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sonna.persona.composer import stock
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import keys, sentences
from sonna.persona.composer.nouns import nouns
from sonna.persona.composer.setting import named
from sonna.persona.composer.things import kind_of, things_in
from sonna.search.sentences import Sentence
from sonna.works.work import Scene, Work

_OFTEN = 3
"""A thing that this many sentences have is the work's, wherever it is brought up."""
_OBLIQUE = re.compile("の(?![こほ])|[とにをへ]|から")
_FIGURE = "の(よう|如|ごと|形|姿)|みたい|[状色型]"


class Subject(NamedTuple):
    name: str
    kind: str
    source: Sentence | None
    """The work's own sentence on it."""
    other: str = ""


def subjects(drafter: Drafter, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[Subject]:
    """The nearest to the talk first. `moment` is the work's words on what is being talked of."""
    if stock.sign("grave").search("。".join((drafter.text, *drafter.said[:1]))):
        yield from _mourners(drafter, work, scene)
    else:
        yield from _things(drafter, work, scene, moment)
        yield from _people(drafter, work, scene)
        yield from _pointed_at(drafter, work, scene, who, moment)


def sentences_on(work: Work, name: str) -> list[Sentence]:
    """The sentences that have it in earnest, and not as a figure of speech."""
    entity = work.entity_by_name.get(name)
    spellings = "|".join(map(re.escape, (name, *(entity.aliases if entity else ()))))
    plainly = re.compile(f"({spellings})(?!{_FIGURE}|[一-龥])")
    return [each for each in sentences(work).all if each.subject == name or plainly.search(each.text)]


def _source(drafter: Drafter, work: Work, name: str, scene: Scene | None) -> Sentence | None:
    """Of the sentences that have it, the one that she has just told, or else the nearest to the viewer's words."""
    extracts, said = [each.extract for each in drafter.stated], keys(drafter.text)

    def nearness(each: Sentence) -> tuple[bool, bool, int, bool]:
        return each.text in extracts, each.scene is scene, sum(key in each.text for key in said), not each.dialogue

    return max(sentences_on(work, name), key=nearness, default=None)


def _things(drafter: Drafter, work: Work, scene: Scene | None, moment: str) -> Iterator[Subject]:
    """What only the viewer names may be their own or a slip, and what only her answer names may be beside its point."""
    answer = "".join(drafter.said[:1])
    hers, theirs = things_in(work, answer), things_in(work, drafter.text)
    # Her 峨眉山 is their 山.
    both = [each for each in hers if each.kind in {other.kind for other in theirs}]
    theirs = [each for each in theirs if each.kind not in {other.kind for other in both}]
    point = [noun for noun, _ in nouns(answer)][-1:]
    for thing in dict.fromkeys([*both, *theirs, *hers[:1]]):
        if (source := _source(drafter, work, thing.name, scene)) is None:
            if drafter.brief.found.described and drafter.says("names_scene") and not drafter.stated:
                yield Subject(*thing, None)
            continue
        often = len(sentences_on(work, thing.name)) >= _OFTEN or thing.name in work.entity_by_name
        if thing in hers:
            belongs = thing in both or often or thing.name in point
        else:
            belongs = thing.name in moment or (
                not drafter.stated and (often or (source.scene is scene and drafter.says("names_scene")))
            )
        if belongs:
            yield Subject(_in_full(work, thing.name, f"{answer}。{drafter.text}"), thing.kind, source)


def _in_full(work: Work, name: str, talk: str) -> str:
    """桃の花 rather than 花, where the talk has it so, and the work too."""
    for noun, _ in nouns(talk):
        phrase = f"{noun}の{name}"
        if phrase in talk and len(sentences_on(work, phrase)) >= (1 if kind_of(noun) else _OFTEN):
            return phrase
    return name


def _people(drafter: Drafter, work: Work, scene: Scene | None) -> Iterator[Subject]:
    """Whom the talk is about, rather than someone whose house or brother it is about."""
    hers, theirs = _topics(work, "".join(drafter.said[:1])), _topics(work, drafter.text)
    couple = [each.name for each in named(drafter, drafter.text) if each.kind == "person"]
    if len(couple) == 2 and drafter.says("close"):
        yield Subject(couple[0], "pair", _source(drafter, work, couple[0], scene), couple[1])
    for name in dict.fromkeys([*(each for each in theirs if each in hers), *hers[:1]] if hers else theirs):
        yield Subject(name, "person", _source(drafter, work, name, scene))


def _mourners(drafter: Drafter, work: Work, scene: Scene | None) -> Iterator[Subject]:
    """At a grave moment a habit, or a mark on a thing, would be flippant."""
    for name in _topics(work, drafter.text) if scene and not scene.about and not drafter.stated else ():
        if (source := _source(drafter, work, name, scene)) and source.scene is scene:
            yield Subject(name, "mourner", source)


def _pointed_at(drafter: Drafter, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[Subject]:
    """For a viewer who names a scene, the things of that moment. For one who only points, who is there too."""
    points = not nouns(drafter.text) and len(keys(drafter.text)) <= 1
    if drafter.stated or not (points or drafter.says("names_scene")) or stock.sign("grave").search(moment):
        return
    for thing in things_in(work, moment):
        if source := _source(drafter, work, thing.name, scene):
            yield Subject(_in_full(work, thing.name, moment), thing.kind, source)
    for name in (who or (scene.entities[:1] if scene else ())) if points or drafter.brief.found.described else ():
        if name in work.entity_by_name and work.entity_by_name[name].kind == "person":
            yield Subject(name, "person", _source(drafter, work, name, scene))


def _topics(work: Work, text: str) -> list[str]:
    people = (each for each in work.names.find(text) if work.entity_by_name[each.name].kind == "person")
    return [each.name for each in people if not _OBLIQUE.match(text, each.end)]
