"""Readings in katakana, and in Latin letters for ids."""

import re
import unicodedata

from sonna.japanese.morphemes import morphemes

KANA = re.compile(r"[ぁ-んァ-ヶー・\s]+")
_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji", "di": "ji", "du": "zu", "wo": "o"}


def katakana(kana: str) -> str:
    return "".join(chr(ord(char) + 0x60) if "ぁ" <= char <= "ゖ" else char for char in kana if char not in "・ 　")


def _romanise(reading: str) -> str:
    letters = ""
    for char in reading:
        name = unicodedata.name(char, "").lower()
        sound = name.rpartition(" ")[2]
        if not name.startswith("katakana letter"):
            letters += char if char.isascii() else ""
        elif "small" not in name:
            letters += _HEPBURN.get(sound, sound)
        elif sound == "tu":
            letters += "ッ"
        else:
            letters = letters[:-1] + (sound[-1] if letters.endswith(("shi", "chi", "ji")) else sound)
    return re.sub("ッ+(.?)", r"\1\1", letters)


def slug(title: str) -> str:
    """`title` as lower-case ASCII words joined by hyphens. It is empty when nothing in it can be spelt so."""
    text = unicodedata.normalize("NFKC", title[:100])
    if not text.isascii():
        text = " ".join(m.surface if m.surface.isascii() else _romanise(katakana(m.reading)) for m in morphemes(text))
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:48].strip("-")
