"""How a question on a work's making is put. The words are in `data/credits.yaml`."""

import re
from dataclasses import dataclass, replace
from functools import cache

import yaml

from sonna.search.cues import DATA, fold
from sonna.search.index import Index
from sonna.search.query import Term
from sonna.search.questions import Question
from sonna.search.words import words
from sonna.works.background import background_work, titles_in
from sonna.works.work import Work

_TITLED = re.compile("([一-龥ァ-ヶー]{2,})(?:先生|監督)")
_Table = dict[tuple[str, ...], re.Pattern[str]]


@dataclass(frozen=True, slots=True)
class Wording:
    roles: _Table
    media: _Table
    paraphrases: _Table
    patterns: dict[str, re.Pattern[str]]
    fillers: frozenset[str]


@cache
def wording() -> Wording:
    data = yaml.safe_load((DATA / "credits.yaml").read_text(encoding="utf-8"))
    roles, media, paraphrases = (
        {tuple(key.split()): re.compile(pattern, re.VERBOSE) for key, pattern in data[name].items()}
        for name in ("roles", "media", "paraphrases")
    )
    patterns = {name: re.compile(pattern, re.VERBOSE) for name, pattern in data["patterns"].items()}
    return Wording(roles, media, paraphrases, patterns, frozenset(data["fillers"].split()))


def background_of(index: Index) -> Work:
    """Made once for each index."""
    return index.derived(_background_work)


def _background_work(index: Index) -> Work:
    return background_work(index.work)


def is_on_the_making(work: Work, text: str) -> bool:
    """Whether a question has one of the trade's words, a real person's name, or an adaptation's title."""
    titled = any(fold(title) in text for title in titles_in(work))
    return bool(wording().patterns["making"].search(text)) or titled or names_a_real_person(work, text)


def names_a_real_person(work: Work, text: str) -> bool:
    """In full, or by a part of their name with 先生 or 監督."""
    parts = [each[1] for each in _TITLED.finditer(text) if not work.names.find(each[0])]
    return any(name in text or any(part in name for part in parts) for name in map(fold, work.real_people))


def for_the_background(index: Index, question: Question) -> Question:
    """With the background's own words for what it asks. A search of a story leaves out 好き, and here it matters."""
    query = question.query
    terms = {term.word.key: term for term in query.terms}
    for spellings, pattern in wording().paraphrases.items():
        known = (key for key in spellings if key in index.vocabulary.numbers)
        if (found := pattern.search(query.text)) and (key := next(known, None)):
            word = words(key)[0]._replace(key=key, start=found.start(), end=found.end())
            terms.setdefault(key, Term(word, 1.0))
    return replace(question, query=replace(query, terms=tuple(terms.values())))
