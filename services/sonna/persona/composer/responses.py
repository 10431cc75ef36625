"""Response selection: of ready-written replies that suit any work, the one that takes up a message's own point."""

from functools import cache, lru_cache

import numpy as np

from sonna.japanese.classifier import Classifier, Features
from sonna.persona.brief import Written
from sonna.persona.composer import acts
from sonna.persona.composer.drafter import Drafter
from sonna.search.wordvectors import Floats

_FITS, _FITS_AN_OPENING = 0.55, 0.25
"""The chance from which a rater found a response as often passable as the phrase for its kind, and more often good."""
_KINDS = ("remark", "life", "opinion", "ponder")
_MEANING_WEIGHT, _KIND_WEIGHT = 0.7, 0.5


def _vector(text: str) -> Floats:
    """Its meaning, and the chance of each kind, which tells a joke on a topic from a complaint on it."""
    classifiers = acts.classifiers()
    of_act = classifiers["acts"].chances(text)
    kinds = [of_act[act] * chance for act in _KINDS for chance in classifiers[act].chances(text).values()]
    parts = _MEANING_WEIGHT * acts.meaning(text), _KIND_WEIGHT * np.sqrt([*kinds, of_act["finished"]])
    return np.concatenate(parts, dtype=np.float32)


FEATURES = Features(acts.FEATURES.cues, _vector)


@cache
def classifier() -> Classifier:
    return Classifier(acts.WEIGHTS / "responses.npz", FEATURES)


@lru_cache(maxsize=16)
def _likeliest(masked: str) -> tuple[str, float]:
    """A turn asks whether there is a response before it says one."""
    return max(classifier().chances(masked).items(), key=lambda each: each[1])


def chosen(drafter: Drafter, masked: str) -> str | None:
    """The response's occasion. Under a spoiler limit there is none, since a view may hint at the end."""
    if drafter.brief.limit:
        return None
    occasion, chance = _likeliest(masked)
    if occasion.startswith("finished."):
        return occasion if chance >= _FITS_AN_OPENING and len(drafter.brief.viewer_history) <= 1 else None
    return occasion if chance >= _FITS else None


def say(drafter: Drafter, masked: str, who: str = "") -> list[Written]:
    return drafter.may_say(occasion, "relaxed", who=who) if (occasion := chosen(drafter, masked)) else []
