"""A message and one sentence, with what stands around that, as the tokens that the cross-encoder reads."""

from collections.abc import Sequence
from enum import IntEnum
from statistics import median
from typing import NamedTuple

import numpy as np

from sonna.search.cues import fold
from sonna.search.questions import Context, Question
from sonna.search.reranker.tokens import BEGINNING, SEPARATOR, tokens_of
from sonna.search.sentences import Sentences
from sonna.search.suppositions import DENIAL
from sonna.search.words import Word

_MESSAGE_CHARS, _EARLIER_CHARS, _NAME_CHARS, _SENTENCE_CHARS = 60, 24, 30, 130
_LEAST_BEFORE, _MOST_BEFORE, _USUAL_CHARS, _SHORT_CHARS = 16, 44, 90, 60
"""A short sentence leans more on its neighbours, and gets more of them."""


class Segment(IntEnum):
    """What a token is part of."""

    QUESTION = 0
    NEIGHBOUR = 1
    SENTENCE = 2
    MATCH = 3
    SUPPOSITION = 4


class Head(IntEnum):
    """What scores a span. All but the first read the pair as a whole."""

    TOKENS = -1
    WHOLE = 0
    CONFIRMATION = 1
    DENIAL = 2
    UNSEEN = 3


class Pair(NamedTuple):
    tokens: list[int]
    segments: list[Segment]
    spans: list[tuple[int, int, Head]]
    """Each one's first and last token."""


class Pairs:
    """Those of one message."""

    def __init__(self, table: Sentences, question: Question, context: Context) -> None:
        self._table, self._wants_a_reason = table, question.wanted == "reason"
        earlier = f"{fold(context.asked)[-_EARLIER_CHARS:]} " if question.points_back and context.asked else ""
        self._message = [BEGINNING, *tokens_of(earlier + question.query.text[-_MESSAGE_CHARS:])[0], *[SEPARATOR] * 2]

    def of(self, at: int, matched: Sequence[Word], spans: Sequence[str]) -> Pair:
        """Of a long sentence, only the stretch around the words that match is read."""
        sentence = self._table.all[at]
        text = fold(sentence.text + ((self._wants_a_reason and sentence.fact and sentence.fact.because) or ""))
        middle = median([word.start for word in matched] or [0])
        cut = int(max(min(middle - _SENTENCE_CHARS / 2, len(text) - _SENTENCE_CHARS), 0))
        text = text[cut : cut + _SENTENCE_CHARS]
        actor = fold(sentence.subject or str(self._table.actors[at]))[:_NAME_CHARS]
        heading = f"{actor}: " if actor not in text else ""
        before, after = self._around(at, len(text))
        tokens, ends = tokens_of(heading + before + text + after)
        start, supposes = len(heading + before), DENIAL in spans

        def between(first: int, end: int) -> tuple[int, int]:
            places = np.searchsorted(ends, (first, end - 1), "right").clip(max=len(tokens) - 1) + len(self._message)
            return int(places[0]), int(places[1])

        def place(span: str) -> tuple[int, int, Head]:
            if span in ("", DENIAL):
                return 0, 0, Head.DENIAL if span else Head.CONFIRMATION if supposes else Head.WHOLE
            if span not in text and span != actor:
                return 0, 0, Head.UNSEEN
            first = start + text.index(span) if span in text else 0
            return *between(first, first + len(span)), Head.TOKENS

        segments = [Segment.SUPPOSITION if supposes else Segment.QUESTION] * len(self._message)
        segments += [Segment.NEIGHBOUR] * (len(tokens) + 1)
        seen = [(word.start - cut, word.end - cut) for word in matched if 0 <= word.start - cut < len(text)]
        for segment, stretches in ((Segment.SENTENCE, [(0, len(text))]), (Segment.MATCH, seen)):
            for first, last in (between(start + first, start + min(end, len(text))) for first, end in stretches):
                segments[first : last + 1] = [segment] * (last + 1 - first)
        return Pair([*self._message, *tokens, SEPARATOR], segments, list(map(place, spans)))

    def _around(self, at: int, length: int) -> tuple[str, str]:
        earlier, before, after = (each.text if (each := self._table.neighbour(at, by)) else "" for by in (-2, -1, 1))
        room = max(_LEAST_BEFORE, min(_MOST_BEFORE, _USUAL_CHARS - length))
        return (earlier + before)[-room:], after[: room // 2] if length < _SHORT_CHARS else ""
