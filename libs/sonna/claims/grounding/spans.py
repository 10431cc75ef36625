"""Divides a line among its claims, so that no stretch of it belongs to two."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sonna.claims.model import Declared
from sonna.claims.semantics.reader import Statement
from sonna.claims.syntax.tokens import sentences
from sonna.works.work import Fact

MAX_DECLARED = 16


@dataclass(slots=True)
class Span:
    start: int
    end: int
    statements: list[Statement] = field(default_factory=list)
    """Every clause that it touches, claim or not."""
    declared: list[Declared] = field(default_factory=list)
    restates: Fact | None = None
    """The fact that its whole sentence repeats."""

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end


def spans(
    text: str, statements: Sequence[Statement], declared: Sequence[Declared], restated: Callable[[str], Fact | None]
) -> list[Span]:
    """The declared quotes that are in the line, and then whatever else it claims, in the line's order."""
    found = _quoted(text, declared)
    for span in found:
        span.statements = [one for one in statements if span.overlaps(one.start, one.end)]
    # A question or a wish is no claim, unless the writer says that it plants an invention or tells the work.
    found = [
        span
        for span in found
        if not span.statements
        or any(one.written.ending.asserted for one in span.statements)
        or any(one.invented or one.extract for one in span.declared)
    ]
    for offset, sentence in sentences(text):
        end = offset + len(sentence)
        own = [one for one in statements if one.sentence == offset]
        quoted = [span for span in found if span.overlaps(offset, end)]
        if own and (fact := restated(sentence)):
            whole = quoted or [Span(own[0].start, own[-1].end, own)]
            for span in whole:
                span.restates = fact if offset <= span.start and span.end <= end else None
            found += [] if quoted else whole
        else:
            found += _read([one for one in own if not any(span.overlaps(one.start, one.end) for span in quoted)])
    return sorted(found, key=lambda span: span.start)


def unread_invention(text: str, statements: Sequence[Statement], found: Sequence[Span], note: str) -> Span | None:
    """A line that its writer marked as a lie must show in the reveal, even if no lie was declared or read in it."""
    free = [one for one in statements if not any(span.overlaps(one.start, one.end) for span in found)]
    told = [one for one in free if not one.is_small_talk and (one.written.ending.past or _is_telling(one))]
    if not told:
        return None
    last = told[-1]
    told = [one for one in told if not any(span.overlaps(one.start, last.end) for span in found)]
    start = min(one.start for one in told)
    quote, about = text[start : last.end], last.sense.subject or last.context.person or last.context.topic
    subject = about and (about.name or about.head)
    lie = Declared(subject=subject or "物語", relation="other", object=quote, quote=quote, invented=True, note=note)
    return Span(start, last.end, told, [lie])


def _is_telling(one: Statement) -> bool:
    ending = one.written.ending
    return ending.asserted and not ending.echo and (ending.ongoing or ending.explained or one.written.kind != "verb")


def _quoted(text: str, declared: Sequence[Declared]) -> list[Span]:
    """Quotes that overlap become one span, under the invention if there is one."""
    found: list[Span] = []
    for one in sorted(declared[:MAX_DECLARED], key=lambda one: not one.invented):
        quote = one.quote.strip()
        if not any(char.isalnum() for char in quote) or (start := text.find(quote)) < 0:
            continue
        end = start + len(quote)
        if earlier := next((span for span in found if span.overlaps(start, end)), None):
            earlier.declared.append(one)
        else:
            found.append(Span(start, end, declared=[one]))
    return found


def _read(statements: Sequence[Statement]) -> list[Span]:
    """One subject's deeds in a row are one claim, and so are a cause and its effect: the link is claimed too."""
    found: list[Span] = []
    previous: Statement | None = None
    for one in statements:
        if found and previous and found[-1].statements[-1] is previous and _goes_on(previous, one):
            found[-1].statements.append(one)
            found[-1].end = one.end
        elif one.claims:
            lead = (
                [previous]
                if previous and _leads_in(previous, one) and not (found and found[-1].end > previous.start)
                else []
            )
            start = max((lead or [one])[0].start, found[-1].end if found else 0)
            if start < one.end:
                found.append(Span(start, one.end, [*lead, one]))
        previous = one
    for one in statements if found else ():
        if one.narrates and not any(span.overlaps(one.start, one.end) for span in found):
            _absorb(found, one)
    return found


def _absorb(found: Sequence[Span], one: Statement) -> None:
    """A deed that could not be read stays with the claim beside it, which then cannot pass for true without it."""
    span = next((span for span in reversed(found) if span.end <= one.start), found[0])
    span.statements = sorted([*span.statements, one], key=lambda other: other.start)
    span.start, span.end = min(span.start, one.start), max(span.end, one.end)


def _subject(one: Statement) -> str | None:
    noun = one.sense.told_of or one.sense.subject
    return noun.key if noun else None


def _leads_in(first: Statement, second: Statement) -> bool:
    """The 泳いで of 泳いで渡ってない is no claim by itself, and still a part of this one. So is a reason."""
    return first.written.ending.link in ("and", "when", "because") and _subject(first) == _subject(second)


def _goes_on(first: Statement, second: Statement) -> bool:
    link = first.written.ending.link
    return second.claims and (link == "because" or (link in ("and", "when") and _subject(first) == _subject(second)))
