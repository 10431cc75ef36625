"""What the characters remember: only what was heard, and only before the audience that may know of it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sonna.events.conversation import Conversation, Line, Turn
from sonna.events.ledger import Entry
from sonna.events.live.withheld import Withheld
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, LineSettled
from sonna.events.record import Record
from sonna.events.scenes import SceneRetrieved, TopicShifted
from sonna.events.turns import TurnDiscarded
from sonna.events.verdicts import LineApproved, LineRevised
from sonna.events.viewers import Remembered
from sonna.persona.brief import Brief, Exchange
from sonna.persona.regulars import Regulars

HISTORY_TURNS = 24
VIEWER_TURNS = 3

Audience = str | None
"""The id of the one viewer of a private exchange, or None for the public."""


@dataclass(slots=True)
class Memory:
    view: Conversation
    heard: dict[Audience, deque[Turn]] = field(default_factory=dict)
    heard_by_viewer: dict[tuple[Audience, str], deque[Turn]] = field(default_factory=dict)
    exchanges: dict[Turn, Exchange] = field(default_factory=dict)
    """What was heard of each turn, with all of its messages."""
    claims: dict[str, Entry] = field(default_factory=dict)
    """The ledger without its repeats. Each entry is a copy that is replaced and never changed, so jobs can share it."""
    describers: dict[str, Turn] = field(default_factory=dict)
    """For each scene that is a viewer's own description, the turn whose message gave it."""
    withheld: Withheld = field(init=False)
    regulars: Regulars = field(init=False)

    def __post_init__(self) -> None:
        self.withheld = Withheld(self.view)
        self.regulars = Regulars(self.withheld)


def evolve(memory: Memory, record: Record) -> None:
    memory.withheld.evolve(record)
    match event := record.event:
        case LineApproved() | LineRevised():
            _copy_claims(memory, memory.view.lines[event.line])
        case LineSettled() | LineCorrected():
            line = memory.view.lines[event.line]
            _copy_claims(memory, line)
            if _has_words(line.heard_text):
                _remember(memory, line.turn)
        case TurnDiscarded():
            for line in memory.view.turn(event.turn).lines:
                _copy_claims(memory, line)
        case SceneRetrieved():
            memory.regulars.read(memory.view.turn(event.turn))
            if event.described is not None:
                memory.describers.setdefault(event.described, memory.view.turn(event.turn))


def brief_for(memory: Memory, turn: Turn, draft: int) -> Brief:
    view, audience = memory.view, turn.opened.private_to
    audiences = (None,) if audience is None else (None, audience)
    assumed = _assumed_heard(view, turn)
    earlier = _merged([*(memory.heard.get(each, ()) for each in audiences), assumed])
    viewers = {message.posted.viewer.id for message in turn.messages}
    viewer = next(iter(viewers)) if len(viewers) == 1 else ""
    to_viewer = [each for each in assumed if viewer in _viewers(each)]
    with_viewer = _merged([*(memory.heard_by_viewer.get((each, viewer), ()) for each in audiences), to_viewer])
    # The topic service read the message whole, and its findings repeat the words.
    topic = None if _is_withheld(memory, turn) else turn.topic
    answers_one = viewer and turn.opened.cause != "theory"
    remembered = memory.regulars.known(turn.messages[-1].posted, turn) if answers_one else Remembered()
    claims = (*view.ledger.earlier.values(), *memory.claims.values())
    return Brief(
        session=view.started,
        opened=turn.opened,
        number=turn.number,
        draft=draft,
        speaker=view.character(turn.opened.speaker),
        messages=tuple(memory.regulars.named(message.posted, turn) for message in turn.messages),
        query=topic.query if topic else "",
        shifted=isinstance(turn.topic, TopicShifted),
        other_work=topic.other_work if topic else None,
        found=_found(memory, turn),
        history=_exchanges(memory, earlier, turn, assumed)[-HISTORY_TURNS:],
        viewer_history=_exchanges(memory, with_viewer, turn, assumed, viewer)[-VIEWER_TURNS:],
        ledger=tuple([entry for entry in claims if _may_tell(view, entry, turn)]),
        approved=tuple(line.text for line in turn.said),
        rejected=tuple((line.text, line.rejection) for line in turn.lines if line.rejection is not None),
        limit=turn.limit,
        remembered=remembered,
        just_told=tuple(told for told in memory.regulars.told_in(turn) if told in remembered.told),
        returning=remembered.visits > 0 and not with_viewer,
    )


def _may_tell(view: Conversation, entry: Entry, turn: Turn) -> bool:
    """Of what was said before the limit was drawn in, only an invention about a scene within the limit is kept."""
    if entry.private_to not in (None, turn.opened.private_to):
        return False
    if turn.limit is None or (entry.turn and view.turn(entry.turn).is_within(turn.limit)):
        return True
    position = entry.scene.position if entry.scene else None
    return entry.claim.truth == "lie" and position is not None and position <= turn.limit.position


def _assumed_heard(view: Conversation, turn: Turn) -> list[Turn]:
    """The turn before, if this one is written before it is known what was heard of that.

    So it is with a prepared turn, and in text with a theory, which begins as soon as the host's lines are shown.
    """
    if turn.after:
        before = view.turns[turn.after]
    elif turn.opened.cause == "theory" and turn.messages:
        before = turn.messages[0].turns[turn.messages[0].turns.index(turn) - 1]
    else:
        return []
    return [before] if any(line.settled is None and _has_words(line.text) for line in before.said) else []


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def _copy_claims(memory: Memory, line: Line) -> None:
    for claim in line.claims:
        entry = memory.view.ledger.entries.get(claim.id)
        first = memory.claims.get(claim.repeats or "")
        if entry is None or (first and first.heard and first.private_to in (None, entry.private_to)):
            memory.claims.pop(claim.id, None)
        else:
            memory.claims[claim.id] = replace(entry)


def _remember(memory: Memory, turn: Turn) -> None:
    memory.exchanges[turn] = _exchange(memory, turn)
    audience = turn.opened.private_to
    histories = [memory.heard.setdefault(audience, deque(maxlen=HISTORY_TURNS))]
    for viewer in _viewers(turn):
        histories.append(memory.heard_by_viewer.setdefault((audience, viewer), deque(maxlen=VIEWER_TURNS + 1)))
    for turns in histories:
        if turn not in turns:
            turns.append(turn)


def _viewers(turn: Turn) -> list[str]:
    """Those whom it speaks to."""
    return [] if turn.opened.cause == "theory" else [message.posted.viewer.id for message in turn.messages]


def _merged(histories: Iterable[Iterable[Turn]]) -> list[Turn]:
    return sorted({turn for turns in histories for turn in turns}, key=lambda turn: turn.number)


def _is_withheld(memory: Memory, turn: Turn) -> bool:
    return any(memory.withheld.reason(message.posted) for message in turn.messages)


def _removed(memory: Memory, message: MessagePosted) -> bool:
    return memory.withheld.reason(message) in ("deleted", "banned", "erased")


def _found(memory: Memory, turn: Turn) -> SceneRetrieved:
    found = turn.found or SceneRetrieved(turn=turn.id)
    describer = memory.describers.get(found.described or "")
    if describer and _is_withheld(memory, describer):
        return found.model_copy(update={"described": None})
    return found


def _exchange(memory: Memory, turn: Turn, *, whole: bool = False) -> Exchange:
    """With `whole`, lines that are not settled count as heard."""
    lines = [line for line in turn.said if (whole or line.settled) and _has_words(line.expected_text)]
    entries = (memory.view.ledger.entries[claim.id] for line in lines for claim in line.expected_claims)
    return Exchange(
        opened=turn.opened,
        messages=tuple(message.posted for message in turn.messages),
        speaker=memory.view.character(turn.opened.speaker),
        lines=tuple(line.expected_text for line in lines),
        patterns=tuple(line.declared.pattern for line in lines if line.declared and line.declared.pattern),
        # Of an entry that was heard, only the truth can still change.
        claims=tuple(entry if entry.heard else replace(entry) for entry in entries),
        same_topic=False,
        number=turn.number,
        line_ids=tuple(line.id for line in lines),
    )


def _exchanges(
    memory: Memory, turns: list[Turn], current: Turn, assumed: list[Turn], viewer: str | None = None
) -> tuple[Exchange, ...]:
    exchanges = []
    for turn in turns:
        if not turn.is_within(current.limit):
            continue
        exchange = _exchange(memory, turn, whole=True) if turn in assumed else memory.exchanges[turn]
        # The answer to a removed message may repeat its words, so the whole exchange goes.
        if turn is current or any(_removed(memory, message) for message in exchange.messages):
            continue
        own = tuple(memory.withheld.shown(each) for each in exchange.messages if viewer in (None, each.viewer.id))
        exchange = exchange if own == exchange.messages else replace(exchange, messages=own)
        exchanges.append(replace(exchange, same_topic=True) if _same_topic(memory, turn, current) else exchange)
    return tuple(exchanges)


def _same_topic(memory: Memory, earlier: Turn, current: Turn) -> bool:
    if earlier.opened.private_to == current.opened.private_to:
        return earlier.topic_number == current.topic_number
    # A private exchange starts from the public topic, and leaves it with its own first shift.
    return current.topic_number == 0 and earlier.topic_number == memory.view.topic_numbers.get(None, 0)
