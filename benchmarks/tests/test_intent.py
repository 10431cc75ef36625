import pytest

from benchmarks.intent import CASES, TARGET, score


@pytest.mark.parametrize("path", sorted(CASES.glob("intent*.jsonl")), ids=lambda path: path.stem)
def test_nine_messages_in_ten_get_the_right_intent(path):
    right, total = score(path)
    assert right.total() >= TARGET * total.total()
