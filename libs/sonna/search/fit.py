"""Whether the best place is what the viewer means, or only the least bad match for small talk."""

import math
from functools import lru_cache

import numpy as np

from sonna.search import cues
from sonna.search.lists import word_set
from sonna.search.manner import manner
from sonna.search.query import Query
from sonna.search.ranking import Ranking
from sonna.search.weights import FIT

_LEAST_COVERAGE = 0.3


def coverage(ranking: Ranking, place: int) -> float:
    """The share of the query that the place holds. Names count only where the query has nothing else."""
    terms = ranking.query.terms
    rows = [row for row, term in enumerate(terms) if not term.name and not term.word.part] or list(range(len(terms)))
    weights = np.array([terms[row].weight for row in rows])
    return float((ranking.held[rows, place] * weights).sum() / weights.sum()) if rows else 0.0


def signs(ranking: Ranking) -> dict[str, float]:
    """What speaks for and against the best place, by the names in `weights.FIT`."""
    query, best = ranking.query, ranking.best
    wholes = [(term, ranking.held[row]) for row, term in enumerate(query.terms) if not term.word.part]
    held = [(term, float(shares[best])) for term, shares in wholes]
    points, chatter = cues.has("scene", query.text), min(cues.count("chatter", query.text), 2)
    named = any(term.name and not term.plain for term, _ in held)
    daily = [(term.plain or term.word).key in word_set("daily") for term, _ in held if not points] or [False]
    score = min(float(ranking.scores[best]), 7.0)
    lead = max(score - float(np.median(ranking.scores)), 0.0)
    return {
        "bias": 1.0,
        "places": min(max(math.log10(len(ranking.scores)), 1.0), 2.5),
        "score": 0 if query.exact else score,
        "lead": 0 if query.exact else lead,
        "exact": query.exact,
        "exact_score": score if query.exact else 0,
        "exact_lead": lead if query.exact else 0,
        "evidence": min(sum(term.weight * share for term, share in held), 4.0),
        "coverage": coverage(ranking, best),
        "entity": any(term.name and share == 1 for term, share in held),
        "name": any(term.name and not term.plain and share == 1 for term, share in held),
        "rare": any(term.word.noun and term.weight > 0.9 and share > 0.7 for term, share in held),
        "foreign": min(sum(term.weight * (1 - float(shares.max())) for term, shares in wholes if term.word.noun), 2.0),
        "unwritten": min(sum(term.weight for term, shares in wholes if term.word.noun and shares.max() < 1), 2.0),
        "daily": sum(daily) / len(daily),
        "personal": not points and not named and cues.has("personal", query.text),
        "chatter": 0 if points or named else chatter,
        "chatter_with_scene": chatter if points and not named else 0,
        **manner(query.text),
    }


def is_stock_phrase(query: Query) -> bool:
    greets = cues.has("greeting", query.text) and not cues.has("scene", query.text) and len(query.matter) < 3
    return cues.has("formula", query.text) or (not query.names and (greets or cues.has("meanwhile", query.text)))


@lru_cache(maxsize=64)
def fits(ranking: Ranking) -> bool:
    """Both the topic gate and the search ask it of a message."""
    query = ranking.query
    if ranking.numbered:
        return True
    if is_stock_phrase(query):
        return False
    if not query.terms:
        return (
            bool(ranking.scores.any()) and not cues.has("greeting", query.text) and not cues.has("chatter", query.text)
        )
    points = cues.has("scene", query.text)
    # A question about someone is about their scene, though the text may never answer it.
    about_someone = bool(query.names) and not points and (len(query.matter) < 2 or cues.has("question", query.text))
    placed = points and (cues.has("opening", query.text) or cues.has("ending", query.text))
    if not (about_someone or placed) and max(coverage(ranking, at) for at in ranking.top(3) or [0]) < _LEAST_COVERAGE:
        return False
    return sum(FIT[sign] * value for sign, value in signs(ranking).items()) > 0
