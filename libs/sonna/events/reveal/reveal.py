"""The reveal (答え合わせ)."""

from collections import defaultdict

from sonna.claims.model import Citation, Truth
from sonna.events.conversation import Line
from sonna.events.ledger import Entry
from sonna.events.messages import Viewer
from sonna.events.reveal.quiz import wording
from sonna.events.reveal.view import Game
from sonna.events.sessions import Guess
from sonna.works.work import Frozen

REVEAL_WORD = "答え合わせ"
"""The message that opens the reveal where there is no button for it."""

_NOTES: dict[Truth, str | None] = {
    "true": None,
    "lie": "作り話です。作品の資料に、この内容はありません。",
    "unconfirmed": "作品の資料では確かめられませんでした。",
}


class Span(Frozen):
    claim: str
    """A repeat has the id of the claim that it repeats."""
    start: int
    end: int
    truth: Truth
    note: str | None
    """Explains a lie."""
    source: str | None
    """Cites what supports a truth."""


class RevealedLine(Frozen):
    id: str
    turn: str
    speaker: str
    text: str
    reply_to: list[str]
    writer: str
    spans: list[Span]


class RevealedMessage(Frozen):
    id: str
    viewer: Viewer
    text: str


class RevealedClaim(Frozen):
    id: str
    number: int
    line: str
    speaker: str
    text: str
    scene: str | None
    truth: Truth
    note: str | None
    citation: Citation | None
    based_on: list[str]
    """The claims that this one was built on."""
    grew_into: list[str]
    """The claims that were built on this one."""
    guess: Guess | None
    right: bool | None
    """Null when it is not scored: not guessed, unconfirmed, or disputed."""
    disputed: bool
    """The viewer has marked this lie 「本当にあった」."""


class Score(Frozen):
    right: int
    guessed: int


class Rank(Frozen):
    viewer: Viewer
    right: int
    wrong: int
    """Doubts against a truth. Each cancels a right one."""
    rank: int


class Reveal(Frozen):
    session: str
    title: str | None
    score: Score
    lines: list[RevealedLine]
    messages: list[RevealedMessage]
    """Those that a heard line answers, without the withheld ones."""
    claims: list[RevealedClaim]
    """Each once, in the order in which they were heard."""
    ranking: list[Rank]
    """The doubt game's."""


def reveal(game: Game) -> Reveal:
    talk = game.talk
    turns = [turn for turn in talk.turns.values() if turn.visible_to(None)]
    heard = [line for turn in turns for line in turn.lines if line.heard_text]
    answered = {message.posted.message: message.posted for line in heard for message in line.turn.messages}
    shown = [posted for posted in answered.values() if game.withheld.reason(posted) is None]
    claims = _claims(game)
    scored = [claim.right for claim in claims if claim.right is not None]
    return Reveal(
        session=talk.started.session,
        title=talk.started.work.title if talk.started.work else None,
        score=Score(right=sum(scored), guessed=len(scored)),
        lines=[_line(game, line) for line in heard],
        messages=[RevealedMessage(id=m.message, viewer=m.viewer, text=m.text) for m in shown],
        claims=claims,
        ranking=_ranking(game),
    )


def cite(source: Citation) -> str:
    place = f"『{source.title}』{source.scene or ''}{'（Sonna による要約）' if source.retold else ''}"
    terms = "、".join(filter(None, [source.url, source.revision and f"版 {source.revision}", source.licence]))
    return f"{place}: {source.text}" + (f"（{terms}）" if terms else "")


def _note(entry: Entry) -> str | None:
    return None if entry.claim.truth == "true" else entry.claim.note or _NOTES[entry.claim.truth]


def _line(game: Game, line: Line) -> RevealedLine:
    spans = []
    for claim in sorted(line.heard_claims, key=lambda claim: claim.start):
        if (first := game.first_heard(claim.id)) is not None:
            # Saying a truth again with an invention in it must not borrow the truth's mark.
            known = (
                first if first.claim.truth != "true" or claim.truth == "true" else game.talk.ledger.entries[claim.id]
            )
            source = cite(known.claim.source) if known.claim.source else None
            spans.append(
                Span(
                    claim=first.claim.id,
                    start=claim.start,
                    end=claim.end,
                    truth=known.claim.truth,
                    note=_note(known),
                    source=source,
                )
            )
    return RevealedLine(
        id=line.id,
        turn=line.turn.id,
        speaker=game.talk.character(line.turn.opened.speaker).name,
        text=game.withheld.heard_text(line),
        reply_to=list(line.turn.opened.reply_to),
        writer=line.drafted.writer,
        spans=spans,
    )


def _claims(game: Game) -> list[RevealedClaim]:
    bases: dict[str, list[str]] = {}
    growths = defaultdict[str, list[str]](list)
    for entry in game.talk.ledger.numbered:
        heard = (game.first_heard(base) for base in entry.claim.based_on)
        bases[entry.claim.id] = list(dict.fromkeys(base.claim.id for base in heard if base and base is not entry))
        for base in bases[entry.claim.id]:
            growths[base].append(entry.claim.id)
    return [_claim(game, entry, bases[entry.claim.id], growths[entry.claim.id]) for entry in game.talk.ledger.numbered]


def _is_scored(game: Game, entry: Entry) -> bool:
    return entry.claim.truth != "unconfirmed" and entry.claim.id not in game.disputed


def _claim(game: Game, entry: Entry, based_on: list[str], grew_into: list[str]) -> RevealedClaim:
    claim = entry.claim
    guess = game.guesses.get(claim.id)
    return RevealedClaim(
        id=claim.id,
        number=entry.number or 0,
        line=entry.line,
        speaker=game.talk.character(entry.speaker).name,
        text=wording(game, entry),
        scene=entry.scene.title if entry.scene else None,
        truth=claim.truth,
        note=_note(entry),
        citation=claim.source,
        based_on=based_on,
        grew_into=grew_into,
        guess=guess,
        right=guess == claim.truth if guess and _is_scored(game, entry) else None,
        disputed=claim.id in game.disputed,
    )


def _ranking(game: Game) -> list[Rank]:
    names: dict[str, str] = {}
    caught = defaultdict[str, dict[str, bool]](dict)
    for doubt in game.doubts:
        if (entry := game.first_heard(doubt.claim)) and _is_scored(game, entry):
            names[doubt.viewer] = doubt.name
            caught[doubt.viewer][entry.claim.id] = entry.claim.truth == "lie"
    tallies = [(viewer, sum(by.values()), len(by) - sum(by.values())) for viewer, by in caught.items()]
    tallies.sort(key=lambda tally: (tally[2] - tally[1], -tally[1]))
    ranking: list[Rank] = []
    for place, (viewer, right, wrong) in enumerate(tallies, 1):
        tied = ranking and (ranking[-1].right, ranking[-1].wrong) == (right, wrong)
        rank = ranking[-1].rank if tied else place
        ranking.append(Rank(viewer=Viewer(id=viewer, name=names[viewer]), right=right, wrong=wrong, rank=rank))
    return ranking
