"""Her answer to a question on the work, or to a memory that a viewer puts up to be confirmed."""

import re
from dataclasses import replace

from sonna.japanese.modern import modern
from sonna.persona.brief import Written
from sonna.persona.composer import truths
from sonna.persona.composer.agreement import lacking, verdict
from sonna.persona.composer.message import Message
from sonna.persona.composer.mistakes import Slip, mistake
from sonna.persona.composer.options import LIKELY as LIKELY
from sonna.persona.composer.options import OF_A_KIND, as_news, keeps_the_matter, options, summaries
from sonna.persona.composer.options import POSSIBLE as POSSIBLE
from sonna.persona.composer.options import SURE as SURE

_MOST = 0.5
_DODGED = (*OF_A_KIND, "reason", "words")
_ASKS = re.compile("(何|なに|誰|だれ|ど[こうんれ])(?![かも]|でも)|なん[てぼこやな]|は\\??$")
_OF_A_STORY = re.compile("(どんな|どういう)お?(話|はなし|いきさつ|流れ)|(何|なに)が(あっ|起[きこ])|経緯")


def answer(message: Message) -> list[Written]:
    """Empty where the message has next to nothing of the work's."""
    pen = message.pen
    if message.wanted is None and (lines := _yes_or_no(message)):
        return lines
    if not message.found or message.coverage < POSSIBLE > message.chance:
        return []
    of_a_story = message.work.prepared_by and message.coverage >= _MOST and _OF_A_STORY.search(pen.text)
    if of_a_story and (lines := pen.first(summaries(message))):
        return lines
    for chance, statement in options(message):
        sure = chance >= (LIKELY if message.work.prepared_by else SURE)
        if lines := pen.state(statement, "" if sure else pen.lead("unsure" if chance >= LIKELY else "vague")):
            return lines
    return dodge(message)


def dodge(message: Message) -> list[Written]:
    """Under a spoiler limit she cannot tell whether the work is silent or the answer lies ahead."""
    pen, wanted = message.pen, message.wanted
    if pen.brief.limit:
        return pen.say("beyond")
    if "dodge" in pen.brief.speaker.phrases:
        return pen.say("dodge")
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
        kept = told if told and keeps_the_matter(each, told.text) else None
        if lines := pen.state(kept, pen.lead("yes" if agrees else "no")):
            return lines
    return []


def _correction(message: Message, slip: Slip) -> list[Written]:
    """A whole sentence is true even if it corrects nothing, so she names the mistake only where she is sure of it."""
    pen, work, sentence = message.pen, message.work, slip.candidate.sentence
    if slip.chance >= SURE and not work.prepared_by:
        return pen.state(truths.of_noun(work, sentence, slip.right, owns=False, instead_of=slip.wrong), pen.lead("no"))
    told = truths.of_candidate(work, replace(slip.candidate, answers=((slip.right, 1),)))
    if told is None or modern(slip.right) not in told.text:
        return []
    return pen.state(as_news(message, told, slip.right), pen.lead("no" if work.prepared_by else "rather"))
