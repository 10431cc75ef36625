"""What she might say to a question: of each likely sentence, its noun alone, or what is left of it once pruned."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sonna.japanese.inflection import ends_in_copula
from sonna.japanese.modern import modern
from sonna.persona.composer import truths
from sonna.persona.composer.message import Message, keys, sentences
from sonna.persona.composer.pen import Statement
from sonna.persona.composer.setting import is_being
from sonna.search.answers import Candidate
from sonna.search.vocabulary import NAME_MARK

SURE = 0.55
LIKELY = 0.25
POSSIBLE = 0.1
"""The chance that the best sentence answers, from which she says it plainly, with little caution, or at all."""
_TRIED = 8
_MOST = 0.5
_WORTH_QUOTING = 0.22
"""The least chance in a story's own text, where a sentence that misses is a riddle."""
_STANDS_OUT = 0.35
"""The chance from which a noun is said with a caution, if its sentence cannot be said."""
_SHORT_WORK_SENTENCES = 25
_PLAIN_SHARE = 0.7
_BEARS = 0.15
_SHORT_CHARS = 22
OF_A_KIND = ("person", "place", "name", "number", "colour", "time")
_NOUNS = (*OF_A_KIND, "thing")
_LONG_CHARS = 42
_DESCRIBE = re.compile("どんな|どう|どのよう")
_SPEAKING = {"叫": "叫んだ", "答": "答えた", "書": "書いてあった", "頼": "頼んだ", "願": "お願いした", "思": "思った"}


def options(message: Message) -> Iterator[tuple[float, Statement | None]]:
    """What she might say, the best first, each with the chance that it is the answer."""
    found = sorted(
        (replace(each, chance=_chance(message, each)) for each in message.found[:_TRIED]), key=lambda each: -each.chance
    )
    least = max(found[0].chance / 1.5, _WORTH_QUOTING if truths.is_raw_story(message.work) else POSSIBLE)
    for each in (each for each in found if each.chance >= least):
        noun, share = _likeliest_noun(message, each)
        whole = _sentence(message, each, noun, share)
        chance = each.chance * share
        # A wrong noun is untrue, where a wrong sentence only misses.
        alone = chance >= (SURE if whole else _STANDS_OUT) and not (whole and _reads_better(message, whole.text))
        yield chance, _noun(message, each, noun, chance) if alone else None
        yield each.chance, whole and as_news(message, whole, noun * (share >= _MOST))
        yield each.chance, truths.verbatim(message.work, each) if each.chance >= SURE and not whole else None
        if each.chance >= SURE and share >= LIKELY:
            # The sentence is likely and cannot be said, so its likeliest noun is a guess worth making.
            yield chance, _noun(message, each, noun, chance)


def _chance(message: Message, candidate: Candidate) -> float:
    """In a very short work any sentence with the name seems likely, so there it must bear on what was asked."""
    features = candidate.features
    if features.get("introduces"):
        return max(candidate.chance, SURE)
    if len(sentences(message.work).all) >= _SHORT_WORK_SENTENCES:
        return candidate.chance
    if features.get("relation"):
        return max(candidate.chance, SURE) * (candidate.coverage >= _MOST)
    only_names = not message.matter and (message.wanted != "thing" or message.question.points_back)
    return candidate.chance * (only_names or max(features["matter"], features["asked_near"]) >= _BEARS)


def _likeliest_noun(message: Message, candidate: Candidate) -> tuple[str, float]:
    """With its share, which has those of its parts too. None of the viewer's own words is an answer."""
    own = [
        each for each in candidate.answers if message.wanted in _NOUNS and each[0] not in message.question.query.text
    ]
    noun = own[0][0] if own else ""
    return noun, sum(share for other, share in own if other in noun or noun in other)


def _noun(message: Message, candidate: Candidate, noun: str, chance: float) -> Statement | None:
    if message.question.of_an_event:
        return None
    # Asked what flower it was, she says 桃の花.
    kind = message.question.class_
    owns = message.wanted == "place" or (kind is not None and f"{noun}の{kind.word.key}" in candidate.sentence.text)
    return truths.of_noun(message.work, candidate.sentence, noun, owns=owns, sure=chance >= SURE)


def _reads_better(message: Message, sentence: str) -> bool:
    """Than the noun alone."""
    crisp = len(sentence) <= _SHORT_CHARS or _DESCRIBE.search(message.pen.text) is not None
    return message.work.prepared_by is not None or (crisp and "って" not in sentence[-8:])


def _sentence(message: Message, candidate: Candidate, noun: str, share: float) -> Statement | None:
    """None unless what is left of it has the likely answer, and more than the question had."""
    work, wanted, fact = message.work, message.wanted, candidate.sentence.fact is not None
    if wanted in OF_A_KIND and candidate.chance * share < POSSIBLE / (2 if fact else 1):
        return None
    if wanted is None and candidate.coverage < _MOST and candidate.chance < (LIKELY if work.prepared_by else SURE):
        return None
    asked = keys(message.question.query.text) | {word.key for word in candidate.matched} | {"言う"}
    narrowed = replace(candidate, answers=((noun, 1),))
    for each in (candidate,) if not noun else (narrowed,) if share >= _PLAIN_SHARE else (candidate, narrowed):
        told = truths.of_candidate(work, each, wanted, _speaking(message))
        if told is None or (wanted and not keys(told.text) - asked):
            continue
        # Whom a story is already speaking of is seldom what was asked for.
        known = noun and noun != candidate.sentence.subject and told.text.startswith(f"{noun}は")
        least = SURE if known and truths.is_raw_story(work) else LIKELY * (len(told.text) > _LONG_CHARS)
        if not fact and candidate.chance < least:
            continue
        framed = told.text.endswith("からだ") or (wanted == "words" and "」って" in told.text)
        if fact or (modern(noun) in told.text if noun else framed or keeps_the_matter(candidate, told.text)):
            return told
    return None


def keeps_the_matter(candidate: Candidate, text: str) -> bool:
    matched = {word.key for word in candidate.matched if not word.part and not word.key.startswith(NAME_MARK)}
    return 2 * len(matched & keys(text)) >= len(matched)


def _speaking(message: Message) -> str | None:
    """The verb with which they asked for someone's words."""
    if message.wanted != "words":
        return None
    return next((verb for letter, verb in _SPEAKING.items() if letter in message.question.query.text), "言った")


def summaries(message: Message) -> Iterator[Statement | None]:
    """Of the likely facts, those that tell most of what happened."""
    deeds = (each for each in message.found[:_TRIED] if each.sentence.fact and each.chance >= message.chance / 8)
    for each in sorted(deeds, key=lambda each: -len(each.sentence.text) * each.chance**0.2):
        yield truths.of_candidate(message.work, each)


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
