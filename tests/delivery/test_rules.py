import pytest

from sonna.delivery.rules import RULES
from sonna.events.audio import LineHeld
from sonna.events.drafts import TurnWritten
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineReleased
from sonna.events.sessions import RevealRequested
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled
from tests.support.given import Given
from tests.support.lines import TEXT, approved, drafted, opened, reported, said, voiced

A, B, C, NEXT = "t1-1-1", "t1-1-2", "t1-1-3", "t2-1-1"
STOP = TurnCancelled(turn="t1", reason="stop")


def on_air(count=1):
    show = Given(RULES, *said("t1", count), voice=True)
    assert show.decide() == [LineReleased(line=A)]
    return show


def in_text(*events, **session):
    chat = Given(RULES, *events, **session)
    assert chat.decide() == [LineReleased(line=A)]
    return chat


def outcome(show, line=A):
    show.decide()
    settled = show.state.view.lines[line].settled
    return settled and (settled.state, settled.heard_chars, settled.reason)


def released(show):
    show.decide()
    return [record.event.line for record in show.records if isinstance(record.event, LineReleased)]


HEARD = ("heard", len(TEXT), None)


def test_a_line_is_released_only_once_it_is_both_voiced_and_approved():
    for first, second in ((voiced, approved), (approved, voiced)):
        show = Given(RULES, opened("t1"), drafted(A), first(A), voice=True)
        assert released(show) == []
        assert released(show.add(second(A))) == [A]


def test_a_line_is_released_when_the_one_before_it_is_settled():
    show = on_air(2).add(reported(A, "started"))
    assert released(show) == [A]
    assert released(show.add(reported(A, "finished"))) == [A, B]
    assert outcome(show) == HEARD


def test_a_later_line_never_overtakes_one_whose_audio_is_slow():
    show = Given(RULES, opened("t1"), drafted(A), drafted(B), approved(A), approved(B), voiced(B), voice=True)
    assert released(show) == []
    assert released(show.add(voiced(A))) == [A]


def test_a_turn_keeps_the_floor_until_it_is_written():
    show = Given(RULES, opened("t1"), *said("t2"), voice=True)
    assert released(show) == []
    assert released(show.add(TurnWritten(turn="t1"))) == [NEXT]


@pytest.mark.parametrize("position_ms", [100, 199, 450, 1099])
def test_d06_a_cut_line_is_heard_as_an_exact_prefix(position_ms):
    show = on_air().add(reported(A, "started"), reported(A, "stopped", position_ms)).wait(2)
    assert outcome(show) == ("partial", position_ms // 100, "cancelled")
    assert show.state.view.lines[A].heard_text == TEXT[: position_ms // 100]


@pytest.mark.parametrize(("position_ms", "claims"), [(999, 0), (1000, 1)])
def test_a_claim_counts_when_its_whole_quote_was_heard(position_ms, claims):
    show = on_air().add(reported(A, "stopped", position_ms))
    show.wait(2).decide()
    assert len(show.state.view.ledger.entries) == claims


def test_d07_a_stop_at_zero_leaves_nothing_heard_and_no_claim():
    show = on_air(3).add(reported(A, "started"), STOP, reported(A, "stopped", 0)).wait(2)
    assert [outcome(show, line) for line in (A, B, C)] == [("unheard", 0, "cancelled")] * 3
    assert released(show) == [A]
    assert not show.state.view.ledger.entries


def test_d08_a_stop_after_the_first_of_three_lines_leaves_only_that_in_history():
    show = on_air(3).add(reported(A, "finished"))
    show.decide()
    show.add(STOP).wait(2).decide()
    assert show.state.view.turns["t1"].heard_text == TEXT
    assert not show.state.view.open_lines


def test_d09_the_rest_is_unheard_when_the_session_ends_during_playback():
    show = on_air(2).add(reported(A, "started"), RevealRequested())
    assert outcome(show, B) == ("unheard", 0, "cancelled")
    show.wait(0.1).add(reported(A, "stopped", 300)).wait(1.9)
    assert outcome(show) == ("partial", 3, "cancelled")


@pytest.mark.parametrize("kind", ["held", "failed"])
def test_d10_a_line_without_audio_is_unheard_and_the_show_goes_on(kind):
    lines = [drafted(A), drafted(B), LineHeld(line=A, kind=kind, reason="no audio"), voiced(B)]
    show = Given(RULES, opened("t1"), *lines, approved(A), approved(B), voice=True)
    assert outcome(show) == ("unheard", 0, kind)
    assert released(show) == [B]


def test_d10_the_show_goes_on_when_no_tts_service_answers_at_all():
    show = Given(RULES, *said("t1", voice=False), *said("t2"), voice=True)
    show.now = RULES.wake_at(show.state)
    assert outcome(show) == ("unheard", 0, "failed")
    assert released(show) == [NEXT]


@pytest.mark.parametrize("stop", [STOP, reported(A, "stopped", 500), RevealRequested()])
def test_d11_a_finish_that_a_stop_overtook_still_counts(stop):
    show = on_air().add(reported(A, "started")).wait(1).add(stop).wait(1.9)
    assert outcome(show) is None
    assert show.state.view.ledger.entries
    assert outcome(show.add(reported(A, "finished"))) == HEARD


def test_d12_repeated_and_reordered_reports_give_one_final_state():
    show = on_air()
    for state in ("finished", "started", "finished", "stopped"):
        show.add(reported(A, state, 200)).decide()
    show.wait(10).decide()
    assert [record.event.state for record in show.records if record.event.type == "line.settled"] == ["heard"]


def test_d14_a_cancelled_turns_audio_is_never_played():
    show = Given(RULES, opened("t1"), drafted(A), approved(A), STOP, *said("t2"), voice=True)
    show.decide()
    show.add(voiced(A), reported(NEXT, "finished")).wait(10)
    assert released(show) == [NEXT]
    assert outcome(show) == ("unheard", 0, "cancelled")


def test_d15_without_any_report_a_line_is_unheard_and_the_next_turn_speaks():
    show = on_air().add(*said("t2")).wait(3.099)
    assert outcome(show) is None
    assert outcome(show.wait(0.001)) == ("unheard", 0, "no_player")
    assert released(show) == [A, NEXT]


def test_a_player_that_vanishes_has_played_only_what_it_reported():
    assert outcome(on_air().add(reported(A, "started")).wait(4)) == ("unheard", 0, "no_player")
    progressed = on_air().add(reported(A, "started", 0), reported(A, "started", 500))
    assert outcome(progressed.wait(4)) == ("partial", 5, "no_player")


def test_a_late_start_moves_the_expected_end():
    show = on_air().wait(3).add(reported(A, "started")).wait(3)
    assert outcome(show) is None
    assert outcome(show.add(reported(A, "finished"))) == HEARD


def test_the_rest_of_a_turn_is_dropped_after_a_partial_line():
    show = on_air(2).add(reported(A, "stopped", 300), *said("t2")).wait(2)
    assert outcome(show, B) == ("unheard", 0, "cancelled")
    assert released(show) == [A, NEXT]


def test_only_the_first_player_to_start_unmuted_counts():
    show = on_air().add(reported(A, "started", player="preview", muted=True), reported(A, "started", player="obs"))
    show.add(reported(A, "started", player="tab"), reported(A, "finished", player="tab"))
    assert outcome(show.add(reported(A, "finished", player="preview", muted=True))) is None
    assert outcome(show.add(reported(A, "stopped", 400, player="obs")).wait(2)) == ("partial", 4, "cancelled")


@pytest.mark.parametrize(("at_start", "at_end"), [(True, True), (True, False), (False, True)])
def test_a_line_played_muted_at_either_end_is_unheard(at_start, at_end):
    show = on_air().add(reported(A, "started", muted=at_start), reported(A, "finished", muted=at_end))
    assert outcome(show.wait(2)) == ("unheard", 0, "muted")


def test_the_operators_mute_cuts_the_line_and_releases_nothing_until_unmute():
    show = on_air(3).add(reported(A, "started")).wait(0.5).add(CuePosted(cue="c1", kind="mute"))
    assert outcome(show.wait(0.6).add(reported(A, "finished")).wait(1.4)) == ("partial", 5, "muted")
    assert outcome(show, B) is None
    assert outcome(show.wait(1.1), B) == ("unheard", 0, "muted")
    assert released(show.add(CuePosted(cue="c2", kind="unmute"))) == [A, C]


def test_a_report_on_a_line_that_is_not_released_proves_nothing():
    show = on_air(2).add(reported(B, "finished"), reported("no-such-line", "finished"), reported(A, "finished"))
    assert outcome(show, B) is None


def test_a_text_line_stays_open_until_it_is_confirmed():
    chat = in_text(*said("t1", voice=False)).wait(86_400)
    assert outcome(chat) is None
    assert outcome(chat.add(reported(A, "finished"))) == HEARD


@pytest.mark.parametrize("event", [MessagePosted(message="m2", text="それで？"), RevealRequested()])
def test_an_unconfirmed_text_line_is_unheard_at_the_next_message_or_the_reveal(event):
    assert outcome(in_text(*said("t1", voice=False)).add(event)) == ("unheard", 0, "no_player")


@pytest.mark.parametrize(("collected", "mode"), [(True, "chat"), (False, "live")])
def test_a_confirmation_on_its_way_is_not_overtaken_by_the_next_message(collected, mode):
    message = MessagePosted(message="m1", text="ねえ", collected=collected)
    chat = in_text(message, *said("t1", voice=False, reply_to=("m1",)), mode=mode)
    assert outcome(chat.add(MessagePosted(message="m2", text="それで？")).wait(1.9)) is None
    assert outcome(chat.add(reported(A, "finished"))) == HEARD


def test_a_private_answer_is_text_and_waits_for_no_voice():
    show = on_air().add(*said("t2", voice=False, private_to="v1"))
    assert released(show) == [A, NEXT]
    assert outcome(show.add(reported(NEXT, "finished")), NEXT) == HEARD
