import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.cast.scripts.script import MAX_CHARS, MAX_STEP_LINES, SHIPPED, Step, parse_script
from sonna.errors import Mistake
from sonna.japanese.files import read_text

NAMES = ["太郎", "花子"]
CLEAN = "# 題\n\n## 紅茶 (5分)\n> ようこそ。「お茶。」の話だよ！\n> 花子：どうも。\n\n- 産地\n  - インド\n1. 淹れ方\n"


def test_headings_points_and_fixed_lines_become_steps():
    script = parse_script(CLEAN, NAMES)
    assert [(section.heading, section.minutes) for section in script.sections] == [("紅茶", 5)]
    assert script.steps == (
        Step(0, fixed=("ようこそ。", "「お茶。」の話だよ！")),
        Step(0, fixed=("どうも。",), speaker="花子"),
        Step(0, point="産地。インド"),
        Step(0, point="淹れ方"),
    )


def test_a_script_typed_with_a_japanese_keyboard_is_the_same_script():
    typed = "\ufeff＃題\r\n\r\n＃＃紅茶（５分）\r\n＞ようこそ。「お茶。」の話だよ！\r\n"
    typed += "＞花子:どうも。\r\n\r\n・産地\r\n　・インド\r\n１．淹れ方"
    assert parse_script(typed, NAMES) == parse_script(CLEAN, NAMES)


def test_comments_are_not_read_and_a_label_that_is_no_character_is():
    script = parse_script("<!-- format: 1 -->\n<!-- 覚え書き\n- 言わない -->\n> 注意：3.5倍です。", NAMES)
    assert script.steps == (Step(0, fixed=("注意：3.5倍です。",)),)


def test_a_long_passage_is_read_in_several_steps():
    assert [len(step.fixed) for step in parse_script("> " + "はい。" * 8).steps] == [MAX_STEP_LINES, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# 題だけ", "nothing to say"),
        ("- 一つ\n##\n- 二つ", "line 2 .* without a name"),
        ("- 一つ\n<!-- 覚え書き", "line 2 .* never ends"),
        ("> " + "あ" * 201, "line 1 .* over 200"),
        ("<!-- format: 2 -->\n- 一つ", "format 2"),
        ("あ" * (MAX_CHARS + 1), "limit"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_is_named_with_its_line(text, cause):
    with pytest.raises(Mistake, match=cause):
        parse_script(text)


@given(st.text("#>-・ \n。あ「」<!-(5分)：花子", max_size=80))
def test_any_text_is_a_script_or_a_mistake(text):
    try:
        script = parse_script(text, NAMES)
    except Mistake:
        return
    assert [step for section in script.sections for step in section.steps] == list(range(len(script.steps)))
    assert all(bool(step.point) != bool(step.fixed) for step in script.steps)


def test_the_shipped_script_has_points_and_fixed_lines():
    [path] = SHIPPED.glob("*.md")
    steps = parse_script(read_text(path)).steps
    assert any(step.point for step in steps)
    assert any(step.fixed for step in steps)
