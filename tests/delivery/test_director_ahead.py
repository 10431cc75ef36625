"""Late reports, where the director reads the log before a delivery in another process does."""

import pytest

from sonna.delivery.rules import RULES
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected
from sonna.events.sessions import RevealRequested
from tests.support.directing import chat
from tests.support.given import folded
from tests.support.lines import reported

LIE = "太郎は石を置いたの。"


def deliver(session):
    """Delivery catches up with the log, and then the director does."""
    while not session.talk.closed and (events := RULES.decide(folded(RULES, session.records), session.now)):
        session.add(*events)
    return session.settle()


def released(*, voice):
    session = chat(voice=voice)
    session.post("川のとこ、好き")
    [line] = session.write(LIE, truth="lie")
    return deliver(session.voice(line) if voice else session), line


def unreported(*, voice, started=False):
    """A chat whose one line was settled as unheard."""
    session, line = released(voice=voice)
    if started:
        session.add(reported(line, "started", player="obs"))
    deliver(session.wait(5) if voice else session.add(MessagePosted(message="next", text="ふーん")))
    assert session.talk.lines[line].settled.state == "unheard"
    return session, line


def is_revealed(session, line):
    deliver(session.settle())
    assert session.talk.closed
    return session.talk.lines[line].heard_text == LIE


@pytest.mark.parametrize("voice", [False, True])
@pytest.mark.parametrize("reports_first", [False, True])
def test_a_line_that_is_reported_as_the_reveal_is_asked_for_is_in_it(voice, reports_first):
    session, line = unreported(voice=voice)
    reports = [reported(line, "started"), reported(line, "finished")]
    session.add(*([*reports, RevealRequested()] if reports_first else [RevealRequested(), *reports]))
    assert is_revealed(session, line)


@pytest.mark.parametrize(("away_s", "then_s"), [(0, 10), (60, 0)])
def test_so_is_a_lost_players_line_though_the_wait_for_it_has_run_out(away_s, then_s):
    session, line = unreported(voice=True, started=True)
    session.pass_time(away_s).add(RevealRequested()).wait(then_s).add(reported(line, "finished", player="obs"))
    assert is_revealed(session, line)


@pytest.mark.parametrize("fields", [{"player": "tab"}, {"player": "obs", "muted": True}])
def test_a_report_that_corrects_nothing_does_not_hold_the_reveal_up(fields):
    session, line = unreported(voice=True, started=True)
    session.pass_time(60).add(RevealRequested(), reported(line, "finished", **fields)).settle()
    assert session.talk.closed
    assert not session.events(LineCorrected.type)


def test_a_turn_is_not_closed_as_unheard_once_its_line_has_been_reported():
    session, line = unreported(voice=True, started=True)
    deliver(session.wait(20).add(reported(line, "finished", player="obs")).settle())
    assert session.events("turn.closed")[0].outcome == "spoken"
