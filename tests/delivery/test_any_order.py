"""Whatever players, the operator and crashes do, and in whatever order."""

from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.delivery.absence import PLAYER_WAIT
from sonna.delivery.rules import RULES
from sonna.events.audio import LineHeld
from sonna.events.drafts import TurnWritten
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, PlaybackReported
from sonna.events.sessions import RevealRequested
from sonna.events.show import CuePosted, StageOpened
from sonna.events.turns import TurnCancelled
from tests.support.given import Given
from tests.support.lines import TEXT, approved, drafted, opened, reported, voiced

pytestmark = pytest.mark.slow

TURNS = ("t1", "t2")
LINES = [f"{turn}-1-{number}" for turn in TURNS for number in (1, 2, 3)]

reports = st.builds(
    reported,
    st.sampled_from(LINES),
    st.sampled_from(["started", "finished", "stopped"]),
    st.none() | st.integers(0, 1500),
    muted=st.sampled_from([False, False, False, True]),
    player=st.sampled_from([None, "obs", "obs", "tab"]),
)
upsets = st.sampled_from(
    [
        *(TurnCancelled(turn=turn, reason="stop") for turn in TURNS),
        *(CuePosted(cue="c", kind=kind) for kind in ("mute", "unmute")),
        MessagePosted(message="m", text="ねえ"),
        RevealRequested(),
        StageOpened(),
        "crash",
    ]
)
steps = st.tuples(
    st.one_of(reports, reports.map(lambda report: ("to the open line", report)), st.just("write"), upsets),
    st.sampled_from([0, 0, 0.3, 1.2, 2.5]),
    st.booleans(),
)


def writing(held):
    for turn in TURNS:
        for line in (line for line in LINES if line.startswith(turn)):
            audio = LineHeld(line=line, kind="held", reason="silent") if line in held else voiced(line)
            yield [drafted(line), approved(line)]
            yield [audio]
        yield [TurnWritten(turn=turn)]


@settings(max_examples=300)
@given(st.lists(steps, max_size=40), st.integers(0, 14), st.sets(st.sampled_from(LINES), max_size=1), st.booleans())
def test_every_line_ends_in_one_state_with_a_prefix_that_a_player_reported(steps, head_start, held, voice):
    show = Given(RULES, *map(opened, TURNS), voice=voice)
    to_write = writing(held)
    for step, pause, decides in [("write", 0, True)] * head_start + steps + [("write", 0, True)] * 14:
        match step:
            case "write":
                show.add(*next(to_write, []))
            case "crash":
                show.restart()
            case (_, report):
                show.add(report.model_copy(update={"line": next(iter(show.state.view.open_lines), report.line)}))
            case _:
                show.add(step)
        show.wait(pause)
        if decides:
            show.decide()
    if not voice:
        show.add(RevealRequested())
    while due := RULES.wake_at(show.state):
        assert due <= show.now + PLAYER_WAIT + timedelta(seconds=4)
        show.now = max(show.now, due)
        assert show.decide()

    events = [record.event for record in show.records]
    settlements = [event for event in events if isinstance(event, LineSettled)]
    assert sorted(event.line for event in settlements) == LINES
    order = [event.line for event in events if isinstance(event, LineReleased)]
    assert order == sorted(set(order))

    on_air, aired, proven, heard = set(), set(), dict.fromkeys(LINES, 0), {}
    for event in events:
        if isinstance(event, LineReleased):
            assert not (voice and on_air), "two voices at once"
            on_air.add(event.line)
            aired.add(event.line)
        elif isinstance(event, PlaybackReported) and event.line in aired and not event.muted:
            chars = len(TEXT) if event.state == "finished" else (event.position_ms or 0) // 100
            proven[event.line] = max(proven[event.line], chars)
        elif isinstance(event, LineSettled | LineCorrected):
            on_air.discard(event.line)
            assert event.heard_chars > heard.get(event.line, -1)
            heard[event.line] = event.heard_chars
            line = show.state.view.lines[event.line]
            assert TEXT.startswith(line.heard_text)
            assert event.heard_chars <= min(proven[event.line], len(TEXT))
            assert event.state == {0: "unheard", len(TEXT): "heard"}.get(event.heard_chars, "partial")
            assert (event.reason is None) == (event.state == "heard")
    numbered = sorted(entry.line for entry in show.state.view.ledger.numbered)
    assert numbered == [line for line in LINES if heard[line] >= len(TEXT) - 1]
    assert len(show.state.view.ledger.entries) == len(numbered)
