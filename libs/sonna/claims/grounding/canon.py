"""A work as the verifier sees it: the sources that may support a claim, and the meanings that it may contradict.

Nothing is prepared in advance. Each fact and passage is read when a claim first bears on it, and then kept.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sonna.claims.conflicts import clash, entails
from sonna.claims.grounding.candidates import Texts, passage_clues, telling_words
from sonna.claims.grounding.entailment import assertions, supports
from sonna.claims.lexicon import lexicon, pieces, spelling
from sonna.claims.model import Citation, Meaning, citation
from sonna.claims.semantics.anaphora import Context
from sonna.claims.semantics.reader import Reader, Statement
from sonna.claims.semantics.senses import NOBODY
from sonna.claims.semantics.triples import sentence_of
from sonna.claims.syntax.tokens import sentences
from sonna.claims.syntax.tree import Clause, Noun
from sonna.works.work import Fact, Passage, Scene, Triple, Work

PASSAGES_TRIED = 8
_FACTS_READ_WHOLE = 600
_PASSAGES_READ_AHEAD = 100
_DIALOGUE = re.compile(r"[「『（(]")


@dataclass(frozen=True, slots=True)
class Source:
    """A fact with its reason, or one sentence of a passage."""

    clauses: tuple[Clause, ...]
    citation: Citation
    scene: str | None


class Canon:
    def __init__(self, work: Work, reader: Reader) -> None:
        self._work, self._reader = work, reader
        self._fact_source = lru_cache(maxsize=4096)(self._read_fact)
        self._fact_meanings = lru_cache(maxsize=None)(self._read_meanings)
        self._narrative = lru_cache(maxsize=512)(self._read_passage)
        self._facts_naming = lru_cache(maxsize=1024)(self._find_facts)
        self._meanings_of = lru_cache(maxsize=1024)(self._gather_meanings)
        self._descriptions = lru_cache(maxsize=1024)(self._describe)
        self._implied_words = lru_cache(maxsize=4096)(self._widen)
        self._senses = lru_cache(maxsize=1024)(self._read_alone)
        self.restated = lru_cache(maxsize=4096)(self._find_restated)

    def clauses(self, triple: Triple, *, parser: bool = False) -> list[Clause]:
        """What a triple says, read as any sentence is."""
        clauses = list(self._senses(sentence_of(triple), parser))
        if triple.negated and clauses:
            last = clauses[-1]
            return [replace(last, ending=replace(last.ending, negated=not last.ending.negated))]
        return clauses

    def _read_alone(self, sentence: str, parser: bool) -> tuple[Clause, ...]:
        return tuple(one.sense for one in self._reader.read(sentence, Context(), parser=parser)[0])

    @cached_property
    def reading_ahead(self) -> Iterator[None]:
        """Reads a small canon one fact or passage at a step, which a claim would otherwise wait for. It runs once."""

        def steps() -> Iterator[None]:
            for fact in self._work.facts:
                self._fact_source(fact)
                self._fact_meanings(fact)
                self._reader.words(fact.text)
                self._reader.wording(fact.text)
                self._implied_words(f"{fact.text}{fact.because or ''}")
                yield
            for entity in self._work.entities:
                self._meanings_of(entity.name)
                self._descriptions(entity.name)
                yield
            for _, passage in self._all_passages[:_PASSAGES_READ_AHEAD]:
                for sentence, _ in self._narrative(passage):
                    self._implied_words(sentence)
                yield

        return steps() if len(self._work.facts) <= _FACTS_READ_WHOLE else iter(())

    def cite(self, fact: Fact) -> Citation:
        return citation(self._work, fact.text, fact.scene, fact.source)

    def _spellings(self, key: str) -> tuple[str, ...]:
        entity = self._work.entity_by_name.get(key)
        return (entity.name, *entity.aliases) if entity else (key,)

    def _find_facts(self, key: str) -> list[Fact]:
        """The facts that mention `key`. A small canon is searched by normalised word too, a large one by spelling."""
        spellings, facts = self._spellings(key), self._work.facts
        small = len(facts) <= _FACTS_READ_WHOLE
        return [
            fact
            for fact in facts
            if fact.subject == key
            or any(name in fact.text or name in (fact.because or "") for name in spellings)
            or (small and key in self._reader.words(fact.text))
        ]

    def _find_restated(self, sentence: str) -> Fact | None:
        """The fact that `sentence` repeats with only its ending changed, however hard it is to parse."""
        near = [self._work.facts[at] for at in self._fact_texts.mostly_in(sentence)]
        if not near or (wording := self._reader.wording(sentence)) is None:
            return None
        return next((fact for fact in near if self._reader.wording(fact.text) == wording), None)

    @cached_property
    def _fact_texts(self) -> Texts:
        return Texts([fact.text for fact in self._work.facts])

    def _read_fact(self, fact: Fact) -> Source:
        said, context = self._reader.read(fact.text, Context())
        clauses = _certain(said)
        if fact.relation != "did":
            clauses += self.clauses(fact)
        because = self._reader.read(fact.because.removesuffix("から"), context, parser=False)[0] if fact.because else []
        if (fact.because or "").endswith("から"):
            clauses += [one.sense for one in because]
        return Source(assertions(clauses), self.cite(fact), fact.scene)

    def _read_passage(self, passage: Passage) -> list[tuple[str, Context]]:
        """The narrator's sentences, each with whom the one before it was about. What characters say proves nothing."""
        found, context, depth = [], Context(), 0
        for _, sentence in sentences(passage.text):
            opened = depth
            depth = max(0, depth + len(re.findall("[「『]", sentence)) - len(re.findall("[」』]", sentence)))
            unclosed = (
                opened
                or depth
                or "」" in _DIALOGUE.split(sentence)[0]
                or (sentence.strip().startswith("「") and sentence.strip().endswith("」"))
            )
            if unclosed:
                context = Context()
                continue
            found.append((sentence.strip(), context))
            read = self._reader.read(sentence, context, parser=False)[0]
            subjects = {one.sense.subject for one in read}
            keys = {subject.key if subject else None for subject in subjects}
            person = next(iter(subjects)) if len(keys) == 1 else None
            context = (
                Context(replace(person, relatives=(), parts=(), owners=()))
                if person and person.name and person.animate
                else Context()
            )
        return found

    def sources(self, claim: Clause) -> Iterator[Source]:
        """The facts, and then the sentences of passages, that could support `claim`."""
        about = claim.told_of if claim.subject is NOBODY else claim.subject
        if about is None:
            return
        wanted = telling_words(claim)
        any_wanted = frozenset().union(*wanted)
        facts = self._facts_naming(about.key) or self._facts_naming(about.head)
        for fact in facts:
            if fact.relation != "did" or any_wanted & self._implied_words(f"{fact.text}{fact.because or ''}"):
                yield self._fact_source(fact)
        for scene, passage in self._passages(about, claim):
            for sentence, context in self._narrative(passage):
                if self._shares(sentence, wanted):
                    clauses = assertions(_certain(self._reader.read(sentence, context)[0]))
                    yield Source(clauses, citation(self._work, sentence, scene.id, passage.source), scene.id)

    def _widen(self, text: str) -> frozenset[str]:
        parts = (part for word in self._reader.words(text) for part in (word, *pieces(word)))
        return frozenset(term for part in parts for term in lexicon().wider(part))

    def _shares(self, text: str, wanted: Sequence[frozenset[str]]) -> bool:
        words = self._implied_words(text)
        hits = [not words.isdisjoint(choices) for choices in wanted]
        return bool(hits) and sum(hits) >= min(2, len(hits))

    def _passages(self, about: Noun, claim: Clause) -> list[tuple[Scene, Passage]]:
        names = (*self._spellings(about.key), about.head)
        clues = passage_clues(claim, about, self._spellings)
        scored = [
            (-sum(any(clue in passage.text for clue in choices if clue) for choices in clues), at, scene, passage)
            for at, (scene, passage) in enumerate(self._all_passages)
            if any(name in passage.text for name in names if name)
        ]
        return [(scene, passage) for score, _, scene, passage in sorted(scored)[:PASSAGES_TRIED] if score]

    @cached_property
    def _all_passages(self) -> list[tuple[Scene, Passage]]:
        return [(scene, passage) for scene in self._work.scenes for passage in scene.passages]

    def supporting(self, claim: Clause) -> Iterator[Source]:
        for source in self.sources(claim):
            if self.backs(source, claim):
                yield source

    def backs(self, source: Source, claim: Clause) -> bool:
        return any(supports(clause, claim, self._descriptions) for clause in source.clauses)

    def _describe(self, name: str) -> frozenset[str]:
        """The words that the canon uses of an entity, without other people's names."""
        facts = [f for f in self._facts_naming(name) if f.subject == name and not f.negated]
        texts = [f"{f.object}。{f.text}" for f in facts if f.relation in ("is", "identity", "related_to")]
        words = {term for text in texts for word in self._reader.words(text) for term in lexicon().wider(word)}
        words |= {lexicon().word(spelling(alias)) for alias in self._spellings(name)}
        words |= {
            clause.complement.count.number
            for f in facts
            if f.relation == "is"
            for clause in self.clauses(f)
            if clause.complement and clause.complement.count
        }
        return frozenset(word for word in words if self._reader.naming.kinds.get(word) != "person" and word != name)

    def _read_meanings(self, fact: Fact) -> list[Meaning]:
        said = self._reader.read(fact.text, Context(), parser=False)[0]
        clauses = [one.sense for one in said if one.sense.ending.asserted]
        return self._reader.meanings([*clauses, *(c for c in self.clauses(fact) if c.ending.asserted)])

    def _gather_meanings(self, subject: str) -> dict[str, list[tuple[Meaning, Fact]]]:
        """By predicate. A named thing is the one that its facts' people handle, and not anyone else's of that name."""
        facts = self._facts_naming(subject)
        company: tuple[str, ...] = ()
        if self._reader.naming.kinds.get(subject) in ("thing", "place"):
            company = tuple(sorted({word for fact in facts for word in self._reader.words(fact.text)}))
        found: dict[str, list[tuple[Meaning, Fact]]] = {}
        for fact in facts:
            for meaning in self._fact_meanings(fact):
                if meaning.subject == subject:
                    if company and meaning.predicate in ("colour", "material"):
                        meaning = meaning.model_copy(update={"of": (*meaning.of, *company)})
                    found.setdefault(meaning.predicate, []).append((meaning, fact))
        return found

    def contradicted_by(self, meanings: Sequence[Meaning]) -> Fact | None:
        """A fact against one of `meanings`, unless another fact says just that."""
        for meaning in meanings:
            known = self._meanings_of(meaning.subject).get(meaning.predicate, ())
            if not any(entails(theirs, meaning) for theirs, _ in known):
                for theirs, fact in known:
                    if clash(meaning, theirs):
                        return fact
        return None

    def conflicts(self) -> list[tuple[Fact, Fact]]:
        """Pairs of facts that contradict. Deeds of different scenes do not: stories change."""
        order = {fact: at for at, fact in enumerate(self._work.facts)}
        by_key: dict[tuple[str, str], list[tuple[Meaning, Fact]]] = {}
        pairs: dict[tuple[Fact, Fact], None] = {}
        for fact in order:
            for meaning in (
                self._reader.meanings(self.clauses(fact))
                if fact.relation != "did" or fact.negated
                else self._fact_meanings(fact)
            ):
                for theirs, other in by_key.setdefault(meaning.key, []):
                    changed = "did" in (fact.relation, other.relation) and fact.scene != other.scene
                    if other is not fact and not changed and clash(meaning, theirs):
                        pairs[other, fact] = None
                by_key[meaning.key].append((meaning, fact))
        return list(pairs)


def _certain(said: Sequence[Statement]) -> list[Clause]:
    """A subject that had to be guessed after the sentence had named one supports nothing."""
    clauses = [one.sense for one in said]
    named = next(
        (at for at, one in enumerate(clauses) if one.subject and one.subject.animate and not one.borrowed), len(clauses)
    )
    return [one for at, one in enumerate(clauses) if not (one.borrowed and at > named)]
