from dataclasses import replace

import pytest

from sonna.events.messages import MessagePosted
from sonna.events.record import Record
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Crowd, Scenario, Step
from sonna.runtime.clock import VIRTUAL_START
from sonna.runtime.projection import Projection, fold
from sonna.runtime.service import Rules
from sonna.wiring import services

POSTED = Record(2, VIRTUAL_START, MessagePosted(message="m1", text="草"))
KEEPER = Rules("keeper", frozenset({MessagePosted.type}), lambda first: [], list.append, lambda state, now: ())


@pytest.mark.parametrize(("notes", "asked"), [(frozenset(), True), (KEEPER.reads, False)])
def test_a_noted_record_is_folded_and_leaves_its_service_at_rest(notes, asked):
    projection = Projection(replace(KEEPER, notes=notes), [], changed=False)
    fold([projection], POSTED)
    assert (projection.state, projection.changed) == ([POSTED], asked)


def test_a_rule_that_raises_on_a_noted_record_is_still_looked_at():
    projection = Projection(replace(KEEPER, notes=KEEPER.reads), None, changed=False)
    fold([projection], POSTED)
    assert projection.changed
    assert isinstance(projection.error, TypeError)


def answers(projection, now):
    rules, state = projection.rules, projection.state
    return rules.decide(state, now), rules.wake_at(state), [(job.key, job.until) for job in rules.jobs(state)]


def test_what_a_service_only_notes_changes_none_of_its_answers(home):
    show = Scenario(id="busy", work="hashire-merosu", steps=(Step(crowd=Crowd(comments=300, gifts=4, over_s=90)),))
    first, *rest = rehearse(show, home, Condition(silent=True)).records
    projections = [Projection(rules, rules.begin(first)) for rules in services.all_rules() if rules.notes]
    checked = set()
    for record in rest:
        noting = [projection for projection in projections if record.event.type in projection.rules.notes]
        before = [answers(projection, record.at) for projection in noting]
        fold(projections, record)
        assert [answers(projection, record.at) for projection in noting] == before, record
        checked.update(noting)
    assert checked == set(projections)
