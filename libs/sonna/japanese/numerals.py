"""Whole numbers as titles and viewers write them: 3, ３, 三, 二十三, 参."""

import unicodedata

from sonna.japanese.morphemes import morphemes

NUMERAL = "[0-9０-９]{1,4}|[〇零一二三四五六七八九十百千壱弐参拾]{1,7}"

_FORMAL = str.maketrans("零壱弐参拾", "〇一二三十")


def value_of(numeral: str) -> int | None:
    """The value of a match of `NUMERAL`, or None where its kanji make no number."""
    digits = unicodedata.normalize("NFKC", numeral)
    if not digits.isdecimal():
        # Between 第 and a counter, Sudachi takes it for a number and not for a name.
        digits = "".join(word.normal for word in morphemes(f"第{digits.translate(_FORMAL)}回", "A")[1:-1])
    return int(digits) if digits.isdecimal() else None
