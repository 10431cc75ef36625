"""The cases are model-labelled, and were written beside the code."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.japanese.personal import asks_for_a_name, facts_in, question_in

NAMES = {
    "ゆうき": """私はゆうきです。覚えてね|ゆうきって呼んで|名前はゆうき！|ゆうきと申します|はじめまして、ゆうきです
        |俺、ゆうき。よろしく
        |僕の名前はゆうきだよ|これからはゆうきって呼んでほしいな|ゆうきっていいます、よろしくお願いします
        |私のことは「ゆうき」と呼んでください
        |ゆうきって呼んでくれる？|あ、名乗ってなかったね。ゆうきです、よろしく|ハンドルネームはゆうきです
        |ゆうきだよ、覚えといて
        |うちの名前、ゆうきやで|みんなからはゆうきって呼ばれてる|わたし、ゆうきっていうの|私はゆうきです""",
    "たける": "私はたけるです。覚えてね|たけるって呼んで|名前はたけるです",
    "さくら": """私、さくらって名前なの|呼ぶときはさくらでお願い|さくらって名前で覚えて|私のことはさくらでいいよ
        |僕の事はさくらと呼んでほしい|名乗るのが遅れました、さくらです|あっ、俺の名前さくらね|私はさくら、高校生です""",
    "田中": "田中と申します|私は田中です|どうも田中です",
    "山田太郎": "私の名前は山田太郎です|こんにちは、山田太郎といいます",
    "ミカ": "あたしミカ、よろしくね|ﾐｶって呼んでね♪",
    "Alex": "名前はＡｌｅｘです|私はAlexです。よろしく",
    "もちこ": "もちこって呼んでね|はじめまして！もちこです",
    "みーちゃん": "みーちゃんって呼ばれてます|私はみーちゃんだよ",
    "黒猫": "ニックネームは黒猫です|黒猫と呼んでくれ",
}
NO_NAMES = """私は学生です。よろしく|私は元気です|私は猫派です。覚えてね|初見です、よろしく|犬を飼ってる。名前はポチ
        |犬の名前はポチです|名前は秘密
    |名前は知らない|あの人の名前は太郎だよね|太郎は花子を姫って呼んでた|シオリちゃんって呼んでもいい？|私は20歳です
        |私はひまです|私は反対です
    |こんばんは、仕事帰りです|私はエンジニアです、よろしく|私の名前はゆうきだっけ？|私は好きです|ゆうきです
        |名前で呼んで|私は東京です
    |よろしく、私は原作未読です|太郎という名前です
    |自分は田中だ、と思った|僕は泣いたんだけど|うちの父も漁師だったんです"""
LIKES = {
    "猫": """私は猫が好き|猫大好き！|猫が一番好きなんだよね|好きな動物は猫です|実は僕、猫がめっちゃ好きで
        |最近猫にハマってる""",
    "ごん": "ごんが一番好き|推しはごん|私、ごん推しです",
    "太郎が橋を渡る場面": "太郎が橋を渡る場面が好きだなあ",
}
NO_LIKES = """太郎は花子が好き|猫が好き？|それ好き|あの場面が好き|猫が好きなんだね|太郎って花子が好きなんだよ|誰が好き
        |妹は猫が好きです|どうして好きなの|わりと好き"""
QUESTIONS = {
    "name": """私の名前わかる？|僕の名前覚えてる|俺の名前なんだっけ|名前覚えてくれてる？|私が誰かわかる？
        |わたしの名前を言ってみて|私のことなんて呼ぶんだっけ
        |さっき教えた名前、言える？|私は誰でしょう|名前で呼んで|うちのあだ名、忘れた？|私の名前は？
        |さっき名乗ったんだけど、覚えてる？|俺って何て名前だっけ|名前、言えるかな？|前に名前教えたよね？""",
    "likes": "私の好きなもの覚えてる？|俺の推し誰だっけ|私、何が好きって言ったっけ|僕の好きなキャラわかる？",
    "score": "前回の点数は？|私、この前何問正解だった？|こないだの答え合わせどうだったっけ",
    "watched": "どこまで見たっけ|私が何話まで読んだか覚えてる？|前に何の話したっけ",
    "me": "私のこと覚えてる？|久しぶり、覚えてる？|僕について何を知ってる？|もう私のこと忘れちゃった？",
    None: """あなたの名前は？|名前教えて|あの子の名前覚えてる？
        |王様の名前わかる？|あの場面覚えてる？|私の好きな場面は橋のところ|太郎は誰が好きなの？
        |私の名前はゆうきです""",
}


def each(texts):
    return [text.strip() for text in texts.split("|")]


def cases(table):
    return [(text, wanted) for wanted, texts in table.items() for text in each(texts)]


def told(kind, text, **context):
    return [fact.text for fact in facts_in(text, **context) if fact.kind == kind]


@pytest.mark.parametrize(("text", "name"), cases(NAMES))
def test_a_name_is_found_however_it_is_told(text, name):
    assert told("name", text) == [name]


@pytest.mark.parametrize("text", each(NO_NAMES))
def test_a_state_or_anothers_name_is_not_the_speakers_name(text):
    assert told("name", text) == []


def test_a_bare_word_is_a_name_only_when_asked_for_or_as_a_correction():
    assert asks_for_a_name("なんて呼べばいい？")
    assert not asks_for_a_name("王様の名前、覚えてる？")
    assert [told("name", text, asked=True) for text in ("ぽんた", "ゆうきでいいよ", "ないしょ", "いやだ")] == [
        ["ぽんた"],
        ["ゆうき"],
        [],
        [],
    ]
    assert told("name", "ゆうきじゃなくて、ゆうただよ", name="ゆうき") == ["ゆうた"]
    assert told("name", "ぽんた") == told("name", "太郎じゃなくて、次郎だよ", name="ゆうき") == []


@pytest.mark.parametrize(("text", "thing"), cases(LIKES))
def test_what_the_speaker_likes_is_found(text, thing):
    assert told("like", text) == [thing]


@pytest.mark.parametrize("text", each(NO_LIKES))
def test_anothers_liking_or_a_thing_that_is_only_pointed_at_is_not_kept(text):
    assert told("like", text) == []


def test_a_liking_can_be_taken_back():
    assert facts_in("猫はもう好きじゃない") == (("dislike", "猫"),)


def test_a_title_counts_once_it_has_been_seen():
    assert told("seen", "昨日『青い橋』を見たよ") == told("seen", "青い橋、読み終わった", title="青い橋") == ["青い橋"]
    assert (
        told("seen", "『青い橋』見たい")
        == told("seen", "『青い橋』は見たことない")
        == told("seen", "『青い橋』見た？")
        == []
    )


@pytest.mark.parametrize(("text", "kind"), cases(QUESTIONS))
def test_a_question_about_the_speaker_is_told_from_one_about_anyone_else(text, kind):
    assert question_in(text) == kind


@given(st.lists(st.sampled_from([*"私はが、。 」猫\n", "名前は", "好き", "って呼んで", "です"]) | st.text(max_size=3)))
def test_a_fact_is_never_empty_or_long(pieces):
    assert all(0 < len(fact.text) <= 40 for fact in facts_in("".join(pieces), asked=True))


@pytest.mark.parametrize(
    ("before", "text"), [("", "推しっています？私は花子です"), ("だれがいちばんすき？", "ぼくは太郎！")]
)
def test_a_pick_among_characters_is_no_name(before, text):
    assert [fact for fact in facts_in(text, before=before) if fact.kind == "name"] == []


def test_a_name_is_still_taken_beside_a_liking():
    assert ("name", "ゆうき") in facts_in("はじめまして、私はゆうきです", before="猫が好き")
