"""What a message does, and what its writer feels, learnt from the model-labelled messages in `data/acts.txt`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple, cast

from sonna.japanese.classifier import Classifier
from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.fitting import fitted
from sonna.search.cues import fold
from sonna.search.wordvectors import Floats, unit, word_vectors

Act = Literal[
    "hello",
    "finished",
    "bye",
    "thanks",
    "remark",
    "question",
    "confirm",
    "ponder",
    "opinion",
    "fav_person",
    "fav_scene",
    "why_like",
    "doubt",
    "correct",
    "more",
    "next",
    "where",
    "repeat",
    "assent",
    "life",
    "relate",
    "other",
]
Feeling = Literal["fond", "moved", "sad", "funny", "critical", "scared", "surprised", "none"]

NAME, TITLE = "@", "#"
"""Stand for the work's names and its title, so that what is learnt holds for any work."""
_AGAINST = 0.05
_SURE_OF_SITUATION = 0.3
_EPOCHS = 4
_VECTOR_WEIGHT = 0.25


class Example(NamedTuple):
    act: str
    situation: str
    feeling: str
    text: str


def _words(text: str) -> list[str]:
    """Its words, their pairs, and how each of its clauses ends."""
    text = fold(text)
    words = [word.normal for word in morphemes(text)]
    endings = [f"{clause[-size:]}$" for clause in re.split("[。!、 ]", text) if clause for size in (2, 3, 4)]
    return [*words, *map(" ".join, pairwise(words)), *endings]


def _meaning(text: str) -> Floats:
    content = [word.normal for word in morphemes(fold(text)) if word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")]
    return _VECTOR_WEIGHT * unit(word_vectors().of(content).sum(axis=0))


def examples() -> list[Example]:
    lines = (Path(__file__).parent / "data" / "acts.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" ", 2) for line in lines if not line.startswith("#"))
    return [Example(*label.partition(".")[::2], feeling, text) for label, feeling, text in rows]


@cache
def classifiers() -> tuple[Classifier, Classifier, Classifier]:
    """Of acts, of feelings, and of situations."""
    acts, situations, feelings, texts = zip(*examples(), strict=True)
    words, meaning = lru_cache(len(texts))(_words), lru_cache(len(texts))(_meaning)
    own = [text for text, situation in zip(texts, situations, strict=True) if situation]
    return (
        fitted("acts", texts, acts, words, meaning, _EPOCHS),
        fitted("feelings", texts, feelings, words, meaning, _EPOCHS),
        fitted("situations", own, list(filter(None, situations)), words, meaning),
    )


def act_of(text: str, unlikely: Sequence[Act] = ()) -> Act:
    """`unlikely` has an act once for each thing in the situation that speaks against it."""
    chances = classifiers()[0].chances(text)
    return cast(Act, max(chances, key=lambda act: chances[act] * _AGAINST ** unlikely.count(act)))


def situation_of(text: str) -> str:
    """What a viewer tells of themselves. Each has its phrases, `life.` and its name."""
    chances = classifiers()[2].chances(text)
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] >= _SURE_OF_SITUATION else "plain"


def feeling_of(text: str) -> Feeling:
    """None unless one is likelier than all others together, since a wrong one is worse than none."""
    chances = classifiers()[1].chances(text)
    return cast(Feeling, next((feeling for feeling, chance in chances.items() if chance > 0.5), "none"))
