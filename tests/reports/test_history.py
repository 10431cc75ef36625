"""The index gives, at every record, what folding the log up to that record gives."""

from datetime import timedelta

import pytest

from sonna.events.audio import LineHeld
from sonna.events.calls import ModelAnswered
from sonna.events.jobs import JobFailed
from sonna.events.live.console import desk
from sonna.events.record import Record
from sonna.events.sessions import SessionFaulted
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.reports import timeline
from sonna.reports.history import index
from sonna.reports.history.calls import model_use
from sonna.reports.history.claims import ledger
from sonna.reports.history.latencies import MAX_POINTS, latencies
from sonna.reports.history.moment import moment, time_at
from sonna.reports.history.troubles import trouble_in
from sonna.reports.history.turns import turns
from sonna.reports.session import report
from sonna.reports.stages import stages_of
from tests.support.lines import voiced
from tests.support.recorded import CUT_LINE, SECRET, recorded_show, seq_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def history():
    first, *rest = recorded_show()
    indexed = index.begin(first)
    for record in rest:
        index.evolve(indexed, record)
    return indexed


def plain_folds():
    first, *rest = recorded_show()
    times = timeline.timeline([first])
    yield first, times
    for record in rest:
        timeline.evolve(times, record)
        yield record, times


def test_the_desk_at_any_record_is_that_of_a_plain_fold(history):
    desks = []
    for record, times in plain_folds():
        desks.append(moment(history, record.seq, record.at).desk)
        assert desks[-1] == desk(times.view, record.at), record
    for part in ("paused", "muted", "resting", "speaking", "queue", "owed_gifts", "open_question", "cues", "refusals"):
        assert {bool(getattr(each, part)) for each in desks} == {True, False}, f"the show never tries {part}"


def test_turns_at_any_record_have_the_stages_and_the_heard_text_of_a_plain_fold(history):
    for record, times in plain_folds():
        page = turns(history, record.seq, limit=2)
        assert page.total == len(times.talk.turns)
        for shown, turn in zip(page.turns, reversed(times.talk.turns.values()), strict=False):
            assert (shown.number, shown.stages) == (turn.number, stages_of(times, turn).stages), record
            assert shown.private or [line.heard for line in shown.lines] == [line.heard_text for line in turn.lines]


def test_the_ledger_at_any_record_holds_what_was_then_heard_or_on_its_way(history):
    ever = set()
    for record, times in plain_folds():
        talk = times.talk
        public = (entry for entry in talk.ledger.entries.values() if entry.private_to is None)
        # A prepared turn's claims are shown from when it opens.
        entries = [entry for entry in public if talk.lines[entry.line].turn is not talk.prepared]
        rows = ledger(history, record.seq, limit=500).claims
        assert [(row.id, row.number) for row in rows] == [(each.claim.id, each.number) for each in reversed(entries)]
        ever.update(row.id for row in rows)
    assert 0 < len(rows) < len(ever)


@pytest.mark.parametrize("share", [0.1, 0.4, 0.7, 1])
def test_totals_latencies_and_calls_are_those_of_the_report_on_the_same_records(history, share):
    records = recorded_show()[: round(len(recorded_show()) * share)]
    seq, at, reported = len(records), records[-1].at, report(records)
    totals = dict(moment(history, seq, at).totals)
    assert (totals.pop("turns"), totals.pop("messages")) == (reported.turns, sum(reported.messages.values()))
    assert totals.pop("discarded") == reported.prepared.discarded
    assert totals.items() <= dict(reported.lines).items()
    for name, series in latencies(history, seq).measures.items():
        assert series.model_dump(exclude={"points"}) == dict(getattr(reported.latency, name))
        assert sum(point.n for point in series.points) == series.n
    used = model_use(history, seq, at)
    assert (used.calls, used.failed, used.by_role) == (
        reported.model.calls,
        reported.model.failed,
        reported.model.by_role,
    )


def test_a_line_that_was_stopped_shows_its_heard_prefix_beside_its_text(history):
    settled = seq_of("line.settled", state="partial")
    before, after = (turns(history, seq, limit=1, before=2).turns[0].lines[0] for seq in (settled - 1, settled))
    assert (before.state, before.heard) == ("released", "")
    assert (after.state, after.reason, after.text) == ("partial", "cancelled", CUT_LINE)
    assert "🎉" in after.heard != CUT_LINE


def test_a_private_exchange_shows_none_of_its_words(history):
    last = len(history.records)
    [private] = [turn for turn in turns(history, last, limit=100).turns if turn.private]
    assert {line.text + line.heard for line in private.lines} == {""}
    for seq in (private.seq - 1, private.seq, last):
        assert SECRET not in moment(history, seq, VIRTUAL_START).model_dump_json() + private.model_dump_json()


def test_a_comment_is_marked_as_deleted_from_when_the_cue_was_recorded(history):
    posted = seq_of("cue.posted", kind="delete")
    cue = history.records[posted - 1].event
    before, after = (moment(history, seq, VIRTUAL_START).withdrawn for seq in (posted - 1, posted))
    assert (before, after) == ({}, {cue.text: "deleted"})


def test_pages_of_turns_and_of_claims_leave_nothing_out(history):
    last = len(history.records)
    total, numbers = turns(history, last, limit=1).total, []
    while page := turns(history, last, limit=4, before=numbers[-1] if numbers else None).turns:
        numbers += [turn.number for turn in page]
    assert numbers == list(range(total, 0, -1))
    whole = ledger(history, last, limit=500)
    assert [ledger(history, last, limit=1, offset=n).claims[0] for n in range(whole.total)] == whole.claims
    assert ledger(history, last, limit=1, truth="lie").total == whole.by_truth["lie"] < whole.total
    assert whole.claims[0] in ledger(history, last, limit=500, search=f" {whole.claims[0].quote}　").claims
    assert ledger(history, last, limit=500, search="どこにもない言葉").claims == []


def test_the_minute_s_quota_empties_as_time_passes_and_the_day_s_does_not(history):
    seq = seq_of("model.called")
    at = time_at(history, seq)
    now, later = (model_use(history, seq, at + timedelta(seconds=after)).quota for after in (0, 61))
    assert (now.last_minute, now.per_minute, later.last_minute, later.session, later.per_day) == (1, 15, 0, 1, 500)
    assert model_use(history, seq, at).recent[0].took_ms is None


def test_ages_grow_with_the_clock_only_while_the_session_is_open(history):
    later, last = VIRTUAL_START + timedelta(days=1), len(history.records)
    assert (time_at(history, 5, later), time_at(history, last, later)) == (later, history.records[-1].at)


@pytest.mark.parametrize("days", [0.125, 30])
def test_a_plot_has_a_bounded_number_of_steps_at_any_length(days):
    first = recorded_show()[0]
    history = index.begin(first)
    index.evolve(history, Record(2, first.at + timedelta(days=days), SessionFaulted(service="tts", reason="")))
    plot = latencies(history, 2)
    assert MAX_POINTS / 3 < plot.seconds / plot.step_s < MAX_POINTS


@pytest.mark.parametrize(
    ("event", "kind"),
    [
        (ModelAnswered(turn="t1", model="gemini:x", role="writer", failure="the cause"), "model"),
        (voiced("t1-1-1", engine_failure="the cause"), "voice_engine"),
        (LineHeld(line="t1-1-1", kind="failed", reason="the cause"), "voice_failed"),
        (LineHeld(line="t1-1-1", kind="held", reason="the cause"), "held"),
        (JobFailed(job="j", kind="search", about="t1", attempt=3, reason="the cause", final=True), "job"),
        (SessionFaulted(service="tts", reason="the cause"), "fault"),
    ],
)
def test_a_trouble_names_its_cause(event, kind):
    trouble = trouble_in(Record(2, VIRTUAL_START, event))
    assert trouble.kind == kind
    assert trouble.reason.endswith("the cause")


def test_troubles_are_counted_up_to_the_record_with_the_latest_kind_first(history):
    assert moment(history, 5, VIRTUAL_START).troubles == []
    troubles = moment(history, len(history.records), VIRTUAL_START).troubles
    assert [each.last.kind for each in troubles][:2] == ["no_player", "composer"]
    assert troubles[0].count == report(recorded_show()).lines.unheard_by_reason["no_player"]
