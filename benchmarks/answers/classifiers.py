"""Fits the composer's classifiers on `harness/cases` and its own `herself.yaml`, and writes their weights.

python -m benchmarks.answers.classifiers [NAME...]

That of responses reads the others' chances, so it is fitted last. It takes a few minutes.
"""

import re
import sys
from typing import NamedTuple

from benchmarks.retrieval import ROOT
from sonna.japanese.classifier import fit
from sonna.persona.composer import acts, herself, responses

_CASES = ROOT / "harness" / "cases"
_EVERY_NTH = 6
_LEAST_WEIGHT = 0.6
"""Of a response. Smaller ones are most of the weights, and leaving them out loses next to nothing."""
_ABOUT_HER = [(text, "other") for text, topic in herself.examples() if topic != herself.NONE and herself.HER in text]


class Example(NamedTuple):
    act: str
    kind: str
    text: str


def examples() -> list[Example]:
    lines = (_CASES / "acts.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" ", 1) for line in lines if not line.startswith("#"))
    return [Example(*label.partition(".")[::2], text) for label, text in rows]


def responded() -> list[tuple[str, str]]:
    _, *parts = re.split(r"^\[([a-z_.]+)\]$", (_CASES / "responses.txt").read_text(encoding="utf-8"), flags=re.M)
    return [
        (text, name) for name, texts in zip(parts[::2], parts[1::2], strict=True) for text in texts.split("\n") if text
    ]


def labelled() -> dict[str, list[tuple[str, str]]]:
    """Each classifier's examples: of acts, of each act's kinds, of questions about the speaker, and of responses."""
    known = examples()
    rows = {"acts": [(each.text, each.act) for each in known] + _ABOUT_HER}
    rows |= {act: [(each.text, each.kind) for each in known if each.act == act] for act in acts.WITH_KINDS}
    others = [each.text for each in known if each.act != "other" and acts.NAME not in each.text][::_EVERY_NTH]
    rows["herself"] = [*herself.examples(), *((text, herself.NONE) for text in others)]
    return rows | {"responses": responded()}


def main() -> None:
    features = {"herself": herself.FEATURES, "responses": responses.FEATURES}
    for name, rows in labelled().items():
        if name in (sys.argv[1:] or [name]):
            least = _LEAST_WEIGHT if name == "responses" else 0
            fit(acts.WEIGHTS / f"{name}.npz", rows, features.get(name, acts.FEATURES), least)


if __name__ == "__main__":
    main()
