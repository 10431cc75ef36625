"""Reads how a clause ends, and gives that ending in plain form. Only affirmative statements are read."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sonna.japanese.morphemes import Morpheme
from sonna.works.importers.words import LISTS

_PAST_OF_GODAN = {"く": "いた", "ぐ": "いだ", "す": "した", "ぬ": "んだ", "ぶ": "んだ", "む": "んだ"}
_VOICES = ("れる", "られる", "せる", "させる")
_LINKS = ("が", "ので", "から", "けれど", "けれども", "と", "し")
_CASES = ("を", "に", "と", "へ")


class Ending(NamedTuple):
    kind: Literal["verb", "noun", "bare", "adjective"]
    """A `bare` ending is a noun with no copula, as lists and articles write."""
    head: int
    """The index of the last word that stays, in some form."""
    past: bool | None
    """None where the clause takes its tense from the end of its sentence."""
    link: str = ""


def past_of(verb: Morpheme) -> str | None:
    lemma, kind = verb.lemma, verb.pos[4]
    if kind.startswith("五段"):
        if lemma.endswith(("行く", "いく", "ゆく")):
            return re.sub("ゆ$", "い", lemma[:-1]) + "った"
        return lemma[:-1] + ("うた" if lemma.endswith(("問う", "乞う")) else _PAST_OF_GODAN.get(lemma[-1], "った"))
    if kind == "サ行変格":
        return lemma[:-2] + ("じた" if lemma.endswith("ずる") else "した")
    if kind == "カ行変格":
        return "来た" if lemma == "来る" else "きた"
    return lemma[:-1] + "た" if "一段" in kind[:3] or lemma in _VOICES else None


def _is_verb(word: Morpheme) -> bool:
    return (
        word.pos[0] == "動詞"
        or word.pos[:2] == ("接尾辞", "動詞的")
        or (word.pos[0] == "助動詞" and word.lemma in _VOICES)
    )


def _is_noun(word: Morpheme) -> bool:
    return word.pos[0] in ("名詞", "形状詞") or word.pos[:2] in (("接尾辞", "名詞的"), ("接尾辞", "形状詞的"))


def _finite(words: Sequence[Morpheme], end: int) -> Ending | None:
    """The ending of `words[:end]`, which could end a sentence."""
    at = end - 1
    if at < 0 or not words[at].pos[5].startswith(("終止形", "連体形")):
        return None
    past = words[at].pos[4] == "助動詞-タ"
    at -= past
    at -= at > 0 and words[at].lemma == "ます"
    if at < 0:
        return None
    at -= at > 1 and words[at].lemma == "ある" and words[at - 1].surface == "で"
    word = words[at]
    if at > 0 and (word.lemma in ("だ", "です") or word.surface == "で"):
        if words[at - 1].pos[1] == "準体助詞":
            return _finite(words, at - 1)
        return Ending("noun", at - 1, past) if _is_noun(words[at - 1]) else None
    if word.pos[0] == "形容詞" and word.normal != "無い":
        return Ending("adjective", at, past)
    return Ending("verb", at, past) if _is_verb(word) else None


def final_ending(words: Sequence[Morpheme]) -> Ending | None:
    if words and _is_noun(words[-1]):
        return Ending("bare", len(words) - 1, None)
    return _finite(words, len(words))


def linking_ending(words: Sequence[Morpheme]) -> Ending | None:
    """The ending of words that stand before a comma, if they make a clause: 渡って, 渡り, 渡ったが, 漁師で."""
    if len(words) < 2:
        return None
    for size in (1, 2):
        link = "".join(word.surface for word in words[-size:])
        if link in _LINKS and (ending := _finite(words, len(words) - size)):
            return ending._replace(link=link, past=ending.past or None)
    at = len(words) - 1
    if words[at].surface == "で" and _is_noun(words[at - 1]):
        return Ending("noun", at - 1, None, "で")
    if words[at].surface == "あり" and words[at - 1].surface == "で" and at > 1 and _is_noun(words[at - 2]):
        return Ending("noun", at - 2, None, "であり")
    if is_action_noun(words):
        return Ending("bare", at, None)
    at -= words[at].pos[1] == "接続助詞" and words[at].surface in ("て", "で")
    if not _is_verb(words[at]) or not words[at].pos[5].startswith("連用形"):
        return None
    particle = at > 0 and words[at - 1].surface + words[at].lemma in LISTS["compound_particles"]
    adverbial = words[at].normal in LISTS["adverbial_verbs"]
    return None if particle or adverbial else Ending("verb", at, None)


def is_action_noun(words: Sequence[Morpheme]) -> bool:
    """Whether the words end as 「町に到着」 does, with the する left out."""
    return len(words) > 1 and words[-1].pos[2] == "サ変可能" and words[-2].surface in _CASES
