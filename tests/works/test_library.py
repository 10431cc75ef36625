import pytest

from harness.shared import ROOT
from sonna.errors import Mistake
from sonna.works.library import Library, parse_work, read_work
from tests.support.works import WORK

SAMPLES = ROOT / "tests/formats/samples/work"


def test_an_edit_shows_at_once_and_leaves_a_pinned_version_alone(home):
    library = Library(home)
    path = library.save(WORK)
    digest = library.pin(library.get("tale"))
    path.write_text(path.read_text(encoding="utf-8").replace("物語", "別の物語"), encoding="utf-8")
    assert (library.get("tale").title, library.pinned(digest).title) == ("別の物語", "物語")


def test_nothing_past_the_spoiler_limit_or_without_a_position_is_left(home):
    library = Library(home)
    seen = library.pinned(library.pin(WORK), up_to="one").model_dump_json()
    assert "太郎" in seen
    assert "花子" not in seen


def test_the_listed_works_come_first_and_an_added_copy_keeps_its_place(home, tmp_path):
    shipped = Library(tmp_path / "release")
    for work_id in "abc":
        folder = shipped.save(WORK.model_copy(update={"id": work_id})).parents[1]
    (folder / "order.txt").write_text("c\ngone\na\n")
    library = Library(home, folder)
    library.save(WORK)
    copy = library.save(WORK.model_copy(update={"id": "c"}))
    assert (list(library.paths()), library.paths()["c"]) == (["c", "a", "b", "tale"], copy)


def test_a_broken_work_names_its_line_and_hides_no_other(home):
    library = Library(home)
    library.save(WORK).write_text('{\n"id": }')
    with pytest.raises(Mistake, match="line 2"):
        library.get("tale")
    assert len(library.works()) == len(library.paths()) - 1


@pytest.mark.parametrize(
    "value",
    ["[" * 100_000, "[" * 150 + "]" * 150, "9" * 5000, "1e999", "NaN", '"\\ud800"'],
    ids=lambda v: v[:9],
)
@pytest.mark.parametrize("replaced", ['"position": 1', '"text": "太郎は起きた。"'])
def test_json_that_no_work_holds_is_a_mistake_that_names_the_file(home, replaced, value):
    library = Library(home)
    path = library.save(WORK)
    path.write_text(path.read_text("utf-8").replace(replaced, f"{replaced.partition(':')[0]}: {value}"), "utf-8")
    with pytest.raises(Mistake, match=r"work\.json"):
        library.get("tale")
    assert len(library.works()) == len(library.paths()) - 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:99]),
        lambda path: path.write_bytes(path.read_bytes().replace("死んだ".encode(), "生きた".encode())),
        lambda path: path.unlink(),
    ],
    ids=["cut", "changed", "missing"],
)
@pytest.mark.parametrize(
    "use", [Library.pin, lambda library, work: library.pinned(work.digest)], ids=["new", "resumed"]
)
def test_a_damaged_pin_is_made_again(home, damage, use):
    library = Library(home)
    library.save(WORK)
    path = home / "pinned-works" / f"{library.pin(WORK)}.json"
    whole = path.read_bytes()
    damage(path)
    use(library, WORK)
    assert path.read_bytes() == whole


def test_a_damaged_pin_of_a_version_that_is_gone_is_named(home):
    library = Library(home)
    (home / "pinned-works" / f"{library.pin(WORK)}.json").write_text("")
    with pytest.raises(Mistake, match=f"{WORK.digest}.json is damaged: restore it"):
        library.pinned(WORK.digest)


def test_a_work_of_version_1_keeps_the_digest_that_its_sessions_pinned():
    work = read_work(SAMPLES / "1.json")
    assert (work.format, work.digest) == (2, "d982e64c6723dac3b6e4a1c9e9064e9bd1e2ff467d10a9b562f47d54f82189d8")


def test_a_lie_must_belong_to_a_scene_that_exists():
    text = (
        (SAMPLES / "2.json").read_text(encoding="utf-8").replace('"shell",\n   "scene": "storm"', '"x", "scene": "y"')
    )
    with pytest.raises(Mistake, match=r"lies\.0\.scene: there is no scene 'y'"):
        parse_work(text, "work.json")
