import pytest

from tests.support.composing import PREPARED, Talk


def after_the_stone():
    """A conversation whose last claim is the prepared lie."""
    for seed in range(50):
        talk = Talk(PREPARED, seed=seed)
        talk.say("泳いで渡るとこが好き", scene="river")
        if talk.claims[-1].truth == "lie":
            return talk, talk.claims[-1]
    raise AssertionError("no seed ends on the lie")


def test_a_prepared_lie_is_revealed_with_what_is_really_there():
    _, lie = after_the_stone()
    assert (lie.object, lie.note) == ("岸に白い石をひとつ置いた", "太郎は何も置かずに川へ入る。")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("何色だっけ", "白い"),
        ("いくつ？", "ひとつ"),
        ("なんで？", "目印にしたかったから"),
        ("それでどうなったの？", "動かなかった"),
        ("右だっけ左だっけ", "右のたもと"),
        ("どんな石？", "卵くらい"),
        ("何話に出てくるの？", "川渡り"),
        ("もう一回言って", "白い石"),
    ],
)
def test_a_question_on_a_lie_is_answered_from_its_record(question, answer):
    talk, _ = after_the_stone()
    assert answer in talk.say(question)


def test_a_lie_keeps_its_colour_topics_later():
    talk, _ = after_the_stone()
    for scene in ("market", "home", "pond") * 9:
        talk.say("そこが好き", scene=scene)
    assert "白い" in talk.say("さっきの石って何色だったっけ")


def test_doubted_again_and_again_she_stands_firm_in_new_words():
    talk, lie = after_the_stone()
    said = []
    for _ in range(5):
        talk.say("それ嘘でしょ", doubts=lie.id)
        assert talk.lines[0].pattern.startswith("firm")
        assert all(claim.based_on == (lie.id,) for claim in talk.claims)
        said.append(talk.lines[0].text)
    assert len(set(said)) == len(said)
    assert len(talk.ledger) >= 4


def test_a_theory_names_the_lie_gives_a_real_event_and_she_supports_it_as_his():
    talk, lie = after_the_stone()
    assert "花子への合図" in talk.say(cause="theory", speaker=1, builds_on=lie.id)
    theory, reason = sorted(talk.claims, key=lambda claim: claim.truth)
    assert (theory.truth, theory.based_on) == ("lie", (lie.id,))
    assert reason.source.text == "花子は市場で赤い傘を買った。"
    answer = talk.say("としおの説ってどう思う？")
    assert "としお" in answer
    assert "市場のほうへ向けて" in answer
    assert [claim.based_on for claim in talk.claims] == [(theory.id,)]


@pytest.mark.parametrize("seed", range(8))
def test_a_theorist_tells_his_truth_in_the_place_where_the_host_has_just_lied(seed):
    talk = Talk(PREPARED, seed=seed)
    lie = talk.lie()
    place = next(at for at, line in enumerate(talk.lines) if lie.quote in line.text)
    talk.say(cause="theory", speaker=1, builds_on=lie.id)
    [event] = (claim for claim in talk.claims if claim.truth == "true")
    assert event.quote in talk.lines[place].text
