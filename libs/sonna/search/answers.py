"""Which sentence of a work answers a message, and how surely.

Each of a few dozen candidates gets a weighted sum of its features. The sums become chances against one more
candidate, that the work does not say. `python -m benchmarks.answers.fit` fits the weights.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sonna.japanese.morphemes import morphemes
from sonna.search import cues
from sonna.search.index import Index
from sonna.search.postings import bigrams
from sonna.search.query import Term, read_query, words_and_names
from sonna.search.questions import Question, shown
from sonna.search.sentences import Sentence, Sentences
from sonna.search.shelf import ranking_of
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import word_vectors

WEIGHTS_FILE = cues.DATA / "answer-weights.json"
_CANDIDATES = 60
_SURE_MATCH = 0.45
"""From this strength on, a word of the work is taken to stand for the viewer's."""

Features = dict[str, float]
Stretch = tuple[int, int]
Column = NDArray[np.floating]
"""One feature of every sentence."""

_sentences = WeakKeyDictionary[Index, Sentences]()


@dataclass(frozen=True, slots=True)
class Context:
    """The exchange before, which a short question leans on."""

    scene: str | None = None
    asked: str = ""
    said: str = ""


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence: Sentence
    features: Features
    matched: tuple[Word, ...]
    """Its words that stand for the message's."""
    answers: Features
    """Its words that are of the wanted kind and new to the viewer, each with how much it looks like the answer."""
    predicate: Word | None
    """Its word for the message's last verb or adjective."""
    chance: float = 0.0

    @property
    def coverage(self) -> float:
        """The share of the message that it has."""
        return self.features["own"]

    @property
    def bears(self) -> float:
        """The same, with what the sentences around it have, or the questions that it is said to answer."""
        return max(self.features["near"], self.features["asked_any"])


def sentences_of(index: Index) -> Sentences:
    if index not in _sentences:
        _sentences[index] = Sentences(index)
    return _sentences[index]


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return fitted


def answers(index: Index, question: Question, context: Context) -> list[Candidate]:
    """The likeliest first."""
    found = candidates(index, question, context)
    odds = [math.exp(sum(weights().get(name, 0) * value for name, value in each.features.items())) for each in found]
    total = 1 + sum(odds)
    rated = (replace(each, chance=own / total) for each, own in zip(found, odds, strict=True))
    return sorted(rated, key=lambda each: -each.chance)


def candidates(index: Index, question: Question, context: Context) -> list[Candidate]:
    table = sentences_of(index)
    columns = _of_the_message(table, question) | _of_the_context(table, question, context)
    rough = 2 * columns["own"] + columns["near"] + columns["passage"] + columns["before"] + 0.3 * columns["same_scene"]
    rough += 0.5 * columns["subject"] + 2 * columns["asked_near"] + columns["asked_any"]
    rough[: table.facts] += 0.3 * columns["own"][: table.facts]
    found = []
    for at in np.argsort(-rough, kind="stable")[:_CANDIDATES]:
        if rough[at] > 0:
            own = {name: float(column[at]) for name, column in columns.items()}
            found.append(_looked_at(index, table.all[at], question, context, own))
    return _with_votes(index, found)


def _with_votes(index: Index, found: list[Candidate]) -> list[Candidate]:
    """An answer is likelier where several good sentences give it, and where the rest of the work seldom does."""
    votes = defaultdict[str, float](float)
    for rank, each in enumerate(found):
        for answer in each.answers:
            votes[answer] += 1 / (3 + rank)
    table, rated = sentences_of(index), []
    for rank, each in enumerate(found):
        own = {answer: (votes[answer] - 1 / (3 + rank)) * table.rarity(answer) for answer in each.answers}
        best = {"votes": min(max(own.values(), default=0), 0.5) * 2, "answer": max(each.answers.values(), default=0)}
        rated.append(replace(each, features=each.features | best))
    return rated


def _rated(
    index: Index, question: Question, text: str, stretches: list[Stretch], matched: tuple[Word, ...]
) -> Features:
    """How much each stretch looks like the answer: near the viewer's words, in the right case, and of the class."""
    rated: Features = {}
    for start, end in stretches:
        gaps = [max(start - word.end, word.start - end, 0) for word in matched if not word.part]
        words = text[start:end]
        worth = 0.2 + 0.4 * math.exp(-min(gaps, default=99) / 8) + 0.3 * sentences_of(index).rarity(words)
        worth += 0.4 * bool(question.case and text.startswith(question.case, end))
        worth += 0.4 * bool(question.counter and question.counter in text[start : end + 1])
        if question.class_:
            spelt = question.class_.word.key
            nearness = float(word_vectors().of([morphemes(words)[-1].normal])[0] @ vectors_of(spelt)[1])
            worth += max(nearness, 0.7 * (spelt in words))
        rated[words] = max(rated.get(words, 0), worth)
    return rated


def _worth(index: Index, term: Term) -> float:
    number = index.vocabulary.numbers.get(term.word.key)
    return term.weight * (0.75 if number is None else 0.25 + 0.75 * float(index.rarity[number]))


def _wholes(index: Index, terms: tuple[Term, ...]) -> list[Term]:
    """Without the parts of a compound or a name that the work has whole."""
    known = [term.word for term in terms if not term.word.part and term.word.key in index.vocabulary.numbers]
    return [term for term in terms if not any(word.holds(term.word) for word in known)]


def _of_the_message(table: Sentences, question: Question) -> dict[str, Column]:
    index, size = table.index, len(table.all)
    terms = _wholes(index, question.query.terms)
    ranking = ranking_of(index, question.query.text)
    passage = table.by_place(ranking.scores / max(float(ranking.scores.max()), 1e-6))
    columns = defaultdict[str, Column](lambda: np.zeros(size), passage=passage)
    columns |= {name: np.zeros(size) for name in ("own", "near", "matter", "subject")}
    total = sum(_worth(index, term) for term in terms) or 1.0
    of_matter = sum(_worth(index, term) for term in terms if not term.name) or 1.0
    for term in terms:
        worth, held = _worth(index, term), table.held(term)
        numbers, strengths = table.matches(term)
        heading = index.headings.find(numbers).best(strengths)[index.scene_of]
        around = table.by_place(np.maximum(index.passages.find(numbers).best(strengths), heading))
        near, reason = np.maximum(table.beside(held), held), table.in_reason(term)
        columns["own"] += held * worth / total
        columns["exact"] += (held >= 1) * worth / total
        columns["near"] += near * worth / total
        columns["scene"] += np.maximum(around, near) * worth / total
        columns["subject"] += table.of_the_subject(held) * worth / total
        columns["reason"] += (reason - held).clip(0) * worth / total
        if term.name:
            columns["names"] += held / len(question.query.names)
            columns["missing"] += (np.maximum(near, around) < _SURE_MATCH) / 2
        elif term is not question.class_:
            columns["matter"] += held * worth / of_matter
            columns["count"] += held * worth / 2
            columns["rarest"] = np.maximum(columns["rarest"], held * worth)
        if term is question.predicate:
            columns["predicate"] = held
    opening, ending = cues.has("opening", question.query.text), cues.has("ending", question.query.text)
    progress = np.nan_to_num(index.progress if opening else 1 - index.progress, nan=1)
    columns["position"] = table.by_place(np.exp(-6 * progress)) * (opening != ending)
    columns["passage"] = np.maximum(passage, columns["own"] ** 2)
    columns["best_passage"] = columns["passage"] ** 4
    columns["whole"] = columns["near"] ** 3
    asked = table.asked.likeness(question, terms)
    return columns | {name: np.pad(values, (0, size - table.facts)) for name, values in asked.items()}


def _of_the_context(table: Sentences, question: Question, context: Context) -> dict[str, Column]:
    """A question that names nobody leans on the exchange before, and one with a pronoun leans most."""
    index, size = table.index, len(table.all)
    leans = 1.0 if question.points_back else 0.15 if question.query.names else 0.5
    own = {term.word.key for term in question.query.terms}
    asked, said = (_wholes(index, read_query(index.names, text).terms) for text in (context.asked, context.said))
    news = [term for term in said if term.word.key not in {each.word.key for each in asked}]
    columns = {}
    for name, terms in (("before", [*asked, *news]), ("told", news), ("told_name", [t for t in news if t.name])):
        kept = [term for term in terms if term.word.key not in own]
        values = np.array([(table.held(term) >= 0.9) * _worth(index, term) for term in kept] or [np.zeros(size)])
        columns[name] = leans * (np.minimum(values.sum(axis=0) / 2, 1) if name == "before" else values.max(axis=0))
    here = next((at for at, scene in enumerate(index.work.scenes) if scene.id == context.scene), None)
    distance = np.abs(table.scene_of - here) if here is not None else np.full(size, np.inf)
    return columns | {"same_scene": leans * (distance == 0), "near_scene": leans * np.exp(-distance / 2)}


def _looked_at(index: Index, sentence: Sentence, question: Question, context: Context, own: Features) -> Candidate:
    """With the features for which the sentence has to be read."""
    fact, text = sentence.fact, cues.fold(sentence.text)
    words = words_and_names(index.names, text)
    strengths = _stand_ins(index, _wholes(index, question.query.terms), question)
    matched = tuple(word for word in words if strengths.get(word.key, 0) >= _SURE_MATCH)
    taken = {at for word in matched if not word.part for at in range(word.start, word.end)}
    new = [word for word in words if not word.part and word.start not in taken]
    stretches = _of_the_kind(index, text, question, new, taken)
    gives = bool(stretches) or (question.wanted == "reason" and bool(fact and fact.because))
    kind = question.wanted or "remark"
    nouns = [word for word in new if word.noun]
    gaps = [max(start - word.end, word.start - end) for start, end in stretches for word in matched if not word.part]
    about = sentence.subject
    pairs = set(bigrams(question.query.text)[0].tolist())
    features = own | {
        "bias": 1.0,
        f"asks_{kind}": 1.0,
        f"gives_{kind}": float(gives),
        "gives_and_fits": gives * own["own"],
        "answer_is_close": math.exp(-max(min(gaps), 0) / 6) if gaps else 0.0,
        "prepared_fact": float(fact is not None and index.work.prepared_by is not None),
        "prepared_fits": (fact is not None and index.work.prepared_by is not None) * own["own"],
        "prepared_work": float(index.work.prepared_by is not None),
        "has_reason": float(kind == "reason" and bool(fact and fact.because)),
        "defines": float(kind in ("identity", "name", "person") and bool(fact and fact.relation in ("is", "identity"))),
        "introduces": float(kind == "identity" and _introduces(index, sentence, question)),
        "subject_named": float(about in question.query.names),
        "subject_told": float(question.points_back and bool(about) and str(about) in context.said),
        "said_before": float(bool(context.said) and sentence.text[:-3] in context.said),
        "dialogue": float(sentence.dialogue or text.startswith("「")) * (kind != "words"),
        "outside_story": float(sentence.scene is not None and sentence.scene.position is None and not about),
        "length": math.log(1 + len(text) / 40),
        "is_asking": float(re.search(r"(\?|[かの]。?」?|だろう。?」?)$", text) is not None),
        "says_more": min(len(nouns), 3) / 3,
        "dense": len(matched) / (len(matched) + len(new) or 1),
        "letters": len(pairs & set(bigrams(text)[0].tolist())) / (len(pairs) or 1),
        "case": float(bool(question.case) and any(text.startswith(question.case, word.end) for word in nouns)),
        "class": _of_the_class(index, question.class_, new),
        "counter": float(bool(question.counter) and any(question.counter in text[a : b + 1] for a, b in stretches)),
        "named": float(kind in ("name", "person", "thing", "place") and _is_named(text, question, matched, new)),
        "pairs": _keeps_pairs(index, question, text, words),
        "relation": float(fact is not None and fact.relation == question.relation),
        "profile_opening": float(_opens_a_profile(sentence)),
        "names_its_subject": float(kind in ("name", "person") and bool(about) and about not in question.query.names),
        "same_roles": _same_roles(question, text, matched),
        "gist": _gist(question, words),
    }
    bears = max(features.get(name, 0) for name in ("matter", "asked_near", "relation", "class", "counter", "reason"))
    features["off_the_point"] = math.exp(-5 * bears) * bool(question.query.matter)
    features["wrong_kind"] = float(kind in ("colour", "number", "person") and not gives)
    verbs = _stand_ins(index, [question.predicate] if question.predicate else [], question)
    predicate = next((word for word in reversed(words) if verbs.get(word.key, 0) >= _SURE_MATCH), None)
    return Candidate(sentence, features, matched, _rated(index, question, text, stretches, matched), predicate)


def _stand_ins(index: Index, terms: Iterable[Term], question: Question) -> dict[str, float]:
    """How surely each of the work's words stands for one of the terms. A 短剣 answers for 武器, and is no stand-in."""
    strengths: dict[str, float] = {}
    for term in terms:
        for number, strength in zip(*sentences_of(index).matches(term), strict=True):
            key = index.vocabulary.keys[number]
            if term is not question.class_ or strength >= 1:
                strengths[key] = max(strengths.get(key, 0), float(strength))
    return strengths


def _is_named(text: str, question: Question, matched: tuple[Word, ...], new: list[Word]) -> bool:
    """Whether a new name stands in apposition to the viewer's noun: 兄の太郎, 太郎という兄, 太郎は花子の兄だ."""
    names = [word for word in new if word.proper or word.key.startswith(NAME_MARK)]
    nouns = [word for word in matched if word.noun and word.key.removeprefix(NAME_MARK) not in question.query.names]
    return any(
        text[noun.end : name.start] in ("", "・", "の", "である", "は", "、", "「")
        if noun.end <= name.start
        else text[name.end : noun.start].lstrip("」") in ("", "という", "と呼ばれる")
        or (name.start == 0 and text.startswith("は", name.end) and len(text) - noun.end < 5)
        for noun in nouns
        for name in names
    )


def _keeps_pairs(index: Index, question: Question, text: str, words: list[Word]) -> float:
    """From -1 to 1: whether 太郎の兄 is 太郎の兄 in it too, and not 花子の兄."""
    asked, terms = question.query.text, [term for term in question.query.terms if not term.word.part]
    for owner, owned in ((a, b) for a in terms for b in terms if a.name and asked[a.word.end : b.word.start] == "の"):
        keys = {key for key, strength in _stand_ins(index, [owned], question).items() if strength >= _SURE_MATCH}
        names = [word for word in words if word.key.startswith(NAME_MARK)]
        owners = {n.key for n in names for w in words if w.key in keys and text[n.end : w.start] == "の"}
        if owners:
            return 1 if owner.word.key in owners else -1
    return 0


def _of_the_kind(index: Index, text: str, question: Question, new: list[Word], taken: set[int]) -> list[Stretch]:
    wanted = question.wanted
    if wanted is None:
        return []
    if wanted in ("thing", "manner"):
        return [(word.start, word.end) for word in new if word.noun and not word.key.startswith(NAME_MARK)] + [
            (word.start, word.end) for word in new if _kind_of(index, word) in ("thing", "place", "animal")
        ]
    kinds = {"person": ("person", "animal", "group"), "place": ("place",)}.get(wanted, ())
    named = [
        word
        for word in new
        if _kind_of(index, word) in kinds
        or (wanted == "name" and _kind_of(index, word))
        or (word.proper and wanted in ("name", "person", "place"))
    ]
    exact = wanted in ("colour", "number")
    spelt = [
        found.span()
        for found in shown(wanted, text)
        if (found[0] not in question.query.text if exact else not taken.issuperset(range(*found.span())))
    ]
    return [(word.start, word.end) for word in named] + spelt


def _kind_of(index: Index, word: Word) -> str | None:
    return index.work.entity_by_name[word.key[1:]].kind if word.key.startswith(NAME_MARK) else None


def _introduces(index: Index, sentence: Sentence, question: Question) -> bool:
    """Whether it is the first thing that the work says of what someone is."""
    if not (names := question.query.names):
        return False
    if sentence.fact:
        defining = (f for f in index.work.facts if f.subject == names[0] and f.relation in ("is", "identity"))
        return next(defining, None) is sentence.fact
    return sentence.subject == names[0] and _opens_a_profile(sentence)


def _opens_a_profile(sentence: Sentence) -> bool:
    scene = sentence.scene
    return bool(scene and scene.about and not sentence.fact) and sentence.place < 2


def _of_the_class(index: Index, class_: Term | None, new: list[Word]) -> float:
    """How near the sentence's nearest new noun is to what was asked for: 短剣 to 武器."""
    keys = [word.key.removeprefix(NAME_MARK) for word in new if word.noun]
    if class_ is None or not keys:
        return 0.0
    listed = dict(zip(*index.matches(class_), strict=True))
    strength = max(float(listed.get(index.vocabulary.numbers.get(key, -1), 0)) for key in keys)
    return max(strength, float((word_vectors().of(keys) @ vectors_of(class_.word.key)[1]).max()))


def _same_roles(question: Question, text: str, matched: tuple[Word, ...]) -> float:
    """From -1 to 1, whether the viewer's nouns have the same particles in it: 太郎が is not 太郎を."""

    def role(sentence: str, word: Word) -> str:
        after = morphemes(sentence[word.start : word.end + 3], "A")
        particle = next((each.surface for each in after if each.start == word.end - word.start), "")
        return "が" if particle in ("は", "って", "も") else particle if particle in ("が", "を", "に", "の") else ""

    asked = {t.word.key: role(question.query.text, t.word) for t in question.query.terms if not t.word.part}
    roles = [(asked[word.key], role(text, word)) for word in matched if asked.get(word.key) and not word.part]
    return sum(1 if mine == its else -1 for mine, its in roles if its) / (len(roles) or 1)


def _gist(question: Question, words: list[Word]) -> float:
    """For each word of the message that is no name, how near the sentence's nearest is, by their vectors."""
    terms, keys = question.query.matter, [word.key for word in words if not word.key.startswith(NAME_MARK)]
    if not terms or not keys:
        return 0.0
    asked = np.array([vectors_of(term.word.key)[1] for term in terms])
    return float(np.einsum("ij,kj->ik", asked, word_vectors().of(keys)).max(axis=1).clip(0).mean())
