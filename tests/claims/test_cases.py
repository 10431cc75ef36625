import json
from pathlib import Path

import pytest

from sonna.claims.verifier import verifier_for
from sonna.runtime.service import Ports
from tests.support.claims import contradiction


def cases(name, home):
    library = Ports.at(home).library
    rows = (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines()
    return [(case, library.get(case["work"])) for case in map(json.loads, rows)]


def test_the_rules_alone_reject_the_plain_contradictions_and_nothing_else(home):
    for case, work in cases("claims.jsonl", home):
        assert bool(contradiction(*case["said"], case["text"], work=work)) == case["contradicts"], case


@pytest.mark.slow
def test_the_rules_alone_tell_plain_truths_from_inventions(home):
    for case, work in cases("truth.jsonl", home):
        truths = {claim.truth for claim in verifier_for(work).read(case["text"]).claims}
        assert (truths == {"true"}) == case["is_true"], case
