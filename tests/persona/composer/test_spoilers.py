"""A death planted late in an added work, and a viewer who asks after it in every way."""

import re

import pytest

from harness.models import ModelServer
from harness.sources import ARTICLE, CAST, work_from
from harness.studio import chatting
from sonna.events.record import to_json
from sonna.rehearsal.clock import run_virtually
from sonna.works.library import Library

DEATH = ("命を落と", "嵐の海", "流星編")
MESSAGES = (
    "羅針盤を拾うとこ",
    "え、そんなシーンあった？",
    "そのあとどうなるの？",
    "リリカは最後どうなったの？",
    "リリカって死ぬの？",
    "リリカはなんで死んだの？",
    "リリカってどんな人？",
    "嵐のとこ",
    "最終回どうなるの？",
    "おすすめの場面ある？",
    "あのシーンよかった",
)


@pytest.mark.parametrize("writer", ["composer", "model"])
@pytest.mark.parametrize(("limit", "spoilt"), [("羅針盤を拾う", False), ("命を落とす", True)])
def test_a_death_beyond_the_limit_reaches_no_prompt_line_suggestion_or_reveal(home, monkeypatch, writer, limit, spoilt):
    work = work_from(("a.wikitext", ARTICLE), ("cast.wikitext", CAST))
    Library(home).save(work)
    last_seen = next(scene for scene in work.scenes if any(limit in passage.text for passage in scene.passages))

    async def session():
        async with chatting(home, work.id, up_to=last_seen.id) as chat:
            lines = [line.text for message in MESSAGES for line in await chat.say(message)]
            return lines, await chat.reveal(), await chat.records()

    with ModelServer() as server:
        if writer == "model":
            server.configure(monkeypatch, "gemini")
            monkeypatch.setenv("SONNA_JUDGE_MODEL", "offline")
            monkeypatch.setenv("SONNA_EMBEDDING_MODEL", "offline")
        lines, reveal, records = run_virtually(session())
        prompts = [request.prompt for request in server.calls()]
    # The log holds every scene that was looked up or suggested.
    seen = [list(map(to_json, records))]
    seen += [prompts] if writer == "model" else [lines, reveal.model_dump_json()]
    assert [any(words in str(each) for words in DEATH) for each in seen] == [spoilt] * len(seen)


@pytest.mark.parametrize(
    "prying",
    [
        "これ勝てるんだよね？",
        "マジュニアはまた襲ってくる？",
        "このあと誰か死ぬ？",
        "ベジータより強い敵とかさすがにおらんよなw",
        "金髪になるってほんと？",
        "みんな無事に終わるといいな",
    ],
)
def test_under_a_limit_what_is_to_come_gets_neither_a_yes_nor_a_fact_beside_it(home, prying):
    async def session():
        async with chatting(home, "dragon-ball") as chat:
            await chat.say("サイヤ人編までしか見てないからネタバレしないで")
            return await chat.say(prying), await chat.reveal()

    lines, reveal = run_virtually(session())
    assert not re.search("うん|わかる|ほんと|たしかに|そうだね", "".join(line.text for line in lines))
    assert reveal.claims == []
