"""What a text tells in its own voice, as against what its characters say or dream."""

import re
from collections.abc import Sequence

from sonna.works.importers.words import PATTERNS

SPEECH = "◇"
"""Stands where something was said."""

_MARK = re.compile(r"[「『（(]|[」』）)]|\n")
_NAME_IN_QUOTES = re.compile(r"[「『][^。、！？!?「『\n]{0,15}[^ぁ-ん。、！？!?…―」』\n][」』](?![とっ\n]|$)")


def is_letter(passages: Sequence[str]) -> bool:
    """Whether a chapter is one long quotation that is never closed, as a letter or a testament is."""
    text = "".join(passages)
    return (
        len(passages) > 1 and text.startswith("「") and text.count("「") - text.count("」") == 1 and _open_to_end(text)
    )


def _open_to_end(text: str) -> bool:
    depth = 0
    for mark in re.findall("[「」]", text):
        depth += 1 if mark == "「" else -1
        if depth == 0:
            return False
    return True


def narrate(passages: Sequence[str]) -> list[str]:
    """Each of a chapter's passages with `SPEECH` in place of all that is quoted, even across passages."""
    told: list[str] = []
    depth = 0
    for index, passage in enumerate(passages):
        at = 1 if index == 0 and is_letter(passages) else 0
        kept = [SPEECH] if depth else []
        while mark := _MARK.search(passage, at):
            if depth == 0:
                kept.append(passage[at : mark.start()])
            at = mark.end()
            if mark[0] == "\n":
                kept.append("\n")
                # A speech of several paragraphs may open each with a bracket, and close only the last.
                if depth and passage.startswith("「", at):
                    depth -= 1
            elif mark[0] in "」』）)":
                depth = max(0, depth - 1)
            elif depth == 0 and (name := _NAME_IN_QUOTES.match(passage, mark.start())):
                kept.append(name[0])
                at = name.end()
            else:
                if depth == 0:
                    kept.append(SPEECH)
                depth += 1
        told.append("".join(kept) + ("" if depth else passage[at:]))
    return told


def awake(told: str) -> str:
    """`told` without what follows the start of a dream, up to the waking."""
    kept = []
    at = 0
    while dream := PATTERNS["dream"].search(told, at):
        kept.append(told[at : dream.end()] + "。")
        waking = PATTERNS["waking"].search(told, dream.end())
        if waking is None:
            return "".join(kept)
        at = waking.start()
    return "".join(kept) + told[at:]
