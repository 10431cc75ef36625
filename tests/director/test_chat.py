from itertools import pairwise

import pytest

from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineReleased
from sonna.events.sessions import RevealRequested
from tests.support.directing import chat


def exchange(session, text, truth="lie"):
    """One message and all that answers it. Gives the causes of its turns."""
    message = session.post(text)
    while session.turn:
        session.speak("太郎は石を置いたの。", truth=truth)
    return [turn.opened.cause for turn in session.talk.messages[message].turns]


def test_every_message_is_answered_in_order_and_none_expires():
    session = chat()
    messages = [session.post(text) for text in ("草", "こんにちは", "ダウト", "川のとこ、好き")]
    session.pass_time(3600)
    while session.turn:
        session.speak()
    assert [opened.reply_to for opened in session.events("turn.opened")] == [(message,) for message in messages]
    assert {session.outcome(message) for message in messages} == {("answered", None)}


@pytest.mark.parametrize(("voice", "outcome"), [(False, ("answered", None)), (True, None)])
def test_a_text_turn_ends_on_release_and_a_voiced_one_when_it_is_heard(voice, outcome):
    session = chat(voice=voice)
    message = session.post("川のとこ、好き")
    [line] = session.write("濁流のところだね。")
    assert session.outcome(message) is None
    session.add(LineReleased(line=line)).settle()
    assert session.outcome(message) == outcome


def test_a_doubt_after_a_lie_brings_the_theorist_in_on_that_lie():
    session = chat()
    assert exchange(session, "川のとこ、好き") == ["message"]
    message = session.post("え、そんなシーンあった？")
    assert session.turn.situation.doubted
    session.speak("あったよ。", truth="lie")
    assert (session.turn.speaker, session.turn.builds_on, session.turn.reply_to) == ("toshio", "t1-1-1-c1", (message,))
    assert session.outcome(message) is None
    session.speak()
    assert session.outcome(message) == ("answered", None)


@pytest.mark.parametrize("seed", range(3))
def test_the_theorist_joins_about_every_fifth_turn(seed):
    session = chat(seed=seed)
    joins = [number for number in range(40) if "theory" in exchange(session, "川のとこ、好き")]
    assert {later - earlier for earlier, later in pairwise(joins)} <= {4, 5}
    assert 8 <= len(joins) <= 10


def test_the_theorist_never_joins_two_turns_running():
    session = chat()
    joined = ["theory" in exchange(session, "本当に？") for _ in range(10)]
    assert any(joined)
    assert not any(first and second for first, second in pairwise(joined))


def test_the_theorist_builds_on_no_truth():
    session = chat()
    assert not any("theory" in exchange(session, "なんでそうなったの？", truth="true") for _ in range(8))


def test_the_theorist_builds_on_no_lie_that_went_unheard():
    session = chat(voice=True)
    session.post("川のとこ、好き")
    session.lose(session.write("太郎は石を置いたの。", truth="lie")[0])
    assert exchange(session, "え、そんなシーンあった？", truth=None) == ["message"]


def test_the_theorist_does_not_join_while_a_message_waits():
    session = chat()
    session.post("なんで走ったの？")
    waiting = session.post("王様の話をして")
    session.speak(truth="lie")
    assert (session.turn.speaker, session.turn.reply_to) == ("shiori", (waiting,))


def test_the_theorist_gives_way_to_the_next_message():
    session = chat()
    first = session.post("なんで走ったの？")
    session.speak(truth="lie")
    assert session.turn.cause == "theory"
    second = session.post("王様の話をして")
    assert (session.turn.speaker, session.turn.reply_to) == ("shiori", (second,))
    assert session.outcome(first) == ("answered", None)


def test_the_reveal_cancels_what_is_open_and_closes_after_the_last_line():
    session = chat(voice=True)
    first, second = session.post("川のとこ、好き"), session.post("王様は？")
    [line] = session.write("濁流のところだね。")
    session.add(RevealRequested()).settle()
    assert session.turn is None
    assert not session.talk.closed
    session.play(line, chars=3)
    assert (session.outcome(first), session.outcome(second)) == (("answered", "partial"), ("expired", "reveal"))
    assert session.records[-1].event.type == "session.closed"


def test_a_message_that_cannot_be_read_is_still_answered():
    session = chat().add(MessagePosted(message="m1", text="こんにちは"))
    [job] = session.jobs()
    session.add(JobFailed(job=job.key, kind=job.kind, about=job.about, attempt=3, reason="down", final=True))
    assert (session.settle().turn.reply_to, session.turn.intent) == (("m1",), "remark")
