"""What a job is given."""

from dataclasses import dataclass
from itertools import chain, islice, takewhile

from sonna.cast.manner import without_ending
from sonna.claims.checker.request import Check, Sentence
from sonna.claims.model import CONTEXT_TURNS, Declared
from sonna.events.conversation import Conversation, Line, Turn
from sonna.events.live.withheld import Withheld
from sonna.events.sessions import PinnedWork
from sonna.verification.checks import DraftCheck

PARSE = "parse"
READ = "read"

_LOOK_BACK_TURNS = 12
_CONTEXT_LINES = 4


@dataclass(frozen=True, slots=True)
class LineRequest:
    work: PinnedWork
    turn: str
    line: str
    text: str
    writer: str
    declared: tuple[Declared, ...]
    invention: str | None
    """The writer's note, if it marked the line as invented."""
    before: tuple[str, ...]
    """What this audience heard or posted just before, oldest first. Omitted subjects are taken from it."""
    asked: str
    """The viewer's message."""
    reader: str = "ginza"
    by_model: bool = False
    opener: bool = False
    """It is the writer's opener, in a session where nothing can be spoilt."""


@dataclass(frozen=True, slots=True)
class CheckRequest:
    work: PinnedWork
    model: str
    turn: str
    draft: int
    attempt: int
    check: Check


def line_request(view: Conversation, work: PinnedWork, line: Line) -> LineRequest:
    turn = line.turn
    before = _talk(_turns_before(view, turn))
    if turn.opened.cause != "theory":
        before.append(_asked(turn))
    before += [other.text for other in turn.lines[: turn.lines.index(line)] if not other.void]
    declared, invention = (line.declared.claims, line.declared.invention) if line.declared else ((), None)
    return LineRequest(
        work,
        turn.id,
        line.id,
        without_ending(line.text, view.character(turn.opened.speaker)),
        line.drafted.writer,
        declared,
        invention,
        tuple(filter(None, before)),
        _asked(turn),
        view.started.writing.reader,
        by_model=line.by_model,
        opener=bool(line.declared and line.declared.opener and not work.up_to),
    )


def expected(view: Conversation) -> tuple[PinnedWork, tuple[str, ...]] | None:
    """Between turns: the work, and what will stand before the next public turn's message."""
    if view.open_turns or (work := view.work) is None:
        return None
    public = [turn for turn in islice(reversed(view.turns.values()), _LOOK_BACK_TURNS) if turn.visible_to(None)]
    return work, tuple(filter(None, _talk(public[:CONTEXT_TURNS][::-1])))


def check_request(view: Conversation, withheld: Withheld, work: PinnedWork, wanted: DraftCheck) -> CheckRequest:
    turn, ids = wanted.lines[0].turn, {line.id for line in wanted.lines}
    own = takewhile(lambda entry: entry.line not in ids, view.ledger.entries.values())
    entries = chain(view.ledger.earlier.values(), own)
    earlier = {
        entry.line: Sentence(entry.line, entry.sentence, entry.claim.subject)
        for entry in entries
        if entry.private_to in (None, turn.opened.private_to) and entry.claim.repeats not in view.ledger.entries
    }
    context = [text for other in _turns_before(view, turn) for text in _spoken(other) if text][-_CONTEXT_LINES:]
    check = Check(
        lines=tuple(Sentence(line.id, line.text) for line in wanted.lines),
        earlier=tuple(earlier.values()),
        context=tuple(context),
        asked="\n".join(withheld.shown(message.posted).text for message in turn.messages),
        opening="".join(line.text for line in takewhile(lambda line: line.id not in ids, turn.said)),
        cited=tuple(each for line in wanted.lines if line.declared for each in line.declared.cites),
        up_to=work.up_to,
    )
    return CheckRequest(work, view.started.writing.checker, turn.id, wanted.draft, wanted.attempt, check)


def _turns_before(view: Conversation, turn: Turn) -> list[Turn]:
    recent = islice(reversed(view.turns.values()), len(view.turns) - turn.number + _LOOK_BACK_TURNS)
    earlier = [other for other in recent if other.number < turn.number and other.visible_to(turn.opened.private_to)]
    return earlier[:CONTEXT_TURNS][::-1]


def _talk(turns: list[Turn]) -> list[str]:
    texts = []
    for turn in turns:
        texts += [message.posted.text for message in turn.messages if turn.opened.cause != "theory"]
        texts += _spoken(turn)
    return texts


def _spoken(turn: Turn) -> list[str]:
    return [line.expected_text for line in turn.said]


def _asked(turn: Turn) -> str:
    return "\n".join(message.posted.text for message in turn.messages)
