from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.shared import shared_data
from harness.sources import AOZORA, ARTICLE, CAST, EPISODES, all_text, work_from
from sonna.errors import Mistake
from sonna.japanese.files import read_text
from sonna.works.importers.breaks import cut_story
from sonna.works.importers.kana import slug
from sonna.works.importers.passages import pack, split
from sonna.works.spoilers import cut
from sonna.works.work import MAX_PASSAGE_CHARS

PIECES = ["太郎は", "走った", "。", "、", "「", "」", "（", "）", "\n", " ", "で", "て", "が", "あ" * 250]
MARKUP = ["{{", "}}", "[[", "]]", "|", "\n{|", "\n|}", "\n|-", "\n!", "\n;", "\n:", "\n# ", "'''", "<ref>", "《", "》"]
HEADINGS = [
    "\n== あらすじ ==\n",
    "\n== 登場人物 ==\n",
    "\n## 登場人物\n",
    "\n## あらすじ\n",
    "［＃",
    "］",
    "サブタイトル",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), max_size=6))
def test_passages_keep_every_character_and_the_limit(paragraphs):
    parts = [part for paragraph in paragraphs for part in split(paragraph)]
    for passages in (pack(paragraphs), cut_story(paragraphs), parts):
        assert all(len(passage) <= MAX_PASSAGE_CHARS for passage in passages)
        assert "".join("".join(passages).split()) == "".join("".join(paragraphs).split())


def test_a_long_paragraph_is_cut_at_sentence_ends():
    assert {passage[-1] for passage in pack(["太郎は長い坂道をゆっくり歩いた。" * 100])} == {"。"}


@given(st.lists(st.sampled_from(PIECES + MARKUP + HEADINGS), max_size=40), st.sampled_from(["a.txt", "a.md", "a.wiki"]))
def test_any_text_gives_a_work_or_a_clear_refusal(pieces, name):
    with suppress(Mistake):
        assert work_from((name, "".join(pieces))).scenes


def test_an_aozora_text_loses_its_notes_and_keeps_its_readings_and_credit():
    work = work_from(("a.txt", AOZORA))
    assert (work.title, work.sources[0].author) == ("灯台の猫", "山田花子")
    assert "入力：入力者" in work.sources[0].licence
    assert "源助は浜辺で銀の鍵を拾いました。" in all_text(work)
    assert "網を挘りました" in all_text(work)
    assert not any(left in all_text(work) for left in ("《", "［＃", "底本", "記号について"))
    assert work.entity_by_name["源助"].reading == "ゲンスケ"
    assert [scene.position for scene in work.scenes] == [1, 2]


def test_an_article_leaves_out_staff_songs_sales_and_reception():
    work = work_from(("a.wikitext", ARTICLE))
    assert (work.title, work.aliases, work.reading) == ("星の渡し守", ("星渡",), "ホシノワタシモリ")
    for outside in ("監督太郎", "舟歌", "脚本次郎", "絶賛", "発売", "放送", "第1巻", "下書き", "[[", "{{"):
        assert outside not in all_text(work)
    placed = [scene.title for scene in work.scenes if scene.position]
    assert placed == ["港町編", "第1話「銀の羅針盤」", "第2話「灯台の少女」", "流星編"]


def test_a_cast_list_gives_names_aliases_readings_and_profile_facts():
    work = work_from(("a.wikitext", ARTICLE), ("cast.wikitext", CAST))
    assert [entity.name for entity in work.entities[:2]] == ["ミナト", "リリカ"]
    assert work.names.resolve("渡瀬ミナト") == "ミナト"
    assert work.names.resolve("リリ") == work.names.resolve("リリカ・ベルモンド") == "リリカ"
    assert work.entity_by_name["黒潮剛"].reading == "クロシオゴウ"
    facts = {fact.text: fact for fact in work.facts}
    assert facts["リリカはミナトの幼馴染だ。"].relation == "related_to"
    assert facts["ミナトの好物は焼き魚だ。"].source == "src2"
    assert "ミナトは港町の渡し守だ。" in facts
    assert "ミナトは厳しい人物だ。" not in facts
    assert "声優" not in all_text(work)


@pytest.mark.parametrize("files", [[ARTICLE, CAST], [ARTICLE, CAST, EPISODES]])
def test_no_other_telling_of_the_story_slips_under_a_spoiler_limit(files):
    work = work_from(*((f"{n}.wikitext", text) for n, text in enumerate(files)))
    assert "命を落と" in work.model_dump_json()
    early = cut(work, work.scenes[0].id).model_dump_json()
    assert "命を落と" not in early
    assert "灯台の少女" not in early


def test_episodes_with_summaries_take_the_place_of_their_bare_titles():
    work = work_from(("a.wikitext", ARTICLE), ("b.wikitext", EPISODES))
    episodes = [scene for scene in work.scenes if "話「" in scene.title]
    assert [(scene.label, scene.position) for scene in episodes] == [
        ("第1話「銀の羅針盤」", 1),
        ("第2話「灯台の少女」", 2),
    ]


def test_markdown_keeps_each_paragraph_under_any_heading():
    text = "# 覚え書き\n\n## ラジオ放送\n\n**電波**は[遠く](http://x)へ届く。\n\n"
    text += "夜は\nよく聞こえる。\n\n## 評価\n\n高い。\n"
    work = work_from(("a.md", text))
    assert work.title == "覚え書き"
    passages = [["".join(passage.text.split()) for passage in scene.passages] for scene in work.scenes]
    assert passages == [["電波は遠くへ届く。", "夜はよく聞こえる。"], ["高い。"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "# 題\n## 登場人物\n- **ゼン**：村の鍛冶屋。\n- ルカ - ゼンの妹。\n## あらすじ\nゼンは山で剣を拾った。\n",
        ),
        (
            "a.md",
            "# 題\n## 登場人物\n### ゼン\n村の鍛冶屋。\n### ルカ\nゼンの妹。\n## あらすじ\nゼンは山で剣を拾った。\n",
        ),
        ("a.txt", "題\n\n【登場人物】\nゼン：村の鍛冶屋。\nルカ：ゼンの妹。\n\n【あらすじ】\nゼンは山で剣を拾った。\n"),
        (
            "a.txt",
            "== 登場人物 ==\nゼン\n声 - 誰か\n村の鍛冶屋。\nルカ\nゼンの妹。\n==あらすじ==\nゼンは山で剣を拾った。",
        ),
    ],
)
def test_notes_give_the_same_facts_in_every_layout(name, text):
    facts = {fact.text for fact in work_from((name, text)).facts}
    assert facts == {"ゼンは村の鍛冶屋だ。", "ルカはゼンの妹だ。", "ゼンは山で剣を拾った。"}


def test_a_word_for_the_story_or_a_borrowed_verb_is_no_entity():
    text = (
        "ストーリーは山で始まる。ゼンは山でパワーアップした。ゼンは笑った。ストーリーは海へ移る。パワーアップは続く。"
    )
    assert [entity.name for entity in work_from(("a.txt", text)).entities] == ["ゼン"]


def test_lines_wrapped_to_a_width_are_joined():
    work = work_from(("a.txt", "太郎は朝早くから誰もいない村はずれの池で大きな\n鯉を釣った。\n"))
    assert "大きな鯉" in all_text(work)


@pytest.mark.parametrize(
    ("title", "expected"), [("灯台の猫", "toudai-no-neko"), ("キャッチ ２", "kyacchi-2"), ("…", "")]
)
def test_a_title_is_spelt_in_ascii(title, expected):
    assert slug(title) == expected


@pytest.mark.parametrize(
    ("file", "people"),
    [
        ("wikipedia/dragon_ball.extract.txt", "孫悟空 ベジータ ブルマ ピッコロ クリリン フリーザ"),
        ("wikipedia/appleseed.wikitext", "デュナン ブリアレオス ヒトミ"),
        ("wikipedia/urusei_yatsura.wikitext", "あたる ラム しのぶ"),
        ("aozora/serohiki_no_goshu.txt", "ゴーシュ 楽長 かっこう 猫"),
        ("aozora/rashomon.txt", "下人 老婆"),
    ],
)
@pytest.mark.slow
def test_real_sources_have_their_main_characters(file, people):
    work = work_from((file, read_text(shared_data(file))))
    foremost = {entity.name for entity in work.entities[:14] if entity.kind in ("person", "animal")}
    assert {work.names.resolve(name) for name in people.split()} <= foremost
    assert work.facts
    for fact in work.facts:
        assert any(fact.quote in passage.text for passage in work.scene_by_id[fact.scene].passages)
