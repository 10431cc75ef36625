import re

import pytest

from sonna.persona.composer import stock
from tests.support.composing import NIGHT, Talk, with_passage

YES, NO = "^(うん|そう)", "^(ううん|いや)"


def night():
    return Talk(with_passage(NIGHT))


@pytest.mark.parametrize(
    "memory", ["太郎って鮒を釣ったんだよね", "狸が栗を置いてったはず", "太郎は鮒を釣ってなかった？"]
)
def test_a_true_memory_is_confirmed(memory):
    assert re.match(YES, night().say(memory))


@pytest.mark.parametrize(
    ("memory", "wrong", "right"),
    [
        ("太郎が釣った鮒って金色だよね", "金色", "銀色"),
        ("太郎は鮒を五匹釣ったんだよね", "五匹", "三匹"),
        ("狸が土間に置いたのって柿だよね", "柿", "栗"),
        ("花子が帽子を買うとこ好き", "帽子", "赤い傘"),
    ],
)
def test_a_mistaken_word_is_put_right_and_only_the_sentence_behind_that_is_true(memory, wrong, right):
    talk = night()
    talk.say(memory)
    assert f"{wrong}じゃなくて、{right}だ" in talk.answer
    assert [(claim.truth, right in claim.quote) for claim in talk.claims] == [("unconfirmed", True), ("true", True)]


def test_less_sure_of_a_mistake_she_asks_whether_it_was_not_the_other_word():
    talk = night()
    assert re.match("[^ういそ].*栗じゃなかった(っけ)?？", talk.say("狸がくれたの、柿だっけ"))
    assert (talk.claims[0].truth, "栗" in talk.claims[0].quote) == ("true", True)


def test_a_short_sentence_puts_a_word_right_by_itself():
    talk = night()
    talk.say("花子は二十歳？")
    assert talk.answer.count("十六歳") == 1
    assert not re.match(YES, talk.answer)
    assert talk.claims[0].truth == "true"


@pytest.mark.parametrize("memory", ["花子は鮒を三匹釣ったんだよね", "次郎って赤い傘を買ってたよね"])
def test_what_another_did_is_no_ground_for_a_flat_no(memory):
    assert not re.match(f"{YES}|{NO}", night().say(memory))


def test_a_deed_that_is_denied_gets_a_no():
    assert re.match(f"{NO}.*買った", Talk().say("花子は傘を買わなかったよね？"))


@pytest.mark.parametrize(
    "memory",
    [
        "太郎は狸を釣ったんだよね",
        "狸は栗を食べたよね",
        "次郎は鮒を釣ったんだよね",
        "太郎は鮒だけ釣ったんだよね",
        "太郎は狸を撃って鮒を釣ったんだよね",
    ],
)
def test_she_does_not_say_yes_to_what_the_work_does_not_say(memory):
    assert not re.match(YES, night().say(memory))


@pytest.mark.parametrize("memory", ["太郎は鮒を3匹釣ったんだっけ", "太郎はフナを三匹釣ったんだよね"])
def test_another_spelling_is_no_mistake(memory):
    assert "じゃな" not in night().say(memory)


@pytest.mark.parametrize("mode", ["chat", "live"])
def test_a_word_that_is_not_fit_to_say_is_not_said_back_to_be_put_right(mode):
    said = Talk(with_passage(NIGHT), mode=mode).say("太郎が釣ったのってうんこだよね")
    assert said
    assert "うんこ" not in said


def test_no_pause_before_an_answer_can_be_taken_for_a_yes():
    pauses = [each.partition(" | ")[0] for each in stock.phrases()["recalling"]]
    assert [each for each in pauses if re.search("うん|そうだ", each)] == []
