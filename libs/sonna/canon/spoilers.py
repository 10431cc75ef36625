"""The spoiler limit. Services are handed the cut work, so what lies beyond the limit is not there to leak."""

from sonna.canon.work import Lie, Work
from sonna.errors import Mistake


def seen_scenes(work: Work, up_to: str) -> set[str]:
    """The ids of the scenes as far as `up_to`. A scene without a position is never one of them."""
    last = work.scene_by_id.get(up_to)
    if last is None or last.position is None:
        raise Mistake(f"{up_to!r} is not a scene of {work.id} with a position in the story: choose one that is listed")
    return {scene.id for scene in work.scenes if scene.position is not None and scene.position <= last.position}


def cut(work: Work, up_to: str) -> Work:
    """The work as far as the scene `up_to`, without anything that has no position."""
    kept = seen_scenes(work, up_to)
    scenes = tuple(scene for scene in work.scenes if scene.id in kept)
    facts = tuple(fact for fact in work.facts if fact.scene in kept)
    met = {name for scene in scenes for name in scene.entities} | {fact.subject for fact in facts}
    met |= {mention.name for scene in scenes for part in scene.passages for mention in work.names.find(part.text)}
    entities = tuple(entity for entity in work.entities if entity.name in met)
    held = {part.id for scene in scenes for part in work.parts_of(scene)}
    parts = tuple(part for part in work.parts if part.id in held)
    lies = tuple(_within(lie, kept) for lie in work.lies if lie.scene in kept)
    fields = {name: getattr(work, name) for name in Work.model_fields}
    return Work(**fields | {"scenes": scenes, "facts": facts, "entities": entities, "parts": parts, "lies": lies})


def _within(lie: Lie, scenes: set[str]) -> Lie:
    return lie if lie.theory is None or lie.theory.scene in scenes else lie.model_copy(update={"theory": None})
