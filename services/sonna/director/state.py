"""The director's state: where the show stands, and what it has made of each message."""

from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.director import audience, quota
from sonna.director.intent import intent_of
from sonna.director.limits.moves import Earlier
from sonna.events import hearing
from sonna.events.calls import ModelCalled
from sonna.events.conversation import Conversation, Message, Turn
from sonna.events.hearing import Hearing
from sonna.events.jobs import JobFailed
from sonna.events.limits import LimitChosen, LimitRead
from sonna.events.live import view as show
from sonna.events.live.view import ShowView
from sonna.events.messages import Features, Intent, MessagePosted, MessageRead, MessageSettled
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, PlaybackReported, PlayerReturned
from sonna.events.record import Record
from sonna.events.sessions import RevealRequested, ViewerErased
from sonna.events.show import CuePosted, DoubtCast, ReactionTied, ScriptAdvanced, ShowEnded, StageOpened
from sonna.events.turns import DiscardReason, TurnCancelled, TurnClosed, TurnOpened, TurnPrepared

EXCHANGES = 3
EARLIER_MESSAGES = 20
RECENT_TURNS = 12
RETAKE_WITHIN = timedelta(seconds=60)
"""How long after a show's lost answer a player must be back for it. A chat's waits until the next message."""
_OUTDATING: dict[str, DiscardReason] = {
    CuePosted.type: "cue",
    LineCorrected.type: "corrected",
    ShowEnded.type: "show_ended",
    RevealRequested.type: "reveal",
    ViewerErased.type: "erased",
}

_OWN = MessageRead, ReactionTied, DoubtCast, ModelCalled, JobFailed, ViewerErased
READS = show.READS | hearing.READS | {event.type for event in _OWN}


@dataclass(slots=True, eq=False)
class Item:
    """A message that has been read, and has no outcome yet."""

    message: Message
    features: Features
    intent: Intent
    answers_question: bool
    limit: LimitRead | None = None
    """What it meant for the spoiler limit, for as long as that has to be answered."""

    @property
    def id(self) -> str:
        return self.message.posted.message

    @property
    def posted(self) -> MessagePosted:
        return self.message.posted


@dataclass(slots=True)
class Director:
    view: ShowView
    quiet_since: datetime
    """When the last public turn ended."""
    stirred_at: datetime
    """When the last message, cue or player came."""
    unread: dict[str, Message] = field(default_factory=dict)
    barred: dict[str, str] = field(default_factory=dict)
    """Messages that must not be read out, each with the reason."""
    passing: dict[str, Item] = field(default_factory=dict)
    """A live show's reactions and guesses, which get no turn of their own."""
    queue: dict[str, Item] = field(default_factory=dict)
    """Comments, oldest first. One stays here while it is being answered."""
    private: dict[str, Item] = field(default_factory=dict)
    """The private messages of the queue."""
    gifts: dict[str, Item] = field(default_factory=dict)
    thanking: dict[str, Turn] = field(default_factory=dict)
    """By gift, the turn of which it is not yet known whether its thanks was heard."""
    stepping: Turn | None = None
    """The script's turn, until it is known what was heard of it."""
    corrected_step: Turn | None = None
    """A script's turn of which more was heard than was known when its step got its outcome."""
    lost_answers: dict[str, Item] = field(default_factory=dict)
    """Settled messages whose answer was lost with its player. Each is answered again if a player comes in time."""
    hearing: Hearing = field(default_factory=Hearing)
    player_came_at: datetime | None = None
    cancelled_for: dict[str, str] = field(default_factory=dict)
    """By cancelled turn, the reason."""
    outdated: DiscardReason | None = None
    """What has come, since the latest turn was prepared, that its writer should have known."""
    preparations: int = 0
    """How many turns have been prepared to follow the latest public one."""
    erased_turns: set[str] = field(default_factory=set)
    """The turns that were open when a viewer whom they answer or repeat was erased."""
    last_step: Turn | None = None
    recent: deque[Turn] = field(default_factory=lambda: deque(maxlen=RECENT_TURNS))
    """The latest public turns."""
    answers: int = 0
    """How many public answers the hosts have given."""
    joined: dict[str, int] = field(default_factory=dict)
    """By theorist, the number of the answer after which they last joined in."""
    built_on: set[str] = field(default_factory=set)
    silences: int = 0
    """Silences filled, or found not worth filling, since the last message or cue."""
    exchanges: dict[tuple[str, bool], dict[int, tuple[str, str]]] = field(default_factory=dict)
    """By viewer and privacy, and then by the turn's number, their latest words and what was heard in answer."""
    earlier: list[Earlier] = field(default_factory=list)
    """A chat's latest messages and choices of a spoiler limit, against which the next message is read for one."""
    hall: audience.Hall = field(default_factory=audience.Hall)
    spent: quota.Spent = field(default_factory=quota.Spent)

    def open_turn(self, *, private: bool) -> Turn | None:
        for turn in self.view.talk.open_turns.values():
            if (turn.opened.private_to is not None) == private:
                return turn
        return None


def begin(talk: Conversation) -> Director:
    return Director(show.begin(talk), talk.started_at, talk.started_at)


def evolve(state: Director, record: Record) -> None:
    event, talk = record.event, state.view.talk
    hearing.evolve(state.hearing, talk, record)
    if isinstance(event, PlaybackReported):
        return
    show.evolve(state.view, record)
    if event.owner == "gateway":
        state.stirred_at, state.silences = record.at, 0
    state.outdated = state.outdated or _OUTDATING.get(event.type)
    match event:
        case MessagePosted():
            _posted(state, talk.messages[event.message])
        case MessageRead():
            _read(state, event.message, event.features, event.limit)
        case MessageSettled():
            _settled(state, event.message, record.at)
        case LimitChosen() if not state.view.live:
            for item in (*state.queue.values(), *state.lost_answers.values()):
                item.limit = None
            state.earlier.append(Earlier("", "placed" if event.limit else "lifted"))
        case CuePosted(kind="delete" | "ban" | "unban"):
            _moderated(state, event)
        case ViewerErased():
            state.erased_turns |= talk.open_turns.keys() & event.turns
        case StageOpened() | PlayerReturned():
            state.player_came_at = state.stirred_at = record.at
        case JobFailed(final=True):
            _read(state, event.about, Features())
        case TurnOpened() if event.private_to is None:
            _opened(state, talk.turns[event.turn])
        case TurnPrepared():
            state.outdated, state.preparations = None, state.preparations + 1
            state.hall.prepared_with = state.hall.reactions.copy()
        case LineReleased():
            audience.released(state.hall, talk.lines[event.line])
        case LineSettled():
            _remember(state, talk.lines[event.line].turn)
            _ending(state, talk.lines[event.line].turn, record.at)
        case LineCorrected():
            _corrected(state, talk.lines[event.line].turn)
        case TurnCancelled():
            state.cancelled_for[event.turn] = event.reason
        case TurnClosed():
            _ending(state, talk.turns[event.turn], record.at)
        case ScriptAdvanced() if state.stepping:
            state.stepping = None
        case ScriptAdvanced():
            state.corrected_step = None
        case ReactionTied():
            state.hall.reactions[event.line, event.kind] += 1
        case ModelCalled() if event.role == "writer" or event.model == talk.started.writing.model:
            quota.spend(state.spent, talk.started.writing, record.at)


def heard_exchanges(state: Director, posted: MessagePosted) -> tuple[tuple[str, str], ...]:
    """The viewer's last words and what was heard in answer. A public message is never read against private ones."""
    heard = state.exchanges.get((posted.viewer.id, False), {})
    if posted.private:
        heard = heard | state.exchanges.get((posted.viewer.id, True), {})
    return tuple(heard[number] for number in sorted(heard)[-EXCHANGES:])


def _posted(state: Director, message: Message) -> None:
    state.unread[message.posted.message] = message
    _bar(state, message.posted)


def _bar(state: Director, posted: MessagePosted) -> None:
    """A gift is thanked unless its sender is banned or erased: the writer is given neither its words nor its name."""
    reason = state.view.withheld.reason(posted)
    if reason in ("banned", "erased") or (reason and not posted.gift):
        state.barred[posted.message] = reason
    else:
        state.barred.pop(posted.message, None)


def _moderated(state: Director, cue: CuePosted) -> None:
    for message in state.view.withheld.named_by(cue):
        state.lost_answers.pop(message.posted.message, None)
        if message.settled is None:
            _bar(state, message.posted)


def _settled(state: Director, message: str, at: datetime) -> None:
    item = state.queue.get(message)
    if item and message not in state.barred and audience.lost_answer(item.message):
        fresh = {
            id_: each for id_, each in state.lost_answers.items() if at < each.message.turns[-1].at + RETAKE_WITHIN
        }
        state.lost_answers = fresh | {message: item}
    items = state.passing, state.queue, state.private, state.gifts
    for waiting in (state.unread, state.barred, *items, state.thanking):
        waiting.pop(message, None)


def _read(state: Director, message_id: str, features: Features, limit: LimitRead | None = None) -> None:
    if (message := state.unread.pop(message_id, None)) is None:
        return
    view = state.view
    public = view.live and not message.posted.private
    item = Item(message, features, intent_of(features), public and audience.answers_question(view, message, features))
    recalled = view.talk.recalled.get(message.posted.viewer.id)
    in_force = recalled is not None and recalled.limit is not None and recalled.limit == view.talk.limit
    if in_force and not view.talk.turns and (limit is None or limit.outcome == "ahead"):
        limit = LimitRead(outcome="recalled", asks_more=limit is None)
    item.limit = limit
    if not view.live:
        while len(state.earlier) >= EARLIER_MESSAGES:
            # The first stays, since that is where a viewer says that they have finished.
            del state.earlier[1]
        text = message.posted.text
        state.earlier.append(Earlier(text, limit.outcome, limit.firmness) if limit else Earlier(text, None))
    if item.answers_question and item.intent in ("reaction", "correction") and "denies" not in features.marks:
        item.intent = "remark"
    if message_id in view.gifts:
        state.gifts[message_id] = item
    elif public and (item.intent == "reaction" or features.doubt_number is not None):
        state.passing[message_id] = item
    else:
        state.queue[message_id] = item
        if message.posted.private:
            state.private[message_id] = item


def _opened(state: Director, turn: Turn) -> None:
    opened = turn.opened
    state.recent.append(turn)
    for message in opened.reply_to if state.view.live else list(state.lost_answers):
        state.lost_answers.pop(message, None)
    state.hall.reactions -= state.hall.prepared_with if turn.after else state.hall.reactions.copy()
    state.preparations = 0
    match opened.cause:
        case "gift" if state.view.live:
            state.thanking.update(dict.fromkeys(opened.reply_to, turn))
        case "script":
            state.stepping = state.last_step = turn
            state.corrected_step = None
        case "silence":
            state.silences += 1
        case "theory":
            state.joined[opened.speaker] = state.answers
            state.built_on.add(opened.builds_on or "")
    state.answers += opened.cause in ("message", "script", "silence")


def _remember(state: Director, turn: Turn) -> None:
    if turn.opened.cause == "theory" or not (answer := turn.heard_text):
        return
    posts = [message.posted for message in turn.messages]
    for viewer in dict.fromkeys(posted.viewer.id for posted in posts):
        heard = state.exchanges.setdefault((viewer, turn.opened.private_to is not None), {})
        heard[turn.number] = " ".join(posted.text for posted in posts if posted.viewer.id == viewer), answer
        if len(heard) > EXCHANGES:
            del heard[min(heard)]


def _ending(state: Director, turn: Turn, at: datetime) -> None:
    if turn.opened.private_to is None:
        state.quiet_since = at
    if turn.opened.cause == "gift" and show.is_over(turn) and not audience.thanks_heard(turn):
        for gift in turn.opened.reply_to:
            if state.thanking.get(gift) is turn:
                del state.thanking[gift]


def _corrected(state: Director, turn: Turn) -> None:
    _remember(state, turn)
    if turn.opened.cause == "gift" and audience.thanks_heard(turn):
        state.thanking.update({gift: turn for gift in turn.opened.reply_to if gift in state.view.gifts})
    elif turn.opened.cause == "script" and turn is not state.stepping:
        state.corrected_step = turn
    if not audience.was_lost(turn):
        for message in turn.opened.reply_to:
            state.lost_answers.pop(message, None)
