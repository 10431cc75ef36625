"""How often a message gets the right intent. The cases are model-labelled; only the held-out set was not tuned on."""

import json
import sys
from collections import Counter
from pathlib import Path

from sonna.director.intent import intent_of
from sonna.director.reading import read

CASES = Path(__file__).with_name("cases")
TARGET = 0.9


def score(path: Path, *, show_misses: bool = False) -> tuple[Counter[str], Counter[str]]:
    """The cases that are right, and all of them, by their first label."""
    right, total = Counter[str](), Counter[str]()
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        features = read(case["text"], list(zip(case["history"][::2], case["history"][1::2], strict=True)))
        intent, label = intent_of(features), case["any_of"][0]
        total[label] += 1
        right[label] += intent in case["any_of"]
        if show_misses and intent not in case["any_of"]:
            print(f"  {label} read as {intent}: {case['history'][-1:]} {case['text']} {features.marks}")
    return right, total


def main() -> int:
    shares = []
    for path in sorted(CASES.glob("intent*.jsonl")):
        right, total = score(path, show_misses="--misses" in sys.argv)
        shares.append(right.total() / total.total())
        kinds = ", ".join(f"{label} {right[label]}/{count}" for label, count in total.items())
        print(f"{path.name}: {right.total()}/{total.total()} = {shares[-1]:.1%} ({kinds})")
    return int(min(shares) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
