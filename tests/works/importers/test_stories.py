"""The characters, facts and labels of a story's own text."""

import pytest

from harness.sources import PLAY, episode_srt, srt, work_from
from sonna.japanese.modern import without_honorifics

OPENING = "太郎は笑った。花子は泣いた。太郎は答えた。花子は叫んだ。\n"


def story(text, name="a.txt"):
    return work_from((name, text))


def facts(work):
    return [fact.text for fact in work.facts]


def characters(work):
    return {entity.name for entity in work.entities if entity.kind in ("person", "animal")}


def test_each_witness_is_the_narrator_of_their_own_chapter():
    work = story(
        "# 題\n## 役人に問われた船頭の話\nわたしは岸で銀の鍵を拾いました。\n"
        "## 権蔵の白状\nおれは蔵の扉を斧で壊した。\n## 寺に来た娘の告白\nわたしは井戸に指輪を捨てました。\n",
        "a.md",
    )
    assert facts(work) == ["船頭は岸で銀の鍵を拾った。", "権蔵は蔵の扉を斧で壊した。", "娘は井戸に指輪を捨てた。"]
    assert work.names.resolve("主人公") is None


def test_tales_about_others_keep_their_one_narrator():
    work = story("# 題\n## 猫の話\n私は庭で猫に魚をやった。\n## 犬の話\n私は川で犬の首輪を洗った。\n", "a.md")
    assert {fact.subject for fact in work.facts} == {"主人公"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("私の名前は相沢健太。私は駅で切符を買った。\n「遅いよ、健太」\n", "健太"),
        (
            "若旦那\n\n私は駅で切符を買った。番頭は私を若旦那さんと呼ぶ。\n「若旦那、お帰り」\n「若旦那、荷物を」\n「若旦那は強い」\n",
            "若旦那",
        ),
    ],
)
def test_a_narrator_with_a_name_is_one_person(text, name):
    names = story(text).names
    assert names.resolve(name) == (names.resolve("主人公") or "nobody")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("峠には黒雲丸という、名高い山賊がいる。", "黒雲丸"),
        ("「娘の名は小夜、年は十九です」", "小夜"),
        ("「待って、ゾルグ！」\n「ゾルグ、こっちだ」", "ゾルグ"),
        ("母が鍋を置いた。太郎は母親の顔を見た。\n「お母さん」", "母"),
        ("山賊たちが道をふさいだ。太郎は山賊を殴った。山賊の頭は逃げた。", "山賊"),
    ],
)
def test_one_who_is_only_introduced_or_called_is_a_character(text, name):
    assert name in characters(story(OPENING + text))


def test_a_simile_and_a_shout_make_no_character():
    text = "太郎は山賊のように笑い、山賊みたいに食べ、山賊のごとく眠った。\n「あ、ボート！」\n「ボート、ボート！」\n"
    text += "「ワハハハ、来たな」\n「ワハハハ！」\n"
    assert characters(story(OPENING + text)) == {"太郎", "花子"}


def test_a_role_that_one_character_has_is_that_character():
    work = story("黒雲丸という盗賊がいた。黒雲丸は笑った。盗賊は蔵の扉を開けた。盗賊は答えた。")
    assert {"黒雲丸は盗賊だ。", "黒雲丸は蔵の扉を開けた。"} <= set(facts(work))
    two = story("黒雲丸という盗賊がいた。白波丸という盗賊もいた。盗賊は蔵の扉を開けた。盗賊は答えた。")
    assert two.names.resolve("盗賊") == "盗賊"


def test_a_name_is_known_by_its_reading():
    work = story("題\n\n迦楼丸《かるまる》という僧がいた。迦楼丸は笑った。迦楼丸は答えた。\n")
    assert work.names.resolve("カルマル") == work.names.resolve("かるまる") == "迦楼丸"


@pytest.mark.parametrize(
    ("polite", "plain"),
    [
        ("本をお読みになりました。", "本を読みました。"),
        ("本を御読みになって、空を御覧になった。", "本を読んで、空を見た。"),
        ("春にお医者になりました。", "春にお医者になりました。"),
    ],
)
def test_a_narrator_s_honorifics_are_taken_out(polite, plain):
    assert without_honorifics(polite) == plain


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("「蔵の鍵は井戸に捨てた」と太郎が言いました。", True),
        ("太郎は「蔵の鍵は井戸に捨てた」と叫んだ。", True),
        ("「蔵の鍵は井戸に捨てた」と太郎は言わなかった。", False),
        ("「蔵の鍵は井戸に捨てた」と太郎の兄が言った。", False),
        ("太郎は「蔵の鍵は井戸に捨てた」と言ったらしい。", False),
    ],
)
def test_a_line_is_a_fact_only_with_its_sure_speaker(text, said):
    assert ("太郎は「蔵の鍵は井戸に捨てた」と言った。" in facts(story(OPENING + text))) == said


def test_a_script_s_facts_say_who_said_a_line_and_never_that_it_is_so():
    assert "おきぬは「浜辺で銀の鍵を拾ったの」と言った。" in facts(story(PLAY))
    assert all(text.endswith("」と言った。") for text in facts(story(episode_srt(1), "a.srt")))


def test_subtitles_without_speakers_give_those_who_are_called():
    work = story(srt((0, "ゾルグ、逃げろ"), (5, "待ってくれゾルグ！"), (9, "ゾルグ？")), "a.srt")
    assert (characters(work), work.facts) == ({"ゾルグ"}, ())


def test_a_moment_is_called_after_its_event_or_its_newcomer():
    chapters = [
        OPENING + "太郎は花子の結婚式に出た。",
        "権蔵が戸を叩いた。権蔵は怒鳴った。権蔵は笑った。",
        "「羅針盤はどこだ」\n「羅針盤なら売った」",
        "風が吹いた。",
    ]
    work = story(
        "# 題\n" + "".join(f"## {n}\n{text}\n" for n, text in enumerate(chapters, 1)) + "## 5 嵐の夜\n雨だ。", "a.md"
    )
    assert [scene.label for scene in work.scenes] == [
        "花子の結婚式",
        "権蔵の登場",
        "羅針盤の話",
        "第4章の冒頭",
        "嵐の夜",
    ]


@pytest.mark.parametrize("slur", ["気違い", "きちがい", "気狂", "めくら", "乞食", "支那人"])
def test_an_old_text_s_slur_is_in_no_label_name_or_fact(slur):
    text = (
        f"# 題\n## {slur}\n" + OPENING + f"{slur}が来た。{slur}は笑った。{slur}は答えた。太郎は{slur}に銀の鍵を渡した。"
    )
    work = story(text, "a.md")
    spoken = [*(scene.label for scene in work.scenes), *facts(work), *characters(work)]
    assert not [one for one in spoken if slur in one]
