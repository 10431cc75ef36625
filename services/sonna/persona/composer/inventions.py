"""Lies for a work that has none prepared, made from its own people and things."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sonna.events.ledger import Entry
from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import stock, truths
from sonna.persona.composer.message import index, sentences
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import is_being, scene_of, whereabouts
from sonna.search.index import Index
from sonna.search.sentences import Sentence
from sonna.search.wordvectors import word_vectors
from sonna.works.work import Details, Entity, Lie, Scene, Theory, Work

_MAIN_CAST = 8
_THINGS = 6
_SPOTS = 3
_READ_SENTENCES = 40
_LEAST_PORTABLE = 0.1


@lru_cache(maxsize=16)
def _things(searched: Index) -> list[str]:
    """The work's nouns that are near in meaning to what one can hold, those that it names most first."""
    keys, vectors = searched.vocabulary.keys, word_vectors()
    portable, abstract = (vectors.of(keys) @ vectors.of(stock.pools()[name]).T for name in ("portable", "abstract"))
    margins = np.sort(portable)[:, -2:].mean(axis=1) - abstract.max(axis=1)
    text, work = "".join(place.text for place in searched.places), searched.work
    names = "、".join(name for entity in work.entities for name in (entity.name, *entity.aliases))
    nouns = (keys[at] for at in np.argsort(-margins, kind="stable") if margins[at] > _LEAST_PORTABLE)
    handled = (key for key in nouns if _is_a_thing(work, key) or (f"{key}を" in text and key not in names))
    things = [key for key in handled if re.search(".[^ぁ-ん]$", key) and _is_plain_noun(key)]
    return sorted(things, key=lambda key: -text.count(key))


def _is_a_thing(work: Work, name: str) -> bool:
    return name in work.entity_by_name and work.entity_by_name[name].kind == "thing"


def _is_plain_noun(word: str) -> bool:
    return [part.pos[:3] for part in morphemes(word)] == [("名詞", "普通名詞", "一般")]


def invented(pen: Pen, work: Work, who: str, scene: Scene | None, moment: str) -> Iterator[Lie]:
    """What `who` may be said to have done there. `moment` is the work's words around what is being talked of."""
    there = "".join(each.text for each in sentences(work).in_scene.get(scene.id, ())) if scene else ""
    lies = [entry for entry in pen.ledger if entry.claim.truth == "lie"]
    used = there + "".join(entry.sentence for entry in lies)
    with_them = there + "".join(entry.sentence for entry in lies if entry.claim.subject == who)
    present = {who, *(mention.name for mention in work.names.find(with_them)), *(scene.entities if scene else ())}
    fillers = {
        "thing": [thing for thing in _things(index(work)) if thing not in used][:_THINGS],
        "near": _near(pen, work, who, moment),
        "spot": [e.name for e in _met_by(work, scene) if e.kind == "place" and e.name not in used][:_SPOTS],
        "other": [e.name for e in _met_by(work, scene) if _is_known_by_name(work, e) and e.name not in present],
    }
    told = [kind.id for entry in pen.ledger if (kind := _kind_of(entry))]
    kinds = [kind for kind in stock.inventions() if kind.medium in (None, work.medium)]

    def staleness(kind: stock.Invention) -> tuple[bool, int]:
        """A book has no background in which a stray thing could lie unremarked."""
        return kind.slot == "thing" and work.medium == "text", told.count(kind.id)

    for kind in sorted(pen.random.sample(kinds, len(kinds)), key=staleness):
        if fillers[kind.slot]:
            yield _lie(pen, work, kind, {"who": who, kind.slot: pen.random.choice(fillers[kind.slot])}, scene)


def _near(pen: Pen, work: Work, who: str, moment: str) -> list[str]:
    """Someone else who is there, or failing that a thing. 若者 may be another word for `who`."""
    named = [work.entity_by_name[each.name] for each in work.names.find(moment) if each.name != who]
    leads = {each.name for each in work.entities[:2]}
    people = [e.name for e in named if _is_known_by_name(work, e) or (is_being(e) and {who, e.name} == leads)]
    things = [thing for thing in _things(index(work)) if thing in moment]
    return [thing for thing in things if thing in pen.text] or people or things[:1]


def _met_by(work: Work, scene: Scene | None) -> list[Entity]:
    position = scene.position if scene else None
    told = [each for each in work.scenes if each.position is not None]
    earlier = [each for each in told if position is not None and (each.position or 0) <= position] or told[:1]
    met = {name for each in earlier for name in each.entities}
    return [each for each in work.entities if each.name in met]


def _is_known_by_name(work: Work, entity: Entity) -> bool:
    """One of the main cast. 若者 may be another word for someone who is there."""
    return entity in work.entities[:_MAIN_CAST] and is_being(entity) and not _is_plain_noun(entity.name)


def _kind_of(entry: Entry) -> stock.Invention | None:
    kinds = stock.inventions() if entry.claim.truth == "lie" else ()
    return next((kind for kind in kinds if stock.reverse(kind.object).fullmatch(entry.claim.object)), None)


def recognised(pen: Pen, work: Work, entry: Entry) -> Lie | None:
    """The whole record of a lie that was made here, from its claim."""
    if (kind := _kind_of(entry)) is None or not (match := stock.reverse(kind.object).fullmatch(entry.claim.object)):
        return None
    return _lie(pen, work, kind, {"who": entry.claim.subject} | match.groupdict(), scene_of(pen, entry.scene))


def _lie(pen: Pen, work: Work, kind: stock.Invention, slots: dict[str, str], scene: Scene | None) -> Lie:
    motif = slots[kind.slot]
    slots = {"side": pen.settled("side", motif).choice("左右")} | slots
    holders = [each for each in sentences(work).all if each.scene and each.scene is not scene and motif in each.text]
    holders.sort(key=lambda each: (each.scene is None or each.scene.position is None, _lies_before(each, scene)))
    events = (told for told in truths.standing_alone(work, holders[:_READ_SENTENCES]) if motif in told.text)
    event = next((told for told in events if not work.names.resolve(motif) or slots["who"] in told.text), None)
    real = event.scene if event else holders[0].scene if holders else None
    theory = None
    if event and real and (real.position is not None or "{there}" not in kind.theory):
        text, support = (
            stock.fill(each, slots | {"there": whereabouts(work, real)}) for each in (kind.theory, kind.support)
        )
        theory = Theory(text=text, because=f"{event.text}から", scene=real.id, support=support)
    who, object_ = slots["who"], stock.fill(kind.object, slots)
    really = (
        "資料のこの箇所に、そのしぐさは出てこない。"
        if kind.slot == "near"
        else f"資料のこの箇所に、{motif}は出てこない。"
    )
    return Lie(
        id=kind.id,
        scene=scene.id if scene else "",
        subject=who,
        relation="did",
        object=object_,
        text=f"{who}は{object_}",
        motif=motif,
        because=kind.because,
        details=Details(**{name: text and stock.fill(text, slots) for name, text in kind.details}),
        where=f"{whereabouts(work, scene)}ところ"
        if scene and scene.position is not None
        else f"{who}が初めて出てくるところ",
        really=f"{really}{motif}が出てくるのは「{real.title}」。" if real and kind.slot != "near" else really,
        theory=theory,
    )


def _lies_before(sentence: Sentence, scene: Scene | None) -> bool:
    return bool(sentence.scene and scene and (sentence.scene.position or 0) < (scene.position or 0))
