"""Lists of episodes in every shape, their places in the story, and finding one by its number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.shared import shared_data
from harness.sources import ARTICLE, all_text, work_from
from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.japanese.files import read_text
from sonna.retrieval.finding import found_places
from sonna.search.cache import index_of, ranking_of
from sonna.search.episodes import named_episode
from sonna.search.settings import Search
from sonna.topic.gate import weigh
from sonna.topic.request import Question
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.formats.episodes import episode_number
from sonna.works.spoilers import cut

TITLES = ["銀の羅針盤", "灯台の少女", "嵐の夜"]


def table(header, row):
    rows = "".join(f"|-\n|{row.format(n=n, k='一二三'[n - 1], t=title)}\n" for n, title in enumerate(TITLES, 1))
    return f'{{| class="wikitable"\n{header}\n{rows}|}}\n'


def lines(line):
    return "".join(line.format(n=n, t=title) + "\n" for n, title in enumerate(TITLES, 1))


def episodes(work):
    placed = [work.parts_of(scene)[0] for scene in work.scenes if scene.position and scene.part]
    return list(dict.fromkeys((part.number, part.title) for part in placed if part.kind == "episode"))


@pytest.mark.parametrize("heading", ["各話リスト", "放送日程", "テレビアニメ", "これまでの歩み"])
@pytest.mark.parametrize(
    "listed",
    [
        table("!各話!!邦題!!原題", "{n}||{t}||Part {n}{k}"),
        table("!#!!原題!!邦題!!放送日", "#0{n}||The Voyage {n}||{t}||4月{n}日"),
        table("!放送日!!回!!脚本!!名称", "2020年4月{n}日||第{k}回||青木{k}郎||{t}"),
        table('!rowspan="2"|話!!colspan="2"|内訳\n|-\n!題!!視聴率', "Stage.{n}||{t}||{n}.5%"),
        table("", "第{n}話||{t}"),
    ],
)
def test_a_table_of_episodes_is_known_by_its_shape(heading, listed):
    work = work_from(("a.wikitext", f"== あらすじ ==\nミナトは海へ出る。\n== {heading} ==\n{listed}"))
    assert episodes(work) == list(enumerate(TITLES, 1))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.wikitext", "== 各話 ==\n" + table("!話!!題!!ひとこと", "{n}||{t}||ミナトは{n}度笑う。")),
        ("a.wikitext", "== 各話 ==\n" + table("!話!!題", '{n}||{t}\n|-\n|colspan="2"|ミナトは{n}度笑う。')),
        ("a.wikitext", "== 各話 ==\n" + table("!話!!題", 'rowspan="2"|{n}||{t}\n|-\n|ミナトは{n}度笑う。')),
        ("a.wikitext", "== あらすじ ==\n" + lines("=== 第{n}話 {t} ===\nミナトは{n}度笑う。")),
        ("a.wikitext", "== ストーリー ==\n" + lines("; 第{n}話「{t}」\n: 脚本：青木一郎\n: ミナトは{n}度笑う。")),
        ("a.txt", "== エピソード一覧 ==\n" + lines("第{n}話「{t}」\nミナトは{n}度笑う。")),
        ("a.md", "# 題\n## あらすじ\n" + lines("- 第{n}話「{t}」：ミナトは{n}度笑う。")),
        ("a.md", "# 題\n## 各話\n" + lines("### #{n} {t}\nミナトは{n}度笑う。")),
        ("a.md", "# 題\n## メモ\n|No|名前|メモ|\n|-|-|-|\n" + lines("|{n}話|{t}|ミナトは{n}度笑う。|")),
    ],
)
def test_an_episode_keeps_its_summary(name, text):
    work = work_from((name, text))
    assert episodes(work) == list(enumerate(TITLES, 1))
    assert [scene.passages[0].text.split("\n")[1:] for scene in work.scenes if scene.position] == [
        [f"ミナトは{n}度笑う。"] for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("heading", "listed"),
    [
        ("主題歌", table("!話数!!曲名", "第{n}話||{t}")),
        ("Blu-ray", table("!巻!!タイトル!!収録話", "{n}||{t}||第{n}話")),
        ("ラジオ", table("!回!!タイトル", "第{n}回||{t}")),
        ("漫画", table("!巻数!!タイトル", "{n}||{t}")),
        ("大会の結果", table("!順位!!船", "{n}||{t}")),
    ],
)
def test_another_numbered_table_holds_no_episodes_and_is_reported(heading, listed):
    document = read_file(f"== あらすじ ==\nミナトは海へ出る。\n== {heading} ==\n{listed}", "a.wikitext")
    assert [section.role for section in document.sections] == ["plot"]
    assert [one.title for one in document.unread] == [heading]


@given(
    st.integers(1, 99),
    st.sampled_from(["{}", "第{}話", "#{}", "EPISODE {}", "其の{}", "{}杯目", "{}（14）"]),
    st.booleans(),
)
def test_a_number_is_read_in_any_dress(number, dress, in_kanji):
    tens, ones = divmod(number, 10)
    kanji = ("  二三四五六七八九"[tens] + "十" * bool(tens) + " 一二三四五六七八九"[ones]).replace(" ", "")
    assert episode_number(dress.format(kanji if in_kanji else number)) == number


def test_a_limit_in_the_summary_shows_no_episode_s_title_and_one_at_an_episode_no_later_arc():
    work = work_from(("a.wikitext", ARTICLE))
    _, _, second_episode, last_arc = [scene.id for scene in work.scenes if scene.position]
    assert "命を落と" not in all_text(cut(work, second_episode))
    assert "灯台の少女" not in all_text(cut(work, last_arc))


SEASONS = f"""== OVA ==
{table("!話数!!サブタイトル", "{n}||外の{t}")}
== テレビアニメ ==
=== 各話リスト ===
{table("!話数!!サブタイトル", "{n}||{t}")}{table("!話数!!サブタイトル", "{n}||続・{t}")}
== あらすじ ==
ミナトは港を出る。
リリカは氷山で遭難する。"""


def found(work, text):
    index = index_of(work, Search())
    return [index.places[at].scene.title for at in found_places(ranking_of(index, text), 1)]


@pytest.mark.parametrize(
    ("said", "titles"),
    [
        ("3話が好き", ["第1期 第3話「嵐の夜」"]),
        ("第１話のラストがよかった", ["第1期 第1話「銀の羅針盤」"]),
        ("二話目どうだった？", ["第1期 第2話「灯台の少女」"]),
        ("2期の1話", ["第2期 第1話「続・銀の羅針盤」"]),
        ("OVAの2話を見た", ["OVA 第2話「外の灯台の少女」"]),
        ("最終回で泣いた", ["第2期 第3話「続・嵐の夜」"]),
        ("1期の最終話", ["第1期 第3話「嵐の夜」"]),
        ("3話の氷山で遭難するところ", ["リリカの遭難"]),
        ("9話が好き", []),
        ("3期の1話", []),
    ],
)
def test_a_number_names_that_episode(said, titles):
    assert found(work_from(("a.wikitext", SEASONS)), said) == titles


@pytest.mark.parametrize(("said", "number"), [("第1話が好き", 1), ("3話が好き", 3), ("2期の1話", 13), ("25話", 25)])
def test_a_real_list_that_counts_on_across_seasons(said, number):
    work = work_from(("a.wikitext", read_text(shared_data("wikipedia/ja100gf.wikitext"))))
    assert f" 第{number}話「" in found(work, said)[0]


@pytest.mark.parametrize(("said", "shift"), [("3話も好き", True), ("あの2話、よかったよね", False)])
def test_naming_another_episode_moves_the_talk(said, shift):
    work = work_from(("a.wikitext", SEASONS))
    second = next(scene for scene in work.scenes if scene.title.startswith("第1期 第2話"))
    current = SceneRetrieved(turn="t1", scene=SceneRef(id=second.id, title=second.title))
    assert weigh(index_of(work, Search()), Question("t2", None, said, current=current), said).shift == shift


@pytest.mark.parametrize("said", ["3話分も見た", "全3話だよね", "あと2話で終わる", "1話完結がいい", "もう一回話して"])
def test_an_amount_names_no_episode(said):
    assert named_episode(work_from(("a.wikitext", SEASONS)), said) is None


def test_the_first_time_is_the_earliest_moment_that_tells_of_it():
    work = work_from(("a.txt", read_text(shared_data("wikipedia/dragon_ball.extract.txt"))))
    assert found(work, "初めて超サイヤ人になるとこ") == ["フリーザ編 超サイヤ人への覚醒"]
    assert found(work, "はじめて天下一武道会に出場するところ") == ["孫悟空少年編 天下一武道会への出場"]


def test_a_scene_is_sought_among_the_moments_before_the_profiles_that_repeat_them():
    work = work_from(("a.wikitext", read_text(shared_data("wikipedia/aa_megamisama.wikitext"))))
    assert found(work, "ベルダンディーが鏡から出てくるところ好き") == ["ベルダンディーの登場"]
