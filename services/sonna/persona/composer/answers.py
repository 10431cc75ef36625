"""Her answer to a question on the work, or to a memory that a viewer puts up to be confirmed."""

import re
from collections.abc import Iterator

from sonna.japanese.modern import modern
from sonna.persona.brief import Written
from sonna.persona.composer import tastes, truths
from sonna.persona.composer.agreement import lacking, verdict
from sonna.persona.composer.message import Message, keys
from sonna.persona.composer.mistakes import mistake
from sonna.persona.composer.pen import Statement
from sonna.search.answers import Candidate
from sonna.search.vocabulary import NAME_MARK

SURE = 0.55
LIKELY = 0.25
POSSIBLE = 0.1
"""The chance that the best sentence answers, from which she says it plainly, with little caution, or at all."""
_TRIED = 8
_BEARS = 0.15
_MOST = 0.5
_NEARLY_ALL = 0.8
_STANDS_OUT = 0.33
"""The chance from which a noun is said by itself. A wrong one is untrue, where a wrong sentence only misses."""
_SHORT_CHARS = 22
_NOUNS = ("person", "place", "thing", "name", "number", "colour", "time")
_DODGED = ("reason", "person", "place", "name", "number", "colour", "time", "words")
_ASKS = re.compile("(何|なに|誰|だれ|ど[こうんれ])(?![かも]|でも)|なん[てぼこやな]|は\\??$")
_OF_A_STORY = re.compile("(どんな|どういう)お?(話|はなし|いきさつ|流れ)|(何|なに)が(あっ|起[きこ])|経緯")
_SPEAKING = {"叫": "叫んだ", "答": "答えた", "書": "書いてあった", "頼": "頼んだ", "願": "お願いした", "思": "思った"}


def answer(message: Message) -> list[Written]:
    """Empty where the message has next to nothing of the work's."""
    pen = message.pen
    if lines := pen.state(tastes.invented(message)):
        return lines
    if message.wanted is None and (lines := _yes_or_no(message)):
        return lines
    if not message.found or message.coverage < POSSIBLE > message.chance:
        return []
    of_a_story = message.work.prepared_by and message.coverage >= _MOST and _OF_A_STORY.search(pen.text)
    if of_a_story and (lines := pen.first(_story(message))):
        return lines
    for chance, statement in _options(message):
        if lines := pen.state(statement, "" if _is_sure(message, chance) else pen.lead("unsure")):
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
    slip, doubt = mistake(message), 0.5 if work.prepared_by else 1
    if slip and slip.chance >= LIKELY * doubt:
        sure = slip.chance >= SURE * doubt
        right = truths.of_noun(work, slip.candidate.sentence, slip.right, owns=False, sure=sure, instead_of=slip.wrong)
        return pen.state(right, pen.lead("no" if sure else "unsure"))
    for each in message.found[:3]:
        agrees = verdict(message.question, each) if each.chance >= max(POSSIBLE, message.chance / 2) else None
        told = truths.of_candidate(work, each) if agrees is not None and not lacking(message, each) else None
        kept = told if told and _keeps_the_matter(each, told.text) else None
        if lines := pen.state(kept, pen.lead("yes" if agrees else "no")):
            return lines
    return []


def _is_sure(message: Message, chance: float) -> bool:
    return chance >= (LIKELY if message.work.prepared_by else SURE)


def _story(message: Message) -> Iterator[Statement | None]:
    """Of the likely facts, those that tell most of what happened."""
    deeds = (each for each in message.found[:_TRIED] if each.sentence.fact and each.chance >= message.chance / 8)
    for each in sorted(deeds, key=lambda each: -len(each.sentence.text) * each.chance**0.2):
        yield truths.of_candidate(message.work, each)


def _options(message: Message) -> Iterator[tuple[float, Statement | None]]:
    """What she might say, the best first, each with the chance that it is the answer."""
    work, found = message.work, message.found[:_TRIED]
    most = max(found[0].coverage, _MOST)
    for each in sorted(found, key=lambda each: not _is_of_the_kind(message, each, most))[:3]:
        noun, share = each.answers[0] if each.answers and message.wanted in _NOUNS else ("", 0.0)
        chance = max(each.chance, SURE * _is_of_the_kind(message, each, most))
        enough = _MOST if work.prepared_by and message.wanted is None else _NEARLY_ALL
        if chance < POSSIBLE and not (message.matter and each.features["matter"] >= enough):
            continue
        if not _is_to_the_point(message, each):
            continue
        whole = truths.of_candidate(work, each, why=message.wanted in ("reason", "manner"), said=_speaking(message))
        if whole and not _answers(message, each, whole.text, modern(noun) * (share >= _MOST)):
            whole = None
        # 「太郎は…」 takes 太郎 as known, and so is no way to say who it was.
        backward = whole is not None and bool(noun) and whole.text.startswith(f"{noun}は")
        crisp = whole and (len(whole.text) <= _SHORT_CHARS or work.prepared_by) and "って" not in whole.text[-8:]
        stands_out = chance * share >= (_STANDS_OUT if whole else _STANDS_OUT / 1.5)
        if stands_out and (backward or not crisp) and not message.question.of_an_event:
            owns = message.wanted not in ("person", "name")
            yield (
                chance * share,
                truths.of_noun(work, each.sentence, noun, owns=owns, sure=_is_sure(message, chance * share)),
            )
        yield chance, whole


def _answers(message: Message, candidate: Candidate, text: str, noun: str) -> bool:
    """Whether what is left of the sentence has the likely answer, and more than the question had."""
    asked = keys(message.question.query.text) | {word.key for word in candidate.matched}
    if message.wanted is None:
        return _keeps_the_matter(candidate, text) and (candidate.coverage >= _MOST or candidate.chance >= SURE)
    if not keys(text) - asked - {"言う"}:
        return False
    return candidate.sentence.fact is not None or (noun in text and (bool(noun) or _keeps_the_matter(candidate, text)))


def _keeps_the_matter(candidate: Candidate, text: str) -> bool:
    matched = {word.key for word in candidate.matched if not word.part and not word.key.startswith(NAME_MARK)}
    return 2 * len(matched & keys(text)) >= len(matched)


def _speaking(message: Message) -> str | None:
    """The verb with which they asked for someone's words."""
    if message.wanted != "words":
        return None
    return next((verb for letter, verb in _SPEAKING.items() if letter in message.question.query.text), "言った")


def _is_of_the_kind(message: Message, candidate: Candidate, coverage: float) -> bool:
    """A fact of the very kind that was asked for. An added work has too few for the search to learn their worth."""
    features = candidate.features
    fits = message.work.prepared_by is None and bool(features.get("relation") or features.get("has_reason"))
    fits &= candidate.chance >= POSSIBLE / 2
    return bool(features.get("introduces")) or (fits and candidate.coverage >= coverage * _NEARLY_ALL)


def _is_to_the_point(message: Message, candidate: Candidate) -> bool:
    """Being the likeliest is not enough. It must have a colour where one is wanted, and more than the name."""
    features = candidate.features
    if message.wanted in ("colour", "number") and not features["span_shown"]:
        return False
    bearing = max(features.get(name, 0) for name in ("matter", "asked_near", "relation", "introduces"))
    if message.wanted == "number" and candidate.chance >= SURE:
        return True
    if message.matter:
        return bearing >= _BEARS or candidate.bears >= _NEARLY_ALL
    if message.entities and candidate.coverage < _BEARS:
        return False
    return bearing >= _BEARS or message.wanted != "thing" or message.question.points_back
