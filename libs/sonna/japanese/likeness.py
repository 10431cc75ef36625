"""Which sentences bear most on a text. It needs no dictionary, so that rules can use it."""

import math
import re
from collections import Counter
from collections.abc import Sequence

_WORD = re.compile(r"[ァ-ヶー]{2,}|[一-龥々]+|[A-Za-z0-9]{2,}")
_KANJI = re.compile(r"[一-龥々]")
_KANA = re.compile(r"(?=([ぁ-ゖ]{3}))")
_KANA_WEIGHT = 0.3
_LATEST = 3
_MAX_CHARS = 600


def content_words(text: str) -> list[str]:
    """Runs of kanji, katakana or letters, in order."""
    return list(dict.fromkeys(_WORD.findall(text)))


def most_alike(sentences: Sequence[str], text: str, chars: int) -> list[int]:
    """The places of as many `sentences` as fit in `chars`, in order.

    The last few come first, then those that share the rarest words with `text`, and of equals the later.
    """
    text = text[-_MAX_CHARS:]
    # 何色 must find 色, 石ころ 石, and りんご itself.
    clues = dict.fromkeys(_KANA.findall(text), _KANA_WEIGHT)
    clues |= dict.fromkeys([*content_words(text), *_KANJI.findall(text)], 1.0)
    held = [[clue for clue in clues if clue in sentence] for sentence in sentences]
    holders = Counter(clue for own in held for clue in own)

    def rank(at: int) -> tuple[bool, float, int]:
        score = sum(clues[clue] * math.log(1 + len(sentences) / holders[clue]) ** 2 for clue in held[at])
        return at >= len(sentences) - _LATEST, round(score, 6), at

    chosen = []
    for at in sorted(range(len(sentences)), key=rank, reverse=True):
        if len(sentences[at]) <= chars:
            chosen.append(at)
            chars -= len(sentences[at])
    return sorted(chosen)
