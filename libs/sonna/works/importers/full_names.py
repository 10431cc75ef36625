"""The full name of each person, which a story may give only once."""

import re
from collections.abc import Sequence

from sonna.japanese.morphemes import homographs, morphemes
from sonna.works.importers.candidates import COMMON, HONORIFIC
from sonna.works.importers.document import Document
from sonna.works.importers.formats.blocks import BRACKETS
from sonna.works.importers.words import LISTS
from sonna.works.work import Entity

_RUN = re.compile("[一-龥々]{3,12}|[ァ-ヶー]{2,12}(?:[・＝=][ァ-ヶーA-Z]{1,12}){1,3}")
_JOINED = re.compile("[・＝=]")
_TITLES = (
    COMMON | LISTS["callings"] | {"ミスター", "ミス", "ミセス", "ドクター", "ドクトル", "キャプテン", "プリンセス"}
)
_MAX_NAME_CHARS = 7


def _is_full(name: str) -> bool:
    """Whether the dictionary takes it for a family name and a given name, or it is several foreign ones."""
    parts = _parts(name)
    if not _TITLES.isdisjoint(parts) or len(set(parts)) < len(parts):
        return False
    first, *rest = morphemes(name, "A")
    named = first.pos[1] == "固有名詞" and any(word.pos[2] == "人名" or word.unknown for word in rest[-1:])
    return bool(_JOINED.search(name)) or (len(name) <= _MAX_NAME_CHARS and named)


def _completes(name: str, short: str) -> bool:
    """Whether a name adds a family name or a given name to a shorter one of the same person."""
    if name.endswith(short) and (family := name.removesuffix(short)):
        return any(pos[3] == "姓" for pos in homographs(family))
    given = name.removeprefix(short) if name.startswith(short) else ""
    return bool(given) and given not in _TITLES and morphemes(given, "A")[-1].pos[2] == "人名"


def _parts(name: str) -> list[str]:
    return _JOINED.split(name) if _JOINED.search(name) else [name[: (at := morphemes(name, "A")[0].end)], name[at:]]


def with_full_names(entities: Sequence[Entity], documents: Sequence[Document]) -> list[Entity]:
    """A list's own 「山田 太郎」 holds, then a name that they go by, then the text's only one that has theirs."""
    sections = [section for document in documents for section in document.sections]
    titles = (BRACKETS.sub("", section.title).split() for section in sections if section.kind == "person")
    listed = {"".join(parts) for parts in titles if len(parts) == 2 and _TITLES.isdisjoint(parts)}
    runs = {HONORIFIC.sub("", run) for section in sections for text in section.paragraphs for run in _RUN.findall(text)}
    forms = [[HONORIFIC.sub("", name) for name in (entity.name, *entity.aliases)] for entity in entities]
    bearers = {form for own in forms for form in own}
    things = {entity.name for entity in entities if entity.kind != "person"}
    written: dict[str, set[str]] = {}
    for run in sorted(runs):
        if any(run[:at] in bearers or run[at:] in bearers for at in range(2, len(run) - 1)) and _is_full(run):
            for part in _parts(run) if run not in bearers and things.isdisjoint(_parts(run)) else ():
                written.setdefault(part, set()).add(run)

    def named(entity: Entity, own: list[str]) -> Entity:
        full = (form for form in own if form in listed or _is_full(form) or any(_completes(form, s) for s in own))
        known = (form for form in full if own[0] in form)
        found = {name for form in own for name in written.get(form, ())}
        full_name = max(known, key=len, default=found.pop() if len(found) == 1 else None)
        return entity.model_copy(update={"full_name": full_name}) if entity.kind == "person" else entity

    return [named(entity, own) for entity, own in zip(entities, forms, strict=True)]
