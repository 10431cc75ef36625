"""Text for speech. It differs from what is shown, and each of its characters remembers where it is from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from sonna.errors import TooLarge
from sonna.tts import foreign, misreadings
from sonna.tts.lexicon import Lexicon, of_chat

MAX_CHARS = 2000

_REWRITES = Path(__file__).parent / "data" / "rewrites.yaml"
_WITH_ITS_MARKS = re.compile(r"[^\x00-\x7fⅠ-ⅻ][\u3099\u309aﾞﾟ]?")
"""Roman numerals are left as they are: as plain letters they would be spelt out."""
_AFTER_A_NUMBER = re.compile(r"(?<=\d) ?([A-Za-z]+)")


@dataclass(frozen=True, slots=True)
class Spoken:
    text: str
    sources: tuple[int, ...]
    """For each character of `text`, the offset of the shown character that it stands for. They never decrease."""

    def replace(self, changes: Iterable[tuple[int, int, str]]) -> "Spoken":
        """`changes` are (start, end, new text), in order and apart."""
        text: list[str] = []
        sources: list[int] = []
        at = 0
        for start, end, new in changes:
            text += self.text[at:start], new
            sources += self.sources[at:start]
            kept = self.text.find(new, start, end)
            if kept >= 0:
                sources += self.sources[kept : kept + len(new)]
            else:
                sources += (self.sources[start + ((end - start) * (n + 1) - 1) // len(new)] for n in range(len(new)))
            at = end
        return Spoken("".join(text) + self.text[at:], (*sources, *self.sources[at:])) if text else self


def for_speech(shown: str, lexicons: Iterable[Lexicon] = (), max_chars: int = MAX_CHARS) -> Spoken:
    """What is read aloud for `shown`: empty when nothing in it has a sound. An earlier lexicon wins."""
    if len(shown) > max_chars:
        raise TooLarge(
            f"a line of {len(shown):,} characters is past the limit of {max_chars:,}: split it", code="too_long_to_read"
        )
    spoken = _rewrite(Spoken(shown, tuple(range(len(shown)))), "pictures")
    spoken = spoken.replace(
        (*found.span(), plain)
        for found in _WITH_ITS_MARKS.finditer(spoken.text)
        if (plain := unicodedata.normalize("NFKC", found[0])) != found[0]
    )
    spoken = _rewrite(spoken, "markup")
    for lexicon in lexicons:
        spoken = spoken.replace(lexicon.find(spoken.text))
    spoken = _rewrite(spoken, "slang")
    spoken = spoken.replace(of_chat().find(spoken.text))
    spoken = _rewrite(spoken.replace(foreign.romanised(spoken.text)), "handles", "numbers")
    spoken = _rewrite(spoken.replace(_units(spoken.text)), "words")
    spoken = spoken.replace(misreadings.find(spoken.text))
    return _rewrite(spoken.replace(foreign.find(spoken.text)), "pauses")


def _rewrite(spoken: Spoken, *stages: str) -> Spoken:
    for stage in stages:
        for pattern, said in _stage(stage):
            if pattern.search(spoken.text):
                spoken = spoken.replace((*found.span(), found.expand(said)) for found in pattern.finditer(spoken.text))
    return spoken


def _units(text: str) -> Iterator[tuple[int, int, str]]:
    for found in _AFTER_A_NUMBER.finditer(text):
        if name := _data()["units"].get(found[1]):
            yield *found.span(), name


@cache
def _data() -> Any:
    return yaml.safe_load(_REWRITES.read_text(encoding="utf-8"))


@cache
def _stage(name: str) -> list[tuple[re.Pattern[str], str]]:
    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{([a-z]+)\}", lambda part: _data()["parts"][part[1]], pattern))

    return [(compiled(pattern), said) for pattern, said in _data()[name]]
