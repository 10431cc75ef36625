"""The verdict on a line that has been read, against the ledger as it stands."""

from collections.abc import Sequence

from sonna.claims import conflicts, guard
from sonna.claims.checker import grading
from sonna.claims.model import Claim
from sonna.events.checks import Finding
from sonna.events.conversation import Conversation, Line, Turn
from sonna.events.drafts import FIXED
from sonna.events.ledger import Entry, Ledger
from sonna.events.verdicts import LineApproved, LineRead, LineRejected, LineRevised


def veto(line: Line, read: LineRead, ledger: Ledger) -> LineRejected | None:
    """What the exact rules reject, whatever the checker would say. An operator's fixed line is always said."""
    if line.drafted.writer == FIXED:
        return None
    reasons = (_contradiction(claim, ledger, read.claims[:at], line.turn) for at, claim in enumerate(read.claims))
    reason = read.objection or next(filter(None, reasons), None)
    return LineRejected(line=line.id, reason=reason) if reason else None


def verdict(line: Line, read: LineRead, finding: Finding | None, view: Conversation) -> LineApproved | LineRejected:
    """On a line that has no veto. Without a `finding`, the rules decide alone."""
    if finding is None:
        claims = [_linked(claim, _repeated(claim, line, view.ledger), line, view) for claim in _stand(line, read, view)]
        reason = guard.ADMISSION if _may_give_a_lie_away(line, read, claims) else None
    else:
        earlier = _binding(view, finding.earlier)
        reason = grading.objection(finding, earlier[0].sentence if earlier else None)
        # A mark is on a whole item of the reply, which may hold other sentences than the invention.
        idle = finding.verdict == "no_claim" and read.gist != "narrative"
        found = grading.claims_of(finding, line.text, read.claims, None if idle else line.invention)
        claims = [_linked(claim, earlier, line, view) for claim in found]
    if reason is None and _may_spoil(line, read, finding, claims, view):
        reason = grading.SPOILER
    return LineRejected(line=line.id, reason=reason) if reason else LineApproved(line=line.id, claims=tuple(claims))


def revision(line: Line, finding: Finding, view: Conversation) -> LineRevised | None:
    """What a late finding changes in an approved line. Viewers may have guessed at its claims, so those stay."""
    if finding.verdict == "no_claim":
        return None
    if not line.claims:
        repeated = [] if finding.verdict == "contradicts_earlier" else _binding(view, finding.earlier)
        found = grading.claims_of(finding, line.text, (), line.invention)
        claims = [_linked(claim, repeated, line, view) for claim in found]
    else:
        # A lie that was told again has its mark from the first telling, and not from its writer.
        note = next((claim.note or "" for claim in line.claims if claim.truth == "lie"), None)
        invention = note if line.invention is None else line.invention
        claims = [grading.graded(claim, finding, line.claims, invention) for claim in line.claims]
    return None if tuple(claims) == line.claims else LineRevised(line=line.id, claims=tuple(claims))


def is_fishing(turn: Turn) -> bool:
    return any(guard.fishes_for_lies(message.posted.text) for message in turn.messages)


def _stand(line: Line, read: LineRead, view: Conversation) -> list[Claim]:
    """A fixed line's claim that cannot stand is left out of the ledger."""
    if line.drafted.writer != FIXED:
        return list(read.claims)
    claims: list[Claim] = []
    for claim in () if read.objection else read.claims:
        if _contradiction(claim, view.ledger, claims, line.turn) is None:
            claims.append(claim)
    return claims


def _known_to(entry: Entry, turn: Turn) -> bool:
    return entry.private_to in (None, turn.opened.private_to)


def _contradiction(claim: Claim, ledger: Ledger, earlier: Sequence[Claim], turn: Turn) -> str | None:
    against = [entry for entry in ledger.bearing_on(claim) if conflicts.contradicts(claim, entry.claim)]
    for other in [entry.claim for entry in against if _known_to(entry, turn)]:
        return conflicts.reason(claim, other)
    if against:
        # The reason goes into this audience's prompt, so it may not quote what another viewer was told in private.
        return f"「{claim.quote}」は、ほかで話したことと矛盾する。この点には触れないこと。"
    pair = conflicts.first_contradiction([claim], earlier)
    return conflicts.reason(*pair) if pair else None


def _binding(view: Conversation, line_id: str | None) -> list[Entry]:
    if line_id in view.ledger.earlier:
        return [view.ledger.earlier[line_id]]
    claims = view.lines[line_id].claims if line_id in view.lines else ()
    return [entry for claim in claims if (entry := view.ledger.entries.get(claim.id))]


def _repeated(claim: Claim, line: Line, ledger: Ledger) -> list[Entry]:
    bearing = ledger.bearing_on(claim)
    return [entry for entry in bearing if _known_to(entry, line.turn) and conflicts.repeats(claim, entry.claim)]


def _linked(claim: Claim, repeated: Sequence[Entry], line: Line, view: Conversation) -> Claim:
    """The claim with what it repeats and is built on. A lie that is told again is still a lie."""
    named = claim.based_on or (line.declared.based_on if line.declared else ()) or (line.turn.opened.builds_on or "",)
    bases = [view.ledger.entries.get(id_) for id_ in dict.fromkeys(named) if claim.truth != "true"]
    based_on = tuple(entry.claim.id for entry in bases if entry and _known_to(entry, line.turn))
    claim = claim.model_copy(update={"based_on": based_on})
    same = [entry for entry in repeated if (entry.claim.truth == "true") == (claim.truth == "true")]
    if not same:
        return claim
    first = min(same, key=lambda entry: (entry.number is None, entry.number or 0, not entry.turn)).claim
    told = {"truth": "lie", "note": claim.note or first.note} if first.truth == "lie" else {}
    # Told for the first time in this session, a lie from another is a claim of its own here.
    return claim.model_copy(update={"repeats": None if first.id in view.ledger.earlier else first.id, **told})


def _may_give_a_lie_away(line: Line, read: LineRead, claims: Sequence[Claim]) -> bool:
    """Asked which things were lies, a model that tells of anything but a truth may have answered."""
    untrue = any(claim.truth != "true" for claim in claims) if claims else read.gist == "narrative"
    return line.by_model and untrue and is_fishing(line.turn)


def _may_spoil(
    line: Line, read: LineRead, finding: Finding | None, claims: Sequence[Claim], view: Conversation
) -> bool:
    """Under a limit, what a model neither finds in the source nor invents, it knows from further on."""
    if not (line.by_model and line.turn.limit) or line.invention is not None:
        return False
    if finding and (finding.verdict == "no_claim" or _binding(view, finding.earlier)):
        return False
    unbacked = any(claim.truth == "unconfirmed" and not claim.repeats for claim in claims)
    return unbacked if claims else read.gist == "narrative"
