"""A work's entities: those that its sources list, and those found in its text, with aliases and readings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from sonna.canon.work import Entity, EntityKind
from sonna.importers.discovery import discover, first_person, is_proper, pair
from sonna.importers.document import Document, Section
from sonna.importers.formats.credits import spellings
from sonna.importers.introductions import full_names, passing_characters
from sonna.importers.kana import KANA, katakana
from sonna.importers.scenes import Stretch
from sonna.importers.words import LISTS, PATTERNS
from sonna.japanese.morphemes import morphemes
from sonna.japanese.names import Names

NARRATOR = "主人公"

_GLOSS = re.compile(r"[（(]([^（()）]*)[)）]")
_GLOSSED_WORD = re.compile(r"([一-龥々]{1,12})[（(]([ぁ-んァ-ヶー・ 　]{2,24})[)）]")
_SECOND_NAME = re.compile(r"([一-龥々ァ-ヶー]{2,14})[（(]([一-龥々ァ-ヶー]{2,14})[)）]")
_HONORIFIC = re.compile(f"(?<=.)({'|'.join(sorted(LISTS['honorifics']))})$")
_COMMON = LISTS["people"] | LISTS["kin"] | LISTS["vague"] | LISTS["animals"] | LISTS["honorifics"]
_MAX_LISTED = 1000
_BEINGS = ("person", "animal")


@dataclass(frozen=True, slots=True)
class Pronoun:
    """A word that means the same entity throughout a story's narration."""

    word: str
    name: str


@dataclass(slots=True)
class _Draft:
    forms: list[str]
    """The ways to write its name, any of which may become the canonical one."""
    kind: EntityKind
    source: str
    other_names: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    listed: bool = False


def entry_name(title: str) -> str:
    """The name at the head of an entry, without its readings and second names."""
    name = re.split(r"[/／、]|\s[-–]\s", _GLOSS.sub("", title))[0].strip(" 　「」『』")
    return name if name.isascii() else re.sub(r"\s", "", name)


def _listed(section: Section, source: str, readings: dict[str, str]) -> _Draft | None:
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
        other for other in called if _HONORIFIC.sub("", other).removeprefix("お") not in _COMMON | LISTS["callings"]
    ]
    kind = section.kind
    if kind == "thing" and len(name) > 2:
        kind = (
            "place" if PATTERNS["place_ending"].search(name) else "group" if name.endswith(("族", "団", "軍")) else kind
        )
    names = [other.strip() for other in others if 1 < len(other.strip()) <= 24]
    return _Draft([name], kind, source, names, parts if kind == "person" and parts[1:] else [], listed=True)


def _standing_alone(form: str, text: str, after: str = "") -> int:
    """How often `form` is a word of its own in `text`, other than right after the character `after`."""
    joins = "ァ-ヶー" if re.match("[ァ-ヶ]", form) else "一-龥々"
    return len(
        re.findall(
            f"{re.escape(form)}(?<![{joins}{re.escape(after)}]{re.escape(form)})(?=[はがをのにともへやら、]|たち)", text
        )
    )


def _given_name(name: str, draft: _Draft, text: str) -> str | None:
    """The end of a name that has no spaces, where it is a name too: 太郎 in 山田太郎, ジョン in 船長ジョン."""
    first = morphemes(name, "A")[0]
    for start in range(1, len(name) - 1):
        tail = name[start:]
        if re.fullmatch("[ァ-ヶー]{2}|[ぁ-ん]{2}|[ -~]{2}", name[start - 1 : start + 1]) or tail in _COMMON:
            continue
        if is_proper(tail) or (first.pos[3] == "姓" and start == first.end):
            titled = name[:start] in LISTS["people"] and not draft.listed
            if titled or _standing_alone(tail, text, after=name[start - 1]) > 1:
                return tail
    return None


def _short_forms(draft: _Draft, text: str) -> Iterator[str]:
    """The parts of a name by which the text also calls its bearer."""
    name = draft.forms[0]
    bare = _HONORIFIC.sub("", name)
    familiar = is_proper(bare) or name.endswith(("様", "さま")) or (name.endswith("君") and len(bare) > 1)
    if bare != name and familiar and _standing_alone(bare, text):
        yield bare
    if draft.parts:
        # A first part that is a common noun may be a title, as in キャプテン・ジョン.
        is_title = all(word.pos[1] == "普通名詞" and not word.unknown for word in morphemes(draft.parts[0]))
        skip = is_title and not _standing_alone(draft.parts[0], text)
        yield from (part for part in draft.parts[skip:] if len(part) > 1)
    elif is_proper(bare) or draft.listed:
        first = morphemes(bare, "A")[0]
        if first.pos[3] == "姓" and 1 < first.end < len(bare) and _standing_alone(first.surface, text):
            yield first.surface
        if given := _given_name(bare, draft, text):
            yield given


def _merge(drafts: Sequence[_Draft], text: str) -> list[_Draft]:
    """Gives each short form to its one bearer, and folds in the drafts that were found under such a form."""
    shorts = [list(_short_forms(draft, text)) if draft.kind in _BEINGS else [] for draft in drafts]
    listed = {draft.forms[0] for draft in drafts if draft.listed}
    # 太郎君 and 太郎さん are one bearer of 太郎; 山田太郎 and 山田花子 are two of 山田.
    bearers: dict[str, set[str]] = {}
    for draft, forms in zip(drafts, shorts, strict=True):
        for form in forms:
            bearers.setdefault(form, set()).update({_HONORIFIC.sub("", draft.forms[0])} - {form})
    bearers = {form: own & listed or own for form, own in bearers.items()}
    owner: dict[str, _Draft] = {}
    merged: list[_Draft] = []
    for draft, forms in zip(drafts, shorts, strict=True):
        name = draft.forms[0]
        polite_for = None if draft.listed else _HONORIFIC.sub("", name)
        own = [form for form in forms if len(bearers[form]) <= 1 and (form not in listed or form == polite_for)]
        same = next((owner[form] for form in ([name] if draft.listed else [name, *own]) if form in owner), None)
        if same is None:
            merged.append(same := draft)
        elif draft.kind == "person" and not same.listed:
            same.kind = "person"
        same.forms += [form for form in (name, *own) if form not in same.forms and form not in owner]
        same.other_names = [n for n in dict.fromkeys(same.other_names + draft.other_names) if n not in listed]
        for form in (*same.forms, *same.other_names):
            owner.setdefault(form, same)
    for draft in merged:
        draft.other_names = [name for name in draft.other_names if owner[name] is draft]
    return merged


def _with_passing(
    drafts: list[_Draft], documents: Sequence[Document], found: Sequence[Stretch], real: set[str], text: str
) -> list[_Draft]:
    """Adds the characters whom an article names in passing. 「太郎（次郎）」 gives one of them another name."""
    if all(stretch.section.role == "story" for stretch in found):
        return drafts
    known = {
        form: draft for draft in reversed(_merge(deepcopy(drafts), text)) for form in draft.forms + draft.other_names
    }
    people = {form for form, draft in known.items() if draft.kind in _BEINGS}
    story = "".join(text for s in found if s.section.role in ("plot", "episode") for text in s.passages)
    real = real | {name for name in spellings(real) if name not in story}
    drafts = [draft for draft in drafts if draft.listed or draft.forms[0] not in real]
    for draft in drafts:
        draft.other_names = [name for name in draft.other_names if "".join(name.split()) not in real]
    passing = dict(passing_characters(found, documents, Names({form: form for form in known}), people))
    for draft in drafts:
        if draft.forms[0] in passing and draft.kind == "thing" and not draft.listed:
            draft.kind = "person"
        elif draft.kind == "person" and not draft.listed and draft.forms[0] not in passing:
            takes_part = re.search(f"{re.escape(draft.forms[0])}(?:[（(].{{1,20}}?[)）])?[^のへで]", text)
            draft.kind = "person" if takes_part else "thing"
    drafts = drafts + [
        _Draft([n], "person", source) for n, source in passing.items() if n not in known and n not in real
    ]
    of_people = tuple(f"の{name}" for name in people)
    for draft in drafts:
        # What others are said to be is a kind of people: 「太郎は鬼人で、」, 「鬼人の太郎」.
        uses = re.findall(f"{re.escape(draft.forms[0])}(.{{0,12}})", text) if not draft.listed else []
        of_others = sum(use.startswith(("で", "。")) or use.startswith(of_people) for use in uses)
        if (draft.kind == "person" and of_others > max(2, len(uses) / 5)) or (
            draft.kind == "person" and not draft.listed and re.fullmatch("[A-Z]{3,}", draft.forms[0])
        ):
            draft.kind = "group"
    unlisted = {draft.forms[0]: draft for draft in drafts if draft.kind == "person" and not draft.listed}
    for part, bearers in full_names(documents).items():
        if part in unlisted and len(bearers) == 1 and not bearers & {*known, *passing, *real}:
            unlisted[part].other_names += bearers
    for name, other in _SECOND_NAME.findall(text):
        bearer = next((unlisted[name[at:]] for at in range(len(name)) if name[at:] in unlisted), None)
        if bearer and (same := unlisted.get(other)) and same is not bearer:
            bearer.other_names.append(unlisted.pop(other).forms[0])
            drafts = [draft for draft in drafts if draft is not same]
    return drafts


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
    text = "\n".join(passage for stretch in found for passage in stretch.passages)
    readings = dict(_GLOSSED_WORD.findall(text)[::-1])
    readings = _of_given_names(readings) | readings
    for document in documents:
        readings |= document.readings
    entries = [_listed(s.section, s.source, readings) for s in found if s.section.role == "entry"]
    drafts = [draft for draft in entries if draft][:_MAX_LISTED]
    telling = [
        stretch
        for stretch in found
        if stretch.section.role in ("story", "plot", "episode") and stretch.section.paragraphs
    ]
    marked = {name for document in documents for name in (*document.marked, document.source.title)}
    real = {re.sub(r"\s", "", name) for name in real_people(documents)}
    discovered = discover(telling or found, marked)
    drafts += [_Draft([name], kind, source) for name, kind, source in discovered if name not in real]
    drafts = _merge(_with_passing(drafts, documents, found, real, text), text)

    entities = []
    weight: Counter[str] = Counter()
    for place, draft in enumerate(drafts):
        uses = {form: _standing_alone(form, text) for form in draft.forms}
        # A count of 太郎 includes each 山田・太郎, so the shorter form must be used on its own to win.
        name = max(draft.forms, key=lambda form: uses[form] - sum(uses[f] for f in uses if f.endswith(f"・{form}")))
        aliases = tuple(dict.fromkeys(form for form in (*draft.forms, *draft.other_names) if form != name))
        entities.append(
            Entity(name=name, kind=draft.kind, aliases=aliases, reading=_reading(name, readings), source=draft.source)
        )
        weight[name] = sum(uses.values()) + (max(10 - place, 2) if draft.listed else 0)
    entities.sort(key=lambda entity: (entity.kind not in _BEINGS, -weight[entity.name]))

    pronoun = first_person(found, entities[0].name if entities else None)
    if pronoun:
        names = [pronoun] * (pronoun in LISTS["quaint_first_persons"]) + [NARRATOR, "語り手"]
        entities = [entity for entity in entities if not {entity.name, *entity.aliases} & set(names)]
        entities.insert(0, Entity(name=names[0], kind="person", aliases=tuple(names[1:]), source=found[0].source))
        return entities, Pronoun(pronoun, names[0])
    two = pair(found, [entity.name for entity in entities])
    return entities, Pronoun("二人", two) if two else None
