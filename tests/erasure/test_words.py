import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.erasure.words import Words


def words(name, *said, others=()):
    known = Words("メロスは激怒した。太陽が沈む。", ["シオリ"])
    known.add_others(others, ["ラーメンが好き"])
    known.add_own([name], said)
    return known


@pytest.mark.parametrize(
    ("name", "line", "masked"),
    [
        ("ﾕｳｷ", "ゆうきさん、ようこそ。", "＊＊＊さん、ようこそ。"),
        ("はると (haruto_77)", "はるとくん、やあHARUTO", "＊＊＊くん、やあ＊＊＊＊＊＊"),
        ("山田太郎", "山田は来た？", "＊＊は来た？"),
        ("ゆう", "ゆうべ、ゆうさんが来た。", "ゆうべ、＊＊さんが来た。"),
        ("ann", "I cannot, Ann.", "I cannot, ＊＊＊."),
        ("太陽", "太陽さん、太陽が沈むよ。", "＊＊さん、太陽が沈むよ。"),
        ("シオリ", "シオリさんだよ。", "シオリさんだよ。"),
    ],
)
def test_a_name_is_masked_where_it_is_theirs(name, line, masked):
    assert words(name).masked(line) == masked


def test_a_name_that_another_viewer_has_too_stays():
    assert words("ゆうき", others=["ゆうき"]).masked("ゆうきさん、どうも。") == "ゆうきさん、どうも。"


@pytest.mark.parametrize(
    ("said", "line", "masked"),
    [
        ("じつは糖尿病なんだ", "糖尿病の話があったね。", "＊＊＊の話があったね。"),
        ("電話は090-1234-5678", "０９０１２３４５６７８だって", "＊＊＊＊＊＊＊＊＊＊＊だって"),
        ("もうはたらきたくない", "はたらきたくないよね", "＊＊＊＊＊＊＊＊よね"),
        ("こんばんは、ありがとうございます", "こんばんは、ありがとうございます。", None),
        ("メロスは激怒したよね", "メロスは激怒した。", None),
        ("ラーメン食べた", "ラーメンの話だね。", None),
    ],
)
def test_their_words_are_masked_unless_they_are_anyones(said, line, masked):
    assert words("", said).masked(line) == (masked or line)


@given(st.text(max_size=8), st.text(max_size=30), st.text(max_size=10))
def test_masking_keeps_every_offset(name, said, rest):
    line = f"{name}さん、{said}{rest}"
    assert all(new in (old, "＊") for old, new in zip(line, words(name, said).masked(line), strict=True))
