from dataclasses import astuple

import pytest

from harness.sources import AOZORA, ARTICLE, CAST, all_text, episode_srt, work_from
from sonna.errors import Conflict, Mistake, NotFound
from sonna.runtime.service import Ports
from sonna.works.importers.adding import add_upload, add_uploads
from sonna.works.importers.amending import rename
from sonna.works.importers.assembly import assemble
from sonna.works.importers.checking import problems
from sonna.works.importers.document import Division, Document, Section
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.joining import joined_entities
from sonna.works.importers.reading import File
from sonna.works.importers.report import report_on
from sonna.works.spoilers import cut
from sonna.works.work import Entity, Lie, Source, Work


def subtitles(*numbers):
    return [File(f"星の渡し守 第{number}話.srt", episode_srt(number).encode()) for number in numbers]


def prepared(work):
    scene = work.scenes[0].id
    said = {"subject": "ミナト", "relation": "did", "object": "石を置いた", "text": "ミナトは石を置いた。"}
    lie = Lie(**said, id="l1", scene=scene, motif="石", where="最初", really="何も置かない。")
    return Work(**work.model_dump() | {"lies": [lie], "prepared_by": "a model"})


@pytest.fixture
def ports(home):
    return Ports.at(home)


def story(work):
    """The episode and the source of each moment."""
    return [(work.parts_of(s)[0].number, s.passages[0].source) for s in work.scenes if s.position is not None]


async def test_subtitles_join_their_episodes_and_all_that_was_prepared_stays(ports):
    told = enumerate(("ミナトは古い舟を修理する。", "リリカは灯台に火をともす。"), 1)
    summaries = (Section("episode", "", (text,), within=(Division("episode", f"第{n}話", n),)) for n, text in told)
    listed = Document(Source(id="", title="各話"), tuple(summaries))
    before = prepared(assemble([read_file(CAST, "a.wikitext"), listed], "test", lambda step: None))
    ports.library.save(before)
    added = await add_uploads(subtitles(3, 2), ports, to="test")
    work = ports.library.get("test")
    assert story(work) == [(1, "src2"), (2, "src3"), (2, "src3"), (2, "src2"), (3, "src4"), (3, "src4")]
    assert [part.number for part in work.parts if part.kind == "episode"] == [1, 2, 3]
    assert (work.lies, work.facts[: len(before.facts)], work.title) == (before.lies, before.facts, before.title)
    assert all(work.scene_by_id[scene.id].passages == scene.passages for scene in before.scenes)
    assert "灯台に火をともす" not in all_text(cut(work, work.scenes[1].id))
    assert problems(added.path) == []


async def test_an_episode_that_comes_later_finds_its_place_among_the_others(ports):
    work_id = (await add_uploads(subtitles(2, 4), ports)).work.id
    for number in (3, 1):
        work = (await add_uploads(subtitles(number), ports, to=work_id)).work
    assert [number for number, _ in story(work)] == [1, 1, 2, 2, 3, 3, 4, 4]
    assert [part.number for part in work.parts] == [1, 2, 3, 4]


@pytest.mark.parametrize(("is_prepared", "placed_by"), [(False, "src2"), (True, "src1")])
async def test_subtitles_take_over_from_a_plot_summary_unless_that_is_prepared(ports, is_prepared, placed_by):
    summary = work_from(("a.txt", "題\n\n【あらすじ】\nミナトは港を出た。ミナトは嵐で舟を失った。\n"))
    ports.library.save(prepared(summary) if is_prepared else summary)
    work = (await add_uploads(subtitles(1), ports, to="test")).work
    assert {scene.passages[0].source for scene in work.scenes if scene.position} == {placed_by}
    assert report_on(work).unplaced > 0


async def test_a_cast_page_gives_its_facts_to_the_names_that_the_work_has(ports):
    first = (await add_uploads(subtitles(1), ports)).work
    work = (await add_upload(CAST.encode(), "cast.wikitext", ports, to=first.id)).work
    assert work.names.resolve("リリカ・ベルモンド") == "リリカ"
    assert "ミナトは港町の渡し守だ。" in [fact.text for fact in work.facts]
    assert "characters" in report_on(first).would_help


async def test_a_source_is_joined_once_and_adding_the_first_again_undoes_nothing(ports):
    work_id = (await add_uploads(subtitles(1), ports)).work.id
    work = (await add_uploads(subtitles(1, 2), ports, to=work_id)).work
    assert len(work.sources) == 2
    with pytest.raises(Conflict, match="already"):
        await add_uploads(subtitles(2), ports, to=work_id)
    await add_uploads(subtitles(1), ports)
    assert ports.library.get(work_id) == work


async def test_one_bad_file_adds_none_of_the_others(ports):
    work = (await add_uploads(subtitles(1), ports)).work
    with pytest.raises(Mistake, match="第3話"):
        await add_uploads([*subtitles(2), File("第3話.srt", b"nothing")], ports, to=work.id)
    with pytest.raises(NotFound):
        await add_uploads(subtitles(2), ports, to="nowhere")
    assert ports.library.get(work.id) == work


async def test_a_shipped_work_is_copied_to_take_a_source_and_keeps_its_story(ports):
    shipped = ports.library.get("gongitsune")
    work = (await add_upload(AOZORA.encode(), "a.txt", ports, to="gongitsune")).work
    assert (ports.library.is_added("gongitsune"), work.lies) == (True, shipped.lies)
    assert [s for s in work.scenes if s.position] == [s for s in shipped.scenes if s.position]


def test_the_report_names_what_was_left_unread_and_what_is_missing(ports):
    report = report_on(work_from(("a.wikitext", ARTICLE)))
    assert ("section", "評価", "outside") in [astuple(one) for one in report.sources[0].unread]
    assert (report.episodes, report.is_thin) == (2, True)
    assert {"characters", "subtitles", "model"} <= set(report.would_help)
    full = report_on(ports.library.get("dragon-ball"))
    assert (full.is_thin, full.would_help) == (False, ["episodes", "subtitles"])


def test_renaming_changes_the_title_alone(ports, home):
    before = prepared(work_from(("a.txt", AOZORA)))
    ports.library.save(before)
    rename(home, "test", "　岬の猫\n")
    assert ports.library.get("test").model_dump() == before.model_dump() | {"title": "岬の猫"}
    for work_id, title in (("test", " "), ("test", "\x1b[2J"), ("gongitsune", "狐"), ("nowhere", "題")):
        with pytest.raises(Mistake):
            rename(home, work_id, title)


def test_no_two_joined_entities_share_a_name():
    known = [Entity(name="太郎", kind="person"), Entity(name="花子", kind="person")]
    found = [Entity(name="山田太郎", kind="person", aliases=("太郎", "花子"))]
    assert [(one.name, one.aliases) for one in joined_entities(known, found)] == [("太郎", ("山田太郎",)), ("花子", ())]
