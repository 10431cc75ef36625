"""What is kept of a model's replies."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.models import Answer
from harness.preparing import FACTS, LIES, Preparer, configure, fact, kind_of, lie, lighthouse
from sonna.works.importers.checking import problems
from sonna.works.importers.shelving import shelve
from sonna.works.preparing import reading
from sonna.works.preparing.material import Material, Naming, with_material
from sonna.works.preparing.run import prepare
from sonna.works.preparing.sentences import MIN_QUOTE_LETTERS, letters, quoted_from
from sonna.works.work import Details, Fact, Part, Passage, Scene, Theory

pytestmark = pytest.mark.slow

TRUE = [text for each in FACTS.values() for text, _ in each]
INVENTED = [text for text, _ in LIES.values()]


@pytest.mark.parametrize("provider", ["gemini", "openai"])
async def test_a_work_gets_sheets_names_facts_and_lies(ports, server, monkeypatch, provider):
    model = configure(server, monkeypatch, provider)
    status = await prepare(ports, "cat", model)
    work = ports.library.get("cat")

    assert (status.state, status.facts, status.lies, status.refused) == ("prepared", 3, 2, {})
    assert [(each.name, each.kind, each.aliases, each.reading) for each in work.entities] == [
        ("源助", "person", ("浜田源助",), None),
        ("カリン", "animal", (), "カリン"),
        ("灯台", "place", (), None),
    ]
    assert work.real_people == ("山田花子", "鈴木一郎")
    assert [(each.title, each.label) for each in work.scenes] == [("鍵拾い",) * 2, ("灯台の火入れ",) * 2, ("節3", None)]
    assert (work.facts[0].because, work.facts[0].quote) == ("舟が壊れていたから", "舟が壊れていたので、浜辺を歩いた")
    assert work.facts[0].asked == ("どこを散歩した？",)
    first = work.lies[0]
    assert (first.scene, first.text, first.where, first.really) == ("beach", INVENTED[0], "歩き出す直前", TRUE[1])
    assert first.details == Details(place="昆布は右側にあった。", outcome="昆布は風に飛ばされた。")
    assert first.theory == Theory(
        text="昆布は父の形見だった。",
        because="源助は浜辺を歩いたから",
        scene="beach",
        support="父も同じことをしていた。",
    )
    assert model in work.prepared_by
    assert problems(ports.library.paths()["cat"]) == []


async def test_a_fact_that_the_source_does_not_back_is_refused(ports, server, model):
    wrong = [
        fact("源助は鍵を捨てた。", "源助は鍵を海に捨てた"),
        fact("源助は鍵を磨いた。", "鍵を"),
        fact("源助は金の指輪を拾った。", "銀の鍵を拾った"),
        fact("源助は舟を拾った。", "銀の鍵を拾った"),
        fact("源助は鍵を拾いました。", "銀の鍵を拾った"),
        fact("鈴木一郎は源助の声を演じた。", "鈴木一郎が演じた"),
        {"subject": 3},
    ]
    server.script(Preparer(facts=wrong))
    status = await prepare(ports, "cat", model)
    assert [each.text for each in ports.library.get("cat").facts] == TRUE
    assert status.refused == {
        "fact: the quote is not in the source": 2,
        "fact: has a noun that the source lacks": 1,
        "fact: the checker found no support": 1,
        "fact: not one plain sentence": 1,
        "fact: about a real person": 1,
    }


async def test_a_reason_that_the_checker_doubts_costs_the_fact_only_its_reason(ports, server, model):
    server.script(Preparer(それは="neither"))
    await prepare(ports, "cat", model)
    first = ports.library.get("cat").facts[0]
    assert (first.text, first.because) == (TRUE[0], None)


AGAINST = {"verdict": "contradicts_source", "quotes": ["銀の鍵を拾った"]}


@pytest.mark.parametrize(
    ("given", "verdicts", "cause"),
    [
        (lie("源助は貝殻を踏んだ。", "貝殻"), {"貝殻を踏んだ": AGAINST}, "contradicts the source"),
        (lie("源助は貝殻を踏んだ。", "貝殻"), {"貝殻は右側": AGAINST}, "contradicts the source"),
        (lie("源助は貝殻を踏んだ。", "貝殻"), {"貝殻を踏んだ": AGAINST | {"verdict": "supported"}}, "it may be true"),
        (
            lie("源助は貝殻を踏んだ。", "貝殻"),
            {"貝殻を踏んだ": {"verdict": "contradicts_earlier", "earlier": 1}},
            "contradicts another lie",
        ),
        (lie("源助は銀の鍵を拾った。", "鍵"), {}, "it may be true"),
        (lie("源助は銀の鍵を拾わなかった。", "鍵"), {}, "contradicts the source"),
        (lie("山田花子は貝殻を踏んだ。", "貝殻"), {}, "about a real person"),
        (lie("源助は貝殻を踏んだ。", "貝殻", because="鈴木 一郎が投げたから"), {}, "about a real person"),
        (lie("源助はカリンに貝殻を投げた。", "貝殻"), {}, "gives away a later moment"),
        (lie("源助は昆布を噛んだ。", "昆布"), {}, "its motif is not its own"),
        (lie("源助は貝殻を踏んだ。", "流木"), {}, "not one plain sentence with its motif"),
        (lie("源助は貝殻を踏んだ。", "貝殻", moment="Z"), {}, "belongs to no moment"),
    ],
)
async def test_a_lie_is_kept_only_if_it_passes(ports, server, model, given, verdicts, cause):
    server.script(Preparer(lies=[given], **verdicts))
    status = await prepare(ports, "cat", model)
    assert [each.text for each in ports.library.get("cat").lies] == INVENTED
    assert status.refused == {f"lie: {cause}": 1}


async def test_a_refuted_theory_costs_the_lie_only_its_theory(ports, server, model):
    server.script(Preparer(昆布は父の形見=AGAINST))
    await prepare(ports, "cat", model)
    assert [each.theory is None for each in ports.library.get("cat").lies] == [True, False]


async def test_no_lie_is_kept_that_the_checker_has_not_read_and_another_run_tries_again(ports, server, model):
    preparer = Preparer()
    server.script(lambda request: "わかりません。" if request.checks and "鈴を" in request.user else preparer(request))
    status = await prepare(ports, "cat", model)
    assert (status.state, status.lies, status.unanswered) == ("prepared", 1, 1)

    server.script(preparer)
    server.requests.clear()
    status = await prepare(ports, "cat", model)
    assert (status.lies, status.unanswered) == (2, 0)
    assert [kind_of(each) for each in server.requests] == ["inventing", "check"]


async def test_a_reply_that_was_cut_off_gives_its_whole_items(ports, server, model):
    whole = json.dumps({"lies": [lie(*LIES["beach"]), lie("源助は貝殻を踏んだ。", "貝殻")]}, ensure_ascii=False)
    preparer = Preparer()
    server.script(preparer, preparer, Answer(whole[: whole.index("踏んだ")], ending="length"), preparer)
    await prepare(ports, "cat", model)
    assert [each.text for each in ports.library.get("cat").lies] == INVENTED


async def test_a_fact_that_rules_read_gives_way_to_the_models_wording_and_a_written_one_stays(ports, model):
    shared = {"subject": "源助", "relation": "did", "scene": "beach"}
    read = Fact(**shared, object="鍵を拾う", text="源助は鍵を拾う。", quote="源助は銀の鍵を拾った。")
    written = Fact(**shared, object="海を見た", text="源助は海を見た。")
    shelve(ports.home, lighthouse(facts=[read, written]), replace=True)
    await prepare(ports, "cat", model)
    assert [each.text for each in ports.library.get("cat").facts] == [*TRUE[:2], written.text, TRUE[2]]


@given(st.text("あいうえおカキ太郎1２ａ、。「」 \n", max_size=40), st.integers(0, 40), st.integers(0, 40))
def test_a_quote_is_found_whatever_its_punctuation_and_given_as_the_source_has_it(text, start, size):
    quote = letters(text[start : start + size])
    found = quoted_from(text, quote)
    assert (found in text and letters(found) == quote) if len(quote) >= MIN_QUOTE_LETTERS else found is None
    assert quoted_from(text, f"{quote}嘘の続きだ") is None


@given(st.lists(st.lists(st.integers(20, 600), min_size=1, max_size=12), max_size=25))
def test_every_passage_is_read_once_in_a_call_of_bounded_size(sizes):
    scenes = [
        Scene(id=str(at), title="節", position=at, passages=tuple(Passage(text="あ" * size) for size in own))
        for at, own in enumerate(sizes)
    ]
    calls = [[len(each.text) for section in batch for each in section.passages] for batch in reading.batches(scenes)]
    assert [size for call in calls for size in call] == [size for own in sizes for size in own]
    assert all(sum(call) <= reading.CALL_CHARS for call in calls)


def test_neither_a_bare_title_nor_a_sentence_that_a_profile_repeats_is_read():
    told, own = "太郎は峠で盗人を追い払った。", "太郎は山の村に住む、傘屋の息子である。"
    title = "第1話「太郎が峠を越えて傘を買いに行った日」"
    scenes = [
        Scene(id="profile", title="太郎", about="太郎", passages=(Passage(text=own + told), Passage(text=told))),
        Scene(id="listed", title=f"第2期 {title}", position=1, passages=(Passage(text=title),)),
        Scene(id="pass", title="峠の盗賊", position=2, passages=(Passage(text=told),)),
    ]
    for read_already, expected in (((), [told, own]), (["pass"], [own])):
        (batch,) = reading.batches(scenes, read_already)
        assert [passage.text for section in batch for passage in section.passages] == expected


@pytest.mark.parametrize(
    ("title", "label", "named"),
    [
        ("第1話「浜」 鍵と舟", "鍵と舟", "第1話「浜」 鍵拾い"),
        ("第1話「浜」", "第1話「浜」", "第1話「浜」"),
        ("第1話「浜」", None, "第1話「浜」"),
        ("鍵と舟", "鍵と舟", "鍵拾い"),
    ],
)
def test_a_moments_name_leaves_its_episodes_title_in_place(title, label, named):
    work = lighthouse(
        parts=[Part(id="p", kind="episode", title="浜")], scenes=[Scene(id="s", title=title, label=label, part="p")]
    )
    (scene,) = with_material(work, Material(namings={"s": Naming(title, "鍵拾い", ())})).scenes
    assert (scene.title, scene.label) == (named, "鍵拾い")
