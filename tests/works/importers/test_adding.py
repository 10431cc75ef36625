import json
import sys
from pathlib import Path

import pytest

from harness.sources import AOZORA, CAST, episode_srt
from sonna.cli.main import main
from sonna.errors import Mistake, TooLarge
from sonna.runtime.service import Ports
from sonna.works.importers.adding import add_title, add_upload, add_uploads
from sonna.works.importers.reading import MAX_FILES, MAX_SOURCE_BYTES, File


@pytest.fixture
def works(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sonna", "works", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def tale(tmp_path):
    path = tmp_path / "灯台.txt"
    path.write_text(AOZORA, encoding="utf-8")
    return path


def edit(path, change):
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data)
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")


def test_an_added_work_gets_an_id_from_its_title_is_listed_and_passes_the_check(works, tale):
    status, out, err = works("add", tale)
    assert (status, out) == (0, "toudai-no-neko\n")
    assert "Reading facts" in err
    assert "灯台の猫" in works("list")[1]
    assert works("check", "toudai-no-neko")[:2] == (0, "toudai-no-neko: ok\n")


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16", "euc_jp"])
async def test_a_file_saved_on_windows_gives_the_same_work(home, encoding):
    clean = await add_upload(AOZORA.encode(), "a.txt", Ports.at(home))
    saved = await add_upload(AOZORA.replace("\n", "\r\n").encode(encoding), "a.txt", Ports.at(home))
    assert saved.work.digest == clean.work.digest


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b" \n", "empty"),
        ("a.txt", b"\x89PNG\x00\x01", "not a text file"),
        ("a.txt", b"<!DOCTYPE html><p>a</p>", "HTML"),
        ("a.json", b'{"id": "a", "title": "a\\u001b[2J", "scenes": [{"id": "a", "title": "a"}]}', "control"),
        ("a.pdf", b"%PDF-1.7 text", "a PDF"),
        ("a.epub", b"PK\x03\x04", "ZIP"),
        ("a.txt", b"Once upon a time there was a fox.\nIt ran away.\n", "not in Japanese"),
        (
            "a.py",
            "# 合計を出す\ndef total(values):\n    return sum(value for value in values)\n".encode(),
            "not in Japanese",
        ),
        ("a.csv", "品名,値段\nりんご,100\nみかん,80\nぶどう,300\n".encode(), "a table"),
        ("a.txt", "野菜を切ります。鍋で煮込みます。火を止めてください。".encode(), "does not read as a story"),
        ("a.md", "# 煮物\n## 手順\n野菜を切ります。鍋で煮込みます。火を止めてください。".encode(), "as a story"),
        (
            "a.md",
            "# 週報\n顧客を訪問した。山田が見積書を作成し、部長が承認した。来週は契約を締結する予定だ。".encode(),
            "paperwork",
        ),
        ("a.srt", b"1\n00:00:01,000 --> 00:00:02,000\nLet us set sail.\n", "not in Japanese"),
        ("a.srt", "舟を出すぞ".encode(), "no subtitles"),
        ("a.ass", b"[Script Info]\n[Events]\nDialogue: 0,soon,later,,,0,0,0,,a\n", "broken"),
        ("a.txt", None, "does not exist"),
        ("a.json", b'{"id": "a",', "line 1"),
        ("a.wikitext", "== スタッフ ==\n監督\n".encode(), "no story"),
        ("a.wikitext", b"{{a|" * 10_000, "close them"),
        ("a.wikitext", "#転送 [[別の記事]]".encode(), "別の記事"),
    ],
)
def test_a_bad_source_gets_one_line_and_leaves_no_work(works, tale, home, name, data, cause):
    if data is not None:
        (tale.parent / name).write_bytes(data)
    status, out, err = works("add", name)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert not (home / "works").exists()


async def test_an_upload_past_the_limit_is_refused(home):
    with pytest.raises(TooLarge):
        await add_upload(b"a" * (MAX_SOURCE_BYTES + 1), "a.txt", Ports.at(home))


async def test_a_title_from_a_client_is_never_read_as_a_path(home, tale):
    with pytest.raises(Mistake, match="SONNA_WIKI_URL is off"):
        await add_title(str(tale), Ports.at(home))


async def test_too_many_files_are_refused_before_any_is_read(home):
    with pytest.raises(TooLarge, match="500 files"):
        await add_uploads([File("a.txt", b"")] * (MAX_FILES + 1), Ports.at(home))


def test_a_folder_of_subtitles_is_one_work_that_is_reported_extended_and_renamed(works, tmp_path):
    (folder := tmp_path / "星の渡し守").mkdir()
    for number in (1, 2):
        (folder / f"0{number}.srt").write_text(episode_srt(number), encoding="cp932")
    (folder / "01.mkv").write_bytes(b"\x00")
    status, _, err = works("add", folder, "--id", "hoshi")
    assert (status, "Added 星の渡し守\nFound: 2 episodes, 4 moments" in err) == (0, True)
    assert "list of its characters" in err
    (tmp_path / "cast.wikitext").write_text(CAST, encoding="utf-8")
    assert works("add", tmp_path / "cast.wikitext", "--to", "hoshi")[:2] == (0, "hoshi\n")
    assert works("rename", "hoshi", "星渡")[0] == 0
    shown = works("show", "hoshi")[1]
    assert (shown.splitlines()[0], "黒潮剛" in shown, "This is thin" in shown) == ("星渡", True, True)
    assert len(json.loads(works("show", "hoshi", "--json")[1])["sources"]) == 3


def test_the_manual_s_example_is_a_work_without_problems(works, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/works.md").read_text(encoding="utf-8")
    (tmp_path / "work.json").write_text(manual.partition("```json")[2].partition("```")[0], encoding="utf-8")
    assert works("check", tmp_path / "work.json")[0] == 0


def test_an_id_cannot_leave_the_works_folder(works, tale):
    assert works("add", tale, "--id", "../a")[0] == 2


def test_an_edited_work_is_replaced_only_on_request_and_a_copy_is_kept(works, tale, home):
    path = home / "works/cat/work.json"
    assert works("add", tale, "--id", "cat")[0] == works("add", tale, "--id", "cat")[0] == 0
    edit(path, lambda work: work.update(aliases=["手で足した別名"]))
    edited = path.read_bytes()
    status, _, err = works("add", tale, "--id", "cat")
    assert (status, path.read_bytes()) == (2, edited)
    assert "--replace" in err
    assert works("add", tale, "--id", "cat", "--replace")[0] == 0
    assert path.read_bytes() != edited == path.with_name("work.1.bak").read_bytes()


async def test_a_default_id_hides_no_other_work(home):
    ports = Ports.at(home)
    shipped = next(iter(ports.library.paths()))
    assert (await add_upload(AOZORA.encode(), f"{shipped}.txt", ports)).work.id == f"{shipped}-2"


def test_a_ready_work_is_installed_under_the_id_that_is_asked_for(works, tale, home):
    works("add", tale, "--id", "cat")
    assert works("add", home / "works/cat/work.json", "--id", "copy")[0] == 0
    library = Ports.at(home).library
    assert library.get("copy").facts == library.get("cat").facts


def test_the_check_names_the_place_of_each_problem(works, tale, home):
    works("add", tale, "--id", "cat")
    path = home / "works/cat/work.json"

    def spoil(work):
        work["entities"][1]["aliases"] = [work["entities"][0]["name"]]
        work["scenes"][0]["entities"] = ["誰か"]
        work["facts"] = [
            {"subject": "源助", "relation": "likes", "object": "猫", "text": "源助は猫が好きだ。"},
            {"subject": "源助", "relation": "dislikes", "object": "猫", "text": "源助は猫が嫌いだ。"},
        ]

    edit(path, spoil)
    status, out, _ = works("check", "cat")
    assert status == 1
    assert all(place in out for place in ("entities.1.aliases.0", "scenes.0.entities.0", "facts.0", "facts.1"))
    edit(path, lambda work: work["facts"][1].update(relation="loves"))
    assert "facts.1.relation" in works("check", path)[1]
