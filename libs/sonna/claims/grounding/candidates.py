"""Cheap tests, without a parser, for which facts and passages are worth reading for a claim."""

from collections import Counter
from collections.abc import Callable, Sequence

from sonna.claims.lexicon import among, pieces, stems
from sonna.claims.semantics.anaphora import every_noun
from sonna.claims.syntax.tree import Clause, Noun


class Texts:
    """Texts, each cut into pairs of characters and filed under them."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._lengths = [len(text) for text in texts]
        self._holders: dict[str, list[int]] = {}
        for number, text in enumerate(texts):
            for at in range(0, len(text) - 1, 2):
                self._holders.setdefault(text[at : at + 2], []).append(number)

    def mostly_in(self, sentence: str) -> list[int]:
        """The numbers of the texts of which `sentence` holds two fifths, in order."""
        pairs = {sentence[at : at + 2] for at in range(len(sentence) - 1)}
        held = Counter(number for pair in pairs for number in self._holders.get(pair, ()))
        return sorted(number for number, count in held.items() if count * 5 >= self._lengths[number])


def telling_words(claim: Clause) -> list[frozenset[str]]:
    """For the predicate and each noun but the subject, the words of which a source would hold one."""
    nouns = [noun for noun in claim.nouns if noun is not claim.subject and not among("times", noun.word)]
    wanted = [
        frozenset({noun.key, noun.word, *pieces(noun.head)[-1:], *(owner.key for owner in noun.owners)})
        for noun in nouns
    ]
    if claim.complement is None:
        wanted.append(_verbs(claim))
    return wanted


def _verbs(claim: Clause) -> frozenset[str]:
    return frozenset({claim.predicate, *claim.predicate.split("+"), *pieces(claim.predicate)})


def passage_clues(claim: Clause, about: Noun, spellings: Callable[[str], Sequence[str]]) -> list[set[str]]:
    """For each thing that `claim` says of `about`, the strings of which a passage that supports it would hold one."""
    nouns = [one for noun in claim.nouns for one in every_noun(noun) if one is not about]
    clues = [{noun.head, noun.word, *stems(noun.word), *spellings(noun.key)} for noun in nouns]
    clues += [set(pieces(noun.head)) - {noun.head} for noun in nouns if not noun.name]
    verbs = {stem for verb in _verbs(claim) for stem in stems(verb)}
    clues.append({*verbs, claim.plain[-4:-1] or claim.predicate})
    return clues
