"""Her answer to a question on the work, or to a memory that a viewer puts up to be confirmed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sonna.japanese.modern import modern
from sonna.persona.brief import Written
from sonna.persona.composer import truths
from sonna.persona.composer.agreement import lacking, verdict
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message, keys
from sonna.persona.composer.mistakes import Slip, mistake
from sonna.persona.composer.options import Option, Reply, as_news, chance_of, replies
from sonna.search.answers import Candidate
from sonna.search.questions import OF_A_KIND
from sonna.search.vocabulary import NAME_MARK

SURE = 0.55
LIKELY = 0.25
POSSIBLE = 0.1
"""The chance of being the answer from which something is said plainly, with a caution, or, if prepared, at all."""
_MOST = 0.5
_ON_TOPIC = 0.4
_TRIED, _SUMMARIES = 4, 8
_DODGED = (*OF_A_KIND, "reason", "words")
_ASKS = re.compile("(何|なに|誰|だれ|ど[こうんれ])(?![かも]|でも)|なん[てぼこやな]|は\\??$")
_OF_A_STORY = re.compile(
    "話、?(どんな|どういう)|(どんな|どういう)お?(話|はなし|いきさつ|流れ)|(何|なに)が(あっ|起[きこ])|経緯"
)


def answer(message: Message) -> list[Written]:
    """Empty where the message has next to nothing of the work's."""
    drafter = message.drafter
    if message.wanted is None and (lines := _yes_or_no(message)):
        return lines
    if not message.found or message.coverage < POSSIBLE > message.chance:
        return []
    of_a_story = message.work.prepared_by and message.coverage >= _MOST and _OF_A_STORY.search(drafter.text)
    if of_a_story and (lines := drafter.first(_summaries(message))):
        return lines
    return likeliest(message) or dodge(message)


def likeliest(message: Message) -> list[Written]:
    """The best reply that can be said, if any is worth saying."""
    found = [each for each in message.found[:_TRIED] if each.chance >= max(POSSIBLE / 2, message.chance / 8)]
    found = [each for each in found if each.chance >= LIKELY or not each.is_beside_the_point]
    return next(filter(None, (_said(message, reply) for reply in replies(message, found))), [])


def _said(message: Message, reply: Reply) -> list[Written]:
    """Plainly, with a caution, or as all that she remembers. Empty if it is not worth saying, or cannot be said."""
    drafter, first, chance, prepared = message.drafter, reply[0], chance_of(reply), message.work.prepared_by
    # A prepared fact reads well even where it misses.
    sure, likely = (LIKELY, POSSIBLE) if prepared else (SURE, LIKELY)
    if not (message.wanted or message.question.supposed) and first.candidate.coverage < _MOST and chance < sure:
        return []
    vague, unsure = chance < likely, first.chance < sure
    # A sentence that misses is a riddle, unless it opens by saying whom it is about.
    named = any(each.start == 0 for each in message.work.names.find(first.statement.text))
    tells = named and first.candidate.on_topic >= _ON_TOPIC and not first.is_guess
    if vague and (len(reply) > 1 or not tells or drafter.brief.limit):
        return []
    lines = drafter.state(_hedged(first) if unsure else first.statement, drafter.lead("unsure") if unsure else "")
    for each in reply[1:] if lines else ():
        lines += drafter.state(each.statement, "" if each.adjoins(first) else drafter.lead("besides"))
    return drafter.may_say("vague") + lines if vague and lines else lines


def _hedged(option: Option) -> Statement:
    told = option.statement
    return replace(told, text=f"{told.text}ったと思う") if option.is_guess else told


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


def _yes_or_no(message: Message) -> list[Written]:
    drafter, work = message.drafter, message.work
    if drafter.brief.limit or _ASKS.search(message.question.query.text):
        # Under a limit, a yes about the part that is known would be taken for one about what is to come.
        return []
    if (slip := mistake(message)) and slip.chance >= LIKELY and (lines := _correction(message, slip)):
        return lines
    for each in message.found[:3]:
        agrees = verdict(message.question, each) if each.chance >= max(POSSIBLE, message.chance / 2) else None
        told = truths.of_candidate(work, each) if agrees is not None and not lacking(message, each) else None
        kept = told if told and _keeps_the_matter(each, told.text) else None
        if lines := drafter.state(kept, drafter.lead("yes" if agrees else "no")):
            return lines
    return []


def _keeps_the_matter(candidate: Candidate, text: str) -> bool:
    matched = {word.key for word in candidate.matched if not word.part and not word.key.startswith(NAME_MARK)}
    return 2 * len(matched & keys(text)) >= len(matched)


def _correction(message: Message, slip: Slip) -> list[Written]:
    """A whole sentence is true even if it corrects nothing, so she names the mistake only where she is sure of it."""
    drafter, work, sentence = message.drafter, message.work, slip.candidate.sentence
    told = truths.of_candidate(work, replace(slip.candidate, answers=((slip.right, 1),)))
    ground = as_news(message, told, slip.right) if told and modern(slip.right) in told.text else None
    if slip.chance >= SURE and not work.prepared_by:
        right = truths.of_noun(work, sentence, slip.right, owns=False, instead_of=slip.wrong)
        return (lines := drafter.state(right, drafter.lead("no"))) and lines + drafter.state(ground)
    return drafter.state(ground, drafter.lead("no" if work.prepared_by else "rather"))
