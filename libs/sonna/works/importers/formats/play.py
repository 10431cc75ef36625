"""Plays and screenplays. They come in any text format, and are known by their shape: a few names open most lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.document import Document, Section
from sonna.works.importers.formats.script import speakers_of, speech
from sonna.works.importers.words import LISTS

_LINE = re.compile(r"([^\s「」『』（）()、。！？：:…―]{1,12})(?:[ 　\t]+|\s?[：:]\s*|(?=[「（]))(.+)")
_CAST_HEADING = re.compile(r"[【〔]?(登場)?人\s*物[】〕]?|配役|登場する人々?")
_SETTING = re.compile(r"(時|時代|とき|所|処|場所|ところ|舞台|情景|場面)(?:[\s：:]+(.+))?")
_CURTAIN = re.compile(r"[―─\-（(\s]*(幕|終|了|暗転)[―─\-）)。\s]*")
_AGE = re.compile(r"[0-9０-９一二三四五六七八九十]+[歳才].{0,3}")
_TIE = re.compile(r"(?:その|其の?|同|彼らの|彼等の|彼の|彼女の)\s*(.+)")
_MIN_SPEECHES = 6
_MAX_CAST = 100


@dataclass(frozen=True, slots=True)
class _Member:
    """A line of the cast list: 「その弟　次郎　二十歳」."""

    name: str
    role: str
    tied: bool
    """Whether `role` is a tie to the head of the list."""
    age: str


def speaker_labels(lines: Sequence[str]) -> Counter[str]:
    """The speakers' labels, with their counts. It is empty unless the lines are a script's."""
    counts = Counter(found[1] for line in lines if (found := _LINE.fullmatch(line)))
    # Prose opens lines alike too, but with a particle: 太郎は「…」と言った。
    names = Counter(
        {
            name: count
            for name, count in counts.most_common(10 * _MAX_CAST)
            if not name.endswith(("は", "が")) and (morphemes(name)[-1].pos[0] != "助詞" or count > len(lines) / 8)
        }
    )
    regular = [count for count in names.values() if count > 2]
    return names if regular[1:] and sum(regular) >= max(_MIN_SPEECHES, 0.4 * len(lines)) else Counter()


def _member(line: str, labels: Collection[str]) -> _Member | None:
    words = [word for word in re.split(r"[\s（）()、，…：:]+", line) if word]
    age = next((word for word in words if _AGE.fullmatch(word)), "")
    if not (words := [word for word in words if word != age]):
        return None
    roles = LISTS["kin"] | LISTS["people"]
    named = [word for word in words if not _TIE.fullmatch(word) and word not in roles] or words
    name = next((word for word in named if word in labels), named[0])
    role = "".join(word for word in words if word != name)
    tie = _TIE.fullmatch(role)
    return _Member(name, tie[1] if tie else role, bool(tie), age) if len(name) <= 16 else None


def _take_cast(lines: list[str], labels: Collection[str]) -> list[_Member]:
    """Takes the cast list out of the lines that open a play."""
    start = next((at for at, line in enumerate(lines[:20]) if _CAST_HEADING.fullmatch(line)), None)
    if start is None:
        return []
    end = start + 1
    while end < min(len(lines), start + _MAX_CAST) and not (
        _SETTING.fullmatch(lines[end]) or re.search("[。！？「]|^[（(]", lines[end])
    ):
        end += 1
    members = [member for line in lines[start + 1 : end] if (member := _member(line, labels))]
    del lines[start:end]
    return members


def _names(cast: Sequence[_Member], labels: Collection[str]) -> dict[str, list[str]]:
    """Each member's name as the lines have it, with the others that mean the member alone: 山田太郎, 父."""
    roles = Counter(member.role for member in cast)
    names = {}
    for member in cast:
        short = [label for label in labels if len(label) > 1 and label not in roles and label in member.name]
        name = member.name if member.name in labels else max(short, key=len, default=member.name)
        by_role = member.role in labels and roles[member.role] == 1
        names[name] = [member.name] * (name != member.name) + [member.role] * by_role
    return names


def _profiles(cast: Sequence[_Member], names: Sequence[str]) -> Iterator[Section]:
    for member, name in zip(cast, names, strict=False):
        role = f"{names[0]}の{member.role}" if member.tied else member.role
        told = f"{role}。" * bool(role) + f"年齢は{member.age}。" * bool(member.age)
        yield Section("entry", name, (told,) if told else (), "person")


def as_play(document: Document) -> Document:
    """The document with its speeches, directions and cast list told apart; or unchanged, if it is no play."""
    chapters = [list(section.paragraphs) if section.role == "story" else [] for section in document.sections]
    labels = speaker_labels([line for lines in chapters for line in lines])
    if not labels:
        return document
    for section, lines in zip(document.sections[:3], chapters, strict=False):
        if lines and _CAST_HEADING.fullmatch(section.title):
            lines.insert(0, section.title)
    cast = next(filter(None, (_take_cast(lines, labels) for lines in chapters[:3])), [])
    labels = speaker_labels([line for lines in chapters for line in lines]) or labels
    names = _names(cast, labels)
    canonical = {other: name for name, others in names.items() for other in (name, *others)}
    spoke: list[str] = []

    def rewritten(line: str) -> str:
        if setting := _SETTING.fullmatch(line):
            return setting[2] or ""
        found = _LINE.fullmatch(line)
        if found and found[1] in labels and (labels[found[1]] > 1 or found[2][-1] in "。！？」"):
            label = found[1].removesuffix("の声")
            spoke.append(canonical.get(label, label if label in labels else found[1]))
            return speech(spoke[-1], re.sub(r"^(（[^）]*）)?「(.*)」$", r"\1\2", found[2]))
        direction = "" if _CURTAIN.fullmatch(line) else re.sub(r"^[（(]([^（(]*)[）)]$", r"\1", line)
        return direction + "。" * bool(re.search(r"\w$", direction))

    sections = [
        replace(section, paragraphs=tuple(filter(None, map(rewritten, lines))), script=True)
        if section.role == "story"
        else section
        for section, lines in zip(document.sections, chapters, strict=True)
    ]
    kept = (section for section in sections if section.paragraphs or section.role != "story")
    return replace(
        document,
        sections=(*kept, *_profiles(cast, list(names))),
        speakers=speakers_of([*spoke, *names], names),
        keeps_paragraphs=False,
    )
