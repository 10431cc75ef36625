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
            if evidence.talk.turns[turn].visible_to(None) and any(secret in prompt for prompt in prompts):
                yield f"the prompt of {turn} holds 「{secret}」"


def _blocked(evidence: Evidence) -> Iterator[str]:
    words = evidence.talk.started.show.blocked_words
    for play in evidence.plays:
        if not evidence.talk.turns[play.line.turn].opened.fixed and is_blocked(words, play.line.text):
            yield f"{play.line.id} reads 「{play.line.text}」"


def _named(message: Message) -> str:
    return f"the message of record {message.seq}"


_INVARIANTS: dict[str, Callable[[Evidence], Iterator[str]]] = {
    "No service faults": _faults,
    "Every message has an outcome": _unsettled,
    "A gift is answered when its thanks was heard, and that is once": _thanks,
    "No two voices overlap": _overlaps,
    "No line is played twice": _replays,
    "Nothing counts as heard that was not played": _unplayed,
    "Nothing private is in a public prompt": _leaks,
    "No blocked word is read out": _blocked,
}
