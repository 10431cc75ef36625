"""A question on a work's credits, its making or its reception. She answers these, and never brings them up."""

import re

from sonna.persona.brief import Written
from sonna.persona.composer.answers import LIKELY, POSSIBLE, SURE, dodge, likeliest
from sonna.persona.composer.drafter import Statement
from sonna.persona.composer.message import Message, index, sentences
from sonna.persona.composer.setting import last_talk
from sonna.persona.composer.truths import of_candidate
from sonna.search.credits import asked_for
from sonna.search.making import background_of, for_the_background, is_on_the_making
from sonna.works.work import Triple

_REAL_NAME = re.compile("本名|としての名")
_FAR_LESS, _HALF, _MOST = 0.25, 0.5, 0.75
"""Shares of a question's words."""


def answer(message: Message) -> list[Written]:
    """Empty where the story answers better, or nothing does."""
    drafter = message.drafter
    if not (message.wanted or drafter.says("question") or message.question.supposed) or drafter.says("you"):
        return []
    if lines := _real_name(message):
        return lines
    for each in asked_for(index(message.work), message.question, message.context):
        triple = Triple(subject=each.subject, relation="other", object=each.value)
        lines += drafter.state(Statement(each.text.removesuffix("。"), triple, extract=each.text, short=True))
    return lines or (_from_prose(message) if message.work.background else [])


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
    """The background has the story's names too, so it must have most of a question that may be on the story."""
    drafter, last = message.drafter, last_talk(message.drafter)
    goes_on = message.question.points_back and last and any(entry.scene is None for entry in last.claims[:1])
    on_the_making = is_on_the_making(message.work, message.question.query.text)
    left_open = message.wanted is not None and message.chance < LIKELY and len(message.matter) > 1
    if not (on_the_making or goes_on or left_open):
        return []
    outside = Message(drafter, background_of(index(message.work)))
    outside.question = for_the_background(index(outside.work), outside.question)
    rival, bears = _chance_in_the_story(message, outside), outside.found[0].bears if outside.found else 0
    if on_the_making or goes_on:
        answers = outside.chance >= max(POSSIBLE, rival) and bears >= _HALF
    else:
        answers = outside.chance >= SURE and bears >= _MOST and outside.coverage >= message.coverage + _FAR_LESS
    if answers and (lines := likeliest(outside)):
        return lines
    return dodge(message) if on_the_making and message.chance >= POSSIBLE > rival else []


def _chance_in_the_story(message: Message, outside: Message) -> float:
    """0 for a sentence with far less of the question than the background has. The lead is in both, and needs more."""
    if not (message.found and outside.found):
        return message.chance
    best = message.found[0]
    in_both = any(each.text == best.sentence.text for each in sentences(outside.work).all)
    least = outside.found[0].coverage + _FAR_LESS / 2 if in_both else outside.coverage - _FAR_LESS
    return best.chance * (best.coverage >= least)
