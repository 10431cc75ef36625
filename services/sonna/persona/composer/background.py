"""A question on a work's credits, its making or its reception. She answers these, and never brings them up."""

import re

from sonna.persona.brief import Written
from sonna.persona.composer import memories
from sonna.persona.composer.answers import POSSIBLE, SURE, likeliest
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message, index, keys
from sonna.persona.composer.truths import of_candidate
from sonna.search.credits import asked_for
from sonna.search.making import background_of, for_the_background
from sonna.works.background import has_background, is_a_credit
from sonna.works.work import Triple

_REAL_NAME = re.compile("本名|としての名")
_NO_QUESTIONS = ("opinion", "fav_person", "fav_scene", "why_like", "consult")
_WHOLE = 0.7
"""Of a question's words."""
_SETTLED = 0.85
"""With such a chance in the story, the background is not searched."""


def answer(message: Message) -> list[Written]:
    """Empty where the story answers better, or nothing does."""
    drafter = message.drafter
    if not (message.wanted or drafter.says("question") or message.question.supposed) or drafter.says("you"):
        return []
    if message.act in _NO_QUESTIONS and drafter.says("asks_view"):
        return []
    if lines := _real_name(message):
        return lines
    for each in asked_for(index(message.work), message.question, message.context):
        lead = "" if lines or message.wanted or message.act != "question" else _verdict(message, each.value)
        triple = Triple(subject=each.subject, relation="other", object=each.value)
        lines += drafter.state(Statement(each.text.removesuffix("。"), triple, extract=each.text, short=True), lead)
    return lines or _from_prose(message)


def _verdict(message: Message, value: str) -> str:
    """The lead for a credit that the viewer has a name or a number for."""
    names = [term.word for term in message.question.query.matter if term.word.proper or term.word.kind == "number"]
    agree = [word.key in keys(value) or message.question.query.text[word.start : word.end] in value for word in names]
    return "" if any(agree) != all(agree) else message.drafter.lead("yes" if all(agree) else "no")


def _real_name(message: Message) -> list[Written]:
    """Where the story tells of one, the full name may be an assumed one."""
    if "本名" not in message.drafter.text or message.drafter.brief.limit or len(message.matter) > 1:
        return []
    names = tuple(message.question.query.names)
    own = (each for each in message.found if (each.sentence.subject or "").startswith(names))
    return message.drafter.first(
        of_candidate(message.work, each) for each in own if _REAL_NAME.search(each.sentence.text)
    )


def _from_prose(message: Message) -> list[Written]:
    """The search gives the story and the background their chances on one scale, so the likelier one answers."""
    if message.act in _NO_QUESTIONS or message.chance >= _SETTLED or not has_background(message.work):
        return []
    outside = Message(message.drafter, background_of(index(message.work)))
    outside.question = for_the_background(index(outside.work), outside.question)
    # The credit of another release or character reads like an answer, so one must have all that was asked.
    outside.found = [each for each in outside.found if not is_a_credit(each.sentence.scene) or each.coverage >= _WHOLE]
    if outside.chance <= max(message.chance, POSSIBLE if message.act in ("question", "doubt", "where") else SURE):
        return []
    return memories.check(outside) if outside.supposes else likeliest(outside)
