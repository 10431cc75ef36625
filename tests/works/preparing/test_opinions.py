"""What is kept of a model's opinions."""

import pytest

from harness.preparing import OPINIONS, Preparer, fact, kind_of, lighthouse, opinion
from sonna.works.importers.checking import problems
from sonna.works.importers.shelving import shelve
from sonna.works.preparing import opining
from sonna.works.preparing.run import prepare
from sonna.works.preparing.sentences import sentence
from sonna.works.work import Entity, Fact, Opinion


def texts(ports):
    return [each.text for each in ports.library.get("cat").opinions]


async def test_moments_main_characters_and_the_whole_get_opinions(ports, model):
    status = await prepare(ports, "cat", model)
    opinions = ports.library.get("cat").opinions
    assert (status.opinions, texts(ports)) == (4, list(OPINIONS.values()))
    assert [(each.on, each.about, each.scene, each.because) for each in opinions] == [
        ("moment", None, "beach", "源助は浜辺で鍵を拾っている。"),
        ("moment", None, "tower", "カリンは古いランプに火を入れた。"),
        ("person", "源助", "tower", "源助は浜辺を歩いた。"),
        ("whole", None, "tower", "カリンは古いランプに火を入れた。"),
    ]
    assert opinions[0].asked == ("どう思う？",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "verdict", "cause"),
    [
        (opinion("鍵を海に投げるのが潔い。"), "neither", "the checker did not pass it"),
        (
            opinion("手ぶらなのが身軽でいい。"),
            {"verdict": "contradicts_earlier", "earlier": 1},
            "the checker did not pass it",
        ),
        (opinion("源助は銀の鍵を拾わなかった。"), "no_claim", "contradicts the source"),
        (opinion("昆布を巻くのがかわいい。"), "no_claim", "speaks of a lie"),
        (opinion("カリンと会う前の静けさがいい。"), "no_claim", "gives away a later moment"),
        (opinion("山田花子らしい始まりだ。"), "no_claim", "about a real person"),
        (opinion("いい場面ですよね。"), "no_claim", "not one plain sentence"),
        (opinion("波の音がいい。", fact=9), "no_claim", "rests on no fact"),
        (opinion("波の音がいい。", topic="Z"), "no_claim", "rests on no fact"),
    ],
)
async def test_an_opinion_on_a_moment_is_kept_only_if_it_passes(ports, server, model, given, verdict, cause):
    server.script(Preparer(opinions=[given], **{given["text"]: verdict}))
    status = await prepare(ports, "cat", model)
    assert (texts(ports), status.lies, status.refused) == (list(OPINIONS.values()), 2, {f"opinion: {cause}": 1})


async def test_an_opinion_on_a_person_needs_a_fact_of_theirs_that_passed_and_the_checkers_word(ports, server, model):
    misread = fact("源助は舟を拾った。", "銀の鍵を拾った")
    backed = {"verdict": "supported", "quotes": ["銀の鍵を拾った"]}
    portraits = [
        opinion("源助は目ざといのがいい。", fact=2),
        opinion("源助は力持ちなのがいい。", fact=3),
        opinion("源助は明かりが似合う。", fact=4),
        opinion("源助は子だくさんなのがいい。"),
    ]
    server.script(Preparer(facts=[misread], portraits=portraits, 目ざとい=backed, 力持ち="no_claim", 似合う="no_claim"))
    await prepare(ports, "cat", model)
    on_him = [each.text for each in ports.library.get("cat").opinions if each.about]
    assert on_him == [OPINIONS["源助"], "源助は目ざといのがいい。"]
    assert kind_of(server.requests[-1]) == "check"
    assert misread["text"] not in server.requests[-1].user


async def test_without_a_checker_a_ground_that_the_source_lacks_gives_way_to_the_fact(
    ports, server, model, monkeypatch
):
    monkeypatch.setenv("SONNA_CHECKER_MODEL", "offline")
    server.script(Preparer(opinions=[opinion("運のいい人だと思う。", fact=2, because="源助は宝箱を掘り当てた。")]))
    await prepare(ports, "cat", model)
    assert ports.library.get("cat").opinions[1].because == "源助は銀の鍵を拾った。"


def test_the_most_central_people_without_opinions_are_asked_about_from_their_first_fact_to_their_last():
    names = [f"漁師{letter}" for letter in "ABCDEFGH"]
    facts = [
        Fact(subject=name, relation="did", object="泳いだ", text=f"{name}は{day}日に泳いだ。", scene="beach")
        for name in names
        for day in range(1, 2 if name == "漁師B" else 31)
    ]
    held = Opinion(text="強い。", because="毎日泳ぐ。", scene="beach", on="person", about="漁師A")
    work = lighthouse(entities=[Entity(name=name, kind="person") for name in names], facts=facts, opinions=[held])
    topics = opining.topics(work)
    assert [each.about for each in topics] == [*names[2:7], None]
    assert [each.text for each in topics[0].facts[::6]] == ["漁師Cは1日に泳いだ。", "漁師Cは30日に泳いだ。"]


@pytest.mark.parametrize("text", ["勝ちとは言いにくい。", "その線も捨てがたい。", "舞台を欲しがる。"])
def test_a_sentence_may_end_in_a_suffix_that_conjugates(text):
    assert sentence(text) == text


def test_checking_a_work_finds_an_opinion_on_nobody(home):
    stray = Opinion(text="強い。", because="毎日泳ぐ。", scene="beach", on="person", about="権兵衛")
    (problem,) = problems(shelve(home, lighthouse(opinions=[stray]), replace=False).path)
    assert "opinions.0.about: no entity has the name '権兵衛'" in problem
