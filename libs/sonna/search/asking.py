"""Whether a message asks for something, or only tells or supposes it. Its words alone mislead: 名前は太郎だっけ."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from sonna.japanese.classifier import Classifier, Features
from sonna.japanese.morphemes import morphemes
from sonna.search.cues import DATA

FILE = DATA / "asking.npz"
ASKS, TELLS = "asks", "tells"
_INTERROGATIVE = re.compile(
    "何|なん[てでとちぼやの]|(?<!ん)なに|誰|だれ|ど(な[たい]|ん[なく]|こ(?!まで[もで]|でも)|[うのれ]|っ?ち)|(?<![あこそ])いつ|なぜ|いく[つら]"
)
_WITH_AN_INTERROGATIVE, _WITHOUT, _SURELY = 0.08, 0.8, 0.95
_WEIGHT = 3
"""How many times an ending counts."""
_KEPT = ("何", "幾", "名前", "タイトル", "本名")


def _grammar(text: str) -> list[str]:
    """Runs of its words, most nouns by their part of speech alone, and its very last ones."""
    words = [
        each.pos[1] if each.pos[0] == "名詞" and each.normal not in _KEPT else each.normal for each in morphemes(text)
    ]
    pairs = list(map(" ".join, pairwise(words)))
    # With no interrogative, how it ends says whether a word is being tried or sought.
    asks = _INTERROGATIVE.search(text) is not None
    last = [word for word in words if word not in ("?", "。")][-2:]
    endings = [f"{asks} {' '.join(last[at:])} {n}" for at in range(3) for n in range(_WEIGHT)]
    return [*endings, *words, *pairs, *map(" ".join, zip(pairs, words[2:], strict=False)), " ".join(words[-5:]) + "$"]


FEATURES = Features(_grammar)


@cache
def classifier() -> Classifier:
    return Classifier(FILE, FEATURES)


@lru_cache(maxsize=64)
def _chance(text: str) -> float:
    return classifier().chances(text)[ASKS]


def may_ask(text: str) -> bool:
    """Of one that has a word with which something is asked for."""
    return _chance(text) >= (_WITH_AN_INTERROGATIVE if _INTERROGATIVE.search(text) else _WITHOUT)


def surely_asks(text: str) -> bool:
    return _chance(text) >= (_WITHOUT if _INTERROGATIVE.search(text) else _SURELY)
