import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.claims.grounding.extracts import Extracts
from sonna.persona.composer import truths
from sonna.persona.composer.condensing import condensed, noun_phrase
from sonna.search.sentences import Sentence
from sonna.works.work import Work
from tests.support.composing import TALE

LONG = (
    "太郎は朝まだ暗いうちに古い舟を岸から押し出して、ゆうべ仕掛けておいた網をひとつずつ引き上げましたが、"
    "かかっていたのは小さなうなぎ一匹だけだったので、がっかりして家へ帰りました。"
)


def spoken(text, focus, dialogue=False, **manner):
    statement = truths.of_sentence(TALE, Sentence(text, TALE.scenes[0], dialogue=dialogue), focus, **manner)
    return statement and statement.text


@pytest.mark.parametrize(
    ("text", "focus", "said"),
    [
        ("しかし、花子(はなこ)は傘を買いました。", {}, "花子は傘を買った"),
        ("村の漁師。", {}, "村の漁師だ"),
        (LONG, {"舟": 2}, "太郎は暗いうちに古い舟を岸から押し出した"),
        (LONG, {"網": 2}, "太郎は仕掛けておいた網をひとつずつ引き上げた"),
        ("三人は好物が違う(太郎は栗。花子は桃)。", {"花子": 1, "桃": 1}, "花子は桃だ"),
        ("花子は忽ち戸を御開けになって、礼を云いました。", {"戸": 2, "礼": 2}, "花子は戸を開けて、礼を言った"),
        ("決勝では宿敵の次郎を撃破。", {"次郎": 2}, "決勝では宿敵の次郎を撃破する"),
        ("この傘は花子が作ったとされる。", {"花子": 2}, "傘は花子が作ったらしい"),
        ("第3話「消えた羅針盤」", {}, "第3話は「消えた羅針盤」だ"),
        ("第2期:全12話", {}, "第2期は全12話だ"),
        ("「おれは海へ行くぞ。」", {"海": 1}, "「おれは海へ行くぞ」って言ってた"),
        ("「舟は明日の朝に出るのです。」", {"朝": 1}, "舟は明日の朝に出るって言ってた"),
    ],
)
def test_a_sentence_is_cut_to_what_was_asked_about(text, focus, said):
    assert spoken(text, focus) == said


def test_what_describes_someone_is_told_of_them_and_cited():
    text = "祭りの晩に狐に化けた太郎は、村じゅうの家の戸をひとつ残らずたたいて回ったという噂の張本人でした。"
    work = Work.model_validate(
        TALE.model_dump() | {"scenes": [{"id": "s", "title": "祭", "passages": [{"text": text}]}], "facts": []}
    )
    told = truths.of_sentence(work, Sentence(text, work.scenes[0]), {"狐": 3, "太郎": 1})
    assert re.fullmatch("太郎は.*狐に化けた", told.text)
    assert Extracts(work).cite(told.text, text)


def test_a_cause_is_given_as_one():
    said = spoken("橋が流されていましたので、太郎は川を泳いで渡りました。", {"橋": 2}, why=True)
    assert said == "橋が流されていたからだ"


def test_words_that_were_asked_for_are_quoted_with_the_question_s_verb():
    assert spoken("戻れ。戻れ。」と喚きました。", {}, dialogue=True, said="叫んだ") == "「戻れ。戻れ」って叫んだ"


@pytest.mark.parametrize(
    ("text", "focus", "kept"),
    [
        ("若者が勝った場合、鬼は島を去り、若者が負けた場合、村は鬼のものになる", {"鬼のもの": 2}, "負けた場合"),
        ("太郎は川を泳いで渡らなかった", {"泳": 2}, "渡らなかった"),
        ("花子は太郎が傘を盗んだと思った", {"傘": 2}, "と思った"),
        ("太郎が戸を開けると、花子は傘を畳んで、奥の部屋へ入った", {"部屋": 2}, "花子は"),
        ("太郎はあやうく崖から落ちるところだった", {"崖": 2}, "ところだった"),
        ("太郎には、なぜ花子がそんなに急いで村はずれの古い橋を渡ったのか分からなかった", {"橋": 2}, "なぜ"),
        ("山の奥の村を舞台に、猿や雉、犬が鬼の島へ渡って宝を持ち帰る物語である", {"島": 2, "犬": 1}, "猿や雉、犬が"),
    ],
)
def test_what_is_left_tells_the_same(text, focus, kept):
    assert kept in condensed(text, focus)


def test_a_pronoun_is_not_left_to_point_at_another_clause():
    said = condensed("花子は傘を買ったが、次郎は手紙を盗み、太郎はそれを知らなかった", {"傘": 3, "知ら": 3})
    assert not re.search("傘[^盗]*それ", said)


def test_a_sentence_in_the_grammar_of_another_age_is_not_said():
    assert condensed("太郎は行かざるべからず", {"太郎": 1}) is None


@pytest.mark.parametrize(
    ("text", "noun", "phrase"),
    [
        ("庭には梅の花が咲いていた", "梅", "梅の花"),
        ("太郎は古い寺の門の下で待った", "門", "古い寺の門の下"),
        ("太郎は第三組曲を弾いた", "三組曲", "第三組曲"),
    ],
)
def test_a_short_answer_is_a_whole_noun_phrase(text, noun, phrase):
    assert noun_phrase(text, noun) == phrase


PIECES = ["太郎は", "川を渡り、", "雨が降ったので、", "「", "」", "(", ")", "帰った", "。", "、", "と", "で、", "栗"]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join), st.booleans())
def test_any_sentence_gives_a_bounded_statement_or_none(text, dialogue):
    said = spoken(text, {"栗": 1}, dialogue)
    assert said is None or 0 < len(said) <= 70
    short = truths.of_noun(TALE, Sentence(text, None), "栗")
    assert short is None or "栗" in short.text
