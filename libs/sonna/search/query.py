"""A message, as the index reads it."""

from dataclasses import dataclass
from functools import lru_cache

from sonna.japanese.morphemes import morphemes
from sonna.japanese.names import Names
from sonna.search import cues
from sonna.search.lists import word_set
from sonna.search.vocabulary import NAME_MARK
from sonna.search.weights import WEIGHTS
from sonna.search.words import Word, content_words
from sonna.search.wordvectors import word_vectors
from sonna.works.work import Work

MAX_TERMS = 40
_MAX_CHARS = 2000
_RARE_RANK = 5000


@dataclass(frozen=True, slots=True)
class Term:
    word: Word
    weight: float
    plain: Word | None = None
    """The everyday word by which it names an entity. 鳥 may be a character, and may still mean any bird."""

    @property
    def name(self) -> str | None:
        """The entity that it names."""
        return self.word.key[1:] if self.word.key.startswith(NAME_MARK) else None


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    terms: tuple[Term, ...]

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms if term.name]

    @property
    def exact(self) -> bool:
        """It asks something in full, and so most likely in the source's own words."""
        asks = cues.has("question", self.text) or cues.has("enquiry", self.text)
        return asks and len(self.terms) > 1 and not cues.has("scene", self.text) and not cues.has("feeling", self.text)

    @property
    def matter(self) -> list[Term]:
        """What it says beyond naming someone or something."""
        return [term for term in self.terms if not term.name and not term.word.part]


def folded_names(work: Work) -> Names:
    """The work's names as they stand in folded text."""
    return _folded(tuple((entity.name, entity.aliases) for entity in work.entities))


@lru_cache(maxsize=32)
def _folded(entities: tuple[tuple[str, tuple[str, ...]], ...]) -> Names:
    aliases = {cues.fold(alias): name for name, aliases in reversed(entities) for alias in aliases}
    return Names(aliases | {cues.fold(name): name for name, _ in entities})


def words_and_names(names: Names, text: str) -> list[Word]:
    """The words of `text`, and its entities under their canonical names. A name's own words count as its parts."""
    parts = morphemes(text)
    mentions = names.find(text, {0, *(m.end for m in parts)})
    found = [Word(NAME_MARK + mention.name, mention.start, mention.end, "noun", "") for mention in mentions]
    inside = {at for name in found for at in range(name.start, name.end)}
    return found + [word._replace(part=True) if word.start in inside else word for word in content_words(parts)]


def read_query(names: Names, text: str) -> Query:
    text = cues.fold(text)[:_MAX_CHARS]
    distinct: dict[str, Word] = {}
    found = words_and_names(names, cues.without("turn", text))
    for word in sorted(found, key=lambda word: word.part):
        if not _is_talk(word, found):
            distinct.setdefault(word.key, word)
    rarities = word_vectors().rarity(list(distinct), _RARE_RANK).tolist()
    plain = {(word.start, word.end): word for word in reversed(found) if word.noun and word.reading and not word.proper}
    terms = [
        Term(word, _weight(word, rarity), plain.get((word.start, word.end)) if key.startswith(NAME_MARK) else None)
        for (key, word), rarity in zip(distinct.items(), rarities, strict=True)
    ]
    return Query(text, tuple(sorted(terms, key=lambda term: -term.weight)[:MAX_TERMS]))


def _is_talk(word: Word, found: list[Word]) -> bool:
    """ラストシーン is talk, as both of its parts are; and so are the parts of 主人公."""
    talk = word_set("talk")
    if word.part:
        return word.key in talk or any(other.key in talk and other.holds(word) for other in found)
    parts = [other.key for other in found if word.holds(other)]
    return word.key in talk or (len(parts) > 1 and talk.issuperset(parts))


def _weight(word: Word, rarity: float) -> float:
    weight = WEIGHTS.everyday + (1 - WEIGHTS.everyday) * rarity
    return weight * (WEIGHTS.part if word.part else 1.0) * (1.0 if word.noun else WEIGHTS.predicate)
