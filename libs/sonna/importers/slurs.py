"""Old texts use words that nobody should hear from a character today. No name, label or fact takes one over."""

from sonna.importers.words import LISTS
from sonna.japanese.morphemes import morphemes


def has_slur(text: str) -> bool:
    """In any spelling that the dictionary unites, and also where it splits the word."""
    words = morphemes(text, "A")
    forms = {form for word in words for form in (word.surface, word.normal)}
    forms |= {text[word.start : last.end] for at, word in enumerate(words) for last in words[at + 1 : at + 3]}
    return not forms.isdisjoint(LISTS["slurs"])
