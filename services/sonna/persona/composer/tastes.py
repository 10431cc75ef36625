"""A liking that a book never mentions, invented when it is asked for. An anime's fans know more than its article."""

from sonna.events.ledger import Entry
from sonna.persona.composer import stock, truths
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.pen import Pen, Statement
from sonna.persona.composer.setting import is_being, label, named
from sonna.works.work import Lie, Theory, Triple, Work

_READ_SENTENCES = 40


def invented(message: Message) -> Statement | None:
    pen, work = message.pen, message.work
    kind = next((each for each in stock.tastes() if each.asks.search(pen.text)), None)
    who = next((entity.name for entity in message.entities if is_being(entity)), None)
    if kind is None or who is None or work.medium != "text" or pen.says("you"):
        return None
    hints = (each.text for each in sentences(work).all if kind.hints.search(each.text))
    if any(entity.name == who for hint in hints for entity in named(pen, hint)):
        return None
    told = (_value(kind, entry) for entry in pen.ledger if entry.claim.subject == who)
    slots = {"who": who, "value": next(filter(None, told), pen.settled("taste", who, kind.says).choice(kind.values))}
    triple = Triple(subject=who, relation=kind.relation, object=stock.fill(kind.object, slots))
    return Statement(stock.fill(kind.says, slots), triple, note=_really(who))


def _really(who: str) -> str:
    return f"資料は、{who}のこのことには何も触れていない。"


def _value(kind: stock.Taste, entry: Entry) -> str | None:
    claim = entry.claim
    match = stock.reverse(kind.object).fullmatch(claim.object)
    return match["value"] if match and claim.relation == kind.relation and not claim.negated else None


def recognised(pen: Pen, work: Work, entry: Entry) -> Lie | None:
    """The whole record of an invented liking, with a theory on one of that person's real deeds."""
    kind, value = next(((kind, value) for kind in stock.tastes() if (value := _value(kind, entry))), (None, None))
    if kind is None or value is None:
        return None
    who = entry.claim.subject
    own = [each for each in sentences(work).all if each.text.startswith(who)][:_READ_SENTENCES]
    told = [each for each in truths.standing_alone(work, own) if each.triple.relation in ("did", "other")]
    deeds = [(each.text, each.scene) for each in told if each.scene and each.scene.position is not None]
    slots, theory = {"who": who, "value": value}, None
    if deeds:
        event, scene = pen.settled("taste", who).choice(deeds)
        text = stock.fill(kind.theory, slots | {"there": label(scene)})
        theory = Theory(text=text, because=f"{event}から", scene=scene.id)
    return Lie(
        **{name: getattr(entry.claim, name) for name in Triple.model_fields},
        id="taste",
        scene="",
        text=stock.fill(kind.says, slots),
        motif=value,
        because=kind.because,
        where=f"{who}が初めて出てくるあたり",
        really=_really(who),
        theory=theory,
    )
