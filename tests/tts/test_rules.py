import pytest

from sonna.events.audio import LineHeld
from sonna.events.drafts import DraftEnded
from sonna.events.jobs import JobFailed
from sonna.events.sessions import RevealRequested
from sonna.events.turns import TurnCancelled, TurnDiscarded, TurnPrepared
from sonna.events.verdicts import LineRejected
from sonna.tts.rules import RULES
from tests.support.given import Given
from tests.support.lines import drafted, opened, voiced

A, B = "t1-1-1", "t1-1-2"


def drafting(voice=True, **turn):
    return Given(RULES, opened("t1", **turn), drafted(A), drafted(B), voice=voice)


def wanted(show):
    return [(job.about, job.request().first) for job in show.jobs()]


def test_lines_are_voiced_in_order_as_soon_as_they_are_drafted():
    show = drafting()
    assert wanted(show) == [(A, True)]
    assert wanted(show.add(voiced(A))) == [(B, False)]
    assert wanted(show.add(voiced(B))) == []


def preparing(engine):
    ahead = TurnPrepared(turn="t1", after="t0", opening=opened("t1"))
    return Given(RULES, ahead, drafted(A), voice=True, voice_engine=engine)


def test_a_prepared_turn_is_voiced_until_it_is_discarded():
    assert wanted(preparing("voicevox")) == [(A, True)]
    assert wanted(preparing("voicevox").add(TurnDiscarded(turn="t1", reason="cue"))) == []


def test_a_paid_voice_waits_for_a_prepared_turn_to_open():
    assert wanted(preparing("gemini")) == []
    assert wanted(preparing("gemini").add(opened("t1"))) == [(A, True)]


def test_text_sessions_and_private_answers_are_never_voiced():
    assert wanted(drafting(voice=False)) == wanted(drafting(private_to="v1")) == []


@pytest.mark.parametrize(
    "event",
    [
        TurnCancelled(turn="t1", reason="stop"),
        LineRejected(line=A, reason="矛盾"),
        DraftEnded(turn="t1", draft=1, outcome="late"),
        RevealRequested(),
    ],
)
def test_d14_synthesis_stops_for_a_line_that_will_not_be_played(event):
    assert wanted(drafting().add(event)) == []


def test_d10_a_voice_that_hangs_ends_as_a_failure_and_the_next_line_goes_on():
    late = {"job": f"voice:{A}", "kind": "voice", "about": A, "reason": "late", "late": True}
    show = drafting().add(JobFailed(attempt=1, final=False, **late))
    assert show.decide() == []
    show.add(JobFailed(attempt=2, final=True, **late))
    assert show.decide() == [LineHeld(line=A, kind="failed", reason="the voice did not come in time")]
    assert wanted(show) == [(B, True)]
