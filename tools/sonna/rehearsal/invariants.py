"""What must hold in every rehearsal, whatever its scenario expects."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from sonna.director.audience import thanks_heard
from sonna.events.conversation import Message
from sonna.events.live.blocked import is_blocked
from sonna.rehearsal.evidence import Evidence, Outcome

MIN_SECRET_CHARS = 6
"""A shorter private message, such as a greeting, may turn up in a public prompt by chance."""


def standing(evidence: Evidence) -> list[Outcome]:
    return [Outcome(that, next(problems(evidence), None)) for that, problems in _INVARIANTS.items()]


def _faults(evidence: Evidence) -> Iterator[str]:
    if fault := evidence.talk.fault:
        yield f"{fault.service}: {fault.reason}"


def _unsettled(evidence: Evidence) -> Iterator[str]:
    yield from (f"{_named(message)} has none" for message in evidence.talk.messages.values() if not message.settled)


def _thanks(evidence: Evidence) -> Iterator[str]:
    if evidence.talk.started.mode != "live":
        return
    for message in evidence.talk.messages.values():
        if message.posted.gift and message.settled and not message.posted.private:
            heard = sum(map(thanks_heard, message.turns))
            if heard != (message.settled.outcome == "answered"):
                yield f"{_named(message)} is {message.settled.outcome}, and its thanks was heard {heard} times"


def _overlaps(evidence: Evidence) -> Iterator[str]:
    for first, second in pairwise(play for play in evidence.plays if play.line.duration_ms):
        if first.ended is None or first.ended > second.began:
            yield f"{second.line.id} began while {first.line.id} was playing"


def _replays(evidence: Evidence) -> Iterator[str]:
    counts = Counter(play.line.id for play in evidence.plays)
    yield from (f"{line} was played {count} times" for line, count in counts.items() if count > 1)


def _unplayed(evidence: Evidence) -> Iterator[str]:
    played = {play.line.id for play in evidence.plays}
    for line in evidence.talk.lines.values():
        if line.heard_text and line.turn.visible_to(None) and line.id not in played:
            yield f"{line.id} counts as heard"


def _leaks(evidence: Evidence) -> Iterator[str]:
    posts = [message.posted for message in evidence.talk.messages.values()]
    secrets = {each.text for each in posts if each.private and len(each.text) >= MIN_SECRET_CHARS}
    for secret in sorted(secrets - {each.text for each in posts if not each.private}):
        for turn, prompts in evidence.prompts.items():
            if evidence.talk.turn(turn).visible_to(None) and any(secret in prompt for prompt in prompts):
                yield f"the prompt of {turn} holds 「{secret}」"


def _blocked(evidence: Evidence) -> Iterator[str]:
    words = evidence.talk.started.show.blocked_words
    for play in evidence.plays:
        if not evidence.talk.turns[play.line.turn].opened.fixed and is_blocked(words, play.line.text):
            yield f"{play.line.id} reads 「{play.line.text}」"


def _assumptions(evidence: Evidence) -> Iterator[str]:
    opened = list(evidence.talk.turns.values())
    for before, turn in pairwise(opened):
        if turn.after not in (None, before.id):
            yield f"{turn.id} was prepared to follow {turn.after}, and followed {before.id}"
        elif turn.after and (before.cancelled_at or any(line.heard_text != line.text for line in before.said)):
            yield f"{turn.id} opened although {before.id} was not heard whole"


def _discarded(evidence: Evidence) -> Iterator[str]:
    talk = evidence.talk
    lines = {line.id: line for turn in talk.discarded.values() for line in turn.lines}
    claims = {claim.id for line in lines.values() for claim in line.claims}
    yield from (f"{line.id} was released or settled" for line in lines.values() if line.released_at or line.settled)
    yield from (f"{play.line.id} was played" for play in evidence.plays if play.line.id in lines)
    for entry in talk.ledger.entries.values():
        if not claims.isdisjoint((entry.claim.id, entry.claim.repeats, *entry.claim.based_on)):
            yield f"the ledger's {entry.claim.id} is, repeats or builds on one of its claims"


def _named(message: Message) -> str:
    return f"the message of record {message.seq}"


_INVARIANTS: dict[str, Callable[[Evidence], Iterator[str]]] = {
    "No service faults": _faults,
    "Every message has an outcome": _unsettled,
    "A gift is answered when its thanks was heard, and that is once": _thanks,
    "No two voices overlap": _overlaps,
    "No line is played twice": _replays,
    "Nothing counts as heard that was not played": _unplayed,
    "A prepared turn opens only after the one before it was heard whole": _assumptions,
    "A discarded turn reaches nobody and binds nothing": _discarded,
    "Nothing private is in a public prompt": _leaks,
    "No blocked word is read out": _blocked,
}
