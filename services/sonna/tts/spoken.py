"""Text for speech. It differs from what is shown, and each of its characters remembers where it is from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from sonna.errors import TooLarge
from sonna.tts import romaji
from sonna.tts.lexicon import Lexicon

MAX_CHARS = 2000

_REWRITES = Path(__file__).parent / "data" / "rewrites.yaml"
_WITH_ITS_MARKS = re.compile(r"[^\x00-\x7fⅠ-ⅻ][\u3099\u309aﾞﾟ]?")
"""Roman numerals are left as they are: as plain letters they would be spelt out."""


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
        raise TooLarge(f"a line of {len(shown):,} characters is past the limit of {max_chars:,}: split it")
    spoken = _rewrite(Spoken(shown, tuple(range(len(shown)))), "pictures")
    spoken = spoken.replace(
        (*found.span(), plain)
        for found in _WITH_ITS_MARKS.finditer(spoken.text)
        if (plain := unicodedata.normalize("NFKC", found[0])) != found[0]
    )
    spoken = _rewrite(spoken, "markup")
    for lexicon in lexicons:
        spoken = spoken.replace(lexicon.find(spoken.text))
    spoken = _rewrite(spoken, "slang", "numbers", "words")
    return _rewrite(spoken.replace(romaji.find(spoken.text)), "pauses")


def _rewrite(spoken: Spoken, *stages: str) -> Spoken:
    for stage in stages:
        for pattern, said in _stages()[stage]:
            if pattern.search(spoken.text):
                spoken = spoken.replace((*found.span(), found.expand(said)) for found in pattern.finditer(spoken.text))
    return spoken


@cache
def _stages() -> dict[str, list[tuple[re.Pattern[str], str]]]:
    data = yaml.safe_load(_REWRITES.read_text(encoding="utf-8"))
    parts = data.pop("parts")
    del data["format"]

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{([a-z]+)\}", lambda name: parts[name[1]], pattern))

    return {stage: [(compiled(pattern), said) for pattern, said in rules] for stage, rules in data.items()}
