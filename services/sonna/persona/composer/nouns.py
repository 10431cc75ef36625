"""The noun phrases of a viewer's words that may be said back to them."""

import re

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.persona.composer import stock

_MAX_ECHO_CHARS = 12
_SCRAP = re.compile("[ぁ-ん]{1,2}")
_TITLE = re.compile("[ァ-ヶー・]{5,}")


def _is_noun(word: Morpheme) -> bool:
    return word.pos[0] == "名詞" and word.pos[1] in ("普通名詞", "固有名詞")


def _is_empty(word: Morpheme) -> bool:
    empty = stock.sign("empty_words")
    return bool(empty.fullmatch(word.normal) or empty.fullmatch(word.surface))


def _joins(word: Morpheme, run: list[Morpheme]) -> bool:
    """Whether the word belongs to the noun phrase. 今日 and 昨日 belong to none: 今日ラーメン食べた."""
    if word.pos[0] == "接頭辞" or (run and (word.pos[:2] == ("接尾辞", "名詞的") or word.pos[2] == "助数詞可能")):
        return True
    return _is_noun(word) and (word.pos[2] not in ("副詞可能", "助数詞可能") or word.surface in "朝昼夜春夏秋冬")


def nouns(text: str) -> list[tuple[str, str]]:
    """The noun phrases that are fit to be said back, in order, each with the word that follows it."""
    found: list[tuple[str, str]] = []
    run: list[Morpheme] = []
    for word in [*morphemes(text), None]:
        if word and _joins(word, run):
            run.append(word)
            continue
        phrase = "".join(part.surface for part in run)
        if (
            any(_is_noun(part) and not _is_empty(part) for part in run)
            and is_sayable(phrase)
            and not _SCRAP.fullmatch(phrase)
        ):
            found.append((phrase, word.surface if word else ""))
        run = []
    return found


def topic(text: str) -> str:
    """What a sentence is about, in a word or two. Empty if it has no such word."""
    found = nouns(text)
    marked = [phrase for phrase, after in found if after in ("が", "を", "って", "は", "に", "で", "とか", "も", "の")]
    titles = [phrase for phrase, _ in found if _TITLE.fullmatch(phrase)]
    return (titles or marked or [phrase for phrase, _ in found] or [""])[0]


def is_sayable(words: str, limit: int = _MAX_ECHO_CHARS) -> bool:
    """Whether a viewer's words may be said back: short, harmless, and neither an order nor a sentence of their own."""
    if not 0 < len(words) <= limit or not all(c.isalnum() or c in "・ー〜 _-" for c in words):
        return False
    return not any(stock.sign(name).search(words) for name in ("unsafe", "order", "lying"))
