"""A sentence as clauses: each predicate with its subject and its arguments."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sonna.claims.lexicon import among, heading
from sonna.claims.syntax.dependencies import attach, is_main
from sonna.claims.syntax.ellipsis import (
    as_part_of,
    carried_over,
    circumstantial,
    inherited,
    is_state,
    subject_of,
    with_moods,
)
from sonna.claims.syntax.endings import Ending
from sonna.claims.syntax.entities import Naming
from sonna.claims.syntax.nouns import compound, named
from sonna.claims.syntax.phrases import TOPIC, Phrase, chunk
from sonna.claims.syntax.tokens import tokenise
from sonna.claims.syntax.tree import ANY, ONLY, Arg, Clause, Noun
from sonna.claims.syntax.verbs import plain_form, verb_of

# Past this a sentence is read in pieces, which keeps the work linear in the length of any input.
MAX_PHRASES = 40
MAX_PARSED_CHARS = 300


class Parsed(NamedTuple):
    clauses: list[Clause]
    guessed: bool
    """Only then could the dependency parser give other clauses."""


def clauses_of(sentence: str, naming: Naming, *, parser: bool = True) -> Parsed:
    """The sentence's own clauses, in order. Relative clauses and reported speech hang from their nouns."""
    masked, tokens = tokenise(sentence, naming)
    phrases = chunk(tokens)
    found: list[Clause] = []
    guessed = False
    for at in range(0, len(phrases), MAX_PHRASES):
        piece = phrases[at : at + MAX_PHRASES]
        guessed |= attach(piece, masked if parser and len(masked) <= MAX_PARSED_CHARS else None)
        found += _Sentence(sentence, piece, naming).clauses()
    return Parsed(found, guessed)


class _Sentence:
    def __init__(self, text: str, phrases: Sequence[Phrase], naming: Naming) -> None:
        self.text, self.phrases, self.naming = text, phrases, naming

    def children(self, phrase: Phrase) -> list[Phrase]:
        return [other for other in self.phrases if other.head is phrase]

    def span(self, phrase: Phrase) -> tuple[int, int]:
        spans = [self.span(child) for child in self.children(phrase) if not is_main(child)]
        return min([phrase.start, *(start for start, _ in spans)]), max([phrase.end, *(end for _, end in spans)])

    def clauses(self) -> list[Clause]:
        """A topic holds for every later clause, and a が subject for those that go straight on from its own."""
        found: list[Clause] = []
        topic: Noun | None = None
        previous: Phrase | None = None
        for phrase in filter(is_main, self.phrases):
            clause = self.clause(phrase)
            subject, marked = subject_of(clause)
            outer = next((arg.noun for arg in clause.with_role(ANY) if arg.noun.human), None)
            if outer and marked == "が" and phrase.link != "final":
                topic, clause = outer, replace(clause, args=clause.without(outer))
            elif subject and marked != "が":
                topic = subject
            elif subject and topic and topic.animate and not subject.animate and is_state(clause):
                subject = None
            last = found[-1] if found else None
            if subject:
                clause = replace(clause, subject=as_part_of(subject, last), args=clause.without(subject))
            else:
                clause = replace(clause, subject=inherited(topic, last))
            if last and previous and self._run_together(previous, phrase) and last.subject is clause.subject:
                clause = replace(clause, args=(*clause.args, *carried_over(last, clause)))
                denied = clause.ending.negated and not (clause.ending.potential and not last.args)
                ending = replace(last.ending, asserted=last.ending.asserted and not denied)
                found[-1] = replace(last, args=tuple(dict.fromkeys((*last.args, *clause.args))), ending=ending)
            found.append(clause)
            previous = phrase
        return with_moods(found)

    def _run_together(self, first: Phrase, second: Phrase) -> bool:
        """In 川を泳いで渡る both verbs have the one object."""
        adjacent = self.phrases.index(second) == self.phrases.index(first) + 1
        going_on = first.ending is not None and first.ending.link == "and" and not first.ending.bound
        return adjacent and going_on and first.kind == second.kind == "verb" and not first.paused

    def clause(self, phrase: Phrase) -> Clause:
        ending = phrase.ending or Ending()
        args, adverbs = self.arguments(phrase)
        if any("しか" in child.particles for child in self.children(phrase)):
            ending = replace(ending, negated=False)
        start, end = self.span(phrase)
        head = phrase.content[-1]
        own = [self.span(c)[0] for c in self.children(phrase) if c.start < phrase.start and not is_main(c)]
        first = next((c for c in self.children(phrase) if c.role in (TOPIC, "が") or (not c.role and c.paused)), None)
        begins = min([at for at in own if first is None or at > first.start] or [phrase.start])
        plain = self.text[begins : phrase.start] + plain_form(phrase, ending)
        clause = Clause(head.word, "adjective", ending, start, end, None, args, adverbs, plain=plain)
        if phrase.kind == "verb":
            predicate, implied = verb_of(phrase, ending)
            potential = ending.potential or (head.normal == "出来る" and len(phrase.content) > 1)
            ending = replace(ending, potential=potential)
            return replace(clause, kind="verb", predicate=predicate, implied=implied, ending=ending)
        if phrase.kind == "noun":
            noun = self.noun(phrase)
            return replace(clause, kind="noun", predicate=noun.word, complement=noun)
        return clause

    def arguments(self, predicate: Phrase) -> tuple[tuple[Arg, ...], tuple[str, ...]]:
        args: list[Arg] = []
        adverbs: list[str] = []
        joined: list[Phrase] = []
        for child in self.children(predicate):
            if child.link in ("nominal", "quote") and child.ending:
                role = {"": "と", "も": ANY, "って": ANY}.get(child.ending.particle, child.ending.particle)
                args.append(Arg(role, self.clausal(child)))
            elif child.kind == "adverb":
                adverbs += [token.word for token in child.content]
            elif (
                child.ending
                or child.kind == "pointer"
                or (child.role == "の" and predicate.kind == "noun" and predicate.link not in ("relative", "nominal"))
            ):
                continue
            elif self._is_joined_to_next(child):
                joined.append(child)
            else:
                self._add(args, adverbs, child, joined)
                joined = []
        args += [Arg("と", self.noun(child)) for child in joined]
        denied = predicate.kind == "verb" and predicate.ending is not None and predicate.ending.negated
        kept = [word for word in adverbs if not among("fillers", word) or (denied and among("softeners", word))]
        return tuple(args), tuple(kept)

    def _is_joined_to_next(self, phrase: Phrase) -> bool:
        """太郎と花子は, as against 花子と川を."""
        later = [other for other in self.children(phrase.head or phrase) if other.start > phrase.start]
        if phrase.role not in ("と", "や") or not later or later[0].kind != "noun" or later[0].ending:
            return False
        alike = self.noun(phrase).animate == self.noun(later[0]).animate
        return phrase.role == "や" or (alike and phrase.content[-1].pos[1] != "引用")

    def _add(self, args: list[Arg], adverbs: list[str], phrase: Phrase, joined: list[Phrase]) -> None:
        noun, said = self.noun(phrase), phrase.particles
        if among("fillers", noun.word) and not noun.details and phrase.role not in ("を", "が"):
            adverbs.append(noun.word)
            return
        if among("fillers", noun.text + said) or (phrase.role == "より" and among("questions", noun.word)):
            return
        if "だけ" in said or "しか" in said:
            adverbs.append(ONLY)
        counted = next((at for at in reversed(range(len(args))) if args[at].role in ("を", "が", ANY, "")), None)
        if noun.count and noun.word == "".join(noun.count) and phrase.role in ("", TOPIC):
            if (
                said.endswith("も")
                and noun.count.number == "1"
                and phrase.head
                and phrase.head.ending
                and phrase.head.ending.negated
            ):
                return
            if counted is not None and heading("counters", noun.count.counter) == "things":
                thing = args[counted].noun
                args[counted] = args[counted]._replace(
                    noun=replace(thing, count=noun.count, text=thing.text + noun.text)
                )
                return
        role = "が" if phrase.role == "の" else ANY if noun.human and said.startswith("まで") else phrase.role
        role = "" if role in (TOPIC, "には") and circumstantial(noun) else role
        args += [Arg(role, replace(self.noun(other), also=True)) for other in joined]
        args.append(Arg(role, replace(noun, also=bool(joined) or said.endswith("も"))))

    def embedded(self, phrase: Phrase) -> list[Clause]:
        """A clause inside another, after the clauses that lead up to it."""
        clause = self.clause(phrase)
        if (subject := subject_of(clause)[0]) is not None:
            clause = replace(clause, subject=subject, args=clause.without(subject))
        leading = [c for c in self.children(phrase) if c.link in ("and", "when", "if", "because")]
        return [*(inner for child in leading for inner in self.embedded(child)), clause]

    def clausal(self, phrase: Phrase) -> Noun:
        clauses = self.embedded(phrase)
        if phrase.link == "quote":
            clauses = [replace(clause, ending=replace(clause.ending, asserted=False)) for clause in clauses]
        text = self.text[clauses[0].start : phrase.start] + plain_form(phrase, Ending(), past=False)
        return Noun(clauses[-1].predicate, f"{text}こと", f"{text}こと", relatives=tuple(clauses), clausal=True)

    def noun(self, phrase: Phrase) -> Noun:
        noun = compound(self.text, phrase.content, self.naming)
        modifiers = [c for c in self.children(phrase) if c.kind == "pointer" or c.role == "の" or c.link == "relative"]
        if phrase.link in ("relative", "nominal") and among("attitudes", noun.word):
            return noun
        for child in reversed(modifiers):
            noun = self._modified(noun, child)
        start = min([phrase.start, *(self.span(child)[0] for child in modifiers)])
        noun = replace(noun, text=self.text[start : phrase.content[-1].end])
        if noun.word == "事" and noun.relatives:
            return replace(noun, word=noun.relatives[-1].predicate, clausal=True)
        if noun.word == "事" and noun.owners:
            return noun.owners[0]
        return named(noun, self.naming)

    def _modified(self, noun: Noun, child: Phrase) -> Noun:
        word = child.content[-1].word
        if child.kind == "pointer":
            pointed = among("pointers", word)
            return replace(noun, pointed=noun.pointed or pointed, parts=noun.parts if pointed else (*noun.parts, word))
        if child.ending is None:
            owner = self.noun(child)
            if owner.count and owner.word == "".join(owner.count):
                return replace(noun, count=owner.count)
            if among("further", owner.word) and not among("times", owner.word):
                return replace(noun, parts=(*noun.parts, owner.word))
            if among("pointers", owner.word) or among("fillers", owner.word):
                return replace(noun, pointed=True)
            return replace(noun, owners=(owner, *noun.owners), pointed=noun.pointed or owner.pointed)
        clauses = self.embedded(child)
        simple = child.kind != "verb" and not among("attitudes", word)
        if simple and not any(c.args or c.subject or c.ending.negated for c in clauses):
            return replace(noun, parts=(*noun.parts, *(w for c in clauses for w in _described(c))))
        return replace(noun, relatives=(*clauses, *noun.relatives))


def _described(clause: Clause) -> frozenset[str]:
    return clause.complement.words if clause.complement else frozenset({clause.predicate})
