"""Of a few dozen short replies that each suit many messages, the one that is likeliest to suit this one.

Its classifier learns from every reply that suits an example, so where a message is unclear a safe one wins.
"""

from functools import cache, lru_cache

from sonna.japanese.classifier import Classifier
from sonna.persona.brief import Written
from sonna.persona.composer import acts, responses
from sonna.persona.composer.drafter import Drafter

_TRIED = 3
_DISCOUNTED = {"side.up_undecided": 0.35, "side.up_spoilt_for_choice": 0.6, "life.up_laugh": 0.5, "life.up_glad": 0.6}
"""Their chances count for so much only. The first two say nothing, and the others hurt where they miss."""
_AFFIRMING = ("feel.up_same_thought", "side.up_agree")
_CRITICAL = ("blame", "excuse", "uneasy", "absurd", "funny", "new_light")


@cache
def classifier() -> Classifier:
    return Classifier(acts.WEIGHTS / "uptakes.npz", responses.FEATURES)


@lru_cache(maxsize=16)
def _likeliest(masked: str) -> tuple[str, ...]:
    """A turn may both say an uptake and ask whether the message is critical."""
    chances = classifier().chances(masked)
    return tuple(sorted(chances, key=lambda occasion: -chances[occasion] * _DISCOUNTED.get(occasion, 1)))


def is_critical(masked: str) -> bool:
    """Whether the message judges or mocks, so that a view which merely admires would be no reply."""
    return _likeliest(masked)[0].endswith(_CRITICAL)


def say(drafter: Drafter, masked: str, *, asked: bool = False, unproven: bool = False) -> list[Written]:
    """A message that has `asked` for her view gets one. One whose facts are `unproven` is not said to be so."""
    suitable = (each for each in _likeliest(masked) if each.startswith("side.") or not asked)
    occasions = [each for each in suitable if not (unproven and each in _AFFIRMING)][:_TRIED]
    fresh = (drafter.may_say(occasion, "relaxed") for occasion in occasions)
    return next(filter(None, fresh), None) or drafter.say(occasions[0], "relaxed")
