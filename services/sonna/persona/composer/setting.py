"""Where the talk is: the scene, who is in it, and what was last claimed."""

import re

from sonna.events.ledger import Entry
from sonna.events.scenes import SceneRef
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Exchange
from sonna.persona.composer import opinions
from sonna.persona.composer.drafter import Drafter
from sonna.works import spoilers
from sonna.works.work import Entity, Opinion, Scene, Work

_MAX_LABEL_CHARS = 30
_RECENT_TURNS = 3
_OFF_THE_WORK = re.compile(r"(^|\.)(life|listen|advise|heard|greet|self|taste|welcome|praised|unknown|finished)\.")


def scene_of(drafter: Drafter, ref: SceneRef | None) -> Scene | None:
    return drafter.work.scene_by_id.get(ref.id) if drafter.work and ref else None


def last_answer(drafter: Drafter) -> Exchange | None:
    """The host's latest exchange that claimed anything, if it is recent."""
    recent = reversed(drafter.brief.history[-_RECENT_TURNS:])
    return next((past for past in recent if past.claims and past.opened.cause != "theory"), None)


def last_talk(drafter: Drafter) -> Exchange | None:
    """The host's latest exchange about the work, whether or not it claimed anything, if it is recent."""
    recent = (past for past in reversed(drafter.brief.history[-_RECENT_TURNS:]) if past.opened.cause != "theory")
    return next((past for past in recent if past.claims or not any(map(_OFF_THE_WORK.search, past.patterns))), None)


def last_opinion(drafter: Drafter) -> Opinion | None:
    last = last_talk(drafter)
    return opinions.said_in(drafter.work, last.patterns) if last and drafter.work else None


def current_scene(drafter: Drafter) -> Scene | None:
    """The one that this message brought up, or else the one that was last talked of."""
    found, last = drafter.brief.found, last_talk(drafter)
    if found.described:
        return None
    if drafter.work and not found.fresh and (opinion := last_opinion(drafter)) and opinion.about is None:
        return drafter.work.scene_by_id[opinion.scene]
    return scene_of(drafter, last.claims[0].scene if last and last.claims and not found.fresh else found.scene)


def root(drafter: Drafter, entry: Entry) -> Entry:
    """The first lie of those that were built one on another, up to this one."""
    for earlier in drafter.ledger:
        if earlier.claim.id in entry.claim.based_on:
            entry = earlier
    return entry


def story(drafter: Drafter) -> list[Scene]:
    """The scenes that have a place in the story, in its order."""
    return spoilers.story(drafter.work) if drafter.work else []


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


def named(drafter: Drafter, text: str) -> list[Entity]:
    """The work's people, places and things in `text`, in order, each once."""
    if drafter.work is None:
        return []
    names = dict.fromkeys(mention.name for mention in drafter.work.names.find(text))
    return [drafter.work.entity_by_name[name] for name in names]


def is_being(entity: Entity) -> bool:
    return entity.kind in ("person", "animal")
