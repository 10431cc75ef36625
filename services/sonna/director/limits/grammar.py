"""What a message's verbs of reading and watching say: whether the act is over, and of how much of the work."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, takewhile
from typing import Literal, NamedTuple

from sonna.director.limits.words import has, pattern
from sonna.japanese.morphemes import Morpheme

Aspect = Literal["negated", "intended", "repeated", "begun", "ended", "ongoing", "past", "open"]
_ASPECTS: tuple[Aspect, ...] = ("negated", "intended", "repeated", "begun", "ended", "ongoing", "past")
"""Each has a pattern of its name. The first that fits wins: 読み終わってない is negated."""
_EXTENTS = ("stretch", "fraction", "count", "entirety", "yet", "remainder", "secrecy")
_AFTER_AN_EVENT = ("た", "て", "ます", "ちゃう", "れる", "られる")


class Grammar(NamedTuple):
    aspects: frozenset[Aspect]
    extents: frozenset[str]

    @property
    def has_more(self) -> bool:
        return bool(self.extents & {"yet", "remainder", "secrecy"})

    def features(self) -> list[str]:
        """Each aspect and extent alone, in pairs, and each aspect with all the extents."""
        aspects: list[str] = sorted(self.aspects)
        aspects, extents = aspects or ["none"], sorted(self.extents)
        pairs = (" ".join(pair) for pair in combinations([*aspects, *extents], 2))
        return [*aspects, *extents, *pairs, *(f"{each}: {' '.join(extents)}" for each in aspects)]


def grammar(text: str, tokens: Sequence[Morpheme]) -> Grammar:
    return Grammar(frozenset(_aspects(tokens)), frozenset(name for name in _EXTENTS if has(name, text)))


def tells_an_event(tokens: Sequence[Morpheme]) -> bool:
    """A verb is in the past, or leads on to another."""
    return any(verb.pos[0] == "動詞" and after.normal in _AFTER_AN_EVENT for verb, after in pairwise(tokens))


def _aspects(tokens: Sequence[Morpheme]) -> Iterator[Aspect]:
    """Of each verb of reading or watching, with its auxiliaries."""
    for at, token in enumerate(tokens):
        tries = token.surface == "み" and at > 0 and tokens[at - 1].surface in ("て", "で")
        if not tries and any(map(pattern("viewing").fullmatch, (token.normal, token.surface))):
            verb = [token, *takewhile(_inflects, tokens[at + 1 :])]
            # In 「見たら終わる」 the second verb is no auxiliary.
            verb = next((verb[:end] for end, each in enumerate(verb, 1) if "仮定形" in each.pos[5]), verb)
            chain = "".join(f"{each.normal} " for each in verb) + verb[-1].pos[5]
            yield next((each for each in _ASPECTS if has(each, chain)), "open")


def _inflects(token: Morpheme) -> bool:
    return token.pos[0] in ("助動詞", "接尾辞") or pattern("auxiliary").fullmatch(token.normal) is not None
