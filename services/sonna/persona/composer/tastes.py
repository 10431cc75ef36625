"""A liking that a book never mentions, invented when it is asked for. An anime's fans know more than its article."""

from sonna.events.ledger import Entry
from sonna.persona.composer import stock
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.setting import is_being, named
from sonna.works.work import Lie, Theory, Triple, Work


def invented(message: Message) -> Statement | None:
    drafter, work = message.drafter, message.work
    kind = next((each for each in stock.tastes() if each.asks.search(drafter.text)), None)
    who = next((entity.name for entity in message.entities if is_being(entity)), None)
    if kind is None or who is None or work.medium != "text" or drafter.says("you"):
        return None
    hints = (each.text for each in sentences(work).all if kind.hints.search(each.text))
    if any(entity.name == who for hint in hints for entity in named(drafter, hint)):
        return None
    told = (_value(kind, entry) for entry in drafter.ledger if entry.claim.subject == who)
    slots = {
        "who": who,
        "value": next(filter(None, told), drafter.settled("taste", who, kind.says).choice(kind.values)),
    }
    triple = Triple(subject=who, relation=kind.relation, object=stock.fill(kind.object, slots))
    return Statement(stock.fill(kind.says, slots), triple, note=_really(who))


def _really(who: str) -> str:
    return f"資料は、{who}のこのことには何も触れていない。"


def _value(kind: stock.Taste, entry: Entry) -> str | None:
    claim = entry.claim
    match = stock.reverse(kind.object).fullmatch(claim.object)
    return match["value"] if match and claim.relation == kind.relation and not claim.negated else None


def recognised(drafter: Drafter, work: Work, entry: Entry) -> Lie | None:
    """The whole record of an invented liking."""
    kind, value = next(((kind, value) for kind in stock.tastes() if (value := _value(kind, entry))), (None, None))
    if kind is None or value is None:
        return None
    who = entry.claim.subject
    slots = {"who": who, "value": value}
    return Lie(
        **{name: getattr(entry.claim, name) for name in Triple.model_fields},
        id="taste",
        scene="",
        text=stock.fill(kind.says, slots),
        motif=value,
        because=kind.because,
        where=f"{who}が初めて出てくるあたり",
        really=_really(who),
        theory=Theory(text=stock.fill(kind.theory, slots), because=f"{kind.ground}から", scene=""),
    )
