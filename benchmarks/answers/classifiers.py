"""Fits the classifiers of the composer and the search on their cases and on `herself.yaml`, and writes their weights.

python -m benchmarks.answers.classifiers [NAME...]

Those of uptakes and responses read the others' chances, so they are fitted last. It takes a few minutes.
"""

import re
import sys
from typing import NamedTuple

from benchmarks.answers.cases import TUNING
from benchmarks.retrieval import ROOT, rows
from sonna.japanese.classifier import fit
from sonna.japanese.names import Names
from sonna.persona.composer import acts, herself, responses, stock
from sonna.search import asking
from sonna.search.cues import fold
from sonna.search.query import read_query
from sonna.search.questions import in_standard_words, wanted_by

_CASES = ROOT / "harness" / "cases"
_EVERY_NTH = 6
_ASKING = ("question", "where", "opinion", "ponder", "fav_person", "fav_scene")
_TELLING = ("remark", "life", "finished", "bye", "assent")
_WH = re.compile("何|なに|誰|だれ|どこ|なぜ|なんで|どう|どんな|どっち|どれ|どの|いつ")
_FEATURES = {"herself": herself.FEATURES, "asking": asking.FEATURES}
_FEATURES |= dict.fromkeys(("responses", "uptakes"), responses.FEATURES)
_OPTIONS = {"responses": {"least": 0.6}, "asking": {"rarest": 12}, "uptakes": {"rarest": 8, "rate": 0.4}}
"""Small weights and rare features are most of a file, and leaving them out loses next to nothing."""
_ABOUT_HER = [(text, "other") for text, topic in herself.examples() if topic != herself.NONE and herself.HER in text]


class Example(NamedTuple):
    act: str
    kind: str
    text: str


def examples() -> list[Example]:
    lines = (_CASES / "acts.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(" ", 1) for line in lines if not line.startswith("#"))
    return [Example(*label.partition(".")[::2], text) for label, text in pairs]


def responded() -> list[tuple[str, str]]:
    _, *parts = re.split(r"^\[([a-z_.]+)\]$", (_CASES / "responses.txt").read_text(encoding="utf-8"), flags=re.M)
    return [
        (text, name) for name, texts in zip(parts[::2], parts[1::2], strict=True) for text in texts.split("\n") if text
    ]


def taken_up() -> list[tuple[str, str]]:
    """Each message once for each uptake that suits it."""
    occasions = {key.partition(".up_")[2]: key for key in stock.phrases()}
    lines = (_CASES / "uptakes.txt").read_text(encoding="utf-8").splitlines()[1:]
    pairs = (line.split(" ", 1) for line in lines)
    return [(text, occasions[name]) for names, text in pairs for name in names.split(",")]


def labelled() -> dict[str, list[tuple[str, str]]]:
    """Each classifier's examples: by the name of its file."""
    known = examples()
    own = {"acts": [(each.text, each.act) for each in known] + _ABOUT_HER}
    own |= {act: [(each.text, each.kind) for each in known if each.act == act] for act in acts.WITH_KINDS}
    others = [each.text for each in known if each.act != "other" and acts.NAME not in each.text][::_EVERY_NTH]
    own["herself"] = [*herself.examples(), *((text, herself.NONE) for text in others)]
    return own | {"asking": _asking(known), "uptakes": taken_up(), "responses": responded()}


def _asking(known: list[Example]) -> list[tuple[str, str]]:
    """Questions that want a word, against memories and remarks. Where a case does not say which, its wording must."""

    def is_worded_so(text: str) -> bool:
        return wanted_by(read_query(Names({}), text)) is not None

    cases = [case for case in rows(*TUNING) if "any" in case]
    recalled = {case["text"] for case in rows(TUNING[-1])}
    asks = [c["text"] for c in cases if "holds" not in c and (c["text"] in recalled or is_worded_so(c["text"]))]
    asks += [each.text for each in known if each.act in _ASKING and is_worded_so(each.text) and _WH.search(each.text)]
    tells = [case["text"] for case in cases if "holds" in case]
    tells += [each.text for each in known if each.act in _TELLING][::2]
    tells += [each.text for each in known if each.act in ("opinion", "ponder") and not is_worded_so(each.text)]
    labels = ((asks, asking.ASKS), (tells, asking.TELLS))
    return [(in_standard_words(fold(text)), label) for texts, label in labels for text in texts]


def main() -> None:
    for name, own in labelled().items():
        if name in (sys.argv[1:] or [name]):
            path = asking.FILE if name == "asking" else acts.WEIGHTS / f"{name}.npz"
            fit(path, own, _FEATURES.get(name, acts.FEATURES), **_OPTIONS.get(name, {}))


if __name__ == "__main__":
    main()
