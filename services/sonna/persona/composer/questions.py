"""A question about the story. Most are searched for; some ask for a place in it, or for what it comes to."""

from sonna.persona.brief import Written
from sonna.persona.composer import answers, followups, remarks, scenes, tastes, truths
from sonna.persona.composer.asides import aside
from sonna.persona.composer.message import TOUCHES, Message, sentences
from sonna.persona.composer.setting import is_being, last_talk, story
from sonna.search.episodes import named_episode

_WHAT_HAPPENS = {"起きる", "起こる", "有る"}
_AFTERWARDS = {"終わる", "後", "あと"}
_PLAINLY_FITS = 0.5


def reply(message: Message) -> list[Written]:
    pen = message.pen
    if lines := pen.state(tastes.invented(message)) or _of_the_whole(message):
        return lines
    left_open = message.chance < answers.LIKELY and message.wanted in (None, "reason")
    if left_open and (lines := remarks.with_opinion(message, message.opinion(_PLAINLY_FITS))):
        return lines
    lines = answers.answer(message.in_context()) or answers.dodge(message)
    if len(pen.stated) != 1 or not lines[-1].claims:
        return lines
    is_right = message.chance >= (answers.LIKELY if message.work.prepared_by else answers.SURE)
    if len(lines) == 1 and is_right and pen.balance.places[1] >= 0 and (more := _more_of_it(message)):
        return lines + more
    # An answer is true, so it must not always be the line that a turn opens with.
    pause = pen.may_say("recalling") if len(lines) == 1 else []
    return pause + lines + (_more_of_it(message) if is_right else [])


def _of_the_whole(message: Message) -> list[Written]:
    pen, work, unsure = message.pen, message.work, message.chance < answers.SURE
    people = [entity.name for entity in message.entities if is_being(entity)]
    if message.is_of_the_real_world and (message.chance < answers.LIKELY or message.found[0].bears < TOUCHES):
        return pen.say("real_world")
    if pen.says("asks_title") and (episode := named_episode(work, pen.text)) and episode.part:
        own = (each for each in sentences(work).all if each.scene and each.scene.part == episode.part.id)
        return pen.first(truths.of_sentence(work, each, {}) for each in own)
    if pen.says("asks_cast"):
        return pen.say("cast", names="、".join(entity.name for entity in filter(is_being, work.entities[:6])))
    if unsure and pen.says("overview") and not message.entities and story(pen):
        return scenes.turn_to(pen, work, story(pen)[0], "scene_first")
    if (
        pen.says("fate")
        and message.matter <= _AFTERWARDS
        and (unsure or not work.prepared_by)
        and (people or pen.says("ending"))
    ):
        return scenes.fate(pen, work, people[0] if people else None)
    if pen.says("others") and not message.question.query.terms:
        return scenes.go_on(pen, work)
    goes_on = message.question.goes_on and last_talk(pen) and not message.entities and message.matter <= _WHAT_HAPPENS
    return scenes.step(pen, work, 1) if goes_on else []


def _more_of_it(message: Message) -> list[Written]:
    """A detail of the answer's moment. What holds of someone at any time has no moment."""
    work, answered = message.work, message.pen.stated[0]
    scene, who = answered.scene, list(dict.fromkeys(each.name for each in work.names.find(answered.text)))
    momentary = answered.triple.relation in ("did", "other") and scene is not None and scene.position is not None
    return aside(message.pen, work, scene if momentary else None, who if momentary else who[:1])


def locate(message: Message) -> list[Written]:
    bears = message.chance >= answers.POSSIBLE and (bool(message.relevant) or not message.matter)
    scene = message.found[0].sentence.scene if bears else None
    if scene is None or scene.position is None:
        return reply(message)
    place = followups.place_of(message.pen, message.work, scene)
    return place + (answers.answer(message)[:1] if message.work.prepared_by else [])


def go_on(message: Message) -> list[Written]:
    pen = message.pen
    if message.entities or (pen.says("ending") and not pen.says("next_scene")) or message.coverage >= TOUCHES:
        return reply(message)
    return scenes.step(pen, message.work, -1 if pen.says("previous_scene") else 1)
