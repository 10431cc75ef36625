import pytest
from markdown_it import MarkdownIt

from sonna.claims.model import Citation, Claim
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineSettled
from sonna.events.record import Record
from sonna.events.reveal import view
from sonna.events.reveal.markdown import as_markdown
from sonna.events.reveal.quiz import quiz
from sonna.events.reveal.reveal import reveal
from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.events.sessions import ClaimDisputed, GuessesSaved
from sonna.events.show import DoubtCast
from sonna.events.verdicts import LineApproved
from sonna.rehearsal.clock import VIRTUAL_START
from tests.support.given import started
from tests.support.lines import drafted, opened

TEXT = "🎉太郎は石を置いた。"
WHOLE = len(TEXT)


def said(turn, truth="lie", *, heard=WHOLE, position=None, reply_to=(), **claim):
    """A turn of one line with one claim, whose id is the turn's."""
    line, scene = f"{turn}-1-1", SceneRef(id="s", title="川", position=position)
    source = Citation(text="太郎は石を置いた。", title="物語") if truth == "true" else None
    fields = {"subject": "太郎", "relation": "did", "object": "石を置いた", "quote": TEXT[1:-1], "start": 1, "end": 9}
    return [
        opened(turn, reply_to=reply_to),
        SceneRetrieved(turn=turn, scene=scene),
        drafted(line, TEXT),
        LineApproved(line=line, claims=(Claim(id=turn, truth=truth, source=source, **fields | claim),)),
        LineSettled(line=line, state="heard" if heard == WHOLE else "partial", heard_chars=heard),
    ]


def game(*events):
    return view.fold([Record(seq, VIRTUAL_START, event) for seq, event in enumerate([started(), *events], 1)])


@pytest.mark.parametrize(("heard", "texts", "spans"), [(0, [], 0), (8, [TEXT[:8]], 0), (9, [TEXT[:9]], 1)])
def test_only_heard_text_and_the_claims_wholly_inside_it_are_revealed(heard, texts, spans):
    played = game(*said("t1", heard=heard))
    assert [line.text for line in reveal(played).lines] == texts
    assert sum(len(line.spans) for line in reveal(played).lines) == len(quiz(played).claims) == spans


def test_a_lie_is_explained_and_a_truth_cited():
    lie, truth = (line.spans[0] for line in reveal(game(*said("t1"), *said("t2", "true", note="嘘です"))).lines)
    assert (bool(lie.note), lie.source) == (True, None)
    assert (truth.note, truth.source) == (None, "『物語』: 太郎は石を置いた。")


def test_unconfirmed_and_disputed_claims_are_not_scored():
    turns = [*said("t1"), *said("t2", "true"), *said("t3", "unconfirmed"), *said("t4"), *said("t5")]
    guesses = [
        GuessesSaved(guesses=dict.fromkeys(["t1", "t2", "t3", "t4", "t5"], "lie")),
        GuessesSaved(guesses={"t5": None}),
    ]
    score = reveal(game(*turns, *guesses, ClaimDisputed(claim="t4"))).score
    assert (score.right, score.guessed) == (1, 2)


def test_a_repeat_is_asked_once_and_marked_as_the_first():
    played = game(*said("t1"), *said("t2", "unconfirmed", repeats="t1"))
    assert [claim.id for claim in quiz(played).claims] == ["t1"]
    assert [(line.spans[0].claim, line.spans[0].truth) for line in reveal(played).lines] == [("t1", "lie")] * 2


def test_the_checklist_is_in_story_order():
    played = game(*said("t1"), *said("t2", position=7), *said("t3", position=2))
    assert [claim.id for claim in quiz(played).claims] == ["t3", "t2", "t1"]


def test_a_lie_shows_the_heard_lies_that_it_grew_from():
    first, grown = reveal(game(*said("t1"), *said("t2", heard=0), *said("t3", based_on=("t1", "t2")))).claims
    assert (first.grew_into, grown.based_on) == (["t3"], ["t1"])


def test_doubts_rank_viewers_by_id_and_each_counts_once():
    cast = [("a", "t1"), ("a", "t1"), ("b", "t1"), ("b", "t2"), ("c", "t1"), ("d", "t9")]
    doubts = [
        event
        for number, (viewer, claim) in enumerate(cast)
        for event in (
            MessagePosted(message=f"m{number}", text="ダウト"),
            DoubtCast(message=f"m{number}", viewer=viewer, name="同じ名前", claim=claim),
        )
    ]
    ranking = reveal(game(*said("t1"), *said("t2", "true"), *doubts)).ranking
    assert [(each.viewer.id, each.right, each.wrong, each.rank) for each in ranking] == [
        ("a", 1, 0, 1),
        ("c", 1, 0, 1),
        ("b", 1, 1, 3),
    ]


def test_what_a_viewer_wrote_stays_text_in_the_markdown():
    posted = MessagePosted(message="m1", text="<img src=x>\n# 見出し [link](https://example.com) `code`")
    page = MarkdownIt().render(as_markdown(reveal(game(posted, *said("t1", reply_to=("m1",))))))
    assert "&lt;img src=x&gt; # 見出し [link](https://example.com) `code`" in page
    assert "置いた【嘘 1】。" in page


def test_no_control_code_reaches_the_markdown():
    codes = "\x00\x07\x1b\x7f\x9b\u202e\u2066"
    posted = MessagePosted(message="m1", text=f"赤{codes}い👨‍👩‍👧", viewer={"id": "a", "name": f"あ{codes}き"})
    assert "> **あき**: 赤い👨‍👩‍👧\n" in as_markdown(reveal(game(posted, *said("t1", reply_to=("m1",)))))
