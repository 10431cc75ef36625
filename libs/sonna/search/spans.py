"""The stretches of sentences that could be what a question asks for, and how much each looks like it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sonna.japanese.morphemes import morphemes
from sonna.search.network import Column, Spans
from sonna.search.questions import ENTITY_KINDS, Wanted, examples_of, shown
from sonna.search.reading import Reader, Reading
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, Ints, unit, word_vectors

_NOUNS = ("thing", "manner", "person", "place", "name", "time", None)
"""The kinds of answer that any noun may be."""
_SORTS: tuple[Wanted, ...] = ("person", "place", "thing", "time")
_USUAL_CASES = {"person": "がは", "place": "でにへ", "thing": "をが", "manner": "で", "time": "にま"}
_CALLED = re.compile("[」』〕]|って|と(いう|云う|言う|いっ|呼|名|申|か)")
_COPULA = re.compile("[」』]?(だ|です|でし|であ|でござ|で、|な[のん]|。|$)")
_RUBY = re.compile(r"\([ぁ-んー・ ]+\)")
_TITLE = re.compile("(?<=[「『〔“])[^「」『』〔〕“”。、]{2,24}(?=[」』〕”])")
_CAUSE_CHARS = 4
_FOLLOWERS = {
    **{
        particle: re.compile(f"[」』]?(さん|さま|様|君|くん|ちゃん|氏|たち|達)?{particle}")
        for particle in "がはをにでのとへ"
    },
    "から": re.compile("から"),
    "honorific": re.compile("さん|さま|様|君|くん|ちゃん|氏|先生"),
    "bracket": re.compile("[」』]"),
    "aside": re.compile(r"\("),
    "list": re.compile("[、や・]"),
    "end": re.compile("[」』]?(だ|だった|です|でした|である|であった)?[。」]*$"),
}
_LEADERS = {
    "の": re.compile("の[「『]?$"),
    "clause": re.compile("[たるいう][「『]?$"),
    "apposition": re.compile("(・|である|こと|[一-龥])[「『]?$"),
    "topic": re.compile("は、?[「『]?$"),
    "pointer": re.compile("[そこあ]の$"),
}
_SCRIPTS = {"katakana": re.compile("[ァ-ヶー・]+"), "kana": re.compile("[ぁ-ん]+"), "latin": re.compile(".*[A-Za-z].*")}
_NOUN_CLASSES = ("人名", "地名", "サ変可能", "助数詞可能")
_LOOKS = (
    *("one", "called", "copula", "topic", "phrase", "length", "noun", "proper", "adverbial", "numeral"),
    *("uncommon", *(f"like_{sort}" for sort in _SORTS)),
    *(f"before_{name}" for name in _FOLLOWERS),
    *(f"after_{name}" for name in _LEADERS),
    *(*_SCRIPTS, *_NOUN_CLASSES, "lateness"),
)


class _Span(NamedTuple):
    text: str
    start: int
    end: int
    words: tuple[Word, ...]
    row: int
    """Of its last word's vector."""
    looks: Floats
    """What it is like, whatever is asked."""

    @property
    def name(self) -> str:
        return self.words[-1].key[1:] if self.words and self.words[-1].key.startswith(NAME_MARK) else ""


def spans_of(reader: Reader, readings: Sequence[Reading], shares: Floats) -> Spans:
    """`shares` says how likely each sentence is, roughly."""
    found = [(at, *each) for at, reading in enumerate(readings) for each in _spans_in(reader, reading)]
    owners, spans = np.array([at for at, _, _ in found], np.int64), [span for _, span, _ in found]
    texts, table = [span.text for span in spans], reader.table
    whole = np.array([not text for text in texts])
    features: dict[str, Column] = dict(zip(_LOOKS, np.array([span.looks for span in spans]).T, strict=True))
    features["shown"] = np.array([shows for _, _, shows in found], np.float32)
    features |= _of_the_place(reader, readings, owners, spans) | _of_the_meaning(reader, spans, features)
    features["rarity"] = np.array([table.rarity(text) for text in texts])
    features["debut"] = np.array(
        [table.first_with(text) == readings[at].at for at, text in zip(owners, texts, strict=True)], float
    )
    # An answer is likelier where several good sentences give it, and where the rest of the work seldom does.
    votes = defaultdict[str, float](float)
    for at, text in set(zip(owners.tolist(), texts, strict=True)):
        votes[text] += shares[at]
    others = np.array([votes[text] for text in texts]) - shares[owners]
    features["votes"] = 2 * np.sqrt(others.clip(0)) * features["rarity"]
    return Spans(texts, owners, {name: values * ~whole for name, values in features.items()} | {"whole": whole * 1.0})


def _spans_in(reader: Reader, reading: Reading) -> Iterator[tuple[_Span, bool]]:
    """Each with whether it is spelt like an answer of the wanted kind. The first stands for the whole sentence."""
    question, text = reader.question, reading.text
    wanted, asked = question.wanted, question.query.text
    yield _span("", 0, 0, ()), False
    if wanted in ("words", "identity") or not (wanted or question.supposed):
        return
    spelt = [each.span() for each in shown(wanted, text) if each[0] not in asked] if wanted else []
    if wanted not in _NOUNS:
        back = _CAUSE_CHARS * (wanted == "reason")
        yield from ((_span(text, max(start - back, 0), end, ()), True) for start, end in spelt)
        return
    phrases = _phrases(text, tuple(word for word in reading.words if word.noun and not word.part))
    for span in phrases:
        if not wanted or any(w.key not in reader.said and text[w.start : w.end] not in asked for w in span.words):
            yield span, any(start < span.end <= end for start, end in spelt)
    # A sentence need not name who acts or speaks in it, and that name may be the answer.
    owner = reading.sentence.subject or (str(reader.table.actors[reading.at]) if wanted == "person" else "")
    named = (wanted and owner in question.query.names) or any(span.name == owner for span in phrases)
    if owner in reader.table.index.work.entity_by_name and not named:
        word = Word(NAME_MARK + owner, 0, len(owner), "noun", "")
        yield _span(f"{owner}は", 0, len(owner), (word,))._replace(end=0), False


@lru_cache(maxsize=1024)
def _phrases(text: str, nouns: tuple[Word, ...]) -> list[_Span]:
    """Its names and compounds, the pairs of them that の joins, and its titles in brackets."""
    ruby = {at for found in _RUBY.finditer(text) for at in range(*found.span())}
    runs: list[list[Word]] = []
    for word in sorted((word for word in nouns if word.start not in ruby), key=lambda word: word.start):
        if runs and _compounds(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    runs += [one + other for one, other in pairwise(runs) if text[one[-1].end : other[0].start] == "の"]
    places = {(run[0].start, run[-1].end): tuple(run) for run in runs}
    for title in _TITLE.finditer(text):
        places.setdefault(title.span(), tuple(word for word in nouns if title.start() <= word.start < title.end()))
    return [_span(text, start, end, words) for (start, end), words in places.items()]


def _compounds(one: Word, other: Word) -> bool:
    return one.end == other.start and NAME_MARK not in (one.key[0], other.key[0]) and not _is_adverbial(one.key)


def _span(text: str, start: int, end: int, words: tuple[Word, ...]) -> _Span:
    own = text[start:end]
    row, *of_the_head = _head(words[-1].key.lstrip(NAME_MARK) if words else "")
    looks = (
        *(own[:1] in "一1", bool(_CALLED.match(text, end)) or text.endswith(("名は", "名前は"), 0, start)),
        *(bool(_COPULA.match(text, end)), start == 0 and text.startswith("は", end)),
        *("の" in own, math.log(min(len(own), 8) or 1)),
        *(bool(words), any(word.proper for word in words), of_the_head[0]),
        *(any(word.kind == "number" for word in words), *of_the_head[1:]),
        *(bool(each.match(text, end)) for each in _FOLLOWERS.values()),
        *(bool(each.search(text, max(start - 4, 0), start)) for each in _LEADERS.values()),
        *(bool(each.fullmatch(own)) for each in _SCRIPTS.values()),
        *(each == _noun_class(own) for each in _NOUN_CLASSES),
        end / (len(text) or 1),
    )
    return _Span(own, start, end, words, int(row), np.array(looks, np.float32))


def _of_the_place(reader: Reader, readings: Sequence[Reading], owners: Ints, spans: list[_Span]) -> dict[str, Column]:
    """What stands around each in its sentence."""
    question, own = reader.question, [(readings[at], span) for at, span in zip(owners.tolist(), spans, strict=True)]
    starts, ends = np.array([(span.start, span.end) for span in spans]).T
    # For each sentence, term and use of it: where that begins and ends, and how surely it is the term.
    uses = np.zeros((len(readings), len(reader.terms) or 1, reader.USES, 3), np.float32)
    for at, reading in enumerate(readings):
        for row, found in enumerate(reading.found):
            for number, (word, strength) in enumerate(found):
                uses[at, row, number] = word.start, word.end, strength
    firsts, lasts, strengths = uses[owners].transpose(3, 0, 1, 2)
    gaps = np.array([starts[:, None, None] - lasts, firsts - ends[:, None, None]])
    near, close = ((strengths * (gaps >= 0) * np.exp(-np.abs(gaps) / reach)).max(axis=3) for reach in (14, 4))
    shares, verb, of_class, named = np.zeros((4, uses.shape[1]))
    for at, (term, share) in enumerate(zip(reader.terms, reader.shares, strict=True)):
        shares[at], verb[at] = share, term is question.predicate
        of_class[at], named[at] = term is question.class_, term.name is not None
    cases = (question.case,) if question.case else tuple(_USUAL_CASES.get(reader.kind, ""))
    case = np.array([reading.text.startswith(cases, span.end) for reading, span in own], np.float32)
    objects = [(reading.sentence.fact.object if reading.sentence.fact else "", span.text) for reading, span in own]
    counter = question.counter or "\n"
    return {
        "terms_before": near[0] @ shares,
        "terms_behind": near[1] @ shares,
        "terms_around": near.max(axis=0) @ shares,
        "close_before": close[0].max(axis=1),
        "close_behind": close[1].max(axis=1),
        "governed": near[1] @ verb,
        "closely_governed": close[1] @ verb,
        "described": near[0] @ verb,
        "closely_described": close[0] @ verb,
        "after_class": close[0] @ of_class,
        "before_class": close[1] @ of_class,
        "after_name": (close[0] * named).max(axis=1),
        "before_name": (close[1] * named).max(axis=1),
        "touches_name": ((strengths * (gaps == 0).any(axis=0)).max(axis=2) * named).max(axis=1),
        "terms_within": (strengths * (gaps < 0).all(axis=0)).max(axis=2) @ shares,
        "governed_in_case": close[1] @ verb * case * bool(question.case),
        "case": case * bool(question.case),
        "usual_case": case,
        "unnamed": (ends == 0) * 1.0,
        "counter": np.array([counter in reading.text[span.start : span.end + 1] for reading, span in own], float),
        "whole_object": np.array([text == whole for whole, text in objects], float),
        "in_object": np.array([text in whole for whole, text in objects], float),
    }


def _of_the_meaning(reader: Reader, spans: list[_Span], looks: dict[str, Column]) -> dict[str, Column]:
    question, context, work = reader.question, reader.context, reader.table.index.work
    names = [span.name for span in spans]
    kinds = np.array([work.entity_by_name[name].kind if name else "" for name in names])
    vectors = word_vectors().table[[span.row for span in spans]]
    echoes = [[reader.strengths.get(word.key, 0) for word in span.words] or [0] for span in spans]
    features = {
        "entity": np.isin(kinds, ENTITY_KINDS.get(reader.kind, ())) * 1.0,
        "any_entity": (kinds != "") * 1.0,
        **{f"is_{kind}": (kinds == kind) * 1.0 for kind in ("person", "place", "thing", "group")},
        "asked_name": np.isin(names, question.query.names) * 1.0,
        "central": np.isin(names, [entity.name for entity in work.entities[:1]]) * 1.0,
        "echo": np.array(list(map(min, echoes))),
        "part_echo": np.array(list(map(max, echoes))),
        "typical": looks.get(f"like_{reader.kind}", np.zeros(len(spans))),
        "related": np.einsum("ij,kj->ik", vectors, reader.vectors).max(axis=1, initial=0),
        "asked_before": np.array([span.text in context.asked for span in spans], float),
        "said_before": np.array([span.text in context.said for span in spans], float),
    }
    if sought := question.class_ or question.supposed:
        key, kind = sought.name or sought.word.key, work.entity_by_name[sought.name].kind if sought.name else ""
        listed = [max((reader.of_the_class.get(word.key, 0) for word in span.words), default=0) for span in spans]
        # 奥さんは？ asks for a person, and 会場は？ for a place.
        sorts = _sorts(np.array([looks[f"like_{sort}"] for sort in _SORTS]).T, kinds)
        features |= {
            "class_listed": np.array(listed),
            "class_vector": np.einsum("ij,j->i", vectors, vectors_of(key)[1]).clip(0),
            "class_ending": np.array([span.text.endswith(key[-1]) for span in spans], float),
            "class_sort": sorts @ _sorts(np.array([_head(key)[3:]]), np.array([kind]))[0],
            "class_number": looks["numeral"] * (sought.word.kind == "number"),
        }
    return features


def _sorts(likeness: Column, kinds: NDArray[np.str_]) -> Column:
    """The chances that each noun is a person, a place, a thing or a time. `kinds` are those of entities."""
    known = np.array([np.isin(kinds, ENTITY_KINDS.get(sort, ())) for sort in _SORTS]).T
    odds = np.exp(10 * (likeness + known))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@lru_cache(maxsize=8192)
def _head(key: str) -> tuple[float, ...]:
    """A compound that has no vector takes that of its longest ending that has one."""
    vectors = word_vectors()
    row = next((row for row in vectors.rows([key[at:] for at in range(len(key))]) if row >= 0), -1)
    return row, _is_adverbial(key), vectors.rarity([key], 20_000)[0], *(_typical() @ vectors.table[row]).clip(0)


@lru_cache(maxsize=8192)
def _is_adverbial(key: str) -> bool:
    """現在 and 一緒 are nouns by their grammar, and name nothing."""
    parts = morphemes(key)
    return len(parts) == 1 and (parts[0].pos[0] == "副詞" or parts[0].pos[2] in ("副詞可能", "形状詞可能"))


@lru_cache(maxsize=8192)
def _noun_class(noun: str) -> str:
    return next((part.pos[2] for part in reversed(morphemes(noun)) if part.pos[0] == "名詞"), "")


@cache
def _typical() -> Floats:
    return unit(np.array([word_vectors().of(examples_of(sort)).sum(axis=0) for sort in _SORTS]))
