from sonna.works.importers.assembly import assemble
from sonna.works.importers.document import Division, Document, Section
from sonna.works.work import Source


def work_of(*sections, **more):
    return assemble([Document(Source(id="", title="題"), sections, **more)], "a", lambda step: None)


def test_sections_in_equal_divisions_share_a_part():
    first, second, opening = Division("arc", "山編"), Division("arc", "海編"), Division("episode", "第1話", 1)
    work = work_of(
        Section("episode", "朝", ("ゼンは山で剣を拾った。",), within=(first, opening)),
        Section("episode", "昼", ("ゼンは剣を磨いた。",), within=(first, opening)),
        Section("episode", "夜", ("ゼンは海へ出た。",), within=(second, opening)),
    )
    assert [[part.title for part in work.parts_of(scene)] for scene in work.scenes[:3]] == [
        ["第1話", "山編"],
        ["第1話", "山編"],
        ["第1話", "海編"],
    ]
    assert len(work.parts) == 4


def test_an_entry_is_a_profile_and_a_real_person_is_no_entity():
    plot = "ゼンは笑った。山田太郎は語った。山田太郎は驚いた。山田太郎は答えた。"
    work = work_of(
        Section("plot", "", (plot,)), Section("entry", "ゼン", ("村の鍛冶屋。",), "person"), real_people=("山田太郎",)
    )
    assert [scene.about for scene in work.scenes if scene.about] == ["ゼン"]
    assert ([entity.name for entity in work.entities], work.real_people) == (["ゼン"], ("山田太郎",))
