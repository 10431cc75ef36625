import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.japanese.inflection import polite, with_ending
from sonna.persona.composer.endings import contracted, plain


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("太郎は川を泳ぎました。", "太郎は川を泳いだ"),
        ("太郎は町へ行きました。", "太郎は町へ行った"),
        ("太郎は手紙を読みます。", "太郎は手紙を読む"),
        ("太郎は来ませんでした。", "太郎は来なかった"),
        ("太郎には金がありません。", "太郎には金がない"),
        ("太郎は勉強しました。", "太郎は勉強した"),
        ("太郎は王に呼ばれました。", "太郎は王に呼ばれた"),
        ("太郎は漁師である。", "太郎は漁師だ"),
        ("太郎は正直な男であった。", "太郎は正直な男だった"),
        ("太郎は走ったのである。", "太郎は走った"),
        ("太郎は政治がわからぬ。", "太郎は政治がわからない"),
        ("太郎は花子の長男。", "太郎は花子の長男だ"),
        ("太郎は走って、", None),
        ("走れ！", None),
    ],
)
def test_a_written_ending_becomes_the_plain_form(written, expected):
    assert plain(written) == expected


@pytest.mark.parametrize(
    ("statement", "ending", "expected"),
    [
        ("漁師だ", "の", "漁師なの"),
        ("川を泳いだ", "んだよ", "川を泳いだんだよ"),
        ("漁師だ", "ぜ", "漁師だぜ"),
        ("太郎は村のおじいさんだ", "んだよ", "太郎は村のおじいさんなんだよ"),
        ("ハムをはさんだ", "の", "ハムをはさんだの"),
    ],
)
def test_only_the_copula_changes_before_an_ending(statement, ending, expected):
    assert with_ending(statement, ending) == expected


def test_only_the_auxiliary_is_contracted():
    assert [contracted(text) for text in ("石を置いている", "双子がいる")] == ["石を置いてる", "双子がいる"]


@pytest.mark.parametrize(
    ("casual", "expected"),
    [
        ("うん、あったよ。", "はい、ありましたよ。"),
        ("そこは譲らないよ。", "そこは譲りませんよ。"),
        ("読み返してみて。", "読み返してみてください。"),
        ("別の話にしよう。", "別の話にしましょう。"),
        ("どこがいいの？", "どこがいいんですか？"),
        ("弟さんの話だね、聞いてるよ。", "弟さんの話ですね、聞いてますよ。"),
        ("ギフトありがとう、大事に使うね。", "ギフトありがとうございます、大事に使いますね。"),
    ],
)
def test_a_casual_sentence_can_be_made_polite(casual, expected):
    assert polite(casual) == expected


@given(st.text("太郎はですましたんのだるいないてよね、。？ー「」 aｱ", max_size=12))
def test_the_start_of_a_sentence_is_never_changed(text):
    sentence = f"花子と{text}"
    assert (plain(sentence) or sentence).startswith("花子")
    assert polite(sentence).startswith("花子")
