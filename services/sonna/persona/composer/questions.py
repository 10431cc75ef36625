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
    drafter = message.drafter
    if lines := drafter.state(tastes.invented(message)) or _of_the_whole(message):
        return lines
    left_open = message.chance < answers.LIKELY and message.wanted in (None, "reason")
    if left_open and (lines := remarks.with_opinion(message, message.opinion(_PLAINLY_FITS))):
        return lines
    lines = answers.answer(message.in_context()) or answers.dodge(message)
    return _with_a_detail(message, lines)


def _with_a_detail(message: Message, lines: list[Written]) -> list[Written]:
    """An answer is true, so a lie follows it where one may, and it must not always be the line that opens a turn."""
    drafter, places = message.drafter, message.drafter.balance.places
    if (lines[0].pattern or "").startswith("confirmed."):
        return lines + aside(drafter, message.work, message.scene, message.question.query.names, true=False)
    if len(drafter.stated) != 1 or not lines[-1].claims or len(lines) > 2:
        return lines
    is_right = message.chance >= (answers.LIKELY if message.work.prepared_by or places.total() > 0 else answers.SURE)
    # A pause moves the answer and its detail one place on. Either way, the places with most truths should get the lie.
    pauses = len(lines) == 1 and places[0] - places[1] > (places[1] - places[2]) * is_right
    pause = drafter.may_say("recalling") if pauses else []
    return pause + lines + (_more_of_it(message) if is_right else [])


def _of_the_whole(message: Message) -> list[Written]:
    drafter, work, unsure = message.drafter, message.work, message.chance < answers.SURE
    people = [entity.name for entity in message.entities if is_being(entity)]
    if message.is_of_the_real_world and (message.chance < answers.LIKELY or message.found[0].bears < TOUCHES):
        return drafter.say("real_world")
    if drafter.says("asks_title") and (episode := named_episode(work, drafter.text)) and episode.part:
        own = (each for each in sentences(work).all if each.scene and each.scene.part == episode.part.id)
        return drafter.first(truths.of_sentence(work, each, {}) for each in own)
    if drafter.says("asks_cast"):
        return drafter.say("cast", names="、".join(entity.name for entity in filter(is_being, work.entities[:6])))
    if unsure and drafter.says("overview") and not message.entities and story(drafter):
        return scenes.turn_to(drafter, work, story(drafter)[0], "scene_first")
    if (
        drafter.says("fate")
        and message.matter <= _AFTERWARDS
        and (unsure or not work.prepared_by)
        and (people or drafter.says("ending"))
    ):
        return scenes.fate(drafter, work, people[0] if people else None)
    if drafter.says("others") and not message.question.query.terms:
        return scenes.go_on(drafter, work)
    goes_on = (
        message.question.goes_on and last_talk(drafter) and not message.entities and message.matter <= _WHAT_HAPPENS
    )
    return scenes.step(drafter, work, 1) if goes_on else []


def _more_of_it(message: Message) -> list[Written]:
    """A detail of the answer's moment, or of the one in which it is learnt. Without either, one of that person."""
    work, answered = message.work, message.drafter.stated[0]
    scene, who = answered.scene, list(dict.fromkeys(each.name for each in work.names.find(answered.text)))
    momentary = scene is not None and scene.position is not None
    momentary &= bool(work.lies) or answered.triple.relation in ("did", "other")
    return aside(message.drafter, work, scene if momentary else None, who if momentary else who[:1])


def locate(message: Message) -> list[Written]:
    bears = message.chance >= answers.POSSIBLE and (bool(message.relevant) or not message.matter)
    scene = message.found[0].sentence.scene if bears else None
    if scene is None or scene.position is None:
        return reply(message)
    place = followups.place_of(message.drafter, message.work, scene)
    return place + (answers.answer(message)[:1] if message.work.prepared_by else [])


def go_on(message: Message) -> list[Written]:
    drafter = message.drafter
    if message.entities or (drafter.says("ending") and not drafter.says("next_scene")) or message.coverage >= TOUCHES:
        return reply(message)
    return scenes.step(drafter, message.work, -1 if drafter.says("previous_scene") else 1)
