"""Text as tokens: names masked, numbers joined to their counters, and every word normalised."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from sonna.claims.lexicon import HONORIFICS, among, heading, lexicon, spelling
from sonna.claims.syntax.entities import Naming
from sonna.japanese.morphemes import Morpheme, morphemes

MASK = "太郎"
_SPEECH = re.compile(r"[「『]([^「」『』]{1,600})[」』](?=、?(?:と|って))")
# A name that is being given is in no dictionary, and would be cut up.
_GIVEN_NAME = re.compile(
    r"(?<=名前は)(?:[ァ-ヶー]{2,12}|(?!な[いかん]|まだ|[^。]{0,3}ない)[ぁ-ん]{2,4}?)(?=って|という|だ[よっね。]|な[のん]|です|じゃ|。)"
    r"|(?<=[は、])(?:[ァ-ヶー]{2,12}|[ぁ-ん]{2,4}?)(?=(?:って|っていう|という)名前)|(?<=[は、])[ァ-ヶー]{2,12}(?=っていう|って呼)"
)
_SENTENCE = re.compile(r"(?:[「『][^「」『』]{1,600}[」』](?=、?(?:と|って))|[^。！？!?\n])+[。！？!?]*")
_NUMBERED = re.compile(r"([0-9〇一二三四五六七八九十百千万]{1,12})(\D*)")
_DIGITS = {char: value for value, char in enumerate("〇一二三四五六七八九")}
_UNITS = {"十": 10, "百": 100, "千": 1000}
# The few normal forms in which the dictionary confuses two words.
_NORMALS = {
    "こと": "事",
    "ほう": "方",
    "なる": "成る",
    "わけ": "訳",
    "はず": "筈",
    "つもり": "積もり",
    "こわい": "怖い",
}
_POTENTIAL_STEMS = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))


class Count(NamedTuple):
    number: str
    """Digits, or a range such as 5-6."""
    counter: str


@dataclass(frozen=True, slots=True)
class Token:
    surface: str
    start: int
    end: int
    masked_at: int
    """Its offset in the masked sentence, which is what the dependency parser sees."""
    word: str
    normal: str
    lemma: str
    pos: tuple[str, ...]
    name: str | None = None
    count: Count | None = None
    kind: str | None = None
    """Of the entity that it names. A personal name that the work does not know is a person's too."""

    @property
    def is_someone(self) -> bool:
        return self.kind in ("person", "animal", "group") or (self.count is not None and self.count.counter == "人")

    @property
    def form(self) -> str:
        return self.pos[5].partition("-")[0]

    @property
    def is_function(self) -> bool:
        if self.pos[0] == "接尾辞":
            return self.pos[1] in ("動詞的", "形容詞的")
        return self.pos[0] in ("助詞", "助動詞", "補助記号", "空白") or self.pos[1] == "助動詞語幹"

    @property
    def is_potential(self) -> bool:
        """読める, whose normal form is 読む."""
        return (
            self.pos[4].startswith("下一段")
            and self.lemma[-2:] != self.normal[-2:]
            and _POTENTIAL_STEMS.get(self.lemma[-2:-1]) == self.normal[-1]
        )


class _Mask(NamedTuple):
    start: int
    end: int
    name: str | None


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset. Reported speech stays inside the sentence that reports it."""
    return [(match.start(), match[0]) for match in _SENTENCE.finditer(text) if match[0].strip()]


# A sentence is filtered by its words, then read without the parser, and then with it.
@lru_cache(maxsize=1024)
def tokenise(sentence: str, naming: Naming) -> tuple[str, tuple[Token, ...]]:
    """The masked sentence, and its tokens with their offsets in the real one."""
    plain = morphemes(sentence)
    masks, tagged = _masks(sentence, plain, naming)
    masked, origin, at_mask, at = "", [], {}, 0
    for mask in masks:
        masked += sentence[at : mask.start]
        at_mask[len(masked)] = mask
        masked += MASK
        origin += [*range(at, mask.start), *[mask.start] * len(MASK)]
        at = mask.end
    masked += sentence[at:]
    origin += range(at, len(sentence) + 1)
    tokens: list[Token] = []
    for m in _cut_at_masks(masked, list(at_mask)) if masks else plain:
        start, end = origin[m.start], origin[m.end]
        if found := at_mask.get(m.start):
            normal = spelling(sentence[start:end].strip("「」『』") or MASK)
            pos = ("名詞", "固有名詞" if found.name else "引用", "*", "*", "*", "*")
            tokens.append(
                Token(sentence[start:end], start, end, m.start, lexicon().word(normal), normal, normal, pos, found.name)
            )
        elif start < end:
            m = m._replace(normal=_NORMALS.get(m.lemma, m.normal))
            word = lexicon().word(m.surface if m.pos[0] == "名詞" and m.surface in lexicon().synonyms else m.normal)
            name = tagged.get((start, end)) or (naming.by_word.get(word) if m.pos[0] == "名詞" else None)
            tokens.append(Token(m.surface, start, end, m.start, word, m.normal, m.lemma, m.pos, name))
    tokens = [replace(token, kind=kind) if (kind := _kind(token, naming)) else token for token in tokens]
    return masked, tuple(_joined(tokens))


def _kind(token: Token, naming: Naming) -> str | None:
    if token.name:
        return naming.kinds.get(token.name)
    return "person" if token.pos[2] == "人名" and token.word not in lexicon().known else None


def _cut_at_masks(masked: str, starts: list[int]) -> list[Morpheme]:
    """Sudachi now and then joins a mask to its neighbour (太郎坊), and is then given the pieces one by one."""
    parts = morphemes(masked)
    spans = {(m.start, m.end) for m in parts}
    if all((start, start + len(MASK)) in spans for start in starts):
        return parts
    parts, at = [], 0
    for start in [*starts, len(masked)]:
        parts += [m._replace(start=m.start + at, end=m.end + at) for m in morphemes(masked[at:start])]
        at = start + len(MASK)
        if start < len(masked):
            parts.append(morphemes(MASK)[0]._replace(start=start, end=at))
    return parts


def _masks(sentence: str, plain: list[Morpheme], naming: Naming) -> tuple[list[_Mask], dict[tuple[int, int], str]]:
    """What to mask, and the names that the dictionary already cuts as one noun."""
    speech = [_Mask(match.start(), match.end(), None) for match in _SPEECH.finditer(sentence)]
    if not speech:
        given = [match for match in _GIVEN_NAME.finditer(sentence) if not naming.names.resolve(match[0])]
        speech = [_Mask(match.start(), match.end(), None) for match in given]
    masks, tagged = list(speech), {}
    around = {at: m for m in plain for at in range(m.start, m.end)}
    for name, start, end in naming.names.find(sentence):
        if any(quoted.start <= start < quoted.end for quoted in speech):
            continue
        first = around[start]
        if (first.start, first.end) == (start, end) and first.pos[0] == "名詞" and first.pos[1] != "数詞":
            tagged[start, end] = name
        elif first.end - first.start <= end - start or first.end < end or first.unknown:
            masks.append(_Mask(start, end, name))
    return sorted(masks, key=lambda mask: mask.start), tagged


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    total = section = digits = 0
    for char in text:
        if char == "万":
            total, section, digits = total + ((section + digits) or 1) * 10_000, 0, 0
        elif char in _UNITS:
            section, digits = section + (digits or 1) * _UNITS[char], 0
        else:
            digits = digits * 10 + (_DIGITS[char] if char in _DIGITS else int(char))
    return total + section + digits


def _counted(token: Token) -> Token:
    match = None if token.name or token.pos[0] != "名詞" else _NUMBERED.fullmatch(token.normal)
    if match is None or (match[1] in ("万", "千", "百") and match[2]):
        return token
    if not (heading("counters", match[2]) if match[2] else token.pos[1] == "数詞" or "十" in match[1]):
        return token
    return _with_count(token, token, Count(str(_number(match[1])), match[2]))


def _with_count(first: Token, last: Token, count: Count) -> Token:
    surface = first.surface if first is last else first.surface + last.surface
    if among("fillers", surface):
        return replace(first, surface=surface, end=last.end, word=surface, count=None)
    return replace(first, surface=surface, end=last.end, word="".join(count), count=count)


def _joined(tokens: list[Token]) -> list[Token]:
    """Joins numbers to their counters, and honorifics to their nouns."""
    joined: list[Token] = []
    for token in map(_counted, tokens):
        last = joined[-1] if joined else None
        if last and last.count and not last.count.counter and heading("counters", token.normal):
            joined[-1] = _with_count(last, token, Count(last.count.number, token.normal))
        elif last and last.count and among("roughly", token.word):
            joined[-1] = _with_count(last, token, last.count)
        elif last and last.pos[0] in ("名詞", "代名詞") and token.pos[0] == "接尾辞" and token.normal in HONORIFICS:
            joined[-1] = replace(last, surface=last.surface + token.surface, end=token.end)
        elif token.count and last and last.surface == "、" and (low := joined[-2:][0]).count and not low.count.counter:
            span = Count(f"{low.count.number}-{token.count.number}", token.count.counter)
            joined[-2:] = [_with_count(replace(low, surface=low.surface + "、"), token, span)]
        else:
            joined.append(token)
    return joined
