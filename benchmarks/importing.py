"""Times `sonna works add` on a tale and on two novels, each in a process of its own, with no model."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from harness.shared import DATA
from sonna.works.library import Library

TEXTS = ("gongitsune", "kokoro", "wagahai_wa_neko_de_aru")
NOVEL_LIMIT_S = 60
NOISE = 1.5
"""How far the longest text's cost for each character may exceed the middle one's."""


class Cost(NamedTuple):
    chars: int
    cpu_s: float
    wall_s: float
    peak_mb: float
    facts: int


def measure(text: str, home: Path) -> Cost:
    source = DATA / "aozora" / f"{text}.txt"
    command = [str(Path(sys.executable).with_name("sonna")), "works", "add", str(source), "--id", text]
    env = os.environ | {"SONNA_HOME": str(home), "SONNA_MODEL": "offline", "SONNA_WIKI_URL": "off"}
    began = time.monotonic()
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall_s = time.monotonic() - began
    if status:
        sys.exit(f"`sonna works add` failed on {text}")
    work = Library(home).get(text)
    chars = sum(len(passage.text) for scene in work.scenes for passage in scene.passages)
    peak_mb = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(chars, usage.ru_utime + usage.ru_stime, wall_s, peak_mb, len(work.facts))


def main() -> int:
    if not DATA.is_dir():
        sys.exit(f"this benchmark reads Aozora Bunko's {', '.join(TEXTS)} from {DATA / 'aozora'}, which is absent")
    with tempfile.TemporaryDirectory() as home:
        tale, novel, longest = costs = [measure(text, Path(home)) for text in TEXTS]
    for text, cost in zip(TEXTS, costs, strict=True):
        print(
            f"{text}: {cost.chars:,} characters, {cost.facts} facts,"
            f" {cost.cpu_s:.1f} s of CPU, {cost.wall_s:.1f} s in all, {cost.peak_mb:.0f} MB at most"
        )
    # The tale's cost is nearly all the loading of the parser, and is taken off both novels'.
    text_growth = (longest.chars - tale.chars) / (novel.chars - tale.chars)
    time_growth = (longest.cpu_s - tale.cpu_s) / (novel.cpu_s - tale.cpu_s)
    memory_growth = longest.peak_mb / novel.peak_mb
    print(f"From one novel to the other: text ×{text_growth:.2f}, time ×{time_growth:.2f}, memory ×{memory_growth:.2f}")
    return int(novel.cpu_s > NOVEL_LIMIT_S or time_growth > NOISE * text_growth or memory_growth > text_growth)


if __name__ == "__main__":
    sys.exit(main())
