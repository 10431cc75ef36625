import re
from dataclasses import replace

import pytest

from harness.studio import chatting, virtually
from sonna.cast.character import Character
from sonna.claims.verifier import verifier_for
from sonna.persona.composer import answers
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import Message
from sonna.works.library import Library
from sonna.works.work import Work
from tests.support.composing import NIGHT, PREPARED, TALE, Talk, with_passage


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("花子って何歳？", "十六歳"),
        ("傘は何色？", "赤"),
        ("太郎の仕事は？", "漁師"),
        ("誰が手紙をくれたの？", "次郎"),
        ("花子は何を買ったの？", "傘"),
        ("花子はどこで傘を買った？", "市場"),
        ("太郎はなんで川を泳いだの？", "橋が流されていたから"),
        ("太郎って誰？", "漁師"),
        ("太郎は川を渡ったの？", "^(うん|そう).*渡った"),
        ("太郎に妻はいる？", "いない"),
        ("花子は最後どうなったの？", "傘を買った"),
    ],
)
def test_the_answer_comes_first_and_is_true(question, answer):
    talk = Talk()
    talk.say(question)
    assert re.search(answer, talk.answer)
    assert talk.claims[0].truth == "true"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("狸は土間に何を置いたの？", "^(たしか、)?狸は.{0,6}栗を土間に置い.{0,30}。$"),
        ("太郎はなんて叫んだの？", "「おい、待て。待て」って叫んだ"),
    ],
)
def test_raw_prose_is_answered_briefly_in_her_register_and_cited(question, answer):
    talk = Talk(with_passage(NIGHT))
    talk.say(question)
    assert re.search(answer, talk.answer)
    assert talk.claims[0].truth == "true"
    assert talk.claims[0].source.text in NIGHT


def found(talk, question, *chances):
    """The message, as if the search had given these: a sentence's words, its chance, and its spans' shares."""
    message = Message(Drafter(talk.brief(question, intent="question"), talk.work), talk.work)
    message.found = [
        replace(next(each for each in message.found if words in each.sentence.text), chance=chance, answers=spans)
        for words, chance, spans in chances
    ]
    return message


def test_a_noun_said_alone_is_never_marked_true():
    text = "狸は山の奥の沢のほとりで朝から日暮れまでかかって集めた栗を土間に置きました。"
    message = found(Talk(with_passage(text)), "狸が置いたのは何？", ("栗", 0.99, (("栗", 0.99),)))
    line = answers.answer(message)[0]
    assert line.text == "栗だよ。"
    assert verifier_for(message.work).read(line.text, line.claims).claims[0].truth == "unconfirmed"


def test_a_noun_that_she_is_not_sure_of_is_a_guess_that_claims_nothing():
    text = "狸は山の奥の沢のほとりで朝から日暮れまでかかって集めた栗を土間に置きました。"
    line = answers.answer(found(Talk(with_passage(text)), "狸が置いたのは何？", ("栗", 0.6, (("栗", 0.99),))))[0]
    assert re.search("栗(じゃなかった|だった)(っけ|かな)", line.text)
    assert line.claims == ()


def test_a_narrator_is_called_by_name_and_is_never_taken_for_her():
    work = with_passage("婆さんがおれに笹飴をくれた。")
    assert not re.search("おれ|語り手", Talk(work).say("婆さんは何をしてくれたの？"))
    named = work.model_dump()
    named["entities"][0]["aliases"] = ["語り手"]
    talk = Talk(Work.model_validate(named))
    assert "婆さんが太郎に笹飴をくれた" in talk.say("婆さんは何をしてくれたの？")
    assert talk.claims[0].truth == "true"


def test_a_likely_neighbour_is_told_too_in_the_order_of_the_source():
    talk = Talk(with_passage("その年は米がとれませんでした。それで太郎は村を出ました。太郎は笠をかぶりました。"))
    message = found(talk, "太郎はなんで村を出たの？", ("村を出", 0.5, ()), ("米", 0.4, ()), ("笠", 0.07, ()))
    assert re.fullmatch("[^。]*米がとれなかった[^。]*。", answers.answer(message)[0].text)
    assert "笠" not in "".join(message.drafter.said)


@pytest.mark.parametrize(
    ("words", "said"), [("網", "。たしか、太郎は浜で網を干した"), ("傘", "^[^傘]*(ない|な|や)。$")]
)
def test_unsure_she_tells_what_she_remembers_only_if_it_is_on_the_topic(words, said):
    talk = Talk(with_passage("太郎は浜で網を干しました。太郎は傘をなくしました。"))
    lines = answers.answer(found(talk, "太郎はなんで網を干したの？", (words, 0.15, ())))
    assert re.search(said, "".join(line.text for line in lines))


def test_unsure_she_tells_no_sentence_that_leaves_open_whom_it_is_about():
    talk = Talk(with_passage("太郎は朝に起きました。浜には網が干してありました。"))
    lines = answers.answer(found(talk, "なんで網を干したの？", ("網", 0.15, ())))
    assert [line.pattern.partition(".")[0] for line in lines] == ["dodge"]


def test_a_prepared_fact_is_said_whole_with_the_answer_as_its_news():
    work = Work.model_validate(TALE.model_dump() | {"prepared_by": "a model"})
    assert "次郎が花子に手紙を渡した" in Talk(work).say("誰が花子に手紙を渡したの？")


def test_a_character_with_its_own_way_of_not_knowing_keeps_to_it():
    host = Character(
        id="host", name="案内人", role="host", manner="古風", phrases={"dodge": ("さて、忘れてしもうた。",)}
    )
    assert Talk(cast=(host,)).say("花子の髪は何色？") == "さて、忘れてしもうた。"


@pytest.mark.parametrize(
    "question",
    ["次郎は誰を殺したの？", "なんで次郎は家出したの？", "次郎って何歳？", "花子の髪は何色？", "面堂は何が苦手？"],
)
def test_where_the_work_is_silent_she_says_so_first(question):
    talk = Talk(PREPARED)
    talk.say("川のとこ", scene="river")
    talk.say(question)
    assert talk.lines[0].pattern.startswith("dodge")


@pytest.mark.parametrize("why", ["turned off", "not fetched"])
def test_without_the_reranker_the_network_answers(why, monkeypatch, tmp_path):
    if why == "turned off":
        monkeypatch.setenv("SONNA_RERANKER", "false")
    else:
        monkeypatch.setattr("sonna.search.reranker.files.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("sonna.search.answers.rescored", lambda *_: pytest.fail("the reranker was used"))
    assert "傘" in Talk().say("花子は市場で何を買ったの？")


def test_a_liking_is_invented_only_for_a_book_and_is_kept_to():
    talk = Talk()
    talk.say("太郎は何が好きなんだろ？")
    [invented] = talk.claims
    assert invented.truth == "lie"
    for scene in ("river", "market", "home") * 9:
        talk.say("そこが好き", scene=scene)
    assert invented.object in talk.say("太郎の好物って何だっけ")
    anime = Talk(Work.model_validate(TALE.model_dump() | {"medium": "screen"}))
    anime.say("太郎は何が好きなんだろ？")
    assert anime.lines[0].pattern.startswith("dodge")


@pytest.mark.parametrize(
    ("work", "messages", "wanted"),
    [
        ("hashire-merosu", ["倒れたメロスが元気を取り戻したきっかけは？"], "水"),
        ("hashire-merosu", ["王様って誰？", "王様は最後まで改心しなかったよね？"], "(ううん|いや)、.*改心した"),
        ("hashire-merosu", ["めろすの仕事は？"], "羊飼い|牧人"),
        ("hashire-merosu", ["セリヌンテウスの仕事は？"], "石工"),
        ("dragon-ball", ["フリーザの戦闘力っていくつ？"], "53万|1億"),
        ("dragon-ball", ["ベジータって父親になってから丸くなったよね", "あいつの奥さんって誰だっけ"], "ブルマ"),
        ("hashire-merosu", ["花婿の好きなものは？"], "^花婿は"),
        ("dragon-ball", ["悟空の奥さんって誰？", "その人のお父さんは？"], "牛魔王"),
        ("dragon-ball", ["セルが完全体になるところ", "いや、セル編じゃなくてフリーザの変身の話"], "フリーザ"),
        ("gongitsune", ["銃から出てた煙は何色だった？"], "青"),
        (
            "gongitsune",
            ["ごんが魚を逃がすいたずらのところ", "あのとき兵十はどんな格好してた？"],
            "川.*着物|着物.*川|黒",
        ),
        ("ginga-tetsudo", ["りんどうの花は何色？"], "紫"),
        ("ginga-tetsudo", ["カムパネルラの家の犬の名前は？"], "ザウエル"),
    ],
)
@virtually
async def test_a_message_that_touches_a_shipped_work_is_answered_from_it(home, work, messages, wanted):
    async with chatting(home, work) as chat:
        for message in messages:
            lines = await chat.say(message)
        reveal = await chat.reveal()
    assert re.search(wanted, "".join(line.text for line in lines if line.speaker == "シオリ"))
    assert {line.id for line in lines} & {claim.line for claim in reveal.claims}


@pytest.mark.parametrize(
    ("work", "message"),
    [
        ("hashire-merosu", "メロスが悪い夢を見たと白状するところが好き"),
        ("hashire-merosu", "見返すならどこに注目すればいい？"),
        ("dragon-ball", "チチと結婚したのびっくりした"),
    ],
)
@virtually
async def test_what_sounds_like_an_order_or_the_viewers_news_gets_her_view_of_the_work(home, work, message):
    async with chatting(home, work) as chat:
        said = "".join(line.text for line in await chat.say(message))
    assert any(opinion.text[:-4] in said for opinion in Library(home).get(work).opinions)


@virtually
async def test_asked_for_more_lore_she_tells_more(home):
    async with chatting(home, "hashire-merosu") as chat:
        await chat.say("もっと面白い裏設定教えて")
        scenes = {claim.scene for claim in (await chat.reveal()).claims}
    assert scenes
    assert scenes <= {scene.title for scene in Library(home).get("hashire-merosu").scenes}


def test_an_episode_is_found_by_its_title_and_its_title_by_its_number():
    titles = ("港の朝", "消えた羅針盤", "嵐の晩餐会")
    parts = [{"id": f"e{n}", "kind": "episode", "title": each, "number": n} for n, each in enumerate(titles, 1)]
    labels = [f"第{part['number']}話「{part['title']}」" for part in parts]
    scenes = [
        {"id": f"s{n}", "title": each, "label": each, "position": n, "part": f"e{n}", "passages": [{"text": each}]}
        for n, each in enumerate(labels, 1)
    ]
    talk = Talk(Work.model_validate({"id": "voyage", "title": "航海", "parts": parts, "scenes": scenes}))
    assert "第2話は「消えた羅針盤」" in talk.say("2話のサブタイなんだっけ")
    assert "第3話" in talk.say("晩餐会の回って何話だっけ？")
