"""A question that the work may answer. The answer comes first; where she is unsure she says so, and what she knows."""

from sonna.persona.brief import Written
from sonna.persona.composer import tastes, truths
from sonna.persona.composer.agreement import verdict
from sonna.persona.composer.asides import aside
from sonna.persona.composer.message import Message, keys
from sonna.persona.composer.pen import Statement
from sonna.search.answers import Candidate

SURE = 0.55
LIKELY = 0.25
POSSIBLE = 0.1
"""The chance that the best sentence answers, from which she says it alone, beside the next best, or with a caution."""
_SAME = 0.55
_TRIED = 8
_BEARS = 0.15
_MOST = 0.5
_NEARLY_ALL = 0.8


def answer(message: Message) -> list[Written]:
    pen, why = message.pen, message.wanted in ("reason", "manner")
    if lines := pen.state(tastes.invented(message)):
        return lines
    told = ((each, truths.of_candidate(message.work, each, why=why)) for each in message.found[:_TRIED])
    options = [(each, statement) for each, statement in told if statement]
    if not options or message.coverage < POSSIBLE > options[0][0].chance:
        return []
    most = max(options[0][0].coverage, _MOST)
    (best, statement), *others = sorted(options, key=lambda option: not _is_of_the_kind(message, option[0], most))
    alike = [each for each, other in others if _same(other, statement) and _says_the_same(each, best)]
    chance = max(best.chance + sum(each.chance for each in alike), SURE * _is_of_the_kind(message, best, most))
    quoted, prepared = statement.text.endswith(("せりふがある", "くだりがある")), message.work.prepared_by is not None
    enough = _MOST if prepared and message.wanted is None else _NEARLY_ALL
    unlikely = chance < POSSIBLE and not (message.matter and best.features["matter"] >= enough)
    if unlikely or not _is_to_the_point(message, best):
        worth_saying = chance >= (POSSIBLE if quoted else POSSIBLE / 2) and not pen.brief.limit
        return dodge(message) + (pen.state(statement, pen.lead("known")) if worth_saying else [])
    # Under a limit, a yes about the part that is known would be taken for one about what is to come.
    trusted = not pen.brief.limit and message.wanted is None and chance >= (LIKELY if prepared else SURE) and not quoted
    agreement = verdict(message.question, best) if trusted else None
    lead = "unsure" if chance < (LIKELY if prepared else SURE) else None
    lead = lead if agreement is None else "yes" if agreement else "no"
    lines = pen.state(statement, pen.lead(lead) if lead else "") or pen.first(other for _, other in others[:2])
    least = max(chance / 1.6 if prepared else min(chance / 3, LIKELY), POSSIBLE * 0.8)
    rivals = (other for each, other in others if each.chance >= least and each not in alike)
    if lines and agreement is None and (rival := pen.first(rivals, pen.lead("more"))):
        return lines + rival
    return lines + (
        _related(message, pen.stated[0]) if lines and chance >= (LIKELY if prepared else SURE / 1.5) else []
    )


def dodge(message: Message) -> list[Written]:
    """Under a spoiler limit she cannot tell whether the work is silent or the answer lies ahead."""
    pen = message.pen
    return pen.say("beyond" if pen.brief.limit else "dodge_why" if message.wanted == "reason" else "dodge")


def _related(message: Message, answered: Statement) -> list[Written]:
    """More of the same moment. What holds of someone at any time has no moment."""
    work, scene = message.work, answered.scene
    if message.wanted == "identity":
        sheet = (fact for fact in work.facts if fact.subject == answered.triple.subject and fact.relation != "did")
        more = (truths.of_fact(work, fact) for fact in sorted(sheet, key=lambda fact: fact.relation != "related_to"))
        if lines := message.pen.first(each for each in more if each and not _same(each, answered)):
            return lines
    who = list(dict.fromkeys(each.name for each in work.names.find(answered.text)))
    momentary = answered.triple.relation in ("did", "other") and scene is not None and scene.position is not None
    return aside(message.pen, work, scene if momentary else None, who if momentary else who[:1])


def _same(one: Statement, other: Statement) -> bool:
    mine, theirs = keys(one.text), keys(other.text)
    return len(mine & theirs) > _SAME * min(len(mine), len(theirs))


def _is_of_the_kind(message: Message, candidate: Candidate, coverage: float) -> bool:
    """A fact of the very kind that was asked for. An added work has too few for the search to learn their worth."""
    features = candidate.features
    fits = message.work.prepared_by is None and bool(features.get("relation") or features.get("has_reason"))
    fits &= candidate.chance >= POSSIBLE / 2
    return bool(features.get("introduces")) or (fits and candidate.coverage >= coverage * _NEARLY_ALL)


def _says_the_same(one: Candidate, other: Candidate) -> bool:
    """Two sentences that differ in one word may differ in the very answer."""
    return not one.answers or one.sentence.fact is not None or one.answers[0][0] in other.sentence.text


def _is_to_the_point(message: Message, candidate: Candidate) -> bool:
    """Being the likeliest is not enough. It must have a colour where one is wanted, and more than the name."""
    features = candidate.features
    if message.wanted in ("colour", "number") and not features.get(f"gives_{message.wanted}"):
        return False
    bearing = max(features.get(name, 0) for name in ("matter", "asked_near", "relation", "introduces"))
    if message.matter:
        return bearing >= _BEARS or candidate.bears >= _NEARLY_ALL
    if message.entities and candidate.coverage < _BEARS:
        return False
    return bearing >= _BEARS or message.wanted != "thing" or message.question.points_back
