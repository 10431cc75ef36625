"""What a clause commits its speaker to, as the meanings that the rules of contradiction compare."""

from collections.abc import Iterator
from dataclasses import replace

from sonna.claims.conflicts import ABILITY
from sonna.claims.lexicon import among, heading, lexicon
from sonna.claims.model import Meaning
from sonna.claims.semantics.anaphora import whose
from sonna.claims.semantics.attributes import colour_of
from sonna.claims.semantics.presuppositions import appearance, presupposed
from sonna.claims.semantics.senses import ATTITUDES, NOBODY, is_job, sense_of
from sonna.claims.semantics.values import (
    OWNING,
    age,
    arg_era,
    changed,
    count,
    deed,
    era_of,
    is_measure,
    ordered,
    terms_of,
    trade_of,
    whereabouts,
)
from sonna.claims.syntax.tree import ANY, OBJECT, ONLY, Clause, Noun

_POLES = {
    "likes": (("taste", "likes"),),
    "dislikes": (("taste", "dislikes"),),
    "fears": (("taste", "dislikes"),),
    "good_at": (("skill", "good"),),
    "bad_at": (("skill", "bad"),),
    "weak_at": (("taste", "dislikes"), ("skill", "bad")),
}


def meanings_of(clause: Clause) -> list[Meaning]:
    if clause.subject is None:
        return []
    taken_for_granted = (meaning for noun in clause.nouns for meaning in presupposed(noun, clause, meanings_of))
    return list(dict.fromkeys([*_asserted(clause), *taken_for_granted]))


def _base(clause: Clause) -> Meaning:
    subject = clause.subject or NOBODY
    era = era_of(clause)
    timeless = [arg for arg in clause.args if not arg_era(arg._replace(role="" if arg.role == "から" else arg.role))]
    given = {word for arg in timeless if not among("present", arg.noun.word) for word in arg.noun.words}
    given.update(word for word in clause.adverbs if not heading("eras", word) and not among("present", word))
    of = () if subject.kind == "person" else whose(subject)
    return Meaning(
        subject=subject.key,
        predicate=clause.predicate,
        of=of,
        given=ordered(given - {ONLY}),
        era=era,
        negated=clause.ending.negated,
    )


def _asserted(clause: Clause) -> Iterator[Meaning]:
    base, value = _base(clause), clause.complement
    if value is None:
        yield from _event(clause, base)
    elif clause.predicate in ATTITUDES:
        others = [arg.noun for arg in clause.args if arg.noun.also and arg.role in ("が", ANY, OBJECT)]
        base = _base(replace(clause, args=clause.without(*others)))
        for target in (value, *others):
            yield from _attitude(clause.predicate, target, base)
    elif clause.predicate == OWNING and clause.subject:
        others = [arg.noun for arg in clause.args if arg.noun.also and arg.role in ("が", ANY, OBJECT)]
        base = _base(replace(clause, args=clause.without(*others)))
        for thing in (value, *others):
            if not (base.negated and thing.count):
                # Who has no wife has no husband either.
                spouse = {"妻", "夫"} if base.negated else set()
                about = ordered(terms_of(thing) - {base.subject} - spouse)
                yield changed(base, about=about)
    elif clause.predicate in ("is", "job"):
        yield from _being(clause, value, base)
    else:
        yield from _attribute(clause, value, changed(base, given=()))


def _attitude(attitude: str, target: Noun, base: Meaning) -> Iterator[Meaning]:
    about = ordered(terms_of(target))
    for scale, pole in _POLES[attitude]:
        if attitude != "fears" or not base.negated:
            yield changed(base, predicate=scale, about=about, value=(pole,))
    if attitude == "fears" or (attitude == "weak_at" and not base.negated and target.animate):
        yield changed(base, predicate="fears", about=about)
    if attitude == "good_at" and not base.negated:
        objects = terms_of(target) - {target.word} if target.clausal else ()
        yield changed(base, predicate=ABILITY + target.word, about=ordered(objects), given=())


def _being(clause: Clause, value: Noun, base: Meaning) -> Iterator[Meaning]:
    if value.count and heading("counters", value.count.counter) == "age":
        yield from age(value, changed(base, given=())) if not base.negated else ()
    if clause.subject and not clause.subject.animate and not base.negated:
        yield from appearance(replace(value, parts=(*value.parts, value.word)), changed(base, given=()))
    besides = value.also or clause.ending.besides
    if clause.predicate == "job" or is_job(value):
        trade = trade_of(value)
        era = base.era or next(filter(None, (heading("eras", word) for word in sorted(value.details))), "")
        yield changed(base, predicate="job", value=trade, given=(), era=era, loose=besides)
    if among("kin", value.word) and value.owners and value.owners[-1].name:
        yield from _tie(value, value.owners[-1].key, changed(base, given=()))
    # 太郎の犬 says what an animal is, but of a person it is a figure of speech.
    literal = clause.subject and clause.subject.name and (not value.owners or clause.subject.kind == "animal")
    if among("species", value.word) and literal:
        yield changed(base, predicate="identity", value=ordered(lexicon().wider(value.word)), given=())
    if value.proper and value.kind == "person" and value.name and clause.subject and clause.subject.kind == "person":
        yield changed(base, predicate="identity", value=(value.key,), given=())
    for word in (value.word, *value.parts, *sorted(lexicon().wider(value.word) - {value.word})):
        if (scale := lexicon().opposites.get(word)) and (word == value.word or not base.negated):
            yield changed(base, predicate=scale, value=(word,))
    yield changed(base, predicate=f"is {value.word}", about=ordered({value.word, *value.details}))


def _tie(kin: Noun, other: str, base: Meaning) -> Iterator[Meaning]:
    terms = ordered(lexicon().wider(kin.word))
    if among("family", kin.word) and not kin.parts:
        yield changed(base, predicate="tie", about=(other,), value=terms)
    if base.negated:
        return
    yield Meaning(subject=other, predicate=OWNING, about=terms, loose=True)


def _attribute(clause: Clause, value: Noun, base: Meaning) -> Iterator[Meaning]:
    match clause.predicate:
        case "colour":
            yield changed(base, value=(colour_of(value) or value.word,))
        case "material":
            yield changed(base, value=ordered(lexicon().wider(heading("materials", value.word) or value.word)))
        case "age":
            yield from age(value, base)
        case "count" if value.count and clause.subject:
            verbs = [verb for inner in clause.subject.relatives for verb in deed(sense_of(inner))]
            owned = [] if clause.subject.pointed or clause.subject.known_as else [OWNING]
            yield from count(value, changed(base, of=ordered([*base.of, *(verbs or owned)])))
        case "home" | "origin":
            yield from whereabouts(value, base)
        case "debut":
            words = {term for word in value.words if not among("discourse", word) for term in lexicon().wider(word)}
            yield changed(base, value=ordered(words))
        case "name":
            yield changed(base, value=ordered({value.word, *value.parts}))
        case "secret":
            yield changed(base, about=ordered(value.words))
        case _:
            yield changed(base, value=ordered(terms_of(value)))


def _event(clause: Clause, base: Meaning) -> Iterator[Meaning]:
    ending = clause.ending
    objects = [
        arg.noun
        for arg in clause.with_role(OBJECT, ANY, "")
        if not among("times", arg.noun.word) and not is_measure(arg.noun)
    ]
    objects = [noun for noun in objects if not among("quantities", noun.word)]
    objects = objects or [arg.noun for arg in clause.with_role("に", "には") if not among("times", arg.noun.word)][:1]
    base = _base(replace(clause, args=clause.without(*objects)))
    verbs = [clause.predicate, *(() if ending.negated else sorted(clause.implied))]
    for about in [ordered(terms_of(noun)) for noun in objects] or [()]:
        one = changed(base, about=about)
        if clause.subject is not NOBODY and (not ending.potential or ending.past):
            yield from (changed(one, predicate=verb) for verb in verbs)
        if ending.potential:
            yield changed(one, predicate=ABILITY + clause.predicate, loose=ending.past)
        elif not ending.negated and clause.subject and clause.subject.animate:
            skills = [verb for verb in verbs if among("skills", verb)]
            yield from (changed(one, predicate=ABILITY + verb, loose=True) for verb in skills)
    for noun in objects:
        if noun is clause.told_of or (noun.name and not ending.negated and not ending.potential):
            doer = () if clause.subject is NOBODY else (base.subject,)
            undergone = changed(base, subject=noun.key, of=(), given=ordered((*base.given, *doer)))
            yield from (changed(undergone, predicate=f"undergoes {verb}") for verb in verbs[:1])
    if clause.predicate == "居る" and clause.subject and not clause.subject.name:
        for arg in clause.with_role("に"):
            there = replace(
                clause, subject=arg.noun, predicate=OWNING, complement=clause.subject, args=clause.without(arg.noun)
            )
            yield from _asserted(there) if arg.noun.names else ()
    scale = lexicon().opposites.get(clause.predicate)
    if scale and not ending.negated and not ending.potential:
        about = ordered(term for noun in objects for term in terms_of(noun))
        yield changed(base, predicate=scale, about=about, value=(clause.predicate,), given=())
