"""Plays, chapters, and Aozora Bunko's XHTML."""

import re

import pytest

from harness.shared import shared_data
from harness.sources import PLAY, all_text, work_from
from sonna.japanese.files import read_text
from sonna.works.importers.formats.detection import read_file

XHTML = """<?xml version="1.0" encoding="Shift_JIS"?>
<html><head><title>山田花子 灯台の猫</title><script>var a = 1;</script></head><body>
<div class="metadata"><h1 class="title">灯台の猫</h1><h2 class="author">山田花子</h2><br /></div>
<div class="main_text"><div class="jisage_5"><h4 class="naka-midashi"><a id="m1">二　浜辺</a></h4></div>
　<ruby><rb>源助</rb><rp>（</rp><rt>げんすけ</rt><rp>）</rp></ruby>は網を<img alt="※(「てへん＋劣」、第3水準1-84-77)"
class="gaiji" />りました。<span class="notes">［＃改ページ］</span><br />
　源助は<em class="sesame_dot">にこり</em>と笑いました。源助は答えました。<br /></div>
<div class="bibliographical_information"><hr />底本：「本」<br />入力：入力者<br /></div>
<div class="notation_notes">●表記について</div></body></html>"""
AS_TEXT = """灯台の猫
山田花子

［＃５字下げ］二　浜辺［＃「二　浜辺」は中見出し］
　源助《げんすけ》は網を※［＃「てへん＋劣」、第3水準1-84-77］りました。
　源助はにこりと笑いました。源助は答えました。
底本：「本」
入力：入力者
"""


def test_a_book_in_xhtml_is_the_same_work_as_in_text():
    work = work_from(("a.html", XHTML))
    assert work == work_from(("a.txt", AS_TEXT))
    assert (work.entities[0].reading, work.parts[0].number, work.parts[0].aliases) == ("ゲンスケ", 2, ("浜辺",))


def test_a_real_book_in_xhtml_keeps_no_markup():
    book = read_file(read_text(shared_data("aozora/musashi.html")), "musashi.html")
    text = "".join(line for section in book.sections for line in section.paragraphs)
    assert (book.source.author, len(text) > 100_000) == ("吉川英治", True)
    assert not re.search("[<《｜]|［＃|底本：|図書カード", text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "題\n\n第一章　朝\n太郎は起きた。\n\n第十二章　夜\n太郎は寝た。\n"),
        ("a.md", "# 題\n## 1. 朝\n太郎は起きた。\n## 12. 夜\n太郎は寝た。\n"),
    ],
)
def test_chapters_are_parts_with_their_numbers(name, text):
    parts = work_from((name, text)).parts
    assert [(part.kind, part.number, part.aliases) for part in parts] == [
        ("chapter", 1, ("朝",)),
        ("chapter", 12, ("夜",)),
    ]


@pytest.mark.parametrize("line", [r"\1　\2", r"\1：\2", r"\1「\2」"])
def test_a_play_has_its_cast_and_its_lines_in_any_layout(line):
    head, gap, body = PLAY.partition("秋の夕方")
    work = work_from(("a.txt", head + gap + re.sub(r"(?m)^([^（―\s]+)　+(.+)", line, body)))
    assert {entity.name for entity in work.entities} == {"源一郎", "おきぬ", "おとよ"}
    assert (work.names.resolve("母"), work.names.resolve("浜野源一郎")) == ("おとよ", "源一郎")
    assert "おとよ「灯台へ弁当を届けに行ったよ。」" in all_text(work)
    assert {"おきぬは源一郎の妹だ。", "おきぬの年齢は十九歳だ。"} <= {fact.text for fact in work.facts}
    assert "三十歳" not in "".join(p.text for scene in work.scenes if scene.position for p in scene.passages)


def test_prose_whose_lines_open_alike_is_no_play():
    text = "太郎は「行こう」と言った。\n花子は「うん」と答えた。\n" * 6
    assert all_text(work_from(("a.txt", text))).split() == text.split()
