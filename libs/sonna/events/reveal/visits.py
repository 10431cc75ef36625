"""What one session adds to the memory of each viewer in it."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sonna.claims.conflicts import repeats
from sonna.events.conversation import Line, Message
from sonna.events.live.told import told_by
from sonna.events.messages import ANONYMOUS
from sonna.events.record import Record
from sonna.events.reveal import view
from sonna.events.reveal.reveal import Reveal, reveal
from sonna.events.reveal.view import Game
from sonna.events.viewers import HeardLie, Played, Remembered, Watched, merged
from sonna.works.work import Frozen


class Visit(Frozen):
    origin: str
    """The same for a session and its forks, which are one visit."""
    at: datetime
    """Of the viewer's last message."""
    remembered: Remembered
    revealed: tuple[tuple[str, ...], ...] = ()
    """The keys of the lies that its reveal showed."""


def visits(records: Sequence[Record]) -> dict[str, Visit]:
    """By viewer. No anonymous, unproven or withheld message counts, and a line only as far as it was heard."""
    game = view.fold(records)
    talk, by_viewer = game.talk, dict[str, list[Message]]()
    for message in talk.messages.values():
        posted = message.posted
        if posted.viewer.id != ANONYMOUS.id and not posted.unproven and game.withheld.reason(posted) is None:
            by_viewer.setdefault(posted.viewer.id, []).append(message)
    shown = reveal(game) if by_viewer and talk.reveal_requested_at else None
    origin = records[0].traceparent or talk.started.session
    return {viewer: _visit(game, shown, origin, messages) for viewer, messages in by_viewer.items()}


def remembered(of_one_viewer: Sequence[Visit]) -> Remembered:
    latest = {visit.origin: visit for visit in sorted(of_one_viewer, key=lambda visit: visit.at)}
    whole = merged([visit.remembered for visit in sorted(latest.values(), key=lambda visit: visit.at, reverse=True)])
    revealed = {key for visit in of_one_viewer for key in visit.revealed}
    return whole.model_copy(update={"lies": tuple(lie for lie in whole.lies if lie.key not in revealed)})


def _visit(game: Game, shown: Reveal | None, origin: str, messages: list[Message]) -> Visit:
    talk, work, viewer = game.talk, game.talk.started.work, messages[0].posted.viewer.id
    # Of a show, only the answers to a viewer are known to have reached them.
    lines = [line for turn in dict.fromkeys(t for each in messages for t in each.turns) for line in turn.said]
    lies = [lie for line in lines for lie in _lies(game, line)][::-1]
    private = all(message.posted.private for message in messages)
    watched = []
    if work and talk.started.mode == "chat":
        unrevealed = shown is None and bool(talk.ledger.numbered)
        watched = [Watched(work=work.id, title=work.title, limit=talk.limit, unrevealed=unrevealed, private=private)]
    scores = [] if shown is None else _scores(game, shown, viewer)
    own = Remembered(
        visits=0 if private else 1,
        told=told_by(talk, messages),
        watched=tuple(watched),
        scores=tuple(scores),
        lies=tuple(lie for lie in lies if lie.private or shown is None),
    )
    told = [lie for lie in lies if shown and not lie.private]
    taken_over = talk.recalled[viewer].remembered.lies if viewer in talk.recalled else ()
    retold = [lie for lie in taken_over if any(repeats(each.claim, lie.claim) for each in told)]
    revealed = {lie.key for lie in told + retold}
    return Visit(origin=origin, at=messages[-1].at, remembered=merged([own]), revealed=tuple(sorted(revealed)))


def _lies(game: Game, line: Line) -> Iterator[HeardLie]:
    work, turn = game.talk.started.work, line.turn
    for claim in line.heard_claims:
        if work and claim.truth == "lie":
            yield HeardLie(
                work=work.id,
                claim=claim,
                # The rest of the line may hold a viewer's name or words, which a prompt would show to others.
                sentence=claim.quote,
                speaker=turn.opened.speaker,
                scene=game.talk.ledger.entries[claim.id].scene,
                private=turn.opened.private_to is not None,
            )


def _scores(game: Game, shown: Reveal, viewer: str) -> list[Played]:
    if game.talk.started.mode == "chat":
        tallies = [(shown.score.right, shown.score.guessed)]
    else:
        tallies = [(rank.right, rank.right + rank.wrong) for rank in shown.ranking if rank.viewer.id == viewer]
    return [Played(title=shown.title or "", right=right, guessed=guessed) for right, guessed in tallies if guessed]
