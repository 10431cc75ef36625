import pytest

from sonna.persona.composer.acts import act_of, kind_of


@pytest.mark.parametrize(
    ("text", "act", "kind"),
    [
        ("@がひとりぼっちでかわいそうだった", "remark", "pity"),
        ("@ってどこの村の人だっけ", "question", "plain"),
        ("もう遅いから寝るね、またね", "bye", "plain"),
        ("もうちょっと細かい話も聞きたい", "more", "plain"),
        ("父が亡くなって五年ですが、ああいうことを言う人でした", "life", "grief"),
        ("あなたなら最後まで秘密を守れる？", "opinion", "could"),
        ("あ、ちがう、傘だった。ごめん", "correct", "slip"),
    ],
)
def test_a_message_is_known_by_what_it_does(text, act, kind):
    assert (act_of(text), kind_of(text, act)) == (act, kind)


def test_what_the_situation_speaks_against_gives_way():
    assert act_of("ほんとかな") == "doubt" != act_of("ほんとかな", ["doubt", "doubt"])
