"""The spoiler limit. Services are handed the cut work, so what lies beyond the limit is not there to leak."""

from sonna.errors import Mistake
from sonna.works.work import Entity, Frozen, Lie, Part, Release, Scene, Work

_COUNTERS = {"episode": "話", "chapter": "章"}


class Limit(Frozen):
    up_to: str
    """The id of the last scene that the viewer has seen."""
    position: int = 0
    """That scene's."""
    label: str = "選んだ場面"
    """Where it is, in words that tell the viewer nothing new and read well before 「まで」: 第3話."""
    placed: bool = True
    """False while the viewer has yet to say where they are. No writer is then given any of the work."""


def is_within(inner: Limit | None, outer: Limit | None) -> bool:
    """Whether all that may be told under `inner` may be told under `outer`."""
    return outer is None or (inner is not None and inner.position <= outer.position)


def story(work: Work) -> list[Scene]:
    """The scenes that have a position, in that order."""
    return sorted((scene for scene in work.scenes if scene.position is not None), key=lambda scene: scene.position or 0)


def part_ends(work: Work) -> list[tuple[Part, Scene]]:
    """Each part with its last scene, in story order, and the larger part first where two end together."""
    ends = {part.id: (part, scene) for scene in story(work) for part in reversed(work.parts_of(scene))}
    return sorted(ends.values(), key=lambda end: end[1].position or 0)


def part_label(work: Work, part: Part) -> str:
    """By its number where it has one, since an episode's title can tell what happens in it."""
    if part.kind == "arc" or part.number is None:
        return part.title
    label, arc = f"第{part.number}{_COUNTERS[part.kind]}", work.part_by_id.get(part.within or "")
    recounted = sum((each.kind, each.number) == (part.kind, part.number) for each in work.parts) > 1
    return f"{arc.title}の{label}" if arc and recounted else label


def limit_at(work: Work, up_to: str) -> Limit:
    """The limit at a scene that the viewer chose, named after the part that the scene ends, or else after itself."""
    scene = _last_seen(work, up_to)
    ended = (part_label(work, part) for part, last in reversed(part_ends(work)) if last is scene)
    return Limit(up_to=up_to, position=scene.position or 0, label=next(ended, f"「{scene.title}」"))


def _last_seen(work: Work, up_to: str) -> Scene:
    last = work.scene_by_id.get(up_to)
    if last is None or last.position is None:
        raise Mistake(
            f"{up_to!r} is not a scene of {work.id} with a position in the story: choose one that is listed",
            code="no_scene",
        )
    return last


def seen_scenes(work: Work, up_to: str) -> set[str]:
    """The ids of the scenes as far as `up_to`. A scene without a position is never one of them.

    A summary's moment that lies in no episode does not say which episodes were seen, so they all stay out.
    """
    last = _last_seen(work, up_to)
    seen = [scene for scene in story(work) if (scene.position or 0) <= (last.position or 0)]
    return {scene.id for scene in seen if _is_in_an_episode(work, last) or not _is_in_an_episode(work, scene)}


def _is_in_an_episode(work: Work, scene: Scene) -> bool:
    return any(part.kind == "episode" for part in work.parts_of(scene))


def cut(work: Work, up_to: str) -> Work:
    """The work as far as the scene `up_to`, without anything that has no position."""
    kept = seen_scenes(work, up_to)
    scenes = tuple(scene for scene in work.scenes if scene.id in kept)
    facts = tuple(fact for fact in work.facts if fact.scene in kept)
    met = {name for scene in scenes for name in scene.entities} | {fact.subject for fact in facts}
    text = "\n".join(passage.text for scene in scenes for passage in scene.passages)
    met |= {mention.name for mention in work.names.find(text)}
    entities = tuple(_as_met(entity, text) for entity in work.entities if entity.name in met)
    held = {part.id for scene in scenes for part in work.parts_of(scene)}
    parts = tuple(part for part in work.parts if part.id in held)
    lies = tuple(_within(lie, kept) for lie in work.lies if lie.scene in kept)
    fields = {name: getattr(work, name) for name in Work.model_fields}
    fields["opinions"] = tuple(opinion for opinion in work.opinions if opinion.scene in kept)
    fields["releases"] = tuple(_with_the_cast_met(work, release, met) for release in work.releases)
    fields["background"] = ()
    return Work(**fields | {"scenes": scenes, "facts": facts, "entities": entities, "parts": parts, "lies": lies})


def _as_met(entity: Entity, text: str) -> Entity:
    """A family name can give away whose child someone is."""
    return entity if (entity.full_name or "") in text else entity.model_copy(update={"full_name": None})


def _with_the_cast_met(work: Work, release: Release, met: set[str]) -> Release:
    kept = (each for each in release.credits if each.character is None or work.names.resolve(each.character) in met)
    return release.model_copy(update={"credits": tuple(kept)})


def _within(lie: Lie, scenes: set[str]) -> Lie:
    return lie if lie.theory is None or lie.theory.scene in scenes else lie.model_copy(update={"theory": None})
