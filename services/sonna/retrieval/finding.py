"""The scene that a turn is about."""

from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.retrieval.facts import bearing_on
from sonna.retrieval.request import Lookup
from sonna.search import cues
from sonna.search.fit import coverage, fits
from sonna.search.index import Index
from sonna.search.query import Query, Term, read_query
from sonna.search.ranking import Ranking
from sonna.works.work import Scene

PASSAGES = 3
SUGGESTIONS = 3
MAX_DESCRIBED_CHARS = 200


def found_places(ranking: Ranking, limit: int) -> list[int]:
    """Best first, and none when nothing fits."""
    return ranking.top(limit) if fits(ranking) else []


def find(index: Index, lookup: Lookup, ranking: Ranking) -> SceneRetrieved:
    current, query = lookup.current, ranking.query
    if scene := _stepped_to(index, lookup, query):
        return _at(index, lookup.turn, query, list(index.spans[scene.id][:PASSAGES]), fresh=True)
    if (current is None or lookup.may_move) and (found := found_places(ranking, 1)):
        fresh = current is None or current.scene != _ref(index.places[found[0]].scene)
        return _at(index, lookup.turn, query, _around(index, ranking, found[0]), fresh=fresh)
    if current and current.scene and (place := index.locate(current.scene.id, current.passages)) is not None:
        nearer = ranking.top(1, index.surroundings(place))
        if nearer and query.matter and coverage(ranking, nearer[0]) >= 0.5:
            place = nearer[0]
        return _at(index, lookup.turn, query, _around(index, ranking, place), fresh=False)
    facts = bearing_on(index, query, None)
    if current and current.described:
        return SceneRetrieved(turn=lookup.turn, described=current.described, facts=facts)
    if _describes_a_scene(index, query):
        return SceneRetrieved(turn=lookup.turn, fresh=True, described=lookup.query[:MAX_DESCRIBED_CHARS], facts=facts)
    return SceneRetrieved(turn=lookup.turn, facts=facts, suggestions=_suggestions(index, ranking, lookup.variety))


def advance(index: Index, lookup: Lookup) -> SceneRetrieved:
    """The scene after the current one, and after the last the first."""
    story = _story(index)
    ids = [scene.id for scene in story]
    now = lookup.current.scene.id if lookup.current and lookup.current.scene else None
    scene = story[(ids.index(now) + 1) % len(story) if now in ids else 0]
    return _at(index, lookup.turn, read_query(index.names, ""), list(index.spans[scene.id][:PASSAGES]), fresh=True)


def _stepped_to(index: Index, lookup: Lookup, query: Query) -> Scene | None:
    """The scene that 「そのあとは？」 or 「その前は？」 asks for, if the viewer has seen one there."""
    step = cues.has("next", query.text) - cues.has("previous", query.text)
    if not step or not (lookup.before and lookup.before.scene) or any(_is_a_thing(term) for term in query.matter):
        return None
    story = _story(index)
    ids = [scene.id for scene in story]
    at = ids.index(lookup.before.scene.id) + step if lookup.before.scene.id in ids else -1
    return story[at] if 0 <= at < len(story) else None


def _is_a_thing(term: Term) -> bool:
    return term.word.noun and term.weight > 0.8


def _around(index: Index, ranking: Ranking, place: int) -> list[int]:
    """`place`, then the best of its neighbours in the scene."""
    others = [at for at in index.surroundings(place) if at != place]
    return [place, *sorted(others, key=lambda at: (-ranking.scores[at], abs(at - place)))][:PASSAGES]


def _at(index: Index, turn: str, query: Query, places: list[int], *, fresh: bool) -> SceneRetrieved:
    return SceneRetrieved(
        turn=turn,
        scene=_ref(index.places[places[0]].scene),
        fresh=fresh,
        passages=tuple(text for at in places if (text := index.places[at].text)),
        facts=bearing_on(index, query, places[0]),
    )


def _describes_a_scene(index: Index, query: Query) -> bool:
    """One stray word is more likely a slip of memory than a scene, unless the sources only sum the story up."""
    if any(cues.has(cue, query.text) for cue in ("doubt", "anaphora", "another", "chatter")):
        return False
    thin = index.work.medium == "screen"
    if cues.has("scene", query.text):
        return len(query.matter) + bool(query.names) >= (1 if thin else 2) and bool(query.matter)
    acts = any(not term.word.noun for term in query.matter) and len(query.matter) >= 2
    return thin and acts and bool(query.names) and not cues.has("question", query.text)


def _suggestions(index: Index, ranking: Ranking, variety: int) -> tuple[SceneRef, ...]:
    """Near misses where the viewer meant a scene, and otherwise scenes from all over the story."""
    near = ranking.top(SUGGESTIONS - 1) if cues.has("scene", ranking.query.text) else []
    story = _story(index)
    spread = [story[(variety + n * len(story) // SUGGESTIONS) % len(story)] for n in range(SUGGESTIONS)]
    scenes = [index.places[at].scene for at in near] + sorted(spread, key=lambda scene: scene.position or 0)
    return tuple(dict.fromkeys(map(_ref, scenes)))[:SUGGESTIONS]


def _story(index: Index) -> list[Scene]:
    placed = [scene for scene in index.work.scenes if scene.position is not None]
    return sorted(placed, key=lambda scene: scene.position or 0) or list(index.work.scenes)


def _ref(scene: Scene) -> SceneRef:
    return SceneRef(id=scene.id, title=scene.title, position=scene.position)
