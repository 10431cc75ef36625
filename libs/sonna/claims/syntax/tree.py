"""The shapes that a sentence is read into."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sonna.claims.lexicon import among, any_of
from sonna.claims.syntax.endings import Ending
from sonna.claims.syntax.tokens import Count

ANY = "は"
"""The role of an argument whose case particle was left out, or hidden by は or も."""
OBJECT = "を"
ONLY = "だけ"


@dataclass(frozen=True, slots=True)
class Noun:
    word: str
    text: str
    """As written, with its modifiers."""
    head: str = ""
    """As written, without them."""
    name: str | None = None
    """The entity that it names."""
    kind: str | None = None
    proper: bool = False
    parts: tuple[str, ...] = ()
    """The other words of a compound, and its adjectives."""
    owners: tuple["Noun", ...] = ()
    bearer: "Noun | None" = None
    """The owner that is a part of its name: the 太郎 of 太郎の母."""
    relatives: tuple["Clause", ...] = ()
    count: Count | None = None
    pointed: bool = False
    """It follows あの or その."""
    also: bool = False
    """It is one of several: marked with も, or joined to another with と."""
    clausal: bool = False
    """A clause used as a noun, or reported speech. Its word is that clause's predicate."""
    known_as: tuple[str, ...] = ()
    """Whose it is, where only an earlier sentence says so."""

    @property
    def key(self) -> str:
        return self.name or self.word

    @property
    def animate(self) -> bool:
        if self.kind is not None:
            return self.kind in ("person", "animal", "group")
        return self.word in any_of("people", "kin", "jobs", "animals")

    @property
    def human(self) -> bool:
        return self.kind in ("person", "group") or (self.animate and not among("animals", self.word))

    @property
    def details(self) -> frozenset[str]:
        """Every word that narrows it down."""
        if not (self.owners or self.relatives or self.count):
            return frozenset(self.parts)
        words = {*self.parts, *(word for owner in self.owners for word in owner.words)}
        words.update(word for clause in self.relatives for word in clause.words)
        return frozenset(words | ({self.count.number} if self.count else set()))

    @property
    def words(self) -> frozenset[str]:
        return self.details | {self.key}

    @property
    def names(self) -> frozenset[str]:
        inner = [*self.owners, *(noun for clause in self.relatives for noun in clause.nouns)]
        return frozenset({self.name} if self.name else ()).union(*(noun.names for noun in inner))


class Arg(NamedTuple):
    role: str
    noun: Noun


@dataclass(frozen=True, slots=True)
class Clause:
    predicate: str
    """A normalised verb or adjective. Once its sense is known, perhaps an attribute such as `age`."""
    kind: Literal["verb", "adjective", "noun"]
    ending: Ending
    start: int = 0
    end: int = 0
    subject: Noun | None = None
    args: tuple[Arg, ...] = ()
    adverbs: tuple[str, ...] = ()
    complement: Noun | None = None
    """The noun before だ; once the sense is known, what an attribute's value or an attitude's object is."""
    implied: frozenset[str] = frozenset()
    """The other verbs that its verb implies: 盗む is also 取る."""
    plain: str = ""
    """The predicate with its arguments, as written but affirmative and in the plain form."""
    told_of: Noun | None = None
    """The subject as it was written, where a passive has been turned round."""
    borrowed: bool = False
    """Its subject comes from an earlier sentence."""

    @property
    def nouns(self) -> list[Noun]:
        return [noun for noun in (self.subject, self.complement, *(arg.noun for arg in self.args)) if noun]

    @property
    def words(self) -> frozenset[str]:
        """Every word, and as further words what must not be mixed up: its polarity, and who plays which role."""
        ending = self.ending
        marks = {f"{self.predicate} {ending.negated} {ending.passive} {ending.demands}", self.predicate, *self.adverbs}
        roles = [*self.with_role("を", "に", "から"), *([Arg("が", self.subject)] if self.subject else [])]
        marks |= {f"{arg.role} {arg.noun.key}" for arg in roles if arg.noun.human}
        return frozenset(marks).union(*(noun.words for noun in self.nouns))

    def with_role(self, *roles: str) -> list[Arg]:
        return [arg for arg in self.args if arg.role in roles]

    def without(self, *nouns: Noun) -> tuple[Arg, ...]:
        return tuple(arg for arg in self.args if not any(arg.noun is noun for noun in nouns))
