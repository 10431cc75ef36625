import re

import pytest

from sonna.claims.verifier import verifier_for
from sonna.works.spoilers import cut
from sonna.works.work import Work
from tests.support.composing import PREPARED, TALE, Talk

OPINIONS = [
    {
        "text": "迷わず川に飛び込めるのが、太郎のまぶしいところだ。",
        "because": "橋がないくらいでは、引き返そうともしない。",
        "scene": "river",
        "asked": ["川を泳ぐ場面が好き", "泳いで渡るのかっこいい"],
    },
    {
        "text": "濁った川に飛び込むのは、勇気というより無謀だと思う。",
        "because": "舟を探すくらいの時間は、あったはずだ。",
        "scene": "river",
        "asked": ["泳いで渡るのは無謀すぎ", "川に飛び込むとか危ないでしょ", "舟を使えばよかったのに"],
    },
    {
        "text": "いちばん好きなのは、花子が傘を選ぶところだ。",
        "because": "赤を選ぶだけで、性格がわかってしまう。",
        "scene": "market",
        "on": "whole",
        "asked": ["好きな場面はどこ？", "どのシーンがいちばん好き？"],
    },
]
OPINED = Work.model_validate(PREPARED.model_dump() | {"opinions": OPINIONS})


def test_a_complaint_gets_her_view_of_that_very_point_and_its_ground():
    assert re.search("勇気というより無謀.*舟を探すくらい", Talk(OPINED).say("いきなり飛び込むなんて危なすぎない？"))


def test_where_a_lie_took_the_place_of_her_ground_why_gets_it():
    talk = Talk(OPINED)
    assert re.search("勇気というより無謀.*白い石", talk.say("太郎、いきなり飛び込むなんて危なすぎない？"))
    assert "舟を探すくらい" in talk.say("どうしてそう思うの？")


def test_her_favourite_is_the_prepared_one_and_is_not_scored():
    talk = Talk(OPINED)
    assert "花子が傘を選ぶところ" in talk.say("あなたはどの場面がいちばん好き？")
    assert talk.claims == []


@pytest.mark.parametrize("text", ["明日は歯医者なんだよね", "次郎の帽子、派手で笑った", "ｗ"])
def test_a_message_that_no_opinion_fits_gets_none(text):
    talk = Talk(OPINED)
    talk.say(text)
    assert not [line for line in talk.lines if line.pattern.startswith("view.")]


def test_a_long_message_is_answered_on_its_point():
    said = Talk(OPINED).say("昨日バイトの帰りに読み返したんだけどさ、あそこは舟で渡ればよくない？危ないって")
    assert "勇気というより無謀" in said


def test_an_opinion_that_was_heard_is_not_said_again():
    talk = Talk(OPINED)
    said = "".join(talk.say("川に飛び込むとか危ないでしょ") for _ in range(4))
    assert (said.count("勇気というより無謀"), said.count("舟を探すくらい")) == (1, 1)


def test_a_doubted_opinion_is_owned_as_one():
    talk = Talk(OPINED)
    talk.say("好きな場面はどこ？")
    talk.say("ほんとに？", doubted=True)
    assert talk.lines[0].pattern.startswith("only_a_view")


def test_an_opinion_past_the_spoiler_limit_is_not_there():
    assert [opinion.scene for opinion in cut(OPINED, "river").opinions] == ["river", "river"]


def test_only_an_opinion_as_it_was_prepared_escapes_being_read_for_claims():
    verifier = verifier_for(OPINED)
    assert verifier.read("迷わず川に飛び込めるのが、太郎のまぶしいところなんだよね。").claims == ()
    assert verifier.read("迷わず川に飛び込めるのが、太郎のまぶしいところで、太郎は花子の傘を盗んだんだよ。").claims


@pytest.mark.parametrize(
    ("question", "side"),
    [
        ("太郎と花子、どっちが悪いと思う？", "太郎|花子"),
        ("いちばんかわいそうなの誰だと思う？", "太郎|花子|次郎"),
        ("太郎は無鉄砲すぎだと思うんだけど、どう？", "無鉄砲すぎる"),
        ("あなたなら泳げると思う？", "泳げる"),
    ],
)
def test_with_nothing_prepared_she_still_takes_a_side(question, side):
    talk = Talk(TALE)
    talk.say(question)
    assert re.search(side, talk.lines[0].text)
