"""Whatever the audience, the operator, the writer and the player do, in whatever order."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.director.audience import thanks_heard
from sonna.events.playback import LineReleased
from sonna.events.sessions import RevealRequested
from sonna.events.show import Show
from tests.support.directing import WORK, Directing

pytestmark = pytest.mark.slow

SHOW = Show(
    script="# 前半\n> 海と山、どっち？\n\n- 紅茶\n# 後半\n> 一つめ。二つめ。",
    planned_minutes=3,
    blocked_words=("禁句",),
)
TEXTS = ["こんにちは", "草", "え？", "なんで？", "本当に？", "海", "違うよ", "ダウト", "ダウト1", "禁句"]
CUES = [
    *[(kind, "") for kind in ("stop", "pause", "resume", "mute", "unmute", "card", "skip")],
    *[(kind, "後半") for kind in ("card", "guest", "game", "jump", "character")],
    *[("character", "toshio"), ("extend", "1"), ("delete", "m1"), ("delete", "m2"), ("ban", "a"), ("unban", "a")],
]
FATES = ["heard", "heard", "heard", "partial", "held", "no_player", "unwritten"]
ACTS = (
    st.tuples(
        st.just("post"), st.sampled_from(TEXTS), st.sampled_from("ab"), st.sampled_from(["", "", "gift", "private"])
    )
    | st.tuples(st.just("cue"), st.sampled_from(CUES))
    | st.tuples(st.just("wait"), st.sampled_from([1, 5, 25, 70]))
    | st.tuples(st.just("go_on"), st.sampled_from(FATES))
    | st.tuples(st.just("go_on"), st.just("heard"))
    | st.tuples(st.just("begin"))
)


def go_on(session, fate):
    """Settles the next line, or else writes the next turn."""
    if line := next(iter(session.talk.open_lines.values()), None):
        if not line.turn.active or fate in ("held", "no_player", "unwritten"):
            session.lose(line.id, "held" if fate == "held" else "no_player")
        else:
            session.play(line.id, chars=2 if fate == "partial" else None)
    elif session.turn:
        session.write(*[] if fate == "unwritten" else session.turn.fixed or ["ありがとう。"], truth="lie")


def begin(session):
    """Has the open turn written, voiced and playing, and then writes the turn that is prepared meanwhile."""
    for _ in range(2):
        if turn := next((turn for turn in session.talk.turns_under_way() if not turn.written), None):
            lines = session.write(*turn.opened.fixed or ["ありがとう。"], truth="lie", turn=turn.id)
            if session.talk.started.voice and turn.visible_to(None):
                session.voice(*lines)
        if (line := next(iter(session.talk.open_lines.values()), None)) and line.turn.active and not line.released_at:
            session.add(LineReleased(line=line.id)).settle()


@settings(max_examples=150)
@given(st.sampled_from(["live", "live", "chat"]), st.booleans(), st.lists(ACTS, min_size=15, max_size=50))
def test_one_public_turn_is_open_at_a_time_and_everything_is_settled_once(mode, voice, acts):
    session = Directing(mode=mode, voice=voice, work=WORK, show=SHOW)
    for act in acts:
        match act:
            case "post", text, viewer, kind:
                session.post(text, viewer, gift=100 if kind == "gift" else None, private=kind == "private")
            case "cue", (kind, text):
                session.cue(kind, text)
            case "wait", seconds:
                session.pass_time(seconds)
            case "go_on", fate:
                go_on(session, fate)
            case ("begin",):
                begin(session)
        assert sum(turn.visible_to(None) for turn in session.talk.open_turns.values()) <= 1
    session.add(RevealRequested()).settle()
    while session.talk.open_lines:
        go_on(session, "no_player")
    assert session.talk.closed
    ended = [*session.talk.discarded, *(turn.id for turn in session.talk.turns.values() if turn.after)]
    assert sorted(ended) == sorted(event.turn for event in session.events("turn.prepared"))
    assert Counter(event.message for event in session.events("message.settled")) == Counter(list(session.talk.messages))
    assert sorted(e.cue for e in session.events("cue.settled")) == sorted(e.cue for e in session.events("cue.posted"))
    for message in session.talk.messages.values():
        if message.posted.gift and mode == "live":
            assert sum(map(thanks_heard, message.turns)) <= 1
            assert message.settled.outcome != "expired" or message.settled.reason == "reveal"
