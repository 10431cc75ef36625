import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.persona.composer.condensing import condensed

LONG = (
    "太郎は朝まだ暗いうちに古い舟を岸から押し出し、ゆうべ仕掛けておいた網をひとつずつ引き上げましたが、"
    "かかっていたのは小さなうなぎ一匹だけだったので、がっかりして家へ帰りました。"
)


@pytest.mark.parametrize(
    ("text", "focus", "spoken"),
    [
        ("しかし、花子(はなこ)は傘を買いました。", {}, "花子は傘を買った"),
        ("村の漁師。", {}, "村の漁師だ"),
        (LONG, {"舟": 1}, "太郎は朝まだ暗いうちに古い舟を岸から押し出し、ゆうべ仕掛けておいた網をひとつずつ引き上げた"),
        (LONG, {"うなぎ": 1}, "かかっていたのは小さなうなぎ一匹だけだったので、がっかりして家へ帰った"),
        ("「おれは海へ行くぞ。」", {"海": 1}, "「おれは海へ行くぞ」というせりふがある"),
        ("三人は好物が違う(太郎は栗。花子は桃)。", {"花子": 1, "桃": 1}, "花子は桃だ"),
        ("最後の話は「別れ(あと三日)」。", {"三日": 2}, "最後の話は「別れ(あと三日)」だ"),
        ("名は太郎、年は十六歳でございました。", {"十六歳": 2}, "名は太郎、年は十六歳だった"),
        ("「待て」と、太郎は思いました。", {"太郎": 1}, "「待て」というせりふがある"),
        (
            "「どけ!」と叫び、太郎はたちまち三人を投げ飛ばして、峠を下った。",
            {"三人": 2},
            "叫び、太郎はたちまち三人を投げ飛ばして、峠を下った",
        ),
        (
            "雪の降りしきる遠い北の国から山をいくつも越えて何日もかけて歩いてきた若い旅人の太郎は、はじめは誰とも口をきかなかったものの、"
            "宿の主人に勧められて村はずれの古い井戸を掘り直した。",
            {"井戸": 2},
            "太郎は、はじめは誰とも口をきかなかったものの、宿の主人に勧められて村はずれの古い井戸を掘り直した",
        ),
    ],
)
def test_a_sentence_is_cut_to_what_was_asked_about(text, focus, spoken):
    assert condensed(text, focus) == spoken


def test_a_condition_is_never_parted_from_what_follows_from_it():
    text = (
        "村の若者たちが勝った場合、鬼は宝をすべて置いて島を去り、村の若者たちが一人でも負けた場合、村は鬼のものになる。"
    )
    assert "負けた場合、村は鬼のものになる" in condensed(text, {"鬼のもの": 2})


PIECES = ["太郎は", "川を渡り、", "雨が降ったので、", "「", "」", "(", ")", "帰った", "。", "、", "と", "で、", "栗"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join), st.booleans())
def test_any_sentence_gives_a_bounded_statement_or_none(text, dialogue):
    spoken = condensed(text, {"栗": 1}, dialogue=dialogue)
    assert spoken is None or 0 < len(spoken) <= 120
