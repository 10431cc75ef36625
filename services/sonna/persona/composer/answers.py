"""Her answer to a question on the work, or to a memory that a viewer puts up to be confirmed."""

import re
from collections.abc import Iterator

from sonna.persona.brief import Written
from sonna.persona.composer import memories, truths
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message
from sonna.persona.composer.options import Option, Reply, chance_of, replies
from sonna.search.answers import Candidate
from sonna.search.questions import OF_A_KIND

SURE = 0.55
LIKELY = 0.25
POSSIBLE = 0.1
"""The chance of being the answer from which something is said plainly, with a caution, or, if prepared, at all."""
_SURE_OF_A_NOUN = 0.7
"""Below this she offers a noun as a guess, which claims nothing."""
_IN_OTHER_WORDS = 0.33
"""The chance that a prepared fact needs if it has next to nothing of the question."""
_MOST = 0.5
_ON_TOPIC = 0.3
_TRIED, _SUMMARIES = 4, 8
_DODGED = (*OF_A_KIND, "reason", "words")
_OF_A_STORY = re.compile(
    "話、?(どんな|どういう)|(どんな|どういう)お?(話|はなし|いきさつ|流れ)|(何|なに)が(あっ|起[きこ])|経緯"
)


def answer(message: Message) -> list[Written]:
    """Empty where the message has next to nothing of the work's."""
    drafter = message.drafter
    if message.supposes:
        return memories.check(message) or dodge(message)
    if not message.found or message.coverage < POSSIBLE > message.chance:
        return []
    of_a_story = message.work.prepared_by and message.coverage >= _MOST and _OF_A_STORY.search(drafter.text)
    if of_a_story and (lines := drafter.first(_summaries(message))):
        return lines
    return likeliest(message) or dodge(message)


def likeliest(message: Message) -> list[Written]:
    """The best reply that can be said, if any is worth saying."""
    found = [each for each in message.found[:_TRIED] if each.chance >= max(POSSIBLE / 2, message.chance / 8)]
    found = [each for each in found if each.chance >= _least_chance(each)]
    return next(filter(None, (_said(message, reply) for reply in replies(message, found))), [])


def _least_chance(candidate: Candidate) -> float:
    """What has next to nothing of the question must be likelier. A bare fact has no neighbours to supply that."""
    fact = candidate.sentence.fact
    if fact and fact.asked:
        return _IN_OTHER_WORDS * candidate.is_beside_the_point
    return SURE * (candidate.is_beside_the_point or (fact is not None and not candidate.on_topic))


def _said(message: Message, reply: Reply) -> list[Written]:
    """Plainly, with a caution, or as all that she remembers. Empty if it is not worth saying, or cannot be said."""
    drafter, first, chance, prepared = message.drafter, reply[0], chance_of(reply), message.work.prepared_by
    # A prepared fact reads well even where it misses.
    sure, likely = (LIKELY, POSSIBLE) if prepared else (SURE, LIKELY)
    if not message.wanted and first.candidate.coverage < _MOST and chance < sure:
        return []
    vague, hedge = chance < likely, drafter.lead("unsure")
    unsure = first.chance < (likely if drafter.balance.of_lead(hedge) > 0 else sure)
    if vague and (len(reply) > 1 or _is_a_riddle(message, first) or drafter.brief.limit):
        return []
    if first.is_guess and first.chance < _SURE_OF_A_NOUN:
        lines = drafter.say("guess", noun=first.statement.text.removesuffix("だ"))
    else:
        lines = drafter.state(first.statement, hedge if unsure else _there(message, first))
    for each in reply[1:] if lines else ():
        lines += drafter.state(each.statement, "" if each.adjoins(first) else drafter.lead("besides"))
    return drafter.may_say("vague") + lines if vague and lines else lines


def _there(message: Message, option: Option) -> str:
    """「あのとき、」 mostly leads a lie, so it leads the answer on a deed until the two are even."""
    drafter, fact = message.drafter, option.candidate.sentence.fact
    is_owed = drafter.balance.of_lead(lead := drafter.lead("there")) < 0
    return lead if is_owed and fact and fact.relation == "did" and truths.is_a_deed(option.statement.text) else ""


def _is_a_riddle(message: Message, option: Option) -> bool:
    """A line that misses is one, unless it opens by saying whom it is about, or has a noun of the wanted kind."""
    named = any(each.start == 0 for each in message.work.names.find(option.statement.text))
    offers = message.question.wants_a_noun and any(share >= _MOST for _, share in option.candidate.answers)
    is_near = option.candidate.on_topic >= _ON_TOPIC and bool(message.matter)
    return option.is_guess or not ((named and is_near) or (offers and (is_near or option.is_direct)))


def _summaries(message: Message) -> Iterator[Statement | None]:
    """Of the likely facts, those that tell most of what happened."""
    deeds = (each for each in message.found[:_SUMMARIES] if each.sentence.fact and each.chance >= message.chance / 8)
    for each in sorted(deeds, key=lambda each: -len(each.sentence.text) * each.chance**0.2):
        yield truths.of_candidate(message.work, each)


def dodge(message: Message) -> list[Written]:
    """Under a spoiler limit she cannot tell whether the work is silent or the answer lies ahead."""
    drafter, wanted = message.drafter, message.wanted
    if drafter.brief.limit:
        return drafter.say("beyond")
    if "dodge" in drafter.brief.speaker.phrases:
        return drafter.say("dodge")
    kind = wanted if wanted in _DODGED else "thing" if wanted else "whether"
    return drafter.may_say(f"dodge.{kind}") or drafter.say("dodge")
