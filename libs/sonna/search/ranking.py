"""Ranks a work's places for a query. Several rankings are summed, each on the scale of a perfect match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sonna.search import cues
from sonna.search.episodes import named_episode
from sonna.search.index import Index
from sonna.search.postings import bigrams
from sonna.search.query import Query, words_and_names
from sonna.search.weights import EXACT, RECALLED, WEIGHTS, Blend
from sonna.search.wordvectors import Floats

NEAREST = 50
_REACH_SENTENCES = 3
_REACH_PLACES = 8
_FOLLOWING_USES = 3
_FULL_QUERY_TERMS = 4
_TELLING = 0.8
_AS_GOOD_AS_HELD = 0.7
_AHEAD = 1.3
_PROFILE_AS_A_SCENE = 0.6
_DISTANCES = np.abs(np.arange(-_REACH_PLACES, _REACH_PLACES + 1))
_NEARBY = np.exp(-3 * _DISTANCES / _REACH_PLACES) * (_DISTANCES > 0)

Nearest = Sequence[tuple[int, float]]


@dataclass(frozen=True, slots=True, eq=False)
class Ranking:
    query: Query
    scores: Floats
    """For each place."""
    held: Floats
    """For each term and place, how surely the place or its heading has the term: 1 for the very word."""
    numbered: bool = False
    """Whether the best place is in an episode that the query names by its number."""

    @property
    def best(self) -> int:
        return int(self.scores.argmax())

    def top(self, limit: int, among: Sequence[int] | None = None) -> list[int]:
        numbers = np.arange(len(self.scores)) if among is None else np.array(among)
        best = numbers[np.argsort(-self.scores[numbers], kind="stable")[:limit]]
        found: list[int] = best[self.scores[best] > 0].tolist()
        return found


def rank(index: Index, query: Query, embedded: Nearest = ()) -> Ranking:
    """`embedded` is the places that a model's embeddings put nearest, where there are any."""
    named = named_episode(index.work, query.text)
    if named is None:
        return _first_time(index, _by_content(index, query, embedded))
    naming = {word.key for word in words_and_names(index.names, named.words)}
    rest = replace(query, terms=tuple(term for term in query.terms if term.word.key not in naming))
    ranking = _by_content(index, rest, embedded)
    inside = np.array([named.part in index.work.parts_of(scene) for scene in index.work.scenes])[index.scene_of]
    # An episode of which only the title is known yields to a summary that tells what the viewer describes.
    untold = all(index.places[at].text == index.places[at].scene.label for at in np.flatnonzero(inside))
    told = ranking.held[[term.weight > _TELLING and not term.name for term in rest.terms]] == 1
    if not inside.any() or (untold and told[:, ranking.best].any() and not told[:, inside].any()):
        return ranking if rest.terms else replace(ranking, scores=np.zeros_like(ranking.scores))
    return Ranking(rest, ranking.scores + inside * (ranking.scores.max() + 1), ranking.held, numbered=True)


def _first_time(index: Index, ranking: Ranking) -> Ranking:
    """「初めて太郎が泳ぐところ」 is the earliest place that has it, unless the story's best one says 初めて itself."""
    terms = ranking.query.terms
    if not cues.has("first_time", ranking.query.text):
        return ranking
    says_so = np.array([cues.has("first_time", term.word.key) for term in terms], bool)
    asked = np.array([not term.word.part for term in terms], bool) & ~says_so
    placed = ~np.isnan(index.progress)
    if not asked.any() or (placed[ranking.best] and (ranking.held[says_so, ranking.best] == 1).any()):
        return ranking
    if not (holding := np.flatnonzero(placed & (ranking.held[asked] >= _AS_GOOD_AS_HELD).all(axis=0))).size:
        return ranking
    scores = ranking.scores.copy()
    scores[holding[index.progress[holding].argmin()]] = scores.max() * _AHEAD
    return replace(ranking, scores=scores)


def _by_content(index: Index, query: Query, embedded: Nearest) -> Ranking:
    blend, size = EXACT if query.exact else RECALLED, len(index.places)
    scores = blend.position * _by_position(index, query)
    if not query.terms:
        return Ranking(query, scores, np.zeros((0, size), np.float32))
    weights = _weights(index, query)
    by_words, held = _by_words(index, query, weights, blend)
    scores += by_words + _by_coverage(held, weights, blend)
    scores += _by_bigrams(index, query, blend) + blend.embeddings * _by_nearness(embedded, size)
    if cues.has("scene", query.text):
        scores *= 1 - blend.glossary * np.isnan(index.progress)
    if blend.order:
        scores += blend.order * _by_order(index, query)
    if (vector := index.vector_of(query)).any():
        scores += blend.vectors * _by_nearness(index.vectors.nearest(vector, NEAREST), size)
        scores += blend.gist * np.maximum.reduceat(index.gist.cosines(vector), index.first_sentences).clip(0)
    if blend.neighbourhood:
        scores += blend.neighbourhood * _around(scores)
    if cues.has("scene", query.text):
        scores *= index.derived(_as_a_scene)
    return Ranking(query, scores, held)


def _as_a_scene(index: Index) -> Floats:
    """A character's profile may repeat the sentences of many moments, and is none of them."""
    people = {entity.name for entity in index.work.entities if entity.kind in ("person", "animal")}
    return np.where([place.scene.about in people for place in index.places], _PROFILE_AS_A_SCENE, 1)


def _weights(index: Index, query: Query) -> list[float]:
    """The parts of a compound or a name count only where the work lacks the whole."""
    wholes = [term.word for term in query.terms if not term.word.part and term.word.key in index.vocabulary.numbers]
    covered = {at for word in wholes for at in range(word.start, word.end)}
    return [0.0 if term.word.part and term.word.start in covered else term.weight for term in query.terms]


def _by_words(index: Index, query: Query, weights: list[float], blend: Blend) -> tuple[Floats, Floats]:
    """The scores, and `Ranking.held`."""
    numbers, strengths, rows = index.all_matches(query.terms)
    own = np.array([index.vocabulary.numbers.get(term.word.key, -1) for term in query.terms])
    # A stand-in is never worth more than the viewer's own word, however rare the stand-in is.
    ceilings = np.full(len(own), WEIGHTS.absent, np.float32)
    ceilings[own >= 0] = index.rarity[own[own >= 0]] ** WEIGHTS.flattening
    weight = np.array(weights, np.float32)
    values = weight[rows] * strengths * np.minimum(index.rarity[numbers] ** WEIGHTS.flattening, ceilings[rows])
    values[strengths >= 1] *= blend.own_word
    passages, headings, sentences = (
        each.table(numbers, rows, len(own)) for each in (index.passages, index.headings, index.sentences)
    )
    best, heading = passages.best(values, weighted=True), headings.best(values)[:, index.scene_of]
    scores = blend.words * np.maximum(best, heading) + blend.presence * np.maximum(passages.best(values), heading)
    scores += blend.heading * heading + blend.context * _spread(best, 1, 1.0)
    scores += blend.echo * np.minimum(passages.total(values) - best, best)
    together = _spread(sentences.best(values), _REACH_SENTENCES, WEIGHTS.fade).sum(axis=0)
    summed = scores.sum(axis=0) + blend.window * np.maximum.reduceat(together, index.first_sentences)
    held = np.maximum(passages.best(strengths), headings.best(strengths)[:, index.scene_of])
    return summed / float((weight * ceilings).sum()), _through_parts(query, held)


def _through_parts(query: Query, held: Floats) -> Floats:
    """A place that has the parts of a compound nearly has the compound. It is not so with a name."""
    every_part = [(at, term.word) for at, term in enumerate(query.terms) if term.word.part]
    for row, term in enumerate(query.terms):
        if not term.name and (parts := [at for at, word in every_part if term.word.holds(word)]):
            held[row] = np.maximum(held[row], WEIGHTS.through_parts * held[parts].mean(axis=0))
    return held


def _by_coverage(held: Floats, weights: list[float], blend: Blend) -> Floats:
    """Having the whole query counts for more, the more words it has."""
    shares = np.array(weights) / sum(weights)
    whole = (shares @ held) ** 2 * min(np.count_nonzero(shares) / _FULL_QUERY_TERMS, 1)
    traces = shares @ np.sqrt(held)
    return np.asarray(blend.coverage * whole + blend.traces * traces, np.float32)


def _around(scores: Floats) -> Floats:
    """The mean score of the places nearby, the nearer counting for more: a scene runs over several."""
    sums, shares = (np.convolve(each, _NEARBY)[_REACH_PLACES:-_REACH_PLACES] for each in (scores, np.ones_like(scores)))
    return np.asarray(sums / np.maximum(shares, 1e-6), np.float32)


def _by_order(index: Index, query: Query) -> Floats:
    """Neighbours in the query that follow each other closely in the place too: 手紙が届く."""
    terms = sorted((term for term in query.terms if not term.word.part), key=lambda term: term.word.start)
    size = len(index.places)
    if len(terms) < 2:
        return np.zeros(size, np.float32)
    numbers, strengths, rows = index.all_matches(terms)
    weights = np.array([term.weight for term in terms], np.float32)
    values = weights[rows] * strengths * index.rarity[numbers] ** WEIGHTS.flattening
    # Every use of a word for a term, ordered by the term and then by its letter in the work.
    uses = index.letters.table(numbers, rows, len(terms))
    order = np.argsort(uses.cells.units, kind="stable")
    cells, match = uses.cells.units[order], uses.cells.terms[order]
    row, at = np.divmod(cells, uses.size)
    following = np.searchsorted(cells, cells + uses.size, "right")[:, None] + np.arange(_FOLLOWING_USES)
    first, second = np.nonzero(following < np.searchsorted(row, row + 1, "right")[:, None])
    second = following[first, second]
    one, other = match[first], match[second]
    closeness = np.exp((at[first] - at[second]) / WEIGHTS.reach_chars)
    pairs = np.sqrt(values[one] * values[other]) * np.minimum(strengths[one], strengths[other]) * closeness
    best = np.zeros(len(terms) * size, np.float32)
    place = np.searchsorted(index.first_letters, at[first], "right") - 1
    np.maximum.at(best, row[first] * size + place, pairs.astype(np.float32))
    return np.asarray(best.reshape(-1, size).sum(axis=0) / (float(weights.sum()) or 1))


def _spread(values: Floats, reach: int, fade: float) -> Floats:
    """Each value, or the faded one of a neighbour in its row where that is more."""
    spread = values.copy()
    for distance in range(1, reach + 1):
        faded = values * fade**distance
        np.maximum(spread[:, distance:], faded[:, :-distance], out=spread[:, distance:])
        np.maximum(spread[:, :-distance], faded[:, distance:], out=spread[:, :-distance])
    return spread


def _by_bigrams(index: Index, query: Query, blend: Blend) -> Floats:
    """By the passage as a whole, and by its one sentence that is most like the query."""
    pairs = np.unique(bigrams(cues.without("scene", query.text))[0])
    rarity = index.bigrams.rarity(pairs)
    whole = index.bigrams.find(pairs).total(rarity)
    sentence = np.maximum.reduceat(index.sentence_bigrams.find(pairs).total(rarity), index.first_sentences)
    scores = blend.bigrams * whole + blend.sentence_bigrams * sentence
    return np.asarray(scores / max(float(rarity.sum()), 1.0), np.float32)


def _by_nearness(nearest: Nearest, size: int) -> Floats:
    """1 for the nearest, and 0 for the last. Cosines of different models are not on one scale."""
    scores = np.zeros(size, np.float32)
    if len(nearest) > 1:
        top, bottom = nearest[0][1], nearest[-1][1]
        for number, cosine in nearest:
            scores[number] = (cosine - bottom) / max(top - bottom, 1e-6)
    return scores


def _by_position(index: Index, query: Query) -> Floats:
    opening, ending = cues.has("opening", query.text), cues.has("ending", query.text)
    if opening == ending:
        return np.zeros(len(index.places), np.float32)
    distance = index.progress if opening else 1 - index.progress
    return np.nan_to_num(np.exp(-8 * distance))
