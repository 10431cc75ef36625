"""A memory of the viewer's, put up to be confirmed or taken for granted: she says yes, or puts it right.

A wrong yes or no would contradict the work, so short of being sure she only tells what the work says.
"""

import re
from dataclasses import replace

from sonna.japanese.modern import modern
from sonna.persona.brief import Written
from sonna.persona.composer import truths
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message, index, keys
from sonna.persona.composer.nouns import is_sayable
from sonna.persona.composer.options import as_news
from sonna.search.answers import Candidate
from sonna.search.coverage import SURE_MATCH
from sonna.search.vocabulary import NAME_MARK
from sonna.search.words import words

_LIKELY, _YES, _NO = 0.5, 0.75, 0.8
"""By how much the one chance must exceed the other."""
_BEYOND_DOUBT = 0.9
"""For a yes without the viewer's verb, and a no without the right word."""
_DOUBTS, _SAYS_SO = 0.25, 0.4
"""From the first she tells what the work has instead, and from the second she doubts aloud with nothing to tell."""
_SURE_OF_A_WORD, _LIKELY_WORD = 0.55, 0.4
_SETTLES = 0.27
"""The chance from which a sentence is worth telling with no verdict."""
_LACKS = 0.5
_TRIED = 3
_TOPIC = re.compile("に?は|って")
_CRISP_CHARS, _GROUND_CHARS = 12, 48


def leaning(message: Message) -> float:
    """From -1, where the work surely says otherwise, to 1, where it surely bears the message out."""
    return sum(each.confirms - each.refutes for each in message.found)


def is_wrong(message: Message) -> bool:
    return leaning(message) <= -_NO and not _is_of_another(message)


def _is_of_another(message: Message) -> bool:
    """That 次郎 lived with his mother does not show that 太郎, whom the message opens with, did not live alone."""
    text, against = message.question.query.text, max(message.found, key=lambda each: each.refutes).sentence
    topics = {each.name for each in message.work.names.find(text) if each.start == 0 and _TOPIC.match(text, each.end)}
    return not topics <= {against.subject, *(each.name for each in message.work.names.find(against.text))}


def is_unproven(message: Message) -> bool:
    """It tells something of someone that the work is not found to bear out."""
    return message.names_someone and message.tells_of_an_event and leaning(message) < _LIKELY


def check(message: Message) -> list[Written]:
    """Under a limit there is no verdict: a yes on the part that is known would be taken for one on the rest."""
    drafter, lean = message.drafter, leaning(message)
    if drafter.brief.limit:
        return _ground(message, message.found, drafter.lead("unsure"), _SETTLES)
    found = sorted(message.found, key=lambda each: -each.confirms)
    # The right people and things are easily taken for the right deed, and what someone says for what is so.
    has = found[0].features
    has_the_deed = not message.question.predicate or has["predicate"] >= SURE_MATCH
    is_plain = has_the_deed and not has["dialogue"] and has["lacks_deeds"] < _LACKS and not has["another_acts"]
    # A sentence that has all their words does not show that there is no more to it.
    if lean >= (_YES if is_plain else _BEYOND_DOUBT) and not drafter.says("only"):
        # Where that place has had more truths than lies, a plain yes leaves it to a lie.
        plain = drafter.balance.places[1] > 0 and not message.work.prepared_by
        return ([] if plain else _ground(message, found, drafter.lead("yes"))) or drafter.say("confirmed")
    if lean > -_DOUBTS:
        hedge = "" if message.work.prepared_by else drafter.lead("unsure")
        return _ground(message, message.found, hedge, _SETTLES)
    return put_right(message) or _differ(message)


def put_right(message: Message) -> list[Written]:
    """Empty unless she knows the word that they have wrong."""
    drafter, work = message.drafter, message.work
    spans = ((each.chance * share, noun, each) for each in message.found[:_TRIED] for noun, share in each.answers[:1])
    chance, right, candidate = max(spans, key=lambda each: each[0], default=(0, "", None))
    if candidate is None or chance < _LIKELY_WORD or drafter.brief.limit or leaning(message) > -_DOUBTS:
        return []
    wrong = candidate.instead[right]
    told = truths.of_candidate(work, replace(candidate, answers=((right, 1),)))
    ground = as_news(message, told, right) if told and modern(right) in told.text and _is_clear(message, told) else None
    if not is_sayable(wrong) or _are_alike(wrong, right):
        return drafter.state(ground, drafter.lead("unsure"))
    suffices = ground is not None and (work.prepared_by is not None or len(ground.text) <= _CRISP_CHARS)
    if chance < _SURE_OF_A_WORD or not is_wrong(message):
        asks = not ground or (chance >= _SURE_OF_A_WORD and not suffices)
        opening = drafter.may_say("was_it_not", wrong=wrong, right=modern(right)) if asks else []
        return opening + drafter.state(ground, "" if opening else drafter.lead("rather"))
    if suffices:
        return drafter.state(ground, drafter.lead("no"))
    lines = drafter.state(
        truths.of_noun(work, candidate.sentence, right, owns=False, instead_of=wrong), drafter.lead("no")
    )
    return lines and lines + drafter.state(ground)


def _are_alike(one: str, other: str) -> bool:
    """北大西洋 does not put 大西洋 right, nor 鮒 フナ."""
    sounds = {"".join(word.reading for word in words(each)) or each for each in (one, other)}
    return one in other or keys(one) <= keys(other) or keys(other) <= keys(one) or len(sounds) == 1


def _differ(message: Message) -> list[Written]:
    found = sorted(message.found, key=lambda each: -each.refutes)
    is_plain = leaning(message) <= -_BEYOND_DOUBT or found[0].says_the_opposite
    lead = message.drafter.lead("no" if is_plain and not _is_of_another(message) else "rather")
    if (lines := _ground(message, found, lead, _SETTLES)) or leaning(message) > -_SAYS_SO:
        return lines
    return message.drafter.may_say("doubted", wrong=_stranger(message))


def _stranger(message: Message) -> str:
    """The viewer's one noun that the work has nowhere, in any spelling. A stream is not to hear just any word."""
    query, searched = message.question.query, index(message.work)
    nouns = (term for term in query.matter if term.word.kind == "noun" and term.word.start in message.question.clause)
    absent = [term.word for term in nouns if searched.matches(term).strengths.max(initial=0) < SURE_MATCH]
    word = query.text[absent[0].start : absent[0].end] if len(absent) == 1 else ""
    return word if is_sayable(word) and message.drafter.brief.session.mode == "chat" else ""


def _ground(message: Message, found: list[Candidate], lead: str, least: float = 0) -> list[Written]:
    """The first of the sentences that can be told with what it has of the message."""
    for each in found[:_TRIED]:
        if each.chance < max(least, message.chance / 3):
            continue
        told = truths.of_candidate(message.work, each)
        fits = told is not None and _keeps_the_matter(each, told.text) and _is_clear(message, told)
        if lines := message.drafter.state(told, lead) if fits else []:
            return lines
    return []


def _keeps_the_matter(candidate: Candidate, text: str) -> bool:
    matched = {word.key for word in candidate.matched if not word.part and not word.key.startswith(NAME_MARK)}
    return 2 * len(matched & keys(text)) >= len(matched)


def _is_clear(message: Message, told: Statement) -> bool:
    return message.work.prepared_by is not None or len(told.text) <= _GROUND_CHARS
