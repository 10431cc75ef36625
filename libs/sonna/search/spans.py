"""The stretches of sentences that could be what a question asks for, and how much each looks like it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from sonna.search.network import Column, Spans
from sonna.search.phrases import LOOKS, SORTS, Span, likeness_to_sorts, phrases, senses, sorts, span_at
from sonna.search.questions import ENTITY_KINDS, shown
from sonna.search.reading import Reader, Reading
from sonna.search.suppositions import DENIAL, Supposition
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, Ints, word_vectors

_NOUNS = ("thing", "manner", "person", "place", "name", "time", "words", None)
"""The kinds of answer that any noun may be."""
_OF_ACTORS = ("person", "name", None)
_USUAL_CASES = {"person": "がは", "place": "でにへ", "thing": "をが", "manner": "で", "time": "にま"}
_CAUSE_CHARS = 4


def spans_of(reader: Reader, readings: Sequence[Reading], shares: Floats, supposition: Supposition | None) -> Spans:
    """`shares` says how likely each sentence is, roughly."""
    found = [(at, *each) for at, reading in enumerate(readings) for each in _spans_in(reader, reading, supposition)]
    owners, spans = np.array([at for at, _, _ in found], np.int64), [span for _, span, _ in found]
    texts, table = [span.text for span in spans], reader.table
    features: dict[str, Column] = dict(zip(LOOKS, np.array([span.looks for span in spans]).T, strict=True))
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
    instead, rivalry = supposition.rivals(readings, owners, spans) if supposition else ([""] * len(spans), {})
    whole, denial = (np.array([text == mark for text in texts]) for mark in ("", DENIAL))
    features = {name: values * ~(whole | denial) for name, values in (features | rivalry).items()}
    marks = {"confirmation" if supposition else "whole": whole * 1.0, "denial": denial * 1.0}
    return Spans(texts, owners, features | marks, instead)


def _spans_in(reader: Reader, reading: Reading, supposition: Supposition | None) -> Iterator[tuple[Span, bool]]:
    """Each with whether it is spelt like an answer of the wanted kind. The first stands for the whole sentence."""
    question, text = reader.question, reading.text
    wanted, asked = question.wanted, question.query.text
    yield span_at("", 0, 0, ()), False
    if supposition:
        yield span_at("", 0, 0, ())._replace(text=DENIAL), False
    elif wanted in ("identity", None):
        return
    spelt = [each.span() for each in shown(wanted, text) if each[0] not in asked] if wanted else []
    if wanted not in _NOUNS:
        back = _CAUSE_CHARS * (wanted == "reason")
        yield from ((span_at(text, max(start - back, 0), end, ()), True) for start, end in spelt)
        return
    own = phrases(text, tuple(word for word in reading.words if word.noun and not word.part))
    for span in [*own, *(supposition.colours(text) if supposition else ())]:
        is_news = (w.key not in reader.said and text[w.start : w.end] not in asked for w in span.words)
        if any(is_news) or not (span.words or span.text in asked):
            yield span, any(start < span.end <= end for start, end in spelt)
    # A sentence need not name who acts or speaks in it, and that name may be the answer.
    owner = reading.sentence.subject or (str(reader.table.actors[reading.at]) if wanted in _OF_ACTORS else "")
    named = owner in question.query.names or any(span.name == owner for span in own)
    if owner in reader.table.index.work.entity_by_name and not named:
        word = Word(NAME_MARK + owner, 0, len(owner), "noun", "")
        yield span_at(f"{owner}は", 0, len(owner), (word,))._replace(end=0), False


def _of_the_place(reader: Reader, readings: Sequence[Reading], owners: Ints, spans: list[Span]) -> dict[str, Column]:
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


def _of_the_meaning(reader: Reader, spans: list[Span], looks: dict[str, Column]) -> dict[str, Column]:
    question, context, work = reader.question, reader.context, reader.table.index.work
    names = [span.name for span in spans]
    kinds = np.array([work.entity_by_name[name].kind if name else "" for name in names])
    vectors = word_vectors().table[[span.row for span in spans]]
    of_senses = np.array([values for name, values in looks.items() if name.startswith("sense_")]).T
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
    if sought := question.class_:
        key, kind = sought.name or sought.word.key, work.entity_by_name[sought.name].kind if sought.name else ""
        listed = [max((reader.of_the_class.get(word.key, 0) for word in span.words), default=0) for span in spans]
        # 奥さんは？ asks for a person, and 会場は？ for a place.
        own = sorts(np.array([looks[f"like_{sort}"] for sort in SORTS]).T, kinds)
        features |= {
            "class_listed": np.array(listed),
            "class_vector": np.einsum("ij,j->i", vectors, vectors_of(key)[1]).clip(0),
            "class_ending": np.array([span.text.endswith(key[-1]) for span in spans], float),
            "class_sort": own @ sorts(np.array([likeness_to_sorts(key)]), np.array([kind]))[0],
            "class_sense": of_senses @ senses((sought.plain or sought.word).key),
        }
    if question.predicate:
        features["predicate_sense"] = of_senses @ senses(question.predicate.word.key)
    return features
