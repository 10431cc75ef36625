"""How often a word in a chat's sentence is read as people read it, and how long reading a sentence takes.

The cases are model-labelled; only the held-out set was not tuned on. `--misses` lists what is misread.
"""

import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from harness.kana import is_heard_in
from sonna.tts.reading import read
from sonna.tts.spoken import for_speech

CASES = Path(__file__).parent / "cases"


def kana_of(text: str) -> str:
    reading = read(for_speech(text), len(text))
    return reading.kana if reading else ""


def main() -> None:
    kana_of("その方は、awesome な神回を見た。")
    for path in sorted(CASES.glob("readings-*.jsonl")):
        right, total, times_ms = Counter[str](), Counter[str](), []
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            began = time.process_time()
            kana = kana_of(case["text"])
            times_ms.append((time.process_time() - began) * 1000)
            good, kind = any(is_heard_in(reading, kana) for reading in case["readings"]), case.get("kind", "all")
            right[kind] += good
            total[kind] += 1
            if not good and "--misses" in sys.argv:
                print(f"  {case['word']} is {case['readings'][0]}: {kana}")
        kinds = ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in total.items())
        print(f"{path.name}: {right.total()}/{total.total()} = {right.total() / total.total():.1%} ({kinds})")
        median, p95 = statistics.median(times_ms), statistics.quantiles(times_ms, n=20)[-1]
        print(f"  CPU time for a sentence: {median:.1f} ms at the median, {p95:.1f} ms at p95")


if __name__ == "__main__":
    main()
