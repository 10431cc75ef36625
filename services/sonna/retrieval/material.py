"""A writing model's material. It is sought for every turn's own words, whatever the topic gate made of them."""

import numpy as np

from sonna.events.scenes import Excerpt, SceneRetrieved
from sonna.retrieval.request import Lookup
from sonna.search.cache import index_of, ranking_of
from sonna.search.credits import asked_for, has_a_role
from sonna.search.cues import fold
from sonna.search.excerpts import excerpts
from sonna.search.index import Index
from sonna.search.making import background_of, is_on_the_making
from sonna.search.query import Query
from sonna.search.questions import Context, read_question
from sonna.search.ranking import Ranking
from sonna.search.settings import Search
from sonna.settings.watching import latest

MATERIAL_CHARS = 3400
_BACKGROUND_CHARS = 900


def with_material(index: Index, lookup: Lookup, ranking: Ranking | None, found: SceneRetrieved) -> SceneRetrieved:
    """`ranking` is the query's, whose pronouns are only a guess: so the words are also sought as they were put."""
    own = ranking if ranking and lookup.text == lookup.query else ranking_of(index, lookup.text)
    rankings = list(dict.fromkeys(filter(None, [ranking, own])))
    rankings += [_together(ranking_of(index, lookup.context), own)] if lookup.context else []
    # A scene may be asked for by its place alone, as in 「そのあとは？」.
    rankings += [ranking_of(index, text) for text in found.passages[:1] if found.fresh or not lookup.text]
    limit = index.work.scene_by_id.get(lookup.work.up_to or "")
    # The checker takes whatever has no position for a spoiler, so under a limit a model gets no credits.
    outside = [] if limit else _on_the_making(index, lookup.text)
    material = (*outside, *excerpts(index, rankings, MATERIAL_CHARS - sum(len(each.text) for each in outside)))
    return found.model_copy(update={"material": material, "seen_up_to": limit.title if limit else None})


def _on_the_making(index: Index, text: str) -> list[Excerpt]:
    """The credits that the words ask for, or else the background that bears on them, if they are about that."""
    work = index.work
    may_ask = work.releases and has_a_role(index, text)
    credits = asked_for(index, read_question(index, text), Context()) if may_ask else []
    if credits or not (work.background and is_on_the_making(work, fold(text))):
        return [Excerpt(text=each.text, source=each.source) for each in credits]
    background = index_of(background_of(index), latest(Search))
    found = excerpts(background, [ranking_of(background, text)], _BACKGROUND_CHARS)
    return [Excerpt(text=each.text, source=each.source) for each in found]


def _together(before: Ranking, now: Ranking) -> Ranking:
    """Nearly the ranking of the two texts as one. That of the exchange before is ready by the time a message comes."""
    earlier, later = (sum(term.weight for term in each.query.terms) for each in (before, now))
    share = later / (earlier + later) if later else 0.0
    query = Query(f"{before.query.text}\n{now.query.text}", before.query.terms + now.query.terms)
    return Ranking(query, (1 - share) * before.scores + share * now.scores, np.concatenate((before.held, now.held)))
