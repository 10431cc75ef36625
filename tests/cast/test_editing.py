"""Edits of a character's file lose nothing that it held."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.cast import editing
from sonna.cast.files import load_cast, read_character, shipped_characters
from sonna.errors import Mistake

BY_HAND = """\
# 仙人。秋の配信用
id: midori
name: "みどり"  # 表示名
role: host
joins_every: 9
manner: |
  山奥に住む。
  ゆっくり話す。
endings: [のじゃ, のじゃよ]
phrases:
  # 疑われたとき
  firm: ["{I}の目を疑うのか。"]
voice: {half_tone: -10, voicevox: 3}
pictures:
  neutral: a.png  # 立ち絵
  happy: b.png
"""


def written(home, text=BY_HAND, encoding="utf-8"):
    (home / "cast").mkdir()
    (path := home / "cast" / "仙人.yml").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "cp932"), ("\r\n", "utf-8-sig")])
def test_an_edit_changes_only_its_own_lines_of_a_hand_written_file(tmp_path, newline, encoding):
    path = written(tmp_path, BY_HAND.replace("\n", newline), encoding)
    changes = {"voice": {"speed": 1.2}, "pictures": {"neutral": "a.png"}, "profile": "仙人。\n800歳。"}
    editing.update(tmp_path, "midori", changes)
    expected = BY_HAND.replace("voicevox: 3}", "voicevox: 3, speed: 1.2}").replace("  happy: b.png\n", "")
    assert path.read_text(encoding="utf-8") == f"{expected}profile: |-\n  仙人。\n  800歳。\n"


def test_a_file_of_the_first_version_is_marked_as_the_second_once_it_has_a_profile(tmp_path):
    path = written(tmp_path, f"format: 1\n{BY_HAND}")
    editing.update(tmp_path, "midori", {"name": "ミドリ"})
    assert path.read_text(encoding="utf-8").startswith("format: 1\n")
    editing.update(tmp_path, "midori", {"profile": "仙人。"})
    assert path.read_text(encoding="utf-8").startswith("format: 2\n")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.text(min_size=1, max_size=12) | st.sampled_from(["no", "1:30", "~", "a：b", "x\n　y", "x\nname：y", " a\nb\n"])
)
def test_any_text_reads_back_as_it_was_given(tmp_path_factory, text):
    path = written(home := tmp_path_factory.mktemp("editing"))
    editing.update(home, "midori", {"name": text, "manner": text, "profile": text, "endings": [text]})
    she = read_character(path)
    assert (she.name, she.manner, she.profile, she.endings, she.joins_every) == (text, text, text, (text,), 9)


def test_a_shipped_character_is_overridden_and_restored_and_her_own_file_is_kept(tmp_path):
    editing.update(tmp_path, "shiori", {"name": "しおりん"})
    assert load_cast(tmp_path)[0] == shipped_characters()[0].model_copy(update={"name": "しおりん"})
    editing.remove(tmp_path, "shiori")
    assert load_cast(tmp_path)[0] == shipped_characters()[0]
    assert [read_character(path).name for path in (tmp_path / "cast/.removed").iterdir()] == ["しおりん"]


@pytest.mark.parametrize(
    ("id", "changes", "cause"),
    [
        ("shiori", {"enabled": False}, "no host"),
        ("shiori", {"name": ""}, "name"),
        ("shiori", {"pictures": {"neutral": "../../.env.png"}}, "in the cast's folder"),
        ("nobody", {}, "no character"),
    ],
)
def test_an_edit_that_is_refused_writes_nothing(tmp_path, id, changes, cause):
    with pytest.raises(Mistake, match=cause):
        editing.update(tmp_path, id, changes)
    assert list((tmp_path / "cast").iterdir()) == []


def test_a_broken_file_is_never_written_over(tmp_path):
    (tmp_path / "cast").mkdir()
    for name in ("shiori.yaml", "character-1.yaml"):
        (tmp_path / "cast" / name).write_text("name: [")
    with pytest.raises(Mistake, match="in the way"):
        editing.update(tmp_path, "shiori", {"name": "しおりん"})
    assert editing.create(tmp_path, {"name": "あ", "role": "host", "manner": "あ"}).id == "character-2"
