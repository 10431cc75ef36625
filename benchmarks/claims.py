"""How many plainly worded contradictions the rules catch, how many truths they ground, and what a read costs.

It needs `../shared/data`. Only the held-out cases decide its exit status.
With `--misses` it also prints each case that it got wrong.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.retrieval import CASES, from_file, rows, shown
from sonna.cli.probes.claims import Case, judge
from sonna.japanese.parsing import language
from sonna.runtime.service import Ports


class Figure(NamedTuple):
    name: str
    least: float = 0
    most: float = 1


# By a case's file and its label.
FIGURES = {
    ("claims", True): Figure("contradictions caught", least=0.9),
    ("claims", False): Figure("false alarms", most=0.04),
    ("claims-hard", True): Figure("hard contradictions caught"),
    ("claims-hard", False): Figure("hard false alarms", most=1 / 9),
    ("truth", True): Figure("truths marked true"),
    ("truth", False): Figure("inventions marked true", most=0),
    ("truth-retold", True): Figure("freely retold truths marked true"),
    ("truth-retold", False): Figure("freely retold inventions marked true", most=0),
}


def flagged(ports: Ports, case: dict[str, Any], waits_ms: list[float]) -> bool:
    """Whether the line is marked true, or for the other kind of case, rejected."""
    work = from_file(ports, case["file"]) if "file" in case else ports.library.get(case["work"])
    began = time.process_time()
    claims, reason = judge(Case(**case), work)
    if "contradicts" in case:
        return reason is not None
    waits_ms.append((time.process_time() - began) * 1000)
    return bool(claims) and all(claim.truth == "true" for claim in claims)


def measure(ports: Ports, part: str) -> bool:
    hits: dict[Figure, list[bool]] = defaultdict(list)
    added: list[bool] = []
    waits_ms: list[float] = []
    for kind in dict.fromkeys(kind for kind, _ in FIGURES):
        for case in rows(*CASES.glob(f"{kind}-{part}.jsonl")):
            label, answer = bool(case.get("contradicts") or case.get("is_true")), flagged(ports, case, waits_ms)
            hits[FIGURES[kind, label]].append(answer)
            added += [answer] if case.get("is_true") and "file" in case else []
            if answer != label and "--misses" in sys.argv:
                print("  miss:", *case["said"], case["text"])
    met = [shown(f"{it.name}, {part}", hits[it], least=it.least, most=it.most) for it in FIGURES.values() if hits[it]]
    shown("  of the truths, those on added works", added)
    median, slow = statistics.median(waits_ms), statistics.quantiles(waits_ms, n=20)[-1]
    print(f"  a line's first read, in CPU time: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    return all(met)


def main() -> int:
    language()
    with tempfile.TemporaryDirectory() as folder:
        ports = Ports.at(Path(folder))
        met = measure(ports, "held-out")
        measure(ports, "tuning")
        return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
