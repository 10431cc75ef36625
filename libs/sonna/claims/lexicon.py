"""General word lists, from `data/`. They are written in everyday spelling, and normalised as they are loaded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from sonna.japanese.morphemes import morphemes, synonym_groups

HONORIFICS = frozenset({"さん", "様", "ちゃん", "君", "達", "共", "等", "殿", "氏", "め"})


@lru_cache(maxsize=16384)
def spelling(text: str) -> str:
    """One spelling for all of a word's: りんご and 林檎, お城 and 城."""
    parts = morphemes(text)
    kept = [m for m in parts if m.normal != "御" and not (m.pos[0] == "接尾辞" and m.normal in HONORIFICS)]
    return "".join(m.normal for m in kept or parts)


@dataclass(frozen=True, slots=True)
class Lexicon:
    synonyms: Mapping[str, str]
    classes: Mapping[str, frozenset[str]]
    tables: Mapping[str, Mapping[str, str]]
    """Each maps a word to the heading that it is listed under."""
    broader: Mapping[str, tuple[str, ...]]
    opposites: Mapping[str, str]
    """Maps each of a set of words that exclude one another to the first of them."""
    known: frozenset[str]

    def word(self, normal: str) -> str:
        return self.synonyms.get(normal, normal)

    def wider(self, word: str) -> frozenset[str]:
        """The word and all that it implies: a cat is an animal, to steal is to take, 浅草 is in 東京."""
        found, fresh = {word}, [word]
        while fresh:
            new = [term for term in self.broader.get(fresh.pop(), ()) if term not in found]
            found.update(new)
            fresh += new
        return frozenset(found)


def _data(name: str) -> str:
    return (files("sonna.claims") / "data" / name).read_text("utf-8")


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in _data(name).splitlines() if line.strip() and not line.startswith("#")]


def _synonyms() -> dict[str, str]:
    synonyms: dict[str, str] = {}
    for first, *others in _rows("synonyms.txt"):
        for text in (first, *others):
            synonyms.setdefault(text, first)
            # A word cut into pieces would lend its meaning to whatever the pieces spell.
            parts = morphemes(text)
            if len(parts) == 1 or parts[0].normal == "御":
                synonyms.setdefault(spelling(text), first)
    return synonyms


@cache
def lexicon() -> Lexicon:
    synonyms = _synonyms()

    def words(texts: Iterable[str]) -> list[str]:
        forms = (form for text in texts for form in ([text] if text in synonyms else [spelling(text), text]))
        return list(dict.fromkeys(synonyms.get(form, form) for form in forms))

    data = yaml.load(_data("words.yaml"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    classes = {name: frozenset(words(text.split())) for name, text in data["classes"].items()}
    tables = {
        name: {word: heading for heading, text in table.items() for word in words(text.split())}
        for name, table in data["tables"].items()
    }
    broader: dict[str, tuple[str, ...]] = {}
    for term, *narrower in _rows("broader.txt") + _rows("places.txt"):
        for word in words(narrower):
            broader[word] = (*broader.get(word, ()), words([term.removesuffix(":")])[0])
    opposites = {word: row[0] for row in _rows("opposites.txt") for word in words(row)}
    known = frozenset(synonyms).union(broader, *broader.values(), opposites, *classes.values(), *tables.values())
    return Lexicon(synonyms, classes, tables, broader, opposites, known)


def among(name: str, word: str) -> bool:
    return word in lexicon().classes[name]


@cache
def any_of(*names: str) -> frozenset[str]:
    """The words of several classes."""
    return frozenset(word for name in names for word in lexicon().classes[name])


def heading(table: str, word: str) -> str | None:
    return lexicon().tables[table].get(word)


@lru_cache(maxsize=16384)
def alike(one: str, other: str) -> bool:
    """Whether two common words are one by Sudachi's synonym dictionary, or one is the other written in kana."""
    if one == other or not set(synonym_groups(one)).isdisjoint(synonym_groups(other)):
        return True
    in_kana = [word for word in (one, other) if len(word) > 1 and all("ぁ" <= char <= "ん" for char in word)]
    return len(in_kana) == 1 and len({"".join(m.reading for m in morphemes(word)) for word in (one, other)}) == 1


@lru_cache(maxsize=16384)
def pieces(text: str) -> tuple[str, ...]:
    """The words that a compound is made of: 黒猫 gives 黒 and 猫."""
    return tuple(lexicon().word(m.normal) for m in morphemes(text, "A") if m.pos[0] not in ("助詞", "助動詞"))


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """How a text may begin the word, one of its synonyms, or a word that implies it. For a search without a parser."""
    words = lexicon()
    narrower = {word, *(term for term, wider in words.broader.items() if word in wider)}
    spelt = narrower | {text for text, meaning in words.synonyms.items() if meaning in narrower}
    cut = (text[:-1] if len(text) > 1 and "ぁ" <= text[-1] <= "ん" else text for text in spelt)
    return frozenset(stem for stem in cut if len(stem) > 1 or stem > "ん")
