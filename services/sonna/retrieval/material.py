"""A writing model's material. It is sought for every turn's own words, whatever the topic gate made of them."""

from sonna.events.scenes import SceneRetrieved
from sonna.retrieval.request import Lookup
from sonna.search.cache import ranking_of
from sonna.search.excerpts import excerpts
from sonna.search.index import Index
from sonna.search.ranking import Ranking

MATERIAL_CHARS = 3400


def with_material(index: Index, lookup: Lookup, ranking: Ranking | None, found: SceneRetrieved) -> SceneRetrieved:
    """`ranking` is the query's, whose pronouns are only a guess: so the words are also sought as they were put."""
    texts = [lookup.text] if lookup.text != lookup.query else []
    texts += [f"{lookup.context}\n{lookup.text}"] if lookup.context else []
    # A scene may be asked for by its place alone, as in 「そのあとは？」.
    texts += found.passages[:1] if found.fresh or not lookup.text else ()
    rankings = [*filter(None, [ranking]), *(ranking_of(index, text) for text in texts)]
    limit = index.work.scene_by_id.get(lookup.work.up_to or "")
    material = tuple(excerpts(index, rankings, MATERIAL_CHARS))
    return found.model_copy(update={"material": material, "seen_up_to": limit.title if limit else None})
