"""A viewer's impression of a scene or a person: she takes up its point, and adds one thing to it."""

from sonna.cast.character import Emotion
from sonna.persona.brief import Written
from sonna.persona.composer import opinions, scenes
from sonna.persona.composer.asides import aside, asides, bearing, titbit
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.message import Message
from sonna.persona.composer.setting import current_scene, is_being, last_talk, whereabouts
from sonna.works.work import Opinion, Scene

FITS = 0.31
"""The score from which a prepared opinion is a reply to the message's very point."""
_FEW_WORDS = 5
_MAY_FIT = 0.22
_NAMES_IT = 0.35
_HAPPENS = 0.3
"""The share of a message's matter that a sentence must have, for the message to be about its moment."""
_EMOTIONS: dict[str, Emotion] = {"sad": "sad", "surprised": "surprised", "funny": "happy"}


def sympathy(message: Message, who: str = "") -> list[Written]:
    """The viewer's verdict said back, or an answer to how they felt. Nothing if they gave neither."""
    pen, felt = message.pen, message.feeling
    emotion = _EMOTIONS.get(felt, "relaxed")
    if verdict := verdict_of(pen.text):
        return pen.say("echo", emotion, verdict=verdict)
    felt = "fond" if felt == "none" and pen.says("liking") else felt
    if felt == "none" or (felt == "fond" and not pen.says("liking")):
        return []
    return (pen.may_say(f"feel_for.{felt}", emotion, who=who) if who else []) or pen.say(f"feel.{felt}", emotion)


def take_up(message: Message) -> list[Written]:
    pen, work = message.pen, message.work
    if lines := with_opinion(message, message.opinion(FITS)):
        return lines
    scene = _scene_meant(message)
    if scene is None and not message.entities and not pen.brief.found.described and pen.says("names_scene"):
        felt = sympathy(message) if message.matter else []
        return felt + pen.say("which_part") if felt else scenes.lost(pen)
    people = [entity.name for entity in message.entities if is_being(entity)]
    of_one = len(people) == 1 and not scene and message.is_topic(people[0])
    opening = sympathy(message, people[0] if of_one else "")
    if not opening and scene and scene.position is not None and pen.says("names_scene") and len(message.matter) < 3:
        opening = pen.say("scene", scene=whereabouts(work, scene))
    opening = opening or pen.say("described" if pen.brief.found.described and pen.says("names_scene") else "agreed")
    general = opinions.on_moment(work, scene.id) if scene else opinions.on_person(work, people[0]) if people else None
    is_sure = message.coverage >= _NAMES_IT if scene else of_one
    if nearest := message.opinion(_MAY_FIT):
        general = nearest if general and (nearest.scene, nearest.about) == (general.scene, general.about) else general
    if is_sure and (message.feeling != "critical" or general is nearest):
        opening += opinions.say(pen, general)
    return opening + (add_to(message) or pen.may_say("go_on" if pen.brief.history else "invite", title=work.title))


def with_opinion(message: Message, opinion: Opinion | None) -> list[Written]:
    """Her view, which may differ from the viewer's, so only a feeling that anyone may share is said back first."""
    pen, work = message.pen, message.work
    if opinion is None:
        return []
    shared = message.act == "remark" and message.feeling != "critical" and not pen.says("question")
    opening = (sympathy(message) or pen.say("nod")) if shared else []
    if not (lines := opinions.say(pen, opinion)):
        return []
    if opinion.on == "moment":
        names = [entity.name for entity in message.entities]
        return opening + lines + aside(pen, work, work.scene_by_id[opinion.scene], names, message.relevant)
    more = aside(pen, work, None, [opinion.about]) if opinion.about and pen.chance(0.5) and shared else []
    return opening + lines + (more or ([] if message.act.startswith("fav") else opinions.ground(pen, opinion)))


def add_to(message: Message) -> list[Written]:
    """On the scene or the person that the message is about. Asked for more, she says up to two things."""
    pen, work, names = message.pen, message.work, [entity.name for entity in message.entities]
    scene = _scene_meant(message)
    if scene is None and not names:
        if pen.brief.found.described:
            return aside(pen, work, None, [entity.name for entity in work.entities[:1]])
        stays = (message.question.points_back or not message.matter) and last_talk(pen) is not None
        if not (stays and work.lies) or (scene := current_scene(pen)) is None:
            return []
    who = names if scene else names[:1]
    if message.act == "more":
        return asides(pen, work, scene, who, message.relevant)
    if scene and not (message.coverage >= _NAMES_IT or not message.matter or pen.lines_written > 1):
        # She has only guessed at the moment, and a detail of the wrong one would change the subject.
        return []
    if work.lies:
        return (aside if pen.lines_written > 1 else titbit)(pen, work, scene, who, message.relevant)
    plainly = message.chance >= _HAPPENS and message.coverage >= 0.5
    if plainly and work.medium == "screen" and (lines := bearing(pen, work, message.relevant)):
        return lines
    of_it = (plainly or pen.says("names_scene")) if scene else len(message.matter) <= _FEW_WORDS
    return titbit(pen, work, scene, who, message.relevant) if of_it else []


def _scene_meant(message: Message) -> Scene | None:
    """A scene that the viewer names is found best by its passages, and an event by its sentence."""
    pen, best = message.pen, message.found[0] if message.found else None
    if pen.brief.found.fresh and pen.says("names_scene"):
        return current_scene(pen)
    if message.question.points_back and not message.entities and last_talk(pen):
        return None
    if best and message.relevant and best.features["matter"] >= _HAPPENS and message.tells_of_an_event:
        scene = best.sentence.scene
        lasting = best.sentence.fact is not None and best.sentence.fact.relation != "did" and bool(message.entities)
        return None if lasting or (scene and scene.about and message.entities) else scene
    return current_scene(pen) if pen.brief.found.fresh and not message.entities else None
