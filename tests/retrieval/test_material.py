"""What a writing model's prompt holds, message after message in one chat."""

import pytest

from harness.models import ModelServer, reply
from harness.studio import chatting, virtually
from sonna.works.library import Library
from sonna.works.work import Work

TOLD = {
    "古寺": "太郎と花子は町はずれの古寺に住みついた。住職は太郎に寺を預けて天竺へ旅立った。",
    "姉": "姉のミズキは井戸から現れて、古寺に居座った。ミズキは濁り酒を飲むと力が戻る。",
    "黒猫": "魔物のクロは罰として黒猫に変えられ、古寺の縁の下で暮らしている。",
}
FILLER = "".join(f"村人は{day}日目も畑を耕して過ごした。" for day in range(30))[:590]
SCENES = [
    {"id": f"{title}{at}", "position": 10 * number + at, "title": title, "passages": [{"text": text}]}
    for number, (title, told) in enumerate(TOLD.items())
    for at, text in enumerate([told, *(f"{part}。{FILLER}" for part in range(4))])
]
SHEET = {"id": "kuro", "title": "クロ", "entities": ["クロ"], "passages": [{"text": "もとは一級の使い魔である。"}]}
MAKING = {
    "releases": [{"credits": [{"role": "作者", "value": "青木一郎"}]}],
    "background": [{"title": "制作", "passages": [{"text": "古寺のモデルは能登の寺である。"}]}],
}
PEOPLE = [{"name": name, "kind": "person"} for name in ("太郎", "花子", "ミズキ", "クロ")]


@pytest.fixture
def server(monkeypatch, home):
    work = {"id": "temple", "title": "古寺の話", "entities": PEOPLE, "scenes": [*SCENES, SHEET]} | MAKING
    Library(home).save(Work.model_validate(work))
    with ModelServer(reply("そうだね。")) as server:
        server.configure(monkeypatch, "openai")
        yield server


async def prompts(server, home, *messages):
    async with chatting(home, "temple") as chat:
        for message in messages:
            await chat.say(message)
    return [request.user.partition("# ここまでの会話")[0] for request in server.calls()]


@virtually
async def test_m9_each_message_gets_its_own_passages_and_the_sheet_of_whom_it_names(server, home):
    asked = ("古寺のとこ好き", "その寺ってミズキもいたよね", "それって本当にクロのせいなの？")
    temple, sister, cat = await prompts(server, home, *asked)
    assert ("天竺" in temple, "濁り酒" in sister, "縁の下" in cat, "一級の使い魔" in cat) == (True,) * 4


@pytest.mark.parametrize("message", ["ミズキは何が嘘だと思ったの？", "ミズキがいなくなったのつらい"])
@virtually
async def test_m7_a_message_that_a_rule_misreads_still_gets_its_material(server, home, message):
    assert "濁り酒" in (await prompts(server, home, message))[0]


@virtually
async def test_a_follow_up_that_names_nothing_gets_the_material_of_the_exchange_before_it(server, home):
    assert "濁り酒" in (await prompts(server, home, "ミズキの話して", "え、なんで？"))[1]


@virtually
async def test_only_a_message_on_the_making_gets_credits_or_background(server, home):
    told = await prompts(server, home, "古寺のとこ好き", "作者は誰？", "古寺のモデルってどこ？")
    assert [("青木一郎" in each, "能登" in each) for each in told] == [(False, False), (True, False), (False, True)]
