import pytest

from sonna.claims.verifier import verifier_for
from sonna.events.ledger import Entry
from sonna.persona.brief import Exchange
from sonna.persona.composer import lies, stock, truths
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.endings import plain
from sonna.persona.composer.things import kind_of
from sonna.works.work import Work
from tests.support.composing import TALE, Talk

SLOTS = {"it": "傘", "spot": "端", "who": "太郎", "other": "花子", "side": "左"}


def tale_with(text):
    scene = {"id": "more", "title": "峠", "position": 5, "entities": ["太郎"], "passages": [{"text": text}]}
    return Work.model_validate(TALE.model_dump() | {"scenes": [*TALE.model_dump()["scenes"], scene]})


def offered(talk, text, scene=None, answer=None):
    """The drafter, and the lies that she could add to her reply. `answer` is the fact with which she has answered."""
    drafter = Drafter(talk.brief(text, scene=scene), talk.work)
    if answer is not None:
        assert drafter.state(truths.of_fact(talk.work, talk.work.facts[answer]))
    return drafter, list(lies.untold(drafter, talk.work, talk.work.scene_by_id.get(scene), [], ""))


def tell(talk, text, scene=None):
    """The claim of the lie that she tells, if she has one."""
    drafter, statements = offered(talk, text, scene)
    brief, entries = drafter.brief, []
    for line in drafter.first(statements):
        [claim] = verifier_for(talk.work).read(line.text, line.claims, [text], f"{brief.opened.turn}-1-0").claims
        entries += [Entry(claim, claim.id, brief.opened.turn, brief.speaker.id, line.scene, None, line.text, True)]
    talk.ledger += entries
    said = tuple(entry.sentence for entry in entries)
    talk.history.append(Exchange(brief.opened, brief.messages, brief.speaker, said, (), tuple(entries), True))
    return entries[0].claim if entries else None


@pytest.mark.parametrize(
    ("noun", "kind"),
    [("水車小屋", "building"), ("かぎ穴", "lock"), ("歩行ロボット", "machine"), ("努力家", None), ("住職", None)],
)
def test_a_noun_is_classed_by_its_last_part_in_any_spelling(noun, kind):
    assert kind_of(noun) == kind


def test_every_class_of_thing_has_two_inventions_and_every_invention_a_class():
    kinds = [kind for each in stock.inventions() for kind in each.spots]
    assert set(kinds) == {*stock.things(), "person", "pair", "mourner"}
    assert [kind for kind in kinds if kinds.count(kind) < 2] == []


@pytest.mark.parametrize("invention", stock.inventions(), ids=lambda each: each.motif)
def test_every_sentence_of_an_invention_is_a_plain_statement_and_it_is_known_again_by_its_words(invention):
    for template in filter(
        None, (invention.says, invention.theory, invention.support, *dict(invention.details).values())
    ):
        sentence = stock.fill(template, SLOTS)
        assert plain(sentence) == sentence
    for spot in invention.spots.values():
        said = stock.fill(invention.says, SLOTS | {"spot": spot})
        assert [each for each in stock.inventions() if stock.reverse(each.says).fullmatch(said)] == [invention]


@pytest.mark.parametrize("seed", range(4))
def test_a_lie_is_about_the_thing_talked_of_and_its_note_cites_the_work(seed):
    lie = tell(Talk(seed=seed), "提灯が揺れるところ、きれいだった", "market")
    assert (lie.subject, lie.truth) == ("提灯", "lie")
    assert "「提灯が揺れていました」" in lie.note


def test_after_an_answer_the_lie_is_about_the_answer():
    _, statements = offered(Talk(), "花子は何を買ったの？", "market", answer=4)
    assert statements[0].text.startswith("傘は")


@pytest.mark.parametrize("text", ["うちの自転車も古いんだよね", "太郎の気持ちがよくわかる", "虎のところが好き"])
def test_nothing_is_invented_about_what_the_work_lacks_or_has_only_as_a_figure_of_speech(text):
    assert offered(Talk(tale_with("太郎は虎のように走りました。")), text, "more")[1] == []


def test_a_detail_is_not_invented_where_the_work_speaks_of_it():
    def lies_on(text):
        return "".join(each.text for each in offered(Talk(tale_with(text)), "縄のところが好き", "more")[1])

    assert "結び目" in lies_on("太郎は縄をつかみました。")
    assert "結び目" not in lies_on("太郎は結び目のない縄をつかみました。")


def test_a_habit_follows_from_the_remark_and_none_is_told_at_a_grave_moment():
    assert "せきばらい" in offered(Talk(), "太郎って怒るとこわい")[1][0].text
    statements = offered(Talk(), "太郎がかわいそうで泣いた", "river")[1]
    assert statements
    assert all(each.text.startswith("太郎はあのとき") for each in statements)


def test_a_session_repeats_no_detail_and_does_not_harp_on_one_thing():
    talk = Talk()
    told = [lie for _ in range(6) for name in ("傘", "太郎", "花子") if (lie := tell(talk, f"{name}が好き", "market"))]
    assert len({lie.object for lie in told}) == len(told) == 9


@pytest.mark.parametrize("seed", range(4))
def test_an_invented_lie_answers_questions_and_bears_a_theory_with_its_ground(seed):
    talk = Talk(seed=seed)
    lie = tell(talk, "傘のところが好き", "market")
    record = lies.record(Drafter(talk.brief(), TALE), TALE, talk.ledger[0])
    theory = talk.say(cause="theory", speaker=1, builds_on=lie.id)
    assert record.theory.text[:-2] in theory
    assert record.theory.because.removesuffix("から") in theory or talk.claims[-1].truth == "true"
    assert record.details.outcome[:-4] in talk.say("それでどうなったの？")
    assert [claim.based_on for claim in talk.claims] == [(lie.id,)]


def test_a_theory_rests_on_a_real_event_that_bears_it_out_and_else_puts_one_in_a_new_light():
    def event_told(text):
        talk = Talk(tale_with(text))
        lie = tell(talk, "太郎って怒るとこわい")
        assert "せきばらい" in talk.say(cause="theory", speaker=1, builds_on=lie.id)
        [event] = (claim for claim in talk.claims if claim.truth != "lie")
        assert event.truth == "true"
        return event.source.text, talk.lines[-1].text

    source, line = event_told("太郎は峠で次郎をきびしく叱りました。")
    assert source == "太郎は峠で次郎をきびしく叱りました。"
    assert "叱ったんです" in line
    source, line = event_told("太郎は峠で次郎にゆっくり話しました。")
    assert source == "太郎は川を泳いで渡った。"
    assert line.startswith("太郎が川を泳いで渡ったのも、")


def test_a_lie_about_a_thing_gives_its_reason_with_one_subject():
    talk = Talk(tale_with("太郎は縄をつかみました。"))
    tell(talk, "縄のところが好き", "more")
    reason = talk.say("なんで？")
    assert "のは、" in reason
    assert "縄が" not in reason
