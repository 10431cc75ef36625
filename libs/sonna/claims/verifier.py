"""One work's verifier: a line's claims, declared and undeclared, each grounded, and checked against the canon."""

import re
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence

from sonna.claims import conflicts, guard
from sonna.claims.grounding.canon import Canon
from sonna.claims.grounding.spans import Span, spans, unread_invention
from sonna.claims.grounding.truth import Grounding
from sonna.claims.model import Claim, Declared, Gist, Reading
from sonna.claims.semantics.gist import gist
from sonna.claims.semantics.reader import Reader
from sonna.works.work import Fact, Work

MAX_LINE_CHARS = 2000
TOO_LONG = "一文が長すぎる。短い文に分けること。"
_KEPT_WORKS = 16
_ENDING_CHARS = 3
_ENDING = re.compile(r"[^、。]{1,2}[ぁ-んー]{0,9}[。！]")
"""What stands for the last letters and the full stop of an opinion, once it has a speaker's ending."""


class Verifier:
    """Safe on any thread. Its calls block, so an effect runs them off the event loop."""

    def __init__(self, work: Work) -> None:
        self._reader = Reader(work)
        self._canon = Canon(work, self._reader)
        self._grounding = Grounding(work, self._reader, self._canon)
        self._opinions = [text[:-_ENDING_CHARS] for each in work.opinions for text in (each.text, each.because)]

    def read(
        self,
        text: str,
        declared: Sequence[Declared] = (),
        before: Sequence[str] = (),
        line: str = "line",
        invention: str | None = None,
    ) -> Reading:
        """`before` holds the lines and messages that precede `text`, oldest first.

        `declared` may come from the writer or from any other reader. It is trusted no further than the text bears
        it out, and the text is read whatever it holds.
        `invention` marks the undeclared claims as invented, and is their note.
        """
        if len(text) > MAX_LINE_CHARS:
            return Reading((), TOO_LONG)
        if invention is None and not declared and self._is_an_opinion(text):
            return Reading((), guard.objection(text))
        statements = self._reader.read(text, self._reader.context(before))[0]
        found = spans(text, statements, declared, self._canon.restated)
        claims = self._grounded(found, line, text, before, invention)
        unmarked = all(claim.truth == "true" for claim in claims)
        if invention is not None and unmarked and (lie := unread_invention(text, statements, found, invention)):
            claims = self._grounded(sorted([*found, lie], key=lambda span: span.start), line, text, before, invention)
        return Reading(claims, guard.objection(text) or self._against_canon(claims))

    def gist(self, text: str, before: Sequence[str], asked: str, *, opener: bool = False) -> Gist:
        """Whether `text` is surely harmless, may be a confession, or may tell of the story.

        `asked` is the viewer's message.
        """
        return "narrative" if len(text) > MAX_LINE_CHARS else gist(self._reader, text, before, asked, opener=opener)

    def _is_an_opinion(self, text: str) -> bool:
        """One of the work's own, with nothing added but a speaker's ending. What it mentions in passing is no claim."""
        return any(text.startswith(stem) and _ENDING.fullmatch(text, len(stem)) for stem in self._opinions if stem)

    def _grounded(
        self, found: Sequence[Span], line: str, text: str, before: Sequence[str], invention: str | None
    ) -> tuple[Claim, ...]:
        return tuple(
            self._grounding.claim(f"{line}-c{number}", span, text, before, invention)
            for number, span in enumerate(found, 1)
        )

    def _against_canon(self, claims: Sequence[Claim]) -> str | None:
        for claim in claims:
            if claim.truth != "true" and (fact := self._canon.contradicted_by(claim.meanings)):
                return f"「{claim.quote}」は、作品の事実「{fact.text.rstrip('。')}」と矛盾する。"
        return None

    def check(
        self, text: str, declared: Sequence[Declared] = (), ledger: Iterable[Claim] = (), before: Sequence[str] = ()
    ) -> str | None:
        """Why the line would be rejected against `ledger`, or None."""
        claims, objection = self.read(text, declared, before)
        if objection:
            return objection
        pair = conflicts.first_contradiction(claims, ledger)
        return conflicts.reason(*pair) if pair else None

    def read_ahead(self, before: Sequence[str]) -> Iterator[None]:
        """Steps that make `read` quicker, for a line that follows `before`. One thread at a time may take them."""
        self._reader.context(before)
        yield
        # `yield from` would close the canon's steps, which every caller shares, with this generator.
        for _ in self._canon.reading_ahead:
            yield

    def canon_conflicts(self) -> list[tuple[Fact, Fact]]:
        """The pairs of the work's own facts that contradict each other."""
        return self._canon.conflicts()


_verifiers: OrderedDict[str, Verifier] = OrderedDict()
_lock = threading.Lock()


def verifier_for(work: Work) -> Verifier:
    """The same verifier for the same content, so that what it has prepared is kept."""
    with _lock:
        if work.digest not in _verifiers:
            _verifiers[work.digest] = Verifier(work)
        _verifiers.move_to_end(work.digest)
        if len(_verifiers) > _KEPT_WORKS:
            _verifiers.popitem(last=False)
        return _verifiers[work.digest]
