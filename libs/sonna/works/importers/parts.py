"""A work's arcs, chapters and episodes, from the divisions that its sections lie in."""

from collections.abc import Sequence

from sonna.works.importers.document import Division
from sonna.works.importers.scenes import Stretch
from sonna.works.work import Part, Scene


def place_in_parts(scenes: Sequence[Scene], found: Sequence[Stretch]) -> tuple[list[Part], list[Scene]]:
    """The parts in the order of their first scenes, and the scenes with their `part`.

    Only a scene with a position is in a part, so that every part can serve as a spoiler limit.
    """
    parts: dict[tuple[str | None, Division], Part] = {}
    placed = []
    for scene, stretch in zip(scenes, found, strict=True):
        holder = None
        for division in stretch.section.within if stretch.positioned else ():
            if (holder, division) not in parts:
                parts[holder, division] = Part(
                    id=f"p{len(parts) + 1}",
                    kind=division.kind,
                    title=division.title,
                    number=division.number,
                    aliases=division.aliases,
                    within=holder,
                    episodes=division.episodes,
                )
            holder = parts[holder, division].id
        placed.append(scene.model_copy(update={"part": holder}))
    return list(parts.values()), placed
