"""Sentences, and passages that end where a sentence does."""

import re
from collections.abc import Iterable, Iterator

from sonna.works.work import MAX_PASSAGE_CHARS

_SENTENCE = re.compile(r"[^。！？!?\n]*(?:[。！？!?]+[」』）)]*\n?|\n|$)")


def pieces(paragraph: str, limit: int) -> Iterator[str]:
    """The sentences of `paragraph`, those longer than `limit` cut at a comma."""
    for sentence in _SENTENCE.findall(paragraph):
        start = 0
        while len(sentence) - start > limit:
            end = max(sentence.rfind(mark, start + limit // 2, start + limit) for mark in "、，, ") + 1 or start + limit
            yield sentence[start:end]
            start = end
        yield sentence[start:]


def split(paragraph: str, limit: int = MAX_PASSAGE_CHARS) -> list[str]:
    """`paragraph` in parts of at most `limit` characters and of about one size. No text is lost."""
    if len(paragraph) <= limit:
        return [paragraph]
    even = len(paragraph) / -(-len(paragraph) // limit)
    parts = [""]
    for piece in pieces(paragraph, limit):
        if len(parts[-1]) + len(piece) > limit or len(parts[-1]) >= even:
            parts.append("")
        parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def pack(paragraphs: Iterable[str], limit: int = MAX_PASSAGE_CHARS) -> list[str]:
    """Consecutive paragraphs, joined up to `limit`. One is cut only where it would leave a passage half empty."""
    packed = [""]
    for paragraph in paragraphs:
        whole = len(paragraph) <= limit and (len(packed[-1]) > limit * 0.6 or len(packed[-1] + paragraph) < limit)
        for index, piece in enumerate([paragraph] if whole else pieces(paragraph, limit)):
            joined = packed[-1] + ("\n" if index == 0 and packed[-1] else "") + piece
            if len(joined) > limit:
                packed.append(piece)
            else:
                packed[-1] = joined
    return [passage.strip() for passage in packed if passage.strip()]


def sentences(text: str) -> list[str]:
    """The sentences of `text`. A quotation or a bracket that is closed stays whole inside its sentence."""
    found: list[str] = []
    for line in text.split("\n"):
        depth = start = 0
        for mark in re.finditer(r"[「『（(]|[」』）)]|。", line):
            if mark[0] != "。":
                depth = depth + 1 if mark[0] in "「『（(" else max(0, depth - 1)
            elif depth == 0:
                found.append(line[start : mark.end()])
                start = mark.end()
        found.append(line[start:])
    return [sentence.strip() for sentence in found if sentence.strip()]
