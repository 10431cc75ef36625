import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.models import Answer, ModelServer
from harness.studio import chatting
from sonna.cast.files import load_cast
from sonna.claims.extraction.prompt import Extracted
from sonna.claims.model import Declared
from sonna.cli.main import main
from sonna.errors import Mistake
from sonna.extractor.composing import composed
from sonna.extractor.dataset import Wanted, gather
from sonna.extractor.examples import Example, read_examples, write_examples
from sonna.extractor.labels import LieKinds, labelled
from sonna.extractor.splitting import split
from sonna.gateway.requests import NewCue
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store
from sonna.works.library import Library

pytestmark = pytest.mark.slow

TWO_WORKS = {"works": ["hashire-merosu"], "test_works": ["gongitsune"], "turns": 8}


def example(text, work="a", kind=None):
    claim = Extracted(subject="太郎", relation="did", object=text, quote=text)
    return Example(title=work.upper(), text=text, claims=(claim,), work=work, lie_kind=kind)


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["sonna", "extractor", *arguments])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code


@pytest.fixture
def without_the_extra(monkeypatch):
    for module in ("torch", "transformers", "peft", "gguf"):
        monkeypatch.setitem(sys.modules, module, None)


def test_the_command_writes_both_files_with_checked_quotes_and_no_truth(monkeypatch, tmp_path):
    assert run(monkeypatch, "dataset", "--out", "new/data", "--turns", "24") == 0
    train, test = (
        [json.loads(line) for line in (tmp_path / "new/data" / name).read_text().splitlines()]
        for name in ("train.jsonl", "test.jsonl")
    )
    assert {row["work"] for row in train}.isdisjoint(row["work"] for row in test)
    for rows in (train, test):
        claims = [(claim, row) for row in rows for claim in row["claims"]]
        assert len(claims) > len(rows) / 2
        assert any(not row["claims"] for row in rows)
        assert all(claim["quote"] in row["text"] for claim, row in claims)
        assert {key for claim, _ in claims for key in claim} == {"subject", "relation", "object", "negated", "quote"}


@pytest.mark.parametrize("command", ["train", "eval", "export"])
def test_without_the_extra_a_command_says_how_to_install_it(without_the_extra, monkeypatch, capsys, command):
    assert run(monkeypatch, command) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "./run setup-extractor" in line


def test_one_seed_gives_one_dataset(home):
    work, cast = Library(home).get("gongitsune"), load_cast(home)
    assert composed(work, cast, 6, 1) == composed(work, cast, 6, 1) != composed(work, cast, 6, 2)


@given(
    st.lists(
        st.builds(
            example, st.text("あいう", min_size=1), st.sampled_from("abc"), st.none() | st.text("xyz", min_size=1)
        )
    )
)
def test_the_two_sides_share_no_work_no_kind_of_lie_and_no_line(examples):
    train, test = split(examples, ["a"], seed=0)
    for field in ("work", "lie_kind", "text"):
        assert {getattr(each, field) for each in train} & {getattr(each, field) for each in test} <= {None}
    assert {each.text for each in examples if each.lie_kind is None} <= {each.text for each in train + test}


def test_a_detail_of_a_lie_and_its_retelling_are_of_its_kind():
    stone, size = (
        Declared(subject="太郎", relation="did", object=text, quote=text) for text in ("石を置いた", "小さい")
    )
    kinds = LieKinds()
    told = [kinds.of("lie.stone", [stone]), kinds.of("more.stone", [size]), kinds.of("again.x", [stone])]
    assert (told, kinds.of("fact.x", [])) == (["stone"] * 3, None)


def test_a_label_uses_the_name_that_the_line_shows_and_never_what_it_does_not_show(home):
    work = Library(home).get("hashire-merosu")

    def label(text, quote="好き"):
        claim = Declared(subject="ディオニス", relation="likes", object="いちじく", quote=quote)
        return labelled(work, "", text, [claim], "session", None)

    assert label("王様はいちじくが好きだよ。").claims[0].subject == "王様"
    assert label("いちじくが好きだよ。") is None
    assert label("王様はそれが好きだよ。") is None
    assert label("王様はいちじくが好きだよ。", quote="大好物") is None


def test_sessions_give_what_was_heard_in_public_and_nothing_private_or_deleted(home):
    async def gathered():
        async with chatting(home) as chat:
            await chat.say("川を泳いで渡るとこ、好き")
            assert await chat.say("内緒だけど、山賊に襲われるとこが好き", private=True)
            assert await chat.say("消して。結婚式のとこ", source_id="x1")
            await chat.sessions.cue(chat.id, NewCue(kind="delete", text="x1"))
            return await gather(chat.studio.store, Wanted(**TWO_WORKS), lambda _: None)

    train, test = run_virtually(gathered())
    recorded = [each for each in train + test if each.source == "session"]
    assert {each.message for each in recorded} == {"川を泳いで渡るとこ、好き"}
    assert any(each.claims for each in recorded)


@pytest.mark.parametrize("provider", ["gemini", "openai"])
async def test_a_teachers_examples_are_checked_and_kept_when_it_gives_out(home, monkeypatch, provider):
    good = {"viewer": "好物は？", "line": "メロスは柿が好きだよ。", "claims": ["メロス|likes|柿"]}
    misquoted = good | {"line": "メロスは梨が好きだよ。", "claims": ["メロス|likes|梨|梨に目がない"]}
    asking = {"viewer": "ふむ", "line": "君はどう思ったの？", "claims": []}
    with ModelServer(json.dumps({"examples": [good, misquoted, asking, 7]}), "JSON?", Answer(status=503)) as server:
        wanted = Wanted(**TWO_WORKS, teacher=server.configure(monkeypatch, provider))
        monkeypatch.setattr("sonna.extractor.splitting.is_held_out", lambda kind: False)
        train, _ = await gather(memory_store(home), wanted, lambda _: None)
    assert {each.text for each in train if each.source == "teacher"} == {good["line"], asking["line"]}
    assert len(server.requests) == 5


async def test_a_writer_is_not_a_teacher_unless_it_is_named(home, monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch)
        await gather(memory_store(home), Wanted(**TWO_WORKS), lambda _: None)
    assert not server.requests


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (Wanted(works=["gongitsune"]), "at least two"),
        (Wanted(test_works=["nothing"]), "no work 'nothing'"),
        (Wanted(teacher="gpt"), "names no teacher"),
        (Wanted(teacher="gemini:any"), "GEMINI_API_KEY"),
        (Wanted(turns=0), "no examples"),
    ],
)
async def test_a_dataset_that_cannot_be_made_names_the_cause(home, wanted, cause):
    with pytest.raises(Mistake, match=cause):
        await gather(memory_store(home), wanted, lambda _: None)


def test_an_edited_file_is_read_as_saved_and_a_bad_row_is_named(tmp_path):
    path, examples = tmp_path / "train.jsonl", [example("走った"), example("泳いだ")]
    write_examples(path, examples)
    text = path.read_text()
    path.write_bytes(text.replace("\n", "\r\n\r\n").encode("cp932"))
    assert read_examples(path) == examples
    path.write_text(text.replace('"quote":"泳いだ"', '"quote":"飛んだ"'))
    with pytest.raises(Mistake, match=r"line 2: .*飛んだ"):
        read_examples(path)
