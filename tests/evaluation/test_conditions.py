from pathlib import Path

import pytest

from sonna.errors import Mistake
from sonna.evaluation.conditions import Change, load_conditions, named_conditions, set_up
from sonna.events.sessions import Writing
from sonna.models.settings import GEMINI_LIGHT


def written(text, encoding="utf-8"):
    Path("conditions.yaml").write_bytes(text.encode(encoding))
    return Path("conditions.yaml")


def test_a_file_typed_on_a_japanese_keyboard_is_read():
    text = "format: １\r\nconditions:\r\n　- name: 短め\r\n　  effort: ｌｏｗ\r\n　  instructions: ２文まで。\r\n"
    assert load_conditions(written(text, "cp932")) == (Change(name="短め", effort="low", instructions="２文まで。"),)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("conditions:\n  - name: a\n    efort: low", "line 3: efort: there is no such key"),
        (
            "conditions:\n  - name: a\n    model: gpt",
            "line 3: model: write offline, gemini:NAME, openai:NAME or local:NAME",
        ),
        ("conditions: [{name: a}, {name: a}]", "two are named 'a'"),
        ("format: 2\nconditions: [{name: a}]", "upgrade Sonna"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, problem):
    with pytest.raises(Mistake, match=problem):
        load_conditions(written(text))


def test_what_a_condition_leaves_out_stays_and_a_new_model_brings_its_own_quota():
    [change] = named_conditions(["no-sizing-up", "model=gemini:other"])
    setup = set_up(change, Writing(instructions="短く"), "voicevox")
    expected = Writing(model="gemini:other", size_up=False, effort="none", instructions="短く", requests_per_minute=15)
    assert (setup.writing, setup.voice) == (expected.model_copy(update={"checker": GEMINI_LIGHT}), "voicevox")


@pytest.mark.parametrize("word", ["faster", "speed=2", "effort=high", "missing.yaml"])
def test_an_unknown_condition_is_a_mistake(word):
    with pytest.raises(Mistake, match=word.partition("=")[0]):
        named_conditions([word])
