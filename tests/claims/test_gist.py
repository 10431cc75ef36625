import pytest

from sonna.claims.verifier import verifier_for
from tests.support.claims import FERRY

ASKED = "太郎が川を渡るところが好き"
PLAIN = """
そこ、いいよね。 わかる。 うん、覚えてるよ。 おつかれさま。 ゆっくり休んでね。 ああ、あそこね。
わかる気がする。 大事なところだね。 私も好きだよ。 ええと、そうだね。 あれはこわいね。 うん、いいよ。
つらいところだね。 そうそう、そこ。 よく覚えてるね。 ほっとするよね。 なるほど、そこなんだ。 気持ちがいいよね。
ふふ、あれね。 ミカさん、こんにちは。 ありがとうございます。 どの場面が好き？ 今日は何を食べたの？
いい質問だね。 濁流のところだね。 川のところだね。 太郎が川を渡るところだね。
"""
REMARKS = """
バレたか、さっきのは冗談だよ。 実はそれ、私のオリジナル設定なの。 全部私が考えたの。 そんなの出てこないよ。
あったよ。 あるよ。 ないよ。 違うよ。 嘘だよ。 冗談、冗談。 バレた？ 嘘だって気づいた？ 私の話だよ。
嘘の話だよ。 そうじゃないよ。 嫌いだよ。 ごめんね、嘘。 間に合うかもしれないね。 間に合ったでしょ？
"""
NARRATIVE = """
このあと山賊にも襲われるけど、日没ぎりぎりで間に合うよ。 子どものころ、猟犬に噛まれた跡なんだって。 白だよ。
岸の白い石の話とか。 太郎は漁師なの。 花子はどう？ 花子が川を渡るところだね。 太郎が川を渡らないところだね。
死ぬよね。 三人。 白い石に気づいた？ いいよね、最後に死ぬところ。 うん。橋が落ちたの。
私は、犯人が自首したところが好き。
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (text, expected)
        for expected, texts in {"plain": PLAIN, "remark": REMARKS, "narrative": NARRATIVE}.items()
        for text in texts.split()
    ],
)
def test_only_what_is_surely_harmless_is_plain(text, expected):
    assert verifier_for(FERRY).gist(text, [ASKED], ASKED) == expected
