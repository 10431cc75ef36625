from typing import get_args

import pytest

from benchmarks.answers.classifiers import labelled
from sonna.persona.composer import acts, herself, responses, stock

SHIPPED = acts.classifiers() | {"herself": herself.classifier(), "responses": responses.classifier()}


@pytest.mark.parametrize(("name", "rows"), labelled().items(), ids=labelled())
def test_the_shipped_weights_are_those_of_the_examples_and_of_todays_features(name, rows):
    classifier, sample = SHIPPED[name], rows[:: len(rows) // 200]
    assert classifier.labels == sorted({label for _, label in rows})
    right = [max((chances := classifier.chances(text)), key=chances.get) == label for text, label in sample]
    # A message may stand under two responses, and their small weights are left out.
    assert sum(right) >= (0.7 if name == "responses" else 0.97) * len(sample)


def test_every_act_has_examples_and_every_kind_has_phrases():
    assert SHIPPED["acts"].labels == sorted(get_args(acts.Act))
    occasions = {"remark": ("feel", "comment"), "life": ("life",), "ponder": ("ponder",)}
    kinds = {act: ["plain", *acts.BROADER.get(act, ()), *SHIPPED[act].labels] for act in occasions}
    wanted = {f"{each}.{kind}" for act, names in occasions.items() for each in names for kind in kinds[act]}
    assert set(SHIPPED["responses"].labels) <= stock.phrases().keys()
    assert wanted | {f"side.{kind}" for kind in SHIPPED["opinion"].labels} <= stock.phrases().keys()
