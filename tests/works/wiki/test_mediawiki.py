"""The client, the importer and the doctor's check, against a real MediaWiki."""

import pytest

from harness.mediawiki import LICENCE, rate_limited, running_wiki
from harness.shared import DATA, shared_data
from harness.sources import ARTICLE, CAST, EPISODES, all_text, linked_wiki
from sonna.cli.checks.wiki import check
from sonna.errors import Mistake, NotFound
from sonna.runtime.service import Ports
from sonna.works.importers.adding import add_sources, add_title
from sonna.works.wiki.client import Wiki
from sonna.works.wiki.fiction import look_up

PAGES = {
    "星の渡し守": ARTICLE,
    "星の渡し守の登場人物": CAST,
    "星の渡し守のエピソード一覧": EPISODES,
    "星渡": "#REDIRECT [[星の渡し守]]",
    "渡瀬ミナト": "#REDIRECT [[星の渡し守の登場人物#主要人物]]",
    "渡し守": "* [[渡し守 (職業)]] - 舟をこぐ人。\n* [[星の渡し守]] - 漫画。\n{{Aimai}}",
    "山田花子": "'''山田花子'''は漫画家。\n[[Category:存命人物]][[Category:漫画作品 や]]",
    "灯台": "'''灯台'''は建物。",
}
REAL = {"アップルシード": "appleseed", "うる星やつら": "urusei_yatsura", "ああっ女神さまっ": "aa_megamisama"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    files = {title: DATA / "wikipedia" / f"{name}.wikitext" for title, name in REAL.items()}
    real = {title: file.read_text(encoding="utf-8") for title, file in files.items() if file.exists()}
    with running_wiki(tmp_path_factory.mktemp("wiki"), PAGES | linked_wiki() | real) as running:
        yield running


@pytest.fixture
def ports(server, home, monkeypatch):
    monkeypatch.setenv("SONNA_WIKI_URL", server.api)
    return Ports.at(home)


async def test_a_title_follows_its_redirect_and_its_further_pages(ports, server):
    work = (await add_title("星渡", ports)).work
    assert [source.title for source in work.sources] == list(PAGES)[:3]
    assert all(s.url.startswith(server.origin) and s.revision and s.licence == LICENCE for s in work.sources)
    assert work.names.resolve("リリ") == "リリカ"
    assert "ミナトは古い舟を修理した。" in [fact.text for fact in work.facts]
    assert ports.library.get(work.id).title == "星の渡し守"


@pytest.mark.parametrize(("used", "expected_waits"), [(0, []), (8, [60])])
async def test_linked_pages_are_fetched_within_wikimedia_s_rate_limit(
    server, home, monkeypatch, waits, used, expected_waits
):
    steps = []
    async with rate_limited(server, lambda: sum(waits), used=used) as (api, answered):
        monkeypatch.setenv("SONNA_WIKI_URL", api)
        work = (await add_title("雪原の郵便屋", Ports.at(home), progress=steps.append)).work
    assert waits == expected_waits
    assert [step.stage for step in steps].count("waiting") == len(waits)
    assert len(answered) - used == 4 + len(waits)
    assert len(work.sources) == 65
    told = [(work.parts_of(scene)[0].number, scene.passages[-1].text) for scene in work.scenes if scene.position]
    assert told == [(n, f"第{n}話「{n}番目の駅」\nトウマは{n}通の手紙を届ける。") for n in range(1, 61)]
    profiles = {
        (scene.about, text) for scene in work.scenes for text in ("干し柿", "機関士") if text in str(scene.passages)
    }
    assert profiles == {("トウマ", "干し柿"), ("ガンツ", "機関士")}
    assert "極地" not in all_text(work)


@pytest.mark.parametrize("path", ["/index.php?title=星の渡し守", "/index.php/星の渡し守#あらすじ", "/wiki/星の渡し守"])
async def test_a_url_is_read_from_its_own_wiki_whatever_is_configured(server, home, path):
    assert len((await add_sources([server.origin + path], Ports.at(home))).work.sources) == 3


async def test_an_ambiguous_title_lists_its_candidates(ports):
    with pytest.raises(Mistake, match=r"渡し守 \(職業\), 星の渡し守"):
        await add_title("渡し守", ports)


@pytest.mark.parametrize("title", ["ない記事", "灯台|星の渡し守", "{{灯台}}"])
async def test_a_missing_page_leaves_no_work(ports, home, title):
    with pytest.raises(NotFound, match="has no page"):
        await add_title(title, ports)
    assert not (home / "works").exists()


@pytest.mark.parametrize(("title", "hero"), list(zip(REAL, ["デュナン", "ラム", "ベルダンディー"], strict=True)))
async def test_a_real_article_is_read_although_its_cast_page_is_missing(ports, title, hero):
    shared_data("wikipedia")
    work = (await add_title(title, ports)).work
    assert hero in [entity.name for entity in work.entities[:3]]
    assert not any(left in all_text(work) for left in ("[[", "{{", "<ref", "ISBN", "作詞"))


@pytest.mark.parametrize(
    ("name", "work"),
    [
        *((name, "星の渡し守") for name in ("星の渡し守", "星渡", "渡瀬ミナト", "リリカ")),
        *((name, None) for name in ("山田花子", "灯台", "渡し守", "羅針盤", "ない名前", '"')),
    ],
)
async def test_only_works_and_their_characters_are_fiction(server, name, work):
    async with Wiki(server.api) as wiki:
        assert await look_up(name, wiki) == work


async def test_the_doctor_tells_an_api_from_a_page(ports, server, monkeypatch):
    assert [finding.ok for finding in await check(ports)] == [True]
    monkeypatch.setenv("SONNA_WIKI_URL", f"{server.origin}/COPYING")
    assert [finding.ok for finding in await check(ports)] == [False]
