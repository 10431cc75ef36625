"""Turns that are prepared while another plays, through every service."""

from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sonna.director import ahead
from sonna.events.ledger import Ledger
from sonna.events.reveal import view as game
from sonna.events.reveal.reveal import reveal
from sonna.gateway import feed
from sonna.gateway.view import VIEW
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Scenario
from sonna.reports.message import message_report
from sonna.reports.session import report
from sonna.reports.text import session_text
from tests.support.given import folded

RED, BLUE = "メロスの帽子は赤いんだよ。", "メロスの帽子は青いんだよ。"
LONG = "その話なら、朝まででも付き合うから、ゆっくり聞かせてほしいな。"
FIRST, SECOND = {"post": "メロスの服装が好き", "by": "はる"}, {"post": "帽子は何色？", "by": "そら", "label": "second"}
PLAYING = {"until": "playing"}
KEEPS_PROMPTS = [{"that": "It is asked", "turns": {"to": "second", "pick": "last"}, "prompt_has": "帽子"}]


def run(home, **scenario):
    result = rehearse(Scenario.model_validate({"id": "ahead"} | scenario), home, Condition(silent=True))
    assert result.broken == []
    return result.evidence


def merosu(home, *writer, then=()):
    steps = [FIRST, PLAYING, SECOND, *then, {"until": "idle"}]
    return run(home, work="hashire-merosu", writer=list(writer), steps=steps, expect=KEEPS_PROMPTS)


def test_a_slow_writer_leaves_no_gap_and_the_report_says_where_the_time_went(home):
    steps = [FIRST, PLAYING, SECOND, {"wait": 0.01}, {"post": "", "gift": 500}, {"until": "idle"}]
    evidence = run(home, writer=[{"delay_s": 2, "says": [LONG], "cause": "message", "times": 9}], steps=steps)
    assert max((later.began - earlier.ended).total_seconds() for earlier, later in pairwise(evidence.plays)) < 0.01
    assert "Prepared ahead             3: 2 opened, 1 discarded (overtaken 1)" in session_text(report(evidence.records))
    assert report(evidence.records).model.calls == 3
    spent = message_report(evidence.records, evidence.marks["second"].id)
    assert round(spent.spent.model_ms) == 2000
    assert abs(sum(ms or 0 for _, ms in spent.spent) - spent.total_ms) < 1


def test_a_prepared_turn_is_written_on_the_whole_present_one_and_checked_against_its_claims(home):
    evidence = merosu(home, {"about": "服装", "says": [LONG, RED]}, {"about": "何色", "says": [BLUE]})
    first, second = list(evidence.talk.turns.values())[:2]
    assert second.after == first.id
    assert f"{LONG}{RED}" in evidence.prompts[second.id][0]
    assert "赤" in second.lines[0].rejection
    assert second.drafts_ended.keys() >= {2}
    assert second.heard_text


def test_a_discarded_lie_is_in_no_prompt_stream_or_reveal_and_may_be_contradicted(home):
    writer = {"about": "服装", "says": [LONG]}, {"about": "何色", "says": [RED]}, {"about": "何色", "says": [BLUE]}
    evidence = merosu(home, *writer, then=[{"until": "prepared"}, {"wait": 1}, {"cue": "stop"}])
    [discarded] = evidence.talk.discarded.values()
    assert [(line.text, bool(line.claims and line.voiced)) for line in discarded.lines] == [(RED, True)]
    assert [turn.heard_text for turn in evidence.talk.messages[evidence.marks["second"].id].turns][:1] == [BLUE]
    assert not any(RED in prompt for prompts in evidence.prompts.values() for prompt in prompts)
    view = folded(VIEW, evidence.records)
    stream = "".join(shown.model_dump_json() for item in view.feed if (shown := feed.show(view.game, item)))
    for shown in (stream, reveal(game.fold(evidence.records)).model_dump_json()):
        assert BLUE in shown
        assert RED not in shown
        assert f'"{discarded.id}' not in shown


@pytest.mark.parametrize(
    ("owner", "name", "upset", "that"),
    [
        (
            ahead,
            "_why_outdated",
            {"player": "stops"},
            "A prepared turn opens only after the one before it was heard whole",
        ),
        (Ledger, "remove", {"cue": "stop"}, "A discarded turn reaches nobody and binds nothing"),
    ],
)
def test_an_invariant_breaks_with_the_rule_that_it_guards(home, monkeypatch, owner, name, upset, that):
    monkeypatch.setattr(owner, name, lambda *arguments: None)
    writer = [{"about": "服装", "says": [LONG]}, {"about": "何色", "says": [RED]}]
    steps = [FIRST, PLAYING, SECOND, {"wait": 4}, upset, {"until": "idle"}]
    scenario = Scenario.model_validate({"id": "ahead", "work": "hashire-merosu", "writer": writer, "steps": steps})
    assert that in [outcome.that for outcome in rehearse(scenario, home, Condition(silent=True)).broken]


TEXTS = [
    "こんにちは",
    "なんでメロスは走ったの？",
    "山賊のとこ、好き",
    "本当に？",
    "違うよ、それは妹だよ",
    "草",
    "ダウト",
]
POSTS = st.fixed_dictionaries({"post": st.sampled_from(TEXTS), "by": st.sampled_from(["はる", "そら", "うみ"])})
UPSETS = st.sampled_from(
    [
        *({"cue": kind} for kind in ("stop", "pause", "mute")),
        *({"cue": kind, "text": text} for kind, text in (("card", "水を飲んで"), ("ban", "そら"), ("jump", "後半"))),
        *({"player": state} for state in ("stops", "muted", "absent")),
        {"post": "", "gift": 500, "by": "うみ"},
        {"say": "ここだけの相談なんだけど", "by": "そら", "private": True},
        {"wait": 3},
    ]
)
ROUNDS = st.tuples(st.lists(POSTS, min_size=1, max_size=3), st.sampled_from([0.3, 1, 2.5, 6]), UPSETS)
GOES_ON = [{"wait": 1}, {"cue": "resume"}, {"cue": "unmute"}, {"player": "plays"}, {"wait": 2}]


@settings(max_examples=10)
@given(
    st.sampled_from(["live", "live", "chat"]), st.sampled_from([0, 0.8, 4]), st.lists(ROUNDS, min_size=2, max_size=4)
)
@example("live", 0.8, [([{"post": text} for text in TEXTS[:3]], 2.5, {"cue": "stop"})])
def test_every_invariant_holds_and_the_log_replays_whatever_interrupts(home, mode, delay_s, rounds):
    steps = [step for posts, wait, upset in rounds for step in (*posts, {"wait": wait}, upset, *GOES_ON)]
    script = {"script": "# 前半\n- 王の話\n> みんなは好き？\n# 後半\n- 妹の話\n- 山賊の話"}
    if mode == "chat":
        script, steps = {}, [step for step in steps if step.get("cue") != "jump"]
    writer = [{"delay_s": delay_s, "times": 99}]
    evidence = run(home, mode=mode, work="hashire-merosu", writer=writer, steps=steps, **script)
    assert evidence.talk.prepared is None
