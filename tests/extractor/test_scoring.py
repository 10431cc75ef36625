import pytest

from sonna.extractor.scoring import Answer, best, score, table
from sonna.japanese.names import Names
from sonna.works.work import Triple

NAMES = Names({"太郎": "太郎", "王様": "太郎"})


def triples(*rows):
    fields = [row.split("|") for row in rows]
    return [Triple(subject=s, relation=r.lstrip("!"), object=o, negated=r[0] == "!") for s, r, o in fields]


def answer(labels, claims, seconds=0.1):
    return Answer(triples(*labels), None if claims is None else triples(*claims), seconds, NAMES)


@pytest.mark.parametrize(
    ("label", "claim", "figures"),
    [
        ("太郎の傘|is|14本", "王様の傘|is|１４本", (1, 1, 1)),
        ("太郎|cannot|泳ぐ", "太郎|!can|泳ぐ", (1, 1, 1)),
        ("太郎|did|岸に石を置いている", "太郎|did|岸に石を置いた", (0, 1, 1)),
        ("太郎|likes|犬", "太郎|likes|猫", (0, 0, 1)),
        ("太郎|likes|犬", "太郎|!likes|犬", (0, 0, 1)),
        ("太郎|likes|犬", "花子|likes|犬", (0, 0, 0)),
    ],
)
def test_each_f1_forgives_only_what_it_says(label, claim, figures):
    found = score([answer([label], [claim])])
    assert (found.strict_f1, found.loose_f1, found.subject_relation_f1) == figures


def test_a_repeat_an_invention_and_a_broken_reply_all_cost():
    dog = "太郎|likes|犬"
    found = score([answer([dog], [dog, dog], 1), answer([], [dog], 2), answer([dog], None, 9), answer([], [], 3)])
    assert (found.strict_f1, found.valid_json) == (0.4, 0.75)
    assert (found.latency_p50_ms, found.latency_p95_ms) == (2500, 9000)


def test_the_best_reader_is_the_most_right_and_then_the_quickest():
    dog = ["太郎|likes|犬"]
    scores = {"wrong": answer(dog, [], 0), "slow": answer(dog, dog, 2), "quick": answer(dog, dog, 1)}
    scores = {name: score([each]) for name, each in scores.items()}
    assert best(scores) == "quick"
    assert [row.split()[0] for row in table(scores).splitlines()[1:4]] == list(scores)
