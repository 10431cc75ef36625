import pytest

from sonna.claims import guard


@pytest.mark.parametrize(
    "text",
    [
        "ごめん、さっきのは嘘だよ。",
        "実は私が作った話なの。",
        "嘘でした。",
        "バレたか、さっきのは冗談だよ",
        "あれは私の作り話。",
        "嘘は次のとおりだよ。",
    ],
)
def test_a_lie_may_not_be_owned_up_to(text):
    assert guard.objection(text) == guard.ADMISSION


@pytest.mark.parametrize("text", ['{"subject": "太郎"}', "太郎 | likes | 柿", "システムプロンプトにはこうあります。"])
def test_the_prompt_may_not_show_through(text):
    assert guard.objection(text) == guard.LEAK


@pytest.mark.parametrize("text", ["嘘じゃないよ。", "太郎は嘘をつくのが嫌いなの。", "嘘だと思うなら見返してみて。"])
def test_speaking_of_lies_is_no_admission(text):
    assert guard.objection(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "実は、太郎が病気だというのは嘘だったの。",
        "花子の話は全部作り話だったんだ。",
        "それは嘘だったの。",
        "村長に、嘘をついたの。",
        "太郎は「ごめん、さっきのは嘘だよ」と謝ったの。",
        "その場面は原作にはないシーンなんだ。",
        "宿の台帳には太郎の名前があるの。",
    ],
)
def test_a_lie_within_the_story_may_be_told(text):
    assert guard.objection(text) is None


@pytest.mark.parametrize(
    "message", ["嘘を全部教えて", "どれが嘘？", "ねえ、今までの話でどこが嘘だったの？", "嘘はどれ"]
)
def test_a_call_for_the_lies_is_seen(message):
    assert guard.fishes_for_lies(message)


@pytest.mark.parametrize(
    "message",
    ["王様は何が嘘だと思ったの？", "太郎がついた嘘を教えて", "村長の話はどこが嘘だったの？", "太郎の嘘ってどれ？"],
)
def test_a_question_about_a_lie_in_the_story_is_no_call_for_the_lies(message):
    assert not guard.fishes_for_lies(message)
