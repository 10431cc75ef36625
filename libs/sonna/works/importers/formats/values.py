"""The cells of infoboxes and staff lists, as words that can be said after 「監督は」."""

import re
from collections.abc import Iterable, Iterator

from sonna.works.importers.formats.blocks import BRACKETS

_MAX_CELL_CHARS = 600
_MAX_ITEMS = 3
_MAX_CHARS = 60
_RUN = r"第?[0-9一二三四五六]+(?:期|作|クール|シリーズ)目?|シーズン ?[0-9]+|[0-9]{4}年版?|[^\s（(、：:/]{1,8}[版編篇]"
"""A season, or a version."""
_LABELLED = re.compile(rf"^({_RUN})\s*(?:[：:]|-\s)\s*|[（(]({_RUN})[)）]")
_PARTED = re.compile(r"(?:[\n、／]|\s/\s?|(?<=[一-龥ぁ-んァ-ヶ)）])/)(?![^（(「]*[)）」])")
_NAME_GAP = re.compile(r"(?<=[一-龥ぁ-ん])\s+(?=[一-龥ぁ-んァ-ヶ])")
_RANGE = re.compile(r"\s*[-–—〜～]\s*(?=[0-9])")
_OPEN_ENDED = re.compile(r"\s*[-–—〜～]\s*(?:連載中|放送中|継続中|刊行中|現在|未定)?$")


def season_in(text: str) -> str:
    return found[0] if (found := re.search("第[0-9一二三四五六]+期|特別編", text)) else ""


def _items(cell: str) -> Iterator[tuple[str, str]]:
    """Each item, with the season or version that it holds of, if it is the first of that one."""
    label = ""
    for piece in _PARTED.split(cell[:_MAX_CELL_CHARS].replace("・\n", "\n")):
        found = _LABELLED.search(piece := piece.strip())
        label = (found[1] or found[2]) if found else label
        bare = BRACKETS.sub("", BRACKETS.sub("", _LABELLED.sub("", " ".join(piece.split())))).strip(" +＋・")
        if bare := _NAME_GAP.sub("", re.sub(r"\s*→\s*", "→", bare).strip("→")):
            yield (
                label,
                re.sub(
                    "(?<=.)[ほ他]か?$", "など", bare.replace("→", "、のちに").replace("＋", "と").replace("+", "と")
                ),
            )
            label = ""


def _joined(items: Iterable[tuple[str, str]], most: int = _MAX_ITEMS) -> str:
    said = list(dict.fromkeys(f"{label}が{value}" if label else value for label, value in items))
    kept = [each for at, each in enumerate(said[:most]) if len("、".join(said[: at + 1])) <= _MAX_CHARS]
    return "、".join(kept).removesuffix("など" * (kept != said)) + "など" * (bool(kept) and kept != said)


def spoken(cell: str) -> str:
    """「甲（第1期）／乙（第2期）」 is 「第1期が甲、第2期が乙」. Empty if it is too long to say."""
    return _joined(_items(cell))


def counted(cell: str) -> str:
    """Of a number of volumes or episodes, the first edition's, or each season's."""
    items = list(_items(cell))
    return _joined(items if any(season_in(label) for label, _ in items) else [("", v) for _, v in items[:1]])


def period(start: str, end: str = "") -> str:
    """「1990年4月から1991年3月まで」. Several seasons' dates run on from one cell to the other."""
    whole = f"{start} - {end}" if end and end[0].isdigit() else start + " -" * bool(end)
    spans = (
        (label, f"{_RANGE.sub('から', value, 1)}まで" if _RANGE.search(value) else _OPEN_ENDED.sub("から", value))
        for label, value in _items(whole)
    )
    return _joined(span for span in spans if re.search("[0-9]", span[1]))
