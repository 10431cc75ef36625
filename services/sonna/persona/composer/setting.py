"""Where the talk is: the scene, who is in it, and what was last claimed."""

import re

from sonna.events.ledger import Entry
from sonna.events.scenes import SceneRef
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Exchange
from sonna.persona.composer import opinions
from sonna.persona.composer.pen import Pen
from sonna.works import spoilers
from sonna.works.work import Entity, Opinion, Scene, Work

_MAX_LABEL_CHARS = 30
_RECENT_TURNS = 3
_OFF_THE_WORK = re.compile(r"(^|\.)(life|listen|advise|heard|greet|self|taste|welcome|praised|unknown|finished)\.")


def scene_of(pen: Pen, ref: SceneRef | None) -> Scene | None:
    return pen.work.scene_by_id.get(ref.id) if pen.work and ref else None


def last_answer(pen: Pen) -> Exchange | None:
    """The host's latest exchange that claimed anything, if it is recent."""
    recent = reversed(pen.brief.history[-_RECENT_TURNS:])
    return next((past for past in recent if past.claims and past.opened.cause != "theory"), None)


def last_talk(pen: Pen) -> Exchange | None:
    """The host's latest exchange about the work, whether or not it claimed anything, if it is recent."""
    recent = (past for past in reversed(pen.brief.history[-_RECENT_TURNS:]) if past.opened.cause != "theory")
    return next((past for past in recent if past.claims or not any(map(_OFF_THE_WORK.search, past.patterns))), None)


def last_opinion(pen: Pen) -> Opinion | None:
    last = last_talk(pen)
    return opinions.said_in(pen.work, last.patterns) if last and pen.work else None


def current_scene(pen: Pen) -> Scene | None:
    """The one that this message brought up, or else the one that was last talked of."""
    found, last = pen.brief.found, last_talk(pen)
    if found.described:
        return None
    if pen.work and not found.fresh and (opinion := last_opinion(pen)) and opinion.about is None:
        return pen.work.scene_by_id[opinion.scene]
    return scene_of(pen, last.claims[0].scene if last and last.claims and not found.fresh else found.scene)


def root(pen: Pen, entry: Entry) -> Entry:
    """The first lie of those that were built one on another, up to this one."""
    for earlier in pen.ledger:
        if earlier.claim.id in entry.claim.based_on:
            entry = earlier
    return entry


def story(pen: Pen) -> list[Scene]:
    """The scenes that have a place in the story, in its order."""
    return spoilers.story(pen.work) if pen.work else []


def label(scene: Scene) -> str:
    """Reads well before ところ or 場面."""
    words = scene.label or f"「{scene.title[:_MAX_LABEL_CHARS]}」"
    last = morphemes(words)[-1]
    return words if last.pos[5].startswith(("終止形", "連体形")) and last.pos[0] != "形容詞" else f"{words}の"


def whereabouts(work: Work, scene: Scene) -> str:
    """Its label, unless that is one bare noun, which tells a viewer less than how far into the story it lies."""
    told = [each for each in work.scenes if each.position is not None]
    if (
        work.prepared_by
        or scene.position is None
        or (scene.part and work.part_by_id[scene.part].kind == "episode")
        or re.search("[ぁ-ん].", label(scene))
    ):
        return label(scene)
    earlier = sum((each.position or 0) < scene.position for each in told)
    return f"{('序盤', '中盤', '終盤')[3 * earlier // len(told)]}の"


def named(pen: Pen, text: str) -> list[Entity]:
    """The work's people, places and things in `text`, in order, each once."""
    if pen.work is None:
        return []
    names = dict.fromkeys(mention.name for mention in pen.work.names.find(text))
    return [pen.work.entity_by_name[name] for name in names]


def is_being(entity: Entity) -> bool:
    return entity.kind in ("person", "animal")
