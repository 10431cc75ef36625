"""The normalised words that meanings are made of: terms, eras, trades, ages, counts and places."""

import re
from collections.abc import Iterable, Iterator

from sonna.claims.conflicts import ALWAYS
from sonna.claims.lexicon import among, heading, lexicon, pieces
from sonna.claims.model import Meaning
from sonna.claims.semantics.anaphora import every_noun
from sonna.claims.syntax.tree import Arg, Clause, Noun

OWNING = "has"
_WARE = re.compile(r"お?(.+)(?:屋|工|職人)")
_TIMELESS = ("origin", "debut", "identity", "material")


def ordered(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(words)))


def changed(base: Meaning, **fields: object) -> Meaning:
    return base.model_copy(update=fields)


def is_a(group: str, word: str) -> bool:
    return any(among(group, term) for term in lexicon().wider(word))


def terms_of(noun: Noun) -> set[str]:
    """The noun, what narrows it, and all that it is a kind of."""
    word = noun.word if among("kin", noun.word) or not noun.name else noun.name
    kind = pieces(noun.head)[-1:] if not (noun.name or noun.clausal or word in lexicon().known) else ()
    if noun.clausal:
        return {word, *(term for clause in noun.relatives for arg in clause.args for term in arg.noun.words)}
    counted = {noun.count.number} if noun.count else set()
    return {*lexicon().wider(word), *kind, *(noun.details - counted)}


def era_of(clause: Clause) -> str:
    eras = [*(heading("eras", word) for word in clause.adverbs), *map(arg_era, clause.args)]
    if clause.ending.ever:
        eras.append(ALWAYS if clause.ending.negated else heading("eras", "昔") if clause.complement else None)
    return "" if clause.predicate in _TIMELESS else next(filter(None, eras), "")


def arg_era(arg: Arg) -> str | None:
    noun = arg.noun
    if arg.role == "から":
        return None
    young = any(among("youth", word) for word in noun.details) or bool(noun.count and noun.count.counter == "歳")
    if (noun.word == "時" and young) or (arg.role == "" and among("formerly", noun.word) and not noun.details):
        return heading("eras", "昔")
    return heading("eras", noun.word)


def trade_of(job: Noun) -> tuple[str, ...]:
    """A trade that is built on its ware is known by that ware, so 靴屋 agrees with 靴職人 and not with パン職人."""
    listed = [word for word in (job.word, *sorted(job.details)) if among("jobs", word)]
    terms = {term for word in listed or [job.head if job.parts else job.word] for term in lexicon().wider(word)}
    terms |= {term for word in pieces(job.head)[-1:] if among("jobs", word) for term in lexicon().wider(word)}
    if ware := _WARE.match(job.head):
        terms = (terms - {job.word, job.head}) | {ware[1], "職人"}
    return ordered(terms)


def age(value: Noun, base: Meaning) -> Iterator[Meaning]:
    """An age lies within its decade, so 三十代 agrees with 三十五歳."""
    if value.count and value.count.number.isdecimal():
        decade = f"{int(value.count.number) // 10 * 10}代"
        yield changed(
            base, predicate="age", value=(decade,) if value.count.counter == "代" else (value.count.number, decade)
        )


def count(noun: Noun, base: Meaning) -> Iterator[Meaning]:
    if noun.count and noun.count.number.isdecimal():
        measure = "" if heading("counters", noun.count.counter) == "things" else noun.count.counter
        yield changed(base, predicate=f"count{measure}", value=(noun.count.number,))


def whereabouts(place: Noun, base: Meaning) -> Iterator[Meaning]:
    """Where someone lives, in what, and by what, are three values: 森 agrees with 洞窟, and 東京 with 丘の上."""
    nouns = [noun for noun in every_noun(place) if not among("positions", noun.word)]
    words = {
        word
        for noun in nouns
        for word in (
            noun.word if among("dwellings", noun.word) else noun.key,
            *(part for part in noun.parts if not part.endswith("い")),
        )
    }
    words -= {word for word in words if among("any-home", word) or among("fillers", word)}
    dwellings = {word for word in words if is_a("dwellings", word)}
    beside = among("positions", place.word) and not among("inside", place.word)
    areas = words - dwellings
    landmarks: set[str] = set()
    if base.predicate == "home":
        towns = {noun.key for noun in nouns if noun.proper or noun.name} - dwellings
        towns |= {word for word in areas if is_a("settlements", word)}
        landmarks = (areas - towns) | {word for word in areas if is_a("wilds", word)} | (dwellings if beside else set())
        landmarks |= {piece for word in towns & lexicon().known for piece in pieces(word)[:-1] if among("areas", piece)}
        areas = towns | {word for word in areas if is_a("wilds", word)}
    if any(noun.proper or noun.name for noun in nouns):
        areas -= {word for word in areas if among("settlements", word) and len(areas) > 1}
    for how, found in (("", areas), (" in", dwellings), (" by", landmarks)):
        if found:
            terms = ordered(term for word in found for term in lexicon().wider(word))
            yield changed(base, predicate=base.predicate + how, value=terms)


def deed(clause: Clause) -> list[str]:
    if clause.predicate in (OWNING, "居る", "is") or among("owning", clause.predicate):
        return [OWNING]
    return [clause.predicate, *clause.implied]


def is_measure(noun: Noun) -> bool:
    return noun.count is not None and noun.word == "".join(noun.count)
