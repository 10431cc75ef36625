from datetime import timedelta

import pytest

from sonna.director.running_order import SCRIPT_WAITS_TURNS
from sonna.director.triage import MAX_QUEUE
from sonna.events.calls import ModelCalled
from sonna.events.live.console import desk
from sonna.events.playback import LineReleased
from sonna.events.show import StageOpened
from tests.support.directing import WORK, live
from tests.support.lines import voiced

MODEL = {"model": "openai:test"}


def busy(**show):
    """A show in the middle of an answer, so that what is posted next has to wait."""
    session = live(**show)
    session.post("今日は寒いですね", viewer="first")
    return session


def drain(session):
    while session.turn:
        session.speak()
    return [opened.reply_to for opened in session.events("turn.opened")][1:]


def test_a_card_goes_before_a_gift_a_gift_before_a_correction_and_a_greeting_last():
    session = live()
    session.post("家族とけんかしちゃって")
    session.speak("お姉さんと何があったの？")
    session.post("今日は寒いですね", viewer="b")
    [line] = session.write("寒いね。")
    session.add(LineReleased(line=line))
    for text, viewer, gift in (
        ("こんにちは", "c", None),
        ("何の本？", "d", None),
        ("弟の話です", "a", None),
        ("", "e", 1),
    ):
        session.post(text, viewer=viewer, gift=gift)
    session.cue("card", "告知をして").play(line, chars=1)
    drain(session)
    opened = session.events("turn.opened")[2:]
    assert [(each.cause, each.intent, each.budget_s) for each in opened] == [
        ("card", None, 15),
        ("gift", None, 15),
        ("message", "correction", 20),
        ("message", "question", 15),
        ("greeting", "greeting", 5),
    ]


def test_a_waiting_comment_gets_its_turn_after_two_gifts():
    session = busy()
    for number in range(5):
        session.post("", viewer=f"g{number}", gift=500)
    session.post("何の本？", viewer="b")
    drain(session)
    assert session.causes()[1:] == ["gift", "gift", "message", "gift", "gift", "gift"]


def test_greetings_are_answered_together():
    session = busy()
    greetings = tuple(session.post("こんばんは", viewer=viewer) for viewer in "bcd")
    assert drain(session) == [greetings]
    assert {session.outcome(message) for message in greetings} == {("grouped", None)}


def test_a_viewer_who_was_just_answered_lets_another_go_first():
    session = busy()
    again, other = session.post("雪も降ってます", viewer="first"), session.post("何の本？", viewer="b")
    assert drain(session) == [(other,), (again,)]


def test_a_gift_stays_owed_until_its_thanks_is_heard():
    session = live()
    gift = session.post("", gift=500)
    session.play(session.write("花子さん、ありがとう。")[0], chars=4)
    assert session.outcome(gift) is None
    assert session.until_turn().reply_to == (gift,)
    first, second = session.write("花子さん、ありがとう。", "大事に使うね。")
    session.play(first).lose(second, "cancelled").pass_time(15)
    assert session.outcome(gift) == ("answered", None)
    assert session.causes() == ["gift", "gift"]


def test_in_text_a_gift_is_thanked_once_a_client_has_shown_the_thanks():
    session = live(voice=False)
    gift = session.post("", gift=500)
    [line] = session.write("ありがとう。")
    session.add(LineReleased(line=line)).settle().pass_time(600)
    assert (session.outcome(gift), session.causes()) == (None, ["gift"])
    assert session.play(line).outcome(gift) == ("answered", None)


def test_a_show_that_nobody_plays_comes_to_rest_and_a_stage_wakes_it():
    session = live("> はじめるよ。", writing=MODEL)
    gift = session.post("", gift=500)
    while session.until_turn(within=86_400):
        session.lose(session.write("ありがとう。")[0])
        assert len(session.causes()) < 10
    assert desk(session.state.view, session.now).resting
    session.add(StageOpened()).settle()
    while session.until_turn(within=10):
        session.speak()
    assert session.outcome(gift) == ("answered", None)
    assert session.state.view.steps_done == {0: "covered"}


def test_a_show_that_nobody_writes_to_comes_to_rest():
    session = live(work=WORK)
    while session.until_turn(within=86_400):
        session.speak()
        assert len(session.causes()) <= 30
    session.post("こんにちは")
    session.speak()
    assert session.until_turn().cause == "silence"


def test_talk_in_a_silence_gives_way_to_a_comment_but_not_to_a_reaction():
    session = live()
    session.until_turn()
    session.post("草")
    assert session.turn.cause == "silence"
    message = session.post("何の本？")
    assert session.turn.reply_to == (message,)


@pytest.mark.parametrize(("reason", "turns"), [("held", 2), ("failed", 2), ("no_player", 1), ("muted", 1)])
def test_an_answer_that_nobody_heard_is_no_answer(reason, turns):
    session = live()
    message = session.post("何の本？")
    while session.turn:
        session.lose(session.write("詩集だよ。")[0], reason)
    assert (session.outcome(message), len(session.causes())) == (("expired", reason), turns)


def test_a_budget_shrinks_to_the_comments_life_and_the_comment_then_expires():
    session = busy()
    old = session.post("何の本？", viewer="b")
    session.pass_time(10)
    young = session.post("何の曲？", viewer="c")
    session.pass_time(54).speak()
    assert session.outcome(old) == ("expired", "too_old")
    assert (session.turn.reply_to, session.turn.budget_s) == ((young,), 6)


def test_after_the_planned_end_only_gifts_and_the_last_section_are_spoken_until_it_is_extended():
    session = live("# 本編 (60分)\n> 一つめ。\n\n> 二つめ。\n# 締め\n> またね。", planned_minutes=1)
    session.until_turn()
    session.speak()
    session.pass_time(54).post("何の本？")
    assert session.turn.budget_s == 4
    session.speak(seconds=5)
    late, gift = session.post("何の曲？"), session.post("", gift=100)
    session.speak()
    assert (session.outcome(late), session.outcome(gift)) == (("expired", "show_ended"), ("answered", None))
    assert session.until_turn().fixed == ("またね。",)
    session.speak()
    session.cue("extend", "１０").post("何の曲？")
    assert session.turn.budget_s == 15


def test_d21_a_flood_leaves_a_bounded_queue_whose_age_shows_and_every_gift():
    session = busy()
    for number in range(100):
        session.post(f"{number}番の本は何？", viewer=f"v{number}", gift=100 if number % 10 == 0 else None)
        session.pass_time(0.01)
    seen = desk(session.state.view, session.now)
    assert (seen.queue_length, seen.owed_count) == (MAX_QUEUE, 10)
    assert seen.queue[0].age_s == 1
    drain(session)
    outcomes = [session.outcome(name) for name, message in session.talk.messages.items() if message.posted.gift]
    assert outcomes == [("answered", None)] * 10
    assert {session.outcome(name) for name in session.talk.messages} == {("answered", None), ("expired", "queue_full")}


def test_one_viewer_cannot_push_the_others_out_of_the_queue():
    session = busy()
    other = session.post("雪が降ってます", viewer="b")
    for number in range(2 * MAX_QUEUE):
        session.post(f"{number}番の本は何？", viewer="loud")
    assert session.outcome(other) is None


def test_a_blocked_comment_is_filtered_and_a_blocked_gift_still_thanked():
    session = live(blocked_words=("ネタバレ",))
    comment, named = session.post("ねた ばれするよ"), session.post("こんにちは", name="ﾈﾀﾊﾞﾚ君")
    assert session.outcome(comment) == session.outcome(named) == ("filtered", "blocked")
    session.post("ネタバレ", gift=100)
    assert session.turn.cause == "gift"


def test_a_deletion_stops_the_answer_and_may_come_before_its_comment():
    session = live()
    first = session.post("何の本？", source_id="x1")
    session.cue("delete", "x1").cue("delete", "x2")
    second = session.post("何の曲？", source_id="x2")
    assert session.outcome(first) == session.outcome(second) == ("filtered", "deleted")
    assert [closed.outcome for closed in session.events("turn.closed")] == ["cancelled"]


def test_a_ban_filters_what_the_viewer_has_posted_and_will_post():
    session = busy()
    before, other = session.post("何の本？", viewer="b", name="太郎"), session.post("何の曲？", viewer="c", name="太郎")
    after = session.cue("ban", "b").post("", viewer="b", gift=100)
    assert session.outcome(before) == session.outcome(after) == ("filtered", "banned")
    assert drain(session) == [(other,)]


def test_a_reaction_is_tied_by_its_posting_time_less_the_platforms_delay():
    session = live("> 一つめ。二つめ。", platform_delay_s=6)
    session.until_turn()
    first, second = session.write(*session.turn.fixed)
    session.play(first, seconds=5).add(LineReleased(line=second)).pass_time(8)
    session.post("草")
    session.post("888", posted_at=session.now - timedelta(seconds=4))
    session.post("えっ？", posted_at=session.now + timedelta(days=1))
    tied = [(each.line, each.kind) for each in session.events("reaction.tied")]
    assert tied == [(second, "laughter"), (first, "applause"), (second, "puzzlement")]
    session.play(second).post("何の本？")
    assert len(session.turn.situation.reactions) == 3


def test_a_private_message_is_answered_beside_the_show_and_corrects_nothing_in_public():
    session = busy()
    session.post("家族とけんかしちゃって", private=True)
    private = session.talk.active_turns()[1].opened
    assert private.private_to == "a"
    session.play(session.write("お姉さんと何があったの？", turn=private.turn)[0])
    session.speak()
    session.post("弟の話です")
    session.post("弟の話です", private=True)
    assert [turn.opened.intent for turn in session.talk.active_turns()] == ["remark", "correction"]


def test_the_doubt_game_names_a_claim_by_its_number_or_by_the_line_then_playing():
    session = live(work=WORK)
    session.post("川のとこ、好き")
    first, second = session.write("太郎は泳いだの。", "太郎は石を置いたの。", truth="lie")
    session.play(first, seconds=2).add(LineReleased(line=second))
    guesses = [session.post(text, viewer="b") for text in ("ダウト１", "ダウト！", "ダウト9")]
    assert [cast.claim for cast in session.events("doubt.cast")] == [f"{first}-c1", f"{second}-c1"]
    assert [session.outcome(guess)[0] for guess in guesses] == ["grouped", "grouped", "filtered"]


def test_the_script_gets_a_turn_however_busy_the_chat():
    session = busy(script="> はじめるよ。")
    for number in range(10):
        session.post(f"{number}番の本は何？", viewer=f"v{number}")
    drain(session)
    assert session.causes().index("script") == SCRIPT_WAITS_TURNS


def test_an_interrupted_passage_goes_on_after_the_detour_and_nothing_is_read_twice():
    session = live("# 告知\n> 一つめです。二つめです。三つめです。")
    first, second, third = session.write(*session.until_turn().fixed)
    session.play(first).cue("card", "あいさつして").play(second, chars=1).lose(third, "cancelled").speak()
    again = session.until_turn()
    assert (again.fixed, again.situation.returning) == (("二つめです。", "三つめです。"), True)


def test_a_jump_moves_the_script_and_coverage_shows_what_was_left_out():
    session = live("# 紅茶\n- 産地\n- 淹れ方\n# お菓子\n> としお：スコーンです。")
    session.until_turn()
    session.speak()
    session.cue("jump", "ゲーム").cue("jump", "菓子")
    assert (session.until_turn().speaker, session.turn.fixed) == ("toshio", ("スコーンです。",))
    session.speak()
    seen = desk(session.state.view, session.now)
    assert [(each.heading, each.covered, each.steps) for each in seen.script] == [("紅茶", 1, 2), ("お菓子", 1, 1)]
    assert "紅茶, お菓子" in seen.refusals[0].reason
    assert session.cue("jump", "紅茶").until_turn().text == "淹れ方"


def test_a_timed_section_is_spread_over_its_minutes_and_the_gaps_are_filled():
    session = live("# 紅茶（2分）\n- 産地\n- 淹れ方")
    session.until_turn()
    began = session.now
    session.speak(seconds=5)
    while session.until_turn().cause == "silence":
        session.speak(seconds=5)
    assert (session.causes()[-2:], session.now - began) == (["silence", "script"], timedelta(minutes=1))


@pytest.mark.parametrize(("hold", "release"), [("pause", "resume"), ("mute", "unmute")])
def test_a_pause_holds_every_turn_and_the_comment_is_taken_again(hold, release):
    session = live()
    message = session.post("何の本？")
    session.cue(hold).cue("card", "告知をして").pass_time(20)
    assert session.turn is None
    session.cue(release).speak()
    assert session.turn.reply_to == (message,)


def test_a_stop_ends_the_answer_for_good_and_drops_the_cards_before_it():
    session = live()
    message = session.post("何の本？")
    session.cue("stop").cue("card", "一枚め").cue("card", "二枚め").cue("stop")
    assert (session.turn, session.outcome(message)) == (None, ("expired", "stop"))
    assert [settled.outcome for settled in session.events("cue.settled")].count("dropped") == 2


def test_only_the_newest_game_event_is_commented_on_and_only_while_it_is_fresh():
    session = busy()
    session.cue("game", "敵が出た").cue("game", "敵を倒した").speak(seconds=6)
    assert (session.turn.text, session.turn.budget_s) == ("敵を倒した", 6)
    session.cue("game", "宝箱を開けた").speak(seconds=13)
    assert session.turn is None


def test_what_a_guest_goes_on_to_say_is_answered_as_one():
    session = live().cue("guest", "昨日ね", name="花子").cue("guest", "海に行ったの", name="花子")
    assert (session.turn.guest, session.turn.text) == ("花子", "昨日ね 海に行ったの")


@pytest.mark.parametrize("role", ["writer", "checker"])
def test_a_tight_quota_stops_talk_in_silences_before_it_stops_answers(role):
    session = live(planned_minutes=100, writing=MODEL | {"requests_per_day": 100})
    call = ModelCalled(turn="t0", model="openai:test", role=role)
    session.add(*[call] * 4).post("何の本？")
    assert session.turn.use_model
    session.add(call, call).speak()
    session.post("何の曲？")
    assert not session.turn.use_model
    session.speak()
    assert session.until_turn().cause == "silence"
    assert (session.now - session.records[0].at).total_seconds() == pytest.approx(300)


def test_a_deletion_filters_a_comment_that_is_still_waiting():
    session = live()
    session.post("好きな本は？")
    waiting = session.post("好きな色は？", viewer="b", source_id="p2")
    assert session.cue("delete", "p2").outcome(waiting) == ("filtered", "deleted")


def test_a_scripts_line_that_the_operator_stops_is_not_read_again():
    session = live("> 一つめです。二つめです。\n\n> 三つめです。")
    first, second = session.write(*session.until_turn().fixed)
    session.add(LineReleased(line=first)).cue("stop").play(first, chars=1).lose(second, "cancelled")
    assert session.until_turn().fixed == ("二つめです。",)
    [again] = session.write(*session.turn.fixed)
    session.add(LineReleased(line=again)).cue("stop").lose(again, "cancelled")
    assert (session.until_turn().fixed, session.state.view.steps_done) == (("三つめです。",), {0: "skipped"})


def test_a_skip_passes_over_the_step_that_is_being_read_or_else_the_next():
    session = live("> 一つめです。二つめです。\n\n- 産地\n- 淹れ方")
    first, second = session.write(*session.until_turn().fixed)
    session.add(LineReleased(line=first)).cue("skip").play(first, chars=1).lose(second, "cancelled").cue("skip")
    assert session.until_turn().text == "淹れ方"
    session.speak()
    assert session.state.view.steps_done == {0: "skipped", 1: "skipped", 2: "covered"}
    assert session.cue("skip").events("cue.settled")[-1].outcome == "refused"


@pytest.mark.parametrize("cause", ["message", "card"])
def test_a_player_that_keeps_reloading_gets_an_answer_three_times(cause):
    session = live()
    session.post("何の本？") if cause == "message" else session.cue("card", "告知をして")
    while session.turn:
        [line] = session.write("とても長い詩集だよ。")
        session.add(LineReleased(line=line), voiced(line)).wait(1).add(StageOpened()).play(line, chars=1)
    assert session.causes() == [cause] * 3
