"""Statements copied from a sentence, from 「太郎は」 on, with only their endings changed.

A fact that is rebuilt from a parse is often false; a copied clause is not. So nothing is moved or added here, and a
clause is passed over whenever there is a doubt whose it is or whether it happened.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.works.importers.endings import Ending, final_ending, is_action_noun, linking_ending, past_of
from sonna.works.importers.narration import SPEECH
from sonna.works.importers.words import LISTS, PATTERNS

MAX_CHARS = 48
STAND_IN = "太郎"
"""Takes the subject's place, because the dictionary misreads the names of fiction."""

_LONG_CHARS = 26
_BEINGS = LISTS["kin"] | LISTS["people"] | LISTS["animals"] | LISTS["descriptions"]
_SPACE = re.compile(r"(?<![!-~])\s|\s(?![!-~])")


@dataclass(frozen=True, slots=True)
class Clause:
    predicate: str
    """In plain form, without a copula."""
    copula: str
    """だ or だった after a noun, and otherwise empty."""
    is_verb: bool
    words: tuple[Morpheme, ...]
    """As the source has them, up to the head. Offsets count from the start of `STAND_IN`."""
    ends_sentence: bool
    because: str | None = None


def _text(words: Sequence[Morpheme]) -> str:
    return "".join(word.surface for word in words)


def _is_being(word: Morpheme) -> bool:
    return word.normal in _BEINGS or PATTERNS["person_ending"].search(word.surface) is not None


def _is_when_or_where(word: Morpheme) -> bool:
    """Whether は or も after this word marks a circumstance (後は, 町では), and not a subject."""
    return (
        word.pos[2] == "副詞可能"
        or word.pos[0] in ("副詞", "動詞")
        or word.pos[1] in ("格助詞", "接続助詞")
        or word.surface == "で"
    )


def _opens_relative_clause(words: Sequence[Morpheme]) -> bool:
    """Whether the first predicate in `words` modifies a noun, as in 「花子が焼いたパン」, or is one of liking."""
    for word, after in pairwise([*words, *words[-1:]]):
        if word.normal in LISTS["feelings"] or (word.pos[5].startswith("連体形") and after.pos[0] == "名詞"):
            return True
        if word.surface == "、" or word.pos[5].startswith("終止形"):
            return False
    return False


def has_other_subject(words: Sequence[Morpheme]) -> bool:
    for index, (before, word) in enumerate(pairwise(words), 2):
        if word.pos[0] == "助詞" and word.surface in ("は", "も") and not _is_when_or_where(before):
            return True
        subject = word.surface == "が" and not (word.pos[1] == "接続助詞" and before.pos[5].startswith("終止形"))
        if subject and not _opens_relative_clause(words[index:]):
            return True
    return False


def _has_argument(words: Sequence[Morpheme]) -> bool:
    return any(word.surface in ("を", "へ") and word.pos[0] == "助詞" for word in words)


def _breaks_without_comma(done: Sequence[Morpheme], rest: Sequence[Morpheme], *, in_article: bool) -> bool:
    """Whether a long run of clauses may be parted here: 「戸を開けて｜外へ出た」, 「花子の父で｜漁師」."""
    if len(done) < 2 or rest[0].pos[0] in ("助詞", "助動詞", "補助記号") or rest[0].pos[1] == "非自立可能":
        return False
    if done[-1].pos[1] != "接続助詞":
        return in_article and done[-1].surface == "で" and done[-2].normal in _BEINGS
    clause = rest[: next((at for at, word in enumerate(rest) if word.surface == "、"), len(rest))]
    long = _has_argument(clause) and rest[0].pos[0] != "動詞" and len(_text([*done, *clause])) > _LONG_CHARS
    parted = _has_argument(done) and (long or any(word.normal in LISTS["reporting"] for word in clause[:2]))
    return parted and not any(word.pos[5].startswith("連体形") for word in clause[:-3])


def _segments(words: Sequence[Morpheme], *, in_article: bool) -> Iterator[tuple[Sequence[Morpheme], Ending | None]]:
    start = 0
    for index, word in enumerate(words):
        done = words[start:index]
        if word.surface == "、" or _breaks_without_comma(done, words[index:], in_article=in_article):
            ending = linking_ending(done)
            if ending and (ending.link != "で" or _is_being(done[-2])):
                yield done, ending
                start = index + (word.surface == "、")
    yield words[start:], final_ending(words[start:])


def _trimmed(words: Sequence[Morpheme]) -> list[Morpheme]:
    """Without the words that only tie a clause to what came before: 「そして」, and the その of 「そのりんご」."""
    kept: list[Morpheme] = []
    for word, after in pairwise(words):
        opens = not kept and (
            word.surface in LISTS["openers"] or word.pos[0] in ("接続詞", "空白") or word.surface == "、"
        )
        stands = after.pos[1:3] == ("普通名詞", "一般") and after.normal not in LISTS["vague"] and not _is_being(after)
        if not opens and not (word.normal in ("其の", "此の") and stands):
            second_topic = word.surface == "は" and kept and kept[-1].pos[2] == "副詞可能"
            kept += (
                []
                if second_topic and after.surface == "、"
                else [word._replace(surface="、") if second_topic else word]
            )
    return [*kept, words[-1]]


def _is_self_contained(words: Sequence[Morpheme]) -> bool:
    text = _text(words)
    if (
        SPEECH in text
        or PATTERNS["just_then"].search(text)
        or text.count("「") != text.count("」")
        or text.count("『") != text.count("』")
    ):
        return False
    if words[0].pos[0] in ("助詞", "助動詞", "接尾辞") or any(
        word.pos[4].startswith(("文語", "助動詞-マス", "助動詞-デス")) for word in words
    ):
        return False
    if words[0].pos[0] == "動詞" and words[0].normal in LISTS["reporting"]:
        return False
    return not any(
        word.pos[0] in ("代名詞", "感動詞") or {word.surface, word.normal} & LISTS["pointers"] for word in words
    )


def _says_something(words: Sequence[Morpheme], ending: Ending) -> bool:
    head = words[-1]
    if ending.kind != "verb" and not is_action_noun(words):
        described = len(words) > 2 and (_is_being(head) or (head.pos[0], head.surface) == ("接尾辞", "人"))
        vague = {head.normal, head.surface} & LISTS["vague"] and not described
        unfinished = ending.kind == "bare" and head.pos[2] == "サ変可能" and not described
        return not (vague or unfinished or head.pos[1] == "助動詞語幹" or head.pos[2] == "副詞可能")
    verbs = [at for at, word in enumerate(words) if word.pos[:2] == ("動詞", "一般") or word.pos[2] == "サ変可能"]
    if verbs and words[verbs[-1]].normal in LISTS["reporting"] and (verbs[1:] or "を" not in _text(words)):
        return False
    tried = any(word.pos[5] == "意志推量形" for word in words[-4:])
    return not tried and head.normal not in LISTS["honorific_verbs"] and any(word.pos[0] == "名詞" for word in words)


def _plain(words: Sequence[Morpheme], ending: Ending, *, in_article: bool) -> tuple[str, str] | None:
    """The predicate and the copula. What happened is put in the past; in an article, what lasts keeps its tense."""
    head, stem = words[-1], _text(words[:-1])
    if ending.kind == "bare" and is_action_noun(words):
        return f"{stem}{head.surface}した", ""
    if ending.kind == "adjective":
        return stem + (head.lemma[:-1] + "かった" if ending.past else head.lemma), ""
    if ending.kind != "verb":
        return stem + head.surface, "だった" if ending.past else "だ"
    lasting = in_article and not ending.past and {head.normal, stem[-2:] + head.lemma} & LISTS["lasting"]
    if head.normal in ("おる", "居る") and stem.endswith(("て", "で")):
        return stem + ("いる" if lasting else "いた"), ""
    form = None if head.lemma == "おる" else head.lemma if lasting else past_of(head)
    return (stem + form, "") if form else None


def _has_object(words: Sequence[Morpheme]) -> bool:
    return any(word.surface == "を" for word in words)


def _clause(words: Sequence[Morpheme], ending: Ending, *, in_article: bool, last: bool) -> Clause | None:
    own = _trimmed(words)
    plain = _plain(own, ending, in_article=in_article) if _is_self_contained(own) else None
    if plain is None or len(plain[0]) > MAX_CHARS or not _says_something(own, ending):
        return None
    return Clause(_SPACE.sub("", plain[0]), plain[1], ending.kind == "verb" or is_action_noun(own), tuple(own), last)


def read_clauses(rest: str, *, particle: str = "は", in_article: bool = False, narrated: bool = False) -> list[Clause]:
    """What `rest`, the words after a subject and its particle, says of that subject.

    `narrated` says that a narrator other than the subject may take the sentence over without naming himself.
    """
    words = [word for word in morphemes(f"{STAND_IN}は{rest.rstrip('。')}") if word.start > len(STAND_IN)]
    segments = list(_segments(words, in_article=in_article))
    # A negation, a wish or a condition further on may reach back over a clause that ends in て.
    hedged = segments[-1][1] is None or any(word.pos[5].startswith(("仮定形", "意志推量形")) for word in words)
    clauses: list[Clause] = []
    before: Sequence[Morpheme] = ()
    because = None
    for index, (segment, ending) in enumerate(segments[: None if particle == "は" else 1]):
        if ending is None or has_other_subject(segment) or any(w.pos[5].startswith("仮定形") for w in segment):
            break
        own, last = segment[: ending.head + 1], index == len(segments) - 1
        # が reaches only as far as the first predicate that is complete: 「太郎が来る前に帰った」.
        closes = any(word.pos[5].startswith(("連体形", "終止形")) for word in own[:-1]) or "てから" in _text(own)
        if particle == "が" and closes:
            break
        if narrated and any(word.pos[1] == "接続助詞" and word.surface in ("が", "から", "と") for word in own):
            break
        # The object of 「箱を持って、棚に置いた」 serves both verbs.
        if joined := not in_article and _has_object(before) and not _has_object(own):
            own = [word for word in words if before[0].start <= word.start <= own[-1].start]
        sure = last or ending.past or ending.kind == "noun" or not hedged
        # In a tale, only a first clause says what its subject is, and a noun need not: 「太郎は洋服だ」.
        describes = ending.kind == "adjective" or own[-1].pos[0] == "形状詞" or _is_being(own[-1])
        fits = in_article or ending.kind == "verb" or (index == 0 and ending.kind != "bare" and describes)
        clause = _clause(own, ending, in_article=in_article, last=last) if sure and fits else None
        if clause:
            if joined and clauses and clauses[-1].words[0].start >= before[0].start:
                clauses.pop()
            clauses.append(replace(clause, because=because))
        because = f"{clause.predicate}{clause.copula}から" if clause and ending.link in ("ので", "から") else None
        before = segment
        # A が that seemed to open a relative clause may be the subject of what follows.
        if (narrated and ending.link) or any(word.surface == "が" and word.pos[1] == "格助詞" for word in segment):
            break
    return clauses
