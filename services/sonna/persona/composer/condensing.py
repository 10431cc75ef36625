"""A written sentence, pruned by its dependency tree to what matters, as a plain-form statement that tells the same."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, dropwhile, pairwise
from typing import NamedTuple

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.endings import finite, plain
from sonna.persona.composer.phrasing import Phrase, phrases

MAX_CHARS = 36
_LONGEST_CHARS = 72
_PHRASE_CHARS = 15
_ENDINGS = ("助詞", "助動詞", "動詞")
_CHAR_COST = 0.02
_EXCESS_COST = 0.05
_NOUN_WORTH = 0.12
_NOUNS = 6
"""More than so many are worth nothing."""
_LEANING_COST = 0.7
_INNER_COST = 0.1
_CLAUSE_COST = 0.4
_GAP_COST = 0.35
_RISK_COST = 1.5
_ARCHAIC_COST = 1.5
_LEANS = re.compile(
    "[そこあ](れ|こ|ちら|っち)[はがをにでのへもとら]|[そこ](う|んな)[言い思なし]|彼|[上前後][記述]|同[作事話]|本[作編]"
)
_BOUND = re.compile(
    "(こと|もの|ところ|とこ|所|ため|よう|せい|おかげ|はず|つもり|わけ|内|まま|ほう|方|とき|時|際|頃|ころ|あと|後|前|中|上|下|間|"
    "者|人|男|女|子|場|たび|うち|姿|形|顔|声|音|気|話|様子|結果|存在|状態|途中|以外|通り|とおり|くらい|位|ほど|代わ?り|へん|辺|あたり|一つ|一人)(?![一-龥ァ-ヶ])"
)
_LIGHT = ("見える", "言う", "思う")
_LIMITS = re.compile(
    "ほとんど|いくら|たとえ|なぜ|何故|どう|あ[やぶ][うな]く|危|まるで|あまり|ほぼ|かつて|当初|最[初後]|[0-9一二三四五六七八九十]"
)
_ASSERTS_NOTHING = re.compile("(ない|なかった|ず|ぬ|たい|たかった)$")
_CAUSE = re.compile("(?<=[ただいるうくすつむぶ])(から|ので|ため|ことから)に?$|な(ので|ため)$")

Focus = Mapping[str, float]
"""Words that should be kept, each with its worth."""


def condensed(text: str, focus: Focus, names: tuple[str, ...] = (), *, why: bool = False) -> str | None:
    """None if no short part of it stands as a statement. Asked `why`, a cause that it gives ends in からだ."""
    tree = _Tree(phrases(text, names), focus, why=why)
    options = []
    for root, opening, ending, gain in (*tree.roots(), *tree.descriptions(names)):
        kept = tree.grown(root, with_subject=not opening)
        said = opening + tree.words(kept - {root}) + ending
        if len(said) <= _LONGEST_CHARS and len(kept) > (len(tree.all) > 1) and _is_plain(said, names):
            options.append((tree.score(kept) + gain, said))
    return max(options, default=(0, None))[1]


def noun_phrase(text: str, noun: str, names: tuple[str, ...] = (), *, owns: bool = True) -> str | None:
    """The noun with the few words that belong to it: 銀色の糸. What it `owns` belongs to it too: 桃の花."""
    found = phrases(text, names)
    ends = list(accumulate(len(each.text) + each.comma for each in found))
    first, last = bisect_right(ends, text.index(noun)), bisect_left(ends, text.index(noun) + len(noun))
    if last >= len(found) or found[last].role == "filler":
        return None
    if found[last].words[-1].pos[0] == "形容詞":
        last += found[last].head == last + 1

    def joins(at: int) -> bool:
        short = ends[max(last, at + 1)] - (ends[min(first, at) - 1] if min(first, at) else 0) <= _PHRASE_CHARS
        plain_word = found[at].is_noun and re.search("(?<![な方])の$|という$", found[at].text)
        describes = at < first and found[at].words[0].pos[0] in ("形容詞", "形状詞") and found[at].role == "relative"
        return short and not found[at].comma and bool(plain_word or describes) and found[at + 1].is_noun

    while owns and last + 1 < len(found) and joins(last):
        last += 1
    while first and joins(first - 1) and not (_BOUND.match(before := found[first - 1].text) or _LEANS.search(before)):
        first -= 1
    tail = "".join(word.surface for word in dropwhile(lambda word: word.pos[0] not in _ENDINGS, found[last].words))
    said = "".join(each.text for each in found[first : last + 1]).removesuffix(tail)
    return said if noun in said and len(said) <= _PHRASE_CHARS + len(noun) else noun


def is_subjectless(text: str, names: tuple[str, ...] = ()) -> bool:
    """Whether none of its clauses says whom it is about, as in a profile."""
    found = phrases(text, names)
    main = [at for at, each in enumerate(found) if each.role == "clause"] + [len(found) - 1]
    return not any(each.role == "topic" or (each.role == "subject" and each.head in main) for each in found)


def worth(text: str, focus: Focus) -> float:
    return sum(value for word, value in focus.items() if word in text)


def _is_plain(said: str, names: tuple[str, ...]) -> bool:
    """Nothing is left in it of another age's grammar, of a polite narrator, or of someone's way of talking."""
    words = morphemes(re.sub("|".join(("「.*?」|『.*?』", *map(re.escape, names))), "太郎", said))
    return words[0].pos[0] != "助詞" and not any(
        word.pos[4].startswith(("文語", "助動詞-マス", "助動詞-デス")) or "終助詞" in word.pos or "感動詞" in word.pos
        for word in words
    )


class _Root(NamedTuple):
    at: int
    opening: str
    ending: str
    """The predicate, in the form that ends a statement."""
    gain: float


class _Tree:
    def __init__(self, found: tuple[Phrase, ...], focus: Focus, *, why: bool) -> None:
        self.all, self._focus, self._why = found, focus, why
        self._below = [[at for at, each in enumerate(found) if each.head == head] for head in range(len(found))]

    def roots(self) -> Iterator[_Root]:
        """Each predicate that could end a statement."""
        if (last := len(self.all) - 1) < 0:
            return
        final = plain(self.all[last].text)
        past = bool(final and final.endswith(("た", "んだ", "いだ")))
        if final:
            yield _Root(last, "", final, self._why * final.endswith(("からだ", "ためだ")))
        asserted = {last: final}
        for at in reversed(range(last)):
            phrase = self.all[at]
            if phrase.role != "clause" or phrase.head not in asserted or phrase.text == "して":
                continue
            # A negation, a wish or an order may reach back over a clause that ends in て.
            above, loose = asserted[phrase.head], re.search("(が|けれども?|ので|から|ため)$", phrase.text)
            if not loose and (above is None or (_ASSERTS_NOTHING.search(above) and not phrase.comma)):
                continue
            asserted[at] = ended = finite(phrase.text, past=past)
            if ended and self._why and _CAUSE.search(phrase.text) and worth(phrase.text, self._focus) < 1:
                yield _Root(at, "", f"{ended}からだ", 1)
            elif ended:
                yield _Root(at, "", ended, -(_INNER_COST if phrase.comma else _GAP_COST))

    def descriptions(self, names: tuple[str, ...]) -> Iterator[_Root]:
        """「川を渡った太郎が…」 tells that 太郎 crossed it, whatever the rest of the sentence says."""
        for at, phrase in enumerate(self.all[:-1]):
            roles = {self.all[each].role for each in self._below[at]}
            if phrase.role != "relative" or "argument" not in roles or roles & {"subject", "topic"}:
                continue
            # 漁師の may stand between the two.
            between = self.all[at + 1].role == "modifier" and not self.all[at + 1].is_named
            noun = self.all[min(at + 1 + between, len(self.all) - 1)]
            particle = "[はがもをにの]" if self.all[phrase.head] is noun else "[はがもをに]"
            name = next((each for each in names if re.fullmatch(re.escape(each) + particle, noun.text)), "")
            if name and (ended := plain(phrase.text)) and ended.endswith(("た", "だ", "いる")):
                yield _Root(at, f"{name}は", ended, worth(name, self._focus) - _INNER_COST)

    def grown(self, root: int, *, with_subject: bool) -> set[int]:
        """The predicate with all that it needs, and then with whatever is worth its length."""
        kept = self._whole(root, root)
        if with_subject and not any(self.all[at].role in ("topic", "subject") for at in self._below[root]):
            kept |= self._subject(root)
        while True:
            paths = {at: self._path(at, root) for at in range(root) if at not in kept}
            gaps = (range(start + 1, end) for start, end in pairwise(sorted(kept)))
            options = [kept | path for path in paths.values()]
            options += [kept.union(*(paths[at] for at in gap)) for gap in gaps]
            best = max(options, key=self.score, default=kept)
            if self.score(best) <= self.score(kept):
                return kept
            kept = best

    def score(self, kept: set[int]) -> float:
        own = [self.all[at] for at in kept]
        text = "".join(self.all[at].text for at in sorted(kept))
        nouns = sum(each.is_noun and each.role != "adverb" for each in own)
        # A cause may lie in any clause that leads up to the event.
        value = worth(text, self._focus) + _NOUN_WORTH * (1.5 * nouns if self._why else min(nouns, _NOUNS))
        value -= _ARCHAIC_COST * any(word.pos[4].startswith("文語") for each in own for word in each.words)
        value -= _LEANING_COST * (len(_LEANS.findall(text)) + max(0, sum(each.role == "topic" for each in own) - 1))
        value -= _CLAUSE_COST * (not self._why) * sum(self.all[at].role == "clause" for at in kept - {max(kept)})
        value -= _RISK_COST * sum(self._is_a_risky_gap(start, end) for start, end in pairwise(sorted(kept)))
        first = min(kept)
        if first and self.all[first - 1].head == first and not (self.all[first].is_named or self.all[first - 1].comma):
            # What describes a common noun mostly tells which one is meant.
            value -= _GAP_COST * (self.all[first - 1].role == "relative")
        return value - _CHAR_COST * len(text) - _EXCESS_COST * max(0, len(text) - MAX_CHARS)

    def words(self, kept: set[int]) -> str:
        said = ""
        for at in sorted(kept):
            phrase = self.all[at]
            pause = phrase.role in ("clause", "condition", "adverb", "relative") or phrase.words[-1].pos[0] not in (
                "助詞",
                "助動詞",
            )
            text = _joint(phrase) if phrase.role == "clause" else phrase.text
            said += text + "、" * (phrase.comma and (pause or len(kept) > (5 if phrase.role == "topic" else 8)))
        return said

    def _is_a_risky_gap(self, before: int, after: int) -> bool:
        """The parser errs, so what is left out between two phrases had best be mere adverbs, or end at a comma."""
        dropped = self.all[before + 1 : after]
        if any(each.role == "clause" for each in dropped) and any(
            _LEANS.match(each.text) for each in self.all[after : after + 2]
        ):
            # それ would point at another clause than it did.
            return True
        pause = max((at for at, each in enumerate(dropped, 1) if each.comma), default=0)
        opened = self.all[before].comma or self.all[before].role in ("topic", "subject")
        rest = dropped[pause * opened :]
        return not all(each.role == "filler" or _is_a_mere_adverb(each) for each in rest)

    def _subject(self, root: int) -> set[int]:
        """The topic of a sentence holds for its later clauses too, until another subject comes."""
        for at in reversed(range(root)):
            phrase = self.all[at]
            head = self.all[phrase.head]
            if phrase.role == "topic" and (phrase.head > root or head.role == "clause"):
                return self._whole(at, root) if phrase.is_named else set()
            if phrase.role == "subject" and phrase.head < root and head.role == "clause":
                return set()
        return set()

    def _path(self, at: int, root: int) -> set[int]:
        """The phrase with those that tie it to the predicate. Empty if it is not under that one."""
        kept: set[int] = set()
        while 0 <= at < root and self.all[at].role != "filler":
            kept |= self._whole(at, root)
            at = self.all[at].head
        return kept if at == root else set()

    def _whole(self, at: int, root: int) -> set[int]:
        return {at}.union(*(self._whole(each, root) for each in self._below[at] if self._is_needed(each)))

    def _is_needed(self, at: int) -> bool:
        """Whether the phrase above would be unfinished without it, or tell something else."""
        phrase, head = self.all[at], self.all[self.all[at].head]
        next_to = phrase.head == at + 1 and not phrase.comma
        if phrase.role == "filler":
            names_something = head.words[0].pos[2] in ("一般", "人名", "サ変可能") and not _BOUND.match(head.text)
            return (
                not names_something if phrase.words[0].pos[0] == "連体詞" else at > 1 and phrase.text.endswith("れは")
            )
        if phrase.role in ("topic", "subject", "condition", "modifier"):
            return True
        if phrase.role == "relative":
            defines = not head.is_named and (head.role == "modifier" or head.head < 0)
            return defines or bool(_BOUND.match(head.text)) or not head.is_noun or (next_to and not self._below[at])
        if phrase.role == "adverb":
            light = head.words[0].pos[1] in ("非自立可能", "数詞") or head.words[0].normal in _LIGHT
            # The dictionary splits 前もって.
            is_bound = light or phrase.text.endswith("に") or len(phrase.words[-1].surface) == 1
            return bool(_LIMITS.match(phrase.text)) or (next_to and is_bound)
        if phrase.role == "clause":
            # In the present tense, 「春になると咲く」 gives a condition.
            condition = phrase.text.endswith("と") and not self.all[-1].text.endswith("た")
            return next_to or condition or (self._why and _CAUSE.search(phrase.text) is not None)
        return next_to or (phrase.text.endswith(("を", "に", "へ", "と", "しか")) and not _BOUND.match(phrase.text))


def _is_a_mere_adverb(phrase: Phrase) -> bool:
    """すぐ or ゆうべ, and not the なく of 絶え間なく, or the しんと of しんとなる."""
    first = phrase.words[0].pos
    is_adverb = first[0] in ("副詞", "形状詞") or first[2] == "副詞可能"
    return phrase.role == "adverb" and is_adverb and not phrase.text.endswith("と")


def _joint(phrase: Phrase) -> str:
    """A clause's link as it is spoken: 渡り is 渡って, and 渡りましたが is 渡ったけど."""
    text = phrase.text
    if link := re.search("(?<=[ただいるうくすつむぶん])(が|ものの|けれども?|ので|から|ため|と|し)$", text):
        said = {"が": "けど", "ものの": "けど", "けれど": "けど", "けれども": "けど", "ため": "から", "ので": "から"}
        return (plain(text[: link.start()]) or text[: link.start()]) + said.get(link[0], link[0])
    if text.endswith(("て", "で", "ず", "く", "あり")) or not (phrase.comma and (ended := finite(text, past=True))):
        return text
    return ended[:-1] + ("で" if ended.endswith("だ") else "て")
