"""Decides each claim's truth. Only a fact or a passage that supports all of it makes it `true`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from sonna.claims.conflicts import clash
from sonna.claims.grounding.canon import Canon
from sonna.claims.grounding.extracts import Extracts
from sonna.claims.grounding.spans import Span
from sonna.claims.lexicon import pieces
from sonna.claims.model import Citation, Claim, Declared, Meaning
from sonna.claims.semantics.reader import Reader, Statement, with_subject
from sonna.claims.semantics.triples import triple_of
from sonna.claims.syntax.tokens import sentences
from sonna.claims.syntax.tree import Clause
from sonna.works.work import Triple, Work

_SOURCES_TRIED = 6
_RECENT_TEXTS = 4


class Grounding:
    def __init__(self, work: Work, reader: Reader, canon: Canon) -> None:
        self._work, self._reader, self._canon = work, reader, canon
        self._extracts = Extracts(work)
        # A line is grounded as it is drafted, and again once its claims have been declared.
        self._common_source = lru_cache(maxsize=64)(self._find_common_source)

    def claim(self, claim_id: str, span: Span, text: str, before: Sequence[str], invention: str | None) -> Claim:
        quote = text[span.start : span.end]
        declared = span.declared[0] if span.declared else None
        statements, triple, meanings = self._settled(span, text, before)
        source = self._extracts.cite(quote, declared.extract) if declared and declared.extract else None
        if source and declared:
            triple = declared
        elif span.restates:
            source = self._canon.cite(span.restates)
            triple = triple if declared and self._says(quote, declared) else span.restates
        elif any(one.claims for one in statements):
            source = self._source(statements, quote)
            guessed = any(one.sense.borrowed for one in statements)
            if source and declared and guessed and declared.invented and not self._source_of(declared):
                source = None
        else:
            source = self._short_answer(span, text, before)
        invented = any(one.invented for one in span.declared) if declared else invention is not None
        note = declared.note if declared else None
        return Claim(
            subject=triple.subject,
            relation=triple.relation,
            object=triple.object,
            negated=triple.negated,
            id=claim_id,
            quote=quote,
            start=span.start,
            end=span.end,
            truth="true" if source else "lie" if invented else "unconfirmed",
            note=(note or invention or None) if invented and not source else None,
            source=source,
            based_on=tuple(base for one in span.declared for base in one.based_on) if not source else (),
            meanings=tuple(dict.fromkeys(meanings)),
        )

    def _settled(self, span: Span, text: str, before: Sequence[str]) -> tuple[list[Statement], Triple, list[Meaning]]:
        """The span's clauses, triple and meanings. Where the declaration and the text disagree, the text wins."""
        statements, quote = span.statements, text[span.start : span.end]
        omitted = any(one.omits_its_subject for one in statements)
        if omitted and span.declared and self._in_view(span.declared[0], [*before, text]):
            meant = self._canon.clauses(span.declared[0])
            statements = [with_subject(one, meant[-1]) if meant else one for one in statements]
        claimed = [one for one in statements if one.claims]
        read = self._reader.meanings([one.sense for one in claimed])
        triple: Triple | None = None
        meanings = list(read)
        for declared in span.declared:
            stated = self._reader.meanings([c for c in self._canon.clauses(declared) if c.ending.asserted])
            agrees = self._says(quote, declared) and not any(clash(mine, theirs) for mine in read for theirs in stated)
            if agrees or not claimed:
                triple = triple or self._canonical(declared)
                meanings += stated
        if triple is None and claimed:
            last = claimed[-1]
            same = [one for one in statements if one.start < last.start and one.sense.subject == last.sense.subject]
            leading = [
                one.written.plain for one in same if one.written.kind == "verb" and one.written.ending.link == "and"
            ]
            triple = triple_of(last.sense, [_te_form(plain) for plain in leading])
        return statements, triple or span.restates or span.declared[0], meanings

    def _canonical(self, declared: Declared) -> Triple:
        subject = self._work.names.resolve(declared.subject) or declared.subject
        return Triple(subject=subject, relation=declared.relation, object=declared.object, negated=declared.negated)

    def _says(self, quote: str, declared: Declared) -> bool:
        """Whether the quote is about what the triple is, if not in the same words."""
        if declared.object in quote:
            return True
        said, stated = self._reader.words(quote), self._reader.words(declared.object)
        return not said.isdisjoint(stated | {piece for word in stated for piece in pieces(word)})

    def _in_view(self, declared: Declared, texts: Sequence[str]) -> bool:
        """Whether an omitted subject can be the declared one: it was just mentioned, or nobody else was."""
        recent = {word for text in texts[-_RECENT_TEXTS:] for word in self._reader.words(text)}
        stated = self._reader.words(f"{declared.subject}。{declared.object}") | {declared.subject}
        subject = self._reader.words(declared.subject) | {declared.subject}
        people = {word for word in recent if self._reader.naming.kinds.get(word) in ("person", "animal")}
        return not recent.isdisjoint(subject) or people <= stated

    def _source(self, statements: Sequence[Statement], quote: str) -> Citation | None:
        """Deeds that are told as one must come from one scene, and a cause or a ながら from the same sentence."""
        read = [one for one in statements if one.claims or (one.sense.subject and one.written.ending.link == "and")]
        unread = [one for one in statements if one not in read]
        if any(not one.is_small_talk or one.written.ending.link == "because" for one in unread):
            return None
        tied = any(one.written.ending.link == "because" or one.written.ending.bound for one in statements[:-1])
        return self._common_source(tuple(one.sense for one in read), tied=tied)

    def _find_common_source(self, clauses: tuple[Clause, ...], *, tied: bool = False) -> Citation | None:
        if not clauses:
            return None
        # The clause that says most has the fewest sources.
        *others, last = sorted(clauses, key=lambda clause: (clause.kind == "verb", len(clause.words)))
        for source in islice(self._canon.supporting(last), _SOURCES_TRIED):
            texts = [source.citation.text]
            for clause in others:
                if self._canon.backs(source, clause):
                    continue
                scene = source.scene
                found = (s for s in self._canon.supporting(clause) if clause.kind != "verb" or s.scene == scene)
                if tied or (other := next(found, None)) is None:
                    break
                texts.insert(-1, other.citation.text)
            else:
                return source.citation.model_copy(update={"text": "".join(dict.fromkeys(texts))})
        return None

    def _source_of(self, declared: Declared) -> Citation | None:
        triple = self._canonical(declared)
        for fact in self._work.facts:
            if (fact.subject, fact.relation, fact.object, fact.negated) == tuple(triple.model_dump().values()):
                return self._canon.cite(fact)
        return self._common_source(tuple(self._canon.clauses(triple, parser=True)))

    def _short_answer(self, span: Span, text: str, before: Sequence[str]) -> Citation | None:
        """「漁師だよ。」 is as true as its triple, if it says nothing else and the triple is what was being asked."""
        if len(span.declared) != 1 or len(span.statements) != 1:
            return None
        declared, clause = span.declared[0], span.statements[0].written
        sentence = next(whole for offset, whole in sentences(text) if offset == span.statements[0].sentence)
        said = self._reader.words(sentence)
        stated = self._reader.words(f"{declared.subject}。{declared.object}")
        denied = declared.negated != (declared.relation == "cannot")
        if clause.subject or not clause.ending.asserted or clause.ending.negated != denied:
            return None
        if not said or not said <= stated or not self._in_view(declared, [*before, text]):
            return None
        if any(arg.noun.human for arg in clause.args):
            return None
        return self._source_of(declared)


def _te_form(plain: str) -> str:
    return plain[:-1] + {"た": "て", "だ": "で"}.get(plain[-1:], plain[-1:])
