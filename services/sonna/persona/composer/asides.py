"""What she brings up unasked, truth or lie. Both are worded alike, and each place in the turn gets as many of both."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from sonna.persona.brief import Written
from sonna.persona.composer import lies, truths
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.message import keys, sentences
from sonna.persona.composer.setting import label, last_answer
from sonna.search.sentences import Sentence
from sonna.works.work import Scene, Work

_LIE_CHANCE = 0.5
"""At a place that has had more lies than truths."""
_ENOUGH_FACTS = 4
_NEAR_SENTENCES = 4
_PROFILE_SENTENCES = 30
_ECHO = 0.6
"""A statement with this share of its words in the message, or in a line before, adds nothing."""


def asides(
    drafter: Drafter, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str] = ()
) -> list[Written]:
    """One or two statements about the scene. With no scene they are about `who`, and say where it happens.

    `relevant` is the work's sentences that bear most on the message. A made-up gesture is too slight to come first.
    """
    first = aside if work.lies else true_aside
    return first(drafter, work, scene, who, relevant) + aside(drafter, work, scene, who, relevant)


def aside(
    drafter: Drafter,
    work: Work,
    scene: Scene | None,
    who: list[str],
    relevant: Sequence[str] = (),
    *,
    true: bool = True,
) -> list[Written]:
    """One statement, mostly a lie. After another statement, or with `true` off, it is a lie or nothing."""
    lack = drafter.balance.places[drafter.lines_written]
    own = sentences(work).in_scene.get(scene.id, []) if scene else []
    moment = "".join(each.text for each in _near(own, _anchors(drafter, relevant), 1))
    is_spent = any(each.note for each in drafter.stated)
    invented = () if is_spent else lies.untold(drafter, work, scene, who, moment)
    tells_truth = true and work.prepared_by and not drafter.stated
    known = _truths(drafter, work, scene, who, relevant) if tells_truth else ()
    # Of a scene that only the viewer knows, no truth can be told.
    due = drafter.brief.found.described or lack >= 0 or drafter.chance(_LIE_CHANCE)
    return _first(drafter, work, scene, chain(invented, known) if due else chain(known, invented))


def true_aside(
    drafter: Drafter, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str] = ()
) -> list[Written]:
    return _first(drafter, work, scene, _truths(drafter, work, scene, who, relevant))


def _first(drafter: Drafter, work: Work, scene: Scene | None, statements: Iterable[Statement | None]) -> list[Written]:
    led = (replace(each, lead=_lead(drafter, work, scene, each)) for each in statements if each)
    return drafter.first(each if scene or not work.prepared_by else _placed(drafter, each) for each in led)


def _lead(drafter: Drafter, work: Work, scene: Scene | None, statement: Statement) -> str:
    if not drafter.lines_written:
        return ""
    if drafter.stated or not work.prepared_by:
        # What follows an answer is mostly a lie, so it is hedged only as often as answers have been.
        hedge = drafter.lead("unsure")
        return hedge if drafter.balance.of_lead(hedge) >= bool(work.prepared_by) else ""
    then = scene is not None and scene.position is not None and statement.triple.relation == "did"
    lead = drafter.lead("there" if then else "more")
    return lead if drafter.balance.of_lead(lead) * statement.weight <= 0 else ""


def _placed(drafter: Drafter, statement: Statement) -> Statement:
    scene, before = statement.scene, [each.scene for each in drafter.stated if each.triple.relation == "did"]
    if scene is None or scene.position is None or statement.triple.relation != "did" or scene in before:
        return statement
    there, said = keys(label(scene)), keys(statement.text)
    named_anyway = there <= said or bool(there & said - keys(statement.triple.subject))
    return statement if named_anyway else replace(statement, text=f"{label(scene)}場面で、{statement.text}")


def _anchors(drafter: Drafter, relevant: Sequence[str]) -> list[str]:
    """The work's sentences that the talk is about, the likeliest first."""
    cited = (entry.claim.source.text for entry in drafter.ledger[:3] if entry.claim.source)
    return [*(each.extract for each in drafter.stated if each.extract), *relevant, *cited]


def _truths(
    drafter: Drafter, work: Work, scene: Scene | None, who: list[str], relevant: Sequence[str]
) -> Iterator[Statement]:
    """Those that share most with what was just said, and still add to it, first."""
    table, last = sentences(work), last_answer(drafter)
    own = table.in_scene.get(scene.id, []) if scene else [each for each in table.all if each.subject in who]
    facts = [each for each in own if each.fact]
    if work.prepared_by is None or len(facts) < _ENOUGH_FACTS:
        # A deed that is told away from its moment, with no name for that moment, is a riddle.
        lasting = [each for each in own if each.fact is None or each.fact.relation != "did" or each.text in relevant]
        facts = _near(own, _anchors(drafter, relevant), _NEAR_SENTENCES) if scene else lasting[:_PROFILE_SENTENCES]
        facts += [each for each in own if each.text in relevant and each not in facts]
    said = [keys(text) for text in (drafter.text, *drafter.said)]
    lines = [*said[1:], *map(keys, last.lines if last else ())]
    names = keys("。".join(who))

    def adds(statement: Statement, others: list[set[str]]) -> bool:
        matter = keys(statement.text) - names - keys(statement.triple.subject)
        return all(len(matter & other) < _ECHO * min(len(matter), len(other - names) or 1) for other in others)

    def worth(statement: Statement) -> float:
        words = keys(statement.text)
        shared = min(len(words & set().union(*said) - names), 2) + bool(words & names) + drafter.random.random()
        fitting = (statement.triple.relation in ("did", "other")) == (scene is not None or bool(work.prepared_by))
        return shared + 0.8 * fitting + 2 * (statement.extract in relevant) - 2.5 * (not adds(statement, said[:1]))

    if drafter.lines_written and not drafter.stated:
        # After a remark, the event that it was about is no news, and nor is what something is.
        lines = [*lines, set[str]().union(*said)]
        facts = [e for e in facts if e.text not in relevant and (e.fact is None or e.fact.relation != "is")]
    told = truths.standing_alone(work, facts, relevant)
    yield from sorted(
        (each for each in told if not drafter.has_told(each.triple) and adds(each, lines)), key=worth, reverse=True
    )


def _near(own: list[Sentence], anchors: Sequence[str], reach: int) -> list[Sentence]:
    """An added work's scene can be long, so only what stands near the sentence that is talked of belongs to it."""
    told = [each for each in own if not each.fact]
    quoted = {each.text: each.fact.quote or each.text for each in own if each.fact}
    places = (at for text in anchors for at, each in enumerate(told) if quoted.get(text, text)[-20:-1] in each.text)
    at = next(places, 0)
    near = told[max(0, at - reach) : at + reach + 1]
    words = "".join(each.text for each in near)
    return near + [each for each in own if each.fact and (len(near) == len(told) or quoted[each.text][-20:-1] in words)]
