"""A sentence as its phrases (文節), each with the one that it depends on and the part that it plays there."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.japanese.parsing import heads

Role = Literal["topic", "subject", "argument", "modifier", "relative", "clause", "condition", "adverb", "filler"]
"""A `clause` asserts something by itself. A `filler` only points at what came before: そして, その."""

_QUOTATION = "「[^「」]*」|『[^『』]*』|“[^“”]*”|\\([^()]*\\)"
_STAND_IN = "太郎"
_NOUNS = ("名詞", "代名詞", "接尾辞")
_CONTENT = (*_NOUNS[:2], "動詞", "形容詞", "形状詞", "副詞", "連体詞", "接続詞", "感動詞", "接頭辞")
_COMPOUND = re.compile(
    "[たるい]ものの|に(つい|よっ|とっ|対し|おい|関し)て|により|による|として|と[い言](う|った)(?![。、]|$)"
)
_FORMAL = re.compile("こと|もの|ところ|ため|よう|の|とき|時")
_ENDS: tuple[tuple[Role, re.Pattern[str]], ...] = (
    (
        "filler",
        re.compile(
            "^([そこあ此其]の|そこで|それから|それでも|そうして|こうして|さっき|おまけに|なるほど|今度は|実は)$"
        ),
    ),
    ("filler", re.compile("^(彼女?|[そこ]れ|こちら)は$")),
    ("condition", re.compile("(場合[はに]*|[ただ]ら|ならば?|[えけせてねべめれ]ば|限り|^もしも?)$")),
    ("clause", re.compile("[たるい]ものの$")),
    ("modifier", re.compile("([ただ]り|や|とか|および)$")),
    ("adverb", re.compile("(ながら|つつ|まま|ずに|ないで)$")),
)


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    """Without its comma."""
    words: tuple[Morpheme, ...]
    """A name or a quotation has a stand-in here."""
    head: int
    """The index of the phrase that it depends on, which comes later. -1 for the last."""
    comma: bool
    role: Role

    @property
    def is_named(self) -> bool:
        return any(word.pos[1] == "固有名詞" for word in self.words) or bool(re.match(".{0,3}[人者]", self.text))

    @property
    def is_noun(self) -> bool:
        return self.words[0].pos[0] in (*_NOUNS, "接頭辞") and all(word.pos[0] != "動詞" for word in self.words[:3])


@lru_cache(maxsize=1024)
def phrases(text: str, names: tuple[str, ...] = ()) -> tuple[Phrase, ...]:
    """The dictionary misreads the `names` of fiction, so the parser sees none, and no quotation either."""
    masked, origins = _masked(text, names)
    groups: list[list[Morpheme]] = []
    joined = {at for found in _COMPOUND.finditer(masked) for at in range(found.start() + 1, found.end())}
    for word in morphemes(masked):
        if not groups or (word.start not in joined and _opens(word, groups[-1])):
            groups.append([])
        groups[-1].append(word)
    starts = [group[0].start for group in groups]
    links = ((bisect_right(starts, at) - 1, bisect_right(starts, head) - 1) for at, head in heads(masked))
    above = {at: head for at, head in links if head > at}
    found = []
    for at, group in enumerate(groups):
        own = text[origins[group[0].start] : origins[group[-1].end]]
        words = tuple(word for word in group if word.surface != "、") or tuple(group)
        head = above.get(at, at + 1 if at + 1 < len(groups) else -1)
        found.append(Phrase(own.rstrip("、"), words, head, own.endswith("、"), _role(own, words)))
    found = [_with_its_verb(each, [one for one in found if one.head == at]) for at, each in enumerate(found)]
    found = [_in_a_list(found, at) for at in range(len(found))]
    return tuple(replace(each, head=_nearer_head(found, at)) for at, each in enumerate(found))


def _with_its_verb(phrase: Phrase, below: list[Phrase]) -> Phrase:
    """An article leaves out the する of 「敵を撃破」."""
    ends = phrase.words[-1].pos[2] == "サ変可能" and (phrase.comma or phrase.head < 0)
    if ends and below and below[-1].role != "modifier" and any(each.text[-1:] in "をにとへで" for each in below):
        return replace(phrase, text=phrase.text + ("し" if phrase.comma else "する"), role="clause")
    return phrase


def _in_a_list(found: list[Phrase], at: int) -> Phrase:
    """The 猿 of 「猿、雉が来た」 is no more to be left out than the 雉."""
    phrase = found[at]
    if not (phrase.role == "argument" and phrase.comma and phrase.words[-1].pos[0] in _NOUNS and phrase.head > 0):
        return phrase
    head = next((to for to in (phrase.head, at + 1) if found[to].is_noun), None)
    return phrase if head is None else replace(phrase, role="modifier", head=head)


def _nearer_head(found: list[Phrase], at: int) -> int:
    """The parser often reaches too far. Only a topic reaches past the comma after a clause, and not past a subject."""
    phrase = found[at]
    if phrase.role == "clause" and phrase.comma and (head := found[phrase.head]).role == "relative" and head.head > 0:
        # It seldom belongs to a clause that only describes a noun.
        noun = found[head.head]
        return noun.head if noun.role in ("argument", "subject") and not _FORMAL.match(noun.text) else phrase.head
    if phrase.role == "topic" and phrase.head > 0 and found[phrase.head].role in ("adverb", "condition"):
        # A topic belongs to no subordinate clause.
        return next(to for to in range(phrase.head, len(found)) if found[to].role == "clause" or found[to].head < 0)
    ends = (to for to in range(at + 1, phrase.head) if found[to].role in ("clause", "condition") and found[to].comma)
    end = next(ends, None)
    if end is None or phrase.role in ("clause", "condition"):
        return phrase.head
    rivals = (each for each in found[end:] if each.head == phrase.head and each.role in ("topic", "subject"))
    return phrase.head if (phrase.role == "topic" or phrase.comma) and not any(rivals) else end


def _masked(text: str, names: tuple[str, ...]) -> tuple[str, list[int]]:
    """The text with its stand-ins, and for each offset in that, the one in `text`."""
    masked, origins, done = "", list[int](), 0
    names = tuple(name for name in names if morphemes(name)[-1].pos[2] != "サ変可能")
    for found in re.finditer("|".join((_QUOTATION, *map(re.escape, sorted(names, key=len, reverse=True)))), text):
        masked += text[done : found.start()] + _STAND_IN
        origins += [*range(done, found.start()), found.start(), found.end()]
        done = found.end()
    return masked + text[done:], [*origins, *range(done, len(text) + 1)]


def _opens(word: Morpheme, group: list[Morpheme]) -> bool:
    before = group[-1]
    if before.surface == "、":
        return word.pos[0] not in ("助詞", "助動詞")
    if word.pos[0] not in _CONTENT or before.pos[0] in ("接頭辞", "補助記号") or word.pos[1] == "助動詞語幹":
        return False
    if before.pos[1] == "終助詞":
        # In the middle of a sentence, it is the first letter of a word in kana that the dictionary lacks.
        return False
    if word.pos[0] in ("動詞", "形容詞"):
        helped = before.surface in ("て", "で") and before.pos[1] != "格助詞"
        helped |= before.pos[2] == "サ変可能" or (word.normal in ("無い", "有る") and before.surface in ("は", "で"))
        helped |= word.normal == "為る" and before.pos[0] != "助詞"
        compound = before.pos[0] == "動詞" and before.pos[5].startswith("連用形") and word.pos[0] == "動詞"
        return not (word.pos[1] == "非自立可能" and helped) and not compound
    return before.pos[0] not in (*_NOUNS, "形状詞") or (before.pos[2] == "副詞可能" and word.pos[1] != "数詞")


def _role(text: str, words: tuple[Morpheme, ...]) -> Role:
    last, before = words[-1], words[max(len(words) - 2, 0)]
    if role := next((role for role, end in _ENDS if end.search(text.rstrip("、"))), None):
        return role
    if words[0].pos[0] in ("接続詞", "感動詞"):
        return "filler"
    if last.surface == "ため" and before.pos[4] == "助動詞-タ":
        return "clause"
    if last.surface == "の" or re.search("という$|による$", text):
        return "modifier"
    if last.pos[0] == "連体詞" or last.pos[5].startswith(("連体形", "終止形")):
        return "relative"
    if re.search("(に(つい|よっ|とっ|対し|おい|関し|し)て|により|として)[はも]?、?$", text):
        return "argument"
    if last.pos[1] == "接続助詞" or (last.surface == "で" and last.pos[0] == "助動詞"):
        return "clause"
    if last.pos[5].startswith("連用形") and last.surface != "に":
        return "clause" if last.pos[0] != "形容詞" or text.endswith("、") else "adverb"
    if (
        last.pos[1] == "係助詞"
        and (before.pos[0] in _NOUNS or before.pos[1] == "副助詞")
        and before.pos[2] != "副詞可能"
    ):
        return "topic" if last.surface == "は" else "subject"
    if last.pos[0] == "助詞" and words[0].pos[0] not in ("副詞", "形状詞") and before.pos[1] != "接続助詞":
        return "subject" if last.surface == "が" else "argument"
    return "argument" if last.pos[0] in _NOUNS and last.pos[2] != "副詞可能" else "adverb"
