"""Which records an audience gets, and as what. A record is worded when it is sent, by what is known by then."""

from collections.abc import Iterable
from dataclasses import dataclass

from sonna.events.conversation import Conversation, Line
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.live import retakes
from sonna.events.messages import MessagePosted, MessageSettled, Viewer
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, PlaybackReported
from sonna.events.record import Record
from sonna.events.reveal.quiz import wording
from sonna.events.reveal.view import Game
from sonna.events.sessions import RevealRequested, SessionClosed, SessionFaulted, SessionStarted, ViewerErased
from sonna.events.show import MODERATING, CuePosted, DoubtCast
from sonna.events.turns import TurnCancelled, TurnClosed, TurnOpened
from sonna.gateway import audience


@dataclass(frozen=True, slots=True)
class Item:
    record: Record
    stops: str | None = None
    """The turn that the record stops."""


def notice(started: SessionStarted) -> str | None:
    if started.work is None:
        return None
    # A show changes its host by a cue. In a chat, the other hosts stay silent.
    speakers = (
        each for each in started.cast if started.mode == "live" or each.role != "host" or each is started.cast[0]
    )
    names = "と".join(character.name for character in speakers)
    return f"{names}は、『{started.work.title}』の話に小さな嘘を混ぜます。何が本当だったかは、答え合わせでわかります。"


def item(talk: Conversation, record: Record) -> Item | None:
    """`talk` has the record folded in."""
    match event := record.event:
        case MessagePosted() | MessageSettled() | LimitSet():
            public = not talk.messages[event.message].posted.private
        case TurnOpened() | TurnClosed():
            public = talk.turns[event.turn].visible_to(None)
        case TurnCancelled():
            return Item(record, event.turn) if talk.turns[event.turn].visible_to(None) else None
        case LineReleased() | LineSettled() | LineCorrected():
            public = talk.lines[event.line].turn.visible_to(None)
        case PlaybackReported():
            needless = (turn for turn in retakes.needless(talk, event) if turn.visible_to(None))
            return next((Item(record, turn.id) for turn in needless), None)
        case RevealRequested() | CuePosted(kind="mute"):
            playing = (line for line in talk.open_lines.values() if line.released_at and line.voiced)
            return next((Item(record, line.turn.id) for line in playing), None)
        case _:
            public = isinstance(event, DoubtCast | LimitChosen | SessionClosed | SessionFaulted | ViewerErased) or (
                isinstance(event, CuePosted) and event.kind in ("guest", *MODERATING)
            )
    return Item(record) if public else None


def show(game: Game, item: Item) -> audience.Shown | None:
    talk = game.talk
    if item.stops is not None:
        return audience.Stop(turn=item.stops)
    match event := item.record.event:
        case SessionStarted():
            return audience.Notice(text=text) if (text := notice(event)) else None
        case MessagePosted():
            return _message(game, event)
        case MessageSettled():
            return audience.MessageEnd(id=event.message, outcome=event.outcome)
        case TurnOpened():
            speaker, reply_to = talk.character(event.speaker), list(event.reply_to)
            return audience.Turn(
                id=event.turn, speaker=speaker.name, reply_to=reply_to, character=speaker.id, cause=event.cause
            )
        case TurnClosed():
            return audience.TurnEnd(id=event.turn, outcome=event.outcome)
        case LineReleased():
            return _line(game, talk.lines[event.line])
        case LineSettled() | LineCorrected():
            return _settled(game, talk.lines[event.line], corrects=isinstance(event, LineCorrected))
        case DoubtCast() if (entry := game.first_heard(event.claim)) and entry.number and game.counts(event):
            return audience.Doubt(viewer=Viewer(id=event.viewer, name=event.name), number=entry.number)
        case CuePosted():
            return _cue(game, event)
        case ViewerErased():
            return _erased(game, event)
        case LimitSet() | LimitChosen():
            return audience.LimitMoved(limit=event.limit)
        case SessionClosed() | SessionFaulted():
            return audience.Closed(fault=isinstance(event, SessionFaulted) or None)
    return None


def _settled(game: Game, line: Line, *, corrects: bool) -> audience.Settled:
    assert line.settled
    return audience.Settled(
        line=line.id,
        state=line.settled.state,
        heard_chars=line.settled.heard_chars,
        claims=_numbered(game, (claim.id for claim in line.heard_claims)),
        text=game.withheld.heard_text(line) if corrects else None,
    )


def _numbered(game: Game, claims: Iterable[str]) -> list[audience.Numbered]:
    return [
        audience.Numbered(number=entry.number, text=wording(game, entry), doubters=game.doubters(entry))
        for entry in dict.fromkeys(map(game.first_heard, claims))
        if entry and entry.number
    ]


def _cue(game: Game, cue: CuePosted) -> audience.Shown | None:
    if cue.kind == "guest":
        return audience.Guest(name=cue.name, text=cue.text)
    withheld, lifts = game.withheld, cue.kind == "unban"
    messages = [
        message
        for message in withheld.named_by(cue)
        if not message.posted.private and (withheld.reason(message.posted) is None) == lifts
    ]
    if not messages:
        return None
    ids = [message.posted.message for message in messages]
    turns = dict.fromkeys(turn for message in messages for turn in message.turns)
    answered = [claim.id for turn in turns for line in turn.said for claim in line.heard_claims]
    claims = _numbered(game, [*answered, *(game.cast[id_].claim for id_ in ids if id_ in game.cast)])
    if lifts:
        return audience.Restored(messages=[_message(game, message.posted) for message in messages], claims=claims)
    return audience.Withdrawn(messages=ids, turns=[turn.id for turn in turns if withheld.known_to(turn)], claims=claims)


def _erased(game: Game, erased: ViewerErased) -> audience.Withdrawn | None:
    messages = [message for message in erased.messages if not game.talk.messages[message].posted.private]
    turns = [turn for id_ in erased.turns if (turn := game.talk.turns.get(id_)) and turn.visible_to(None)]
    answered = [claim.id for turn in turns for line in turn.said for claim in line.heard_claims]
    claims = _numbered(game, [*answered, *(game.cast[id_].claim for id_ in messages if id_ in game.cast)])
    shown = audience.Withdrawn(messages=messages, turns=[turn.id for turn in turns], claims=claims)
    return shown if messages or turns else None


def _message(game: Game, posted: MessagePosted) -> audience.Message:
    shown = game.withheld.shown(posted)
    return audience.Message(id=shown.message, viewer=shown.viewer, text=shown.text, gift=shown.gift)


def _line(game: Game, line: Line) -> audience.Line:
    talk, withheld = game.talk, game.withheld
    speaker = talk.character(line.turn.opened.speaker)
    voiced = None if line.settled or withheld.known_to(line.turn) else line.voiced
    return audience.Line(
        id=line.id,
        turn=line.turn.id,
        speaker=speaker.name,
        character=speaker.id,
        text=withheld.heard_text(line) if line.settled else withheld.text(line),
        emotion=line.drafted.emotion,
        writer=line.drafted.writer,
        reply_to=list(line.turn.opened.reply_to),
        settled=line.settled is not None,
        audio=f"/v1/sessions/{talk.started.session}/audio/{line.id}.wav" if voiced else None,
        duration_ms=voiced.duration_ms if voiced else None,
        mouth=list(voiced.mouth) if voiced else None,
        char_ends_ms=list(voiced.char_ends_ms) if voiced else None,
        credit=voiced.credit if voiced else None,
    )
