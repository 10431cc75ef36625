"""A viewer's impression of a scene or a person: she takes it up in a word, and adds to it."""

import re

from sonna.cast.character import Emotion
from sonna.persona.brief import Written
from sonna.persona.composer import scenes
from sonna.persona.composer.asides import aside, asides
from sonna.persona.composer.message import Message
from sonna.persona.composer.nouns import is_sayable
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import current_scene, is_being, label, last_answer, scene_of
from sonna.works.work import Scene

_HAPPENS = 0.3
"""The share of a message's matter that a sentence must have, for the message to be about its moment."""
_OWN_WORDS = re.compile(
    r"(?<![^\s、。!?])(?![とっ])(\w{3,24}?[たるうくすつむぶぐだの])(?:とこ(?![ぁ-ゖ])|とこ[ろがはもで]|場面|シーン|くだり)"
)
_EMOTIONS: dict[str, Emotion] = {"sad": "sad", "surprised": "surprised", "funny": "happy"}


def sympathy(message: Message, kind: str = "feel", **slots: str) -> list[Written]:
    """An answer to how the viewer felt, if they said."""
    if (felt := message.feeling) == "none":
        return []
    return message.pen.may_say(f"{kind}.{felt}", _EMOTIONS.get(felt, "relaxed"), **slots)


def take_up(message: Message) -> list[Written]:
    pen, scene = message.pen, _scene_meant(message)
    if scene is None and not message.entities and not pen.brief.found.described and pen.says("names_scene"):
        return scenes.lost(pen)
    if scene and scene is not _last_scene(pen):
        opening = _naming(message, scene)
    elif scene is None and message.entities and is_being(who := message.entities[0]):
        opening = sympathy(message, "feel_for", who=who.name)
    else:
        opening = []
    opening = (
        opening
        or sympathy(message)
        or pen.say("described" if pen.brief.found.described and pen.says("names_scene") else "agreed")
    )
    return opening + (add_to(message) or ([] if pen.ledger else pen.may_say("invite", title=message.work.title)))


def add_to(message: Message) -> list[Written]:
    """Statements on the scene or the person that the message is about, or else on the last answer's scene."""
    pen, work, names = message.pen, message.work, [entity.name for entity in message.entities]
    if scene := _scene_meant(message):
        return asides(pen, work, scene, names, message.relevant)
    if names:
        return asides(pen, work, None, names[:1], message.relevant)
    if pen.brief.found.described:
        return aside(pen, work, None, [entity.name for entity in work.entities[:1]])
    return aside(pen, work, scene, []) if (scene := _last_scene(pen)) else []


def _last_scene(pen: Pen) -> Scene | None:
    return scene_of(pen, last.claims[0].scene) if (last := last_answer(pen)) else None


def _scene_meant(message: Message) -> Scene | None:
    """A scene that the viewer names is found best by its passages, and an event by its sentence."""
    pen, best = message.pen, message.found[0] if message.found else None
    if pen.brief.found.fresh and pen.says("names_scene"):
        return current_scene(pen)
    if message.question.points_back and not message.entities and _last_scene(pen):
        return None
    if best and message.relevant and best.features["matter"] >= _HAPPENS:
        scene = best.sentence.scene
        lasting = best.sentence.fact is not None and best.sentence.fact.relation != "did" and bool(message.entities)
        return None if lasting or (scene and scene.about and message.entities) else scene
    return current_scene(pen) if pen.brief.found.fresh and not message.entities else None


def _naming(message: Message, scene: Scene) -> list[Written]:
    """Only a prepared work's labels are surely what a viewer would say. On another she uses the viewer's own words."""
    own = _OWN_WORDS.search(message.pen.text)
    if message.work.prepared_by and scene.position is not None:
        words = label(scene)
    elif own and is_sayable(own[1], len(own[1])):
        words = own[1]
    elif message.feeling == "none" and message.pen.says("names_scene") and scene.position is not None:
        words = label(scene)
    else:
        return []
    return sympathy(message, "feel_at", scene=words) or message.pen.may_say("scene", scene=words)
