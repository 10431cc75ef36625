"""Fits the composer's classifiers on `harness/cases/acts.txt` and its own `herself.yaml`, and writes their weights.

python -m benchmarks.answers.classifiers
"""

from typing import NamedTuple

from benchmarks.retrieval import ROOT
from sonna.japanese.classifier import fit
from sonna.persona.composer import acts, herself

_EVERY_NTH = 6
_ABOUT_HER = [(text, "other") for text, topic in herself.examples() if topic != herself.NONE and herself.HER in text]


class Example(NamedTuple):
    act: str
    kind: str
    text: str


def examples() -> list[Example]:
    lines = (ROOT / "harness" / "cases" / "acts.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" ", 1) for line in lines if not line.startswith("#"))
    return [Example(*label.partition(".")[::2], text) for label, text in rows]


def labelled() -> dict[str, list[tuple[str, str]]]:
    """Each classifier's examples: that of acts, that of each act's kinds, and that of questions about the speaker."""
    known = examples()
    rows = {"acts": [(each.text, each.act) for each in known] + _ABOUT_HER}
    rows |= {act: [(each.text, each.kind) for each in known if each.act == act] for act in acts.WITH_KINDS}
    others = [each.text for each in known if each.act != "other" and acts.NAME not in each.text][::_EVERY_NTH]
    return rows | {"herself": [*herself.examples(), *((text, herself.NONE) for text in others)]}


def main() -> None:
    for name, rows in labelled().items():
        fit(acts.WEIGHTS / f"{name}.npz", rows, herself.FEATURES if name == "herself" else acts.FEATURES)


if __name__ == "__main__":
    main()
