"""A word that a viewer remembers wrongly, and the one that the work has in its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.agreement import is_negative, lacking, telling
from sonna.persona.composer.message import Message
from sonna.persona.composer.setting import is_being
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.query import Term, words_and_names
from sonna.search.questions import shown
from sonna.search.thesaurus import thesaurus
from sonna.search.vocabulary import vectors_of

_READ = 3
_ALIKE = (0.25, 0.55)
"""The cosines between which two nouns go from being of no one sort to being surely of one."""
_COUNT = re.compile("(?<![一-龥])(?!一[緒生番方])[0-9一二三四五六七八九十百千万]+(つ|[一-龥][間目]?)?")
_TOPIC = re.compile("(?<=[一-龥ァ-ヶーのん])(は|って(?![い言るたこ]))|だと、?(?=[^思])|(?<=[たる])の(?=[一-龥ァ-ヶ])")


class Slip(NamedTuple):
    wrong: str
    right: str
    candidate: Candidate
    """What has the right word."""
    chance: float


def mistake(message: Message) -> Slip | None:
    """The likeliest, of those where a likely sentence lacks their word and has another of its sort."""
    text = message.question.query.text
    if is_negative(text[-10:]) and not re.search("(じゃ|では)な", text[-10:]):
        return None
    found = [(each, lacking(message, each)) for each in message.found[:_READ]]
    # What comes before the topic's mark is taken as known.
    known = max((each.end() for each in _TOPIC.finditer(text)), default=0)
    nouns = (term for term in telling(message) if term.word.noun and term.word.start >= known)
    mistakes = []
    for term in nouns:
        wrong = _whole_word(text, term)
        has_it = [each for each, absent in found if wrong in each.sentence.text or _has(term, wrong, absent)]
        borne = max((each.chance for each in has_it), default=0)
        for each, absent in found:
            if each not in has_it and not any(other.name for other in absent if other is not term):
                mistakes += [one for one in _instead(message, term, wrong, each) if one.chance > borne]
    return max(mistakes, key=lambda each: each.chance, default=None)


def _whole_word(text: str, term: Term) -> str:
    """一週間 for 週間, and 金閣寺 for 金閣."""
    count = next((each for each in _COUNT.finditer(text) if each.start() <= term.word.start < each.end()), None)
    rest = re.match("" if term.name else "[一-龥ァ-ヶー]*", text[term.word.end :])
    return count[0] if count else text[term.word.start : term.word.end] + (rest[0] if rest else "")


def _has(term: Term, wrong: str, absent: list[Term]) -> bool:
    return term not in absent and not _COUNT.fullmatch(wrong)


def _instead(message: Message, term: Term, wrong: str, candidate: Candidate) -> Iterator[Slip]:
    """The search tells what stands in the place of the word put forward. Likeness tells more of a common noun."""
    text = fold(candidate.sentence.text)
    shares = dict(candidate.answers if term is message.question.supposed else ())
    words = (word for word in words_and_names(message.work.names, text) if word.noun and not word.part)
    nouns = [*shares, *(text[word.start : word.end] for word in words), *(each[0] for each in _COUNT.finditer(text))]
    query = message.question.query
    for noun in nouns:
        if noun in query.text or wrong in noun or message.work.names.resolve(noun) in query.names:
            continue
        share = shares.get(noun, 0)
        likeness = _likeness(message, term, wrong, noun) * (
            share if term.name and not term.plain else 0.55 + 0.45 * share
        )
        yield Slip(wrong, noun, candidate, candidate.chance * likeness)


def _likeness(message: Message, term: Term, wrong: str, noun: str) -> float:
    """From 0 to 1, how easily the noun could be taken for the viewer's."""
    work, key = message.work, (term.plain or term.word).key
    if _COUNT.fullmatch(wrong):
        return (bool(shown("number", noun)) and noun[:-1] != wrong[:-1]) * (1 if wrong[-1] == noun[-1] else 0.4)
    if any(found[0] == wrong for found in shown("colour", wrong)):
        return any(found.start() == 0 for found in shown("colour", noun))
    if term.name and (other := work.names.resolve(noun)):
        return other != term.name and is_being(work.entity_by_name[other]) == is_being(work.entity_by_name[term.name])
    parts = [word.normal for word in morphemes(noun, "B")]
    of_a_class = parts[-1] in thesaurus().links(key)["kind"] or key in thesaurus().links(parts[-1])["kind"]
    if of_a_class or any(word.pos[2] == "副詞可能" for word in morphemes(wrong)):
        return 0
    cosine = max(float(vectors_of(key)[0] @ vectors_of(part)[0]) for part in parts)
    return min(max((cosine - _ALIKE[0]) / (_ALIKE[1] - _ALIKE[0]), 0), 1)
