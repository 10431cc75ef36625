"""What the checklist and the reveal are made from: the conversation, and the audience's guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sonna.events import conversation
from sonna.events.conversation import Conversation
from sonna.events.ledger import Entry
from sonna.events.live import withheld
from sonna.events.live.withheld import Withheld
from sonna.events.record import Record
from sonna.events.sessions import ClaimDisputed, Guess, GuessesSaved
from sonna.events.show import CuePosted, DoubtCast
from sonna.events.turns import TurnOpened

READS = conversation.READS | {GuessesSaved.type, ClaimDisputed.type, DoubtCast.type, CuePosted.type}


@dataclass(slots=True)
class Game:
    withheld: Withheld
    guesses: dict[str, Guess] = field(default_factory=dict)
    disputed: set[str] = field(default_factory=set)
    cast: dict[str, DoubtCast] = field(default_factory=dict)
    """Every doubt, the withheld ones too, by its message."""
    against: dict[str, list[DoubtCast]] = field(default_factory=dict)
    """The same, by claim."""

    @property
    def talk(self) -> Conversation:
        return self.withheld.talk

    @property
    def doubts(self) -> list[DoubtCast]:
        return list(filter(self.counts, self.cast.values()))

    def counts(self, doubt: DoubtCast) -> bool:
        return self.withheld.reason(self.talk.messages[doubt.message].posted) is None

    def doubters(self, entry: Entry) -> list[str]:
        """The ids of the viewers whose doubt of a claim counts."""
        return list(dict.fromkeys(each.viewer for each in self.against.get(entry.claim.id, ()) if self.counts(each)))

    def first_heard(self, claim: str) -> Entry | None:
        """The entry under which the audience knows a claim: a repeat goes by the first time that it was heard."""
        entry = self.talk.ledger.entries.get(claim)
        return self.talk.ledger.numbered[entry.number - 1] if entry and entry.number else None


def note(game: Game, record: Record) -> None:
    """Folds a guess. Whoever owns `game.withheld` folds the rest."""
    match event := record.event:
        case GuessesSaved():
            for claim, guess in event.guesses.items():
                if guess is None:
                    game.guesses.pop(claim, None)
                else:
                    game.guesses[claim] = guess
        case TurnOpened(cause="message") if event.situation.doubts and game.talk.started.mode == "chat":
            game.guesses[event.situation.doubts] = "lie"
        case ClaimDisputed():
            (game.disputed.add if event.disputed else game.disputed.discard)(event.claim)
        case DoubtCast():
            game.cast[event.message] = event
            game.against.setdefault(event.claim, []).append(event)


def fold(records: Sequence[Record]) -> Game:
    game = Game(withheld.fold(records))
    for record in records:
        note(game, record)
    return game
