"""What she brings up unasked, truth or lie. Both are worded alike, and each place in the turn gets as many of both."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonna.persona.brief import Written
from sonna.persona.composer import lies, truths
from sonna.persona.composer.message import keys, sentences
from sonna.persona.composer.pen import Pen, Statement
from sonna.persona.composer.setting import label, last_answer
from sonna.search.sentences import Sentence
from sonna.works.work import Scene, Work

_STEP = 0.2
_ENOUGH_FACTS = 4
_NEAR_SENTENCES = 12
_ECHO = 0.6
"""A statement with this share of its words in the message, or in a line before, adds nothing."""


def asides(pen: Pen, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str] = ()) -> list[Written]:
    """One or two statements about the scene. With no scene they are about `who`, and say where it happens.

    `relevant` is the work's sentences that bear most on the message. The lie goes to the place that lacks lies more.
    """
    want = _lack_of_lies(pen, 0) - max(_lack_of_lies(pen, 1), 0)
    first = _one(pen, work, scene, who, relevant, "", 0.55 + _STEP * want)
    return first + (aside(pen, work, scene, who, relevant) if first else [])


def aside(pen: Pen, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str] = ()) -> list[Written]:
    """One statement. Once the turn has said something, none rather than a truth that makes this place a safe bet."""
    lead, lack = pen.lead("more") if pen.stated and pen.chance(0.6) else "", _lack_of_lies(pen, 0)
    if lack >= 0 and (pen.stated or pen.lines_written > 1) and pen.chance(0.6 + _STEP * lack):
        return pen.first(_lies(pen, work, scene, who), lead)
    return _one(pen, work, scene, who, relevant, lead, 0.6 + _STEP * lack)


def _one(
    pen: Pen, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str], lead: str, lie_chance: float
) -> list[Written]:
    invented = _lies(pen, work, scene, who)
    # Of a scene that only the viewer knows, no truth can be told.
    due = pen.brief.found.described or pen.chance(min(max(lie_chance, 0.15), 0.9))
    lines = pen.first(invented, lead) if due else []
    return lines or true_aside(pen, work, scene, who, lead, relevant) or pen.first(invented, lead)


def _lies(pen: Pen, work: Work, scene: Scene | None, who: list[str]) -> Iterator[Statement]:
    """A turn holds one at most."""
    untold = () if any(each.note for each in pen.stated) else lies.untold(pen, work, scene, who)
    return (each if scene else _placed(pen, each) for each in untold if each)


def true_aside(
    pen: Pen, work: Work, scene: Scene | None, who: list[str], lead: str = "", relevant: Sequence[str] = ()
) -> list[Written]:
    return pen.first((each if scene else _placed(pen, each) for each in _truths(pen, work, scene, who, relevant)), lead)


def _lack_of_lies(pen: Pen, ahead: int) -> int:
    """How many more truths than lies a coming line's place in the turn has had. An answer is nearly always a truth."""
    place = pen.lines_written + ahead
    lines = {past.line_ids[place] for past in pen.brief.history if len(past.line_ids) > place}
    told = [entry.claim.truth for past in pen.brief.history for entry in past.claims if entry.line in lines]
    return told.count("true") - told.count("lie")


def _placed(pen: Pen, statement: Statement) -> Statement:
    scene, before = statement.scene, [each.scene for each in pen.stated if each.triple.relation == "did"]
    if scene is None or scene.position is None or statement.triple.relation != "did" or scene in before:
        return statement
    there, said = keys(label(scene)), keys(statement.text)
    named_anyway = lies.DEBUT in statement.text or there <= said or bool(there & said - keys(statement.triple.subject))
    return statement if named_anyway else replace(statement, text=f"{label(scene)}ところだと、{statement.text}")


def _truths(pen: Pen, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str]) -> Iterator[Statement]:
    """Those that share most with what was just said, and still add to it, first."""
    table, last = sentences(work), last_answer(pen)
    own = table.in_scene.get(scene.id, []) if scene else [each for each in table.all if each.subject in who]
    facts = [each for each in own if each.fact]
    prepared = work.prepared_by is not None and len(facts) >= _ENOUGH_FACTS
    anchors = [
        *(each.extract for each in pen.stated),
        *relevant,
        *(e.claim.source.text for e in pen.ledger[:2] if e.claim.source),
    ]
    said = [keys(text) for text in (pen.text, *(each.text for each in pen.stated))]
    lines = [*said[1:], *map(keys, last.lines if last else ())]
    names = keys("。".join(who))

    def adds(statement: Statement, others: list[set[str]]) -> bool:
        matter = keys(statement.text) - names - keys(statement.triple.subject)
        return all(len(matter & other) < _ECHO * min(len(matter), len(other - names) or 1) for other in others)

    def worth(statement: Statement) -> float:
        words = keys(statement.text)
        shared = min(len(words & set().union(*said) - names), 2) + bool(words & names) + pen.random.random()
        fitting = statement.triple.relation in ("did", "other")
        return shared + 0.8 * fitting + 2 * (statement.extract in relevant) - 2.5 * (not adds(statement, said[:1]))

    told = truths.standing_alone(work, facts if prepared else _near(own, anchors), relevant)
    yield from sorted(
        (each for each in told if not pen.has_told(each.triple) and adds(each, lines)), key=worth, reverse=True
    )


def _near(own: list[Sentence], anchors: Sequence[str | None]) -> list[Sentence]:
    """An added work's scene can be long, so only what stands near the sentence that is talked of belongs to it."""
    texts = [each.text for each in own if not each.fact]
    at = next((texts.index(anchor) for anchor in anchors if anchor in texts), 0)
    near = {*texts[max(0, at - _NEAR_SENTENCES // 3) : at + _NEAR_SENTENCES], *anchors}
    return [each for each in own if each.text in near or (each.fact and (at == 0 or len(texts) <= _NEAR_SENTENCES))]
