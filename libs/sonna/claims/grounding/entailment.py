"""Whether one clause of a source says all that a claimed clause does, with the same roles and polarity."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from sonna.claims.lexicon import alike, among, heading, lexicon, pieces
from sonna.claims.semantics.attributes import colour_of
from sonna.claims.semantics.senses import NOBODY
from sonna.claims.syntax.tree import ANY, OBJECT, Arg, Clause, Noun

Descriptions = Callable[[str], frozenset[str]]
"""The words with which the canon says what an entity is."""

_ENTAILED = {"job": ("is",), "is": ("job", "identity"), "weak_at": ("dislikes", "fears", "bad_at"), "identity": ("is",)}
# The roles of a source's arguments that can stand for each role of a claim's.
_ROLES = {
    ANY: (OBJECT, "が", ANY, "に", ""),
    OBJECT: (OBJECT, ANY),
    "が": ("が", ANY),
    "に": ("に", "には"),
    "には": ("に", "には"),
    "": ("", OBJECT, "が", ANY),
}


def assertions(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """Those of a source's clauses that can support a claim, each with what it implies."""
    asserted = (clause for clause in clauses if clause.ending.asserted and clause.subject is not None)
    return tuple(said for clause in asserted for said in (clause, *_implied(clause)))


def supports(assertion: Clause, claim: Clause, descriptions: Descriptions) -> bool:
    return claim.subject is not None and _Match(assertion, claim, descriptions).holds()


def _implied(source: Clause) -> Iterator[Clause]:
    """Who is 太郎's sister gives him one, and who held a red umbrella had one that is red."""
    value, subject = source.complement, source.subject
    if source.ending.negated or subject is None:
        return
    if value and value.owners and value.owners[-1].human and among("kin", value.word):
        yield replace(source, subject=value.owners[-1], predicate="has", complement=replace(value, owners=()), args=())
    for arg in source.with_role(OBJECT) if source.predicate == "持つ" else ():
        yield replace(source, predicate="has", complement=arg.noun, args=source.without(arg.noun))
    for noun in source.nouns:
        words = [*noun.parts, *(owner.word for owner in noun.owners if not owner.name)]
        colours = [Noun(word, "") for word in words if heading("colours", word)]
        if len(colours) == 1 and not noun.clausal and not among("likenesses", noun.word):
            thing = replace(noun, owners=(*noun.owners, subject)) if subject is not noun and subject.human else noun
            yield replace(source, subject=thing, predicate="colour", complement=colours[0], args=(), adverbs=())


def _reach(noun: Noun) -> set[str]:
    """The noun's details, short of its owners' own people: 太郎の妹の夫 is not 太郎の夫."""
    words = {*noun.parts, *(word for clause in noun.relatives for word in clause.words), *pieces(noun.head)[:-1]}
    words |= {noun.count.number} if noun.count else set()
    words |= {noun.bearer.key} if noun.bearer else set()
    for owner in noun.owners:
        words |= {owner.key, *owner.parts} if owner.human else {*lexicon().wider(owner.key), *_reach(owner)}
    return words


def _colours(words: set[str] | frozenset[str]) -> set[str]:
    return {heading("colours", word) or word for word in words} - {"色"}


@dataclass(slots=True)
class _Match:
    source: Clause
    claim: Clause
    descriptions: Descriptions

    def holds(self) -> bool:
        source, claim = self.source, self.claim
        if source.ending.negated != claim.ending.negated or not self._predicate():
            return False
        if not (self._subject() and self._complement() and all(map(self._arg, claim.args))):
            return False
        if not {*source.adverbs, *(arg.noun.word for arg in source.args)}.issuperset(claim.adverbs):
            return False
        # A denial holds only as narrowly as it was made: who did not sleep that night may have slept since.
        return not claim.ending.negated or all({noun.key, noun.word} & claim.words for noun in source.nouns[1:])

    def _predicate(self) -> bool:
        source, claim = self.source, self.claim
        achieved = source.ending.past and not claim.ending.negated
        if claim.ending.potential != source.ending.potential and not achieved:
            return False
        verbal = claim.kind == source.kind == "verb"
        if claim.predicate == source.predicate or (verbal and alike(claim.predicate, source.predicate)):
            return True
        return not claim.ending.negated and (
            source.predicate in _ENTAILED.get(claim.predicate, ())
            or {source.predicate, *source.implied}.issuperset(claim.predicate.split("+"))
        )

    def _subject(self) -> bool:
        mine, theirs = self.claim.subject, self.source.subject
        return mine is NOBODY or (mine is not None and theirs is not None and self._noun(mine, theirs))

    def _complement(self) -> bool:
        mine, theirs = self.claim.complement, self.source.complement
        if mine is None or theirs is None:
            return mine is theirs
        if self.claim.predicate in ("colour", "age", "count") and mine.relatives and mine != theirs:
            return False
        if self.claim.predicate == "colour":
            return colour_of(mine) == colour_of(theirs) and not mine.owners
        if self.claim.predicate in ("age", "count"):
            return bool(mine.count and theirs.count and mine.count.number == theirs.count.number)
        if self.claim.predicate in ("is", "job") and self.claim.subject:
            known = self.descriptions(self.claim.subject.key)
            described = mine.word in theirs.parts and not mine.details
            return described or (self._kind_of(mine, theirs) and self._details(mine, theirs, known))
        others = [arg.noun for arg in self.source.args if arg.noun.also]
        return any(self._noun(mine, other) for other in (theirs, *others))

    def _arg(self, arg: Arg) -> bool:
        """A place, like any other argument, must be in the source's own clause."""
        mine, value = arg.noun, self.source.complement
        offered = [other.noun for other in self.source.with_role(*_ROLES.get(arg.role, (arg.role,)))]
        if value and mine.also:
            offered.append(value)
        if value and arg.role == "で" and self.claim.predicate == "job":
            # 村の漁師 fishes in the village.
            offered += [owner for owner in value.owners if not owner.animate]
        said = among("times", mine.word) and not mine.details and mine.word in self.source.adverbs
        return said or any(self._noun(mine, theirs) for theirs in offered)

    def _noun(self, mine: Noun, theirs: Noun) -> bool:
        known = self.descriptions(mine.name) if mine.name else frozenset()
        return self._same(mine, theirs) and self._details(mine, theirs, known)

    def _same(self, mine: Noun, theirs: Noun) -> bool:
        if mine.key == theirs.key:
            return True
        if mine.kind == "person":
            # 妹 is most often one person's sister, and yet anyone may have one.
            kin = mine.word == theirs.word and among("kin", mine.word) and not mine.bearer
            return kin and self.claim.predicate == "has"
        if mine.word != theirs.word and (theirs.kind == "person" or mine.kind == "place"):
            return False
        return not (mine.name and theirs.name) and self._kind_of(mine, theirs)

    def _kind_of(self, mine: Noun, theirs: Noun) -> bool:
        if mine.word == theirs.word:
            return True
        if not (mine.proper or theirs.proper or mine.count) and alike(mine.word, theirs.word):
            return True
        compound = pieces(theirs.head)[-1:] if not theirs.proper and not theirs.clausal else ()
        return not self.claim.ending.negated and mine.word in {*lexicon().wider(theirs.word), *compound}

    def _details(self, mine: Noun, theirs: Noun, known: frozenset[str]) -> bool:
        aged = mine.count and heading("counters", mine.count.counter) == "age" and mine.count.number in known
        if mine.count and not aged and not (theirs.count and theirs.count.number == mine.count.number):
            return False
        return _colours(mine.details) <= _colours(_reach(theirs) | known)
