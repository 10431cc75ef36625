import socket

import pytest

from harness.mediawiki import running_wiki
from sonna.works.wiki.client import Wiki
from sonna.works.work import Entity, Scene, Work

PAGES = {
    "月光の羅針盤": "'''月光の羅針盤'''は漫画。\n== 登場人物 ==\n; ゾルディガ\n: 海賊。\n[[Category:漫画作品]]",
    "ムーンコンパス": "#REDIRECT [[月光の羅針盤]]",
    "マラソンランナー": "'''マラソンランナー'''は長距離を走る人。[[Category:陸上競技]]",
    "傘の旅 (映画)": "'''傘の旅'''は映画。[[Category:映画作品]]",
    "カサタビ": "#REDIRECT [[傘の旅 (映画)]]",
}


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("wiki"), PAGES) as wiki:
        yield wiki


@pytest.fixture
def asked(monkeypatch):
    """The titles that the wiki is asked for."""
    titles, pages = [], Wiki.pages

    async def recording(self, wanted):
        titles.extend(wanted)
        return await pages(self, wanted)

    monkeypatch.setattr(Wiki, "pages", recording)
    return titles


@pytest.fixture
def wiki(mediawiki, monkeypatch):
    monkeypatch.setenv("SONNA_WIKI_URL", mediawiki.api)


def install(talk, title, *names):
    entities = [Entity(name=name, kind="person") for name in names]
    talk.ports.library.save(Work(id="other", title=title, entities=entities, scenes=[Scene(id="a", title="一")]))


async def test_a_lead_whose_rare_name_the_dictionary_takes_for_a_common_noun_is_noticed(talk):
    install(talk, "月光の羅針盤", "ランチ")
    assert (await talk.decided("ザネリって出てきた？")).other_work == "銀河鉄道の夜"
    assert (await talk.decided("ランチって出てきた？")).other_work is None


@pytest.mark.parametrize("text", ["月光の羅針盤のほうが好き", "ゾルディガなら勝てるね", "ｿﾞﾙﾃﾞｨｶﾞは？"])
async def test_an_installed_work_is_noticed_by_its_title_or_a_character(talk, text):
    install(talk, "月光の羅針盤", "ゾルディガ", "先生", "花子")
    assert (await talk.decided(text)).other_work == "月光の羅針盤"


@pytest.mark.parametrize("text", ["先生に怒られた", "花子が好き", "ひかりがまぶしい"])
async def test_an_everyday_word_or_a_name_of_this_work_is_no_other_work(talk, text):
    install(talk, "ひかり", "ゾルディガ", "先生", "花子")
    assert (await talk.decided(text)).other_work is None


async def test_a_title_that_is_an_everyday_word_counts_when_it_is_spoken_of_as_a_work(talk):
    install(talk, "ひかり")
    assert (await talk.decided("『ひかり』はどう？")).other_work == "ひかり"


async def test_a_name_beyond_the_spoiler_limit_is_no_other_work(talk):
    install(talk, "月光の羅針盤", "権兵衛")
    assert (await talk.decided("権兵衛って出てくる？", up_to="pass")).other_work is None


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("月光の羅針盤も面白いよね", "月光の羅針盤"),
        ("ムーンコンパスを思い出した", "月光の羅針盤"),
        ("ゾルディガなら勝てるね", "月光の羅針盤"),
        ("マラソンランナーみたいだね", None),
        ("カサタビって略すよね", None),
    ],
)
async def test_the_wiki_says_which_names_are_other_works(talk, wiki, text, title):
    assert (await talk.decided(text)).other_work == title


async def test_a_name_is_asked_about_once(talk, wiki, asked):
    for _ in range(2):
        await talk.decided("マラソンランナーみたいだね")
    assert asked == ["マラソンランナー"]


async def test_nothing_private_personal_or_already_known_goes_to_the_wiki(talk, wiki, asked):
    await talk.decided("ゾルディガなら勝てるね", private=True)
    for text in ("田中さんも好きって言ってた", "シオリはどう思う？", "太郎が短刀を奪うのが好き", "今日は疲れた"):
        await talk.decided(text)
    assert asked == []


async def test_the_look_up_can_be_switched_off(talk, wiki, asked):
    talk.wait_for(other_work_timeout_s=0)
    assert ((await talk.decided("ゾルディガなら勝てるね")).other_work, asked) == (None, [])


@pytest.mark.parametrize("listens", [True, False], ids=["silent", "down"])
async def test_a_silent_or_dead_wiki_holds_up_one_turn_briefly_and_no_other(talk, asked, monkeypatch, listens):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        monkeypatch.setenv("SONNA_WIKI_URL", f"http://127.0.0.1:{port.getsockname()[1]}/api.php")
        talk.wait_for(other_work_timeout_s=0.1)
        decided = [await talk.decided(text) for text in ("ゾルディガは？", "ムーンコンパスは？")]
    assert ([each.other_work for each in decided], asked) == ([None, None], ["ゾルディガ"])
