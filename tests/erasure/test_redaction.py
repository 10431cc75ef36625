from sonna.erasure.redaction import Redaction, is_theirs_alone
from sonna.events.drafts import LineDrafted
from sonna.events.messages import MessagePosted, Viewer
from sonna.events.record import Record, Unknown
from sonna.events.scenes import SceneRetrieved
from sonna.events.show import CuePosted, DoubtCast
from sonna.events.turns import Situation, TurnOpened
from sonna.rehearsal.clock import VIRTUAL_START
from tests.support.given import started

THEM, OTHER = Viewer(id="u1", name="ゆうき"), Viewer(id="u10", name="みかん")


def log(*events, **session):
    return [Record(seq, VIRTUAL_START, event) for seq, event in enumerate([started(**session), *events], 1)]


def without_them(*events):
    records = log(*events, mode="live")
    redaction = Redaction(THEM.id, records[0].event, None)
    redaction.add(records)
    return [record.event for record in redaction.records[1:]]


def posted(message, viewer, text="やあ", **fields):
    return MessagePosted(message=message, viewer=viewer, text=text, **fields)


def turn(turn, message, **fields):
    timing = {"budget_s": 1, "deadline": VIRTUAL_START}
    return TurnOpened(turn=turn, speaker="shiori", cause="message", reply_to=(message,), **timing, **fields)


def test_what_another_viewers_turn_copied_from_theirs_goes_too():
    *_, later, found = without_them(
        posted("m1", THEM, "姉と口論した"),
        turn("t1", "m1"),
        SceneRetrieved(turn="t1", fresh=True, described="姉と口論"),
        LineDrafted(line="l1", turn="t1", draft=1, text="仲直りは？", writer="composer"),
        posted("m2", OTHER),
        turn("t2", "m2", situation=Situation(open_question="仲直りは？")),
        SceneRetrieved(turn="t2", described="姉と口論"),
    )
    assert (later.situation.open_question, found.described) == ("＊＊＊＊？", None)


def test_doubts_and_cues_lose_their_ids_and_keep_those_of_others():
    others = [
        DoubtCast(message="m2", viewer="u10", name="みかん", claim="c"),
        CuePosted(cue="c3", kind="ban", text="u10"),
    ]
    message, doubt, ban, deletion, card, *rest = without_them(
        posted("m1", THEM, source_id="yt-1"),
        DoubtCast(message="m1", viewer="u1", name="ゆうき", claim="c"),
        CuePosted(cue="c0", kind="ban", text="u1"),
        CuePosted(cue="c1", kind="delete", text="yt-1"),
        CuePosted(cue="c2", kind="card", text="ゆうきさんにお礼を"),
        *others,
    )
    assert message.viewer.id == doubt.viewer == ban.text != "u1"
    assert (doubt.name, deletion.text, card.text, rest) == ("", "m1", "＊＊＊さんにお礼を", others)


def test_an_event_of_a_later_sonna_is_masked_and_their_words_spoil_no_id():
    later = Unknown(wire_type="x.y", wire_version=1, data={"said": ["ゆうきさんへ"], "state": "finished"})
    assert without_them(posted("m1", THEM, "finished"), later)[1].data == {
        "said": ["＊＊＊さんへ"],
        "state": "finished",
    }


def test_only_a_chat_of_their_own_is_theirs_alone():
    theirs, forged = posted("m1", THEM), posted("m2", OTHER, unproven=True)
    assert is_theirs_alone("u1", log(theirs))
    assert is_theirs_alone("u1", log(forged, viewer="u1"))
    assert not is_theirs_alone("u1", log(theirs, posted("m2", OTHER)))
    assert not is_theirs_alone("u1", log(theirs, mode="live"))
    assert not is_theirs_alone("u1", log(theirs, viewer="u10"))
    assert not is_theirs_alone("u10", log(forged, viewer="u1"))
