"""An article's credits and background, and the full names of its people."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.sources import all_text, work_from
from sonna.works.background import listings
from sonna.works.importers.formats import values
from sonna.works.spoilers import cut, story
from tests.support.articles import ARTICLE

PLOT = "== あらすじ ==\n太郎は浜で花子と出会う。\n"


@pytest.fixture(scope="module")
def work():
    return work_from(("浜の灯台.wikitext", ARTICLE))


def said(work):
    return {each.text for each in listings(work)}


def credited(work):
    return {(each.character, each.role, each.value) for each in listings(work)}


def test_each_credit_is_one_sentence_that_names_its_release(work):
    assert said(work) >= {
        "作者は青木一郎だ。",
        "掲載誌は週刊少年マリンだ。",
        "連載は2001年12号から2008年30号までだ。",
        "巻数は全21巻だ。",
        "受賞歴は第9回港漫画賞だ。",
        "テレビアニメの監督は石川健太だ。",
        "テレビアニメの放送は第1期が2004年4月から9月まで、第2期が2006年1月から3月までだ。",
        "テレビアニメの脚本は第1期が松本潤子、第2期が井上誠だ。",
        "テレビアニメの音響監督は林義男だ。",
        "テレビアニメのオープニングは木村涼の「潮風ロード」だ。",
        "映画の監督は大野真理だ。",
        "映画の脚本は前田隆だ。",
        "花子の声優は第1期が佐藤恵、第2期が高木彩だ。",
    }


def test_a_series_own_page_adds_to_its_release_and_repeats_nothing():
    page = "{{Infobox animanga/TVAnime|監督=石川健太|音楽=坂本光|放送開始=2004年4月}}\n" + PLOT
    both = work_from(("浜の灯台.wikitext", ARTICLE), ("アニメ.wikitext", page))
    assert [each.medium for each in both.releases] == ["漫画", "テレビアニメ", "映画", None]
    assert "テレビアニメの音楽は坂本光だ。" in said(both)


def test_the_background_is_kept_apart_from_the_story(work):
    kept = "".join(passage.text for each in work.background for passage in each.passages)
    assert ("能登半島" in kept, "能登半島" in all_text(work), "古い資料" in kept) == (True, False, False)


def test_a_spoiler_limit_leaves_out_the_background_and_whoever_is_yet_to_appear(work):
    early = cut(work, story(work)[0].id)
    assert early.background == ()
    assert {"作者は青木一郎だ。", "太郎の声優は森川由美だ。"} <= said(early)
    assert [text for text in said(early) if "中島徹" in text or "山田" in text] == []


@pytest.mark.parametrize(
    ("cast", "role"),
    [
        ("== 登場人物 ==\n; 太郎\n: 演 - [[青木一郎]]\n: 村の漁師。", "俳優"),
        ("== 登場人物 ==\n太郎（たろう、声：青木一郎）：村の漁師。", "声優"),
        ("== 登場人物 ==\n=== 太郎 ===\n声 - 青木一郎\n\n村の漁師。", "声優"),
        ("== 登場人物 ==\n; 太郎\n: 村の漁師。声は青木一郎。", "声優"),
        ("== 声の出演 ==\n* 太郎 - 青木一郎\n* 花子 - 森川由美", "声優"),
        ("== テレビアニメ ==\n{{Infobox animanga/TVAnime|話数=全3話}}太郎役の青木一郎が主題歌も歌った。", "声優"),
    ],
)
def test_a_character_has_their_performer_in_any_layout(cast, role):
    assert ("太郎", role, "青木一郎") in credited(work_from(("a.wikitext", PLOT + cast)))


def test_with_no_infobox_the_lead_credits_the_original():
    lead = (
        "『浜』は、青木一郎による日本の漫画。『週刊マリン』（港書房）にて1990年3号から1995年8号まで連載された。全12巻。"
    )
    assert said(work_from(("a.wikitext", f"{lead}\n{PLOT}"))) == {
        "作者は青木一郎だ。",
        "掲載誌は週刊マリンだ。",
        "連載は1990年3号から1995年8号までだ。",
        "巻数は全12巻だ。",
    }


def test_a_book_has_its_author_and_first_printing_and_a_full_name_that_it_gives_once():
    text = "浜の話\n青木一郎\n\n助手の小林芳雄《よしお》は浜へ行きました。\n"
    text += "小林君は鍵を拾いました。「見つけた」と小林君は言いました。小林君は笑いました。\n" * 5
    text += "\n底本：「浜」港書房\n初出：「新潮」\n　　　1915（大正4）年11月号\n"
    assert said(work_from(("a.txt", text))) >= {
        "作者は青木一郎だ。",
        "初出は「新潮」だ。",
        "発表は1915年11月だ。",
        "フルネームは小林芳雄だ。",
    }


def test_whom_an_article_calls_the_hero_comes_first():
    plot = "== あらすじ ==\n" + "花子は浜を歩く。花子は鍵を拾う。花子は灯台へ行く。\n" * 3
    work = work_from(("a.wikitext", plot + "== 登場人物 ==\n; 花子\n: 灯台守の娘。\n; 太郎\n: 本作の主人公。"))
    assert [entity.name for entity in work.entities[:2]] == ["太郎", "花子"]


def test_a_list_gives_full_names_and_a_title_is_no_part_of_one():
    cast = "== 登場人物 ==\n; 山田 太郎\n: 漁師。\n; ミスター・ノア\n: 剣士。\n; ベル・ハート\n: 歌手。"
    work = work_from(("a.wikitext", PLOT + cast))
    assert {entity.full_name for entity in work.entities} == {"山田太郎", "ベル・ハート", None}


@pytest.mark.parametrize(
    ("start", "end", "spoken"),
    [
        ("2019年4月6日", "9月28日", "2019年4月6日から9月28日まで"),
        ("1997年34号", "連載中", "1997年34号から"),
        ("1997年34号 -", "", "1997年34号から"),
        ("未定", "", ""),
    ],
)
def test_a_period_is_said_from_and_to(start, end, spoken):
    assert values.period(start, end) == spoken


@given(st.text("甲乙第1期：（）()「」、/／\n -→・版", max_size=200))
def test_any_cell_gives_one_short_line(cell):
    for spoken in (values.spoken(cell), values.counted(cell), values.period(cell, cell)):
        assert ("\n" in spoken, len(spoken) > 62) == (False, False)
