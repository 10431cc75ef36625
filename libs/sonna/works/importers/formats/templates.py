"""The words that a wiki's inline templates stand for. They are never expanded, since a file comes without them."""

import re
from collections.abc import Sequence

from sonna.works.importers.passages import sentences
from sonna.works.importers.words import LISTS, PATTERNS

_GAP = re.compile("\x01([^\x01\x02]*)\x02")
_OPEN_ENDED = re.compile(r"(?:^|[はがをにへとでのもや、。「『（(\x00])\s?$")
_PARTICLE = re.compile("[はがをにへとでのもやだ]|から|まで")
_RANGES = {"-": "〜", "to": "〜", "and": "と", "or": "か", "x": "×", "by": "×"}


def _measure(given: Sequence[str]) -> str:
    """The measure as the editor wrote it, without what it is converted to."""
    text = given[0]
    rest = list(given[1:])
    while len(rest) > 2 and rest[0] in _RANGES:
        text += _RANGES[rest.pop(0)] + rest.pop(0)
    unit = rest[0] if rest else ""
    return text + {"C": "℃", "F": "℉"}.get(unit, unit)


def stands_for(name: str, given: Sequence[str]) -> str:
    """The text of a template with these unnamed arguments. An unknown one gives a gap, for `close_gaps`."""
    if name in LISTS["signs"]:
        return {"!": "|", "=": "="}.get(name, " ")
    if given and name in LISTS["first_argument"]:
        return given[0]
    if given and (name in LISTS["last_argument"] or name.startswith("lang-")):
        return given[-1]
    if given and name in LISTS["measures"]:
        return _measure(given)
    if name in LISTS["list_templates"]:
        return "、".join(item.strip("* ") for argument in given for item in argument.split("\n") if item.strip("* "))
    worded = [text for text in given if re.search("[ぁ-んァ-ヶ一-龥]", text)] or given
    return f"\x01{' '.join(_GAP.sub('', worded[0]).split()) if worded else ''}\x02"


def is_silent(name: str) -> bool:
    """Whether it is a note, a link's anchor or a request to editors, whose arguments are no part of the sentence."""
    return PATTERNS["silent_template"].match(name) is not None and name not in LISTS["first_argument"]


def filled(text: str) -> str:
    """A cell or a heading, which may be nothing but a template."""
    return _GAP.sub("", text).strip() or _GAP.sub(r"\1", text)


def close_gaps(line: str) -> tuple[str, bool]:
    """The line with an unknown template's argument wherever its sentence needs a word, and whether it is whole.

    A sentence whose word is not to be had is left out, since 「太郎はを歩いた。」 would be spoken.
    """
    if not _GAP.search(line):
        return line, True
    if not _GAP.sub("", line).strip("\x00 "):
        return (_GAP.sub(r"\1", line) if line.startswith("\x00") else ""), True

    def word(gap: re.Match[str]) -> str:
        before = _GAP.sub("", line[max(gap.start() - 200, 0) : gap.start()])
        if not _OPEN_ENDED.search(before[-2:]):
            return ""
        if _PARTICLE.match(line, gap.end()) or (before[-1:] in "はが" and before and line.startswith("。", gap.end())):
            return gap[1] or "\x01"
        return gap[1] if before.strip()[-1:] not in ("", "。") else ""

    closed = _GAP.sub(word, line)
    if "\x01" not in closed:
        return closed, True
    return "".join(sentence for sentence in sentences(closed) if "\x01" not in sentence), False
