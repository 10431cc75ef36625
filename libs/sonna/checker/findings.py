"""The checker's reply as findings. A verdict stands only on a quote or an earlier line that Sonna finds itself."""

import re
import unicodedata
from collections.abc import Sequence

from pydantic import BaseModel, ValidationError

from sonna.canon.work import Work
from sonna.checker.evidence import Evidence
from sonna.checker.request import Check, Sentence
from sonna.claims.model import Citation, citation
from sonna.events.checks import Finding, Verdict
from sonna.events.scenes import Excerpt
from sonna.llm.provider import ModelFailure
from sonna.llm.replies import last_object

MIN_QUOTE_CHARS = 5
"""Of a line's quotes together. A name alone proves nothing."""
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
        rows = {row.n: row for row in _Reply.model_validate(last_object(reply, ["lines"])).lines}
    except ValidationError:
        raise ModelFailure("malformed", "the checker's reply was not the JSON that was asked for") from None
    if not rows.keys() >= set(numbers):
        raise ModelFailure("malformed", "the checker's reply left a line out")
    return tuple(_confirmed(rows[number], numbered[:number], work, evidence) for number in numbers)


def _confirmed(row: _Row, so_far: Sequence[Sentence], work: Work, evidence: Evidence) -> Finding:
    verdict, source = row.verdict, None
    earlier = so_far[row.earlier - 1].line if row.earlier and 0 < row.earlier < len(so_far) else None
    if verdict in ("supported", "contradicts_source"):
        # One quote is enough to contradict, but support that is partly made up is none.
        choices = [row.quotes] if verdict == "supported" else [[quote] for quote in row.quotes]
        source = next(filter(None, (_cited(quotes, evidence.seen, work) for quotes in choices)), None)
        if source is None:
            earlier = earlier if verdict == "supported" else None
            anywhere = any(_cited(quotes, (*evidence.seen, *evidence.unseen), work) for quotes in choices)
            verdict = "spoiler" if anywhere else "neither"
    elif (verdict == "contradicts_earlier" and earlier is None) or (verdict == "spoiler" and not evidence.unseen):
        verdict = "neither"
    subject = (row.subject or "").strip()[:_SUBJECT_CHARS]
    if not evidence.unseen:
        subject = work.names.resolve(subject) or subject
    elif not any(subject in text for text in (*(each.text for each in evidence.seen), *(each.text for each in so_far))):
        # The checker has read ahead, and might call someone by a name that the viewer has yet to learn.
        subject = ""
    return Finding(line=so_far[-1].line, verdict=verdict, subject=subject, source=source, earlier=earlier)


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
