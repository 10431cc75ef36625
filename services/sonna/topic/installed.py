"""Notices the title or a character of another installed work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.japanese.names import Names
from sonna.search import cues
from sonna.search.words import words
from sonna.search.wordvectors import word_vectors
from sonna.works.work import Work

_CAST = 15
_LEADS = 5
_KNOWN_WORDS = 100_000
_KATAKANA = re.compile(r"[ァ-ヶー・]{3,}")


@dataclass(frozen=True, slots=True)
class Known:
    """What the session's own work and talk already have, and so is no sign of another work."""

    work: Work
    """The whole of it: a name beyond the spoiler limit belongs to this story all the same."""
    talk: str

    def is_own_title(self, title: str) -> bool:
        """A sequel or an adaptation, whose title holds this one's, is no other story."""
        title = cues.fold(title)
        return any(own in title or title in own for own in map(cues.fold, (self.work.title, *self.work.aliases)))

    def as_name(self, name: str) -> bool:
        entities = (text for entity in self.work.entities for text in (entity.name, *entity.aliases))
        return any(name in cues.fold(text) for text in (self.work.title, *self.work.aliases, *entities))

    def __contains__(self, name: str) -> bool:
        if name in self.talk or self.as_name(name):
            return True
        return any(name in passage.text for scene in self.work.scenes for passage in scene.passages)


def is_proper(m: Morpheme) -> bool:
    """A name of something other than a place, or a word that no dictionary has."""
    if m.unknown:
        return bool(_KATAKANA.fullmatch(m.surface))
    return m.pos[1] == "固有名詞" and m.pos[2] != "地名"


def among_installed(text: str, known: Known, works: Iterable[Work]) -> str | None:
    """`text` is folded. A title counts before a character."""
    own = known.work
    others = [work for work in works if work.id != own.id and work.title != own.title]
    for work in others:
        for mention in _titles((work.title, *work.aliases)).find(text):
            title = text[mention.start : mention.end]
            if not known.as_name(title) and (_is_distinctive(title) or _named_as_a_work(title, text)):
                return work.title
    for work in others:
        cast = tuple((entity.name, *entity.aliases) for entity in work.entities[:_CAST] if entity.kind != "place")
        if any(text[found.start : found.end] not in known for found in _characters(work.title, cast).find(text)):
            return work.title
    return None


@lru_cache(maxsize=256)
def _titles(titles: tuple[str, ...]) -> Names:
    folded = [cues.fold(title) for title in titles]
    short = [head for title in folded if len(head := re.split("[の 〜~:]", title)[0]) >= 4 and _is_distinctive(head)]
    return Names(dict.fromkeys(folded + short, titles[0]))


def _is_distinctive(title: str) -> bool:
    """Whether it is more than one everyday word."""
    parts = morphemes(title)
    return len(parts) > 1 or any(map(is_proper, parts))


def _named_as_a_work(title: str, text: str) -> bool:
    return f"『{title}』" in text or f"「{title}」" in text or cues.has("medium", text)


@lru_cache(maxsize=256)
def _characters(title: str, cast: tuple[tuple[str, ...], ...]) -> Names:
    """Only the names that everyday talk would not use for someone else: not 先生, 妹 or a minor figure's surname."""
    telling = {}
    for rank, names in enumerate(cast):
        for name in map(cues.fold, names):
            parts = morphemes(name)
            proper = any(is_proper(m) and (rank < _LEADS or m.pos[3] != "姓") for m in parts)
            coined = rank < _LEADS and _KATAKANA.fullmatch(name) and word_vectors().ranks([name])[0] > _KNOWN_WORDS
            nickname = name == names[0] and rank < _LEADS and sum(not word.part for word in words(name)) > 1
            titular = rank == 0 and name == names[0] and name in title and all(m.pos[0] != "代名詞" for m in parts)
            if len(name) > 1 and (proper or coined or nickname or titular):
                telling[name] = names[0]
    return Names(telling)
