"""The characters whom an article names in passing, by how it speaks of them: 「盗賊のジン」, 「ジンらと出会う」.

A summary is too short for counting subjects: a main character may be named once.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sonna.japanese.morphemes import Morpheme, homographs, morphemes
from sonna.japanese.names import Names
from sonna.works.importers.document import Document
from sonna.works.importers.passages import sentences
from sonna.works.importers.phrases import Chunk, chunks
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS

_KATAKANA_NAME = re.compile("[ァ-ヶ][ァ-ヶー]+(?:[・＝][ァ-ヶ][ァ-ヶー]+)*")
_PERSONS = LISTS["kin"] | LISTS["people"] | LISTS["animals"] | LISTS["descriptions"] | LISTS["callings"]
_LINK = re.compile("・|の|である|であった|こと")
_SIGNS = {
    "plural": re.compile("たち|達|ら(?![れし])"),
    "company": PATTERNS["company_of"],
    "owner": re.compile(
        f"の(({'|'.join(sorted(LISTS['kin']))})(?![一-龥ァ-ヶ])|{'|'.join(sorted(LISTS['belongings']))})"
    ),
    "subject": re.compile("[はが]"),
    "named": re.compile("と(名乗る|いう名の)|を(長|主人公|リーダー|首領|[^、。]{1,2}[長王])とする|が?率いる"),
}
_MET = re.compile("(出会っ|知り合っ)た$")
_ENOUGH = 2


@dataclass(slots=True)
class _Evidence:
    source: str
    signs: set[str] = field(default_factory=set)
    beside: set[str] = field(default_factory=set)
    """The names that it is listed with."""


def describes_a_person(chunk: Chunk) -> bool:
    last = chunk.words[-1]
    if not chunk.is_noun or last.pos[1] == "固有名詞":
        return False
    endings = (chunk.text[-size:] for size in (1, 2, 3))
    known = {last.normal, last.surface} & _PERSONS or (len(last.surface) < 4 and set(endings) & _PERSONS - {"子"})
    return bool(known or PATTERNS["person_ending"].search(chunk.text))


def _is_proper(word: Morpheme) -> bool:
    if word.pos[2] == "人名" or not _KATAKANA_NAME.fullmatch(word.surface):
        return word.pos[2] == "人名"
    senses = homographs(word.surface)
    return all(pos[1] == "固有名詞" for pos in senses) or any(pos[2] == "人名" for pos in senses)


def parted(chunk: Chunk) -> tuple[Chunk | None, Chunk]:
    """A run such as 「悪魔ジン」 as its title and its name. The title is None where there is none."""
    for at in reversed(range(1, len(chunk.words))):
        dot = chunk.words[at - 1].surface == "・"
        head, tail = chunk.words[: at - dot], chunk.words[at:]
        title = Chunk("".join(word.surface for word in head), head, True)
        name = "".join(word.surface for word in tail)
        is_name = _KATAKANA_NAME.fullmatch(name) or tail[0].pos[2] == "人名"
        if head and is_name and not re.search("[ァ-ヶー]$", title.text) and describes_a_person(title):
            return title, Chunk(name, tail, True, chunk.name)
    return None, chunk


def _could_be_a_name(chunk: Chunk) -> bool:
    text = chunk.text
    common = text in _PERSONS | LISTS["vague"] or PATTERNS["not_a_name"].search(text) or text[0] in "「『"
    elsewhere = chunk.words[-1].pos[2] in ("地名", "副詞可能") or (
        PATTERNS["group_ending"].search(text[-2:] + "") and not text.endswith("仙人")
    )
    return chunk.is_noun and 1 < len(text) <= 14 and not common and not elsewhere


def _name_signs(chunk: Chunk, passage: str, linked: Collection[str]) -> set[str]:
    """What its spelling says: that it is a proper name, that it may be one, or nothing."""
    coined = not homographs(chunk.text)
    titled = coined and (describes_a_person(chunk) or re.search("[0-9]号$", chunk.text))
    titled = titled and not any(word.pos[2] in ("サ変可能", "形状詞可能") for word in chunk.words)
    # A loanword's compound falls into long words, and an invented name into scraps.
    scraps = (
        coined
        and _KATAKANA_NAME.fullmatch(chunk.text)
        and any(len(w.surface) < 4 or _is_proper(w) for w in chunk.words)
    )
    if (
        (coined and chunk.text in linked)
        or _is_proper(chunk.words[-1])
        or scraps
        or re.search(f"{re.escape(chunk.text)}[（(][ぁ-んァ-ヶー・ ]+[)）]", passage)
    ):
        return {"spelt", "proper"}
    if titled:
        return {"spelt", "title"}
    return {"spelt"} if _KATAKANA_NAME.search(chunk.text) else set()


def _mentions(parts: Sequence[Chunk]) -> Iterator[tuple[Chunk, set[str], list[str]]]:
    """Each phrase that could be a name, with the signs around it and the phrase that it is listed after."""
    for at, whole in enumerate(parts):
        if not whole.is_noun:
            continue
        title, chunk = parted(whole)
        after = "".join(part.text for part in parts[at + 1 : at + 6])
        signs = {sign for sign, pattern in _SIGNS.items() if pattern.match(after)}
        start = next((n for n in range(at - 1, max(at - 5, -1), -1) if parts[n].is_noun), None)
        link = "".join(part.text for part in parts[start + 1 : at]) if start is not None else ""
        if title or (start is not None and _LINK.fullmatch(link) and describes_a_person(parts[start])):
            signs |= {"introduced"} if link == "の" and not title else {"introduced", "titled"}
        elif link == "・" and start is not None and not _KATAKANA_NAME.search(parts[start].text):
            signs.add("thing")
        if _MET.search("".join(part.text for part in parts[max(at - 2, 0) : at])):
            signs.add("company")
        if link == "の" and "introduced" in signs and start is not None and start > 1:
            start, link = start - 2, parts[start - 1].text
        listed = link in ("や", "と", "、") and bool(re.match("[、やとがはをのにもらた]|など", after))
        listed = listed and (link != "、" or parts[max((start or 0) - 1, 0)].text in ("や", "、"))
        yield chunk, signs, [parted(parts[start])[1].text] if listed and start is not None else []


def _is_enough(own: _Evidence, beside_a_person: bool) -> bool:
    """Two signs are. Being a subject is one only beside a sign that places and things never have."""
    signs = own.signs - {"spelt", "subject", "thing"}
    # 「灯台守の娘」 and 「調査兵たち」 name a calling.
    if "title" in signs and not signs & {"titled", "company", "named"}:
        return False
    count = len(signs) + beside_a_person - 2 * ("thing" in own.signs)
    return count + ("subject" in own.signs and bool(signs - {"proper"} or beside_a_person)) >= _ENOUGH


def full_names(documents: Sequence[Document]) -> dict[str, set[str]]:
    """The personal names that the documents link or set in bold, by their family and given names."""
    bearers: dict[str, set[str]] = {}
    for name in (name for document in documents for name in document.marked if re.fullmatch("[^ 　・]{3,8}", name)):
        words = morphemes(name, "A")
        if words[1:] and words[-1].pos[2] == "人名":
            for part in (name[:2], name[words[0].end :]):
                bearers.setdefault(part, set()).add(name)
    return bearers


def passing_characters(
    found: Sequence[Stretch], documents: Sequence[Document], known: Names, people: Collection[str]
) -> list[tuple[str, str]]:
    """Each name with its source, in the order of the text. `people` are the `known` names that are people's."""
    texts = [(text, s.source) for s in found if s.section.role != "story" for text in s.section.paragraphs]
    texts += [(remark, document.source.id) for document in documents for remark in document.remarks]
    titles = {s.section.within[-1].title: s.source for s in found if s.section.role == "episode" and s.section.within}
    texts = (
        texts if any(s.section.role != "note" and s.section.paragraphs for s in found) else [*texts, *titles.items()]
    )
    linked = full_names(documents)
    evidence: dict[str, _Evidence] = {}
    for text, source in texts:
        for sentence in (one for one in sentences(text) if not PATTERNS["production"].search(one)):
            for chunk, signs, before in _mentions(chunks(sentence, known)):
                is_known = chunk.name and len(chunk.words) == 1
                if not is_known and not (
                    _could_be_a_name(chunk) and (spelling := _name_signs(chunk, sentence, linked))
                ):
                    continue
                own = evidence.setdefault(chunk.text, _Evidence(source))
                own.signs |= signs | (_name_signs(chunk, sentence, linked) | {"spelt"} if is_known else spelling)
                # A title has no room to introduce anyone, so there only the dictionary's word for it counts.
                if text in titles:
                    own.signs = {"proper", "named"} if chunk.words[-1].pos[2] == "人名" else own.signs & {"proper"}
                for other in before:
                    own.beside.add(other)
                    evidence.get(other, own).beside.add(chunk.text)
    persons: set[str] = set()
    for _ in range(2):
        others = persons | {name for name in evidence if known.resolve(name) in people}
        persons = {name for name, own in evidence.items() if _is_enough(own, bool((own.beside - {name}) & others))}
    return [(name, own.source) for name, own in evidence.items() if name in persons]
