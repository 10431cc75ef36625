"""What she says to a question: the one or two lines that are likeliest to hold the answer, for their length."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from sonna.japanese.inflection import ends_in_copula
from sonna.persona.composer import truths
from sonna.persona.composer.condensing import worth
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message, keys
from sonna.persona.composer.setting import is_being
from sonna.search.answers import Candidate
from sonna.search.questions import Wanted, shown

_MOST = 0.5
_LEAST_GUESS = 0.33
"""A less likely noun is too often absurd."""
_SHORT_CHARS = 22
"""Up to this length, a sentence answers as directly as its noun alone."""
_REPLY_CHARS = 92
"""Of the statements, without their hedges and endings."""
# What a reply gains and loses, where holding the answer is worth 1.
_LENGTH_COST = 0.00003
"""For the square of a line's characters: a long one is ever harder to follow."""
_INCIDENTAL = 0.6
"""What an answer is worth that is only somewhere in a sentence on something else."""
_WRONG_GUESS_COST = 0.12
_OFF_TOPIC_COST = 0.12
"""Of a sentence that has nothing of what was asked."""
_SEQUEL_COST, _RIVAL_COST, _GROUND_COST = 0.03, 0.08, 0.04
"""Of a second line: one that goes on from the first in the source, one from elsewhere, and a guess's sentence."""
_ONLY_SPEAKS = re.compile("^[^「とを]*(言った|答えた|叫んだ|尋ねた)$")
_SPEAKING = {"叫": "叫んだ", "答": "答えた", "書": "書いてあった", "頼": "頼んだ", "願": "お願いした", "思": "思った"}


@dataclass(frozen=True, slots=True)
class Option:
    statement: Statement
    candidate: Candidate
    holds: dict[str, float]
    """Its words that may be the answer, each with that chance."""
    is_direct: bool
    """Whether it says little else than what was asked for."""

    @property
    def chance(self) -> float:
        return min(sum(self.holds.values()), 1)

    @property
    def is_guess(self) -> bool:
        """A bare noun is untrue if it is not the answer, where a sentence only misses."""
        return self.statement.extract is None

    def adjoins(self, other: "Option") -> bool:
        one, two = self.candidate.sentence, other.candidate.sentence
        return one is two or (not (one.fact or two.fact) and one.scene is two.scene and abs(one.place - two.place) < 2)


Reply = tuple[Option, ...]


def replies(message: Message, found: Sequence[Candidate]) -> list[Reply]:
    """The best first. A prepared fact needs no second line."""
    options = [option for each in found for option in _options(message, each)]
    pairs = () if message.work.prepared_by else filter(_go_together, combinations(options, 2))
    return sorted([*((each,) for each in options), *map(_in_order, pairs)], key=_value, reverse=True)


def chance_of(reply: Reply) -> float:
    """That it holds the answer."""
    first, *others = sorted(reply, key=lambda each: -each.chance)
    new = sum(chance for each in others for word, chance in each.holds.items() if word not in first.holds)
    if not reply[0].is_guess:
        # Two sentences that tell the same have each been given the chance of both.
        new *= 1 - first.chance
    return min(first.chance + new, 1)


def _value(reply: Reply) -> float:
    direct = reply[0].chance * reply[0].is_direct
    value = direct + _INCIDENTAL * (chance_of(reply) - direct)
    value -= _LENGTH_COST * sum(len(each.statement.text) ** 2 for each in reply)
    value -= sum(_WRONG_GUESS_COST * (1 - each.chance) for each in reply if each.is_guess)
    value -= _OFF_TOPIC_COST * sum(1 - each.candidate.on_topic for each in reply if not each.is_guess)
    if len(reply) == 1:
        return value
    return value - (_GROUND_COST if reply[0].is_guess else _SEQUEL_COST if reply[0].adjoins(reply[1]) else _RIVAL_COST)


def _go_together(pair: Sequence[Option]) -> bool:
    """A guess may be followed by the sentence that it is from, and by nothing else."""
    one, other = pair
    if one.is_guess or other.is_guess:
        return one.candidate is other.candidate
    return one.candidate is not other.candidate and len(one.statement.text + other.statement.text) <= _REPLY_CHARS


def _in_order(pair: Reply) -> Reply:
    if pair[0].adjoins(pair[1]):
        return tuple(sorted(pair, key=lambda each: (not each.is_guess, each.candidate.sentence.place)))
    return tuple(sorted(pair, key=lambda each: -each.chance))


def _options(message: Message, candidate: Candidate) -> Iterator[Option]:
    """The sentence in her words or its own, and its likeliest noun alone."""
    work, question, sentence = message.work, message.question, candidate.sentence
    shares = truths.shares(candidate, question)
    noun, share = next((each for each in candidate.answers if each[0] in shares), ("", 0.0))

    def option(told: Statement) -> Option:
        whole = sentence.fact is not None and told.extract is not None
        holds = {word: part * candidate.chance for word, part in shares.items() if whole or word in told.text}
        is_short = told.short or len(told.text) <= _SHORT_CHARS
        return Option(told, candidate, holds, is_short or not question.wants_a_noun or bool(work.prepared_by))

    said = _speaking(message)
    told = truths.of_candidate(work, candidate, question, said)
    wordings = (
        told,
        None if told and worth(told.text, shares) >= _MOST else truths.verbatim(work, candidate, question),
    )
    asked = keys(question.query.text) | {word.key for word in candidate.matched} | {"言う"}
    for each in wordings:
        if each and (not question.wanted or keys(each.text) - asked) and not _ONLY_SPEAKS.search(each.text):
            yield option(as_news(message, each, noun * (share >= _MOST)))
    is_crisp = told is not None and len(told.text) <= _SHORT_CHARS and noun in told.text
    if noun and question.wants_a_noun and not (is_crisp or work.prepared_by):
        # Asked what flower it was, she says 桃の花.
        kind = question.class_
        owns = f"{noun}の" in sentence.text and _is_a_place(sentence.text.partition(f"{noun}の")[2], question.wanted)
        owns = owns or (kind is not None and f"{noun}の{kind.word.key}" in sentence.text)
        if (guess := truths.of_noun(work, sentence, noun, owns=owns)) and option(guess).chance >= _LEAST_GUESS:
            yield option(guess)


def _is_a_place(text: str, wanted: Wanted | None) -> bool:
    """Whether `text` opens with a place or a side of one, where that is wanted: the 下 of 門の下."""
    return wanted == "place" and any(each.start() == 0 for each in shown("place", text))


def _speaking(message: Message) -> str | None:
    """The verb with which they asked for someone's words."""
    if message.wanted != "words":
        return None
    return next((verb for letter, verb in _SPEAKING.items() if letter in message.question.query.text), "言った")


def as_news(message: Message, told: Statement, noun: str) -> Statement:
    """「太郎は…」 takes 太郎 as known, and so is no way to say who it was."""
    known = re.fullmatch(f"(第?{re.escape(noun)})は、?([^はが]+|「.*」だ)", told.text)
    if not noun or not known:
        return told
    entity = message.work.entity_by_name.get(noun)
    if known[2].endswith("」だ"):
        return replace(told, text=f"{known[1]}の{known[2]}", short=True)
    if ends_in_copula(known[2]) and message.wanted in ("name", "thing", "place"):
        return replace(told, text=f"{noun}っていう、{known[2]}", short=True)
    return replace(told, text=f"{noun}が{known[2]}") if entity and is_being(entity) else told
