"""What one step adds to a work. Adding it twice changes nothing, and neither does it undo an edit made meanwhile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sonna.works.preparing.sentences import letters
from sonna.works.work import Entity, Fact, Lie, Opinion, Scene, Work


@dataclass(frozen=True, slots=True)
class Naming:
    was: str
    """The scene's title when the model read it."""
    name: str
    keywords: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Material:
    real_people: tuple[str, ...] = ()
    entities: tuple[Entity, ...] = ()
    namings: Mapping[str, Naming] = field(default_factory=dict)
    """By scene."""
    facts: tuple[Fact, ...] = ()
    lies: tuple[Lie, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    refused: Counter[str] = field(default_factory=Counter)
    """How many of the model's facts, lies and opinions were left out, by cause."""


def changed(work: Work, **fields: object) -> Work:
    # Not `model_copy`, which would carry the cached digest over.
    return Work.model_validate({name: getattr(work, name) for name in Work.model_fields} | fields)


def with_material(work: Work, material: Material) -> Work:
    real = tuple(dict.fromkeys([*work.real_people, *material.real_people]))
    gone = set(material.real_people)
    work = changed(work, real_people=real, entities=_sheets(work, material.entities, gone))
    facts = _facts(work, material.facts, gone)
    ids, held = {lie.id for lie in work.lies}, {opinion.text for opinion in work.opinions}
    return changed(
        work,
        scenes=[_scene(work, scene, material, gone) for scene in work.scenes],
        facts=facts,
        lies=[*work.lies, *(lie for lie in material.lies if lie.id not in ids)],
        opinions=[*work.opinions, *(opinion for opinion in material.opinions if opinion.text not in held)],
    )


def _sheets(work: Work, read: Sequence[Entity], gone: set[str]) -> list[Entity]:
    """A name stays with the entity that had it first."""
    entities = {entity.name: entity for entity in work.entities if entity.name not in gone}
    owners = {name: entity.name for entity in entities.values() for name in (entity.name, *entity.aliases)}
    for new in read:
        spellings = (new.name, *new.aliases)
        # 浜田太郎 is the 太郎 that is known already, but a shared nickname makes nobody the same.
        same = (each for each in spellings if each in owners and (each == new.name or each in entities))
        known = next((owners[each] for each in same if each in new.name), None)
        old = entities[known] if known else new.model_copy(update={"aliases": ()})
        owners[old.name] = old.name
        aliases = [each for each in dict.fromkeys(spellings) if each not in owners]
        owners |= dict.fromkeys(aliases, old.name)
        reading = old.reading or (new.reading if new.name == old.name else None)
        update = {"kind": new.kind, "aliases": (*old.aliases, *aliases), "reading": reading}
        entities[old.name] = old.model_copy(update=update)
    return list(entities.values())


def _facts(work: Work, read: Sequence[Fact], gone: set[str]) -> list[Fact]:
    """In scene order, and within a scene the model's first."""

    def is_reworded(old: Fact) -> bool:
        words = letters(old.quote or "")
        alike = (letters(new.quote or "") for new in read if (new.scene, new.subject) == (old.scene, old.subject))
        return bool(words) and not old.because and any(words in each or each in words for each in alike)

    kept = [fact for fact in work.facts if fact.subject not in gone and not is_reworded(fact)]
    texts = {fact.text for fact in kept}
    order: dict[str | None, int] = {scene.id: at for at, scene in enumerate(work.scenes)}
    new = [fact for fact in read if fact.text not in texts]
    return sorted([*new, *kept], key=lambda fact: order.get(fact.scene, len(order))) if new else kept


def _scene(work: Work, scene: Scene, material: Material, gone: set[str]) -> Scene:
    subjects = [fact.subject for fact in material.facts if fact.scene == scene.id]
    present = [name for name in (*scene.entities, *subjects) if name in work.entity_by_name]
    update: dict[str, object] = {"entities": tuple(dict.fromkeys(present))} if subjects or gone else {}
    if scene.about in gone:
        update["about"] = None
    if (naming := material.namings.get(scene.id)) and naming.was == scene.title:
        keywords = tuple(dict.fromkeys([*scene.keywords, *naming.keywords]))
        update |= {"title": _title(work, scene, naming.name), "label": naming.name, "keywords": keywords}
    return scene.model_copy(update=update) if update else scene


def _title(work: Work, scene: Scene, name: str) -> str:
    """An episode's own title stays, and only a label that follows it is replaced."""
    own = [part.title for part in work.parts_of(scene) if part.kind == "episode" and part.title in scene.title]
    if not own:
        return name
    episode = scene.title.removesuffix(scene.label or "")
    return episode + name if episode != scene.title and own[0] in episode else scene.title
