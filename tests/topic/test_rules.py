from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted
from sonna.events.scenes import SceneRef, SceneRetrieved, TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.events.show import CuePosted
from sonna.topic.rules import RULES
from tests.support.given import Given
from tests.support.tale import opened

WORK = PinnedWork(id="tale", title="傘の旅", digest="d")


def asked(turn, text, **fields):
    return MessagePosted(message=f"m-{turn}", text=text), opened(turn, reply_to=(f"m-{turn}",), **fields)


def answered(turn, text, scene, **fields):
    found = SceneRetrieved(turn=turn, scene=SceneRef(id=scene, title=scene))
    return *asked(turn, text, **fields), TopicKept(turn=turn, query=text), found


def test_a_greeting_and_a_turn_without_a_message_keep_the_topic_at_once():
    assert Given(RULES, *asked("t1", "やあ", intent="greeting"), work=WORK).decide() == [TopicKept(turn="t1")]
    assert Given(RULES, opened("t1", "silence"), work=WORK).decide() == [TopicKept(turn="t1")]


def test_without_a_work_only_saying_so_changes_the_subject():
    def decided(text, **fields):
        return type(Given(RULES, *answered("t1", "紅茶", "tea"), *asked("t2", text, **fields)).decide()[0])

    assert decided("ところで犬は好き？") is TopicShifted
    assert decided("犬は好き？") is TopicKept
    assert decided("違う話です、弟のことです", intent="correction") is TopicKept


def test_a_message_is_weighed_once_the_turn_before_has_its_scene():
    *first, found = answered("t1", "峠のとこ", "pass")
    given = Given(RULES, *first, *asked("t2", "何人？"), work=WORK)
    assert given.jobs() == []
    assert given.add(found).jobs()[0].request().current == found


def test_a_public_message_is_not_weighed_against_a_private_exchange():
    earlier = (*answered("t1", "峠のとこ", "pass"), *answered("t2", "牢屋のとこ", "prison", private_to="a"))
    public = Given(RULES, *earlier, *asked("t3", "それで？"), work=WORK).jobs()[0].request()
    private = Given(RULES, *earlier, *asked("t3", "それで？", private_to="a"), work=WORK).jobs()[0].request()
    assert [(each.current.scene.id, each.private) for each in (public, private)] == [("pass", False), ("prison", True)]


def test_a_turn_of_which_nothing_was_heard_is_no_history():
    given = Given(RULES, *answered("t1", "峠のとこ", "pass"), *asked("t2", "それで？"), work=WORK)
    assert given.jobs()[0].request().history == ()


def test_a_failed_job_does_not_stall_its_turn():
    given = Given(RULES, *asked("t1", "峠のとこ"), work=WORK)
    assert given.decide() == []
    given.add(JobFailed(job="weigh:t1", kind="weigh", about="t1", attempt=2, reason="late", final=True))
    assert (given.decide(), given.jobs()) == ([TopicKept(turn="t1", query="峠のとこ")], [])


def test_a_deleted_message_reaches_neither_the_judge_nor_the_wiki():
    posted, *rest = asked("t1", "消す話")
    given = Given(RULES, posted, CuePosted(cue="c1", kind="delete", text=posted.message), *rest, work=WORK)
    assert (given.jobs(), given.decide()) == ([], [TopicKept(turn="t1")])
