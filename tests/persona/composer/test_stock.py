import ast
from pathlib import Path

import pytest

from sonna.cast.character import Character
from sonna.persona.composer import show, stock
from sonna.persona.composer.drafter import Drafter
from sonna.works.library import Library
from tests.support.composing import TALE, Talk


def test_every_matter_has_words_to_listen_and_to_advise():
    assert {f"{verb}.{m.id}" for m in stock.matters() for verb in ("listen", "advise")} <= stock.phrases().keys()


def literals(node):
    """The strings that an argument can be. Of an f-string, the part before its first slot."""
    match node:
        case ast.Constant(value=str(text)):
            yield text, True
        case ast.JoinedStr(values=[ast.Constant(value=text), *_]):
            yield text, False
        case ast.IfExp():
            yield from (*literals(node.body), *literals(node.orelse))
        case ast.Tuple():
            yield from (text for element in node.elts for text in literals(element))


def keys_asked_for(*methods):
    for path in Path(stock.__file__).parent.glob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            called, arguments = call.func, call.args
            if isinstance(called, ast.Name) and called.id == "map":
                called, *arguments = arguments
            if arguments and isinstance(called, ast.Attribute) and called.attr in methods:
                yield from literals(arguments[0])


@pytest.mark.parametrize(
    ("methods", "known", "least"),
    [
        (("says", "sign"), stock.signs(), 60),
        (("say", "may_say", "say_once"), stock.phrases(), 50),
        (("lead",), [key.removeprefix("lead.") for key in stock.phrases() if key.startswith("lead.")], 5),
    ],
    ids=["signs", "phrases", "leads"],
)
def test_every_key_that_the_composer_asks_for_is_in_the_data(methods, known, least):
    asked = set(keys_asked_for(*methods))
    assert len(asked) >= least
    missing = [key for key, whole in asked if not any(one == key if whole else one.startswith(key) for one in known)]
    assert missing == []


def test_every_key_that_is_put_together_is_in_the_data():
    tastes = [occasion for occasion in stock.phrases() if occasion.startswith("taste.")]
    cards = [f"card_{kind}" for kind in show.CARDS]
    assert {*tastes, *cards} <= stock.signs().keys()
    turns = [f"scene_{to}" for to in ("offered", "next", "previous", "first")]
    examples = [key.replace("musing.", "example.") for key in stock.phrases() if key.startswith("musing.")]
    assert {*turns, *cards, *examples} <= stock.phrases().keys()


def test_the_data_names_nobody_from_a_work(home):
    text = repr((stock.phrases(), stock.pools(), stock.things(), stock.inventions(), stock.tastes()))
    works = Library(home).works()
    names = [name for work in works for name in (work.title, *(entity.name for entity in work.entities[:3]))]
    assert [name for name in names if name in text] == []


@pytest.mark.parametrize("occasion", ["hedge", "firm", "deflect", "dodge", "lost"])
def test_ten_turns_of_one_occasion_need_no_phrase_that_reads_as_a_claim(occasion):
    drafter = Drafter(Talk().brief("太郎は岸に白い石をひとつ置いたの。"), TALE)
    phrases = [drafter.word(phrase) for phrase in stock.phrases()[occasion]]
    assert len(phrases) >= 10
    assert [sentences for sentences in phrases if not drafter.claims_nothing(sentences)] == []


def test_a_phrase_that_reads_as_a_claim_is_passed_over():
    host = Character(id="host", name="案内人", role="host", manner="丁寧", phrases={"firm": ("太郎は猫が好きだよ。",)})
    assert "猫" not in Drafter(Talk(cast=(host,)).brief(), TALE).say("firm")[0].text
