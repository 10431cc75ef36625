"""What a message does, and what its writer feels, learnt from the model-labelled messages in `data/acts.txt`."""

from collections.abc import Sequence
from functools import cache, lru_cache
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
_EPOCHS = 3
_VECTOR_WEIGHT = 0.5


class Example(NamedTuple):
    act: str
    feeling: str
    text: str


def _words(text: str) -> list[str]:
    return [word.normal for word in morphemes(fold(text))]


def _meaning(text: str) -> Floats:
    content = [word.normal for word in morphemes(fold(text)) if word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")]
    return _VECTOR_WEIGHT * unit(word_vectors().of(content).sum(axis=0))


def examples() -> list[Example]:
    lines = (Path(__file__).parent / "data" / "acts.txt").read_text(encoding="utf-8").splitlines()
    return [Example(*line.split(" ", 2)) for line in lines if not line.startswith("#")]


@cache
def classifiers() -> tuple[Classifier, Classifier]:
    acts, feelings, texts = zip(*examples(), strict=True)
    words, meaning = lru_cache(len(texts))(_words), lru_cache(len(texts))(_meaning)
    return (
        fitted("acts", texts, acts, words, meaning, _EPOCHS),
        fitted("feelings", texts, feelings, words, meaning, _EPOCHS),
    )


def act_of(text: str, unlikely: Sequence[Act] = ()) -> Act:
    """`unlikely` has an act once for each thing in the situation that speaks against it."""
    chances = classifiers()[0].chances(text)
    return cast(Act, max(chances, key=lambda act: chances[act] * _AGAINST ** unlikely.count(act)))


def feeling_of(text: str) -> Feeling:
    """None unless one is likelier than all others together, since a wrong one is worse than none."""
    chances = classifiers()[1].chances(text)
    return cast(Feeling, next((feeling for feeling, chance in chances.items() if chance > 0.5), "none"))
