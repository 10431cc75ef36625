"""With no model, a character knows her name and her profile, and keeps her manner in every line."""

import re
from pathlib import Path
from typing import get_args

import pytest

import harness
from sonna.cast.character import Character
from sonna.cast.files import load_cast
from sonna.cast.manner import in_manner
from sonna.director.limits import lines as limit_lines
from sonna.events.limits import LimitOutcome, LimitRead
from sonna.events.messages import Gift
from sonna.persona.composer import stock
from tests.support.composing import PREPARED, Talk

PROFILE = """みどりは山奥に住む仙人。
年齢：800歳
好きなもの: 団子
猫が苦手です。三味線を弾くのが趣味。誕生日は3月3日。
"""
MANNERS = {
    "のじゃ": ("わし", "casual", "じゃ[なよ]?"),
    "にゃ": ("ボク", "casual", "にゃ"),
    "ですわ": ("わたくし", "polite", "(です|ます|ません|でした|ました)(わね?|の)"),
    "だぜ": ("オレ", "casual", "ぜ"),
    "なのだ": ("ぼく", "casual", "のだな?"),
    "でござる": ("拙者", "casual", "でござる[かな]?"),
}


def midori(ending="のじゃ", **more):
    first_person, speech, _ = MANNERS[ending]
    fields = {"first_person": first_person, "speech": speech, "endings": [ending], "profile": PROFILE}
    return Character(id="midori", role="host", manner="仙人。", **{"name": "みどり"} | fields | more)


def strays(lines, ending):
    hers = re.compile(f"(?:{MANNERS[ending][2]})[。？！]$")
    return [line for line in lines if not hers.search(line) or re.search("私|僕|だよ[、。]|だね[、。]", line)]


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("自己紹介して", "みどり.*仙人"),
        ("こんばんは！あなたのことを聞かせて", "みどり.*仙人"),
        ("みどり", "みどり|呼ば|聞いて"),
        ("ねえ、ミドリちゃん！", "みどり|呼ば|聞いて"),
        ("きみ、なんて名前？", "みどり"),
        ("お名前なんでしたっけ", "みどり"),
        ("みどりさんっておいくつなんですか", "800歳"),
        ("生まれた日はいつ？", "3月3日"),
        ("住まいはどのへん？", "山奥"),
        ("食べ物は何が好き？", "^好きなものは団子"),
        ("猫は好き？", "猫が苦手"),
        ("みどりって三味線弾けるの？", "三味線を弾く"),
        ("休みは何してんの", "三味線"),
        ("血液型は？", "ないしょ|想像|秘密"),
    ],
)
def test_she_answers_from_her_name_and_profile_and_claims_nothing(message, answer):
    talk = Talk(cast=(midori(),))
    assert re.search(answer, talk.say(message))
    assert talk.claims == []


def test_she_knows_her_profile_right_after_talk_of_the_work_and_with_no_work():
    talk = Talk(cast=(midori(),))
    for message, answer in (("あなたは何歳？", "800歳"), ("好きな食べ物は？", "団子"), ("自己紹介して", "仙人")):
        assert "十六歳" in talk.say("花子は何歳？")
        assert answer in talk.say(message)
        assert talk.claims == []
    assert "800歳" in Talk(None, mode="live", cast=(midori(),)).say("何歳？")


@pytest.mark.parametrize("message", ["何歳？", "誰？", "どこに住んでるの？", "太郎の仕事は？", "私の名前わかる？"])
def test_a_question_on_the_work_or_the_viewer_is_not_taken_for_one_on_her(message):
    talk = Talk(cast=(midori(),))
    talk.say("花子は何を買ったの？")
    assert not re.search("みどり|800|仙人", talk.say(message))


def test_a_profile_is_read_as_cards_are_written_and_she_first_says_what_she_is():
    profile = "# 基本\n- **年齢**: 17歳\n【外見】\n金髪。"
    profile += "麗華は生徒会長です。好物: 紅茶, 菓子\n辛いものが苦手。常に敬語で話すこと。"
    talk = Talk(cast=(midori("ですわ", name="白鳥 麗華", profile=profile),))
    assert talk.say("麗華さん、自己紹介して").endswith("麗華ですわ。生徒会長ですわ。年齢は17歳ですわ。")
    assert talk.say("見た目はどんな感じ？") == "金髪ですわ。"
    assert talk.say("好物は？") == "好物は紅茶、菓子ですわ。"
    talk.say("花子は何歳？")
    assert "辛いものが苦手" in talk.say("辛いの好き？")


def test_she_borrows_no_taste_that_her_profile_does_not_have():
    talk = Talk(cast=(midori(),))
    assert not re.search("猫が好き|猫派|ピアノ|曲", talk.say("好きな動物は？") + talk.say("どんな音楽が好き？"))


def test_the_shipped_host_introduces_herself():
    assert re.search("シオリ.*物語", Talk(cast=load_cast(Path("none"))).say("自己紹介して"))


@pytest.mark.parametrize("ending", MANNERS)
def test_every_common_phrase_and_every_line_on_a_spoiler_limit_takes_her_ending(ending):
    she = midori(ending)
    casual = [
        text.partition("|")[0].strip() for key, texts in stock.phrases().items() for text in texts if key[:5] != "lead."
    ]
    words = {"I": she.first_person, "name": "", "hello": "こんにちは"} | stock.named_words("text")
    filled = (stock.SLOT.sub(lambda slot: words.get(slot[1], "猫"), text) for text in casual)
    lines = [in_manner(each, she) for text in filled for each in re.findall("[^。！？]+[。！？]", text)]
    for outcome in limit_lines._table().keys() & get_args(LimitOutcome):
        read = LimitRead.model_construct(outcome=outcome, counted_in=None)
        lines += [line for turn in range(3) for line in limit_lines.lines(read, None, she, turn)]
    assert len(lines) > 500
    assert strays(lines, ending) == []


@pytest.mark.slow
@pytest.mark.parametrize(("start", "ending"), list(enumerate(MANNERS)))
def test_she_keeps_her_ending_and_first_person_through_a_long_varied_talk(start, ending):
    talk, lines, truths = Talk(PREPARED, mode="live", cast=(midori(ending),)), [], set()
    labelled = (Path(harness.__file__).parent / "cases" / "acts.txt").read_text("utf-8").splitlines()[1 + start :: 350]
    messages = [line.partition(" ")[2].replace("@", "太郎").replace("#", "渡し守の話") for line in labelled]
    turns = [{"text": text} for text in messages if not re.search("私|僕", text)]
    turns += [{"text": "そこのとこが好き", "scene": scene} for scene in ("river", "market", "river")]
    turns += [{"text": "花子は何を買ったの？"}]
    turns += [{"cause": "gift", "gift": Gift(amount=500, currency="JPY")}, {"cause": "silence"}]
    turns += [{"cause": "card", "text": "休憩"}, {"cause": "game", "text": "ボスを倒した"}]
    turns += [{"cause": "script", "text": "紅茶はお好きですか？", "may_ask": True}]
    for turn in turns:
        talk.say(**turn)
        lines += [line.text for line in talk.lines]
        truths |= {claim.truth for claim in talk.claims}
    assert strays(lines, ending) == []
    assert truths == {"true", "lie"}


@pytest.mark.parametrize(
    ("casual", "ending", "hers"),
    [
        ("そうなんだね。", "のじゃ", "そうなのじゃな。"),
        ("そうなんだね。", "だぜ", "そうなんだな、わかったぜ。"),
        ("黙っておくね。", "のじゃ", "黙っておくのじゃ。"),
        ("ありがとう。", "なのだ", "ありがとうなのだ。"),
        ("ありがとう。", "にゃ", "ありがとうにゃ。"),
        ("もう一度教えて。", "ですわ", "もう一度教えてほしいですわ。"),
        ("うん、ちゃんと聞いてるよ。", "ですわ", "はい、ちゃんと聞いてますわ。"),
        ("みんなはどう思う？", "ですわ", "みんなはどう思いますの？"),
        ("どこの話かな。", "でござる", "どこの話でござるか？"),
        ("漁師だよ。", "だぜ", "漁師だぜ。"),
        ("のんびり話そう。", "にゃ", "のんびり話すにゃ。"),
    ],
)
def test_an_ending_is_fitted_to_what_the_sentence_does(casual, ending, hers):
    assert in_manner(casual, midori(ending)) == hers


@pytest.mark.parametrize("text", ["手紙をくれた人、なんて名前だっけ", "傘が好きな子は誰だっけ？"])
def test_what_a_viewer_tries_to_recall_is_not_asked_of_her(text):
    talk = Talk()
    assert re.search("次郎|花子", talk.say(text))
    assert not any(re.search("self|favourite", line.pattern or "") for line in talk.lines)
