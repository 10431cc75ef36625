"""Whether a message says that its writer has more of the story to come, learnt from the examples in `stances.txt`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Literal

from sonna.director.limits.words import classes, has
from sonna.japanese.classifier import Classifier
from sonna.japanese.morphemes import morphemes

Stance = Literal["at", "ahead", "other"]
"""The viewer is `at` a place that they name, or has something `ahead` of them and does not say where they are."""

NAME = "@"
"""Stands for each of the work's names, so that what is learnt holds for any work."""
LIKELY, SURE = 0.4, 0.85
_PLACE_CHANCE = 0.65
_SHORTEST_SENTENCE = 7
_MOST_SENTENCES = 12
_COUNT = re.compile("第?(?:[0-9]+|[〇一二三四五六七八九十百]+(?=[話章巻期]))")
_PLACES = ("numbered", "arc", "whole", "ending", "outcome", "onward", "opening", "half", "midway", "spot", "appears")
_MANNERS = (
    "bounding",
    "now",
    "next",
    "again",
    "judging",
    "habit",
    "spoiler",
    "forbids",
    "permits",
    "withholds",
    "asks",
)
_MARKERS = ("ない", "ず", "へん", "未だ", "た", "てる", "たい", NAME)


def examples() -> list[tuple[str, str]]:
    """Each a stance and a message."""
    lines = Path(__file__).with_name("stances.txt").read_text(encoding="utf-8").splitlines()
    return [(stance, text) for stance, _, text in (line.partition(" ") for line in lines) if stance != "#"]


class Stances:
    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        stances, texts = zip(*rows, strict=True)
        self._classifier = Classifier([_plain(text) for text in texts], stances, _cues)
        self._limits = "\n".join(text for stance, text in zip(stances, texts, strict=True) if stance != "other")

    def of(self, text: str, least_chance: float = LIKELY) -> Stance:
        """`text` has `NAME` for the work's names, and lacks its title. Each sentence is also read alone."""
        if self._is_of_another_work(text):
            return "other"
        sentences = [each for each in re.findall("[^。!?\n]+[。!?]*", text) if len(each) >= _SHORTEST_SENTENCE]
        readings = (self._classifier.chances(_plain(each)) for each in (text, *sentences[:_MOST_SENTENCES]))
        chances = min(readings, key=lambda each: each["other"])
        if 1 - chances["other"] < least_chance:
            return "other"
        return "at" if chances["at"] >= _PLACE_CHANCE else "ahead"

    def _is_of_another_work(self, text: str) -> bool:
        """It opens with a name that is not this work's, and asks for nothing to be kept back."""
        topic = re.match("[『「]?([^\\s、。!?はも』」]{3,})[』」]?[はも]", text)
        if topic is None or topic[1] in self._limits or has("spoiler", text) or has("withholds", text):
            return False
        named = re.fullmatch("[ァ-ヶー]+", topic[1]) or all(each.pos[1] == "固有名詞" for each in morphemes(topic[1]))
        return bool(named) and not any(has(name, topic[1]) for name in ("own_topic", "contents", "ending"))


@cache
def stances() -> Stances:
    """The first call learns them, and blocks for a second or two."""
    return Stances(examples())


def _plain(text: str) -> str:
    """Without differences that say nothing of a stance."""
    return _COUNT.sub("0", text).replace("観", "見").rstrip("。!…〜~w笑 ")


def _cues(text: str) -> Iterator[str]:
    """Its words with all verbs of viewing as one, and which classes of words meet in it, however far apart."""
    words = ["見る" if token.normal in classes("verbs") else token.normal for token in morphemes(text)]
    met = [name for name in (*_PLACES, *_MANNERS) if has(name, text)]
    met += [word for word in ("見る", *_MARKERS) if word in words]
    yield from (*words, *met)
    yield from (f"{first} {second}" for first, second in pairwise([*words, ""]))
    yield from (f"{first}&{second}" for first, second in combinations(met, 2))
