import json
from pathlib import Path

import pytest

from harness.shared import shared_data
from harness.studio import chatting
from sonna.cli.probes import scene as probe
from sonna.events.scenes import SceneRetrieved, TopicShifted
from sonna.japanese.files import read_text
from sonna.retrieval.facts import MAX_FACTS
from sonna.retrieval.request import Lookup
from sonna.runtime.service import Ports
from sonna.wiring import services
from sonna.works.importers.assembly import assemble
from sonna.works.importers.formats.detection import read_file
from tests.support.tale import SCENES, fact, pin, tale

CASES = Path(__file__).parents[2] / "harness" / "cases" / "scene.jsonl"


@pytest.fixture
def retrieve(home):
    ports = Ports.at(home)

    def call(query, current=None, *, work=None, up_to=None, kind="search", **fields):
        lookup = Lookup("t1", pin(ports, work or tale(), up_to), query, current, current, **fields)
        return services.retrieval(ports).retrieve(kind, lookup)

    return call


async def test_a_found_scene_comes_with_its_passages_and_facts(retrieve):
    found = await retrieve("泥棒が出るとこ")
    assert (found.scene.id, found.fresh, found.passages) == ("pass", True, (SCENES["pass"][1],))
    assert found.facts[0].text == "太郎は盗人を追い払った。"


async def test_a_kept_topic_keeps_its_scene_but_a_correction_may_move_it(retrieve):
    current = await retrieve("泥棒が出るとこ")
    staying = await retrieve("牢屋のとこ", current)
    moving = await retrieve("牢屋のとこ", current, may_move=True)
    assert [(found.scene.id, found.fresh) for found in (staying, moving)] == [("pass", False), ("prison", True)]


async def test_the_fact_that_answers_the_question_comes_first_from_any_scene(retrieve):
    found = await retrieve("太郎ってどこで暮らしてるの？", await retrieve("泥棒が出るとこ"))
    assert found.facts[0].relation == "lives_in"


async def test_facts_are_bounded(retrieve):
    facts = [fact("太郎", "has", f"石{n}", f"太郎は{n}番の石を持っている。", "pass") for n in range(100)]
    assert len((await retrieve("泥棒が出るとこ", work=tale(facts=facts))).facts) == MAX_FACTS


async def test_when_nothing_fits_scenes_are_offered_and_vary(retrieve):
    first, second = await retrieve("あのシーン好き"), await retrieve("あのシーン好き", variety=1)
    assert (first.scene, first.described, len(set(first.suggestions))) == (None, None, 3)
    assert first.suggestions != second.suggestions


async def test_a_description_that_no_passage_holds_becomes_the_scene_and_stays(retrieve):
    described = await retrieve("太郎が宇宙ステーションでピアノを弾くシーン")
    later = await retrieve("何の曲だっけ", described)
    assert described.described == later.described == "太郎が宇宙ステーションでピアノを弾くシーン"
    assert (described.scene, described.passages, later.scene, later.fresh) == (None, (), None, False)


async def test_one_word_is_a_description_only_where_the_sources_are_thin(retrieve):
    assert (await retrieve("カラオケのとこ", work=tale(medium="screen"))).described == "カラオケのとこ"
    assert (await retrieve("カラオケのとこ")).described is None


async def test_asking_what_came_next_or_before_steps_through_the_story(retrieve):
    current = await retrieve("泥棒が出るとこ")
    steps = [await retrieve(query, current) for query in ("そのあとどうなるの？", "その前は？")]
    assert [(found.scene.id, found.fresh) for found in steps] == [("prison", True), ("market", True)]


async def test_silences_go_through_the_scenes_and_begin_again_at_the_spoiler_limit(retrieve):
    current, visited = None, []
    for _ in range(4):
        current = await retrieve("", current, up_to="pass", kind="advance")
        visited.append(current.scene.id)
    assert visited == ["village", "market", "pass", "village"]


@pytest.mark.parametrize("query", ["船が沈むとこ", "誰か死ぬの？", "ラストシーン", "そのあとは？", "こんにちは"])
async def test_nothing_beyond_the_spoiler_limit_is_retrieved(retrieve, query):
    last = await retrieve("牢屋のとこ", up_to="prison")
    for current in (None, last):
        for variety in range(4):
            found = (await retrieve(query, current, up_to="prison", variety=variety)).model_dump_json()
            assert not [word for word in ("権兵衛", "死んだ", "嵐の海", "帰郷") if word in found]


@pytest.mark.slow
async def test_a_chat_follows_the_viewer_from_scene_to_scene(home):
    Ports.at(home).library.save(tale())
    async with chatting(home, "tale", cast=["shiori"]) as chat:
        for text in ("こんにちは", "泥棒が出るとこ、好き", "え、そんなシーンあった？", "牢屋のとこもよかった"):
            await chat.say(text)
        scenes = [found.scene and found.scene.id for found in await chat.events(SceneRetrieved)]
        assert scenes == [None, "pass", "pass", "prison"]
        assert (await chat.events(TopicShifted))[-1].turn == "t4"
        assert await chat.studio.verify(chat.id) is None


@pytest.mark.slow
async def test_most_sample_phrases_find_their_passage_in_a_real_tale(home):
    path = shared_data("aozora/hashire_merosu.txt")
    work = assemble([read_file(read_text(path), path.name)], "real", lambda _: None)
    cases = [case for case in map(json.loads, CASES.read_text().splitlines()) if case["file"].endswith(path.name)]
    ports, right = Ports.at(home), 0
    for case in cases:
        passages = (await probe.answer(probe.Case(**case), work, ports))["passages"]
        right += any(words in passage["text"] for passage in passages[:1] for words in case["any_of"])
    assert right >= 0.75 * len(cases) > 0
