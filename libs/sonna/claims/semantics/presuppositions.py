"""What a clause takes for granted in the way that it speaks of a thing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sonna.claims.lexicon import among, heading, lexicon
from sonna.claims.model import Meaning
from sonna.claims.semantics.anaphora import whose
from sonna.claims.semantics.senses import ATTITUDES, NOBODY, focused, sense_of
from sonna.claims.semantics.values import (
    OWNING,
    age,
    changed,
    count,
    deed,
    era_of,
    is_measure,
    ordered,
)
from sonna.claims.syntax.tree import OBJECT, Clause, Noun


def presupposed(noun: Noun, clause: Clause, means: Callable[[Clause], list[Meaning]]) -> Iterator[Meaning]:
    """What a noun's own modifiers say: the colour of 白い石, the count of 三匹の猫, the deed of 太郎が置いた石."""
    if (clause.ending.negated and (noun is not clause.subject or clause.predicate == "居る")) or noun.clausal:
        return
    doer = clause.subject if noun is not clause.subject and clause.subject is not NOBODY else None
    circumstances = (*clause.adverbs, *(word for arg in clause.args if arg.noun is not noun for word in arg.noun.words))
    also = noun.also or any(among("further", word) for word in (*circumstances, *noun.details))
    of = {*(() if noun.kind == "person" else whose(noun))}
    introduced = not (noun.pointed or (noun.owners and any(owner.name for owner in noun.owners)))
    handled = {doer.key, *(() if doer.animate else whose(doer)), *deed(clause)} if doer else set(deed(clause))
    places = {arg.noun.key for arg in clause.with_role("に", "で", "には") if arg.noun is not noun}
    if noun is clause.subject:
        places.update(key for arg in clause.with_role("に", "には") for key in whose(arg.noun))
    base = Meaning(subject=noun.key, predicate="", era=era_of(clause), loose=also)
    if clause.predicate not in ATTITUDES and not (
        clause.predicate == "is" and noun is clause.complement and not noun.count
    ):
        marks = ({doer.key} if doer else set()) if noun.kind == "thing" else (handled - {OWNING}) | places
        described = changed(base, of=ordered((of - set(noun.known_as)) | marks if introduced else of))
        # Of a flock, some may be black and some white, and each of those has its count.
        flock = (
            noun.animate
            and not noun.pointed
            and (noun.count is not None or (clause.predicate == OWNING and noun.name is not None))
        )
        yield from appearance(noun, changed(described, loose=also or flock))
        if noun.count and heading("counters", noun.count.counter) == "age":
            if not is_measure(noun):
                yield from age(noun, changed(base, of=ordered(of)))
        elif noun.count and not (is_measure(noun) and noun is clause.complement):
            objects = {arg.noun.key for arg in clause.with_role(OBJECT) if arg.noun is not noun}
            subject = noun.count.counter if is_measure(noun) else noun.key
            owners = of - set(noun.known_as)
            marks = owners | handled | places | objects | set(noun.parts)
            some = ordered(noun.parts) if flock else ()
            yield from count(noun, changed(base, subject=subject, of=ordered(marks), about=some))
    for inner in noun.relatives:
        if inner.ending.asserted and (inner.ending.past or inner.ending.ongoing or inner.kind != "verb"):
            if not any(among(group, noun.word) for group in ("times", "discourse", "positions")):
                inner = focused(inner, replace(noun, relatives=(), count=None, parts=()))
            sense = sense_of(inner)
            yield from means(sense) if sense.subject and sense.subject.name else ()
    for owner in noun.owners:
        if owner.name or owner.owners or owner.parts:
            yield from appearance(
                owner, changed(base, subject=owner.key, of=whose(owner), loose=also or not owner.name)
            )


def appearance(noun: Noun, base: Meaning) -> Iterator[Meaning]:
    words = [*noun.parts, *(word for owner in noun.owners if not owner.name for word in (owner.word, *owner.parts))]
    colours = {colour for word in words if (colour := heading("colours", word))}
    materials = {material for word in words if (material := heading("materials", word))}
    # 金の鈴 may be golden or of gold, and 木の葉 is not made of wood.
    if len(colours) == 1 and not any(heading("colours", word) and heading("materials", word) for word in words):
        yield changed(base, predicate="colour", value=ordered(colours))
    if len(materials) == 1 and not among("parts", noun.word) and not among("positions", noun.word):
        yield changed(base, predicate="material", value=ordered(lexicon().wider(materials.pop())))
