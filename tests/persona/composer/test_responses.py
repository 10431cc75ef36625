import re
from dataclasses import replace

import pytest

from harness.studio import chatting, virtually
from sonna.cast.character import Character
from sonna.persona.composer import compose, responses, stock
from sonna.persona.composer.drafter import Drafter
from sonna.works.spoilers import Limit
from tests.support.composing import TALE, Talk

RESPONSES = responses.classifier().labels


def chosen(talk):
    return [line.pattern.rpartition(".")[0] for line in talk.lines if line.pattern]


def going_on(**session):
    talk = Talk(**session)
    talk.say("こんにちは")
    return talk


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("夜勤明けで、まだ一睡もしてないんだ", "night"),
        ("外は雨が降ってきたよ", "rain"),
        ("あの終わり方って、ハッピーエンドだと思う？", "happy_ending"),
        ("太郎の村に住んでみたいと思う？", "live"),
    ],
)
def test_a_common_point_gets_a_reply_of_its_own_that_claims_nothing(text, point):
    talk = going_on()
    talk.say(text)
    assert chosen(talk)[0] in RESPONSES
    assert point in chosen(talk)[0]
    assert talk.claims == []


def test_a_point_made_again_and_again_gets_no_sentence_twice():
    talk, heard = going_on(), []
    for _ in range(4):
        talk.say("外は雨が降ってきたよ")
        heard += [line.text for line in talk.lines]
    assert len(set(heard)) == len(heard)


def test_under_a_spoiler_limit_no_ready_view_can_hint_at_the_end():
    brief = going_on().brief("あの終わり方って、ハッピーエンドだと思う？")
    assert responses.say(Drafter(brief, TALE), brief.messages[0].text)
    limited = replace(brief, limit=Limit(up_to="river", position=1))
    assert responses.say(Drafter(limited, TALE), brief.messages[0].text) == []


def test_a_polite_speaker_gives_the_response_politely():
    host = Character(id="host", name="案内人", role="host", manner="丁寧", speech="polite")
    lines = compose(going_on(cast=(host,)).brief("外は雨が降ってきたよ"), TALE)
    assert all(re.search("です|ます|ください|でしょう", line.text) for line in lines)


def test_every_response_can_be_said_whoever_the_message_is_about():
    slots = {"I", "who", *stock.named_words("text")}
    used = {name: [set(stock.SLOT.findall(text)) for text in stock.phrases()[name]] for name in RESPONSES}
    assert [name for name, own in used.items() if not all(each <= slots for each in own)] == []
    assert [name for name, own in used.items() if all("who" in each for each in own)] == []


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("あなたなら何日目であきらめる？", "[二三]日目"),
        ("太郎のしたことって勇気？それとも無謀？", "「無謀」"),
    ],
)
def test_asked_for_a_choice_she_names_one(text, reply):
    assert re.search(reply, going_on().say(text))


@pytest.mark.parametrize("text", ["明日は面接なんだよね、緊張する", "さっき猫にごはんあげてきた", "来週引っ越しなんだ"])
@virtually
async def test_a_viewers_own_day_gets_no_opinion_of_the_story_that_shares_a_word_with_it(home, text):
    async with chatting(home, "dragon-ball") as chat:
        await chat.say("悟空が好き")
        lines = await chat.say(text)
    assert not re.search("悟空|生き返|カプセル", "".join(line.text for line in lines))
