"""Entities in the making, and the short forms of their names."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.discovery import is_proper
from sonna.works.importers.words import LISTS
from sonna.works.work import EntityKind

HONORIFIC = re.compile(f"(?<=.)({'|'.join(sorted(LISTS['honorifics']))})$")
COMMON = LISTS["people"] | LISTS["kin"] | LISTS["vague"] | LISTS["animals"] | LISTS["honorifics"]
BEINGS = ("person", "animal")

_PARTICLE = re.compile("(?=[はがをのにともへやら、]|たち)")
_KATAKANA = re.compile("[ァ-ヶー]")
_KANJI = re.compile("[一-龥々]")


class Text:
    """All of a work's passages, indexed so that counting a name does not read them again."""

    def __init__(self, whole: str) -> None:
        self.whole = whole
        self._ends: dict[str, array[int]] = {}
        for at in (particle.start() for particle in _PARTICLE.finditer(whole, 1)):
            for last in {whole[at - 1], whole[max(at - 2, 0) : at]}:
                self._ends.setdefault(last, array("q")).append(at)

    def standing_alone(self, form: str, after: str = "") -> int:
        """How often `form` is a word of its own before a particle, other than right after the character `after`."""
        joins = _KATAKANA if _KATAKANA.match(form) else _KANJI
        starts = (end - len(form) for end in self._ends.get(form[-2:], ()) if self.whole.endswith(form, 0, end))
        return sum(not at or not (self.whole[at - 1] == after or joins.match(self.whole, at - 1)) for at in starts)


@dataclass(slots=True)
class Candidate:
    forms: list[str]
    """The ways to write its name, any of which may become the canonical one."""
    kind: EntityKind
    source: str
    other_names: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    listed: bool = False


def _given_name(name: str, candidate: Candidate, text: Text) -> str | None:
    """The end of a name that has no spaces, where it is a name too: 太郎 in 山田太郎, ジョン in 船長ジョン."""
    first = morphemes(name, "A")[0]
    for start in range(1, len(name) - 1):
        tail = name[start:]
        if re.fullmatch("[ァ-ヶー]{2}|[ぁ-ん]{2}|[ -~]{2}", name[start - 1 : start + 1]) or tail in COMMON:
            continue
        if is_proper(tail) or (first.pos[3] == "姓" and start == first.end):
            titled = name[:start] in LISTS["people"] and not candidate.listed
            if titled or text.standing_alone(tail, after=name[start - 1]) > 1:
                return tail
    return None


def _short_forms(candidate: Candidate, text: Text) -> Iterator[str]:
    """The parts of a name by which the text also calls its bearer."""
    name = candidate.forms[0]
    bare = HONORIFIC.sub("", name)
    familiar = is_proper(bare) or name.endswith(("様", "さま")) or (name.endswith("君") and len(bare) > 1)
    if bare != name and familiar and text.standing_alone(bare):
        yield bare
    if candidate.parts:
        # A first part that is a common noun may be a title, as in キャプテン・ジョン.
        is_title = all(word.pos[1] == "普通名詞" and not word.unknown for word in morphemes(candidate.parts[0]))
        skip = is_title and not text.standing_alone(candidate.parts[0])
        yield from (part for part in candidate.parts[skip:] if len(part) > 1)
    elif is_proper(bare) or candidate.listed:
        first = morphemes(bare, "A")[0]
        if first.pos[3] == "姓" and 1 < first.end < len(bare) and text.standing_alone(first.surface):
            yield first.surface
        if given := _given_name(bare, candidate, text):
            yield given


def merge(candidates: Sequence[Candidate], text: Text) -> list[Candidate]:
    """Gives each short form to its one bearer, and folds in the candidates that were found under such a form."""
    shorts = [list(_short_forms(candidate, text)) if candidate.kind in BEINGS else [] for candidate in candidates]
    listed = {candidate.forms[0] for candidate in candidates if candidate.listed}
    # 太郎君 and 太郎さん are one bearer of 太郎; 山田太郎 and 山田花子 are two of 山田.
    bearers: dict[str, set[str]] = {}
    for candidate, forms in zip(candidates, shorts, strict=True):
        for form in forms:
            bearers.setdefault(form, set()).update({HONORIFIC.sub("", candidate.forms[0])} - {form})
    bearers = {form: own & listed or own for form, own in bearers.items()}
    owner: dict[str, Candidate] = {}
    merged: list[Candidate] = []
    for candidate, forms in zip(candidates, shorts, strict=True):
        name = candidate.forms[0]
        polite_for = None if candidate.listed else HONORIFIC.sub("", name)
        own = [form for form in forms if len(bearers[form]) <= 1 and (form not in listed or form == polite_for)]
        same = next((owner[form] for form in ([name] if candidate.listed else [name, *own]) if form in owner), None)
        if same is None:
            merged.append(same := candidate)
        elif candidate.kind == "person" and not same.listed:
            same.kind = "person"
        same.forms += [form for form in (name, *own) if form not in same.forms and form not in owner]
        same.other_names = [n for n in dict.fromkeys(same.other_names + candidate.other_names) if n not in listed]
        for form in (*same.forms, *same.other_names):
            owner.setdefault(form, same)
    for candidate in merged:
        candidate.other_names = [name for name in candidate.other_names if owner[name] is candidate]
    return merged
