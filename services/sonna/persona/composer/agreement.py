"""Whether the work bears out what a viewer supposes, and if not, what it has in the place of their word."""

import re
from collections import defaultdict
from typing import NamedTuple

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import stock
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.setting import is_being
from sonna.search.answers import Candidate
from sonna.search.cues import fold
from sonna.search.query import Term, words_and_names
from sonna.search.questions import Question, shown
from sonna.search.vocabulary import vectors_of

_CONFIRMS = 0.6
_READ = 6
_SLOTS = 3
_SAME_WORD = 0.75
_SAME_SORT = 0.25
_REPLACES = 0.12
_NEGATION = ("ない", "無い", "ず")
_EXPECTS_AGREEMENT = re.compile("よ[ねな]|でしょ|んだ[ねっ]|の[?ね]|やんな|たね")
_ORDINAL = re.compile("[2-9二三四五六七八九][度回番]目")
_COUNT = re.compile("(?<![一-龥])[0-9一二三四五六七八九十百千万]+[一-龥つ]{0,2}(?![一-龥])")
_PUT_FORWARD = re.compile("[ぁ-ん]{0,3}?(だ|で[すし]|や|よね|じゃ)")
_COPULA = re.compile("(だ|だった|(では|じゃ)ない)。?$")


class Mistake(NamedTuple):
    wrong: str
    """The viewer's word."""
    right: str
    candidate: Candidate
    """What has the right one."""
    chance: float


def verdict(question: Question, candidate: Candidate) -> bool | None:
    """None unless the sentence plainly bears it out, or plainly denies it."""
    asked, said = question.query.text, fold(candidate.sentence.text)
    if question.predicate and candidate.predicate and not candidate.predicate.part:
        supposed, stated = asked[question.predicate.word.start :], said[candidate.predicate.start :]
    elif not question.predicate and (copula := _COPULA.search(said)):
        supposed, stated = asked, copula[0]
    else:
        return None
    stated = stated.partition("、")[0]
    if any(word.pos[0] == "名詞" and word.surface != "こと" for word in morphemes(stated)[1:]):
        # What a subordinate clause says may be only thought, wished or told by someone.
        return None
    supposed_not, denied = _is_negative(supposed), _is_negative(stated)
    if supposed_not and re.search("(?<!最後)まで", asked):
        # That it happened in the end says nothing of the time before.
        return None
    if supposed_not and not _EXPECTS_AGREEMENT.search(supposed):
        # 「持ってなかった？」 may expect either answer, so a word of assent would say nothing.
        return None
    if question.order and _ORDINAL.search(said):
        return None
    if candidate.coverage >= _CONFIRMS and candidate.features["same_roles"] >= 0:
        return denied == supposed_not
    return None


def mistake(message: Message) -> Mistake | None:
    """Each word that they may have got wrong is asked for in turn: 「来たのは狸だよね」 as 「来たのは何」."""
    text = message.question.query.text
    if _is_negative(text[-10:]) and not re.search("(じゃ|では)な", text[-10:]):
        return None
    found = (_instead(message, term) for term in _doubtful(message)[:_SLOTS])
    return max(filter(None, found), key=lambda each: each.chance, default=None)


def is_borne_out(message: Message, candidate: Candidate) -> bool:
    """Whether it has each of their names, numbers and colours, and the last of their nouns."""
    nouns = _nouns(message)
    telling = [term for term in nouns[:-1] if _asking(message, term) != "何"] + nouns[-1:]
    return all(_has(message, candidate, term) for term in telling)


def _nouns(message: Message) -> list[Term]:
    terms = (term for term in message.question.query.terms if term.word.noun and not term.word.part)
    nouns = (term for term in terms if term.name or not stock.sign("empty_words").fullmatch(term.word.key))
    return sorted(nouns, key=lambda term: term.word.start)


def _doubtful(message: Message) -> list[Term]:
    """The noun that is put forward, as in 「…は狸だよね」. Otherwise those that the likeliest sentence lacks."""
    text, nouns = message.question.query.text, _nouns(message)
    if nouns and nouns[-1] is not message.question.predicate and _PUT_FORWARD.match(text, nouns[-1].word.end):
        return nouns[-1:] + [term for term in nouns[-2:-1] if text.startswith(("の", "という"), term.word.end)]
    return [term for term in reversed(nouns) if not any(_has(message, each, term) for each in message.found[:1])]


def _has(message: Message, candidate: Candidate, term: Term) -> bool:
    if term.name and term.name == candidate.sentence.subject:
        return True
    return any(_is_the_same(message, term, word.key) for word in candidate.matched)


def _is_the_same(message: Message, term: Term, key: str) -> bool:
    table = sentences(message.work)
    keys = table.index.vocabulary.keys
    return key == term.word.key or any(
        keys[number] == key and strength >= _SAME_WORD and term.word.kind != "number"
        for number, strength in zip(*table.matches(term), strict=True)
    )


def _asking(message: Message, term: Term) -> str:
    """The question word that could take its place."""
    word = message.question.query.text[term.word.start : term.word.end]
    if term.name:
        entity = message.work.entity_by_name[term.name]
        return "誰" if is_being(entity) else "どこ" if entity.kind == "place" else "何"
    if any(found[0] == word for found in shown("colour", word)):
        return "何色"
    return "いくつ" if term.word.kind == "number" or re.match("[0-9一二三四五六七八九十]+.{1,2}$", word) else "何"


def _instead(message: Message, term: Term) -> Mistake | None:
    text, start, asking = message.question.query.text, term.word.start, _asking(message, term)
    end = term.word.end
    if count := next((each for each in _COUNT.finditer(text) if each.start() <= start < each.end()), None):
        (start, end), asking = count.span(), "いくつ"
    again = Message(message.pen, message.work, f"{text[:start]}{asking}{text[end:]}")
    chances, best, borne = defaultdict[str, float](float), dict[str, Candidate](), 0.0
    for each in again.found[:_READ]:
        own = (word for word in words_and_names(message.work.names, each.sentence.text) if not word.part)
        if text[start:end] in each.sentence.text or any(_is_the_same(message, term, word.key) for word in own):
            borne += each.chance
            continue
        for noun, share in each.answers:
            chances[noun] += each.chance * share**0.5 * _is_of_a_sort(message, term, noun, asking)
            best.setdefault(noun, each)
    right = max(chances, key=lambda noun: chances[noun], default="")
    if chances[right] < max(_REPLACES / (2 if message.work.prepared_by else 0.6), borne):
        return None
    return Mistake(text[start:end], right, best[right], chances[right])


def _is_of_a_sort(message: Message, term: Term, noun: str, asking: str) -> float:
    """From 0 to 1, how well the noun could have been taken for the viewer's."""
    other = message.work.entity_by_name.get(message.work.names.resolve(noun) or "")
    if asking in ("何色", "いくつ"):
        return 1
    if term.name and other:
        return float(is_being(other) == (asking == "誰"))
    mine = vectors_of((term.plain or term.word).key)[0]
    likeness = float(mine @ vectors_of(morphemes(noun)[-1].normal)[0])
    return min(likeness / _SAME_SORT / 2, 1) * (likeness >= _SAME_SORT)


def _is_negative(predicate: str) -> bool:
    return any(word.normal in _NEGATION for word in morphemes(predicate, "A"))
