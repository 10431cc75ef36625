"""Fits the two classifiers of `sonna.director.limits.reading`, and writes their weights.

python -m benchmarks.limits.fit

They learn from `messages.txt`, from the small talk among the tuning cases, from the composer's examples of what
finished viewers say, and from clauses and messages that are composed of `phrases.yaml`.
"""

import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from benchmarks.answers.classifiers import examples
from sonna.director.limits.mentions import masked_example
from sonna.director.limits.reading import FEATURES, plain_of
from sonna.director.limits.words import DATA
from sonna.japanese.classifier import fit
from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import acts
from sonna.search import thesaurus

MESSAGES, PHRASES = DATA / "messages.txt", DATA / "phrases.yaml"
_SMALL_TALK = Path(__file__).parents[1] / "cases" / "small-talk-tuning.jsonl"
_THESAURUS = Path(thesaurus.__file__).with_name("data") / "thesaurus.txt"
_PER_STANCE, _PER_ROLE = 30, 150
"""How many texts are composed of each pattern."""
_STANCE_OF_ACT = {
    "finished": "finished",
    **dict.fromkeys(("life", "bye", "hello", "consult"), "daily"),
    **dict.fromkeys(("remark", "correct", "opinion", "ponder", "doubt", "where", "fav_scene", "fav_person"), "story"),
}

Example = tuple[str, str]
"""A text and its label."""


def written() -> list[Example]:
    rows = (line.partition(" ") for line in MESSAGES.read_text(encoding="utf-8").splitlines())
    return [(text, label) for label, _, text in rows if label != "#"]


def _nouns() -> list[str]:
    lines = (line for line in _THESAURUS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return [word for line in lines for word in line.split() if [each.pos[0] for each in morphemes(word)] == ["名詞"]]


class Phrases:
    def __init__(self, *, described: bool) -> None:
        """Scenes are masked, or else mostly `described`."""
        self._table = yaml.safe_load(PHRASES.read_text(encoding="utf-8"))
        slots = self._slots = {name: listed.split() for name, listed in self._table["slots"].items()}
        slots["scene"] = [*slots["scene"], *slots["masked"][:3]] if described else slots["masked"]
        slots["noun"] = _nouns()
        self._draw = random.Random(0)

    def filled(self, pattern: str) -> str:
        while found := re.search(r"\(([^()]*)\)", pattern) or re.search(r"<(\w+)>", pattern):
            choices = found[1].split("|") if found[0][0] == "(" else self._slots[found[1]]
            pattern = pattern[: found.start()] + self._draw.choice(choices) + pattern[found.end() :]
        return pattern

    def composed(self, group: str, times: int) -> list[Example]:
        patterns = [(label, each) for label, listed in self._table[group].items() for each in listed.split()]
        return [(self.filled(each), label) for label, each in patterns for _ in range(times)]

    def with_asides(self, examples: Sequence[Example]) -> Iterator[Example]:
        """Each again, among words that change nothing."""
        for text, label in examples:
            if label != "daily":
                around = self._draw.choice(("<aside>(、|。|!){}", "{}(。|!| )<aside>", "<aside>、{}。<aside>"))
                yield self.filled(around).format(text), label


def stances() -> list[Example]:
    """A written message counts twice, or the many that are nothing like a limit would drown it."""
    phrases, own = Phrases(described=True), written()
    plain = [*own, *phrases.composed("stances", _PER_STANCE)]
    chat = [
        (each.text.replace(acts.TITLE, ""), label) for each in examples() if (label := _STANCE_OF_ACT.get(each.act))
    ]
    small_talk = [(json.loads(line)["text"], "daily") for line in _SMALL_TALK.read_text(encoding="utf-8").splitlines()]
    return [*own, *plain, *phrases.with_asides(plain), *chat, *small_talk]


def roles() -> list[Example]:
    phrases = Phrases(described=False)
    plain = phrases.composed("roles", _PER_ROLE)
    return plain + [(phrases.filled("<aside>(、|)") + text, label) for text, label in plain[::5]]


def main() -> None:
    for name, known in (("stances", stances()), ("roles", roles())):
        fit(DATA / f"{name}.npz", [(plain_of(masked_example(text)), label) for text, label in known], FEATURES)


if __name__ == "__main__":
    main()
