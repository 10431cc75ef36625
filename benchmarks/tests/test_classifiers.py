from typing import get_args

import pytest

from benchmarks.answers.classifiers import labelled
from sonna.persona.composer import acts, herself, responses, stock, uptakes
from sonna.search import asking

SHIPPED = acts.classifiers() | {"herself": herself.classifier(), "responses": responses.classifier()}
SHIPPED |= {"uptakes": uptakes.classifier(), "asking": asking.classifier()}


@pytest.mark.parametrize(("name", "rows"), labelled().items(), ids=labelled())
def test_the_shipped_weights_are_those_of_the_examples_and_of_todays_features(name, rows):
    classifier, sample = SHIPPED[name], rows[:: len(rows) // 200]
    assert classifier.labels == sorted({label for _, label in rows})
    known = set(rows)
    right = [(text, max((chances := classifier.chances(text)), key=chances.get)) in known for text, _ in sample]
    # These two are fitted loosely, without their small weights or rare features.
    assert sum(right) >= (0.7 if name in ("responses", "uptakes") else 0.97) * len(sample)


def test_every_act_has_examples_and_every_kind_has_phrases():
    assert SHIPPED["acts"].labels == sorted(get_args(acts.Act))
    occasions = {"remark": ("feel", "comment"), "life": ("life",), "ponder": ("ponder",)}
    wanted = {f"{each}.{kind}" for act, names in occasions.items() for each in names for kind in SHIPPED[act].labels}
    assert {*wanted, *SHIPPED["responses"].labels} <= stock.phrases().keys()
    assert SHIPPED["uptakes"].labels == sorted(key for key in stock.phrases() if ".up_" in key)
