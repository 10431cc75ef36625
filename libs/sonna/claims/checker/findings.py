"""The checker's reply as findings. A verdict stands only on a quote or an earlier line that Sonna finds itself."""

import re
import unicodedata
from collections.abc import Sequence

from pydantic import BaseModel, ValidationError

from sonna.claims.checker.evidence import Evidence
from sonna.claims.checker.request import Check, Sentence
from sonna.claims.model import Citation, citation
from sonna.events.checks import Finding, Verdict
from sonna.events.scenes import Excerpt
from sonna.japanese.likeness import content_words
from sonna.models.provider import ModelFailure
from sonna.models.replies import last_object
from sonna.works.work import Work

MIN_QUOTE_CHARS = 5
"""Of a line's quotes together."""
_BESIDES_NAMES = 3
"""Names alone support nothing, so one quote must have this many other letters."""
_SUBJECT_CHARS = 40
_SENTENCE = re.compile(r"[^。\n]+[。」』）]*")


class _Row(BaseModel):
    n: int
    subject: str | None = None
    quotes: list[str] = []
    earlier: int | None = None
    verdict: Verdict


class _Reply(BaseModel):
    lines: list[_Row]


def read_findings(reply: str, work: Work, check: Check, evidence: Evidence) -> tuple[Finding, ...]:
    """One for each line, or a `ModelFailure`."""
    numbered = (*evidence.earlier, *check.lines)
    numbers = range(len(evidence.earlier) + 1, len(numbered) + 1)
    try:
        given = _Reply.model_validate(last_object(reply, ["lines"])).lines
    except ValidationError:
        raise ModelFailure("malformed", "the checker's reply was not the JSON that was asked for") from None
    # A small model may count the lines from 1.
    afresh = [row.n for row in given] == list(range(1, len(numbers) + 1))
    rows = dict(zip(numbers, given, strict=True)) if afresh else {row.n: row for row in given}
    if not rows.keys() >= set(numbers):
        raise ModelFailure("malformed", "the checker's reply left a line out")
    return tuple(_confirmed(rows[number], numbered[:number], work, evidence) for number in numbers)


def _confirmed(row: _Row, so_far: Sequence[Sentence], work: Work, evidence: Evidence) -> Finding:
    """`so_far` ends with the row's own line."""
    line, earlier = so_far[-1], so_far[row.earlier - 1] if row.earlier and 0 < row.earlier < len(so_far) else None
    verdict, source = _upheld(row, work, evidence, has_earlier=earlier is not None)
    # A small model names any line on the same subject.
    repeats = earlier and row.verdict in ("supported", "neither") and verdict == row.verdict and _retells(line, earlier)
    return Finding(
        line=line.line,
        verdict=verdict,
        subject=_subject(row, so_far, work, evidence),
        source=source,
        earlier=earlier.line if earlier and (repeats or verdict == "contradicts_earlier") else None,
        misquoted=(row.verdict, verdict) == ("supported", "neither"),
    )


def _upheld(row: _Row, work: Work, evidence: Evidence, *, has_earlier: bool) -> tuple[Verdict, Citation | None]:
    if row.verdict == "supported":
        # Support that is partly made up is none, where one true quote is enough to contradict.
        choices = [row.quotes] if any(_says_something(quote, work, evidence) for quote in row.quotes) else []
    elif row.verdict == "contradicts_source":
        choices = [[quote] for quote in row.quotes]
    else:
        groundless = {"contradicts_earlier": not has_earlier, "spoiler": not evidence.unseen}
        return "neither" if groundless.get(row.verdict) else row.verdict, None
    if source := next(filter(None, (_cited(quotes, evidence.seen, work) for quotes in choices)), None):
        return row.verdict, source
    if any(_cited(quotes, (*evidence.seen, *evidence.unseen), work) for quotes in choices):
        return "spoiler", None
    return "contradicts_earlier" if row.verdict == "contradicts_source" and has_earlier else "neither", None


def _says_something(quote: str, work: Work, evidence: Evidence) -> bool:
    named = sum(mention.end - mention.start for mention in work.names.find(quote))
    headings = {_letters(each.heading) for each in evidence.seen if each.heading not in each.text}
    return len(_letters(quote)) - named >= _BESIDES_NAMES and _letters(quote) not in headings


def _retells(line: Sentence, earlier: Sentence) -> bool:
    words = content_words(line.text)
    return 2 * sum(word in f"{earlier.subject} {earlier.text}" for word in words) > len(words)


def _subject(row: _Row, so_far: Sequence[Sentence], work: Work, evidence: Evidence) -> str:
    subject = (row.subject or "").strip()[:_SUBJECT_CHARS]
    if not evidence.unseen:
        return work.names.resolve(subject) or subject
    # The checker has read ahead, and might call someone by a name that the viewer has yet to learn.
    known = (*(each.text for each in evidence.seen), *(each.text for each in so_far))
    return subject if any(subject in text for text in known) else ""


def _cited(quotes: Sequence[str], excerpts: Sequence[Excerpt], work: Work) -> Citation | None:
    """The source's own sentences that hold the quotes, if it holds every one."""
    pieces = [piece for quote in quotes for part in re.split(r"…|\.{3}|[【】]", quote) if (piece := _letters(part))]
    found = [next((hit for each in excerpts if (hit := _holding(each, piece))), None) for piece in pieces]
    hits = [hit for hit in found if hit]
    if len(hits) < len(found) or sum(map(len, pieces)) < MIN_QUOTE_CHARS:
        return None
    first = hits[0][0]
    return citation(work, "".join(dict.fromkeys(text for _, held in hits for text in held)), first.scene, first.source)


def _holding(excerpt: Excerpt, piece: str) -> tuple[Excerpt, list[str]] | None:
    sentences = [each.strip() for each in _SENTENCE.findall(excerpt.text)]
    letters = [_letters(each) for each in sentences]
    if (start := "".join(letters).find(piece)) < 0:
        return (excerpt, [f"【{excerpt.heading}】"]) if piece == _letters(excerpt.heading) else None
    held, at = [], 0
    for sentence, own in zip(sentences, letters, strict=True):
        if at < start + len(piece) and start < at + len(own):
            held.append(sentence)
        at += len(own)
    return excerpt, held


def _letters(text: str) -> str:
    """Models change widths, spaces and punctuation as they copy."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
