"""What a finding means for its line. The checker only reads: this decides, and calls nothing."""

from collections.abc import Sequence

from sonna.claims import guard
from sonna.claims.model import Claim, Truth, whole_quote
from sonna.events.checks import Finding
from sonna.works.work import Triple

SPOILER = "視聴者がまだ見ていないところに触れている。資料にあることだけを話すこと。"
"""It says nothing of what lies ahead, nor whether the line had it right."""
_UNNAMED = "物語"


def objection(finding: Finding, earlier: str | None) -> str | None:
    """Why the line may not be said, in Japanese. `earlier` is the text of `finding.earlier`, if that still binds."""
    match finding.verdict:
        case "confession":
            return guard.ADMISSION
        case "spoiler":
            return SPOILER
        case "contradicts_source" if finding.source:
            return f"作品の事実「{finding.source.text.rstrip('。')}」と矛盾する。"
        case "contradicts_earlier" if earlier:
            return f"すでに話した「{earlier.rstrip('。')}」と矛盾する。"
    return None


def claims_of(finding: Finding, text: str, read: Sequence[Claim], invention: str | None) -> tuple[Claim, ...]:
    """A checked sentence is one claim, true only if all of it is. It keeps the meanings that the rules `read` in it."""
    if finding.verdict == "no_claim" and invention is None:
        return tuple(read)
    quote = whole_quote(text) or text
    unread = Triple(subject=finding.subject or _UNNAMED, relation="other", object=quote)
    # The rules guess at an omitted subject, where the checker has followed the talk.
    triple = read[-1] if read and (read[-1].subject in text or finding.subject in ("", read[-1].subject)) else unread
    whole = Claim(
        subject=triple.subject,
        relation=triple.relation,
        object=triple.object,
        negated=triple.negated,
        id=f"{finding.line}-c1",
        quote=quote,
        start=0,
        end=len(quote),
        truth="unconfirmed",
        based_on=tuple(dict.fromkeys(base for claim in read for base in claim.based_on)),
        meanings=tuple(dict.fromkeys(m for claim in read for m in claim.meanings)) if triple is not unread else (),
    )
    return (graded(whole, finding, read, invention),)


def graded(claim: Claim, finding: Finding, read: Sequence[Claim], invention: str | None) -> Claim:
    """Where the writer, the rules and the checker disagree, the claim is neither true nor a lie."""
    truth: Truth = "unconfirmed"
    backed = finding.misquoted or claim.truth == "true" or (read and all(each.truth == "true" for each in read))
    if finding.verdict == "supported":
        truth = "true" if invention is None else "unconfirmed"
    elif invention is not None and not backed:
        truth = "lie"
    source, note = finding.source if truth == "true" else None, invention if truth == "lie" else None
    return claim.model_copy(update={"truth": truth, "source": source, "note": note or None})
