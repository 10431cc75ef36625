"""A session as the gateway folds it."""

from dataclasses import dataclass, field

from sonna.errors import Conflict, NotFound
from sonna.events.conversation import Conversation, Line
from sonna.events.live import view as show_view
from sonna.events.live.view import ShowView
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineReleased, PlaybackReported
from sonna.events.record import Record
from sonna.events.reveal import view as game_view
from sonna.events.reveal.view import Game
from sonna.events.sessions import SessionStarted, ViewerErased
from sonna.gateway import feed
from sonna.runtime.service import Rules


@dataclass(slots=True)
class View:
    show: ShowView
    game: Game
    feed: list[feed.Item]
    by_key: dict[str, Record] = field(default_factory=dict)
    """Inputs by their idempotency key."""
    postings: dict[str, Record] = field(default_factory=dict)
    met: set[str] = field(default_factory=set)
    """The viewers who have posted under an id that is proven to be theirs."""
    last_voiced: Line | None = None
    """The last line that was released with audio."""

    @property
    def started(self) -> SessionStarted:
        return self.game.talk.started

    @property
    def open(self) -> bool:
        talk = self.game.talk
        return not (talk.reveal_requested_at or talk.closed or talk.fault)

    @property
    def wants_player(self) -> bool:
        """Whether it is news that a listener has connected."""
        unheard = self.last_voiced is not None and self.last_voiced.heard_text != self.last_voiced.text
        return self.open and (unheard or (self.show.live and self.show.misses > 0))

    def released(self, line_id: str) -> Line:
        line = self.game.talk.lines.get(line_id)
        if line is None or not (line.released_at or line.settled):
            raise NotFound(f"no line {line_id[:80]!r} has been released in this session", code="no_such_record")
        return line

    def takes_reports(self, line: Line) -> bool:
        """Whether a report on the line can still change anything."""
        talk = self.game.talk
        if line.settled is None:
            return True
        in_doubt = line.settled.state != "heard" or (self.show.lost is not None and self.show.lost.line == line.id)
        return in_doubt and line.released_at is not None and not (talk.closed or talk.fault)


def ended(view: View) -> Conflict:
    if fault := view.game.talk.fault:
        return Conflict(
            f"this session was stopped by a defect in {fault.service}: open its reveal, or start another",
            code="faulted",
        )
    return Conflict("this session has had its reveal, and takes nothing more: start another", code="revealed")


def require_open(view: View) -> None:
    if not view.open:
        raise ended(view)


def _begin(talk: Conversation) -> View:
    show = show_view.begin(talk)
    first = Record(1, talk.started_at, talk.started, traceparent=talk.traceparent)
    return View(show, Game(show.withheld), [feed.Item(first)])


def _evolve(view: View, record: Record) -> None:
    show_view.evolve(view.show, record)
    game_view.note(view.game, record)
    if item := feed.item(view.game.talk, record):
        view.feed.append(item)
    if record.key is not None:
        view.by_key[record.key] = record
    if isinstance(record.event, MessagePosted):
        view.postings[record.event.message] = record
        if not record.event.unproven:
            view.met.add(record.event.viewer.id)
    elif isinstance(record.event, LineReleased) and (line := view.game.talk.lines[record.event.line]).voiced:
        view.last_voiced = line


_READS = game_view.READS | show_view.READS | {PlaybackReported.type, ViewerErased.type}
VIEW = Rules("gateway", _READS, _begin, _evolve, decide=lambda view, now: (), notes=_READS)
