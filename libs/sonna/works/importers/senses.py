"""What sort of thing a common noun names, by the examples that its word vector lies nearest to."""

from functools import cache, lru_cache
from typing import Any

from sonna.japanese.parsing import language
from sonna.works.importers.words import SENSES

_MIN_SIMILARITY = 0.36


def _unit(vector: Any) -> Any:
    return vector / (float(vector @ vector) ** 0.5 or 1)


@cache
def _centres() -> dict[str, Any]:
    vocabulary = language().vocab
    return {sense: _unit(sum(_unit(vocabulary.get_vector(w)) for w in words)) for sense, words in SENSES.items()}


@lru_cache(maxsize=20_000)
def sense_of(normal: str) -> str | None:
    """A key of `senses` in words.yaml, or None when the word is near to none of them."""
    vocabulary = language().vocab
    if not vocabulary.has_vector(normal):
        return None
    vector = _unit(vocabulary.get_vector(normal))
    similarity, sense = max((float(centre @ vector), sense) for sense, centre in _centres().items())
    return sense if similarity >= _MIN_SIMILARITY else None
