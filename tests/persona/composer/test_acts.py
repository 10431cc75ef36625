from typing import get_args

import pytest

from sonna.persona.composer.acts import Act, Feeling, act_of, examples, feeling_of


def test_the_examples_have_every_label_and_no_other():
    assert {each.act for each in examples()} == set(get_args(Act))
    assert {each.feeling for each in examples()} == set(get_args(Feeling))


@pytest.mark.parametrize(
    ("text", "act", "feeling"),
    [
        ("@がひとりぼっちでかわいそうだった", "remark", "sad"),
        ("@ってどこの村の人だっけ", "question", "none"),
        ("もう遅いから寝るね、またね", "bye", "none"),
        ("もうちょっと細かい話も聞きたい", "more", "none"),
    ],
)
def test_a_message_is_known_by_what_it_does(text, act, feeling):
    assert (act_of(text), feeling_of(text)) == (act, feeling)


def test_what_the_situation_speaks_against_gives_way():
    assert act_of("ほんとかな") == "doubt" != act_of("ほんとかな", ["doubt", "doubt"])
