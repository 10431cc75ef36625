"""A viewer asks what she thinks. Where the work has no opinion prepared for it, she still takes a side."""

import re

from sonna.persona.brief import Written
from sonna.persona.composer import answers, followups, opinions, remarks, scenes, truths, viewers
from sonna.persona.composer.asides import aside, true_aside
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.setting import current_scene, is_being, last_opinion, last_talk, named

_MAY_FIT = 0.27
"""Asked for her view, she would rather give a near one than none."""
_MAIN_CAST = 3
_LINE = re.compile("「[^「」]{16,44}」")
_LATE = 0.6


def think(message: Message) -> list[Written]:
    """The work may answer what the viewer takes to be open."""
    pen = message.pen
    if lines := remarks.with_opinion(message, message.opinion(remarks.FITS)):
        return lines
    if message.act == "ponder" and message.wanted and message.chance >= answers.SURE / 1.8:
        return answers.answer(message)
    if lines := remarks.with_opinion(message, message.opinion(_MAY_FIT)):
        return lines
    bearing = (e for e in message.found if e.chance >= answers.SURE / 1.5 and e.sentence.text in message.relevant)
    side = _side(message)
    ground = pen.first((truths.of_candidate(message.work, each) for each in bearing), pen.lead("mind"))
    return side + (ground or pen.may_say("and_you"))


def _side(message: Message) -> list[Written]:
    pen, people = message.pen, [entity.name for entity in message.entities if is_being(entity)]
    if pen.says("in_their_place"):
        return pen.say("side.in_their_place")
    if len(people) > 1 and pen.says("which_of"):
        return pen.say("side.who", who=pen.settled("side", pen.text).choice(people))
    if message.wanted == "person" and (cast := _cast(message)):
        return pen.say("side.who", who=pen.settled("side", pen.text).choice(cast))
    if pen.says("what_if"):
        return pen.say("what_if")
    if verdict := verdict_of(re.split("と?思[ういわっ]|んだけど", pen.text)[0]):
        return pen.say("side.same", verdict=verdict)
    if message.feeling == "critical":
        return pen.say("feel.critical")
    return viewers.either(pen) or pen.say("side.either_way" if message.wanted is None else "ponder")


def _cast(message: Message) -> list[str]:
    """Those whom the message names, or else those of the kind that it names, or else the foremost."""
    work = message.work
    if people := [entity.name for entity in message.entities if is_being(entity)]:
        return people
    names = [name for name in _of_its_kind(message) if is_being(work.entity_by_name[name])]
    return (names or [entity.name for entity in filter(is_being, work.entities)])[:_MAIN_CAST]


def _of_its_kind(message: Message) -> list[str]:
    """三姉妹 and メカ stand in the profiles of those who are such."""
    kind = [term.word.key for term in message.question.query.matter if term.word.noun]
    subjects = (each.sentence.subject for each in message.found if any(word in each.sentence.text for word in kind))
    order = {entity.name: at for at, entity in enumerate(message.work.entities)}
    return sorted({name for name in subjects if name in order}, key=order.__getitem__)


def favourite(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    if lines := remarks.with_opinion(message, message.opinion(_MAY_FIT / 2, on="whole")):
        return lines
    if message.act == "fav_scene" and pen.says("asks_line") and (lines := _favourite_line(message)):
        return lines
    things = [name for name in _of_its_kind(message) if work.entity_by_name[name].kind == "thing"]
    if not (cast := _cast(message) if message.act == "fav_person" else things):
        return scenes.offer_scene(pen, work)
    who = pen.settled("favourite", pen.brief.speaker.id).choice(cast)
    opening = pen.say("favourite", who=who)
    return opening + (opinions.say(pen, opinions.on_person(work, who)) or true_aside(pen, work, None, [who], lead=""))


def _favourite_line(message: Message) -> list[Written]:
    """A short speech from late in the story, where the lines that people remember tend to be."""
    pen, told = message.pen, [each for each in sentences(message.work).all if not each.fact]
    spoken = [each for each in told[int(_LATE * len(told)) :] if _LINE.match(each.text)]
    opening = pen.say("favourite_line")
    lines = pen.first(truths.of_sentence(message.work, each, {}) for each in pen.random.sample(spoken, len(spoken)))
    return opening + lines + pen.may_say("liked") if lines else []


def justify(message: Message) -> list[Written]:
    """Why she thinks what she has just said."""
    pen, work, last = message.pen, message.work, last_talk(message.pen)
    if message.entities and (lines := remarks.with_opinion(message, message.opinion(remarks.FITS))):
        return lines
    if opinion := last_opinion(pen):
        scene = work.scene_by_id[opinion.scene] if opinion.about is None else None
        lines = opinions.ground(pen, opinion) or pen.say("side.why")
        return lines + aside(pen, work, scene, [opinion.about] if opinion.about else [])
    chose = last is not None and any(re.search("favourite|scene_offered", each) for each in last.patterns)
    if last and last.claims and not chose and last.opened.intent == "question":
        return pen.say("remembered") + followups.where_to_look(pen, work, last.claims[0])
    who = [entity.name for entity in named(pen, last.lines[0])][:1] if last and chose else []
    of_a_scene = last is not None and any("scene_offered" in each for each in last.patterns)
    lines = true_aside(pen, work, current_scene(pen) if of_a_scene else None, who, lead="") if chose else []
    return lines + pen.say("liked") if lines else pen.say("liked.why" if chose else "side.why")
