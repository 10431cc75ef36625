"""Whether two spellings in kana sound the same."""

import re

_ROWS = {
    "ア": "アカガサザタダナハバパマヤラワャァ",
    "イ": "イキギシジチニヒビピミリィ",
    "ウ": "ウクグスズツヌフブプムユルュゥヴ",
    "エ": "エケゲセゼテデネヘベペメレェ",
    "オ": "オコゴソゾトドノホボポモヨロョォ",
}
_VOWELS = {kana: vowel for vowel, row in _ROWS.items() for kana in row}
_SAME = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)} | str.maketrans("ヲヂヅをぢづ", "オジズオジズ")
_LONG = {"オウ": "[ウオ]", "オオ": "[ウオ]", "エイ": "[イエ]", "エエ": "[イエ]"}


def _vowels_written(kana: str) -> str:
    written = ""
    for char in re.sub("[^ァ-ヺー]", "", kana.translate(_SAME)):
        written += _VOWELS.get(written[-1:], "") if char == "ー" else char
    return written


def is_heard_in(reading: str, kana: str) -> bool:
    """A long vowel may be spelt either way. One that opens the word may also lengthen the word before it."""
    wanted = _vowels_written(reading)
    befores = [{"ウ": "オ", "イ": "エ"}.get(wanted[:1], ""), *(_VOWELS.get(char, "") for char in wanted)]
    pattern = "".join(_LONG.get(before + char, char) for before, char in zip(befores, wanted, strict=False))
    return bool(wanted and re.search(pattern, _vowels_written(kana)))
