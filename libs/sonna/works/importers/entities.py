"""A work's entities: those that its sources list, and those found in its text, with aliases and readings."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.article_cast import with_passing
from sonna.works.importers.candidates import BEINGS, COMMON, HONORIFIC, Candidate, Text, merge
from sonna.works.importers.discovery import discover, first_person, pair
from sonna.works.importers.document import Document, Section
from sonna.works.importers.kana import KANA, katakana
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import NARRATOR_ALIAS, Entity

NARRATOR = "主人公"

_GLOSS = re.compile(r"[（(]([^（()）]*)[)）]")
_GLOSSED_WORD = re.compile(r"([一-龥々]{1,12})[（(]([ぁ-んァ-ヶー・ 　]{2,24})[)）]")
_MAX_LISTED = 1000


@dataclass(frozen=True, slots=True)
class Pronoun:
    """A word that means the same entity throughout a story's narration."""

    word: str
    name: str


def entry_name(title: str) -> str:
    """The name at the head of an entry, without its readings and second names."""
    name = re.split(r"[/／、]|\s[-–]\s", _GLOSS.sub("", title))[0].strip(" 　「」『』")
    return name if name.isascii() else re.sub(r"\s", "", name)


def _listed(section: Section, source: str, readings: dict[str, str]) -> Candidate | None:
    name = entry_name(section.title)
    if section.kind is None or not 0 < len(name) <= 24 or name in LISTS["vague"]:
        return None
    head, *others = re.split("[/／]", _GLOSS.sub("", section.title))
    parts = re.split(r"[\s・＝=]+", head.strip())
    for gloss in (g.strip() for glosses in _GLOSS.findall(section.title) for g in re.split("[、,/／]", glosses)):
        if (
            KANA.fullmatch(gloss)
            and not KANA.fullmatch(name)
            and (re.search("[ぁ-ん]", gloss) or section.kind != "thing")
        ):
            readings.setdefault(name, gloss)
            if len(sounds := re.split(r"[\s・]+", gloss)) == len(parts):
                readings.update(zip(parts, sounds, strict=True))
        elif not re.search("[:：]|版$|^声", gloss):
            others.append(gloss)
    others += [quoted or bare for quoted, bare in PATTERNS["other_name"].findall("".join(section.paragraphs[:2]))]
    called = PATTERNS["nickname"].findall("".join(section.paragraphs)) if section.kind == "person" else []
    others += [
        other for other in called if HONORIFIC.sub("", other).removeprefix("お") not in COMMON | LISTS["callings"]
    ]
    kind = section.kind
    if kind == "thing" and len(name) > 2:
        kind = (
            "place" if PATTERNS["place_ending"].search(name) else "group" if name.endswith(("族", "団", "軍")) else kind
        )
    names = [other.strip() for other in others if 1 < len(other.strip()) <= 24]
    return Candidate([name], kind, source, names, parts if kind == "person" and parts[1:] else [], listed=True)


def _of_given_names(readings: Mapping[str, str]) -> dict[str, str]:
    """山田太郎（やまだたろう） also says how 太郎 is read."""
    given = {}
    for name, reading in readings.items():
        family, sound = morphemes(name, "A")[0], katakana(reading)
        if family.end < len(name) and sound.startswith(family.reading):
            given[name[family.end :]] = sound.removeprefix(family.reading)
        elif len(sounds := re.split("[・ 　]", reading)) == 2 and family.end < len(name):
            given[name[family.end :]] = sounds[1]
    return given


def _reading(name: str, readings: Mapping[str, str]) -> str | None:
    """The reading that the sources give for the name, or for each of its words in kanji."""
    spelt = readings.get(name) or re.sub("[一-龥々]{2,}", lambda run: readings.get(run[0], run[0]), name)
    return katakana(spelt) if KANA.fullmatch(spelt) and not KANA.fullmatch(name) else None


def real_people(documents: Sequence[Document]) -> list[str]:
    """The authors, staff and actors that the documents name, in the order of their first mention."""
    named = (name for document in documents for name in (document.source.author, *document.real_people))
    return list(dict.fromkeys(name for name in named if name))


def find_entities(documents: Sequence[Document], found: Sequence[Stretch]) -> tuple[list[Entity], Pronoun | None]:
    """The entities, the most central first, and the story's standing pronoun if it has one. No two share a name."""
    text = Text("\n".join(passage for stretch in found for passage in stretch.passages))
    readings = dict(_GLOSSED_WORD.findall(text.whole)[::-1])
    readings = _of_given_names(readings) | readings
    for document in documents:
        readings |= document.readings
    entries = [_listed(s.section, s.source, readings) for s in found if s.section.role == "entry"]
    candidates = [candidate for candidate in entries if candidate][:_MAX_LISTED]
    telling = [
        stretch
        for stretch in found
        if stretch.section.role in ("story", "plot", "episode") and stretch.section.paragraphs
    ]
    marked = {name for document in documents for name in (*document.marked, document.source.title)}
    real = {re.sub(r"\s", "", name) for name in real_people(documents)}
    discovered = discover(telling or found, marked)
    candidates += [Candidate([name], kind, source) for name, kind, source in discovered if name not in real]
    candidates = merge(with_passing(candidates, documents, found, real, text), text)

    entities = []
    weight: Counter[str] = Counter()
    for place, candidate in enumerate(candidates):
        uses = {form: text.standing_alone(form) for form in candidate.forms}
        # A count of 太郎 includes each 山田・太郎, so the shorter form must be used on its own to win.
        name = max(candidate.forms, key=lambda form: uses[form] - sum(uses[f] for f in uses if f.endswith(f"・{form}")))
        aliases = tuple(dict.fromkeys(form for form in (*candidate.forms, *candidate.other_names) if form != name))
        entities.append(
            Entity(
                name=name,
                kind=candidate.kind,
                aliases=aliases,
                reading=_reading(name, readings),
                source=candidate.source,
            )
        )
        weight[name] = sum(uses.values()) + (max(10 - place, 2) if candidate.listed else 0)
    entities.sort(key=lambda entity: (entity.kind not in BEINGS, -weight[entity.name]))

    pronoun = first_person(found, entities[0].name if entities else None)
    if pronoun:
        names = [pronoun] * (pronoun in LISTS["quaint_first_persons"]) + [NARRATOR, NARRATOR_ALIAS]
        entities = [entity for entity in entities if not {entity.name, *entity.aliases} & set(names)]
        entities.insert(0, Entity(name=names[0], kind="person", aliases=tuple(names[1:]), source=found[0].source))
        return entities, Pronoun(pronoun, names[0])
    two = pair(found, [entity.name for entity in entities])
    return entities, Pronoun("二人", two) if two else None
