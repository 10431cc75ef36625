"""Imports two real articles at their own size and at ten times that, with no model, and compares time and memory.

Each copy has its katakana shifted, so that the long article also has ten times the names.
"""

import re
import sys
import time
import tracemalloc

from sonna.importers.assembly import assemble
from sonna.importers.formats.detection import read_file
from sonna.japanese.files import read_text
from tests.support.shared import DATA

ARTICLES = ("dragon_ball.extract.txt", "aa_megamisama.wikitext")
TIMES = 10
NOISE = 1.3

_KATAKANA = "カキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロ"
_LAYOUT = re.compile(r"[=!]|\{\{")


def copies(text: str, first: int, count: int) -> str:
    lines = []
    for shift in range(first, first + count):
        shifted = str.maketrans(_KATAKANA, _KATAKANA[shift:] + _KATAKANA[:shift])
        lines += [line if _LAYOUT.match(line) else line.translate(shifted) for line in text.split("\n")]
    return "\n".join(lines)


def cpu_s(text: str, name: str) -> float:
    began = time.process_time()
    assemble([read_file(text, name)], "measured", lambda step: None)
    return time.process_time() - began


def peak_mb(text: str, name: str) -> float:
    """What the import itself allocates, without the parser's model."""
    tracemalloc.start()
    cpu_s(text, name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024**2


def main() -> int:
    if not DATA.is_dir():
        sys.exit(f"this benchmark reads {', '.join(ARTICLES)} from {DATA / 'wikipedia'}, which is absent")
    worst = 0.0
    for name in ARTICLES:
        text = read_text(DATA / "wikipedia" / name)
        cpu_s(text, name)
        usual_s = sum(cpu_s(copies(text, shift, 1), name) for shift in range(1, TIMES + 1)) / TIMES
        long_s = cpu_s(copies(text, TIMES + 1, TIMES), name)
        usual_mb, long_mb = (
            peak_mb(copies(text, 2 * TIMES + 1, 1), name),
            peak_mb(copies(text, 2 * TIMES + 2, TIMES), name),
        )
        print(
            f"{name}, {len(text):,} characters, and ×{TIMES}: {usual_s:.1f} s and {long_s:.1f} s of CPU"
            f" (×{long_s / usual_s:.1f}), {usual_mb:.0f} MB and {long_mb:.0f} MB (×{long_mb / usual_mb:.1f})"
        )
        worst = max(worst, long_s / usual_s, long_mb / usual_mb)
    return int(worst > NOISE * TIMES)


if __name__ == "__main__":
    sys.exit(main())
