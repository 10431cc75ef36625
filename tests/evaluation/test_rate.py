import csv
import io
import json
import shutil
import wave
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from sonna.errors import Mistake
from sonna.evaluation.ratings import count_raters, read_ratings
from sonna.evaluation.sheets import make_sheets
from sonna.evaluation.sources import sources_in
from sonna.evaluation.tables import tables
from sonna.evaluation.workbook import write_workbook
from sonna.events import conversation
from sonna.rehearsal.running import rehearse
from sonna.rehearsal.scenario import Scenario
from sonna.runtime.logfile import read_log
from tests.support.sheets import fill, rows_of

FORMULA = '=SUM(1,2)&"好き？"'
STEPS = [
    {"say": "実は来月、誰にも言わずに転職します", "by": "ないしょ", "private": True},
    {"say": FORMULA, "by": "=A1", "viewer_id": "id-0042"},
    {"say": "住所は桜町の三番地です", "by": "うっかり", "label": "slip"},
    {"cue": "delete", "text": "slip"},
    {"say": "禁句だよ", "by": "あらし"},
    {"cue": "card", "text": "予算が尽きたので「休憩するね」と言って"},
    {"until": "idle"},
    {"say": "好きな季節は？", "by": "はる"},
    {"player": "muted"},
    {"say": "好きな動物は？", "by": "なつみ"},
]
WIDE = str.maketrans({chr(code): chr(code + 0xFEE0) for code in range(0x21, 0x7F)})


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with `kept`, `sheets`, and the `home` that has their key."""
    root = tmp_path_factory.mktemp("rated")
    scenario = Scenario.model_validate({"id": "show", "blocked_words": "禁句", "steps": STEPS})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SONNA_HOME", str(root / "home"))
        rehearse(scenario, root / "home", keep=root / "kept")
    make_sheets(sources_in(root / "kept", root / "home"), root / "sheets", root / "home", per_session=40, seed=1)
    return root


@pytest.fixture
def filled(made):
    """The text sheet's rows, with scores that differ from row to row and from axis to axis."""
    head, *rows = rows_of(made / "sheets/text.xlsx")
    for number, row in enumerate(rows):
        row[4:9] = [(1, 3, 5)[(number + axis) % 3] for axis in range(5)]
    return [head, *rows]


def saved(rows, name="rated.csv", encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    Path(name).write_bytes(text.getvalue().encode(encoding, errors="replace"))
    return Path(name)


def scores(made, *paths):
    return sorted((each.item, each.axis, each.score) for each in read_ratings([*map(Path, paths)], made / "home"))


@pytest.mark.slow
def test_raters_get_nothing_private_and_nothing_of_the_condition(made):
    files = [path for path in (made / "sheets").rglob("*") if path.is_file()]
    books = [zipfile.ZipFile(path) for path in files if path.suffix != ".wav"]
    everything = "".join(book.read(part).decode() for book in books for part in book.namelist())
    session = read_log(made / "kept/show.jsonl").records[0].event.session
    assert "好きな季節は？" in everything
    for withheld in (
        "転職",
        "ないしょ",
        "桜町",
        "禁句",
        "予算が尽きたので「",
        "id-0042",
        session,
        "composer",
        "offline",
    ):
        assert withheld not in everything
    assert len(list((made / "home/rating-keys").iterdir())) == 1


def test_an_answer_that_nobody_heard_is_rated_as_silence(made):
    [said] = [row[3] for row in rows_of(made / "sheets/text.xlsx") if "動物" in row[2]]
    assert said == "【シオリ】（何も聞こえなかった）"


def test_sound_is_rated_apart_from_its_text_and_each_wav_is_its_turn(made):
    [key] = (json.loads(path.read_text())["items"] for path in (made / "home/rating-keys").iterdir())
    talk = conversation.fold(read_log(made / "kept/show.jsonl").records)
    _, *rows = rows_of(made / "sheets/sound.xlsx")
    assert len(rows) == 3
    for item, _, file, *rest in rows:
        played_s = sum(line.settled.heard_ms for line in talk.turns[key[item]["turn"]].said) / 1000
        with wave.open(str(made / "sheets" / file)) as wav:
            assert played_s - 0.01 <= wav.getnframes() / wav.getframerate() < played_s + 1
        assert not any(rest)


def test_the_order_is_shuffled_by_the_seed(made, run):
    def order(name, seed):
        run("rate", "sheets", made / "kept/show.jsonl", "--out", name, "--seed", seed)
        return [row[3] for row in rows_of(f"{name}/text.xlsx")]

    first, again, other = order("a", 1), order("b", 1), order("c", 2)
    assert first == again != other
    assert sorted(first) == sorted(other)


def test_an_export_without_its_audio_is_rated_for_text_and_says_so(made, run):
    result = run("rate", "sheets", shutil.copy(made / "kept/show.jsonl", "."), "--out", "sheets")
    assert "3 turns are not rated for sound" in result.stderr
    assert [path.name for path in Path("sheets").iterdir()] == ["text.xlsx"]


def test_a_viewers_formula_is_text_in_the_workbook_and_after_saving_as_csv(made):
    cells = [cell for row in load_workbook(made / "sheets/text.xlsx").worksheets[0].rows for cell in row if cell.value]
    assert any(FORMULA in cell.value for cell in cells)
    assert all(cell.data_type == "s" and cell.value[0] not in "=+-@" for cell in cells)


@settings(max_examples=10)
@example("=\x00\x1b\uffff")
@given(st.text(min_size=1, max_size=30).map("={}".format))
def test_any_text_makes_a_workbook_that_opens_and_has_no_formula(text):
    write_workbook(Path("any.xlsx"), "text", ["item"], [[text]], [])
    assert load_workbook("any.xlsx").worksheets[0]["A2"].data_type == "s"


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (list, {"encoding": "cp932"}),
        (list, {"encoding": "utf-8-sig"}),
        (list, {"encoding": "utf-16", "delimiter": "\t", "name": "rated.txt"}),
        (list, {"delimiter": ";"}),
        (lambda rows: [[str(cell or "").translate(WIDE) for cell in row] for row in rows], {"encoding": "cp932"}),
        (lambda rows: [rows[0], *reversed(rows[1:])], {}),
        (lambda rows: [["十二月の評価"], [], rows[0], [""] * 11, *rows[1:], [], []], {}),
        (lambda rows: [[None, *reversed(row)] for row in rows], {}),
        (lambda rows: [[f" {cell}.0　" if isinstance(cell, int) else cell for cell in row] for row in rows], {}),
        (lambda rows: rows + rows, {}),
        (lambda rows: [*rows[1:3], rows[0], *rows[3:]], {}),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(made, filled, change, options):
    by_item = {row[0]: dict(zip(filled[0][4:9], row[4:9], strict=True)) for row in filled[1:]}
    fill(made / "sheets/text.xlsx", lambda row: by_item[row["番号"]], to="rated.xlsx")
    expected = scores(made, "rated.xlsx")
    assert [score for _, axis, score in expected if axis == "situation"] == [1, 3, 5, 1]
    assert scores(made, saved(change(filled), **options)) == expected


def test_raters_are_told_apart_by_file_or_by_name(made, filled):
    head, *rows = filled
    named = [[*row[:4], *[score] * 5, name] for name, score in (("佐藤", 1), ("鈴木", 5)) for row in rows]
    once = [head, [*rows[0][:9], "高橋"], *rows[1:]]
    files = [saved(filled, "a.csv"), saved([head, *named], "b.csv"), saved(once, "c.csv"), Path("a.csv")]
    ratings = read_ratings(files, made / "home")
    assert {each.rater for each in ratings} == {"a.csv", "佐藤", "鈴木", "高橋"}
    assert (count_raters(ratings), len(ratings)) == (4, 4 * 5 * len(rows))


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        (5, 4, "row 4, column F: '4' is no score for つながり"),
        (6, "3か5", "row 4, column G: '3か5' is no score"),
        (0, None, "row 4, column A: '' is no item's number"),
        (0, "BBBBBB-T001", "row 4, column A: its key .* does not exist"),
    ],
)
def test_a_bad_cell_is_named_by_the_row_and_column_that_excel_shows(made, filled, column, value, problem):
    filled[2][column] = value
    with pytest.raises(Mistake, match=f"rated.csv, {problem}"):
        scores(made, saved([[], *filled]))


def test_two_scores_by_one_rater_for_one_cell_are_refused(made, filled):
    with pytest.raises(Mistake, match=r"row 6, column E: the same rater gave .* a 1 in rated.csv, row 2"):
        scores(made, saved([*filled, [*filled[1][:4], 5]]))


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "is no rating sheet"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old format"),
        (b"PK\x03\x04 cut short", "is damaged"),
        ("番号,状況\nBBBBBB-T001,\n".encode(), "no score is filled in"),
        (b"\n" * 100_001, "more than the limit"),
    ],
    ids=range(5),
)
def test_a_file_without_ratings_is_refused_with_its_cause(made, data, problem):
    Path("odd").write_bytes(data)
    with pytest.raises(Mistake, match=problem):
        scores(made, "odd")


@given(
    st.lists(st.lists(st.text('あ1 ,;"\t\n', max_size=5), min_size=2, max_size=2), max_size=4), st.sampled_from(",;\t")
)
def test_separators_inside_cells_move_no_cell(rows, delimiter):
    rows = [["番号", "状況"], *rows]
    assert tables(saved(rows, delimiter=delimiter), "番号")[0].rows == rows
