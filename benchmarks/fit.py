"""Fits the weights that tell a message about the story from small talk, and prints them for `search/weights.py`.

It reads only the tuning cases, and needs `../shared/data`. Name a folder as the argument to keep the added works.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.retrieval import CASES, SHIPPED, TUNING, everyday_messages, from_file, jsquad_work, paragraphs, rows
from sonna.runtime.service import Ports
from sonna.search import cues
from sonna.search.cache import index_of, ranking_of
from sonna.search.fit import is_stock_phrase, signs
from sonna.search.settings import Search
from sonna.works.work import Work

_PENALTY = 2.0
_NEWTON_STEPS = 20
_WORKS_A_MESSAGE = 4
_REMARKS = (
    *("{}が好き", "{}、よかったよね", "{}あるじゃん", "{}で泣いた", "{}ってどういう意味？", "{}について教えて"),
    *("{}が印象に残っています。", "あの{}、すごかった！", "{}の話がしたい", "こんにちは！{}が好きです"),
    *(
        "読み終わったよ。{}がつらかったな",
        "{}、覚えてる？",
        "私は{}がいちばん好きだな",
        "昨日読んだんだけど、{}が気になった",
    ),
)


class Example(NamedTuple):
    work: Work
    text: str
    about_it: bool
    weight: float


def examples(ports: Ports) -> Iterator[Example]:
    """A scene that is missed costs more than one that is found for small talk."""
    phrases, talk = rows(*TUNING), rows(CASES / "story-talk-tuning.jsonl")
    shipped = [ports.library.get(name) for name in SHIPPED]
    pointing = [case for case in phrases if cues.has("scene", case["text"])]
    remarks = [{**case, "text": remark.format(case["text"])} for case, remark in zip(pointing, cycle(_REMARKS))]
    for cases, weight in ((phrases, 4.0), (remarks, 2.5), (talk, 2.5)):
        for case in cases:
            added = from_file(ports, case["file"])
            for work in (added, *(work for work in shipped if work.title == added.title)):
                yield Example(work, case["text"], True, weight)
    works = [*shipped, *(from_file(ports, file) for file in sorted({case["file"] for case in talk}))]
    for at, case in enumerate(rows(CASES / "small-talk-tuning.jsonl")):
        for step in range(_WORKS_A_MESSAGE):
            yield Example(works[(at + step * len(works) // _WORKS_A_MESSAGE) % len(works)], case["text"], False, 2.5)
    for at, text in enumerate(everyday_messages(held_out=False)):
        yield Example(works[at % len(works)], text, False, 0.5)
    quiz, articles = jsquad_work(ports)
    for article in articles[::2]:
        for _, questions in paragraphs(article):
            yield from (Example(quiz, question, True, 1.5) for question in questions)


def fit(ports: Ports) -> dict[str, float]:
    """A logistic regression with a ridge penalty, by Newton's method."""
    ranked = ((each, ranking_of(index_of(each.work, Search()), each.text)) for each in examples(ports))
    used = [
        (each, signs(ranking)) for each, ranking in ranked if ranking.query.terms and not is_stock_phrase(ranking.query)
    ]
    table = np.array([list(values.values()) for _, values in used], float)
    truth, worth = np.array([(each.about_it, each.weight) for each, _ in used]).T
    weights = np.zeros(table.shape[1])
    for _ in range(_NEWTON_STEPS):
        belief = 1 / (1 + np.exp(-table @ weights))
        curvature = (table.T * worth * belief * (1 - belief)) @ table + _PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, table.T @ (worth * (belief - truth)) + _PENALTY * weights)
    return dict(zip(used[0][1], weights.round(1).tolist(), strict=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("FIT =", json.dumps(fit(Ports.at(Path(sys.argv[1] if sys.argv[1:] else folder))), indent=4))
