"""The parts of a message that may name another work, found by morphology. Nothing else is sent to a wiki."""

import re
from collections.abc import Callable, Container, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.search import cues
from sonna.search.lists import word_set
from sonna.search.wordvectors import word_vectors
from sonna.topic.installed import Known, is_proper

MAX_NAMES = 3
_MAX_CHARS = 30
_COMMON_WORDS = 4000
_QUOTED = re.compile(r"『([^『』\n]{2,30})』|「([^「」\n]{2,30})」")
_KATAKANA = re.compile(r"[ァ-ヶー・]{2,}")
_SPOKEN_OF = re.compile(
    r"って|[はも]\?|と(?:いう|か|似|同じ)|に(?:も|似|出|ハマ|はま)|の(?:ほう|方|話|アニメ|漫画|映画|原作|[ァ-ヶ]{2})|みたい|っぽ|"
    r"[もがはを]?(?:大?好き|すき|[観見][たてまる]|読[んみむ]|面白|おもしろ|知って|思い出)"
)
_JOINERS = ("の", "と", "・")
_HONORIFICS = ("さん", "くん", "君", "ちゃん", "先輩", "先生")

Run = list[Morpheme]


class UnknownName(NamedTuple):
    name: str
    proper: bool
    """It is surely a name, and may be a character's. Otherwise only a page of just this title counts."""


def unknown_names(text: str, known: Known, vocabulary: Container[str]) -> list[UnknownName]:
    """`text` is folded, and `vocabulary` has the words of the session's own work. The likeliest come first."""
    as_work = cues.has("work", text) or cues.has("medium", text)
    found = [UnknownName(hit[1] or hit[2], False) for hit in _QUOTED.finditer(text) if hit[1] or as_work]
    parts = morphemes(text)
    # Many titles are not nouns, or are in no dictionary, and show only by how they are spoken of.
    for run in _runs(parts, _may_be_in_a_title):
        for piece in (run, *_runs(run, lambda m: m.surface != "の")):
            if _SPOKEN_OF.match(text, piece[-1].end) and _is_foreign(piece, vocabulary):
                found.append(UnknownName(_text(piece), False))
    for run in _runs(parts, _is_nominal):
        for piece in (run, *_runs(run, lambda m: m.surface not in ("の", "と"))):
            if name := _name_in(piece):
                found.append(UnknownName(name, True))
            elif _is_foreign(piece, vocabulary) and (as_work or _looks_coined(piece)):
                found.append(UnknownName(_text(piece), False))
    # A dictionary takes many a character's name in katakana for a common noun.
    proper = {unknown.name for unknown in found if unknown.proper or _KATAKANA.fullmatch(unknown.name)}
    names = dict.fromkeys(unknown.name for unknown in found if 1 < len(unknown.name) <= _MAX_CHARS)
    return list(islice((UnknownName(name, name in proper) for name in names if name not in known), MAX_NAMES))


def _runs(parts: Run, belongs: Callable[[Morpheme], bool]) -> Iterator[Run]:
    for inside, group in groupby(parts, belongs):
        run = list(group)
        words = [at for at, m in enumerate(run) if m.surface not in _JOINERS]
        while words and run[words[-1]].pos[0] == "接頭辞":
            words.pop()
        if inside and words:
            yield run[words[0] : words[-1] + 1]


def _text(run: Run) -> str:
    return "".join(m.surface for m in run)


def _may_be_in_a_title(m: Morpheme) -> bool:
    if m.surface in _JOINERS:
        return True
    if m.normal in word_set("talk") or m.normal in ("方", "とこ", "所", "みたい") or m.pos[2] == "副詞可能":
        return False
    if m.pos[0] == "代名詞":
        return not m.surface.startswith(("そ", "あ", "こ", "ど", "な", "何", "私", "僕", "俺"))
    outside = ("助詞", "助動詞", "補助記号", "空白", "接続詞", "副詞", "連体詞")
    return (m.pos[0] not in outside or m.surface in ("っ", "や")) and not cues.has("medium", m.surface)


def _is_nominal(m: Morpheme) -> bool:
    return m.surface in _JOINERS or (m.pos[0] in ("名詞", "接頭辞", "接尾辞") and _may_be_in_a_title(m))


def _name_in(piece: Run) -> str | None:
    """The piece without its honorific, if it is one name."""
    if _is_an_acquaintance(piece) or any(m.surface in ("の", "と") for m in piece):
        return None
    if len(piece) > 1 and piece[-1].surface in _HONORIFICS and _KATAKANA.fullmatch(bare := _text(piece[:-1])):
        return bare
    return _text(piece) if any(map(is_proper, piece)) else None


def _is_an_acquaintance(piece: Run) -> bool:
    """田中さん is someone whom the viewer knows, and no wiki's business."""
    return any(m.pos[3] == "姓" for m in piece) and any(m.surface in _HONORIFICS for m in piece)


def _looks_coined(piece: Run) -> bool:
    return bool(_KATAKANA.fullmatch(_text(piece))) or any(m.unknown or is_proper(m) for m in piece)


def _is_foreign(piece: Run, vocabulary: Container[str]) -> bool:
    """Whether it is more than one everyday word, and more than things that any talk or this story has."""
    if _is_an_acquaintance(piece):
        return False
    new = [m.normal.lower() for m in piece if m.surface not in _JOINERS and m.normal.lower() not in vocabulary]
    rare = bool((word_vectors().ranks(new) > _COMMON_WORDS).any())
    if _KATAKANA.fullmatch(_text(piece)):
        return len(_text(piece)) >= 4 and (len(piece) > 1 or rare)
    odd = len(piece) > 2 and all(m.surface not in _JOINERS for m in piece) and bool(new)
    return len(piece) > 1 and (odd or rare)
