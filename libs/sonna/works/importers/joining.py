"""Joins a further source to a work. What the work holds stays, under its ids: edits and prepared material too."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.words import LISTS
from sonna.works.work import Entity, Part, Release, Scene, Work

_Episode = tuple[int, int]
"""A season and a number. Where no season is named, it is the first."""
_Place = tuple[int, int, _Episode, int]
"""Sorts scenes: a position of the work's, before or after it, and an order among the new ones."""


def short_names(entity: Entity) -> set[str]:
    """The parts of a person's full name: リリカ of リリカ・ベルモンド, 太郎 of 山田太郎."""
    if entity.kind != "person":
        return set()
    first = morphemes(entity.name, "A")[0]
    given = entity.name[first.end :] if first.pos[3] == "姓" else ""
    return {name for name in (*re.split("[・＝=]", entity.name), given) if 1 < len(name) < len(entity.name)}


def _by_short_name(entities: Sequence[Entity]) -> dict[str, int]:
    """The short names that mean one of the entities alone."""
    pairs = [(name, at) for at, entity in enumerate(entities) for name in short_names(entity)]
    bearers = Counter(name for name, _ in pairs)
    return {name: at for name, at in pairs if bearers[name] == 1 and name not in LISTS["honorifics"] | LISTS["people"]}


def joined_entities(known: Sequence[Entity], found: Sequence[Entity]) -> list[Entity]:
    """One that goes by a known name adds its other names and its reading to that entity. No two share a name."""
    joined = list(known)
    bearer = {name: at for at, entity in enumerate(known) for name in (*entity.aliases, entity.name)}
    known_short, found_names = _by_short_name(known), {entity.name for entity in found}
    shortened = {
        n: bearer[name] for name, n in _by_short_name(found).items() if name in bearer and name not in found_names
    }
    for number, entity in enumerate(found):
        names = (entity.name, *entity.aliases)
        alike = known_short.get(entity.name, shortened.get(number, len(joined)))
        at = next((bearer[name] for name in names if name in bearer), alike)
        if at == len(joined):
            joined.append(entity)
        else:
            same = joined[at]
            more = {
                "aliases": (*same.aliases, *(name for name in names if name not in bearer)),
                "reading": same.reading or (entity.reading if entity.name == same.name else None),
                "full_name": same.full_name or entity.full_name,
            }
            joined[at] = same.model_copy(update=more)
        for name in names:
            bearer.setdefault(name, at)
    return joined


def joined_releases(releases: Sequence[Release]) -> tuple[Release, ...]:
    """A series has credits both in the work's article and on its own page. The first to give a role holds."""
    joined: list[Release] = []
    for new in releases:
        at = next((at for at, old in enumerate(joined) if old.source != new.source and _is_the_same(old, new)), None)
        if at is None:
            joined.append(new)
            continue
        old = joined[at]
        held = {(credit.role, credit.character) for credit in old.credits}
        credits = (*old.credits, *(credit for credit in new.credits if (credit.role, credit.character) not in held))
        joined[at] = old.model_copy(update={"credits": credits, "year": old.year or new.year})
    return tuple(joined)


def _is_the_same(old: Release, new: Release) -> bool:
    if old.medium != new.medium or (old.year and new.year):
        return (old.medium, old.year) == (new.medium, new.year)
    return old.title in new.title if old.title and new.title else old.title == new.title


def free_ids(prefix: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count(len(taken) + 1) if (name := f"{prefix}{number}") not in taken)


def _story(work: Work) -> list[Scene]:
    return sorted((scene for scene in work.scenes if scene.position is not None), key=lambda scene: scene.position or 0)


def _episode(work: Work, scene: Scene) -> tuple[_Episode, Part] | None:
    parts = work.parts_of(scene)
    season = next((part.number for part in reversed(parts) if part.kind == "arc" and part.number), 1)
    return next((((season, p.number), p) for p in parts if p.kind == "episode" and p.number is not None), None)


def _episodes(work: Work) -> dict[_Episode, tuple[Part, list[Scene]]]:
    """Of two series that count alike, the first."""
    found: dict[_Episode, tuple[Part, list[Scene]]] = {}
    for scene in _story(work):
        if episode := _episode(work, scene):
            part, scenes = found.setdefault(episode[0], (episode[1], []))
            scenes += [scene] * (part is episode[1])
    return found


def _as_counted(episode: _Episode, own: Collection[_Episode]) -> _Episode:
    """Seasons are counted anew in some sources, and through in others: S2E1 may be 第13話."""
    season, number = episode
    if episode in own:
        return episode
    first = min((n for s, n in own if s == season), default=1)
    if season > 1:
        return (season, number + first - 1) if number < first else episode
    return next((other for other in own if other[1] == number and (other[0], 1) not in own), episode)


def _by_episode(work: Work, addition: Work) -> tuple[dict[str, _Place], dict[str, str]]:
    """The places of the new scenes, and the work's parts that stand for new ones."""
    own = _episodes(work)
    places: dict[str, _Place] = {}
    same: dict[str, str] = {}
    for named, (part, scenes) in _episodes(addition).items():
        episode = _as_counted(named, own)
        if episode in own:
            same[part.id], there = own[episode][0].id, own[episode][1]
            # The finer telling goes first, since a summary gives the whole episode away.
            anchor, side = (there[0].position, -1) if len(scenes) > len(there) else (there[-1].position, 1)
        else:
            earlier = max((other for other in own if other < episode), default=None)
            anchor, side = (own[earlier][1][-1].position, 2) if earlier else (_story(work)[0].position, -2)
        places |= {scene.id: (anchor or 0, side, episode, at) for at, scene in enumerate(scenes)}
    seasons = {part.number: part.id for part in reversed(work.parts) if part.kind == "arc" and part.number}
    same |= {part.id: seasons[part.number] for part in addition.parts if part.kind == "arc" and part.number in seasons}
    return places, same


def _told_by(work: Work) -> str | None:
    """The kind of source that gives the work its positions."""
    cited = (work.source_by_id.get(passage.source or "") for scene in _story(work) for passage in scene.passages)
    return next((source.kind for source in cited if source), None)


def _is_fuller(addition: Work, work: Work) -> bool:
    summarised = any("。" in passage.text for scene in _story(addition) for passage in scene.passages)
    return _told_by(work) == "summary" and (
        _told_by(addition) != "summary" or (summarised and bool(_episodes(addition)))
    )


def _places(work: Work, addition: Work) -> tuple[dict[str, _Place], dict[str, _Place], dict[str, str]]:
    """The places of the work's scenes and of the new ones, and the parts that are the same.

    Two tellings share positions only episode by episode. Otherwise each would spoil the other under a limit.
    """
    own: dict[str, _Place] = {scene.id: (scene.position or 0, 0, (0, 0), 0) for scene in _story(work)}
    last = max(own.values(), default=(0,))[0]
    after: dict[str, _Place] = {scene.id: (last, 1, (0, 0), at) for at, scene in enumerate(_story(addition))}
    if _episodes(work) and _episodes(addition):
        return own, *_by_episode(work, addition)
    if not own or _told_by(work) == _told_by(addition) != "summary":
        return own, after, {}
    takes_over = after and _is_fuller(addition, work) and not (work.prepared_by or work.lies)
    return ({}, after, {}) if takes_over else (own, {}, {})


def _used(parts: Sequence[Part], scenes: Sequence[Scene]) -> tuple[Part, ...]:
    """The parts that hold a scene, in the order of their first ones."""
    by_id = {part.id: part for part in parts}
    used: dict[str, Part] = {}
    for scene in scenes:
        chain: list[Part] = []
        part = by_id.get(scene.part or "")
        while part and part.id not in used and part not in chain:
            chain.append(part)
            part = by_id.get(part.within or "")
        used |= {part.id: part for part in reversed(chain)}
    return tuple(used.values())


def _placed(scene: Scene, position: int | None, parts: Mapping[str, str] | None = None, **more: str) -> Scene:
    part = scene.part if parts is None else parts.get(scene.part or "")
    return scene.model_copy(update={"position": position, "part": part if position is not None else None} | more)


def joined(work: Work, addition: Work) -> Work:
    """`addition` was assembled beside `work`, so it has the same canonical names and other sources' ids."""
    own, new, same = _places(work, addition)
    position = {place: number for number, place in enumerate(sorted({*own.values(), *new.values()}), 1)}
    scene_ids = dict(zip(addition.scene_by_id, free_ids("s", work.scene_by_id), strict=False))
    part_ids = dict(zip(addition.part_by_id, free_ids("p", work.part_by_id), strict=False)) | same
    scenes = [_placed(s, position[own[s.id]] if s.id in own else None) if new else s for s in work.scenes]
    scenes += [
        _placed(scene, position[new[scene.id]] if scene.id in new else None, part_ids, id=scene_ids[scene.id])
        for scene in addition.scenes
    ]
    scenes.sort(key=lambda scene: (scene.position is None, scene.position or 0))
    parts = [
        part.model_copy(update={"id": part_ids[part.id], "within": part_ids.get(part.within or "")})
        for part in addition.parts
        if part.id not in same
    ]
    known = {fact.text for fact in work.facts}
    facts = [f.model_copy(update={"scene": scene_ids[f.scene or ""]}) for f in addition.facts if f.text not in known]
    entities = joined_entities(work.entities, addition.entities)
    used = _used([*work.parts, *parts], scenes)
    changes = {
        "medium": "screen" if addition.medium == "screen" else work.medium,
        "sources": (*work.sources, *addition.sources),
        "entities": entities,
        "real_people": tuple(dict.fromkeys((*work.real_people, *addition.real_people))),
        "releases": joined_releases([*work.releases, *addition.releases]),
        "background": (*work.background, *addition.background),
        "parts": tuple({part.id: part for part in (*used, *(work.parts if own else ()))}.values()),
        "scenes": scenes,
        "facts": (*work.facts, *facts),
    }
    return Work(**{name: getattr(work, name) for name in Work.model_fields} | changes)
