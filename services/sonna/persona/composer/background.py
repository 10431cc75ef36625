"""A question on a work's credits, its making or its reception. She answers these, and never brings them up."""

from dataclasses import replace

from sonna.persona.brief import Written
from sonna.persona.composer.answers import dodge
from sonna.persona.composer.message import Message, index, sentences
from sonna.persona.composer.options import LIKELY, POSSIBLE, SURE, options
from sonna.persona.composer.pen import Statement
from sonna.persona.composer.setting import last_talk
from sonna.search.credits import asked_for
from sonna.search.index import Index
from sonna.search.making import for_the_background, is_on_the_making
from sonna.works.background import background_work
from sonna.works.work import Triple, Work

_FAR_LESS, _HALF, _MOST = 0.25, 0.5, 0.75
"""Shares of a question's words."""


def answer(message: Message) -> list[Written]:
    """Empty where the story answers better, or nothing does."""
    pen = message.pen
    if not (message.wanted or pen.says("question")) or pen.says("you"):
        return []
    lines: list[Written] = []
    for each in asked_for(index(message.work), message.question, message.context):
        triple = Triple(subject=each.subject, relation="other", object=each.value)
        lines += pen.state(Statement(each.text.removesuffix("。"), triple, extract=each.text, short=True))
    return lines or (_from_prose(message) if message.work.background else [])


def _background(searched: Index) -> Work:
    return background_work(searched.work)


def _from_prose(message: Message) -> list[Written]:
    """The background has the story's names too, so it must have most of a question that may be on the story."""
    pen, last = message.pen, last_talk(message.pen)
    goes_on = message.question.points_back and last and any(entry.scene is None for entry in last.claims[:1])
    on_the_making = is_on_the_making(message.work, message.question.query.text)
    if not (on_the_making or goes_on) and (message.wanted is None or message.chance >= LIKELY or not message.matter):
        return []
    outside = Message(pen, index(message.work).derived(_background))
    outside.question = for_the_background(index(outside.work), outside.question)
    rival, bears = _chance_in_the_story(message, outside), outside.found[0].bears if outside.found else 0
    if on_the_making or goes_on:
        answers = outside.chance >= max(POSSIBLE, rival) and bears >= _HALF
    else:
        answers = outside.chance >= SURE and bears >= _MOST
    for chance, told in options(outside) if answers else ():
        lead = "" if chance >= SURE else pen.lead("unsure" if chance >= LIKELY else "vague")
        if lines := pen.state(told and replace(told, scene=None), lead):
            return lines
    return dodge(message) if on_the_making and message.chance >= POSSIBLE > rival else []


def _chance_in_the_story(message: Message, outside: Message) -> float:
    """None for a sentence that the background has too, and has weighed, or that has far less of the question."""
    weighed = {each.text for each in sentences(outside.work).all}
    own = (each for each in message.found[:1] if each.sentence.text not in weighed)
    return next((each.chance for each in own if each.coverage >= outside.coverage - _FAR_LESS), 0.0)
