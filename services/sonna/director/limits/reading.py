"""What a message says of the viewer's progress, and a clause of its place. Both are learnt, and know no work.

Each is a logistic regression over letters and words, whose weights `python -m benchmarks.limits.fit` writes.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sonna.director.limits.grammar import Grammar, grammar
from sonna.director.limits.words import DATA
from sonna.japanese.morphemes import Morpheme, morphemes

NAME, EPISODE, ARC, SCENE = "@", "#", "$", "&"
"""Stand for the work's names, its episodes or chapters, its arcs or seasons, and a scene's description."""
WEIGHTS = DATA / "weights.npz"
_ENDING_CHARS = 6
_GRAMMAR = 0.6
"""The value of a feature of grammar. That of a run of letters is about 0.1."""
_SPOKEN = {NAME: "太郎", EPISODE: "0話", ARC: "0期", SCENE: "走る"}


class Stance(NamedTuple):
    """The chances that a message is each of these."""

    midway: float
    """The viewer has more of the story to come, or wants something kept back."""
    unstarted: float
    finished: float
    """They know all of it, or need nothing kept back."""
    future: float
    """It asks or guesses what is going to happen."""
    story: float
    """Any other talk of the work."""
    daily: float

    @property
    def unfinished(self) -> float:
        return self.midway + self.unstarted


class Role(NamedTuple):
    """The chances that a clause says each of these of the place that it names."""

    seen: float
    """The viewer has come as far as its end."""
    amid: float
    """They are within it, or about to begin it."""
    unseen: float
    """It lies somewhere ahead of them."""
    recalled: float
    """They tell of it as one who has seen it."""
    other: float


class Model(NamedTuple):
    rows: dict[str, int]
    weights: NDArray[np.float32]

    def chances(self, text: str) -> list[float]:
        own = features(text)
        known = [each for each in own if each in self.rows]
        scores = np.array([own[each] for each in known]) @ self.weights[[self.rows[each] for each in known]]
        odds = np.exp(scores - scores.max())
        return [float(each) for each in odds / odds.sum()]


def _parsed(text: str) -> tuple[str, Sequence[Morpheme]]:
    plain = re.sub("[0-9]+", "0", text).replace("観", "見").rstrip("。!…〜~w笑 ")
    return plain, morphemes(plain.translate(str.maketrans(_SPOKEN)))


def grammar_of(masked: str) -> Grammar:
    return grammar(*_parsed(masked))


def features(text: str) -> dict[str, float]:
    """Runs of letters, words and pairs of words, and the letters near the end again, where Japanese shows its mood.

    These count for less in a long text. Its grammar counts the same at any length.
    """
    plain, tokens = _parsed(text)
    marked = f"^{plain}¶"
    runs = [(at, marked[at : at + size]) for size in (1, 2, 3) for at in range(len(marked) - size + 1)]
    words = [each.normal for each in tokens if each.pos[0] != "空白"]
    found = {
        "",
        *(run for _, run in runs),
        *(f"e {run}" for at, run in runs if at >= len(marked) - _ENDING_CHARS),
        *(f"w {word}" for word in words),
        *(f"p {first} {second}" for first, second in pairwise(words)),
    }
    signs = (f"g {each}" for each in grammar(plain, tokens).features())
    return dict.fromkeys(sorted(found), len(found) ** -0.5) | dict.fromkeys(signs, _GRAMMAR)


@cache
def model(name: Literal["stances", "roles"]) -> Model:
    with np.load(WEIGHTS) as saved:
        names = saved[f"{name}_features"].tobytes().decode().split("\n")
        return Model({each: row for row, each in enumerate(names)}, saved[f"{name}_weights"].astype(np.float32))


@lru_cache(maxsize=1024)
def stance_of(masked: str) -> Stance:
    return Stance(*model("stances").chances(masked))


def role_of(masked: str) -> Role:
    return Role(*model("roles").chances(masked))
