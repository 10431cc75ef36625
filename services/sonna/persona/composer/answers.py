"""Her answer to a question on the work, or to a memory that a viewer puts up to be confirmed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sonna.japanese.inflection import ends_in_copula
from sonna.japanese.modern import modern
from sonna.persona.brief import Written
from sonna.persona.composer import truths
from sonna.persona.composer.agreement import lacking, verdict
from sonna.persona.composer.message import Message, keys, sentences
from sonna.persona.composer.mistakes import Mistake, mistake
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
_BEARS = 0.15
_SHORT_CHARS = 22
_OF_A_KIND = ("person", "place", "name", "number", "colour", "time")
_NOUNS = (*_OF_A_KIND, "thing")
_DODGED = (*_OF_A_KIND, "reason", "words")
_DESCRIBE = re.compile("どんな|どう|どのよう")
_ASKS = re.compile("(何|なに|誰|だれ|ど[こうんれ])(?![かも]|でも)|なん[てぼこやな]|は\\??$")
_OF_A_STORY = re.compile("(どんな|どういう)お?(話|はなし|いきさつ|流れ)|(何|なに)が(あっ|起[きこ])|経緯")
_SPEAKING = {"叫": "叫んだ", "答": "答えた", "書": "書いてあった", "頼": "頼んだ", "願": "お願いした", "思": "思った"}


def answer(message: Message) -> list[Written]:
    """Empty where the message has next to nothing of the work's."""
    pen = message.pen
    if message.wanted is None and (lines := _yes_or_no(message)):
        return lines
    if not message.found or message.coverage < POSSIBLE > message.chance:
        return []
    of_a_story = message.work.prepared_by and message.coverage >= _MOST and _OF_A_STORY.search(pen.text)
    if of_a_story and (lines := pen.first(_story(message))):
        return lines
    for chance, statement in _options(message):
        sure = chance >= (LIKELY if message.work.prepared_by else SURE)
        if lines := pen.state(statement, "" if sure else pen.lead("unsure" if chance >= LIKELY else "vague")):
            return lines
    return dodge(message)


def dodge(message: Message) -> list[Written]:
    """Under a spoiler limit she cannot tell whether the work is silent or the answer lies ahead."""
    pen, wanted = message.pen, message.wanted
    if pen.brief.limit:
        return pen.say("beyond")
    kind = wanted if wanted in _DODGED else "thing" if wanted else "whether"
    return pen.may_say(f"dodge.{kind}") or pen.say("dodge")


def _yes_or_no(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    if pen.brief.limit or _ASKS.search(message.question.query.text):
        # Under a limit, a yes about the part that is known would be taken for one about what is to come.
        return []
    if (slip := mistake(message)) and slip.chance >= LIKELY and (lines := _correction(message, slip)):
        return lines
    for each in message.found[:3]:
        agrees = verdict(message.question, each) if each.chance >= max(POSSIBLE, message.chance / 2) else None
        told = truths.of_candidate(work, each) if agrees is not None and not lacking(message, each) else None
        kept = told if told and _keeps_the_matter(each, told.text) else None
        if lines := pen.state(kept, pen.lead("yes" if agrees else "no")):
            return lines
    return []


def _correction(message: Message, slip: Mistake) -> list[Written]:
    """A whole sentence is true even if it corrects nothing, so she names the mistake only where she is sure of it."""
    pen, work, sentence = message.pen, message.work, slip.candidate.sentence
    if slip.chance >= SURE and not work.prepared_by:
        return pen.state(truths.of_noun(work, sentence, slip.right, owns=False, instead_of=slip.wrong), pen.lead("no"))
    told = truths.of_candidate(work, replace(slip.candidate, answers=((slip.right, 1),)))
    if told is None or modern(slip.right) not in told.text:
        return []
    return pen.state(_as_news(message, told, slip.right), pen.lead("no" if work.prepared_by else "unsure"))


def _as_news(message: Message, told: Statement, noun: str) -> Statement:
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


def _story(message: Message) -> Iterator[Statement | None]:
    """Of the likely facts, those that tell most of what happened."""
    deeds = (each for each in message.found[:_TRIED] if each.sentence.fact and each.chance >= message.chance / 8)
    for each in sorted(deeds, key=lambda each: -len(each.sentence.text) * each.chance**0.2):
        yield truths.of_candidate(message.work, each)


def _options(message: Message) -> Iterator[tuple[float, Statement | None]]:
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
        yield each.chance, whole and _as_news(message, whole, noun * (share >= _MOST))
        yield each.chance, truths.verbatim(message.work, each) if each.chance >= SURE and not whole else None


def _chance(message: Message, candidate: Candidate) -> float:
    """In a very short work any sentence with the name seems likely, so there it must bear on what was asked."""
    features, short = candidate.features, len(sentences(message.work).all) < _SHORT_WORK_SENTENCES
    if features.get("introduces") or (short and features.get("relation") and candidate.coverage >= _MOST):
        return max(candidate.chance, SURE)
    named, fact = set(message.question.query.names), candidate.sentence.fact
    if (
        fact
        and named
        and not message.matter
        and named.isdisjoint(each.name for each in message.work.names.find(fact.text))
    ):
        return 0
    bears = max(features["matter"], features["asked_near"]) >= _BEARS
    only_names = not message.matter and (message.wanted != "thing" or message.question.points_back)
    return candidate.chance * (bears or only_names or not short)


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
    # Asked what was practised, she says 交響曲 and not 交響曲の練習.
    doing = message.question.predicate
    repeats = doing and f"{noun}の{doing.word.key}" in candidate.sentence.text
    owns = message.wanted not in ("person", "name") and not repeats
    return truths.of_noun(message.work, candidate.sentence, noun, owns=owns, sure=chance >= SURE)


def _reads_better(message: Message, sentence: str) -> bool:
    """Than the noun alone."""
    crisp = len(sentence) <= _SHORT_CHARS or _DESCRIBE.search(message.pen.text) is not None
    return message.work.prepared_by is not None or (crisp and "って" not in sentence[-8:])


def _sentence(message: Message, candidate: Candidate, noun: str, share: float) -> Statement | None:
    """None unless what is left of it has the likely answer, and more than the question had."""
    work, wanted, fact = message.work, message.wanted, candidate.sentence.fact is not None
    if wanted in _OF_A_KIND and candidate.chance * share < POSSIBLE / (2 if fact else 1):
        return None
    if wanted is None and candidate.coverage < _MOST and candidate.chance < (LIKELY if work.prepared_by else SURE):
        return None
    asked = keys(message.question.query.text) | {word.key for word in candidate.matched} | {"言う"}
    for each in (candidate, replace(candidate, answers=((noun, 1),))) if noun else (candidate,):
        told = truths.of_candidate(work, each, wanted, _speaking(message))
        if told is None or (wanted and not keys(told.text) - asked):
            continue
        if (
            noun
            and not fact
            and candidate.chance < SURE
            and truths.is_raw_story(work)
            and told.text.startswith(f"{noun}は")
        ):
            # Whom a story is already speaking of is seldom what was asked for.
            continue
        framed = told.text.endswith("からだ") or (wanted == "words" and "」って" in told.text)
        if fact or (modern(noun) in told.text if noun else framed or _keeps_the_matter(candidate, told.text)):
            return told
    return None


def _keeps_the_matter(candidate: Candidate, text: str) -> bool:
    matched = {word.key for word in candidate.matched if not word.part and not word.key.startswith(NAME_MARK)}
    return 2 * len(matched & keys(text)) >= len(matched)


def _speaking(message: Message) -> str | None:
    """The verb with which they asked for someone's words."""
    if message.wanted != "words":
        return None
    return next((verb for letter, verb in _SPEAKING.items() if letter in message.question.query.text), "言った")
