"""Characters, real people and templates, in the layouts that articles and notes really have."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.sources import all_text, work_from
from sonna.works.importers.document import Section
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.moments import moments

PLOT = "太郎は浜で花子と出会う。"


def people(work):
    return {entity.name for entity in work.entities if entity.kind == "person"}


def article(body, lead="", plot=PLOT):
    return work_from(("a.wikitext", f"{lead}\n== あらすじ ==\n{plot}\n{body}"))


@pytest.mark.parametrize("heading", ["a.md|## {}", "a.txt|【{}】", "a.wikitext|== {} =="])
@pytest.mark.parametrize(
    "cast",
    [
        "太郎：村の漁師。\n花子：灯台守の娘。",
        "太郎: 村の漁師\n花子: 灯台守の娘",
        "・太郎…村の漁師。\n・花子…灯台守の娘。",
        "* 太郎 - 村の漁師。\n* 花子 - 灯台守の娘。",
        "太郎（たろう、声：青木一郎）：村の漁師。\n花子（CV:森川由美）：灯台守の娘。",
        "太郎\n村の漁師。\n花子\n灯台守の娘。",
    ],
)
def test_each_line_of_a_cast_list_is_one_person(heading, cast):
    name, mark = heading.split("|")
    work = work_from((name, f"{mark.format('登場人物')}\n{cast}\n\n{mark.format('あらすじ')}\n{PLOT}\n"))
    assert people(work) == {"太郎", "花子"}
    assert {fact.text for fact in work.facts if fact.relation != "did"} == {
        "太郎は村の漁師だ。",
        "花子は灯台守の娘だ。",
    }


@pytest.mark.parametrize(
    "cast",
    [
        "== 登場人物 ==\n; 太郎\n: 演 - [[青木一郎]]\n: 村の漁師。\n; 花子\n: 演 - [[森川由美]]\n: 海賊の手下。",
        "== 登場人物 ==\n; 太郎 : 演 - 青木一郎\n: 村の漁師。\n; 花子\n; 演 - 森川由美\n: 海賊の手下。",
        "== 登場人物 ==\n; 太郎 - [[青木一郎]]\n: 村の漁師。\n; 花子（演：森川由美）\n: 海賊の手下。",
        "== 登場人物 ==\n* 太郎\n: 演 - 青木一郎\n: 村の漁師。\n* 花子\n: 演 - 森川由美\n: 海賊の手下。",
        "== 登場人物 ==\n; 太郎（青木一郎）\n: 村の漁師。\n; 花子（森川由美）\n: 海賊の手下。\n"
        "== キャスト ==\n* 太郎：青木一郎\n* 花子：森川由美",
        "== 登場人物 ==\n=== 太郎 ===\n声 - 青木一郎\n\n村の漁師。\n=== 花子 ===\n海賊の手下。声は森川由美。",
        "== 登場人物 ==\n太郎\n演 - 青木一郎\n村の漁師。\n花子\n演 - 森川由美\n海賊の手下。",
        "== キャスト ==\n; 太郎\n: 演 - 青木一郎\n: 村の漁師。\n; 花子\n: 演 - 森川由美\n: 海賊の手下。",
        "== キャスト ==\n* 太郎 - 青木一郎\n* 花子 - 森川由美",
        "== 出演 ==\n* 青木一郎：太郎\n* 森川由美：花子",
        "== 出演者 ==\n* 青木一郎（太郎役）\n* 森川由美（花子役）",
        "== キャスト ==\n{|\n!役名!!俳優\n|-\n|太郎||青木一郎\n|-\n|花子||森川由美\n|}",
    ],
)
def test_a_performer_is_a_real_person_and_the_role_a_character(cast):
    work = article(cast)
    assert people(work) == {"太郎", "花子"}
    assert set(work.real_people) == {"青木一郎", "森川由美"}
    assert not any(work.names.resolve(name) or name in str(work.facts) for name in work.real_people)


@pytest.mark.parametrize(
    "lead",
    [
        "『'''浜'''』は、[[青木一郎]]監督による日本の映画。青木一郎は長年この題材を考えていた。青木は語った。",
        "『'''浜'''』は日本の映画。監督は[[青木一郎]]。青木一郎は海を愛した。青木一郎は笑った。",
        "『'''浜'''』は、[[青木一郎]]が監督・脚本を務めた映画。",
        "『'''浜'''』は、[[青木一郎]]の同名小説を原作とするアニメ。",
        "{{Infobox Film|監督=[[青木一郎]]|製作会社=浜映画社}}『'''浜'''』は映画。青木一郎は考えた。",
    ],
)
@pytest.mark.parametrize("body", ["== あらすじ ==\n" + PLOT, "== 登場人物 ==\n; 太郎\n; 花子"])
def test_a_maker_in_the_lead_is_no_character(lead, body):
    work = work_from(("a.wikitext", f"{lead}\n{body}"))
    assert work.real_people == ("青木一郎",)
    assert people(work) <= {"太郎", "花子"}


@pytest.mark.parametrize(
    ("boxes", "volumes"),
    [
        (["Header|タイトル=浜", "Manga|巻数= 全４巻+データブック1巻"], 4),
        (["Manga|巻数=全15巻（ワイド版）<br />全34巻", "Manga|タイトル=外伝|巻数=全50巻"], 34),
        (["TVAnime|話数=全24話", "Manga|巻数=全3巻"], None),
        (["Manga|巻数=", "Novel|巻数=全2巻"], None),
    ],
)
def test_the_volumes_are_those_of_the_originals_longest_edition(boxes, volumes):
    assert article("", "".join(f"{{{{Infobox animanga/{box}}}}}" for box in boxes)).volumes == volumes


def test_a_character_may_be_a_director_and_work_in_publishing():
    work = article(
        "== 登場人物 ==\n; 森川健\n: 野球部の監督。出版社に勤めている。", plot="監督の森川健は太郎を鍛える。"
    )
    assert (work.real_people, work.names.resolve("森川健")) == ((), "森川健")
    assert "出版社に勤めている。" in all_text(work)


def test_a_list_of_adaptations_is_left_out_under_any_heading():
    work = article("== 後世 ==\n* 『浜の歌』\n: 1999年。[[森川由美]]が花子役を演じた。\n* 『海』\n: 2001年の映画。")
    assert ("森川由美" in work.real_people, "1999" in all_text(work)) == (True, False)


def test_characters_named_in_passing_get_a_profile_and_are_said_to_be_what_the_article_calls_them():
    plot = "ミルカは、盗賊のザッファや魔女・ネルビアと出会う。ミルカの姉のソフィアと妹のリュネも旅に加わる。"
    work = article("", plot=plot + "一行は少女のペンダントを探す。")
    assert people(work) == {"ミルカ", "ザッファ", "ネルビア", "ソフィア", "リュネ"}
    assert {scene.about for scene in work.scenes} == {None, *people(work)}
    stated = {fact.text for fact in work.facts}
    assert {"ザッファは盗賊だ。", "ネルビアは魔女だ。", "ソフィアはミルカの姉だ。", "リュネはミルカの妹だ。"} <= stated


def test_a_profile_takes_what_commentary_says_of_its_character_and_nothing_of_the_author():
    lead = "『'''浜'''』は、青木一郎による漫画。"
    body = "== 作品解説 ==\n太郎は泳ぎが苦手である。青木は太郎を気に入っている。\n== 登場人物 ==\n; 太郎\n: 漁師。"
    [profile] = [scene for scene in article(body, lead).scenes if scene.about == "太郎"]
    assert [passage.text for passage in profile.passages] == ["太郎\n漁師。", "太郎は泳ぎが苦手である。"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{{convert|30|km}}を", "30kmを"),
        ("{{Convert|3|to|5|km|mi}}を", "3〜5kmを"),
        ("{{formatnum:1200}}歩", "1200歩"),
        ("{{仮リンク|霧の谷|en|Fog}}を", "霧の谷を"),
        ("{{hlist|山|谷}}を", "山、谷を"),
        ("{{Lang-en|Main Street}}を", "Main Streetを"),
        ("{{地名表記|ja|霧の谷}}を", "霧の谷を"),
        ("{{要出典|date=2020年}}谷{{知らない注記|第3巻}}を", "谷を"),
        ("{{Efn|注記。}}谷を", "谷を"),
    ],
)
def test_a_template_gives_the_words_that_its_sentence_needs(written, read):
    assert f"太郎は{read}歩いた。" in all_text(article("", plot=f"太郎は{written}歩いた。"))


def test_a_sentence_that_lacks_a_template_s_words_is_left_out_and_reported():
    document = read_file("== あらすじ ==\n太郎は{{距離}}を歩いた。花子は待った。", "a.wikitext")
    assert document.sections[0].paragraphs == ("花子は待った。",)
    assert [(one.title, one.reason) for one in document.unread] == [("あらすじ", "unrecognised")]


def test_an_arc_holds_moments_that_are_named_after_their_events():
    plot = """=== 港町編 ===
港町で暮らす少年・ミナトはある朝、嵐で流れ着いた小舟の中で眠っていた少女・リリカと出会う。\
その後、ミナトは町じゅうの船乗りが腕を競う帆船レースに出場し、あと一歩のところで勝ちを逃す。
=== 流星編（第5話 - 第9話） ===
ミナトは幼いころに生き別れた兄・カイトと、流れ星の降る岬の灯台で思いがけず再会する。
リリカは町を守るため、たった一人で沖へ出て海賊・ザッファと戦う。"""
    work = article("", plot=plot)
    told = [(work.parts_of(scene)[0].title, scene.label) for scene in work.scenes if scene.position]
    assert told == [
        ("港町編", "リリカとの出会い"),
        ("港町編", "帆船レースへの出場"),
        ("流星編", "カイトとの再会"),
        ("流星編", "ザッファとの戦い"),
    ]
    assert work.parts[1].episodes == (5, 9)


@given(
    st.lists(
        st.lists(st.sampled_from(["太郎は走った", "その後、", "。", "「", "」", "あ" * 40]), max_size=20).map("".join)
    )
)
def test_moments_keep_all_of_a_summary_in_its_order(paragraphs):
    cut = moments(Section("plot", "", tuple(paragraphs)))
    assert "".join(text for moment in cut for text in moment.paragraphs).replace("\n", "") == "".join(paragraphs)


def test_an_entry_gives_its_character_s_nicknames_and_no_common_form_of_address():
    entry = "; 青山 太郎（あおやま たろう）\n: 漁師。仲間からは「タロちん」と呼ばれる。妹には「お兄ちゃん」と呼ばれる。"
    taro = article(f"== 登場人物 ==\n{entry}").entity_by_name["太郎"]
    assert (set(taro.aliases), taro.reading) == ({"青山太郎", "青山", "タロちん"}, "タロウ")


def test_a_listed_character_keeps_her_short_name_though_a_summary_gives_it_a_title():
    work = article("== 登場人物 ==\n; ミルカ・ロッソ\n: 兵士。", plot="女性兵士ミルカは笑う。ミルカは太郎と出会う。")
    assert work.names.resolve("ミルカ") == work.names.resolve("ミルカ・ロッソ")


def test_a_film_s_plot_and_performers_may_stand_under_terms():
    work = article(
        "== 映画 ==\n; あらすじ\n: 太郎は南の島へ渡る。\n; 声の出演\n:* 太郎 - [[青木一郎]]\n; 配給\n: 浜映画。"
    )
    [film] = [scene for scene in work.scenes if "南の島" in scene.passages[0].text]
    assert (film.position, work.real_people, "浜映画" in all_text(work)) == (None, ("青木一郎",), False)
