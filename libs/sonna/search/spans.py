"""The stretches of a sentence that could be what a question asks for, and how much each looks like it."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sonna.japanese.morphemes import morphemes
from sonna.search.questions import Wanted, examples_of, shown
from sonna.search.reading import Features, Reader, Reading
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, unit, word_vectors

_NOUNS = ("thing", "manner", "person", "place", "name", "time")
"""The kinds of answer that any noun may be."""
_ENTITY_KINDS = {"person": ("person", "animal", "group"), "place": ("place",), "thing": ("thing", "animal")}
_SORTS: tuple[Wanted, ...] = ("person", "place", "thing")
_USUAL_CASES = {"person": "がは", "place": "でにへ", "thing": "をが", "manner": "で", "time": "にま"}
_CALLED = re.compile("[」』〕]|って|と(いう|云う|言う|いっ|呼|名|申|か)")
_COPULA = re.compile("[」』]?(だ|です|でし|であ|でござ|で、|な[のん]|。|$)")
_RUBY = re.compile(r"\([ぁ-んー・ ]+\)")
_CAUSE_CHARS = 4
_TYPICAL = 0.35
"""The cosine to a kind's examples from which a noun is taken to be of that kind."""


class _Span(NamedTuple):
    start: int
    end: int
    words: tuple[Word, ...] = ()


def spans_of(reader: Reader, reading: Reading) -> tuple[dict[str, Features], bool]:
    """The features of each span by its text, and whether any is of the wanted kind."""
    wanted, text = reader.question.wanted, reading.text
    spans = {"": {f"whole_{reader.kind}": 1.0}}
    if wanted is None:
        return spans, False
    spelt = [_Span(*found.span()) for found in shown(wanted, text) if found[0] not in reader.question.query.text]
    if wanted in ("words", "identity"):
        return spans, bool(spelt)
    if wanted == "reason":
        causes = (text[max(start - _CAUSE_CHARS, 0) : end] for start, end, _ in spelt)
        return spans | {cause: {"shown_reason": 1.0} for cause in causes}, bool(spelt)
    spans[""]["whole_event"] = float(reader.question.of_an_event)
    gives = False
    for span in _nouns(reader, reading) if wanted in _NOUNS else spelt:
        shows = any(start < span.end <= end for start, end, _ in spelt)
        features = {f"shown_{wanted}": float(shows)} | _of_its_place(reader, reading, span)
        if span.words:
            features |= _of_its_meaning(reader, span)
        gives |= shows or features.get("span_entity", 0) > 0 or features.get(f"like_{wanted}", 0) > _TYPICAL
        features = {name: value for name, value in features.items() if value}
        known = spans.setdefault(text[span.start : span.end], features)
        known |= {name: max(value, known.get(name, 0)) for name, value in features.items()}
    if (owner := _owner(reader, reading)) and owner not in spans:
        spans[owner], gives = {"span_owner": 1.0, "span_entity": 1.0}, True
    return spans, gives


def _owner(reader: Reader, reading: Reading) -> str | None:
    """A profile's sentence need not name whom it is about, and that name may be the answer."""
    owner, wanted = reading.sentence.subject, reader.question.wanted
    entity = reader.table.index.work.entity_by_name.get(owner or "")
    if entity is None or owner in reader.question.query.names:
        return None
    return owner if wanted == "name" or entity.kind in _ENTITY_KINDS.get(wanted or "", ()) else None


def _context(reading: Reading, span: _Span) -> float:
    """The share of the message that stands around the span, faded by its distance."""

    def nearness(word: Word) -> float:
        gap = max(word.start - span.end, span.start - word.end)
        return math.exp(-gap / 15) if gap >= 0 else 0.0

    return sum(max(share * nearness(word) for word, share in uses) for uses in reading.found)


def _nouns(reader: Reader, reading: Reading) -> Iterator[_Span]:
    """Its names and compounds, but for those that the viewer has said."""
    query, run = reader.question.query, list[Word]()
    keys = {term.word.key for term in query.terms if not term.name}
    ruby = {at for found in _RUBY.finditer(reading.text) for at in range(*found.span())}
    nouns = (word for word in reading.words if word.noun and not word.part and word.start not in ruby)
    for word in sorted(nouns, key=lambda word: word.start):
        if run and (
            run[-1].end != word.start or NAME_MARK in (word.key[0], run[-1].key[0]) or _is_adverbial(run[-1].key)
        ):
            yield from _unless_said(reading.text, run, query.text, keys)
            run = []
        run.append(word)
    yield from _unless_said(reading.text, run, query.text, keys)


def _unless_said(text: str, run: list[Word], asked: str, keys: set[str]) -> Iterator[_Span]:
    if any(word.key not in keys and text[word.start : word.end] not in asked for word in run):
        yield _Span(run[0].start, run[-1].end, tuple(run))


def _of_its_place(reader: Reader, reading: Reading, span: _Span) -> Features:
    """What stands around it in the sentence, and where else the work has it."""
    question, text, fact = reader.question, reading.text, reading.sentence.fact
    start, end, _ = span
    words, after = text[start:end], text[end : end + 1] or "。"
    gaps = [gap for word in reading.matched if (gap := max(start - word.end, word.start - end)) >= 0]
    verb = reading.predicate
    governed = math.exp((end - verb.start) / 8) if verb and verb.start >= end else 0.0
    case = text.startswith(question.case, end) if question.case else after in _USUAL_CASES.get(reader.kind, "")
    naming = reader.kind in ("name", "person")
    features = {
        "span_context": _context(reading, span),
        "span_one": words[0] in "一1",
        "span_close": math.exp(-min(gaps, default=99) / 8),
        "span_governed": governed,
        "span_case": case and bool(question.case),
        "span_usual_case": case,
        "span_governed_case": case * governed,
        "span_called": bool(_CALLED.match(text, end)),
        "span_called_name": bool(_CALLED.match(text, end) or text.endswith(("名は", "名前は"), 0, start)) and naming,
        "span_copula": bool(_COPULA.match(text, end)),
        "span_topic": after == "は" and start == 0,
        "span_counter": bool(question.counter) and question.counter in text[start : end + 1],
        "span_rarity": reader.table.rarity(words),
        "span_debut": reader.table.is_first(words, reading.at),
        "span_length": math.log(min(len(words), 8)),
        "span_heard": words in reader.context.asked or words in reader.context.said,
        "span_whole_object": fact is not None and words == fact.object,
    }
    return {name: float(value) for name, value in features.items()}


def _of_its_meaning(reader: Reader, span: _Span) -> Features:
    question, head, kind = reader.question, span.words[-1], reader.kind
    name = head.key[1:] if head.key.startswith(NAME_MARK) else None
    entity = reader.table.index.work.entity_by_name[name].kind if name else None
    vector = _vector(name or head.key)
    proper = name is not None or any(word.proper for word in span.words)
    fits = entity in _ENTITY_KINDS.get(kind, ()) or (kind == "name" and proper)
    echo = min(reader.strengths.get(word.key, 0) for word in span.words)
    features = {
        "span_entity": fits,
        "span_other_entity": entity is not None and not fits,
        "span_proper": proper and not name,
        "span_echo": echo,
        "span_alias": echo * (kind == "name" and proper),
        "span_adverbial": kind != "time" and _is_adverbial(head.key),
        "span_numeral": span.words[0].kind == "number",
        "span_uncommon": _uncommonness(head.key),
        f"like_{kind}": max(0.0, float(vector @ _typical(question.wanted))),
    }
    if question.class_:
        key = question.class_.word.key
        sought = vectors_of(key)[1]
        features["class_listed"] = max(reader.of_the_class.get(word.key, 0) for word in span.words)
        features["class_vector"] = max(0.0, float(vector @ sought))
        features["class_ending"] = (name or head.key).endswith(key[-1])
        # 奥さんは？ asks for a person, and 会場は？ for a place.
        own = np.array([entity in _ENTITY_KINDS[each] for each in _SORTS]) if entity else _sort_of(vector)
        features["class_sort"] = float(_sort_of(sought) @ own) - 1 / len(_SORTS)
    return {name: float(value) for name, value in features.items()}


def _sort_of(vector: Floats) -> Floats:
    """The chances that a noun is a person, a place or a thing."""
    odds = np.exp([10 * vector @ _typical(sort) for sort in _SORTS])
    return np.asarray(odds / odds.sum())


@lru_cache(maxsize=8192)
def _is_adverbial(key: str) -> bool:
    """現在 and 一緒 are nouns by their grammar, and name nothing."""
    parts = morphemes(key)
    return len(parts) == 1 and (parts[0].pos[0] == "副詞" or parts[0].pos[2] in ("副詞可能", "形状詞可能"))


@cache
def _typical(wanted: Wanted | None) -> Floats:
    return unit(word_vectors().of(examples_of(wanted) if wanted else []).sum(axis=0))


@lru_cache(maxsize=8192)
def _vector(key: str) -> Floats:
    """A compound that has none takes that of its longest ending that has one."""
    rows = word_vectors().rows([key[at:] for at in range(len(key))])
    return np.asarray(word_vectors().table[next((row for row in rows if row >= 0), -1)])


@lru_cache(maxsize=8192)
def _uncommonness(key: str) -> float:
    return float(word_vectors().rarity([key], 20_000)[0])
