"""Puts documents together as one work."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, groupby

from sonna.errors import Mistake
from sonna.japanese.names import Names
from sonna.works.importers.characters import story_characters
from sonna.works.importers.document import Document, Progress, Step
from sonna.works.importers.entities import entry_name, find_entities, real_people
from sonna.works.importers.facts import read_facts
from sonna.works.importers.full_names import with_full_names
from sonna.works.importers.joining import free_ids, joined, joined_entities, joined_releases
from sonna.works.importers.labels import label_moments
from sonna.works.importers.parts import place_in_parts
from sonna.works.importers.profiles import introducing_facts, with_profiles
from sonna.works.importers.scenes import Stretch, name_scenes, stretches
from sonna.works.importers.story_labels import label_story
from sonna.works.importers.words import LISTS
from sonna.works.work import Fact, Scene, Work


def title_of(document: Document) -> str:
    """The work's title, without the qualifier that tells one wiki page from another."""
    return re.sub(r"(?<=.) \([^()]+\)$", "", document.source.title)


def _with_subject(scene: Scene, stretch: Stretch, names: Names) -> Scene:
    about = names.resolve(entry_name(stretch.section.title)) if stretch.section.role == "entry" else None
    return scene.model_copy(update={"about": about})


def _is_subtitles(document: Document) -> bool:
    return document.source.kind == "subtitles"


def in_order(documents: Sequence[Document]) -> list[Document]:
    """Subtitles go last, by season and episode, and those without a number after them."""

    def place(document: Document) -> tuple[float, ...]:
        numbers = [division.number or 0 for division in document.sections[0].within]
        return (1, *numbers)[-2:] if numbers else (math.inf,)

    return [*filterfalse(_is_subtitles, documents), *sorted(filter(_is_subtitles, documents), key=place)]


def _as_cited(document: Document, source_id: str) -> Document:
    source = document.source
    is_story = any(section.role == "story" for section in document.sections)
    about = {
        "id": source_id,
        "title": f"{source.title} {document.sections[0].title}".strip() if _is_subtitles(document) else source.title,
        "kind": source.kind or ("story" if is_story else "summary"),
        "unread": document.unread,
    }
    cites = {"source": source_id}
    return replace(
        document,
        source=source.model_copy(update=about),
        releases=tuple(release.model_copy(update=cites) for release in document.releases),
        background=tuple(
            text.model_copy(update={"passages": tuple(each.model_copy(update=cites) for each in text.passages)})
            for text in document.background
        ),
    )


def assemble(documents: Sequence[Document], work_id: str, progress: Progress) -> Work:
    """The first document gives the title. The same documents always give the same work."""
    first, *further = [list(group) for _, group in groupby(in_order(documents), _is_subtitles)]
    work = _assembled(first, work_id, progress)
    for group in further:
        work = joined(work, _assembled(group, work_id, progress, work))
    return work


def additions_to(work: Work, documents: Sequence[Document], progress: Progress) -> list[Work]:
    """What further documents hold, ready to be `joined` to the work, one after the other."""
    additions = []
    for _, group in groupby(in_order(documents), _is_subtitles):
        additions.append(_assembled(list(group), work.id, progress, work))
        work = joined(work, additions[-1])
    return additions


def _assembled(documents: Sequence[Document], work_id: str, progress: Progress, beside: Work | None = None) -> Work:
    """`beside` is the work that it will join, whose names it uses."""
    first = documents[0]
    source_ids = free_ids("src", beside.source_by_id if beside else ())
    documents = [_as_cited(document, next(source_ids)) for document in documents]
    found = stretches(documents)
    if not found:
        raise Mistake(
            f"{first.source.title} holds no story, characters or episodes: choose a source that does",
            code="no_story",
            about=first.source.title,
        )
    progress(Step(stage="entities", text=f"Read {title_of(first)}: finding who is in its {len(found):,} scenes"))
    entities, pronouns = story_characters(*find_entities(documents, found), documents, found)
    entities = with_full_names(entities, documents)
    if beside:
        entities = joined_entities(beside.entities, [one for one in entities if one.name not in beside.real_people])
    names = Names({alias: entity.name for entity in entities for alias in (*entity.aliases, entity.name)})
    pronouns = [one and replace(one, name=names.resolve(one.name) or one.name) for one in pronouns]
    parts, scenes = place_in_parts(name_scenes(found, names), found)
    work = Work(
        id=work_id,
        title=title_of(first),
        aliases=tuple(dict.fromkeys(first.aliases)),
        reading=first.reading,
        medium=first.medium,
        volumes=first.volumes,
        sources=tuple(document.source for document in documents),
        entities=tuple(entities),
        real_people=tuple(name for name in real_people(documents) if not names.resolve(name)),
        releases=joined_releases([release for document in documents for release in document.releases]),
        background=tuple(text for document in documents for text in document.background),
        parts=tuple(parts),
        scenes=tuple(_with_subject(scene, stretch, names) for scene, stretch in zip(scenes, found, strict=True)),
    )
    work = _with(work, scenes=label_moments(work, found))
    work = _with(work, scenes=label_story(work, found))
    work = with_facts(work, facts := read_facts(work, found, pronouns, progress))
    stated = {fact.text for fact in facts}
    facts += [fact for fact in introducing_facts(work, found) if fact.text not in stated]
    # The first fact that says what someone is answers 「誰？」, which 「花子は女性だ。」 would not.
    facts.sort(key=lambda fact: fact.object in LISTS["ages"])
    work = with_facts(work, facts)
    # A viewer's 「主人公」 is the first entity, and an article may name the heroine more often.
    heroes = {
        fact.subject for fact in facts if fact.relation == "is" and re.match("(物語の)?主人公(で|$)", fact.object)
    }
    entities = sorted(work.entities, key=lambda entity: entity.name not in heroes)
    return _with(work, entities=entities, scenes=with_profiles(work, found, documents))


def _with(work: Work, **changes: object) -> Work:
    # Not `model_copy`, which would carry the cached digest over.
    return Work.model_validate({name: getattr(work, name) for name in Work.model_fields} | changes)


def with_facts(work: Work, facts: Sequence[Fact]) -> Work:
    return _with(work, facts=facts)
