"""Completes an article's cast: who is named only in passing, and who is no character after all."""

import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from sonna.japanese.names import Names
from sonna.works.importers.candidates import BEINGS, Candidate, Text, merge
from sonna.works.importers.document import Document
from sonna.works.importers.formats.credits import spellings
from sonna.works.importers.introductions import full_names, passing_characters
from sonna.works.importers.scenes import Stretch
from sonna.works.work import EntityKind

_SECOND_NAME = re.compile(r"([一-龥々ァ-ヶー]{2,14})[（(]([一-龥々ァ-ヶー]{2,14})[)）]")
_READING = re.compile("[（(][^（()）]{1,20}[)）]")


def _what_follows(candidates: Sequence[Candidate], text: str) -> dict[str, list[str]]:
    """The characters after each use of each candidate's name."""
    names = {candidate.forms[0] for candidate in candidates}
    lengths = {len(name) for name in names}
    initials = {name[0] for name in names}
    follows: dict[str, list[str]] = {name: [] for name in names}
    for at in (at for at, char in enumerate(text) if char in initials):
        for end in (at + length for length in lengths if at + length <= len(text) and text[at : at + length] in names):
            follows[text[at:end]].append(text[end : end + 24])
    return follows


def _kind(candidate: Candidate, uses: Sequence[str], people: Collection[str], *, introduced: bool) -> EntityKind:
    """The kind of a name that no list has."""
    if candidate.kind != "person" and not (introduced and candidate.kind == "thing"):
        return candidate.kind
    if not introduced and all(_READING.sub("", use).startswith(("の", "へ", "で")) for use in uses):
        return "thing"
    # What others are said to be is a kind of people: 「太郎は鬼人で、」, 「鬼人の太郎」.
    of_others = sum(
        use.startswith(("で", "。")) or (use.startswith("の") and any(use[1:end] in people for end in range(2, 14)))
        for use in uses
    )
    return "group" if of_others > max(2, len(uses) / 5) or re.fullmatch("[A-Z]{3,}", candidate.forms[0]) else "person"


def _with_other_names(
    candidates: list[Candidate], full: Mapping[str, set[str]], taken: set[str], text: str
) -> list[Candidate]:
    """A link may give the full name of someone whom no list has, and 「太郎（次郎）」 a second name."""
    unlisted = {
        candidate.forms[0]: candidate for candidate in candidates if candidate.kind == "person" and not candidate.listed
    }
    for part, bearers in full.items():
        if part in unlisted and len(bearers) == 1 and not bearers & taken:
            unlisted[part].other_names += bearers
    folded = set()
    for name, other in _SECOND_NAME.findall(text):
        bearer = next((unlisted[name[at:]] for at in range(len(name)) if name[at:] in unlisted), None)
        if bearer and unlisted.get(other, bearer) is not bearer:
            bearer.other_names.append(other)
            folded.add(id(unlisted.pop(other)))
    return [candidate for candidate in candidates if id(candidate) not in folded]


def with_passing(
    candidates: list[Candidate], documents: Sequence[Document], found: Sequence[Stretch], real: set[str], text: Text
) -> list[Candidate]:
    """`real` is the real people's names. Their family names are no one's either, unless the plot has them."""
    if all(stretch.section.role == "story" for stretch in found):
        return candidates
    story = "".join(passage for s in found if s.section.role in ("plot", "episode") for passage in s.passages)
    real = real | {name for name in spellings(real) - real if name not in story}
    candidates = [candidate for candidate in candidates if candidate.listed or candidate.forms[0] not in real]
    for candidate in candidates:
        candidate.other_names = [name for name in candidate.other_names if "".join(name.split()) not in real]
    known = {form: one for one in reversed(merge(deepcopy(candidates), text)) for form in one.forms + one.other_names}
    people = {form for form, candidate in known.items() if candidate.kind in BEINGS}
    passing = dict(passing_characters(found, documents, Names({form: form for form in known}), people))
    candidates += [
        Candidate([name], "person", source)
        for name, source in passing.items()
        if name not in known and name not in real
    ]
    unlisted = [candidate for candidate in candidates if not candidate.listed]
    follows = _what_follows(unlisted, text.whole)
    for candidate in unlisted:
        candidate.kind = _kind(candidate, follows[candidate.forms[0]], people, introduced=candidate.forms[0] in passing)
    return _with_other_names(candidates, full_names(documents), {*known, *passing, *real}, text.whole)
