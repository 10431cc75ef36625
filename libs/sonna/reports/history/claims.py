"""The ledger, with each claim's truth."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from sonna.claims.model import Citation, Truth
from sonna.reports.history.index import Claimed, History
from sonna.works.work import Frozen


class LedgerRow(Frozen):
    id: str
    seq: int
    """Of the record that approved its line, or opened the turn for which that was prepared."""
    number: int | None
    """In the doubt game. Null until it has been heard."""
    speaker: str
    subject: str
    quote: str
    truth: Truth
    note: str | None
    source: Citation | None
    repeat: bool


class LedgerPage(Frozen):
    by_truth: dict[Truth, int]
    """Of the whole ledger."""
    total: int
    """Of the claims that fit the search."""
    claims: list[LedgerRow]
    """Newest first."""


def ledger(
    history: History, seq: int, *, limit: int, offset: int = 0, search: str = "", truth: Truth | None = None
) -> LedgerPage:
    """The public claims that at record `seq` were heard, or on their way to being heard."""
    standing, wanted = list(_standing(history, seq)), _plain(search)
    claims = [each for each in reversed(standing) if truth in (None, each.entry.claim.truth)]
    if wanted:
        claims = [each for each in claims if wanted in _plain(f"{each.entry.claim.subject} {each.entry.claim.quote}")]
    return LedgerPage(
        by_truth=Counter(each.entry.claim.truth for each in standing),
        total=len(claims),
        claims=[_row(history, each, seq) for each in claims[offset:][:limit]],
    )


def _standing(history: History, seq: int) -> Iterator[Claimed]:
    for each in takewhile(lambda each: each.seq <= seq, history.claims):
        if each.entry.private_to is None and (_is_heard(history, each, seq) or not _is_settled(history, each, seq)):
            yield each


def _is_heard(history: History, claimed: Claimed, seq: int) -> bool:
    return history.heard_seq.get(claimed.entry.claim.id, seq + 1) <= seq


def _is_settled(history: History, claimed: Claimed, seq: int) -> bool:
    return history.settled_seq.get(claimed.entry.line, seq + 1) <= seq


def _row(history: History, claimed: Claimed, seq: int) -> LedgerRow:
    entry, claim = claimed.entry, claimed.entry.claim
    return LedgerRow(
        id=claim.id,
        seq=claimed.seq,
        number=entry.number if _is_heard(history, claimed, seq) else None,
        speaker=history.times.talk.character(entry.speaker).name,
        subject=claim.subject,
        quote=claim.quote,
        truth=claim.truth,
        note=claim.note,
        source=claim.source,
        repeat=claim.repeats is not None,
    )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()
