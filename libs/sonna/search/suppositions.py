"""What a viewer supposes, read against a sentence: which of their words it lacks, and what it has in their place.

The network weighs this into the chances that the sentence bears the viewer out, denies them, or has the right word.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.search.network import Column, Features
from sonna.search.phrases import Span, phrases, senses, span_at
from sonna.search.query import Term, words_and_names
from sonna.search.questions import shown
from sonna.search.reading import Reader, Reading
from sonna.search.thesaurus import thesaurus
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, Ints, word_vectors

DENIAL = "¬"
"""The span that stands for a sentence's denying what is supposed, as the empty one stands for its bearing that out."""
_NEGATION, _PASSIVE = ("ない", "無い", "ず", "ぬ"), ("れる", "られる")
_NO_DENIAL = re.compile("(なかった|んでした)(っけ|か[な?。]|\\?|ですか)|な(ければ|くては|きゃ)")
"""「持ってなかった？」 supposes that he had it."""
_TOPIC = re.compile("(?<=[一-龥ァ-ヶーのん])(は|って(?![い言るたこ]))|(?<=[たる])の(?=[、一-龥ァ-ヶ])")
_SUBJECT = re.compile("(さん|ちゃん|くん|君|様|さま)?(は|が|って|、)")
_BESIDE_CHARS = 4
_RIVALRY = {"cosine": 1, "sense": 0.6, "entities": 0.7, "counts": 0.6, "counter": 1, "colours": 1.5, "ending": 0.5}
_RIVALRY |= {"particle": 0.2, "after_same": 0.3, "before_same": 0.3}
"""The weights by which a span is paired with the phrase of the viewer's that it is likeliest to put right."""


class _Phrase(NamedTuple):
    span: Span
    rows: list[int]
    """Its terms."""


@lru_cache(maxsize=4096)
def _spellings(key: str, reading: str) -> frozenset[str]:
    """Word vectors will not do: they take 金色 for 銀色."""
    links = thesaurus().links(key)
    return frozenset({key, reading, *links["equal"], *links["paraphrase"]} - {""})


def _is_auxiliary(word: Morpheme) -> bool:
    return word.pos[0] == "助動詞" or word.pos[1] == "非自立可能" or word.surface in ("て", "で", "は", "も")


def _grammar(text: str, word: Word) -> tuple[bool, bool]:
    """Whether the predicate is negative, and whether it is passive."""
    ending = list(takewhile(_is_auxiliary, (each for each in morphemes(text, "A") if each.start >= word.end)))
    denials = [each for each in ending if each.normal in _NEGATION and not _NO_DENIAL.match(text, each.start)]
    return len(denials) % 2 == 1, any(each.normal in _PASSIVE for each in ending)


class Supposition:
    def __init__(self, reader: Reader, nearby: Floats) -> None:
        self._reader, self._nearby, self._terms = reader, nearby, reader.terms
        self._text = text = reader.question.query.text
        index, starts = reader.table.index, [term.word.start for term in self._terms]
        nouns = tuple(word for word in words_and_names(index.names, text) if word.noun and not word.part)
        own = [each for each in (*phrases(text, nouns), *self.colours(text)) if "の" not in each.text or each.name]
        found = (
            _Phrase(each, [at for at, start in enumerate(starts) if each.start <= start < each.end]) for each in own
        )
        self._phrases = [each for each in found if each.rows]
        self._in_the_work = nearby.max(axis=1, initial=0)
        # What comes before the topic's mark is taken as known.
        self._news_from = max((each.end() for each in _TOPIC.finditer(text)), default=0)
        self._subjects = [t.name for t in self._terms if t.name and _SUBJECT.match(text, t.word.end)]
        self._held: dict[int, Floats] = {}

    @staticmethod
    def colours(text: str) -> list[Span]:
        return [span_at(text, *each.span(), ()) for each in shown("colour", text)]

    def held(self, reading: Reading) -> Floats:
        """For each term, 1 if the sentence has the very word or a listed synonym, or is known to be about it."""
        if reading.at not in self._held:
            own = {spelling for word in reading.words for spelling in (word.key, word.reading)}
            own |= {
                NAME_MARK + name for name in (reading.sentence.subject, self._reader.table.actors[reading.at]) if name
            }

            def has(term: Term) -> bool:
                word, written = term.plain or term.word, self._text[term.word.start : term.word.end]
                spelt = word.kind != "number" and len(written) > 1 and written in reading.text
                return spelt or term.word.key in own or not own.isdisjoint(_spellings(word.key, word.reading))

            self._held[reading.at] = np.array([has(term) for term in self._terms], np.float32)
        return self._held[reading.at]

    def features(self, reading: Reading) -> Features:
        reader, terms, held = self._reader, self._terms, self.held(reading)
        shares, near = np.array(reader.shares), np.maximum(self._nearby[:, reading.at], held)
        kinds = {
            "names": [term.name is not None for term in terms],
            "nouns": [term.word.kind == "noun" and not term.name for term in terms],
            "counts": [term.word.kind == "number" for term in terms],
            "news": [term.word.noun and term.word.start >= self._news_from for term in terms],
            "deeds": [term.word.kind in ("verb", "adjective") for term in terms],
            "last": [term is reader.question.supposed for term in terms],
        }
        features = {"supposition": 1.0, "held": float(shares @ held)}
        for name, flags in kinds.items():
            weights = np.array([term.weight * flag for term, flag in zip(terms, flags, strict=True)])
            features |= {
                f"has_{name}_held": float((weights * held).max(initial=0)),
                f"lacks_{name}": float((weights * (1 - held)).max(initial=0)),
                f"lacks_{name}_nearby": float((weights * (1 - near)).max(initial=0)),
                f"lacks_{name}_anywhere": float((weights * (1 - np.maximum(self._in_the_work, held))).max(initial=0)),
            }
        actor = reader.table.actors[reading.at]
        features["another_acts"] = bool(self._subjects and actor and actor not in self._subjects)
        features["subject_acts"] = actor in self._subjects
        if predicate := reader.question.predicate:
            negative, passive = _grammar(self._text, predicate.word)
            features["supposes_not"] = negative
            if reading.predicate:
                its = _grammar(reading.text, reading.predicate)
                features["same_polarity"] = 1 if its[0] == negative else -1
                features["other_voice"] = its[1] != passive
                features["very_predicate"] = reading.predicate.key in _spellings(predicate.word.key, "")
        return {name: float(value) for name, value in features.items()}

    def rivals(
        self, readings: Sequence[Reading], owners: Ints, spans: Sequence[Span]
    ) -> tuple[list[str], dict[str, Column]]:
        """For each span, the phrase of the viewer's that it is likeliest to put right, and how alike the two are."""
        if not self._phrases:
            return [""] * len(spans), {}
        pairs = [self._paired(phrase, readings, owners, spans) for phrase in self._phrases]
        best = np.array([each["rivalry"] for each in pairs]).argmax(axis=0)
        columns = {name: np.array([each[name] for each in pairs])[best, np.arange(len(spans))] for name in pairs[0]}
        named = {name if name == "rivalry" else f"rival_{name}": values for name, values in columns.items()}
        return [self._phrases[at].span.text for at in best.tolist()], named

    def _paired(
        self, phrase: _Phrase, readings: Sequence[Reading], owners: Ints, spans: Sequence[Span]
    ) -> dict[str, Column]:
        reader, theirs, rows = self._reader, phrase.span, phrase.rows
        entities, own = reader.table.index.work.entity_by_name, [readings[at] for at in owners.tolist()]
        key = (theirs.words[-1].key if theirs.words else theirs.text).lstrip(NAME_MARK)
        held = np.array([self.held(each) for each in readings])
        is_count, is_colour = _is_count(theirs), not theirs.words
        kind = entities[theirs.name].kind if theirs.name else None
        kin = thesaurus().links(key)["kind"]
        starts = {row: term.word.start for row, term in enumerate(self._terms) if row not in rows}
        before = max((row for row in starts if starts[row] < theirs.start), key=starts.__getitem__, default=None)
        after = min((row for row in starts if starts[row] > theirs.start), key=starts.__getitem__, default=None)
        particle = self._text[theirs.end : theirs.end + 1]

        def of_the_pair(reading: Reading, span: Span) -> tuple[bool, ...]:
            earlier, later = (reading.found[row] if row is not None else [] for row in (before, after))
            return (
                bool(span.name) and entities[span.name].kind == kind,
                is_count and _is_count(span),
                is_count and _is_count(span) and span.text[-1] == theirs.text[-1],
                is_colour and not span.words,
                span.text[-1:] == theirs.text[-1] or span.text[:1] == theirs.text[0],
                particle in "がをにでとへの" and reading.text.startswith(particle, span.end),
                any(0 <= span.start - word.end <= _BESIDE_CHARS for word, _ in earlier),
                any(0 <= word.start - span.end <= _BESIDE_CHARS for word, _ in later),
                any(word.key in kin for word in span.words),
                any(word.proper for word in span.words) and any(word.proper for word in theirs.words),
            )

        names = ("entities", "counts", "counter", "colours", "ending", "particle", "after_same", "before_same")
        pairs = np.array(list(map(of_the_pair, own, spans)), np.float32).T
        columns: dict[str, Column] = dict(zip((*names, "of_its_kind", "proper"), pairs, strict=True))
        heads = [span.words[-1].key if span.words else "" for span in spans]
        vectors = word_vectors().table[[span.row for span in spans]]
        columns["cosine"] = np.einsum("ij,j->i", vectors, vectors_of(key)[0]).clip(0)
        columns["sense"] = np.array([senses(head) for head in heads]) @ senses(key)
        others = np.array([share * (row not in rows) for row, share in enumerate(reader.shares)])
        of_phrase = {
            "is_news": theirs.start >= self._news_from,
            "is_last": theirs.end == max(each.span.end for each in self._phrases),
            "is_name": kind is not None,
            "is_count": is_count,
            "weight": max(self._terms[row].weight for row in rows),
            "in_the_work": self._in_the_work[rows].min(),
        }
        columns |= {name: np.full(len(spans), value, np.float32) for name, value in of_phrase.items()}
        columns["lacked"] = 1 - held[:, rows].min(axis=1)[owners]
        columns["nearby"] = self._nearby[rows][:, [each.at for each in readings]].min(axis=0)[owners]
        columns["rest_held"] = (held @ others / (others.sum() or 1))[owners]
        alike = 0.1 + sum(weight * columns[name] for name, weight in _RIVALRY.items())
        columns["rivalry"] = alike * (0.02 + columns["lacked"]) * (0.3 + 0.2 * columns["is_news"])
        return columns


def _is_count(span: Span) -> bool:
    return any(word.kind == "number" or word.key in ("一人", "二人") for word in span.words)
