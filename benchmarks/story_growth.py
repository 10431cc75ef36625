"""Imports a novel, a book in XHTML, a play and subtitles, each at a tenth of its size and whole, with no model.

The play and the subtitles are made of the novel's sentences, dealt out among made-up speakers.
"""

import sys
from collections.abc import Callable

from benchmarks.article_growth import NOISE, TIMES, Files, cost, import_here
from harness.shared import DATA
from harness.sources import srt
from sonna.japanese.files import read_text
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.passages import sentences

SPEAKERS = ("ミナト", "リリカ", "黒潮", "源助", "おきぬ")
CUES_IN_AN_EPISODE = 350


def _opening(text: str, tenths: int) -> str:
    return text[: text.rfind("\n", 0, len(text) * tenths // TIMES)]


def makers() -> dict[str, Callable[[int], Files]]:
    """Each gives that many tenths of a source."""
    novel, book = (read_text(DATA / "aozora" / name) for name in ("kokoro.txt", "musashi.html"))
    told = [line for section in read_file(novel, "a.txt").sections for line in section.paragraphs]
    said = [(SPEAKERS[at % 5], line.strip("「」")[:40]) for at, line in enumerate(sentences("\n".join(told)))]

    def episode(number: int) -> tuple[str, str]:
        own = said[number * CUES_IN_AN_EPISODE :][:CUES_IN_AN_EPISODE]
        return srt(*((4 * at, f"（{who}）{line}") for at, (who, line) in enumerate(own))), f"題 第{number + 1}話.srt"

    return {
        "novel": lambda tenths: [(_opening(novel, tenths), "a.txt")],
        "XHTML": lambda tenths: [(_opening(book, tenths), "a.html")],
        "play": lambda tenths: [(_opening("\n".join(f"{who}　{line}" for who, line in said), tenths), "a.txt")],
        "subtitles": lambda tenths: [episode(number) for number in range(tenths)],
    }


def main() -> int:
    if not DATA.is_dir():
        sys.exit(f"this benchmark reads Aozora Bunko's texts from {DATA / 'aozora'}, which is absent")
    made = makers()
    import_here([(read_text(DATA / "aozora" / "gongitsune.txt"), "a.txt")])
    worst = 0.0
    for kind, make in made.items():
        (short_s, short_mb), (long_s, long_mb) = cost(make(1)), cost(make(TIMES))
        print(
            f"{kind}, {sum(len(text) for text, _ in make(1)):,} characters, and ×{TIMES}:"
            f" {short_s:.1f} s and {long_s:.1f} s of CPU (×{long_s / short_s:.1f}),"
            f" {short_mb:.0f} MB and {long_mb:.0f} MB (×{long_mb / short_mb:.1f})",
            flush=True,
        )
        worst = max(worst, long_s / short_s, long_mb / short_mb)
    return int(worst > NOISE * TIMES)


if __name__ == "__main__":
    sys.exit(main())
