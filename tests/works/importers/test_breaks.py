from sonna.works.importers.breaks import cut_story

SEA = ["漁師は小舟で沖へ出た。", "漁師は沖で網を投げた。", "網には鰯がかかり、小舟は鰯で傾いた。"]
SCHOOL = ["教室では試験が始まった。", "生徒は試験の答案に向かった。", "教師は教室で生徒の答案を集めた。"]


def test_a_story_is_cut_where_its_words_change_and_not_where_a_passage_is_full():
    room = len("\n".join(SEA + SCHOOL[:2]))
    assert cut_story(SEA + SCHOOL, room) == ["\n".join(SEA), "\n".join(SCHOOL)]


def test_a_story_that_fits_stays_whole():
    assert cut_story(SEA) == ["\n".join(SEA)]


def test_a_story_without_text_has_no_passages():
    assert cut_story([]) == cut_story(["", " "]) == []
