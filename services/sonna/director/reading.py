"""Reads a message's features: by its words and its morphemes, and against what its viewer last heard."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import cast

from sonna.director.formulas import lexicon, split
from sonna.events.messages import Features, Mark, ReactionKind
from sonna.japanese.morphemes import Morpheme, morphemes

MAX_WORDS = 8
MAX_READ_CHARS = 400
"""Of a longer message, the beginning and the end are read."""
MAX_CORRECTION_CHARS = 24
"""An implied correction is short."""
MAX_RESTATING_WORDS = 7

_DIGITS = "〇一二三四五六七八九"


def read(text: str, exchanges: Sequence[tuple[str, str]] = ()) -> Features:
    """`exchanges` are the viewer's earlier words, each with the answer that was heard, oldest first."""
    if len(text) > MAX_READ_CHARS:
        text = f"{text[: MAX_READ_CHARS // 2]} {text[-MAX_READ_CHARS // 2 :]}"
    whole, matter, features = _read_alone(text)
    if not exchanges:
        return features
    marks = (*features.marks, "follows", *_against(whole, matter, _tokens(matter), exchanges))
    return features.model_copy(update={"marks": marks})


@lru_cache(maxsize=4096)
def _read_alone(text: str) -> tuple[str, str, Features]:
    """The folded text, its matter, and the features that it has whoever wrote it. A crowd repeats itself."""
    whole = unicodedata.normalize("NFKC", text).lower().strip()
    matter, kinds = split(text)
    reactions = [cast(ReactionKind, kind) for kind in kinds if kind != "greeting"]
    tokens = _tokens(matter)
    marks: list[Mark] = ["greets"] if "greeting" in kinds else []
    if has("doubt", whole) and not has("recalling", whole):
        marks.append("doubts")
    if matter:
        marks += ["matter", *_of_itself(whole, matter, tokens)]
    features = Features(
        marks=tuple(marks),
        reaction=reactions[0] if reactions else None,
        words=tuple(dict.fromkeys(token.surface for token in tokens if _is_noun(token)))[:MAX_WORDS],
        doubt_number=_doubt_number(whole),
    )
    return whole, matter, features


def _of_itself(whole: str, matter: str, tokens: Sequence[Morpheme]) -> Iterator[Mark]:
    asks, personal = _asks(matter, tokens), has("own_life", matter)
    own = personal or not (has("fiction", matter) or any(_is_name(token) for token in tokens))
    # A trouble is told, or is told and then asked about. 「不安になる？」 and 「つらいですね」 are about someone else.
    told = (not asks or personal or "。" in matter) and not has("agreeing_end", matter)
    found: dict[Mark, bool] = {
        "asks": asks,
        "asks_why": asks and has("why", matter),
        "seeks_advice": own and has("advice", matter),
        "troubled": own and told and _is_troubled(matter, personal=personal),
        "newcomer": has("newcomer", matter),
        "denies": has("denial", whole),
        "fragment": _is_fragment(tokens),
    }
    return (mark for mark, holds in found.items() if holds)


def _is_troubled(matter: str, *, personal: bool) -> bool:
    return has("trouble", matter) or (personal and has("own_trouble", matter))


def _asks(matter: str, tokens: Sequence[Morpheme]) -> bool:
    if "?" in matter or has("request", matter) or has("newcomer", matter):
        return True
    clauses = [clause.rstrip("ー〜~!") for clause in matter.split("。")]
    if has("asking_end", clauses[-1]) and not has("musing_end", clauses[-1]):
        return True
    for clause in clauses:
        if has("wh", clause) and (has("asking_end", clause) or not has("telling", clause)):
            return True
    after_a_predicate = len(tokens) > 1 and tokens[-2].pos[0] in ("動詞", "形容詞", "助動詞")
    return after_a_predicate and tokens[-1].surface in ("の", "ん") and tokens[-1].pos[1] in ("終助詞", "準体助詞")


def _against(
    whole: str, matter: str, tokens: Sequence[Morpheme], exchanges: Sequence[tuple[str, str]]
) -> Iterator[Mark]:
    earlier, last = (unicodedata.normalize("NFKC", text) for text in exchanges[-1])
    sentences = re.split("(?<=[。!?])", last)
    question = next((each for each in sentences if each.endswith("?") and not has("presuming", each)), "")
    was_asked = has("wh", question) or "それとも" in question
    if was_asked:
        yield "was_asked"
    if not matter or len(matter) > 2 * MAX_CORRECTION_CHARS or has("agreeing", whole):
        return
    statement = matter.rstrip("!ー〜")
    specifying = has("specifying", statement)
    if has("agreeing_end", statement) and not specifying:
        return
    if has("objection", whole) or (has("refusal", whole) and not question):
        yield "objects"
    if len(matter) > MAX_CORRECTION_CHARS or has("moving_on", matter):
        return
    if any(token.surface == "も" and token.pos[0] == "助詞" for token in tokens):
        return
    novel = [token for token in tokens if _is_noun(token) and token.surface not in last]
    if specifying or (novel and _replaces_a_guess(statement, tokens, earlier, last)):
        yield "specifies"
    # What follows an open question answers it, unless the question itself took the wrong thing for granted.
    heard = [question] if was_asked else [answer for _, answer in exchanges]
    if any(_contrasts(matter, answer) and _restates(tokens, answer, latest=answer == heard[-1]) for answer in heard):
        yield "contrasts"
    if not question and (_negates(tokens, last) or has("not_yet", statement)):
        yield "negates"


def _restates(tokens: Sequence[Morpheme], heard: str, *, latest: bool) -> bool:
    """It is a bare noun, says the character's own verb again, or is brief and brings up no subject of its own."""
    brief = len(tokens) <= MAX_RESTATING_WORDS and not any(token.surface in ("は", "が") for token in tokens)
    return _is_nominal(tokens) or _echoes(tokens, heard) or (latest and brief)


def _replaces_a_guess(statement: str, tokens: Sequence[Morpheme], earlier: str, last: str) -> bool:
    """「ギターです」, where the character spoke of a thing that the viewer had never named."""
    if "。" in statement or not _is_fragment(tokens) or not has("copula", statement) or has("open_offer", last):
        return False
    if any(token.pos[2] in ("形状詞可能", "サ変形状詞可能") or token.pos[0] == "形状詞" for token in tokens):
        return False
    return any(_is_noun(token) and token.surface not in earlier for token in _tokens(last))


def _contrasts(matter: str, heard: str) -> bool:
    """The message names one of a kind where the character named only others."""
    mine, theirs = _slots(matter), _slots(unicodedata.normalize("NFKC", heard))
    return bool({kind for kind, _ in mine - theirs} & {kind for kind, _ in theirs - mine})


@lru_cache(maxsize=1024)
def _slots(text: str) -> frozenset[tuple[str, str]]:
    tokens = _tokens(text)
    slots = {slot for token in tokens if (slot := _slot(token))}
    for number, unit in pairwise(tokens):
        if number.pos[1] == "数詞" and unit.pos[0] in ("名詞", "接尾辞"):
            slots.add((f"count of {unit.normal}", number.normal))
    return frozenset(slots)


def _slot(token: Morpheme) -> tuple[str, str] | None:
    if token.pos[2] == "地名":
        return "place", token.normal
    stem = re.sub("(?:い|色|日|生|校|の子|さん|ちゃん|側)$", "", token.lemma)
    return next(filter(None, (_kinds().get(form) for form in (token.surface, token.lemma, token.normal, stem))), None)


def _negates(tokens: Sequence[Morpheme], heard: str) -> bool:
    """「まだ行ってないです」 after 「行ってきたんだね」."""
    return any(token.normal in ("ない", "無い", "ず") for token in tokens[-4:]) and _echoes(tokens, heard)


def _echoes(tokens: Sequence[Morpheme], heard: str) -> bool:
    theirs = content_words(heard)
    return any(token.normal in theirs for token in tokens if _is_content(token))


def _is_nominal(tokens: Sequence[Morpheme]) -> bool:
    """It ends in a noun or in 「〜のです」, not in a verb or an adjective of its own."""
    head = next((token for token in reversed(tokens) if token.pos[0] not in ("助詞", "助動詞", "補助記号")), None)
    return head is not None and head.pos[0] in ("名詞", "接尾辞", "代名詞")


def _is_fragment(tokens: Sequence[Morpheme]) -> bool:
    verbs = any(token.pos[0] == "動詞" or token.surface in ("は", "が", "も") for token in tokens)
    return len(tokens) <= 8 and not verbs and _is_nominal(tokens)


def _is_noun(token: Morpheme) -> bool:
    return token.pos[0] == "名詞" and token.normal not in ("こと", "事", "物", "方", "話", "所", "今日", "最近", "皆")


def _is_content(token: Morpheme) -> bool:
    return _is_noun(token) or (
        token.pos[0] in ("動詞", "形容詞", "形状詞") and token.normal not in ("為る", "居る", "有る", "無い")
    )


def content_words(text: str) -> set[str]:
    return {token.normal for token in _tokens(text) if _is_content(token)}


def _is_name(token: Morpheme) -> bool:
    return token.pos[2] == "人名" or (token.unknown and token.pos[0] == "名詞")


def _doubt_number(whole: str) -> int | None:
    if not (found := _patterns()["doubt_game"].match(whole)):
        return None
    number = found[1] or found[2] or "0"
    if number.isdecimal():
        return int(number)
    tens, ten, ones = number.rpartition("十")
    return (_DIGITS.find(tens[-1]) if tens else len(ten)) * 10 + (_DIGITS.find(ones[-1]) if ones else 0)


@lru_cache(maxsize=1024)
def _tokens(text: str) -> tuple[Morpheme, ...]:
    return tuple(token for token in morphemes(text) if token.pos[0] not in ("補助記号", "空白")) if text else ()


def has(pattern: str, text: str) -> bool:
    return _patterns()[pattern].search(text) is not None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in lexicon()["patterns"].items()}


@cache
def _kinds() -> dict[str, tuple[str, str]]:
    return {word: (kind, row) for kind, rows in lexicon()["kinds"].items() for row in rows for word in row.split("|")}
