"""Imports two real articles at their own size and at ten times that, with no model, and compares time and memory.

Each copy has its katakana shifted, so that the long article also has ten times the names.
"""

import multiprocessing
import re
import resource
import sys
import time

from harness.shared import DATA
from sonna.japanese.files import read_text
from sonna.works.importers.assembly import assemble
from sonna.works.importers.formats.detection import read_file

Files = list[tuple[str, str]]
"""Each file's text and name."""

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


def import_here(files: Files) -> tuple[float, float]:
    began = time.process_time()
    assemble([read_file(text, name) for text, name in files], "measured", lambda step: None)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - began, peak / (1024**2 if sys.platform == "darwin" else 1024)


def cost(files: Files) -> tuple[float, float]:
    """Seconds of CPU, and megabytes at most, in a fork that has the parser loaded."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(import_here, (files,))


def main() -> int:
    if not DATA.is_dir():
        sys.exit(f"this benchmark reads {', '.join(ARTICLES)} from {DATA / 'wikipedia'}, which is absent")
    worst = 0.0
    for name in ARTICLES:
        text = read_text(DATA / "wikipedia" / name)
        import_here([(text, name)])
        usual = [cost([(copies(text, shift, 1), name)]) for shift in (1, 2, 3)]
        usual_s, usual_mb = (sum(figures) / len(usual) for figures in zip(*usual, strict=True))
        long_s, long_mb = cost([(copies(text, 1, TIMES), name)])
        print(
            f"{name}, {len(text):,} characters, and ×{TIMES}: {usual_s:.1f} s and {long_s:.1f} s of CPU"
            f" (×{long_s / usual_s:.1f}), {usual_mb:.0f} MB and {long_mb:.0f} MB (×{long_mb / usual_mb:.1f})"
        )
        worst = max(worst, long_s / usual_s, long_mb / usual_mb)
    return int(worst > NOISE * TIMES)


if __name__ == "__main__":
    sys.exit(main())
