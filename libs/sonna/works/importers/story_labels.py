"""Names each moment of a story's own text as a viewer would: 「妹の結婚式」, 「船長の登場」, 「鍵の話」.

A label is made of names and of words for things, places and events, so no word for a sort of person gets into one.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sonna.japanese.slurs import has_slur
from sonna.works.importers.document import Section
from sonna.works.importers.formats.chapters import split_heading
from sonna.works.importers.namings import is_a_role
from sonna.works.importers.narration import SPEECH
from sonna.works.importers.phrases import Chunk, chunks
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.senses import sense_of
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import Scene, Work

_CLAUSE = re.compile(r"[^。！？!?「」『』\n（）]+")
_VIVIDNESS = {"event": 1.8, "thing": 1.1, "place": 0.9, "animal": 1.0, "other": 0.6}
_BEINGS = ("person", "animal")
_MAX_CHARS = 16
_LEAST_WORTH = 1.0


@dataclass(slots=True)
class _Seen:
    """What one scene holds."""

    nouns: Counter[str] = field(default_factory=Counter)
    told: Counter[str] = field(default_factory=Counter)
    """The nouns and characters of its narration, as against its speech."""
    beings: Counter[str] = field(default_factory=Counter)
    owners: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """What stands before a noun, with の."""
    speeches: int = 0
    is_script: bool = False
    """A script's moment is short, and has no narration to repeat its nouns."""


def _sense(chunk: Chunk, work: Work) -> str | None:
    """A key of `_VIVIDNESS`, if the phrase is a thing that can be pictured."""
    if not chunk.is_noun or len(chunk.text) > 10:
        return None
    if name := work.names.resolve(chunk.text):
        kind = work.entity_by_name[name].kind
        return kind if kind in ("place", "thing") else None
    first, last = chunk.words[0], chunk.words[-1]
    unfit = any(word.pos[1] == "数詞" or word.pos[2] in ("副詞可能", "助数詞可能") for word in chunk.words)
    unfit = unfit or (last.pos[0] == "接尾辞" and len(last.surface) == 1 and "ぁ" <= last.surface <= "ん")
    unfit = unfit or first.pos[0] == "接尾辞" or (first.normal in LISTS["vague"] and len(first.surface) > 1)
    if unfit or {last.normal, last.surface} & LISTS["vague"] or re.fullmatch("[ぁ-ん]{1,2}", chunk.text) or chunk.name:
        return None
    if last.normal in LISTS["events"] or re.search("..[式会祭]$", chunk.text):
        return "event"
    sense = sense_of(last.normal)
    if sense in ("person", "body", "abstract") or PATTERNS["not_a_name"].search(chunk.text) or is_a_role(chunk.text):
        return None
    is_noun_alone = last.pos[1:3] in (("普通名詞", "一般"), ("普通名詞", "サ変可能")) or last.pos[0] == "接尾辞"
    if sense in ("thing", "place", "animal"):
        return sense if is_noun_alone else None
    return "other" if is_noun_alone and not chunk.text.startswith("御") else None


def _being(chunk: Chunk, work: Work) -> str | None:
    name = work.names.resolve(chunk.text)
    return name if name and work.entity_by_name[name].kind in _BEINGS else None


def _seen(stretch: Stretch, work: Work, senses: dict[str, str]) -> _Seen:
    narration = "".join(stretch.told)
    seen = _Seen(speeches=narration.count(SPEECH), is_script=stretch.section.script)
    for clause in _CLAUSE.findall("\n".join(stretch.passages)):
        parts, is_told = chunks(clause, work.names), clause in narration
        for at, chunk in enumerate(parts):
            if not chunk.is_noun or PATTERNS["simile"].match("".join(part.text for part in parts[at + 1 : at + 4])):
                continue
            if being := _being(chunk, work):
                seen.beings[being] += 1
                seen.told[being] += is_told
            elif sense := _sense(chunk, work):
                senses[chunk.text] = sense
                seen.nouns[chunk.text] += 1
                seen.told[chunk.text] += is_told
                if at > 1 and parts[at - 1].text == "の":
                    owner = parts[at - 2]
                    if said := _being(owner, work) or (_sense(owner, work) not in (None, "other") and owner.text):
                        seen.owners[chunk.text][said] += 1
    return seen


def _phrase(noun: str, seen: _Seen) -> str:
    """A noun with what tells it from others of its kind."""
    owner = max(seen.owners[noun], key=seen.owners[noun].__getitem__, default=None)
    phrase = f"{owner}の{noun}" if owner else noun
    return phrase if seen.told[noun] or noun.endswith("話") else f"{phrase}の話"


def _candidates(
    seen: _Seen, rarity: dict[str, float], senses: dict[str, str], met: set[str]
) -> Iterator[tuple[float, str]]:
    """A noun that turns up once is seldom what a scene is about, unless it is somebody's event: 「妹の結婚式」."""
    for noun, count in seen.nouns.items():
        is_owned = bool(seen.owners[noun])
        count += sum(n for other, n in seen.nouns.items() if noun in other != noun and len(noun) > 1)
        if count >= (1 if is_owned and senses[noun] == "event" else 2 if is_owned or len(noun) > 1 else 4):
            worth = (count + 0.5 * seen.told[noun]) ** 0.7 * rarity[noun] * _VIVIDNESS[senses[noun]]
            yield worth * (1.2 if is_owned else 1) * (0.7 if len(noun) == 1 else 1), _phrase(noun, seen)
        elif seen.is_script and len(noun) > 1 and senses[noun] != "other":
            yield _LEAST_WORTH + rarity[noun] / 10, _phrase(noun, seen)
    for being, count in seen.beings.items():
        if met and being not in met and seen.told[being] > 1 and being not in LISTS["animals"]:
            yield 2 + min(count, 8) * 0.5, f"{being}の登場"
    two = [name for name, _ in seen.beings.most_common(2) if seen.told[name] > 1]
    if two[1:] and seen.speeches > 2:
        yield _LEAST_WORTH + 0.5, f"{two[0]}と{two[1]}のやりとり"


def _chapter_s_name(stretch: Stretch) -> str | None:
    heading = stretch.section.within[-1] if stretch.section.within else None
    name = heading and (heading.aliases[0] if heading.aliases else split_heading(heading.title)[1])
    if not name or has_slur(name):
        return None
    return f"「{name}」" if re.search("[ぁ-ん。！？]$|\\s", name) else name


def _chapter_in_short(section: Section) -> str:
    if not section.within:
        return ""
    chapter = section.within[-1]
    if chapter.number is not None:
        return f"第{chapter.number}{'話' if chapter.kind == 'episode' else '章'}"
    return "" if has_slur(chapter.title) else chapter.title


def _by_its_place(at: int, of: int, chapter: str) -> str:
    place = "冒頭" if at == 0 else "終わり" if at == of - 1 else "前半" if 2 * at < of else "後半"
    return f"{chapter}の{place}" if chapter else place


def label_story(work: Work, found: Sequence[Stretch]) -> list[Scene]:
    """The work's scenes, with a label and a title for each moment of the story's own text."""
    scenes = list(work.scenes)
    senses: dict[str, str] = {}
    story = {at: _seen(stretch, work, senses) for at, stretch in enumerate(found) if stretch.section.role == "story"}
    spread = Counter(noun for seen in story.values() for noun in seen.nouns)
    rarity = {noun: 2 * math.log((len(story) + 1) / n) / math.log(len(story) + 1) for noun, n in spread.items()}
    sizes, passed = Counter(found[at].section.title for at in story), Counter[str]()
    met: set[str] = set()
    used: set[str] = set()
    for at, seen in story.items():
        section = found[at].section
        label = _chapter_s_name(found[at]) if sizes[section.title] == 1 else None
        title = section.title
        if not label:
            ranked = sorted(_candidates(seen, rarity, senses, met), reverse=True)
            fit = (one for worth, one in ranked if worth >= _LEAST_WORTH and len(one) <= _MAX_CHARS and one not in used)
            best = next((one for one in fit if not has_slur(one)), None)
            place = (passed[section.title], sizes[section.title])
            label = best or _by_its_place(*place, _chapter_in_short(section))
            title = f"{' '.join(part.title for part in section.within)} {best or _by_its_place(*place, '')}".strip()
        scenes[at] = scenes[at].model_copy(update={"title": title, "label": label})
        used.add(label)
        met |= {name for name in seen.beings if seen.told[name] > 1}
        passed[section.title] += 1
    return scenes
