"""When the next turn is prepared, and when it opens or is discarded."""

import pytest

from sonna.director.ahead import MAX_PREPARATIONS
from sonna.events.calls import ModelCalled
from sonna.events.limits import LimitChosen
from sonna.events.live.told import told_by
from sonna.events.playback import LineCorrected, LineReleased
from sonna.events.scenes import TopicKept
from sonna.events.sessions import RevealRequested
from sonna.works.spoilers import Limit
from tests.support.directing import WORK, chat, live

ASKED = "好きな飲み物は何？"
SCRIPT = "# 紅茶\n- ダージリン\n- アッサム"


def begin(session, *texts, truth=None):
    """The open turn is written and voiced, and its first line is playing."""
    lines = session.write(*texts or ("そうだね。", "寒いね。"), truth=truth)
    session.voice(*lines).add(LineReleased(line=lines[0])).settle()
    return lines


def playing(session=None, *texts):
    session = session or live()
    session.post("今日は寒いですね", "first")
    return session, begin(session, *texts)


def finish(session, lines):
    for line in lines:
        session.play(line, 3)


def prepared(session):
    return session.talk.prepared and session.talk.prepared.opened


def discards(session):
    return [event.reason for event in session.events("turn.discarded")]


def test_a_waiting_comment_is_prepared_and_opens_as_the_turn_before_it_ends():
    session, lines = playing()
    asked = session.post(ASKED)
    ahead = prepared(session)
    assert (ahead.reply_to, session.talk.prepared.after, session.turn.turn) == ((asked,), "t1", "t1")
    assert session.talk.messages[asked].turns == []
    finish(session, lines)
    assert (session.turn, prepared(session), discards(session)) == (ahead, None, [])


def test_nothing_is_prepared_until_the_present_turn_is_written_voiced_and_playing():
    session = live()
    session.post("今日は寒いですね", "first")
    session.post(ASKED)
    lines = session.write("そうだね。", "寒いね。")
    assert prepared(session.voice(lines[0]).add(LineReleased(line=lines[0])).settle()) is None
    assert prepared(session.voice(lines[1]))


def test_the_next_script_step_is_prepared_and_still_keeps_its_gap():
    session = live(SCRIPT)
    session.until_turn()
    lines = begin(session)
    ahead = prepared(session)
    assert (ahead.script_step, session.state.view.position) == (1, 0)
    finish(session, lines)
    assert session.pass_time(1.9).turn is None
    assert session.pass_time(0.1).turn == ahead


def test_a_comment_in_the_gap_goes_before_the_prepared_step():
    session = live(SCRIPT)
    session.until_turn()
    finish(session, begin(session))
    asked = session.post(ASKED)
    assert (session.turn.turn, session.turn.reply_to, discards(session)) == ("t3", (asked,), ["overtaken"])


@pytest.mark.parametrize(
    ("script", "says"), [("# 紅茶（6分）\n- ダージリン\n- アッサム", "いい香りだよ。"), (SCRIPT, "みんなは好き？")]
)
def test_a_step_that_would_not_follow_at_once_is_not_prepared(script, says):
    session = live(script)
    session.until_turn()
    begin(session, says)
    assert prepared(session) is None


def test_a_prepared_turn_knows_of_the_question_that_the_present_one_asks():
    session = live(SCRIPT)
    session.until_turn()
    begin(session, "みんなは好き？")
    session.post(ASKED)
    assert (prepared(session).situation.open_question, prepared(session).situation.may_ask) == ("みんなは好き？", False)


@pytest.mark.parametrize("start", [lambda: chat(voice=True), lambda: live(work=WORK)], ids=["chat", "show"])
def test_the_theorist_is_prepared_on_a_claim_that_is_still_to_be_heard(start):
    session = start()
    session.post("なんで太郎は帰ったの？")
    lines = begin(session, "ええとね。", "太郎は猫を拾ったんだよ。", truth="lie")
    ahead = prepared(session)
    assert (ahead.cause, ahead.speaker, ahead.builds_on) == ("theory", "toshio", f"{lines[0]}-c1")
    finish(session, lines)
    assert session.turn == ahead


def test_a_chats_next_message_discards_the_prepared_theory():
    session = chat(voice=True)
    session.post("なんで太郎は帰ったの？")
    lines = begin(session, "太郎は猫を拾ったんだよ。", truth="lie")
    session.post(ASKED)
    finish(session, lines)
    assert (discards(session), session.causes()) == (["overtaken"], ["message", "message"])


@pytest.mark.parametrize(
    ("happens", "reason"),
    [
        (lambda session, lines: session.cue("stop"), "cue"),
        (lambda session, lines: session.cue("card", "水を飲んで"), "cue"),
        (lambda session, lines: session.cue("delete", "m1"), "cue"),
        (lambda session, lines: session.cue("ban", "someone else"), "cue"),
        (lambda session, lines: session.add(LimitChosen(limit=Limit(up_to="s1"))).settle(), "limit"),
        (lambda session, lines: session.play(lines[0], 1, chars=2), "not_heard"),
        (lambda session, lines: session.play(lines[0]).lose(lines[1]), "not_heard"),
        (lambda session, lines: session.post("", "rich", gift=500), "overtaken"),
        (lambda session, lines: session.post("違うよ、それは弟だよ", "other"), "overtaken"),
        (lambda session, lines: session.post("内緒の相談です", "other", private=True), "overtaken"),
    ],
)
def test_a_discarded_turn_binds_nothing_and_its_comment_is_answered_afresh(happens, reason):
    session, lines = playing()
    asked = session.post(ASKED)
    [unsaid] = session.write("太郎は紅茶が好きなんだよ。", truth="lie", turn="t2")
    assert list(session.talk.ledger.entries) == [f"{unsaid}-c1"]
    happens(session, lines)
    assert (discards(session), session.talk.ledger.entries, session.talk.ledger.about("太郎")) == ([reason], {}, [])
    while session.outcome(asked) is None:
        if line := next(iter(session.talk.open_lines), None):
            session.play(line)
        else:
            session.speak()
    assert session.outcome(asked) == ("answered", None)
    assert "t2" not in session.talk.turns
    assert len(session.talk.messages[asked].turns) == 1


def test_a_deleted_comment_loses_its_prepared_answer_and_gets_no_other():
    session, lines = playing()
    asked = session.post(ASKED)
    finish(session.cue("delete", asked), lines)
    assert (session.outcome(asked), session.causes(), prepared(session)) == (("filtered", "deleted"), ["message"], None)


def test_words_that_prove_late_to_have_been_heard_discard_it_and_so_does_the_reveal():
    session = live()
    session.post("こんにちは", "early")
    [cut] = session.write("いらっしゃい、ゆっくりしていってね。")
    session.play(cut, chars=12)
    playing(session)
    session.post(ASKED)
    session.add(LineCorrected(line=cut, state="heard", heard_chars=18)).settle()
    session.add(RevealRequested()).settle()
    assert (discards(session), prepared(session)) == (["corrected", "reveal"], None)


def test_a_flood_neither_displaces_nor_expires_the_prepared_comment():
    session, lines = playing()
    asked = session.post(ASKED)
    for number in range(60):
        session.post("おすすめの本はある？", f"viewer{number}")
    finish(session.pass_time(70), lines)
    assert (discards(session), session.turn.reply_to) == ([], (asked,))


def test_reactions_that_the_prepared_turn_was_not_told_of_reach_the_one_after():
    session, lines = playing()
    session.post("草", "b")
    session.post(ASKED)
    session.post("888", "c")
    finish(session, lines)
    assert [each.kind for each in session.turn.situation.reactions] == ["laughter"]
    session.post("おすすめの本はある？", "d")
    begin(session)
    assert [each.kind for each in prepared(session).situation.reactions] == ["applause"]


def test_a_run_of_cues_stops_the_preparing():
    session, _ = playing()
    session.post(ASKED)
    for number in range(10):
        session.cue("ban", f"troll{number}")
    assert (len(discards(session)), prepared(session)) == (MAX_PREPARATIONS, None)


def test_nothing_is_prepared_for_a_show_whose_last_turn_nobody_heard():
    session, lines = playing()
    session.lose(lines[0]).lose(lines[1])
    playing(session)
    session.post(ASKED)
    assert prepared(session) is None


def spend(session, calls):
    session.add(*[ModelCalled(turn="t1", model="gemini:flash", role="writer")] * calls)


def test_preparing_waits_until_the_minutes_quota_has_a_call_to_spare():
    session = live(writing={"model": "gemini:flash", "requests_per_minute": 10})
    spend(session, 7)
    playing(session.pass_time(10))
    session.post(ASKED)
    assert prepared(session.pass_time(49)) is None
    assert prepared(session.pass_time(1)).use_model


def test_a_quota_that_can_spare_nothing_still_answers_in_turn():
    session, lines = playing(live(writing={"model": "gemini:flash", "requests_per_day": 200}))
    spend(session, 8)
    asked = session.post(ASKED)
    finish(session, lines)
    assert (session.events("turn.prepared"), session.turn.reply_to, session.turn.use_model) == ([], (asked,), True)


@pytest.mark.parametrize(("before", "meanwhile", "is_prepared"), [(7, 0, False), (6, 3, True)])
def test_a_chats_theory_is_prepared_only_on_spare_quota_and_opens_either_way(before, meanwhile, is_prepared):
    session = chat(voice=True, writing={"model": "gemini:flash", "requests_per_minute": 10})
    session.post("なんで太郎は帰ったの？")
    spend(session, before)
    lines = begin(session, "太郎は猫を拾ったんだよ。", truth="lie")
    assert bool(prepared(session)) == is_prepared
    spend(session, meanwhile)
    finish(session, lines)
    assert (session.turn.turn, session.turn.cause) == ("t2", "theory")


def test_a_theory_that_was_paid_for_is_not_dropped_for_the_quota_that_it_used():
    session = live(work=WORK, writing={"model": "gemini:flash", "requests_per_minute": 10})
    session.post("なんで太郎は帰ったの？")
    spend(session, 6)
    lines = begin(session, "太郎は猫を拾ったんだよ。", truth="lie")
    spend(session, 2)
    finish(session, lines)
    assert (session.turn.cause, discards(session)) == ("theory", [])


def test_a_work_that_a_prepared_comment_names_is_remembered_as_seen():
    session, _ = playing()
    message = session.talk.messages[session.post("ごん狐はもう読んだよ")]
    session.add(TopicKept(turn="t2", query="", other_work="ごん狐"))
    assert [(told.kind, told.text) for told in told_by(session.talk, [message])] == [("seen", "ごん狐")]
