"""What speakers tell of themselves, and ask to have remembered: their name, their tastes, what they have seen.

A wrong fact is worse than a missed one, since it is said back to them for months.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import yaml

from sonna.japanese.morphemes import homographs, morphemes

Kind = Literal["name", "like", "dislike", "seen"]
Question = Literal["name", "score", "likes", "watched", "me"]

MAX_READ_CHARS = 300

_KANA = re.compile("[ぁ-んー]+|[ァ-ヶー・]+")
_TITLE = re.compile("『([^』]{1,40})』")
_SENTENCE = re.compile(r"[^。!?\n♪…]+[!?]*")
_NOMINAL = ("名詞", "接頭辞", "接尾辞", "空白", "補助記号", "記号")
_TASTES: dict[str, Kind] = {"dislike": "dislike", "favourite": "like", "like": "like"}


class Fact(NamedTuple):
    kind: Kind
    text: str


@cache
def _wordings() -> dict[str, re.Pattern[str]]:
    found: dict[str, re.Pattern[str]] = {}
    for name, text in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")).items():
        found[name] = re.compile(re.sub(r"%(\w+)%", lambda part: f"(?:{found[part[1]].pattern})", text), re.VERBOSE)
    return found


def _find(wording: str, text: str) -> re.Match[str] | None:
    return _wordings()[wording].search(text)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:MAX_READ_CHARS]).strip()[:MAX_READ_CHARS]


def asks_for_a_name(text: str) -> bool:
    """Whether the words ask their hearer's name."""
    return _find("asks_for_a_name", _folded(text)) is not None


def question_in(text: str) -> Question | None:
    """What the speaker asks the hearer to recall of them."""
    text = _folded(text)
    kinds: tuple[Question, ...] = get_args(Question) if _find("question", text) else ()
    found = next((kind for kind in kinds if _find(f"asks.{kind}", text)), None)
    if kinds and found is None and _find("of_a_name", text) and _find("of_mine", text):
        nouns = (word.surface for word in morphemes(text) if word.pos[0] in ("名詞", "代名詞", "連体詞"))
        return "name" if all(map(_wordings()["no_one"].fullmatch, nouns)) else None
    return found


@lru_cache(maxsize=4096)
def facts_in(
    text: str, *, name: str = "", asked: bool = False, title: str | None = None, before: str = ""
) -> tuple[Fact, ...]:
    """`name` is the speaker's so far, which they may have been `asked` for. `title` is known to be in the text.

    `before` is their last message. In talk of favourites, 「ぼくは太郎」 is their pick, and not their name.
    """
    text = _folded(text)
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(text)]
    stated = [sentence.rstrip("!") for sentence in sentences if "?" not in sentence or _find("request", sentence)]
    chooses = _find("choice", _folded(before) + text) is not None
    facts = [Fact("name", found)] if (found := next(_names(text, stated, name, asked, chooses), None)) else []
    for sentence in stated:
        facts += _taste(sentence)
        if _find("has_seen", sentence):
            facts += (Fact("seen", each) for each in _TITLE.findall(sentence) or filter(None, [title]))
    return tuple(facts)


def _names(text: str, sentences: list[str], known: str, asked: bool, chooses: bool) -> Iterator[str]:
    """The surer the wording, the less the word itself must look like a name."""
    corrects = bool(known) and f"{known}じゃな" in text.replace("さんじゃな", "じゃな")
    insists, meets = bool(_find("remember", text)), bool(_find("meeting", text))
    for sentence in sentences:
        for wording in ("my_name_is", "call_me", "i_am_called", "will_do", "so_called"):
            if (found := _find(wording, sentence)) and _may_be_a_name(found["it"]):
                before = text[: text.find(found[0])]
                if _find("I", found[0]) or wording in ("call_me", "will_do") or not _brings_up_someone(before):
                    yield found["it"]
        for wording, applies, loosely in (
            ("i_am", not chooses or insists or meets or asked, insists or meets or asked),
            ("it_is", insists or meets, insists or bool(re.search("はじめまして|初めまして", text))),
            ("bare", asked or corrects, True),
        ):
            word = found["it"] if applies and (found := _find(wording, sentence)) else ""
            if word and _may_be_a_name(word) and _is_a_name(word, loosely=loosely):
                yield word


def _brings_up_someone(text: str) -> bool:
    """After 「犬を飼ってる。」, a name is the dog's."""
    return any(noun.pos[0] == "名詞" and word.pos[0] == "助詞" for noun, word in pairwise(morphemes(text)))


def _may_be_a_name(word: str) -> bool:
    """The dictionary takes a name in kana for a verb, or cuts it into scraps."""
    if _wordings()["no_name"].fullmatch(word) or _find("meeting", word):
        return False
    parts = morphemes(word)
    if _has_an_entry(word) or _find("pet_name", word) or all(part.pos[0] in _NOMINAL for part in parts):
        return True
    other = len(parts) == 1 and parts[0].pos[0] in ("代名詞", "形容詞", "形状詞", "感動詞", "副詞", "連体詞")
    inflected = len(parts) > 1 and parts[0].pos[0] in ("動詞", "形容詞", "形状詞") and len(parts[0].surface) > 2
    return bool(_KANA.fullmatch(word)) and len(word) <= 7 and not (other or inflected or word.endswith("ない"))


def _has_an_entry(word: str) -> bool:
    return any(pos[2] == "人名" for pos in homographs(word))


def _is_a_name(word: str, *, loosely: bool) -> bool:
    """As against 学生, 元気 or 猫派, which fit the same sentences."""
    parts = morphemes(word)
    last = parts[-1]
    if (
        last.pos[0] == "形状詞"
        or "形状詞可能" in last.pos[2]
        or last.pos[2] == "助数詞"
        or last.surface in ("派", "推し", "ファン")
    ):
        return False
    if all(part.pos[2] == "人名" or part.unknown or part.pos[0] == "空白" for part in parts) or _find("pet_name", word):
        return True
    if _KANA.fullmatch(word) or word.isascii():
        loanword = len(parts) == 1 and last.pos[1] == "普通名詞" and re.fullmatch("[ァ-ヶー]{4,}", word)
        return not loanword and (loosely or _has_an_entry(word))
    return loosely and (_has_an_entry(word) or last.pos[2] == "人名")


def _taste(sentence: str) -> list[Fact]:
    for wording, kind in _TASTES.items():
        if found := _find(wording, sentence):
            thing = found["it"].strip("「」『』 ")
            marked = wording == "favourite" or sentence.startswith(("が", "推し", "のこと"), found.end("it"))
            return [Fact(kind, thing)] if thing and _stands_alone(thing, marked=marked) else []
    return []


def _stands_alone(phrase: str, *, marked: bool) -> bool:
    """Whether it is a noun phrase that means the same on another day, and holds nobody else who does the liking.

    A short word in kana is one, whatever the dictionary takes it for, if the words around it have `marked` it so.
    """
    parts = morphemes(phrase)
    if any(part.pos[0] == "代名詞" or (part.pos[0] == "連体詞" and part.surface[0] in "こそあど") for part in parts):
        return False
    if marked and len(phrase) <= 4 and _KANA.fullmatch(phrase):
        return True
    another = any(part.pos[0] == "助詞" and part.surface in ("は", "って", "も") for part in parts)
    nominal = parts[-1].pos[0] in ("名詞", "接尾辞") or parts[-1].pos[1] == "準体助詞"
    return nominal and not another and (marked or parts[-1].pos[2] != "副詞可能")
