"""A word that a viewer remembers wrongly, and the one that the work has in its place."""

import re
from collections import defaultdict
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
from sonna.search.vocabulary import vectors_of

_READ = 4
_SLOTS = 2
_ALIKE = (0.25, 0.55)
"""The cosines between which two nouns go from being of no one sort to being surely of one."""
_BEARS = 0.5
_COUNT = re.compile("(?<![一-龥])(?!一[緒生番方])[0-9一二三四五六七八九十百千万]+(つ|[一-龥][間目]?)?")
_PUT_FORWARD = re.compile("(のほう)?(だ|で[すし]|や|よね|じゃ|\\?)")
_TOPIC = re.compile("(さん|ちゃん|たち)?(は|も|って(?![い言]))")


class Mistake(NamedTuple):
    wrong: str
    right: str
    candidate: Candidate
    """What has the right word."""
    chance: float


def mistake(message: Message) -> Mistake | None:
    """Each word that they may have got wrong is asked for in turn: 「来たのは狸だよね」 as 「来たのは何だよね」."""
    text = message.question.query.text
    if is_negative(text[-10:]) and not re.search("(じゃ|では)な", text[-10:]):
        return None
    nouns = [term for term in telling(message) if term.word.noun and not _TOPIC.match(text, term.word.end)]
    absent = lacking(message, message.found[0]) if message.found else nouns
    doubtful = [term for term in reversed(nouns) if term in absent or _PUT_FORWARD.match(text, term.word.end)]
    found = (each for term in doubtful[:_SLOTS] if (each := _instead(message, term)))
    return max(found, key=lambda each: each.chance, default=None)


def _instead(message: Message, term: Term) -> Mistake | None:
    text, (start, end), asking = message.question.query.text, (term.word.start, term.word.end), _asking(message, term)
    if count := next((each for each in _COUNT.finditer(text) if each.start() <= start < each.end()), None):
        (start, end), asking = count.span(), "いくつ"
    elif not term.name:
        end = len(text) - len(re.sub("^[一-龥ァ-ヶー]+", "", text[end:]))
    again = Message(message.pen, message.work, f"{text[:start]}{asking}{text[end:]}")
    chances, best, borne = defaultdict[str, float](float), dict[str, Candidate](), 0.0
    for each in again.found[:_READ]:
        absent = lacking(message, each)
        if text[start:end] in each.sentence.text or (term not in absent and not count):
            borne += each.chance
        elif each.bears >= _BEARS and not any(_is_essential(other, asking) for other in absent if other is not term):
            for noun, share in _nouns(again, each, asking):
                chances[noun] += each.chance * share * _likeness(message, term, text[start:end], noun, asking)
                best.setdefault(noun, each)
    right = max(chances, key=lambda noun: chances[noun], default="")
    # Who came first is told by no one sentence of a raw text.
    chance = chances[right] / (2 if message.question.order and not message.work.prepared_by else 1)
    return Mistake(text[start:end], right, best[right], chance) if chances[right] > borne else None


def _is_essential(term: Term, asking: str) -> bool:
    """Any sentence has some name, so only one that tells of the very deed can say who did it."""
    return term.name is not None or (asking == "誰" and term.word.kind == "verb")


def _asking(message: Message, term: Term) -> str:
    """The question word that could take its place."""
    word = message.question.query.text[term.word.start : term.word.end]
    if term.name:
        entity = message.work.entity_by_name[term.name]
        return "誰" if is_being(entity) else "どこ" if entity.kind == "place" else "何"
    return "何色" if any(found[0] == word for found in shown("colour", word)) else "何"


def _nouns(again: Message, candidate: Candidate, asking: str) -> Iterator[tuple[str, float]]:
    """Its answers. Where likeness will tell more than the search can, its other new nouns too."""
    shares, text = dict(candidate.answers), fold(candidate.sentence.text)
    if asking == "何":
        new = (word for word in words_and_names(again.work.names, text) if word.noun and word not in candidate.matched)
        shares = {text[word.start : word.end]: 0 for word in new if not word.part} | shares
    asked = again.question.query.text
    return ((noun, 0.5 + share / 2 if asking == "何" else share) for noun, share in shares.items() if noun not in asked)


def _likeness(message: Message, term: Term, wrong: str, noun: str, asking: str) -> float:
    """From 0 to 1, how easily the noun could be taken for the viewer's."""
    other = message.work.entity_by_name.get(message.work.names.resolve(noun) or "")
    if asking == "いくつ":
        return 1 if wrong[-1] == noun[-1] else 0.3
    if asking == "何色" or (term.name and other and is_being(other) == (asking == "誰")):
        return 1
    if any(word.pos[2] == "副詞可能" for word in morphemes(wrong)):
        return 0
    mine = vectors_of((term.plain or term.word).key)[0]
    cosine = max(float(mine @ vectors_of(word.normal)[0]) for word in morphemes(noun, "B"))
    return min(max((cosine - _ALIKE[0]) / (_ALIKE[1] - _ALIKE[0]), 0), 1)
