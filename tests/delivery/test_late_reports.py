import pytest

from sonna.delivery.rules import RULES
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, PlayerLost, PlayerReturned
from sonna.events.show import CuePosted, StageOpened
from sonna.events.turns import TurnClosed
from tests.delivery.test_rules import HEARD, NEXT, STOP, A, B, in_text, on_air, outcome, released
from tests.support.given import Given
from tests.support.lines import TEXT, reported, said


def cut_off(count=1):
    """A show whose player started its first line, and was not heard from again."""
    show = on_air(count).add(reported(A, "started", player="obs")).wait(4)
    assert outcome(show) == ("unheard", 0, "no_player")
    assert isinstance(show.records[-1].event, PlayerLost)
    return show


def test_a_late_finish_corrects_the_line_and_its_claim_gets_a_number():
    show = cut_off().wait(3600).add(reported(A, "finished", player="obs"))
    corrected = LineCorrected(line=A, state="heard", heard_chars=len(TEXT), heard_ms=1100)
    assert show.decide() == [corrected, PlayerReturned()]
    [entry] = show.state.view.ledger.numbered
    assert (entry.number, entry.heard, show.state.view.ledger.bearing_on(entry.claim)) == (1, True, [entry])


def test_a_correction_only_adds_and_numbers_a_claim_once():
    show = cut_off()
    for state, position_ms, chars in (("started", 1000, 10), ("started", 300, 10), ("finished", None, 11)):
        assert outcome(show.add(reported(A, state, position_ms, player="obs")))[1] == chars
    assert show.add(reported(A, "stopped", 200, player="obs")).decide() == []
    assert len(show.state.view.ledger.numbered) == 1


@pytest.mark.parametrize("fields", [{"player": "tab"}, {"player": "obs", "muted": True}])
def test_only_the_player_that_started_the_line_corrects_it_and_only_unmuted(fields):
    assert outcome(cut_off().add(reported(A, "started", **fields), reported(A, "finished", **fields)))[1] == 0


def test_a_player_whose_start_was_late_too_corrects_the_line_once_that_has_come():
    show = on_air().wait(4)
    show.decide()
    assert outcome(show.add(reported(A, "finished"))) == ("unheard", 0, "no_player")
    assert outcome(show.add(reported(A, "started", 0))) == HEARD


def test_a_late_report_proves_nothing_past_the_operators_mute():
    show = on_air().add(reported(A, "started")).wait(0.5).add(CuePosted(cue="c", kind="mute")).wait(2)
    show.decide()
    assert outcome(show.add(reported(A, "finished"))) == ("partial", 5, "muted")


def test_a_text_line_that_was_shown_counts_though_the_next_message_came_first():
    chat = in_text(*said("t1", voice=False)).add(MessagePosted(message="m2", text="それで？"))
    assert outcome(chat) == ("unheard", 0, "no_player")
    assert outcome(chat.add(reported(A, "finished"))) == HEARD


def test_nothing_is_released_until_the_player_is_back_and_then_the_turn_goes_on():
    show = cut_off(2).add(*said("t2")).wait(19)
    assert (released(show), outcome(show, B)) == ([A], None)
    assert released(show.add(reported(A, "finished", player="obs"))) == [A, B]


def test_a_player_that_stays_away_is_waited_for_once():
    show = cut_off(2).add(*said("t2", 2)).wait(20)
    assert (released(show), outcome(show, B)) == ([A, NEXT], ("unheard", 0, "cancelled"))
    assert released(show.wait(4)) == [A, NEXT, "t2-1-2"]


def test_a_stream_that_opens_again_leaves_time_for_the_reports_behind_it():
    show = cut_off().add(*said("t2"), StageOpened()).wait(2.9)
    assert released(show) == [A]
    assert released(show.wait(0.1)) == [A, NEXT]


def test_a_player_is_waited_for_while_it_still_plays():
    show = cut_off().add(*said("t2"), StageOpened(), reported(A, "started", 300, player="obs")).wait(5)
    assert released(show) == [A]


@pytest.mark.parametrize(("events", "waits"), [((), True), ((STOP,), False)])
def test_a_line_that_never_reached_a_known_player_is_waited_on_unless_it_was_stopped(events, waits):
    show = on_air(2).add(reported(A, "finished"))
    show.decide()
    assert any(isinstance(event, PlayerLost) for event in show.add(*events).wait(4).decide()) == waits


def test_a_retake_is_dropped_as_soon_as_the_first_take_is_reported():
    gift = {"cause": "gift", "reply_to": ("m1",)}
    show = Given(RULES, MessagePosted(message="m1", text=""), *said("t1", **gift), voice=True, mode="live")
    show.decide()
    show.add(reported(A, "started")).wait(4).decide()
    show.wait(60).add(TurnClosed(turn="t1", outcome="unheard"), *said("t2", **gift), reported(A, "finished"))
    assert (released(show), outcome(show), outcome(show, NEXT)) == ([A], HEARD, ("unheard", 0, "cancelled"))
