"""Old texts have words for disability, descent, nation or trade that nobody should hear from a character today."""

from pathlib import Path

from sonna.japanese.morphemes import morphemes

_SLURS = frozenset(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split())


def has_slur(text: str) -> bool:
    """In any spelling that the dictionary unites, and also where it splits the word."""
    words = morphemes(text, "A")
    forms = {form for word in words for form in (word.surface, word.normal)}
    forms |= {text[word.start : last.end] for at, word in enumerate(words) for last in words[at + 1 : at + 3]}
    return not forms.isdisjoint(_SLURS)
