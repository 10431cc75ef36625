"""Which claim a message doubts. The choice never depends on a claim's truth, since the viewer is shown it."""

import unicodedata
from itertools import islice

from sonna.director.formulas import lexicon
from sonna.director.reading import content_words, has
from sonna.director.state import Director, Item
from sonna.events.ledger import Entry

_LOOKS_BACK = 12
_SHARE = 0.6
"""Of the message's words, what a claim must have to be meant by a message that does not point at it."""


def doubted(state: Director, item: Item) -> Entry | None:
    talk, audience = state.view.talk, (None, item.posted.viewer.id)
    if number := item.features.doubt_number:
        return next(iter(talk.ledger.numbered[number - 1 : number]), None)
    if "doubts" not in item.features.marks:
        return None
    text = unicodedata.normalize("NFKC", item.posted.text)
    if has("wh", text) or has("asks_for_words", text):
        return None
    heard = (entry for entry in reversed(talk.ledger.entries.values()) if entry.heard and entry.private_to in audience)
    recent = list(islice(heard, _LOOKS_BACK))
    if has("doubts_existence", text):
        recent = [entry for entry in recent if talk.character(entry.speaker).role == "host"]
    words = content_words(text) - set(lexicon()["doubting"])
    shared = {entry: len(words & content_words(entry.sentence)) for entry in recent}
    # Of equals the latest, but a theory before the event that was given as its reason.
    best = max(recent, key=lambda entry: (shared[entry], _is_latest_theory(state, entry, recent)), default=None)
    points = not words or has("pointing_doubt", text)
    if not words and not state.view.live and "さっき" not in text and recent and _has_moved_on(state, recent[0]):
        return None
    return best if best and (points or shared[best] >= max(_SHARE * len(words), min(2, len(words)))) else None


def _has_moved_on(state: Director, latest: Entry) -> bool:
    """Whether a turn that claimed nothing, such as an opinion, has been said since."""
    return next((turn.opened.turn for turn in reversed(state.recent) if turn.said), latest.turn) != latest.turn


def _is_latest_theory(state: Director, entry: Entry, recent: list[Entry]) -> bool:
    own = [each for each in recent if each.turn == recent[0].turn]
    return entry is own[-1] and state.view.talk.turns[entry.turn].opened.cause == "theory"
