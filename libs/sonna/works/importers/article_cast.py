"""Completes an article's cast: who is named only in passing, and who is no character after all."""

import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from sonna.japanese.names import Names
from sonna.works.importers.document import Document
from sonna.works.importers.drafts import BEINGS, Draft, Text, merge
from sonna.works.importers.formats.credits import spellings
from sonna.works.importers.introductions import full_names, passing_characters
from sonna.works.importers.scenes import Stretch
from sonna.works.work import EntityKind

_SECOND_NAME = re.compile(r"([一-龥々ァ-ヶー]{2,14})[（(]([一-龥々ァ-ヶー]{2,14})[)）]")
_READING = re.compile("[（(][^（()）]{1,20}[)）]")


def _what_follows(drafts: Sequence[Draft], text: str) -> dict[str, list[str]]:
    """The characters after each use of each draft's name."""
    names = {draft.forms[0] for draft in drafts}
    lengths = {len(name) for name in names}
    initials = {name[0] for name in names}
    follows: dict[str, list[str]] = {name: [] for name in names}
    for at in (at for at, char in enumerate(text) if char in initials):
        for end in (at + length for length in lengths if at + length <= len(text) and text[at : at + length] in names):
            follows[text[at:end]].append(text[end : end + 24])
    return follows


def _kind(draft: Draft, uses: Sequence[str], people: Collection[str], *, introduced: bool) -> EntityKind:
    """The kind of a name that no list has."""
    if draft.kind != "person" and not (introduced and draft.kind == "thing"):
        return draft.kind
    if not introduced and all(_READING.sub("", use).startswith(("の", "へ", "で")) for use in uses):
        return "thing"
    # What others are said to be is a kind of people: 「太郎は鬼人で、」, 「鬼人の太郎」.
    of_others = sum(
        use.startswith(("で", "。")) or (use.startswith("の") and any(use[1:end] in people for end in range(2, 14)))
        for use in uses
    )
    return "group" if of_others > max(2, len(uses) / 5) or re.fullmatch("[A-Z]{3,}", draft.forms[0]) else "person"


def _with_other_names(drafts: list[Draft], full: Mapping[str, set[str]], taken: set[str], text: str) -> list[Draft]:
    """A link may give the full name of someone whom no list has, and 「太郎（次郎）」 a second name."""
    unlisted = {draft.forms[0]: draft for draft in drafts if draft.kind == "person" and not draft.listed}
    for part, bearers in full.items():
        if part in unlisted and len(bearers) == 1 and not bearers & taken:
            unlisted[part].other_names += bearers
    folded = set()
    for name, other in _SECOND_NAME.findall(text):
        bearer = next((unlisted[name[at:]] for at in range(len(name)) if name[at:] in unlisted), None)
        if bearer and unlisted.get(other, bearer) is not bearer:
            bearer.other_names.append(other)
            folded.add(id(unlisted.pop(other)))
    return [draft for draft in drafts if id(draft) not in folded]


def with_passing(
    drafts: list[Draft], documents: Sequence[Document], found: Sequence[Stretch], real: set[str], text: Text
) -> list[Draft]:
    """`real` is the real people's names. Their family names are no one's either, unless the plot has them."""
    if all(stretch.section.role == "story" for stretch in found):
        return drafts
    story = "".join(passage for s in found if s.section.role in ("plot", "episode") for passage in s.passages)
    real = real | {name for name in spellings(real) - real if name not in story}
    drafts = [draft for draft in drafts if draft.listed or draft.forms[0] not in real]
    for draft in drafts:
        draft.other_names = [name for name in draft.other_names if "".join(name.split()) not in real]
    known = {form: one for one in reversed(merge(deepcopy(drafts), text)) for form in one.forms + one.other_names}
    people = {form for form, draft in known.items() if draft.kind in BEINGS}
    passing = dict(passing_characters(found, documents, Names({form: form for form in known}), people))
    drafts += [
        Draft([name], "person", source) for name, source in passing.items() if name not in known and name not in real
    ]
    unlisted = [draft for draft in drafts if not draft.listed]
    follows = _what_follows(unlisted, text.whole)
    for draft in unlisted:
        draft.kind = _kind(draft, follows[draft.forms[0]], people, introduced=draft.forms[0] in passing)
    return _with_other_names(drafts, full_names(documents), {*known, *passing, *real}, text.whole)
