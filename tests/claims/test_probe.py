import json

from harness.commands import sonna


def test_the_probe_answers_each_line_in_order_with_its_claims_and_its_contradiction():
    cases = [
        {"said": ["王様はいちじくが好きなの。"], "text": "ディオニスはいちじくが嫌いだよ。", "kind": "ignored"},
        {"said": [], "text": "メロスは羊飼いだよ。"},
    ]
    run = sonna("probe", "claims", "--work", "hashire-merosu", stdin="".join(json.dumps(c) + "\n" for c in cases))
    rejected, true = map(json.loads, run.stdout.splitlines())
    assert "いちじくが好き" in rejected["contradiction"]
    assert true["contradiction"] is None
    (claim,) = true["claims"]
    assert claim.pop("source")["text"] == "メロスは村の羊飼いだ。"
    triple = {"subject": "メロス", "relation": "is", "object": "羊飼い", "negated": False}
    assert claim == triple | {"quote": "メロスは羊飼いだよ", "truth": "true"}
