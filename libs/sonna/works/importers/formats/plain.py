"""Plain text: a tale, or notes under headings such as 【あらすじ】."""

import re
from collections.abc import Sequence

from sonna.works.importers.document import Document
from sonna.works.importers.formats.blocks import Part, heading_role
from sonna.works.importers.formats.outline import read_outline
from sonna.works.importers.formats.play import speaker_labels
from sonna.works.importers.words import PATTERNS
from sonna.works.work import Source

_DECORATED = re.compile(r"【([^】]{1,40})】|[■◆●□◇]\s*([^。]{1,40})")
_CLOSED = tuple("。！？!?」』）)…―.")


def is_chapter(line: str) -> bool:
    return len(line) <= 40 and not line.endswith("。") and PATTERNS["chapter"].match(line) is not None


def _heading(line: str) -> str | None:
    if decorated := _DECORATED.fullmatch(line):
        return decorated[1] or decorated[2]
    named = len(line) <= 6 and line.isalpha() and heading_role(line) in ("plot", "cast")
    return line if named or is_chapter(line) else None


def title_block(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The short lines that open a text (its title, then perhaps its author), and the rest."""
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    end = start
    while end < min(len(lines) - 1, start + 4):
        line = lines[end].strip()
        if not 0 < len(line) <= 30 or "。" in line or line.endswith(("、", "」")) or "［＃" in line or _heading(line):
            break
        end += 1
    # Text that is wrapped to a width opens with short lines too, but no gap follows them.
    if end < len(lines) and lines[end].strip() and not _heading(lines[end].strip()):
        end = start + (end > start and len(lines[start].strip()) <= 15)
    return list(lines[start:end]), list(lines[end:])


def unwrap(lines: Sequence[str]) -> list[str]:
    """Joins the lines that were broken in the middle of a sentence to fit a width."""
    joined: list[list[str]] = []
    broken = False
    for line in lines:
        if broken and line.strip() and not line.startswith(("　", "「")):
            joined[-1].append(" " * (joined[-1][-1][-1].isascii() and line[0].isascii()) + line.strip())
        elif line.strip():
            joined.append([line.strip()])
        last = line.strip()
        broken = (len(last) >= 20 or last.endswith("、")) and not last.endswith(_CLOSED) and not _heading(last)
    return ["".join(pieces) for pieces in joined]


def read_plain(text: str, source: Source) -> Document:
    head, lines = title_block(text.split("\n"))
    if head:
        source = source.model_copy(update={"title": head[0].strip(), "author": head[-1].strip() if head[1:] else None})
    parts = [Part(())]
    # No heading ends a play's cast list, which `as_play` reads by itself.
    is_play = bool(speaker_labels(filled := [line.strip() for line in lines if line.strip()]))
    for line in filled if is_play else unwrap(lines):
        if (heading := _heading(line)) and (not is_play or is_chapter(heading)):
            within = parts[-1].path[:1] if is_chapter(heading) and parts[-1].path else ()
            parts.append(Part((*(outer for outer in within if heading_role(outer)), heading)))
        else:
            parts[-1].lines.append(line)
    return read_outline(parts, source, packs=True)
