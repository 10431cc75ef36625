"""Trains the network with which a sentence is chosen as an answer, and writes it.

python -m benchmarks.answers.fit [FOLDER]

It learns from the tuning questions, put to the works, their backgrounds and short excerpts of them, and from the works'
definitions, messages that a work does not answer, and JSQuAD's tuning half. It first prints how often the top sentence
holds the answer to a tuning question when its story is left out, and how that goes with its chance.
It needs `../shared/data`. FOLDER keeps the added works between runs.
"""

import json
import re
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.answers.cases import TUNING, Case, by_work, holds, is_shipped, work_of
from benchmarks.answers.training import Lesson, trained
from benchmarks.retrieval import CASES, jsquad_work, paragraphs, rows
from sonna.runtime.service import Ports
from sonna.search import network
from sonna.search.answers import Candidate, Context, candidates, ranked, sentences_of
from sonna.search.cache import index_of
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.making import background_of, for_the_background
from sonna.search.questions import read_question
from sonna.search.sentences import Sentence, split
from sonna.search.settings import Search
from sonna.works.work import Scene, Work

_STORIES = ("drag", "ging", "gong", "hash")
"""How the shipped works' names begin. A story is left out in all its versions at once."""
_WEIGHTS = {"chat": 1.0, "name": 1.0, "stranger": 0.5, "background": 1.0, "excerpt": 0.5, "quiz": 0.3}
_BANDS = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.01)
_LEAST_COVERAGE = 0.05
"""A sentence that has the answer's words and nothing of the question has them by chance."""
_STRANGERS_EVERY, _FOREIGN_EVERY = 7, 3
_LEAST_STORIES = 8
"""A word gets a weight of its own if it is used in asking about so many stories."""
_EXCERPTS = ((3, 1), (4, 2), (6, 5))
"""Of so many scenes, so many sentences."""
_EXCERPT_QUESTIONS = 60
_SOMEONE = "＠"
_NAMES = 10
_WHO = ("{}って誰？", "{}ってどんな人？", "{}って何者だっけ", "{}について教えて", "{}ってなんだっけ")
_AGE = re.compile("歳|才|年齢")
_ON_TOPIC = 0.4


class Example(NamedTuple):
    origin: str
    case: Case
    found: list[Candidate]
    evidence: network.Evidence
    right: list[bool]

    @property
    def fold(self) -> int:
        story = _story(self.case["work"])
        return _STORIES.index(story) if story in _STORIES else zlib.crc32(story.encode()) % len(_STORIES)


def _story(work: str) -> str:
    return Path(work).name[:4]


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
    return Example(origin, case, found, evidence, right)


def _written(candidate: Candidate) -> str:
    sentence, why = candidate.sentence, candidate.features["has_reason"]
    return f"{sentence.subject or ''} {sentence.text} {(why and sentence.fact and sentence.fact.because) or ''}"


def from_chats(ports: Ports, files: Sequence[Path] = TUNING) -> Iterator[Example]:
    """Each question is asked as if the message before it had been answered rightly. One without `any` is a remark."""
    for name, cases in by_work(*files).items():
        index, context = index_of(work_of(ports, name), Search()), Context()
        for at, case in enumerate(cases):
            example = _example("chat", index, {"any": []} | case, context)
            if "any" in case:
                yield example
            if case.get("any") and not any(example.right) and index.work.background:
                example = _example("background", index_of(background_of(index), Search()), case, context)
                yield example
            replies = example.right if "any" in case else [each.coverage >= _ON_TOPIC for each in example.found]
            said = next((each.sentence for each, fits in zip(example.found, replies, strict=True) if fits), None)
            if at % 3 == 0 and "any" in case and example.found:
                # She may have missed.
                said = example.found[0].sentence
            # She may give the bare answer, and says nothing of the work's to a remark.
            told = (_with_its_subject(said) if at % 6 != 1 else "".join(case.get("any", [])[:1])) if said else ""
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
    for text in (case["text"] for case in by_work(*TUNING)[name]):
        found = list(names.find(text))
        templates.append(text[: found[0].start] + _SOMEONE + text[found[0].end :] if len(found) == 1 else text)
    return templates


def _of_other_stories(ports: Ports, name: str) -> list[str]:
    return [text for other in by_work(*TUNING) if _story(other) != _story(name) for text in _templates(ports, other)]


def from_excerpts(ports: Ports) -> Iterator[Example]:
    """Questions on a few sentences of each work. In so short a work, one that has the right name stands out."""
    random = Random(0)
    for name, cases in by_work(*TUNING).items():
        work, foreign = work_of(ports, name), [text for text in _of_other_stories(ports, name) if _SOMEONE in text]
        for scenes, sentences in _EXCERPTS:
            index = Index(
                _excerpt(work, random.sample(work.scenes, min(scenes, len(work.scenes))), sentences), Search()
            )
            asked = [pair for pair in pairwise(cases) if pair[1].get("any")]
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


def from_strangers(ports: Ports) -> Iterator[Example]:
    """Small talk, and questions on another story. The work answers none of them."""
    random = Random(0)
    talk = [case["text"] for case in rows(CASES / "small-talk-tuning.jsonl")]
    for name, cases in by_work(*TUNING).items():
        index, others = index_of(work_of(ports, name), Search()), _of_other_stories(ports, name)
        for before in cases[::_STRANGERS_EVERY]:
            yield from _unanswered(index, name, before["text"], random, random.choice([talk, others, others]))


def from_names(ports: Ports) -> Iterator[Example]:
    """Who someone is, which the tuning questions seldom ask. The first facts that define them answer it.

    Asking for an age that the work does not give teaches that someone else's is no answer.
    """
    for name, cases in by_work(*TUNING).items():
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


def from_quizzes(ports: Ports) -> Iterator[Example]:
    work, articles = jsquad_work(ports)
    index = index_of(work, Search())
    for article in articles[::2]:
        for (text, _), paragraph in zip(paragraphs(article), article["paragraphs"], strict=True):
            for each in paragraph["qas"][::2]:
                case = {"work": work.id, "text": each["question"], "any": [own["text"] for own in each["answers"]]}
                yield _example("quiz", index, case, Context(), fold(text))


def _is_the_answer(span: str, case: Case) -> bool:
    return holds(span, case) or any(span in fold(answer) for answer in case["any"])


def _right_spans(spans: Sequence[str], case: Case) -> list[bool]:
    """The shortest span that has an answer, or else the longest that is a part of one. With neither, any will do."""
    holding = ([span for span in spans if fold(answer) in span] for answer in case["any"])
    right = {min(own, key=len) for own in holding if own}
    parts = ([span for span in spans if span and span in fold(answer)] for answer in case["any"])
    right = right or {max(own, key=len) for own in parts if own}
    return [span in right or not right for span in spans]


def lesson(example: Example, features: dict[str, list[str]]) -> Lesson:
    spans = example.evidence.spans
    by_sentence = np.split(np.array(spans.texts), np.flatnonzero(np.diff(spans.sentence_of)) + 1)
    pairs = zip(by_sentence, example.right, strict=True)
    right = [is_right and each for own, is_right in pairs for each in _right_spans(own.tolist(), example.case)]
    inputs = network.Network(features, {}).inputs(example.evidence)
    return Lesson(inputs, np.array(right, np.float32), _WEIGHTS[example.origin])


def features_of(given: Sequence[Example]) -> dict[str, list[str]]:
    evidence = [example.evidence for example in given]
    uses = {
        (name, _story(each.case["work"]))
        for each in given
        if each.case["any"]
        for row in each.evidence.terms
        for name in row
    }
    stories = Counter(name for name, _ in uses)
    return {
        "terms": sorted(name for name, count in stories.items() if count >= _LEAST_STORIES),
        "sentences": sorted({name for each in evidence for row in each.sentences for name in row}),
        "spans": sorted({name for each in evidence for name in each.spans.features}),
    }


def report(tops: Sequence[tuple[Case, Candidate]]) -> None:
    for sort, shipped in (("shipped", True), ("added", False)):
        own = [(case, top) for case, top in tops if is_shipped(case["work"]) == shipped]
        sentences = [(top.chance, holds(_written(top), case)) for case, top in own]
        spans = [
            (top.chance * share, _is_the_answer(span, case)) for case, top in own for span, share in top.answers[:1]
        ]
        print(f"{sort}: {sum(right for _, right in sentences)} of {sum(bool(case['any']) for case, _ in own)}")
        for name, rated in (("sentences", sentences), ("spans", spans)):
            bands = {low: [right for chance, right in rated if low <= chance < high] for low, high in pairwise(_BANDS)}
            print(f"  {name}, by chance:", *(f"from {low} {sum(band)}/{len(band)}," for low, band in bands.items()))


def write(fitted: network.Network) -> None:
    weights = {name: each.astype(float).round(3).tolist() for name, each in fitted.weights.items()}
    text = json.dumps({"features": fitted.features, "weights": weights}, ensure_ascii=False, separators=(",", ":"))
    network.FILE.write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ports = Ports.at(Path(sys.argv[1] if sys.argv[1:] else folder))
        given = [
            each
            for source in (from_chats, from_names, from_strangers, from_excerpts, from_quizzes)
            for each in source(ports)
            if each.found
        ]
    features = features_of(given)
    lessons, tops = [lesson(example, features) for example in given], []
    for left_out in range(len(_STORIES)):
        own = trained(
            features, [each for each, example in zip(lessons, given, strict=True) if example.fold != left_out]
        )
        for each, example in zip(lessons, given, strict=True):
            if example.fold == left_out and example.origin == "chat":
                tops.append(
                    (example.case, ranked(example.found, example.evidence.spans, own.run(each.inputs).scores)[0])
                )
    report(tops)
    write(trained(features, lessons))


if __name__ == "__main__":
    main()
