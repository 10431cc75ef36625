"""Reads what a line asserts about a work. When it is unsure, it reads no claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sonna.claims.lexicon import among, any_of, heading, lexicon
from sonna.claims.model import Meaning
from sonna.claims.semantics.anaphora import Context, after, interpret
from sonna.claims.semantics.meanings import meanings_of
from sonna.claims.semantics.senses import is_job
from sonna.claims.syntax.clauses import Parsed, clauses_of
from sonna.claims.syntax.entities import Naming
from sonna.claims.syntax.phrases import Phrase, chunk
from sonna.claims.syntax.tokens import sentences, tokenise
from sonna.claims.syntax.tree import Clause, Noun
from sonna.works.work import Work

CONTEXT_TEXTS = 12
CONTEXT_CHARS = 400
_VISIBLE = ("colour", "material", "count")


@dataclass(frozen=True, slots=True)
class Statement:
    """One clause of a text, as written and in its sense."""

    written: Clause
    sense: Clause
    start: int
    end: int
    sentence: int
    """The offset of its sentence."""
    context: Context
    claims: bool

    @property
    def omits_its_subject(self) -> bool:
        return self.sense.borrowed or self.sense.subject is None

    @property
    def narrates(self) -> bool:
        """Whether it tells of something that happened to a third party, though perhaps not to whom."""
        ending = self.written.ending
        personal = any(is_personal(noun) for noun in self.sense.nouns)
        return ending.asserted and (ending.past or ending.ongoing) and not personal and not self.is_small_talk

    @property
    def is_small_talk(self) -> bool:
        """Whether the clause holds no word that could be about the story."""
        clause, value = self.written, self.written.complement
        if value and among("discourse", clause.predicate) and not (clause.args or value.relatives):
            return True
        nouns = [noun for noun in clause.nouns if noun is not clause.subject]
        return all(map(is_small_talk, (clause.predicate, *(word for noun in nouns for word in noun.words))))


class Reader:
    def __init__(self, work: Work) -> None:
        self.naming = Naming(work)
        self._clauses = lru_cache(maxsize=4096)(self._parse)
        self._contexts = lru_cache(maxsize=64)(self._context)
        self.phrases = lru_cache(maxsize=64)(self._phrases)
        self.words = lru_cache(maxsize=8192)(self._words)
        self.wording = lru_cache(maxsize=8192)(self._wording)

    def _parse(self, sentence: str, parser: bool) -> Parsed:
        return clauses_of(sentence, self.naming, parser=parser)

    def _phrases(self, sentence: str) -> Sequence[Phrase]:
        """Shared, and so never to be attached to each other."""
        return chunk(tokenise(sentence, self.naming)[1])

    def _words(self, text: str) -> frozenset[str]:
        """The names and normalised content words of `text`. No parser is run."""
        if len(own := [sentence for _, sentence in sentences(text)]) == 1:
            phrases = self.phrases(own[0])
        else:
            phrases = chunk([token for sentence in own for token in tokenise(sentence, self.naming)[1]])
        content = [token for phrase in phrases for token in phrase.content]
        return frozenset(
            token.name or token.word for token in content if token.name or not among("fillers", token.word)
        )

    def _wording(self, sentence: str) -> tuple[object, ...] | None:
        """Equal for two asserted sentences that differ only in their ending, their aliases and their fillers."""
        phrases = self.phrases(sentence)
        phrases = [
            p
            for p in phrases
            if p is phrases[-1] or not all(among("fillers", t.word) and not t.name for t in p.content)
        ]
        if not phrases or (ending := phrases[-1].ending) is None or not ending.asserted:
            return None
        words = [tuple(token.name or token.normal for token in phrase.content) for phrase in phrases]
        particles = [
            phrase.particles.replace("って", "は") if phrase.role == "は" else phrase.particles
            for phrase in phrases[:-1]
        ]
        return (*words, *particles, ending.negated, ending.passive, ending.causative, ending.potential)

    def context(self, before: Sequence[str]) -> Context:
        """What the texts before a line leave for it. They are read without the dependency parser."""
        return self._contexts(tuple(text[-CONTEXT_CHARS:] for text in before[-CONTEXT_TEXTS:]))

    def _context(self, texts: tuple[str, ...]) -> Context:
        return self.read(texts[-1], self._contexts(texts[:-1]), parser=False)[1] if texts else Context()

    def read(self, text: str, context: Context, *, parser: bool = True) -> tuple[list[Statement], Context]:
        """Every clause of `text`, claim or not, and the context that it leaves."""
        found = []
        for offset, sentence in sentences(text):
            clauses, guessed = self._clauses(sentence, False)
            # A sentence that claims nothing however its phrases are attached is not worth the parser's time.
            worth = parser and guessed and any(clause.ending.asserted for clause in clauses)
            if worth and not all(map(is_small_talk, self.words(sentence))):
                clauses = self._clauses(sentence, True).clauses
            for clause in clauses:
                found.append(statement(clause, context, offset))
                context = after(context, clause, found[-1].sense)
        return found, context

    def meanings(self, clauses: Sequence[Clause]) -> list[Meaning]:
        return list(dict.fromkeys(meaning for clause in clauses for meaning in meanings_of(clause)))


def statement(clause: Clause, context: Context, offset: int) -> Statement:
    sense = interpret(clause, context)
    claims = _is_claim(sense, context)
    return Statement(clause, sense, offset + clause.start, offset + clause.end, offset, context, claims)


def with_subject(one: Statement, meant: Clause) -> Statement:
    """The statement as it reads if its omitted subject is that of `meant`."""
    subject = meant.told_of or meant.subject
    if subject is None or not one.omits_its_subject:
        return one
    return statement(one.written, replace(one.context, person=subject, topic=subject), one.sentence)


def is_small_talk(word: str) -> bool:
    groups = ("discourse", "talk", "evaluations", "speakers", "listeners", "pointers", "times", "quantities")
    return word in any_of(*groups)


def is_personal(noun: Noun) -> bool:
    return among("speakers", noun.word) or among("listeners", noun.word)


def _is_stranger(noun: Noun) -> bool:
    """Someone whom the work does not list, as a lie may bring in. With さん, it is more likely a viewer."""
    return (
        noun.kind == "person" and noun.proper and not noun.head.endswith(("さん", "さま", "様", "ちゃん", "くん", "君"))
    )


def _is_claim(clause: Clause, context: Context) -> bool:
    subject, ending, value = clause.told_of or clause.subject, clause.ending, clause.complement
    if subject is None or clause.subject is None or not ending.asserted:
        return False
    if any(map(is_personal, (subject, *subject.owners))):
        return False
    if not subject.name and (subject.clausal or is_small_talk(subject.word)):
        return False
    if clause.predicate == "is" and value and not value.name and is_small_talk(value.word):
        return False
    if clause.predicate in ("思う", "考える", "感じる", "気") and not (ending.past or ending.ongoing):
        return False
    told = ending.past or ending.ongoing or ending.potential or clause.predicate == "居る"
    if clause.kind == "verb" and not told and not (subject.names and (subject.animate or ending.explained)):
        return False
    if clause.borrowed:
        return _stands_without_subject(clause)
    if any(noun.names for noun in clause.nouns):
        return (
            clause.kind != "verb"
            or not all(is_small_talk(word) for word in (clause.predicate, "".join(clause.adverbs)))
            or bool(subject.names)
        )
    if ending.echo or any(map(is_personal, clause.nouns)):
        return False
    if _is_stranger(subject):
        return not among("talk", clause.predicate)
    known = any(key in context.things for key in (subject.key, *(owner.key for owner in subject.owners)))
    if clause.kind == "verb":
        visible = subject.count is not None or any(heading("colours", word) for word in subject.details)
        return (visible or not among("talk", clause.predicate)) and (known or not ending.negated)
    return clause.predicate in _VISIBLE or (known and context.person is not None)


def _stands_without_subject(clause: Clause) -> bool:
    """An omitted subject is often the speaker or the viewer, so only a concrete statement is taken for a claim."""
    ending, value = clause.ending, clause.complement
    others = [noun for noun in clause.nouns if noun is not clause.subject]
    if any(map(is_personal, others)):
        return False
    if ending.echo and not any(noun.names for noun in others):
        return False
    if value is None:
        concrete = [noun for noun in others if noun.name or not is_small_talk(noun.word)]
        # その手には乗らないよ is the speaker's own will.
        told = ending.past or ending.ongoing or ending.explained or among("existence", clause.predicate)
        skill = ending.potential and among("skills", clause.predicate)
        if not (told or skill or any(noun.names for noun in others)):
            return False
        if among("talk", clause.predicate):
            return any(ending.potential or noun.name or noun.count for noun in concrete)
        return bool(concrete) or (ending.potential and not others)
    if clause.predicate == "is":
        return is_job(value) or value.word in lexicon().opposites
    liked = clause.predicate in ("likes", "dislikes", "fears")
    return not is_small_talk(value.word) and not (
        liked and (value.pointed or value.human or (value.clausal and bool(value.names)))
    )
