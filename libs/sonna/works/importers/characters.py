"""A story's characters, completed from its own text: speakers, narrators, and those that it only names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sonna.japanese.morphemes import homographs
from sonna.japanese.names import Names
from sonna.japanese.slurs import has_slur
from sonna.works.importers.discovery import first_person, is_proper, scale_of
from sonna.works.importers.document import Document
from sonna.works.importers.entities import NARRATOR, Pronoun, real_people
from sonna.works.importers.joining import joined_entities, short_names
from sonna.works.importers.kana import KANA, katakana
from sonna.works.importers.namings import Named, kind_of, read_namings, sole_bearers
from sonna.works.importers.narrators import chapter_narrators, narrator_s_name
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS
from sonna.works.work import Entity

_BEINGS = ("person", "animal")
_MAX_NAMED = 30
_KIN = LISTS["kin"] | LISTS["ties"]
_POLITE = re.compile(f"(?<=.)({'|'.join(sorted(LISTS['honorifics']))}|先輩)$")


def _names(entities: Sequence[Entity]) -> Names:
    return Names({alias: entity.name for entity in entities for alias in (*entity.aliases, entity.name)})


def _united(entities: Sequence[Entity], name: str, other: str) -> list[Entity]:
    """The entity `other` becomes a part of `name`, which takes the more central of their places."""
    both = {entity.name: entity for entity in entities if entity.name in (name, other)}
    if len(both) < 2:
        return list(entities)
    one = both[name].model_copy(update={"aliases": (*both[name].aliases, other, *both[other].aliases)})
    first, second = both
    return [one if entity.name == first else entity for entity in entities if entity.name != second]


def _with_named(entities: list[Entity], namings: dict[str, Named], title: str, scale: int) -> list[Entity]:
    known = {entity.name: entity for entity in entities}
    named: list[Entity] = []
    for name, naming in sorted(namings.items(), key=lambda item: -item[1].mentions):
        if name in known:
            if known[name].kind == "thing" and (naming.is_introduced or (naming.calls > 1 and not homographs(name))):
                known[name] = known[name].model_copy(update={"kind": "person"})
        elif len(named) < _MAX_NAMED and (kind := kind_of(naming, title, scale)):
            named.append(Entity(name=name, kind=kind, source=naming.source))
    return joined_entities(list(known.values()), named)


def _plainer(name: str) -> tuple[str, ...]:
    """The name without its honorifics: 太郎 of 太郎さん, 父 of お父さん and 父親."""
    bare = _POLITE.sub("", name)
    return bare, bare.removeprefix("お") if bare != name else re.sub("(?<=^[父母])親$", "", name)


def _without_doubles(entities: list[Entity], namings: dict[str, Named], scale: int) -> list[Entity]:
    """One person under two names becomes one entity. Only a short story is sure to have one 盗賊 or one 下女."""
    beings = [entity.name for entity in entities if entity.kind in _BEINGS]
    names = _names(entities)
    for name in beings:
        if name in namings and (other := names.resolve(namings[name].same_as or "")) in beings:
            entities = _united(entities, other or "", name)
        elif other := next((n for form in _plainer(name) if (n := names.resolve(form)) in beings and n != name), None):
            entities = _united(entities, other, name)
    bearers = sole_bearers(namings, beings)
    bearers |= {name.removesuffix(a): name for name in beings for a in _aliases(entities, name)}
    for role, name in bearers.items() if scale == 1 else ():
        entities = _united(entities, name, role)
    return entities


def _with_short_names(entities: list[Entity], namings: dict[str, Named]) -> list[Entity]:
    """太郎 means 太郎さん, and 山田太郎 where the story calls him so, unless it could mean another as well."""
    shorts = {one.name: {name for name in short_names(one) if name in namings} for one in entities}
    for one in entities:
        if one.kind == "person" and 1 < len(bare := _POLITE.sub("", one.name)) < len(one.name) and is_proper(bare):
            shorts[one.name].add(bare)
    # The dictionary has 王様 as one word, in which 王 would not be found.
    for name in (name for name in namings if _POLITE.search(name) and homographs(name)):
        shorts.get(next((form for form in _plainer(name) if form in shorts), ""), set()).add(name)
    bearers = Counter(name for one in entities for name in {one.name, *one.aliases, *shorts[one.name]})
    return [
        one.model_copy(update={"aliases": (*one.aliases, *sorted(more))})
        if (more := {name for name in shorts[one.name] if bearers[name] == 1} - {*one.aliases})
        else one
        for one in entities
    ]


def _aliases(entities: Sequence[Entity], name: str) -> Iterator[str]:
    """Those that the name ends in, after a title: ジョン of 船長ジョン."""
    return (alias for one in entities if one.name == name for alias in one.aliases if name.endswith(alias))


def _spellings(entity: Entity) -> Iterator[str]:
    """How a viewer may type a name that the story writes in kanji."""
    if (modern := re.sub("^御", "お", entity.name)) != entity.name:
        yield from (modern, re.sub("様$", "さま", modern))
    if entity.reading and len(entity.reading) > 2 and not homographs(entity.name):
        hiragana = "".join(chr(ord(char) - 0x60) if "ァ" <= char <= "ヶ" else char for char in entity.reading)
        yield from (
            kana for kana in (entity.reading, hiragana) if not any(p[1] != "固有名詞" for p in homographs(kana))
        )


def _spelt(entity: Entity, readings: dict[str, str]) -> Entity:
    if entity.kind not in _BEINGS:
        return entity
    if not entity.reading and entity.name[1:] and KANA.fullmatch(ruby := readings.get(entity.name, "")):
        entity = entity.model_copy(update={"reading": katakana(ruby)})
    return entity.model_copy(update={"aliases": tuple(dict.fromkeys((*entity.aliases, *_spellings(entity))))})


def story_characters(
    entities: list[Entity], pronoun: Pronoun | None, documents: Sequence[Document], found: Sequence[Stretch]
) -> tuple[list[Entity], list[Pronoun | None]]:
    """The entities, and the standing pronoun of each stretch."""
    story = [stretch for stretch in found if stretch.section.role == "story"]
    if not story:
        return entities, [pronoun] * len(found)
    title, scale, source = documents[0].source.title, scale_of(story), story[0].source
    given = [one.model_copy(update={"source": d.source.id}) for d in documents for one in d.speakers]
    narrators = chapter_narrators(story)
    given += [Entity(name=narrator.name, kind="person", source=source) for narrator in narrators.values()]
    if narrators and pronoun and not first_person([s for s in story if s.section.title not in narrators], None):
        entities, pronoun = [entity for entity in entities if entity.name != pronoun.name], None
    entities = joined_entities(joined_entities([], given), entities)
    namings = read_namings(story, _names(entities))
    entities = _with_short_names(
        _without_doubles(_with_named(entities, namings, title, scale), namings, scale), namings
    )
    people = [entity.name for entity in entities if entity.kind == "person"]
    if pronoun and pronoun.name == NARRATOR and (own := narrator_s_name(story, pronoun.word, title, people)):
        entities, pronoun = _united(entities, own, NARRATOR), Pronoun(pronoun.word, own)

    def centrality(entity: Entity) -> tuple[bool, bool, int]:
        mentions = sum(namings[name].mentions for name in {entity.name, *entity.aliases} if name in namings)
        return entity.kind not in _BEINGS, not (pronoun and entity.name == pronoun.name), -mentions

    real = {"".join(name.split()) for name in real_people(documents)}
    readings = {word: kana for document in documents for word, kana in document.readings.items()}
    kept = [one for one in entities if one.name not in real and not has_slur(one.name)]
    if speakers := {one.name for document in documents for one in document.speakers}:
        # In a script, 「兄さん」 is only what one speaker calls another.
        kept = [one for one in kept if one.name in speakers or not _KIN.intersection(_plainer(one.name))]
    taken = {name for entity in kept for name in (entity.name, *entity.aliases)}
    entities = []
    for entity in sorted(kept, key=centrality):
        spelt = _spelt(entity, readings)
        more = [name for name in spelt.aliases[len(entity.aliases) :] if name not in taken]
        taken.update(more)
        entities.append(spelt.model_copy(update={"aliases": (*entity.aliases, *more)}))
    names = _names(entities)
    tellers = {title: Pronoun(one.word, name) for title, one in narrators.items() if (name := names.resolve(one.name))}
    return entities, [tellers.get(stretch.section.title, pronoun) for stretch in found]
