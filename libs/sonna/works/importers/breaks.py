"""Cuts a story into passages where it pauses, so that an event and an exchange of words stay in one piece."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sonna.search.words import words
from sonna.search.wordvectors import word_vectors
from sonna.works.importers.passages import pieces
from sonna.works.work import MAX_PASSAGE_CHARS

# What a cut costs. Each passage costs something too, which keeps passages long.
_PASSAGE = 2.0
_SHARED_WORDS = 15.0
_INSIDE_A_PARAGRAPH = 0.5
_BEFORE_SPEECH = 0.3
_AFTER_SPEECH = 0.15
_AS_TIME_PASSES = -0.3

_REACH_CHARS = 200
_MAX_SENTENCES_A_SIDE = 20
_RARE_RANK = 5000
_TIME_PASSES = re.compile(
    r"(?:その|次の|あくる|明くる|或る|ある)(?:日|晩|夜|朝|時|うち|年|後)|翌|やがて|それから|しばらく|さて|ところが|[間ま]もなく"
    r"|[一二三四五六七八九十数]+(?:日|週間|年|[カかヶ]月|時間)"
)


class _Sentence(NamedTuple):
    text: str
    """With a line break before it, where it opens a paragraph."""
    words: dict[str, float]
    """How telling each is."""


def cut_story(paragraphs: Iterable[str], limit: int = MAX_PASSAGE_CHARS) -> list[str]:
    """The passages of at most `limit` characters whose cuts cost least. No text is lost."""
    sentences = [
        _Sentence("\n" * (at == 0) + piece, _telling_words(piece))
        for paragraph in paragraphs
        for at, piece in enumerate(filter(None, pieces(paragraph, limit)))
    ]
    cheapest, starts = [0.0], [0]
    for end in range(1, len(sentences) + 1):
        chars = 0
        options: list[tuple[float, int]] = []
        for start in reversed(range(end)):
            chars += len(sentences[start].text)
            if options and chars - sentences[start].text.startswith("\n") > limit:
                break
            options.append((cheapest[start] + (1 - chars / limit) ** 2, start))
        cost, start = min(options)
        cheapest.append(cost + _PASSAGE + (_cost_of_cut(sentences, end) if end < len(sentences) else 0))
        starts.append(start)
    passages, end = [], len(sentences)
    while end:
        passages.append("".join(sentence.text for sentence in sentences[starts[end] : end]).strip())
        end = starts[end]
    return [passage for passage in reversed(passages) if passage]


def _telling_words(text: str) -> dict[str, float]:
    keys = [word.key for word in words(text)]
    return dict(zip(keys, (word_vectors().rarity(keys, _RARE_RANK) ** 2).tolist(), strict=True))


def _cost_of_cut(sentences: Sequence[_Sentence], at: int) -> float:
    before = _nearby(reversed(sentences[max(at - _MAX_SENTENCES_A_SIDE, 0) : at]))
    after = _nearby(sentences[at : at + _MAX_SENTENCES_A_SIDE])
    shared = sum(weight * after.get(key, 0) for key, weight in before.items())
    opening = sentences[at].text.lstrip()
    return (
        _SHARED_WORDS * shared / (math.hypot(*before.values()) * math.hypot(*after.values()) or 1)
        + _INSIDE_A_PARAGRAPH * (not sentences[at].text.startswith("\n"))
        + _BEFORE_SPEECH * opening.startswith(("「", "と"))
        + _AFTER_SPEECH * sentences[at - 1].text.rstrip().endswith("」")
        + _AS_TIME_PASSES * bool(_TIME_PASSES.match(opening))
    )


def _nearby(sentences: Iterable[_Sentence]) -> dict[str, float]:
    """The words on one side of a cut, fading with their distance from it."""
    found: dict[str, float] = {}
    distance = 0
    for sentence in sentences:
        fade = math.exp(-distance / _REACH_CHARS)
        for key, weight in sentence.words.items():
            found.setdefault(key, weight * fade)
        if (distance := distance + len(sentence.text)) > 2 * _REACH_CHARS:
            break
    return found
