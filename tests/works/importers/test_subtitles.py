from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.sources import all_text, episode_srt, srt, work_from
from sonna.errors import Mistake
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.formats.episode_names import episode_name
from sonna.works.spoilers import cut

SAID = ["ミナト「舟を出すぞ。」", "リリカ「待って、嵐が来るわ。」"]
VTT = """WEBVTT - 題

STYLE
::cue { color: white }

opening
00:01.000 --> 00:03.000 line:85%
<v ミナト><ruby>舟<rt>ふね</rt></ruby>を<c.loud>出すぞ</c></v>

NOTE 訳者の覚え書き

storm
00:04.000 --> 00:06.000
&lrm;<v.soft リリカ>待って <00:05.000>嵐が来るわ
"""
ASS = r"""[Script Info]
Title: Default Aegisub file

[V4+ Styles]
Format: Name, Fontname

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:04.00,0:00:06.00,JP,リリカ,0,0,0,,待って　嵐が\N来るわ
Dialogue: 0,0:00:01.00,0:00:03.00,JP,ミナト,0,0,0,,{\an8\i1}舟を出すぞ
Dialogue: 1,0:00:01.00,0:00:03.00,JP,ミナト,0,0,0,,{\blur3}舟を出すぞ
Dialogue: 0,0:00:01.00,0:00:03.00,CN,,0,0,0,,开船了
Comment: 0,0:00:01.00,0:00:03.00,JP,,0,0,0,,ここは要確認
Dialogue: 0,0:00:07.00,0:00:09.00,OP_JP,,0,0,0,,星をわたる歌
Dialogue: 0,0:00:07.00,0:00:09.00,JP,,0,0,0,,{\p1}m 0 0 l 10 10
"""
CAPTIONS = srt(
    (0, "♪～"),
    (9, "日本語字幕：山田花子"),
    (1, "（ﾐﾅﾄ）\n<i>舟(ふね)を出すぞ</i>"),
    (3, "（波の音）"),
    (4, "（リリカ）待って 嵐が→"),
    (6, "来るわ"),
)


def said(text, name="a.srt"):
    return [line for section in read_file(text, name).sections for line in section.paragraphs]


@pytest.mark.parametrize(("text", "name"), [(VTT, "a.vtt"), (ASS, "a.ass"), (CAPTIONS, "a.srt"), (CAPTIONS, "a.txt")])
def test_every_format_gives_who_said_what_and_nothing_else(text, name):
    assert said(text, name) == SAID


def test_a_dash_parts_two_speakers_and_a_manner_names_none():
    assert said(srt((0, "- 行くの？\n- 行くよ"), (5, "（笑いながら）うそだよ"))) == [
        "「行くの？」",
        "「行くよ。」",
        "「うそだよ。」",
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("星の渡し守 第3話「灯台」.srt", ("星の渡し守", None, 3, "灯台")),
        ("星の渡し守　第十二話.vtt", ("星の渡し守", None, 12, "")),
        ("星の渡し守＃０４.srt", ("星の渡し守", None, 4, "")),
        ("[Group] Hoshi no Watashimori - 07v2 [1080p].ja.ass", ("Hoshi no Watashimori", None, 7, "")),
        ("星の渡し守.S02E05.嵐の夜.WEBRip.Site.ja[cc].srt", ("星の渡し守", 2, 5, "嵐の夜")),
        ("星の渡し守 第2期 03.srt", ("星の渡し守", 2, 3, "")),
        ("100人の船乗り_ep11.srt", ("100人の船乗り", None, 11, "")),
        ("航路99 - 02.srt", ("航路99", None, 2, "")),
        ("hoshi[09].ass", ("hoshi", None, 9, "")),
        ("01.srt", ("", None, 1, "")),
        ("劇場版 星の渡し守 (2020).srt", ("劇場版 星の渡し守", None, None, "")),
    ],
)
def test_a_file_s_name_gives_the_work_the_season_and_the_episode(name, expected):
    assert episode_name(name) == expected


def test_episodes_are_put_in_order_and_a_limit_ends_with_one():
    work = work_from(*((f"星の渡し守 第{n}話.srt", episode_srt(n)) for n in (10, 2, 1)))
    assert (work.title, work.medium) == ("星の渡し守", "screen")
    assert [work.parts_of(scene)[0].number for scene in work.scenes] == [1, 1, 2, 2, 10, 10]
    assert [source.title for source in work.sources][1] == "星の渡し守 第2話"
    assert {entity.name for entity in work.entities[:2]} == {"ミナト", "リリカ"}
    early = all_text(cut(work, work.scenes[3].id))
    assert ("2階" in early, "10番目" in early) == (True, False)


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 120)), min_size=1, max_size=30))
def test_moments_keep_every_line_in_order(cues):
    at, lines = 0, []
    for gap, length in cues:
        lines.append((at := at + gap + 1, "海だ" * length + "。"))
    assert said(srt(*lines)) == [f"「{text}」" for _, text in lines]


PIECES = ["\n", "\n\n", "00:00:01,000 --> 00:00:02,000", "00:01.000 --> 00:02.000", "Dialogue: 0,", "0:00:01.00,", ","]
PIECES += ["[Events]\n", "（", "）", "：", "-", "→", "<v ", ">", "{\\p1", "}", "太郎", "行く", " ", "「", "―"]


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["a.srt", "a.vtt", "a.ass"]))
def test_any_subtitles_give_a_work_or_a_clear_refusal(pieces, name):
    with suppress(Mistake):
        assert "-->" not in work_from((name, "".join(pieces))).title
