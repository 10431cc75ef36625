"""Lies for a work that has none prepared: one small detail, added to the thing or person being talked of."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sonna.events.ledger import Entry
from sonna.persona.composer import stock, truths
from sonna.persona.composer.message import keys, sentences
from sonna.persona.composer.nouns import nouns
from sonna.persona.composer.pen import Pen, Statement
from sonna.persona.composer.setting import is_being, named, scene_of, whereabouts
from sonna.persona.composer.things import kind_of, things_in
from sonna.search.sentences import Sentence
from sonna.works.work import Details, Lie, Scene, Theory, Work

_LIES_ON_ONE = 2
_OFTEN = 3
"""A thing that this many sentences have is the work's, wherever it is brought up."""
_READ_SENTENCES = 20
_CITED_CHARS = 90
_OBLIQUE = re.compile("の(?![こほ])|[とにをへ]|から")
_FIGURE = "の(よう|如|ごと|形|姿)|みたい|[状色型]"


class _Subject(NamedTuple):
    name: str
    kind: str
    source: Sentence | None
    """The work's own sentence on it."""
    other: str = ""


def invented(pen: Pen, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[Lie]:
    """The most fitting first, and no kind of detail twice in a session. `moment` is the work's words on the talk."""
    talk = "。".join((pen.text, *pen.said[:1]))
    told = [(entry, found[0]) for entry in pen.ledger if (found := _invention_of(entry))]
    latest = {past.opened.turn for past in pen.brief.history[-2:]}
    unused = [each for each in stock.inventions() if all(each is not used for _, used in told)]
    suitable = [each for each in unused if each.medium in (None, work.medium)]
    suitable = [each for each in suitable if each.when is None or each.when.search(talk)]
    suitable = sorted(pen.random.sample(suitable, len(suitable)), key=lambda each: each.when is None)
    if stock.sign("grave").search(talk):
        subjects = _mourners(pen, work, scene)
    else:
        subjects = chain(
            _things(pen, work, scene, moment), _people(pen, work, scene), _pointed_at(pen, work, scene, who, moment)
        )
    for subject in subjects:
        before = [entry.turn for entry, _ in told if entry.claim.subject == subject.name]
        if len(before) >= _LIES_ON_ONE or not latest.isdisjoint(before):
            continue
        written = "".join(each.text for each in _having(work, subject.name))
        for each in suitable:
            if subject.kind in each.spots and not (each.unless and each.unless.search(written)):
                slots = {"it": subject.name, "spot": each.spots[subject.kind], "other": subject.other}
                there = subject.source.scene if subject.source else scene
                yield _lie(pen, work, each, slots, there, _really(subject, each.motif))


def _having(work: Work, name: str) -> list[Sentence]:
    """The sentences that have it in earnest, and not as a figure of speech."""
    entity = work.entity_by_name.get(name)
    spellings = "|".join(map(re.escape, (name, *(entity.aliases if entity else ()))))
    plainly = re.compile(f"({spellings})(?!{_FIGURE}|[一-龥])")
    return [each for each in sentences(work).all if each.subject == name or plainly.search(each.text)]


def _source(pen: Pen, work: Work, name: str, scene: Scene | None) -> Sentence | None:
    """Of the sentences that have it, the one that she has just told, or else the nearest to the viewer's words."""
    extracts, said = [each.extract for each in pen.stated], keys(pen.text)

    def nearness(each: Sentence) -> tuple[bool, bool, int, bool]:
        return each.text in extracts, each.scene is scene, sum(key in each.text for key in said), not each.dialogue

    return max(_having(work, name), key=nearness, default=None)


def _things(pen: Pen, work: Work, scene: Scene | None, moment: str) -> Iterator[_Subject]:
    """What only the viewer names may be their own or a slip, and what only her answer names may be beside its point."""
    answer = "".join(pen.said[:1])
    hers, theirs = things_in(work, answer), things_in(work, pen.text)
    # Her 峨眉山 is their 山.
    both = [each for each in hers if each.kind in {other.kind for other in theirs}]
    theirs = [each for each in theirs if each.kind not in {other.kind for other in both}]
    point = [noun for noun, _ in nouns(answer)][-1:]
    for thing in dict.fromkeys([*both, *theirs, *hers]):
        if (source := _source(pen, work, thing.name, scene)) is None:
            if pen.brief.found.described and pen.says("names_scene") and not pen.stated:
                yield _Subject(*thing, None)
            continue
        often = len(_having(work, thing.name)) >= _OFTEN or thing.name in work.entity_by_name
        if thing in hers:
            belongs = thing in both or often or thing.name in point
        else:
            belongs = thing.name in moment or (not pen.stated and (often or source.scene is scene))
        if belongs:
            yield _Subject(_in_full(work, thing.name, f"{answer}。{pen.text}"), thing.kind, source)


def _in_full(work: Work, name: str, talk: str) -> str:
    """桃の花 rather than 花, where the talk has it so, and the work too."""
    phrases = ((noun, f"{noun}の{name}") for noun, _ in nouns(talk) if f"{noun}の{name}" in talk)
    return next(
        (phrase for noun, phrase in phrases if len(_having(work, phrase)) >= (1 if kind_of(noun) else _OFTEN)), name
    )


def _people(pen: Pen, work: Work, scene: Scene | None) -> Iterator[_Subject]:
    """Whom the talk is about, rather than someone whose house or brother it is about."""
    hers, theirs = _topics(work, "".join(pen.said[:1])), _topics(work, pen.text)
    couple = [each.name for each in named(pen, pen.text) if each.kind == "person"]
    if len(couple) == 2 and pen.says("close"):
        yield _Subject(couple[0], "pair", _source(pen, work, couple[0], scene), couple[1])
    for name in dict.fromkeys([*(each for each in theirs if each in hers), *hers[:1]] if hers else theirs):
        yield _Subject(name, "person", _source(pen, work, name, scene))


def _mourners(pen: Pen, work: Work, scene: Scene | None) -> Iterator[_Subject]:
    """At a grave moment a habit, or a mark on a thing, would be flippant."""
    for name in _topics(work, pen.text) if scene and not scene.about and not pen.stated else ():
        if (source := _source(pen, work, name, scene)) and source.scene is scene:
            yield _Subject(name, "mourner", source)


def _pointed_at(pen: Pen, work: Work, scene: Scene | None, who: list[str], moment: str) -> Iterator[_Subject]:
    """For a viewer who names a scene, the things of that moment. For one who only points, who is there too."""
    points = not nouns(pen.text)
    if pen.stated or not (points or pen.says("names_scene")) or stock.sign("grave").search(moment):
        return
    for thing in things_in(work, moment):
        if source := _source(pen, work, thing.name, scene):
            yield _Subject(_in_full(work, thing.name, moment), thing.kind, source)
    for name in (who or (scene.entities[:1] if scene else ())) if points or pen.brief.found.described else ():
        if name in work.entity_by_name and work.entity_by_name[name].kind == "person":
            yield _Subject(name, "person", _source(pen, work, name, scene))


def _topics(work: Work, text: str) -> list[str]:
    people = (each for each in work.names.find(text) if work.entity_by_name[each.name].kind == "person")
    return [each.name for each in people if not _OBLIQUE.match(text, each.end)]


def _really(subject: _Subject, motif: str) -> str:
    lacking = f"資料に、{subject.name}の「{motif}」の話は出てこない。"
    if subject.source is None:
        return lacking
    text = subject.source.text.strip("「」。")
    start = 0 if len(text) <= _CITED_CHARS else text.rfind("、", 0, max(text.find(subject.name), 0)) + 1
    cited = "…" * (start > 0) + text[start : start + _CITED_CHARS] + "…" * (start + _CITED_CHARS < len(text))
    return f"{lacking}実際にあるのは「{cited}」。"


def _predicate(template: str) -> str:
    return template.removeprefix("{it}は").removeprefix("、")


def _invention_of(entry: Entry) -> tuple[stock.Invention, dict[str, str]] | None:
    """The invention that a claim was made from, and what filled its slots."""
    for each in stock.inventions() if entry.claim.truth == "lie" and not entry.claim.based_on else ():
        if match := stock.reverse(_predicate(each.says)).fullmatch(entry.claim.object):
            return each, match.groupdict()
    return None


def recognised(pen: Pen, work: Work, entry: Entry) -> Lie | None:
    """The whole record of a lie that was made here, from its claim."""
    if (found := _invention_of(entry)) is None:
        return None
    slots = {"it": entry.claim.subject} | found[1]
    return _lie(pen, work, found[0], slots, scene_of(pen, entry.scene), entry.claim.note or "資料には見当たらない。")


def evidence(pen: Pen, work: Work, entry: Entry) -> Iterator[Statement]:
    """The real events that bear out the theory on a lie that was made here, each with its thing or person first."""
    name, found = entry.claim.subject, _invention_of(entry)
    if found and (telling := found[0].evidence):
        events = [
            each for each in _having(work, name) if each.scene and not each.scene.about and telling.search(each.text)
        ]
        for told in truths.standing_alone(work, events[:_READ_SENTENCES]):
            if told.text.startswith(name) and telling.search(told.text) and not pen.has_told(told.triple):
                yield told


def _lie(
    pen: Pen, work: Work, invention: stock.Invention, slots: dict[str, str], scene: Scene | None, really: str
) -> Lie:
    it, there = slots["it"], scene.entities if scene else ()
    cast = [each.name for each in work.entities if is_being(each) and each.name != it]
    who = next((name for name in cast[:2] if name in there), cast[0] if cast else "主人公")
    slots = {"side": pen.settled("side", it, invention.motif).choice("左右"), "who": who} | slots
    placed = scene is not None and scene.position is not None
    return Lie(
        id="invented",
        scene=scene.id if scene else "",
        subject=it,
        relation="other",
        object=stock.fill(_predicate(invention.says), slots),
        text=stock.fill(invention.says, slots),
        motif=invention.motif,
        because=invention.because,
        details=Details(**{name: text and stock.fill(text, slots) for name, text in invention.details}),
        where=f"{it}が出てくる、{whereabouts(work, scene)}ところ" if scene and placed else f"{it}が出てくるところ",
        really=really,
        theory=Theory(
            text=stock.fill(invention.theory, slots),
            because=f"{invention.ground}から",
            scene=scene.id if scene else "",
            support=stock.fill(invention.support, slots),
        ),
    )
