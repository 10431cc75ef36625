"""The rewatch checklist. Nothing in it, its order included, depends on a claim's truth."""

import math

from sonna.events.ledger import Entry
from sonna.events.reveal.view import Game
from sonna.events.sessions import Guess
from sonna.works.work import Frozen


class QuizClaim(Frozen):
    id: str
    number: int
    """Its number in the doubt game."""
    text: str
    speaker: str
    scene: str | None
    """The title of the scene that was being talked about."""
    guess: Guess | None


class Quiz(Frozen):
    claims: list[QuizClaim]


def wording(game: Game, entry: Entry) -> str:
    """The claim in its speaker's words, with its subject where they leave that out."""
    line, claim = game.talk.lines[entry.line], entry.claim
    heard = game.withheld.heard_text(line)
    text = heard if len(line.claims) == 1 else heard[claim.start : claim.end]
    named = any(part in text for part in claim.subject.split("の"))
    return text if named else f"（{claim.subject}）{text}"


def quiz(game: Game) -> Quiz:
    def place(entry: Entry) -> float:
        return math.inf if entry.scene is None or entry.scene.position is None else entry.scene.position

    claims = [
        QuizClaim(
            id=entry.claim.id,
            number=entry.number or 0,
            text=wording(game, entry),
            speaker=game.talk.character(entry.speaker).name,
            scene=entry.scene.title if entry.scene else None,
            guess=game.guesses.get(entry.claim.id),
        )
        for entry in sorted(game.talk.ledger.numbered, key=place)
    ]
    return Quiz(claims=claims)
