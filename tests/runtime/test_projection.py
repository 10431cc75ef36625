from dataclasses import replace

import pytest

from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.record import Record
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Crowd, Scenario, Step
from sonna.runtime.projection import Projections
from sonna.runtime.service import Rules
from sonna.wiring import services
from tests.support.given import fold, log_of

POSTED = Record(2, VIRTUAL_START, MessagePosted(message="m1", text="草"))
KEEPER = Rules("keeper", frozenset({MessagePosted.type}), lambda talk: [], list.append, lambda state, now: ())


def after_a_message(*services, event=POSTED.event):
    projections = Projections(services, log_of()[0])
    for projection in projections.by_name.values():
        projection.changed = False
    projections.fold(replace(POSTED, event=event))
    return list(projections.by_name.values())


@pytest.mark.parametrize(("notes", "asked"), [(frozenset(), True), (KEEPER.reads, False)])
def test_a_noted_record_is_folded_and_its_service_is_not_asked_again(notes, asked):
    [projection] = after_a_message(replace(KEEPER, notes=notes))
    assert (projection.state, projection.changed) == ([POSTED], asked)


def test_a_rule_that_raises_on_a_noted_record_is_not_overlooked():
    [projection] = after_a_message(replace(KEEPER, notes=KEEPER.reads, begin=lambda talk: None))
    assert projection.changed
    assert isinstance(projection.error, TypeError)


def test_services_share_one_conversation_which_is_whole_whatever_they_read():
    watcher = replace(KEEPER, reads=frozenset(), begin=lambda talk: talk)
    first, second = after_a_message(watcher, replace(watcher, name="other"))
    assert first.state is second.state
    assert list(first.state.messages) == ["m1"]


def test_a_record_that_the_conversation_cannot_take_is_every_services_error():
    [projection] = after_a_message(KEEPER, event=MessageSettled(message="unknown", outcome="answered"))
    assert projection.changed
    assert isinstance(projection.error, KeyError)


def answers(projection, now):
    rules, state = projection.rules, projection.state
    return rules.decide(state, now), rules.wake_at(state), [(job.key, job.until) for job in rules.jobs(state)]


@pytest.mark.slow
def test_what_a_service_only_notes_changes_none_of_its_answers(home):
    show = Scenario(id="busy", work="hashire-merosu", steps=(Step(crowd=Crowd(comments=300, gifts=4, over_s=90)),))
    first, *rest = rehearse(show, home, Condition(silent=True)).records
    projections = Projections([rules for rules in services.all_rules() if rules.notes], first)
    checked = set()
    for record in rest:
        noting = [
            projection for projection in projections.by_name.values() if record.event.type in projection.rules.notes
        ]
        before = [answers(projection, record.at) for projection in noting]
        fold(projections, record)
        assert [answers(projection, record.at) for projection in noting] == before, record
        checked.update(noting)
    assert checked == set(projections.by_name.values())
