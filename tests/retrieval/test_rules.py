from sonna.events.jobs import JobFailed
from sonna.events.scenes import SceneRef, SceneRetrieved, TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled, TurnDiscarded, TurnPrepared
from sonna.retrieval.rules import RULES
from tests.support.given import Given
from tests.support.tale import opened

WORK = PinnedWork(id="tale", title="傘の旅", digest="d")
PASS, PRISON = SceneRef(id="pass", title="峠"), SceneRef(id="prison", title="牢獄")


def kept(turn, query="", cause="message", **fields):
    return opened(turn, cause, **fields), TopicKept(turn=turn, query=query)


def at_the_pass(**session):
    return Given(RULES, *kept("t1", "峠"), SceneRetrieved(turn="t1", scene=PASS, fresh=True), work=WORK, **session)


def test_without_a_work_every_turn_gets_an_empty_scene_at_once():
    assert Given(RULES, *kept("t1", "峠のとこ")).decide() == [SceneRetrieved(turn="t1")]


def test_a_turn_without_a_message_keeps_the_scene_and_needs_no_job():
    given = at_the_pass().add(*kept("t2", cause="theory"))
    assert given.jobs() == []
    assert given.decide() == [SceneRetrieved(turn="t2", scene=PASS)]


def test_a_kept_topic_searches_from_its_scene_and_a_shift_from_none():
    [staying] = at_the_pass().add(*kept("t2", "何人？")).jobs()
    [leaving] = at_the_pass().add(opened("t2"), TopicShifted(turn="t2", query="牢屋")).jobs()
    assert (staying.request().current.scene, leaving.request().current) == (PASS, None)


def test_a_private_exchange_starts_from_the_public_scene_and_does_not_move_it():
    given = at_the_pass().add(*kept("t2", "牢屋", private_to="a"))
    assert given.jobs()[0].request().current.scene == PASS
    given.add(SceneRetrieved(turn="t2", scene=PRISON), *kept("t3", cause="theory"), *kept("t4", private_to="a"))
    assert [event.scene for event in given.decide()] == [PASS, PRISON]


def test_a_prepared_turn_moves_the_scene_only_if_it_opens():
    opening, topic = kept("t2", "牢屋")
    for end, scene in ((opening, PRISON), (TurnDiscarded(turn="t2", reason="cue"), PASS)):
        given = at_the_pass().add(TurnPrepared(turn="t2", after="t1", opening=opening), topic)
        given.add(SceneRetrieved(turn="t2", scene=PRISON), end, *kept("t3", cause="theory"))
        assert given.decide() == [SceneRetrieved(turn="t3", scene=scene)]


def test_a_turn_waits_for_the_scene_of_the_one_before_unless_that_is_cancelled():
    given = at_the_pass().add(*kept("t2", "牢屋"), *kept("t3", cause="theory"))
    assert given.decide() == []
    given.add(TurnCancelled(turn="t2", reason="stop"))
    assert (given.jobs(), given.decide()) == ([], [SceneRetrieved(turn="t3", scene=PASS)])


def test_a_search_that_fails_for_good_leaves_the_turn_in_its_scene():
    given = at_the_pass().add(*kept("t2", "何人？"))
    failure = {"job": "search:t2", "kind": "search", "about": "t2", "reason": "late"}
    assert given.add(JobFailed(**failure, attempt=1, final=False)).decide() == []
    assert given.add(JobFailed(**failure, attempt=2, final=True)).decide() == [SceneRetrieved(turn="t2", scene=PASS)]


def test_a_live_show_moves_on_after_two_silences_on_one_scene():
    given = at_the_pass(mode="live")
    for turn in ("t2", "t3"):
        assert [event.scene for event in given.add(*kept(turn, cause="silence")).decide()] == [PASS]
    assert [job.kind for job in given.add(*kept("t4", cause="silence")).jobs()] == ["advance"]


def test_a_deleted_comment_does_not_live_on_as_the_scene():
    given = Given(RULES, *kept("t1", "消す話"), SceneRetrieved(turn="t1", described="消す話"), work=WORK)
    given.add(CuePosted(cue="c1", kind="delete", text="m1"), *kept("t2", "それで？"))
    assert given.jobs()[0].request().current is None
