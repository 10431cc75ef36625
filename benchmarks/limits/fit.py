"""Fits the two classifiers of `sonna.director.limits.reading`, and writes their weights.

python -m benchmarks.limits.fit

They learn from `messages.txt`, from the small talk among the tuning cases, from the composer's examples of what
finished viewers say, and from clauses and messages that are composed of `phrases.yaml`.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np
import yaml

from benchmarks.answers.classifiers import examples
from sonna.director.limits.mentions import masked_example
from sonna.director.limits.reading import WEIGHTS, Model, Role, Stance, features
from sonna.director.limits.words import DATA
from sonna.japanese.morphemes import morphemes
from sonna.persona.composer import acts
from sonna.search import thesaurus

MESSAGES, PHRASES = DATA / "messages.txt", DATA / "phrases.yaml"
_SMALL_TALK = Path(__file__).parents[1] / "cases" / "small-talk-tuning.jsonl"
_THESAURUS = Path(thesaurus.__file__).with_name("data") / "thesaurus.txt"
_PER_STANCE, _PER_ROLE = 40, 150
"""How many texts are composed of each pattern."""
_COMPOSED_WEIGHT = 0.4
"""Of a composed message, against a written one."""
_STANCE_OF_ACT = {"finished": "finished", "remark": "story", "correct": "story"}
_CHAT_WEIGHT = 0.6
_STANCE_OF_OTHER_ACT = dict.fromkeys(("life", "bye", "hello", "consult"), "daily") | dict.fromkeys(
    ("opinion", "ponder", "doubt", "where", "fav_scene", "fav_person"), "story"
)
"""These are seldom like a limit, so every other one will do."""
_STEPS, _RATE, _DECAY = 120, 0.3, 0.025
_LEAST_WEIGHT = 0.1

Example = tuple[str, str, float]
"""A label, a text, and how much it counts."""


def digest() -> str:
    return sha256("".join(path.read_text(encoding="utf-8") for path in (MESSAGES, PHRASES)).encode()).hexdigest()


def written() -> list[Example]:
    rows = (line.partition(" ") for line in MESSAGES.read_text(encoding="utf-8").splitlines())
    small_talk = [json.loads(line)["text"] for line in _SMALL_TALK.read_text(encoding="utf-8").splitlines()]
    chat = ((_STANCE_OF_ACT.get(each.act), each.text.replace(acts.TITLE, "")) for each in examples())
    return [
        *((label, text, 1.0) for label, _, text in rows if label != "#"),
        *(("daily", text, 1.0) for text in small_talk),
        *((label, text, _CHAT_WEIGHT) for label, text in chat if label),
    ]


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

    def composed(self, group: str, times: int, weight: float) -> list[Example]:
        patterns = [(label, each) for label, listed in self._table[group].items() for each in listed.split()]
        return [(label, self.filled(each), weight) for label, each in patterns for _ in range(times)]

    def with_asides(self, examples: Sequence[Example]) -> Iterator[Example]:
        """Each again, among words that change nothing."""
        for label, text, _ in examples:
            if label != "daily":
                around = self._draw.choice(("<aside>(、|。|!){}", "{}(。|!| )<aside>", "<aside>、{}。<aside>"))
                yield label, self.filled(around).format(text), _COMPOSED_WEIGHT


def stances(messages: Sequence[Example]) -> list[Example]:
    phrases = Phrases(described=True)
    plain = [*messages, *phrases.composed("stances", _PER_STANCE, _COMPOSED_WEIGHT)]
    others = [each for each in examples() if each.act in _STANCE_OF_OTHER_ACT][::2]
    chat = ((_STANCE_OF_OTHER_ACT[each.act], each.text.replace(acts.TITLE, ""), _CHAT_WEIGHT) for each in others)
    return [*plain, *phrases.with_asides(plain), *chat]


def roles() -> list[Example]:
    phrases = Phrases(described=False)
    plain = phrases.composed("roles", _PER_ROLE, _COMPOSED_WEIGHT)
    return plain + [(label, phrases.filled("<aside>(、|)") + text, weight) for label, text, weight in plain[::5]]


def fit(known: Sequence[Example], labels: Sequence[str]) -> Model:
    """By Adam, over all examples at once. A feature that only one example has is left out."""
    found = [features(masked_example(text)) for _, text, _ in known]
    names = sorted(name for name, count in Counter(name for each in found for name in each).items() if count > 1)
    numbers = {name: number for number, name in enumerate(names)}
    rows, columns = np.array(
        [(at, numbers[name]) for at, each in enumerate(found) for name in each if name in numbers]
    ).T
    values = np.array([value for each in found for name, value in each.items() if name in numbers])
    right = np.array([[label == each for label, _, _ in known] for each in labels])
    counts = np.array([weight for _, _, weight in known])
    weights, mean, spread = np.zeros((3, len(labels), len(names)))
    for step in range(1, _STEPS + 1):
        scores = np.array([np.bincount(rows, each[columns] * values, len(found)) for each in weights])
        odds = np.exp(scores - scores.max(axis=0))
        errors = (odds / odds.sum(axis=0) - right) * counts
        slope = np.array([np.bincount(columns, each[rows] * values, len(names)) for each in errors]) + _DECAY * weights
        mean, spread = 0.9 * mean + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        weights -= _RATE * (1 - step / _STEPS) * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-8)
    kept = np.flatnonzero(np.abs(weights).max(axis=0) >= _LEAST_WEIGHT)
    return Model({names[each]: row for row, each in enumerate(kept)}, weights.T[kept].astype(np.float32))


def main() -> None:
    models = {"stances": fit(stances(written()), Stance._fields), "roles": fit(roles(), Role._fields)}
    arrays = {"digest": np.array(digest())}
    for name, model in models.items():
        arrays[f"{name}_features"] = np.frombuffer("\n".join(model.rows).encode(), np.uint8)
        # Rounded, they compress to half the size.
        arrays[f"{name}_weights"] = (np.round(model.weights * 16) / 16).astype(np.float16)
        print(f"{name}: {len(model.rows)} features")
    np.savez_compressed(WEIGHTS, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
