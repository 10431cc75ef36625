"""What a message says of the viewer's progress, and a clause of its place. Both are learnt, and know no work.

Each is a classifier over letters, words and grammar, whose weights `python -m benchmarks.limits.fit` writes.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from sonna.director.limits.grammar import Grammar, grammar
from sonna.director.limits.words import DATA
from sonna.japanese.classifier import Classifier, Features
from sonna.japanese.morphemes import Morpheme, morphemes

NAME, EPISODE, ARC, SCENE = "@", "#", "$", "&"
"""Stand for the work's names, its episodes or chapters, its arcs or seasons, and a scene's description."""
_GRAMMAR = 3
"""How many times a feature of grammar counts."""
_SMOOTHING = 0.005
_NEGLIGIBLE = 0.3
"""Below this, the weighing only adds its own floor to the chance that the viewer has not finished."""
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


def plain_of(text: str) -> str:
    """A masked text as the classifiers are given it."""
    return re.sub("[0-9]+", "0", text).replace("観", "見").rstrip("。!…〜~w笑 ")


def _tokens(plain: str) -> Sequence[Morpheme]:
    return morphemes(plain.translate(str.maketrans(_SPOKEN)))


def grammar_of(masked: str) -> Grammar:
    return grammar(plain := plain_of(masked), _tokens(plain))


def _cues(plain: str) -> list[str]:
    """Its words, their pairs, and its grammar."""
    tokens = _tokens(plain)
    words = [each.normal for each in tokens if each.pos[0] != "空白"]
    signs = [f"{each}{n}" for each in grammar(plain, tokens).features() for n in range(_GRAMMAR)]
    return [*words, *map(" ".join, pairwise(words)), *signs]


FEATURES = Features(_cues)


@cache
def classifier(name: Literal["stances", "roles"]) -> Classifier:
    return Classifier(DATA / f"{name}.npz", FEATURES)


@lru_cache(maxsize=1024)
def stance_of(masked: str) -> Stance:
    return Stance(**classifier("stances").chances(plain_of(masked)))


def weighed(whole: Stance, pieces: Sequence[Stance], last: Stance, *, is_measured: bool) -> Stance:
    """A message's stance, from that of its whole text, of each piece, and of its last clause, which holds its point.

    「息子と読み始めたのに」 alone is midway, and 「先に最終巻まで行った」 overrules it. The weights are those of a
    logistic regression on messages that the classifier had not seen.
    """
    surest = max(each.unfinished for each in (whole, *pieces))
    # Where no piece is midway by itself, and no pages or minutes are counted, any piece may hold the point.
    points = [last] if is_measured or any(each.unfinished >= _NEGLIGIBLE for each in pieces) else [last, *pieces]
    finished = max(each.finished for each in points)
    odds = 0.7 * _odds(whole.unfinished) ** 0.56 * _odds(surest) ** 0.2 / _odds(finished) ** 0.32
    if (chance := odds / (1 + odds)) < _NEGLIGIBLE and whole.unfinished < chance:
        return whole
    shares = (whole[:2], chance), (whole[2:], 1 - chance)
    return Stance(*(total * each / sum(group) for group, total in shares for each in group))


def _odds(chance: float) -> float:
    return (chance + _SMOOTHING) / (1 - chance + _SMOOTHING)


def role_of(masked: str) -> Role:
    return Role(**classifier("roles").chances(plain_of(masked)))
