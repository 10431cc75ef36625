import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.director.intent import intent_of
from sonna.director.reading import read


@pytest.mark.parametrize("greeting", ["こんにちは、", "おはよう！", "初見です。", "なるほど、", "こんばんは〜 "])
@pytest.mark.parametrize("text", ["人前で話すのが怖い。どうしたらいい", "好きな本は何？", "今日は寒いですね"])
def test_a_greeting_in_front_changes_nothing(greeting, text):
    assert intent_of(read(greeting + text)) == intent_of(read(text)) != "greeting"


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ("え、そんなシーンあった？", True),
        ("ほんとに？", True),
        ("うそでしょ", True),
        ("そんな場面、記憶にないんだけど", True),
        ("石なんて置いてたっけ", True),
        ("さっきの石って何色だったっけ", False),
        ("本当にいい話だよね", False),
    ],
)
def test_a_doubt_is_told_from_a_question_of_memory(text, doubts):
    assert ("doubts" in read(text).marks) == doubts


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("ダウト", 0),
        ("ダウト3", 3),
        ("ﾀﾞｳﾄ １２番！", 12),
        ("ダウト二十一", 21),
        ("4番ダウト", 4),
        ("ダウトって何？", None),
    ],
)
def test_a_guess_names_its_claim_however_it_is_typed(text, number):
    assert read(text).doubt_number == number


@given(
    st.text("こんにちはあえ草w8?!、。ー 弟の話です1ダウト十\n(", max_size=60) | st.text(max_size=600),
    st.text(max_size=40),
)
def test_any_text_is_read(text, heard):
    assert len(read(text, [(heard, heard)]).words) <= 8
