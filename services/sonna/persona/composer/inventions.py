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
from sonna.persona.composer.setting import is_being, label, scene_of
from sonna.search.index import Index
from sonna.search.sentences import Sentence
from sonna.search.wordvectors import word_vectors
from sonna.works.work import Details, Lie, Scene, Theory, Work

_MAIN_CAST = 8
_THINGS = 30
_READ_SENTENCES = 40
_LEAST_PORTABLE = 0.1


@lru_cache(maxsize=16)
def _things(searched: Index) -> list[str]:
    """The work's nouns that are nearest in meaning to what one can carry, as the work spells them."""
    keys, vectors = searched.vocabulary.keys, word_vectors()
    portable, abstract = (vectors.of(keys) @ vectors.of(stock.pools()[name]).T for name in ("portable", "abstract"))
    margins = np.sort(portable)[:, -2:].mean(axis=1) - abstract.max(axis=1)
    text, work = "".join(place.text for place in searched.places), searched.work
    names = "、".join(name for entity in work.entities for name in (entity.name, *entity.aliases))
    nouns = (keys[at] for at in np.argsort(-margins, kind="stable") if margins[at] > _LEAST_PORTABLE)
    handled = (key for key in nouns if _is_a_thing(work, key) or (f"{key}を" in text and key not in names))
    return [key for key in handled if re.search(".[^ぁ-ん]$", key) and _is_plain_noun(key)][:_THINGS]


def _is_a_thing(work: Work, name: str) -> bool:
    return name in work.entity_by_name and work.entity_by_name[name].kind == "thing"


def _is_plain_noun(word: str) -> bool:
    return [part.pos[:3] for part in morphemes(word)] == [("名詞", "普通名詞", "一般")]


def invented(pen: Pen, work: Work, who: str, scene: Scene | None) -> Iterator[Lie]:
    """What `who` may be said to have done there, with a thing or a person that the scene lacks and no lie has had."""
    there = "".join(each.text for each in sentences(work).in_scene.get(scene.id, ())) if scene else ""
    lies = [entry for entry in pen.ledger if entry.claim.truth == "lie"]
    used = there + "".join(entry.sentence for entry in lies)
    with_them = there + "".join(entry.sentence for entry in lies if entry.claim.subject == who)
    present = {who, *(mention.name for mention in work.names.find(with_them)), *(scene.entities if scene else ())}
    fillers = {
        "thing": [thing for thing in _things(index(work)) if thing not in used],
        "other": [name for name in _met_by(work, scene) if name not in present],
    }
    told = [kind.id for entry in pen.ledger if (kind := _kind_of(entry))]
    kinds = [kind for kind in stock.inventions() if kind.medium in (None, work.medium)]
    for kind in sorted(pen.random.sample(kinds, len(kinds)), key=lambda kind: told.count(kind.id)):
        slot = "thing" if "{thing}" in kind.object else "other"
        if fillers[slot]:
            yield _lie(pen, work, kind, {"who": who, slot: pen.random.choice(fillers[slot])}, scene)


def _met_by(work: Work, scene: Scene | None) -> list[str]:
    """The main cast whom the viewer has met by then. 若者 may be another word for someone who is there."""
    position = scene.position if scene else None
    earlier = [each for each in work.scenes if position is None or (each.position or 0) <= position]
    met = {name for each in earlier for name in each.entities}
    cast = (each.name for each in work.entities[:_MAIN_CAST] if is_being(each) and each.name in met)
    return [name for name in cast if not _is_plain_noun(name)]


def _kind_of(entry: Entry) -> stock.Invention | None:
    kinds = stock.inventions() if entry.claim.truth == "lie" else ()
    return next((kind for kind in kinds if stock.reverse(kind.object).fullmatch(entry.claim.object)), None)


def recognised(pen: Pen, work: Work, entry: Entry) -> Lie | None:
    """The whole record of a lie that was made here, from its claim."""
    if (kind := _kind_of(entry)) is None or not (match := stock.reverse(kind.object).fullmatch(entry.claim.object)):
        return None
    return _lie(pen, work, kind, {"who": entry.claim.subject} | match.groupdict(), scene_of(pen, entry.scene))


def _lie(pen: Pen, work: Work, kind: stock.Invention, slots: dict[str, str], scene: Scene | None) -> Lie:
    motif = slots.get("thing") or slots["other"]
    slots = {"side": pen.settled("side", motif).choice("左右")} | slots
    holders = [each for each in sentences(work).all if each.scene and each.scene is not scene and motif in each.text]
    holders.sort(key=lambda each: (each.scene is None or each.scene.position is None, _lies_before(each, scene)))
    events = (told for told in truths.standing_alone(work, holders[:_READ_SENTENCES]) if motif in told.text)
    event = next((told for told in events if "thing" in slots or told.triple.subject == motif), None)
    real = event.scene if event else holders[0].scene if holders else None
    theory = None
    if event and real and (real.position is not None or "{there}" not in kind.theory):
        text, support = (stock.fill(each, slots | {"there": label(real)}) for each in (kind.theory, kind.support))
        theory = Theory(text=text, because=f"{event.text}から", scene=real.id, support=support)
    who, object_ = slots["who"], stock.fill(kind.object, slots)
    really = f"資料のこの箇所に、{motif}は出てこない。"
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
        where=f"{label(scene)}ところ" if scene and scene.position is not None else f"{who}が初めて出てくるところ",
        really=f"{really}{motif}が出てくるのは「{real.title}」。" if real else really,
        theory=theory,
    )


def _lies_before(sentence: Sentence, scene: Scene | None) -> bool:
    return bool(sentence.scene and scene and (sentence.scene.position or 0) < (scene.position or 0))
