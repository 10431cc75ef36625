"""Puts documents together as one work."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sonna.canon.work import Fact, Scene, Work
from sonna.errors import Mistake
from sonna.importers.document import Document, Progress, Step
from sonna.importers.entities import entry_name, find_entities, real_people
from sonna.importers.facts import read_facts
from sonna.importers.labels import label_moments
from sonna.importers.parts import place_in_parts
from sonna.importers.profiles import introducing_facts, with_profiles
from sonna.importers.scenes import Stretch, name_scenes, stretches
from sonna.japanese.names import Names


def title_of(document: Document) -> str:
    """The work's title, without the qualifier that tells one wiki page from another."""
    return re.sub(r"(?<=.) \([^()]+\)$", "", document.source.title)


def _with_subject(scene: Scene, stretch: Stretch, names: Names) -> Scene:
    about = names.resolve(entry_name(stretch.section.title)) if stretch.section.role == "entry" else None
    return scene.model_copy(update={"about": about})


def assemble(documents: Sequence[Document], work_id: str, progress: Progress) -> Work:
    """The first document gives the title. The same documents always give the same work."""
    documents = [
        replace(document, source=document.source.model_copy(update={"id": f"src{number}"}))
        for number, document in enumerate(documents, 1)
    ]
    first = documents[0]
    found = stretches(documents)
    if not found:
        raise Mistake(f"{first.source.title} holds no story, characters or episodes: choose a source that does")
    progress(Step(stage="entities", text=f"Read {title_of(first)}: finding who is in its {len(found):,} scenes"))
    entities, pronoun = find_entities(documents, found)
    names = Names({alias: entity.name for entity in entities for alias in (*entity.aliases, entity.name)})
    parts, scenes = place_in_parts(name_scenes(found, names), found)
    work = Work(
        id=work_id,
        title=title_of(first),
        aliases=tuple(dict.fromkeys(first.aliases)),
        reading=first.reading,
        medium=first.medium,
        sources=tuple(document.source for document in documents),
        entities=tuple(entities),
        real_people=tuple(name for name in real_people(documents) if not names.resolve(name)),
        parts=tuple(parts),
        scenes=tuple(_with_subject(scene, stretch, names) for scene, stretch in zip(scenes, found, strict=True)),
    )
    work = _with(work, scenes=label_moments(work, found))
    work = with_facts(work, facts := read_facts(work, found, pronoun, progress))
    stated = {fact.text for fact in facts}
    facts += [fact for fact in introducing_facts(work, found) if fact.text not in stated]
    work = with_facts(work, facts)
    return _with(work, scenes=with_profiles(work, found, documents))


def _with(work: Work, **changes: object) -> Work:
    # Not `model_copy`, which would carry the cached digest over.
    return Work.model_validate({name: getattr(work, name) for name in Work.model_fields} | changes)


def with_facts(work: Work, facts: Sequence[Fact]) -> Work:
    return _with(work, facts=facts)
