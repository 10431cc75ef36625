import pytest

from sonna.persona.composer.echo import verdict_of
from tests.support.composing import Talk


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("別れの場面は切なかったなあ", "切ない"),
        ("あそこ怖すぎ", "怖い"),
        ("太郎ってほんと自分勝手すぎるわ", "自分勝手すぎる"),
        ("妹が気の毒でした", "気の毒だ"),
        ("敵なのに憎めないんだよなあ", "憎めない"),
        ("あれってひどくない？", "ひどい"),
        ("別に怖くなかった", ""),
        ("赤い傘を買ったんだね", ""),
        ("そばにいてほしい", ""),
    ],
)
def test_the_verdict_that_a_message_ends_on_can_be_said_back(text, verdict):
    assert verdict_of(text) == verdict


@pytest.mark.parametrize(
    ("text", "situation"),
    [
        ("夢中で読んでたら徹夜になっちゃった", "late"),
        ("あさって水泳のテストがあって憂鬱", "dread"),
        ("おととし父を亡くしました", "grief"),
        ("子どもの頃、おばあちゃんの家で過ごした夏を思い出すなあ", "memory"),
    ],
)
def test_what_a_viewer_tells_of_themselves_is_taken_up_in_kind_and_nothing_is_claimed(text, situation):
    talk = Talk()
    talk.say(text)
    assert talk.lines[0].pattern.startswith(f"life.{situation}")
    assert talk.claims == []


@pytest.mark.parametrize(
    ("slip", "correction", "meant"),
    [
        ("花子が帽子を買うとこ好き", "ごめん帽子ちゃう、傘やった", "傘"),
        ("次郎が泳ぐとこ好き", "あ、間違えた、太郎だ", "太郎"),
        ("花子は浜で傘を買ったんだよね", "失礼、市場でした", "市場"),
    ],
)
def test_a_viewer_who_corrects_themselves_hears_the_word_that_they_meant(slip, correction, meant):
    talk = Talk()
    talk.say(slip)
    talk.say(correction, intent="correction")
    assert meant in talk.lines[0].text
