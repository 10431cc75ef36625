"""The part of a brief that a prompt holds. Each part is bounded, so a prompt does not grow with its session."""

from sonna.events.ledger import Entry
from sonna.events.scenes import Excerpt, in_reading_order
from sonna.japanese.likeness import most_alike
from sonna.models.quoting import shown
from sonna.persona.brief import Brief, Exchange

HISTORY_EXCHANGES = 5
LAST_EXCHANGES = 2
"""These stay whatever the topic does, since the next message may lean on them."""
LEDGER_CHARS = 600

_PERSONAL = ("consultation", "correction")
_NUMBER_CHARS = 5


def material(brief: Brief, chars: int) -> tuple[Excerpt, ...]:
    """As much as fits, the best first."""
    kept = []
    for each in brief.found.material:
        if (size := len(shown(each)) + _NUMBER_CHARS) <= chars:
            kept.append(each)
            chars -= size
    return in_reading_order(kept)


def history(brief: Brief) -> list[Exchange]:
    """The last exchanges, the current topic's before them, and the viewer's own that the answer may depend on."""
    opened = brief.opened
    any_topic = opened.situation.newcomer or opened.cause in ("silence", "reaction")
    known = [each for each in brief.history if not _another_viewers(brief, each)]
    recent = [each for each in known[:-LAST_EXCHANGES] if each.same_topic or any_topic] + known[-LAST_EXCHANGES:]
    own = list(brief.viewer_history)
    if opened.intent != "correction" and (brief.session.mode == "chat" or brief.shifted):
        own = [each for each in own if opened.intent == "consultation" and each.opened.intent in _PERSONAL]
    chosen = {each.opened.turn: each for each in own}
    for each in reversed(recent):
        if len(chosen) < HISTORY_EXCHANGES:
            chosen.setdefault(each.opened.turn, each)
    return sorted(chosen.values(), key=lambda each: each.number)


def _another_viewers(brief: Brief, exchange: Exchange) -> bool:
    """Whether a model could take it for the present viewer's own: another's troubles, or a namesake's words."""
    ids = {message.viewer.id for message in brief.messages}
    others = [message.viewer for message in exchange.messages if message.viewer.id not in ids]
    if not ids or not others:
        return False
    names = {message.viewer.name for message in brief.messages} - {""}
    personal = exchange.opened.intent in _PERSONAL and not brief.opened.situation.newcomer
    return personal or any(viewer.name in names for viewer in others)


def foundation(brief: Brief) -> Entry | None:
    """The claim that a theory is to be built on."""
    base = brief.opened.builds_on
    return next((entry for entry in reversed(brief.ledger) if entry.claim.id == base), None) if base else None


def claims(brief: Brief) -> list[Entry]:
    """An entry for each earlier sentence that bears on the turn, oldest first. Its truth plays no part."""
    base = foundation(brief)
    by_line = {entry.line: entry for entry in brief.ledger}
    entries = list(by_line.values())
    asked = [*(message.text for message in brief.messages), brief.opened.text, base.sentence if base else ""]
    # A draft goes wrong where it contradicts a sentence that it was not shown.
    asked += [reason for _, reason in brief.rejected]
    sentences = [f"{entry.claim.subject} {entry.sentence}" for entry in entries]
    chosen = set(most_alike(sentences, " ".join(asked), LEDGER_CHARS))
    return [entry for at, entry in enumerate(entries) if at in chosen or (base and entry.line == base.line)]
