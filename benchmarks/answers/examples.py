"""What the answer search learns from: messages put to a work, each with the spans that are right.

The tuning cases are put to the works, their backgrounds and short excerpts of them. With them go the works'
definitions and altered facts, messages that a work does not answer, and JSQuAD's tuning half.
"""

import re
import zlib
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.answers.cases import TUNING, Case, by_work, holds, is_evidence, is_shipped, work_of
from benchmarks.retrieval import CASES, jsquad_work, paragraphs, rows
from sonna.japanese.inflection import inflect, is_verb, with_ending
from sonna.japanese.morphemes import morphemes
from sonna.runtime.service import Ports
from sonna.search.answers import Candidate, Context, candidates, pairs_of, sentences_of
from sonna.search.cache import index_of
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.making import background_of, for_the_background
from sonna.search.network import Evidence
from sonna.search.questions import read_question
from sonna.search.reranker.pairs import Pair, Pairs
from sonna.search.sentences import Sentence, split
from sonna.search.settings import Search
from sonna.search.suppositions import DENIAL
from sonna.works.background import has_background
from sonna.works.work import Fact, Scene, Work

_LEAST_COVERAGE = 0.05
"""A sentence that has the answer's words and nothing of the question has them by chance."""
_SETTLES = 0.65
"""A sentence with so much of a memory is taken to settle it, beside those that its case names."""
_STRANGERS_EVERY, _FOREIGN_EVERY = 9, 3
_EXCERPTS = ((3, 1), (4, 2), (6, 5))
"""Of so many scenes, so many sentences."""
_EXCERPT_QUESTIONS = 75
_SOMEONE = "＠"
_NAMES = 10
_WHO = ("{}って誰？", "{}ってどんな人？", "{}って何者だっけ", "{}について教えて", "{}ってなんだっけ")
_AGE = re.compile("歳|才|年齢")
_ON_TOPIC = 0.4
_FACTS, _FACT_CHARS = 22, 36
_CONFIRMING = ("よね？", "んだよね", "んですよね？", "んだっけ")
_DEEDS = ("食べた", "捨てた", "売った", "壊した", "盗んだ", "隠した", "忘れた", "投げた")


class Example(NamedTuple):
    origin: str
    case: Case
    found: list[Candidate]
    evidence: Evidence
    right: list[bool]
    """For each sentence."""
    pairs: Callable[[], list[Pair]]
    """What the reranker would read of each."""

    def right_spans(self) -> list[bool]:
        spans = self.evidence.spans
        by_sentence = np.split(np.array(spans.texts), np.flatnonzero(np.diff(spans.sentence_of)) + 1)
        pairs = zip(by_sentence, self.right, strict=True)
        return [is_right and each for own, is_right in pairs for each in _right_spans(own.tolist(), self.case)]


def story_of(work: str) -> str:
    return Path(work).name[:4]


def _right_spans(spans: Sequence[str], case: Case) -> list[bool]:
    """The shortest span that has an answer, or else the longest that is a part of one. With neither, any will do.

    A true memory is borne out by the sentence as a whole, and a false one that no span puts right is denied by it.
    Where a case does not say which it is, any span will do.
    """
    if case.get("holds"):
        return [not span for span in spans]
    if DENIAL in spans and "holds" not in case:
        return [True] * len(spans)
    holding = ([span for span in spans if fold(answer) in span] for answer in case["any"])
    right = {min(own, key=len) for own in holding if own}
    parts = ([span for span in spans if span and span in fold(answer)] for answer in case["any"])
    right = right or {max(own, key=len) for own in parts if own} or ({DENIAL} if "holds" in case else set())
    return [span in right or not right for span in spans]


def _example(origin: str, index: Index, case: Case, context: Context, within: Container[str] | None = None) -> Example:
    """`within` has the sentences that may be right, where that is known."""
    question = read_question(index, case["text"])
    found, evidence = candidates(
        index, for_the_background(index, question) if origin == "background" else question, context
    )
    for each in found if within else ():
        # These are not how viewers ask, and the network may allow for that.
        each.features[f"from_{origin}"] = 1.0
    fits = (each.bears >= _LEAST_COVERAGE if within is None else each.sentence.text in within for each in found)
    named = {at for at, text in zip(evidence.spans.sentence_of, evidence.spans.texts, strict=True) if holds(text, case)}
    right = [fit and (at in named or holds(_written(found[at]), case)) for at, fit in enumerate(fits)]
    if case.get("holds") is not None:
        right = [_settles(each, case, has_the_word=fit) for each, fit in zip(found, right, strict=True)]
    elif any(
        cited := [fit and is_evidence(fold(each.sentence.text), case) for each, fit in zip(found, right, strict=True)]
    ):
        # Elsewhere the answer's word may stand by chance.
        right = [
            is_cited or (fit and each.on_topic >= _ON_TOPIC)
            for each, fit, is_cited in zip(found, right, cited, strict=True)
        ]

    def pairs() -> list[Pair]:
        return pairs_of(Pairs(sentences_of(index), question, context), found, evidence.spans, range(len(found)))

    return Example(origin, case, found, evidence, right, pairs)


def _settles(candidate: Candidate, case: Case, *, has_the_word: bool) -> bool:
    fact, features = candidate.sentence.fact, candidate.features
    if is_evidence(fold(f"{candidate.sentence.text}{(fact and fact.quote) or ''}"), case):
        return True
    if case["any"]:
        return has_the_word and features["all_but_one"] >= _SETTLES
    return features["covered"] >= _SETTLES and bool(case["holds"] or fact or features.get("same_polarity", 0) < 0)


def _written(candidate: Candidate) -> str:
    sentence, why = candidate.sentence, candidate.features["has_reason"]
    return f"{sentence.subject or ''} {sentence.text} {(why and sentence.fact and sentence.fact.because) or ''}"


@cache
def cases_of(ports: Ports) -> dict[str, list[Case]]:
    """By work. A shipped work is also asked the memories that were written on its source."""
    cases = by_work(*TUNING)
    for name, own in by_work(TUNING[-1]).items():
        for shipped in (each for each in list(cases) if is_shipped(each) and story_of(each) == story_of(name)):
            cases[shipped] += [case | {"work": shipped} for case in own]
    return cases


def from_chats(ports: Ports, name: str) -> Iterator[Example]:
    """Each question is asked as if the message before it had been answered rightly. One without `any` is a remark."""
    index, context = index_of(work_of(ports, name), Search()), Context()
    for at, case in enumerate(cases_of(ports)[name]):
        example = _example("chat", index, {"any": []} | case, context)
        if "any" in case:
            yield example
        if "any" in case and (index.work.background or (has_background(index.work) and at % _STRANGERS_EVERY == 0)):
            yield (outside := _example("background", index_of(background_of(index), Search()), case, context))
            example = example if any(example.right) else outside
        replies = example.right if "any" in case else [each.coverage >= _ON_TOPIC for each in example.found]
        said = next((each.sentence for each, fits in zip(example.found, replies, strict=True) if fits), None)
        if at % 3 == 0 and "any" in case and example.found:
            # She may have missed.
            said = example.found[0].sentence
        # She may give the bare answer, and mostly says nothing of the work's to a remark.
        is_bare = at % 6 == 1 if "any" in case else at % 4 > 0
        told = ("".join(case.get("any", [])[:1]) if is_bare else _with_its_subject(said)) if said else ""
        context = Context(said.scene.id if said and said.scene else None, case["text"], told)


def _with_its_subject(sentence: Sentence) -> str:
    return f"{sentence.subject}は{sentence.text}" if (sentence.subject or "") not in sentence.text else sentence.text


def _unanswered(index: Index, name: str, asked: str, random: Random, foreign: Sequence[str]) -> Iterator[Example]:
    """One of the `foreign` messages, in the middle of a chat, with someone of this work for whom it names."""
    table = sentences_of(index)
    said, someone = random.choice(table.all), random.choice(table.actors.tolist())
    template = random.choice(foreign)
    text = template.replace(_SOMEONE, someone)
    if (someone or text == template) and len(read_question(index, text).query.matter) > (text == template):
        context = Context(said.scene.id if said.scene else None, asked, said.text)
        yield _example("stranger", index, {"work": name, "text": text, "any": []}, context)


@cache
def _templates(ports: Ports, name: str) -> list[str]:
    """A work's tuning questions, with a mark for the name in each that has just one."""
    names, templates = work_of(ports, name).names, []
    for text in (case["text"] for case in cases_of(ports)[name]):
        found = list(names.find(text))
        templates.append(text[: found[0].start] + _SOMEONE + text[found[0].end :] if len(found) == 1 else text)
    return templates


def _of_other_stories(ports: Ports, name: str) -> list[str]:
    return [text for other in cases_of(ports) if story_of(other) != story_of(name) for text in _templates(ports, other)]


def from_excerpts(ports: Ports, name: str) -> Iterator[Example]:
    """Questions on a few sentences of the work. In so short a work, one that has the right name stands out."""
    random = Random(name)
    cases = cases_of(ports)[name]
    work, foreign = work_of(ports, name), [text for text in _of_other_stories(ports, name) if _SOMEONE in text]
    for scenes, sentences in _EXCERPTS:
        index = Index(_excerpt(work, random.sample(work.scenes, min(scenes, len(work.scenes))), sentences), Search())
        asked = [pair for pair in pairwise(cases) if pair[1].get("any") or pair[1].get("holds")]
        for number, (before, case) in enumerate(random.sample(asked, min(len(asked), _EXCERPT_QUESTIONS))):
            example = _example("excerpt", index, case, Context(asked=before["text"]))
            # A name that answers may well be there by chance, and then the example teaches nothing.
            topics = [each.on_topic for each, right in zip(example.found, example.right, strict=True) if right]
            if max(topics, default=0) >= _ON_TOPIC or (not topics and number % _STRANGERS_EVERY == 0):
                yield example
            if number % _FOREIGN_EVERY == 0:
                yield from _unanswered(index, name, before["text"], random, foreign)


def _excerpt(work: Work, scenes: Sequence[Scene], sentences: int) -> Work:
    """Each scene with so many of its first sentences, and as many of its facts."""
    fields: dict[str, list[object]] = {"scenes": [], "facts": []}
    for scene in (each for each in work.scenes if each in scenes):
        text = "\n".join(each.text for each in scene.passages)
        text = "".join(words for _, words, _ in islice(split(text), sentences))
        fields["scenes"].append(scene.model_dump() | {"passages": [{"text": text or scene.title}]})
        own = (fact.model_copy(update={"asked": ()}) for fact in work.facts if fact.scene == scene.id)
        fields["facts"] += islice(own, sentences)
    return Work.model_validate(work.model_dump(exclude={"lies", "opinions"}) | fields)


def from_strangers(ports: Ports, name: str) -> Iterator[Example]:
    """Small talk, and questions on another story. The work answers none of them."""
    random = Random(name)
    talk = [case["text"] for case in rows(CASES / "small-talk-tuning.jsonl")]
    cases = cases_of(ports)[name]
    index, others = index_of(work_of(ports, name), Search()), _of_other_stories(ports, name)
    for before in cases[::_STRANGERS_EVERY]:
        yield from _unanswered(index, name, before["text"], random, random.choice([talk, others, others]))


def from_names(ports: Ports, name: str) -> Iterator[Example]:
    """Who someone is, which the tuning questions seldom ask. The first facts that define them answer it.

    Asking for an age that the work does not give teaches that someone else's is no answer.
    """
    cases = cases_of(ports)[name]
    index, asks = index_of(work_of(ports, name), Search()), cycle(_WHO)
    for entity, before in zip(index.work.entities[:_NAMES], cases, strict=False):
        facts = [f.text for f in index.work.facts if f.subject == entity.name and f.relation in ("is", "identity")]
        if facts:
            case = {"work": name, "text": next(asks).format(entity.name), "any": facts[:2]}
            yield _example("name", index, case, Context(asked=before["text"]))
        table = sentences_of(index)
        own = (each.text for each, actor in zip(table.all, table.actors, strict=True) if actor == entity.name)
        if entity.kind == "person" and not any(map(_AGE.search, own)):
            case = {"work": name, "text": f"{entity.name}って何歳？", "any": []}
            yield _example("stranger", index, case, Context(asked=before["text"]))


def _misremembered(work: Work, fact: Fact, random: Random) -> Iterator[Case]:
    """The fact as it is, denied, told of someone else, and with another deed."""
    text, last = fact.text.removesuffix("。"), morphemes(fact.text.removesuffix("。"), "A")[-2:]
    known = {"any": [], "evidence": [(len(fold(text)), zlib.crc32(fold(text).encode()))]}
    yield known | {"text": text, "holds": True}
    if is_verb(last[0]) and last[-1].normal == "た" and last[0].normal != "有る":
        yield known | {"text": f"{text[: last[0].start]}{inflect(last[0], 'negative')}なかった", "holds": False}
        deed = random.choice(_DEEDS)
        if deed[0] not in text and last[0].pos[1] == "一般":
            yield {"text": text[: last[0].start] + deed, "any": [], "holds": None}
    others = [each.name for each in work.entities[:_NAMES] if each.kind == "person" and each.name not in text]
    if others and text.startswith(fact.subject):
        swapped = text.replace(fact.subject, random.choice(others), 1)
        yield known | {"text": swapped, "holds": False, "any": [fact.subject]}


def from_facts(ports: Ports, name: str) -> Iterator[Example]:
    """Memories that differ from a fact in one thing, of which the written cases have too few to learn from."""
    random, work = Random(name), work_of(ports, name)
    short = Index(_excerpt(work, random.sample(work.scenes, min(len(work.scenes), 6)), 3), Search())
    for index in (index_of(work, Search()), short):
        facts = [each for each in index.work.facts if len(each.text) <= _FACT_CHARS and not each.negated]
        for fact in random.sample(facts, min(len(facts), _FACTS)):
            for case in _misremembered(work, fact, random):
                asked = case | {"work": name, "text": with_ending(case["text"], random.choice(_CONFIRMING))}
                yield _example("fact", index, asked, Context())


def from_quizzes(ports: Ports) -> Iterator[Example]:
    work, articles = jsquad_work(ports)
    index = index_of(work, Search())
    for article in articles[::2]:
        for (text, _), paragraph in zip(paragraphs(article), article["paragraphs"], strict=True):
            for each in paragraph["qas"][::2]:
                case = {"work": work.id, "text": each["question"], "any": [own["text"] for own in each["answers"]]}
                yield _example("quiz", index, case, Context(), fold(text))
