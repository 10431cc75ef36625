"""Blocked words, matched however they are written: in either width, case or kana, or spaced out."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def is_blocked(words: tuple[str, ...], *texts: str) -> bool:
    """Whether any of `texts` holds a blocked word. A word of marks alone, such as an emoji, matches as it is."""
    if not words:
        return False
    lettered, others = _prepared(words)
    return any(_holds(letters(text), lettered) or _holds(text, others) for text in texts)


def _holds(text: str, words: Iterable[str]) -> bool:
    return any(word in text for word in words)


@lru_cache(maxsize=64)
def _prepared(words: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    pairs = [(word.strip(), letters(word)) for word in words if word.strip()]
    return tuple(plain for _, plain in pairs if plain), tuple(word for word, plain in pairs if not plain)


def letters(text: str) -> str:
    """Its letters and digits alone, in one width, case and kana."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_TO_HIRAGANA)
    return "".join(filter(str.isalnum, folded))
