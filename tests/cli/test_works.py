from zipfile import ZipFile

from harness.commands import sonna
from sonna.works.library import Library
from tests.support.files import holding
from tests.support.works import WORK


def test_a_removed_work_is_in_no_file_and_in_no_new_backup(home, tmp_path):
    library = Library(home)
    library.save(WORK)
    library.pin(WORK)
    assert sonna("works", "remove", "tale").stdout == "removed tale\n"
    assert holding(home, "太郎") == set()
    sonna("backup", "b.zip")
    assert ZipFile(tmp_path / "b.zip").namelist() == ["backup.json"]
    again = sonna("works", "remove", "tale")
    assert (again.returncode, "there is no work 'tale'" in again.stderr) == (2, True)
