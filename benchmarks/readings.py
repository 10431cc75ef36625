"""How often a word in a chat's sentence is read as people read it, and how long reading a sentence takes.

The cases are model-labelled; only the held-out set was not tuned on. `--misses` lists what is misread.
"""

import json
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from sonna.tts.reading import read
from sonna.tts.spoken import for_speech

CASES = Path(__file__).parent / "cases"

_ROWS = {
    "ア": "アカガサザタダナハバパマヤラワャァ",
    "イ": "イキギシジチニヒビピミリィ",
    "ウ": "ウクグスズツヌフブプムユルュゥヴ",
    "エ": "エケゲセゼテデネヘベペメレェ",
    "オ": "オコゴソゾトドノホボポモヨロョォ",
}
_VOWELS = {kana: vowel for vowel, row in _ROWS.items() for kana in row}
_SAME = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)} | str.maketrans("ヲヂヅをぢづ", "オジズオジズ")
_LONG = {"オウ": "[ウオ]", "オオ": "[ウオ]", "エイ": "[イエ]", "エエ": "[イエ]"}


def _vowels_written(kana: str) -> str:
    written = ""
    for char in re.sub("[^ァ-ヺー]", "", kana.translate(_SAME)):
        written += _VOWELS.get(written[-1:], "") if char == "ー" else char
    return written


def is_heard_in(reading: str, kana: str) -> bool:
    """A long vowel may be spelt either way. One that opens the word may also lengthen the word before it."""
    wanted = _vowels_written(reading)
    befores = [{"ウ": "オ", "イ": "エ"}.get(wanted[:1], ""), *(_VOWELS.get(char, "") for char in wanted)]
    pattern = "".join(_LONG.get(before + char, char) for before, char in zip(befores, wanted, strict=False))
    return bool(wanted and re.search(pattern, _vowels_written(kana)))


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
