"""The one way in which plays and subtitles are written down: 太郎「おはよう。」, a paragraph for each speech."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sonna.works.importers.words import LISTS
from sonna.works.work import Entity

MAX_SPEAKER_CHARS = 16

_SPEECH = re.compile(f"^([^「」。\n]{{1,{MAX_SPEAKER_CHARS}}})「([^」\n]+)」$", re.MULTILINE)
_INNER = str.maketrans("「」", "『』")
_NOBODY = re.compile(
    r"^(一同|全員|皆|みんな|[0-9０-９一二三四五六七八九十]+人|ナレーション|ナレーター|アナウンス|語り|[男女]性?|声|[?？]+)$"
    r"|.(たち|達|ら)$|[^A-Za-zＡ-Ｚａ-ｚ][A-ZＡ-Ｚ0-9０-９]$|[^ぁ-ん][と、・＆&][^ぁ-んァ-ヶ]|の声$"
)


def speech(speaker: str, words: str) -> str:
    """`speaker` is empty where the source does not say who speaks."""
    return f"{speaker}「{words.translate(_INNER)}」"


def speeches(text: str) -> Iterator[tuple[str, str]]:
    """The speaker and the words of each whole speech that has a speaker."""
    return ((found[1], found[2]) for found in _SPEECH.finditer(text))


def speakers_of(labels: Iterable[str], aliases: Mapping[str, Sequence[str]]) -> tuple[Entity, ...]:
    """The characters behind the speeches' labels, without choruses, announcers and numbered extras."""
    return tuple(
        Entity(name=name, kind="animal" if name in LISTS["animals"] else "person", aliases=tuple(aliases.get(name, ())))
        for name, _ in Counter(labels).most_common(200)
        if name and (name in aliases or not _NOBODY.search(name))
    )
