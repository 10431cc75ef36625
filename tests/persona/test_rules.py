from datetime import timedelta

import pytest

from sonna.events.drafts import DraftEnded, LineDrafted, TurnWritten
from sonna.events.jobs import JobFailed
from sonna.events.turns import TurnCancelled
from sonna.events.verdicts import LineApproved, LineRejected
from tests.persona.stage import Stage


def ended(stage, draft=1, **fields):
    return stage.add(DraftEnded(turn=stage.turn, draft=draft, **fields))


def lose(stage, late=True):
    job = stage.job
    failed = JobFailed(job=job.key, kind=job.kind, about=job.about, attempt=1, reason="gone", late=late, final=True)
    return stage.add(failed).decide()


def test_a_turn_is_written_once_its_draft_has_ended_and_every_line_is_approved():
    stage = ended(Stage().open().draft("一。", "二。")).add(LineApproved(line="t1-1-1"))
    assert (stage.decide(), stage.jobs()) == ([], [])
    assert stage.add(LineApproved(line="t1-1-2")).decide() == [TurnWritten(turn="t1")]


def test_a_rejection_has_the_rest_written_again_once_with_the_reason_and_then_a_hedge():
    stage = Stage().open().draft("峠だね。", "傘は青いの。")
    stage.add(LineApproved(line="t1-1-1"), LineRejected(line="t1-1-2", reason="赤いと言った。"))
    assert stage.order.brief.approved == ("峠だね。",)
    assert "赤いと言った。" in stage.prompt
    stage.draft("傘は黒いの。", number=2).add(LineRejected(line="t1-2-1", reason="赤いと言った。"))
    assert stage.job.kind == "hedge"
    ended(stage.draft("どうだったかな。", number=3), 3).add(LineApproved(line="t1-3-1"))
    assert stage.decide() == [TurnWritten(turn="t1", hedged=True)]


def test_a_silence_that_is_rejected_twice_stays_silent():
    stage = Stage().open(None, cause="silence")
    for draft in (1, 2):
        stage.draft("傘は青いの。", number=draft).add(LineRejected(line=f"t1-{draft}-1", reason="矛盾"))
    assert stage.decide() == [TurnWritten(turn="t1")]


@pytest.mark.parametrize("cause", ["message", "gift", "theory", "card", "guest", "game", "script", "silence"])
@pytest.mark.parametrize(("budget_s", "cut_s"), [(25, 20), (9, 4), (8.9, 8.9)])
def test_a_first_attempt_leaves_five_seconds_whenever_nine_remain(cause, budget_s, cut_s):
    stage = Stage().open(cause=cause, budget_s=budget_s)
    assert stage.job.until == stage.now + timedelta(seconds=cut_s)


def test_a_late_model_gets_a_second_attempt_and_no_third():
    stage = ended(Stage().open().wait(10), outcome="late", transient=True)
    assert (stage.job.kind, stage.job.until) == ("write", stage.now + timedelta(seconds=5))
    ended(stage.wait(1), 2, outcome="failed", reason="the server failed", transient=True)
    assert (stage.job.kind, stage.order.plan.fallback) == ("compose", "the server failed")


def test_a_failure_that_will_not_pass_goes_straight_to_the_composer():
    stage = ended(Stage().open(), outcome="failed", reason="the server refused the key")
    assert (stage.job.kind, stage.order.plan.fallback) == ("compose", "the server refused the key")


def test_the_composer_writes_when_the_quota_is_being_saved():
    assert Stage().open(use_model=False).order.plan.fallback == "the quota is being saved"


def test_without_a_model_the_composer_is_no_fallback():
    stage = Stage("offline").open()
    assert (stage.job.kind, stage.order.plan.fallback) == ("compose", None)


def test_after_a_crash_the_composer_goes_on_from_the_approved_lines():
    stage = Stage().open().draft("峠だね。", "傘は").add(LineApproved(line="t1-1-1")).wait(3600)
    assert [(event.type, event.outcome) for event in lose(stage)] == [("draft.ended", "late")]
    assert (stage.job.kind, stage.order.brief.approved, stage.order.brief.draft) == ("compose", ("峠だね。",), 2)
    assert ended(stage, 2).decide() == [TurnWritten(turn="t1")]


def test_a_turn_ends_even_when_every_writer_fails():
    stage = Stage().open()
    kinds = []
    while stage.jobs():
        kinds.append(stage.job.kind)
        decided = lose(stage, late=False)
    assert (kinds, decided[-1]) == (["write", "compose", "hedge"], TurnWritten(turn="t1"))


def test_a_cancelled_turn_wants_no_job_and_is_never_written():
    stage = Stage().open().add(TurnCancelled(turn="t1", reason="stop"))
    assert (stage.jobs(), stage.decide()) == ([], [])


def test_fixed_lines_are_read_as_they_are_by_no_writer():
    stage = Stage().open(None, cause="script", fixed=("**開演**です。どうぞ。", "海と山、どっち？"))
    assert stage.jobs() == []
    decided = stage.decide()
    lines = [(event.text, event.writer) for event in decided if isinstance(event, LineDrafted)]
    assert lines == [("**開演**です。どうぞ。", "script"), ("海と山、どっち？", "script")]
    assert [event.asks_audience for event in decided if event.type == "line.declared"] == [False, True]


def test_a_job_names_its_prompt_by_a_digest_that_follows_the_prompt():
    digests = [Stage().open(text).job.digest() for text in ("峠", "峠", "川")]
    assert digests[0] == digests[1] != digests[2]
