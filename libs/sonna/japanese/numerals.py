"""Whole numbers as titles and viewers write them: 3, ３, 三, 二十三, 参."""

NUMERAL = "[0-9０-９]{1,4}|[〇零一二三四五六七八九十百千壱弐参拾]{1,7}"

_DIGITS = str.maketrans("〇一二三四五六七八九零壱弐参", "01234567890123")
_UNITS = {"十": 10, "拾": 10, "百": 100, "千": 1000}


def value_of(numeral: str) -> int:
    """The value of a match of `NUMERAL`."""
    total, digits = 0, ""
    for char in numeral.translate(_DIGITS):
        if char in _UNITS:
            total, digits = total + int(digits or 1) * _UNITS[char], ""
        else:
            digits += char
    return total + int(digits or 0)
