"""What a message does, and of which kind it is, by classifiers that `benchmarks.answers.classifiers` fits."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, cast

from sonna.japanese.classifier import Classifier, Features
from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import stock
from sonna.search.cues import fold
from sonna.search.wordvectors import Floats, unit, word_vectors

Act = Literal[
    "hello",
    "finished",
    "bye",
    "thanks",
    "remark",
    "question",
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
    "consult",
    "other",
]

WITH_KINDS: tuple[Act, ...] = ("remark", "life", "opinion", "ponder", "correct")
WEIGHTS = Path(__file__).parent / "data" / "classifiers"
NAME, TITLE = "@", "#"
"""Stand for the work's names and its title, so that what is learnt holds for any work."""
_AGAINST = 0.05
_SENTENCE = re.compile(r".{5,}?(?:[。!? ]|(?<=っけ|たか|すか|よね)、|$)")
_PLAINLY = 0.85
_SURE_OF_KIND = 0.6
_VECTOR_WEIGHT = 0.3
_SIGNS = (
    "question",
    "myself",
    "you",
    "asks_view",
    "names_scene",
    "farewell",
    "correction",
    "own_slip",
    "interrogative",
    "finished",
    "asks_advice",
    "kin",
)


def _words(text: str) -> list[str]:
    """Its words, their pairs, how each of its clauses ends, and its signs."""
    text = fold(text)
    words = [word.normal for word in morphemes(text)]
    endings = [f"{clause[-size:]}$" for clause in re.split("[。!、 ]", text) if clause for size in (2, 3, 4)]
    signs = [f"{name}{n}" for name in _SIGNS if stock.sign(name).search(text) for n in range(3)]
    return [*words, *map(" ".join, pairwise(words)), *endings, *signs]


def meaning(text: str) -> Floats:
    content = [word.normal for word in morphemes(fold(text)) if word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")]
    return unit(word_vectors().of(content).sum(axis=0))


FEATURES = Features(_words, lambda text: _VECTOR_WEIGHT * meaning(text))


@cache
def classifiers() -> dict[str, Classifier]:
    """That of acts, and for each act that has kinds, that of its kinds."""
    return {name: Classifier(WEIGHTS / f"{name}.npz", FEATURES) for name in ("acts", *WITH_KINDS)}


def act_of(text: str, unlikely: Sequence[Act] = ()) -> Act:
    """`unlikely` has an act once for each thing in the situation that speaks against it."""
    chances = classifiers()["acts"].chances(text)
    return cast(Act, max(chances, key=lambda act: chances[act] * _AGAINST ** unlikely.count(act)))


def acts_within(text: str) -> set[Act]:
    """What its sentences plainly do, each by itself. A question is often followed by talk that hides it."""
    chances = (classifiers()["acts"].chances(each) for each in _SENTENCE.findall(text) if each != text)
    return {cast(Act, act) for each in chances for act, chance in each.items() if chance >= _PLAINLY}


def kind_of(text: str, act: Act) -> str:
    """Such as `pity` for a remark. In doubt a remark or a viewer's news is `plain`: a wrong kind is worse than none."""
    chances = classifiers()[act].chances(text) if act in WITH_KINDS else {"plain": 1.0}
    kind = max(chances, key=chances.__getitem__)
    return kind if chances[kind] >= _SURE_OF_KIND or act not in ("remark", "life") else "plain"
