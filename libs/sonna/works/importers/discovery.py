"""Finds who and what a text is about, by what keeps turning up as a subject.

A named-entity recogniser misses most names of fiction, and many characters have none: the king, the cat.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sonna.japanese.morphemes import Morpheme, homographs, morphemes
from sonna.japanese.names import Names
from sonna.works.importers.passages import sentences
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.senses import sense_of
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import EntityKind

_MAX_FOUND = {"person": 50, "animal": 12, "group": 8, "place": 12, "thing": 12}
_KATAKANA = re.compile("[ァ-ヶー・]{2,}")

_ODD_NAME = re.compile("[^、はが]{2,4}(?=は)")
"""A nickname that the dictionary takes for a phrase shows itself by opening sentences."""
_INTRODUCTION = re.compile(f"({'|'.join(sorted(LISTS['kin'] | LISTS['people']))}|少年|少女|青年|戦士)(の|・|である)$")


@dataclass(slots=True)
class _Tally:
    mentions: int = 0
    subject: int = 0
    minded: int = 0
    """How often it was the subject of speaking, thinking or feeling."""
    as_verb: int = 0
    """How often する followed it, as it follows no name."""
    introduced: bool = False
    """Whether it was introduced as a person: 妹の花子, 少年・太郎."""
    words: tuple[Morpheme, ...] = ()
    source: str = ""


def _is_nominal(word: Morpheme) -> bool:
    return word.pos[0] in ("名詞", "接頭辞") or word.pos[:2] == ("接尾辞", "名詞的")


def _leads_in(word: Morpheme) -> bool:
    """Whether a noun is an adverb to the name after it, as in 今日太郎は."""
    return word.pos[2] in ("副詞可能", "助数詞可能") or word.normal in LISTS["vague"]


def _phrases(words: Sequence[Morpheme]) -> Iterator[tuple[int, int]]:
    """The spans of the runs of nouns."""
    start = 0
    while start < len(words):
        end = start
        while end < len(words) and _is_nominal(words[end]):
            end += 1
        if end > start:
            first = next(
                (at for at in range(end - 1, start, -1) if _leads_in(words[at - 1]) and words[at].pos[2] == "人名"),
                start,
            )
            first += first + 1 < end and words[first].pos[2] == "副詞可能"
            young = "".join(word.surface for word in words[end : end + 2]) == "の子"
            end += 2 * young
            yield words[first].start, words[end - 1].end
        start = max(end, start + 1)


def _tally(found: Sequence[Stretch], marked: Names) -> dict[str, _Tally]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for stretch in found:
        for sentence in sentences("\n".join(stretch.told)):
            words = morphemes(sentence[:500])
            minded_at = max((word.start for word in words[-6:] if word.normal in LISTS["acts_of_mind"]), default=-1)
            spans = [(mention.start, mention.end) for mention in marked.find(sentence[:500])]
            spans += [(a, b) for a, b in _phrases(words) if not any(start <= a and b <= end for start, end in spans)]
            if (head := _ODD_NAME.match(sentence)) and head.span() not in spans and words[0].pos[0] == "名詞":
                spans += [head.span()] * all(word.pos[0] != "助詞" for word in words if word.end <= head.end())
            for start, end in spans:
                tally = tallies[sentence[start:end]]
                if not tally.mentions:
                    tally.words = tuple(word for word in words if word.start < end and word.end > start)
                    tally.source = stretch.source
                tally.mentions += 1
                tally.as_verb += sentence.startswith(("して", "した", "する", "させ"), end)
                tally.introduced |= bool(_INTRODUCTION.search(sentence[max(start - 8, 0) : start]))
                if sentence.startswith(("は", "が"), end):
                    tally.subject += 1
                    between = "[はが]" if sentence[end] == "は" else "[はがと]|ので|から"
                    tally.minded += end < minded_at and not re.search(between, sentence[end + 1 : minded_at])
    return tallies


def _is_common(name: str) -> bool:
    return any(pos[1] == "普通名詞" for pos in homographs(name))


def _is_only_a_name(word: Morpheme) -> bool:
    foreign = _KATAKANA.fullmatch(word.surface)
    return bool(foreign or word.pos[1] == "固有名詞") and all(pos[1] == "固有名詞" for pos in homographs(word.surface))


@lru_cache(maxsize=4096)
def is_proper(name: str) -> bool:
    """Whether `name` may be a name, as against a common noun such as 妹."""
    return any(word.pos[1] == "固有名詞" or word.unknown for word in morphemes(name)) or bool(_KATAKANA.search(name))


def _could_be_a_name(name: str, words: Sequence[Morpheme]) -> bool:
    if {name, "".join(word.normal for word in words)} & (LISTS["vague"] | LISTS["first_persons"]) or len(name) > 14:
        return False
    return words[0].pos[0] != "接尾辞" and words[-1].pos[1] != "数詞" and not PATTERNS["not_a_name"].search(name)


def _kind(name: str, tally: _Tally, *, is_marked: bool, scale: int) -> EntityKind | None:
    """`scale` is how many mentions a name needs in a text of this length."""
    words, last = tally.words, tally.words[-1]
    if tally.mentions < scale or 3 * tally.as_verb >= tally.mentions or not _could_be_a_name(name, words):
        return None
    sense = None if last.pos[1] == "固有名詞" else sense_of(last.normal)
    foreign = bool(_KATAKANA.fullmatch(name)) and not _is_common(name)
    foreign = foreign and not (words[1:] and all(word.pos[1] == "普通名詞" and not word.unknown for word in words))
    proper = foreign or is_marked or any(map(_is_only_a_name, words))
    personal = last.pos[2] == "人名" or (
        words[0].pos[2] == "人名" and (is_marked or last.surface in LISTS["honorifics"])
    )
    minded = (
        tally.minded > (not proper and len(name) < 3)
        and tally.minded >= tally.subject / 12
        and tally.subject >= tally.mentions / 5
    )
    minded = minded or (tally.minded > 2 and tally.subject >= max(tally.mentions / 4, 5 * scale))
    acts = tally.subject >= (scale if proper else max(scale, 2))

    if {last.normal, words[0].normal if name.endswith("の子") else ""} & LISTS["animals"] and not personal:
        return "animal" if acts and (tally.minded or tally.subject > 2 * scale) else None
    human = bool({name, last.normal} & (LISTS["people"] | LISTS["kin"]) or (sense == "person" and tally.minded))
    if PATTERNS["person_ending"].search(name) and (sense in (None, "person") or last.pos[0] == "接尾辞"):
        human = True
    if (
        (proper or acts)
        and len(name) > 1
        and PATTERNS["group_ending"].search(name)
        and not (personal or _is_common(name))
    ):
        return "group" if tally.mentions > 1 or is_marked else None
    lifeless = sense not in (None, "person", "animal") and len(words) == 1 and tally.minded < 5
    # Characters are often named after things, in katakana. A thing is seldom the subject of half its sentences.
    if _KATAKANA.fullmatch(name) and tally.subject >= max(2 * scale, tally.mentions / 2) and sense != "place":
        return "person"
    titled = (proper and last.surface in LISTS["honorifics"] and tally.mentions > 1) or (foreign and tally.introduced)
    titled = titled or bool(human and len(name) > 2 and tally.mentions > 2 * scale and not _is_common(name))
    if (acts and human) or (minded and (acts or proper) and not lifeless) or titled:
        return "person"
    if not proper or (tally.mentions == 1 and not (is_marked or tally.subject)):
        return None
    if (
        last.pos[2] == "地名"
        or (not personal and PATTERNS["place_ending"].search(name))
        or sense_of(last.normal) == "place"
    ):
        return "place"
    if (personal and (foreign or is_marked or acts or PATTERNS["given_name"].search(name))) or human:
        return "person"
    if (foreign or is_marked) and acts and sense not in ("thing", "abstract", "event"):
        return "person"
    return "thing" if (foreign and tally.mentions > scale) or (is_marked and tally.mentions > 2) else None


def scale_of(found: Sequence[Stretch]) -> int:
    """How many mentions a name needs in a text of this length."""
    size = sum(len(text) for one in found for text in (one.passages if one.section.script else one.told))
    return 1 if size < 15_000 else 2 if size < 60_000 else 4


def discover(found: Sequence[Stretch], marked: Collection[str]) -> list[tuple[str, EntityKind, str]]:
    """Names with their kinds and sources, the most central first."""
    scale = scale_of(found)
    marked = {name for name in marked if 1 < len(name) <= 14 and is_proper(name)}
    tallies = _tally(found, Names({name: name for name in marked}))
    room = Counter(_MAX_FOUND)
    chosen = []
    for name, tally in sorted(tallies.items(), key=lambda item: -(item[1].subject * 2 + item[1].mentions)):
        kind = _kind(name, tally, is_marked=name in marked, scale=scale)
        if kind and room[kind]:
            room[kind] -= 1
            chosen.append((name, kind, tally.source))
    return chosen


def first_person(found: Sequence[Stretch], rival: str | None) -> str | None:
    """The pronoun by which a narrator takes part from the start. A character's monologue does not count."""
    told = [text for s in found if s.section.role == "story" and not s.in_letter for text in s.told]
    uses = {
        word: [index for index, text in enumerate(told) if re.search(f"(?<![一-龥]){word}は", text)]
        for word in sorted(LISTS["first_persons"])
    }
    word = max(uses, key=lambda word: len(uses[word]))
    others = sum(f"{rival}は" in text for text in told)
    throughout = len(uses[word]) > max(len(told) / 12, others / 4) and uses[word][0] <= max(1, len(told) / 20)
    return word if throughout else None


def pair(found: Sequence[Stretch], names: Sequence[str]) -> str | None:
    """Whom 「二人は」 means, in a story that opens on 「二人の旅人」 and calls them little else."""
    told = "".join(text for stretch in found if stretch.section.role == "story" for text in stretch.told)
    opening = re.match("二人の[^、。はが]{1,10}", told[max(told.find("二人"), 0) :][:20])
    if opening and told.count("二人は") > 2 * max((told.count(f"{name}は") for name in names), default=0):
        return next((name for name in names if opening[0].endswith(name)), None)
    return None
