"""Every tuned number of the ranking. `python -m benchmarks.retrieval` shows what a change does."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # What a query's word is worth.
    part: float = 0.3
    predicate: float = 0.9
    everyday: float = 0.5
    """The worth of the language's commonest word, against 1 for a rare one."""
    flattening: float = 0.55
    """The power to which a word's rarity in the work is raised: a scene is told in its common words too."""
    absent: float = 0.85
    """The rarity of a word that the work lacks."""

    through_parts: float = 0.7
    """How surely a place has a compound when it has all of its parts."""
    fade: float = 0.75
    """What is left of a word's worth one sentence away."""
    reach_chars: float = 20
    """The distance at which two words in a row keep a third of their worth as a pair."""


@dataclass(frozen=True, slots=True)
class Blend:
    """What each ranking counts for in their sum."""

    own_word: float
    """Scales a match of the viewer's very word, against its stand-ins."""
    words: float
    """BM25 over the passage's words."""
    presence: float
    """The same, without regard to length or repetition."""
    echo: float
    """Further words of the passage that match the same word of the query."""
    window: float
    """The few sentences that have most of the query."""
    order: float
    """Words that follow each other as they do in the query."""
    context: float
    """The neighbouring passages."""
    neighbourhood: float
    """The scores of the places nearby."""
    heading: float
    coverage: float
    """Having all of the query rather than a part."""
    traces: float
    """Having something for each word of the query, however faint."""
    bigrams: float
    sentence_bigrams: float
    vectors: float
    gist: float
    """The few sentences whose words' vectors are nearest the query's."""
    position: float
    glossary: float
    """The share that a place outside the story loses, when the message points at a scene."""
    embeddings: float = 1.0
    """Not tuned. It is too much for a small model: see `benchmarks/embeddings.py`."""


WEIGHTS = Weights()

LIKENESS = {
    "bias": -2.8,
    "common": -0.95,
    "number": -3.0,
    "vector": 2.1,
    "widened_vector": 2.3,
    "equal": 3.4,
    "kind": 2.0,
    "paraphrase": 2.8,
    "sign": 1.95,
    "paraphrased": 0.9,
    "synonym": 1.7,
    "in_kana": 2.95,
    "homophone": 1.0,
    "kanji": 2.0,
    "same_kanji": 0.75,
    "nested": 1.0,
    "nested_without_vector": 3.5,
}
"""The log-odds that a word of the work stands for the viewer's."""

RECALLED = Blend(
    own_word=0.88,
    words=0.6,
    presence=0.0,
    echo=0.35,
    window=0.68,
    order=1.0,
    context=0.6,
    neighbourhood=0.3,
    heading=0.4,
    coverage=0.8,
    traces=0.5,
    bigrams=0.85,
    sentence_bigrams=0.8,
    vectors=0.2,
    gist=1.0,
    position=2.2,
    glossary=0.12,
)
"""For a scene that is told from memory, in the viewer's own words."""

EXACT = Blend(
    own_word=1.15,
    words=0.5,
    presence=1.1,
    echo=0.0,
    window=0.0,
    order=0.0,
    context=0.0,
    neighbourhood=0.0,
    heading=0.65,
    coverage=0.55,
    traces=0.0,
    bigrams=0.0,
    sentence_bigrams=1.1,
    vectors=0.03,
    gist=0.0,
    position=0.1,
    glossary=0.0,
)
"""For a question that borrows the source's words."""

FIT = {
    "bias": -5.6,
    "places": -0.9,
    "score": 0.9,
    "lead": 0.6,
    "exact": 1.6,
    "exact_score": 0.8,
    "exact_lead": 1.6,
    "evidence": 1.6,
    "coverage": -2.4,
    "entity": 1.6,
    "name": 1.3,
    "rare": 1.3,
    "foreign": -1.4,
    "unwritten": -1.0,
    "daily": -3.8,
    "personal": -1.9,
    "chatter": -2.3,
    "chatter_with_scene": -0.7,
    "scene": 2.2,
    "scene_last": 1.7,
    "scene_word": 2.6,
    "scene_of_deed": 2.4,
    "shared": 1.2,
    "reported": 1.8,
    "polite": -2.1,
    "feeling": -1.1,
    "ends_in_present": 2.4,
    "ends_in_past": -1.6,
    "ends_in_noun": 1.0,
    "case_particles": 1.3,
    "object": 1.2,
    "event_as_noun": 1.1,
    "length": 1.3,
    "sentences": -0.7,
}
"""The log-odds that a message is about its best place, as `python -m benchmarks.fit` prints them."""
