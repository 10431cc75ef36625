"""What a message says of how far the viewer has come, read clause by clause. It knows no work."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sonna.director.limits.words import classes, has, pattern, without
from sonna.japanese.morphemes import Morpheme, morphemes

Kind = Literal["seen", "amid", "unseen", "finished", "withheld", "secret", "allowed", "other"]
Force = Literal["plain", "likely", "possible", "loose"]

MAX_CLAUSE_CHARS = 120
"""Of a longer clause the end is read, where its predicate is."""
_SENTENCE = re.compile(r"[^。!?\n…♪]+[。!?\n…♪]*")
_JOINING = ("けど", "けれど", "けれども", "から", "が", "し", "のに")
_LEADS_ON = re.compile(r"(?:[はがをにともの]|(?<!ない)(?<![んの])(?<!ま)で|て|今|いま|まだ|[0-9])$")


@dataclass(frozen=True, slots=True)
class Statement:
    kind: Kind
    """The viewer has `seen` as far as a place, is `amid` it, has it still `unseen`, or has `finished`; wants something
    `withheld`, wants all spoilers kept `secret`, or has `allowed` them."""
    words: str = ""
    """Those that name the place, with whatever stands before them in the clause."""
    force: Force = "plain"
    """It is `plain`ly about the viewer's progress; `likely` so, if its words name a place; only `possible`, as in
    「山賊のところ」; or a `loose` reading of a clause that no rule fits, which can only tighten a limit."""
    hedged: bool = False
    reads: bool = False
    """Its verb is one of reading, which a character of the story seldom does."""
    asks: bool = False
    stops: bool = False
    """Its verb says that the viewer got no further."""
    clause: str = ""


def statements(text: str) -> list[Statement]:
    """One for each clause."""
    found: list[Statement] = []
    for sentence in _SENTENCE.findall(re.sub("(?<![0-9])[〜~]+", " ", unicodedata.normalize("NFKC", text))):
        clauses = list(_clauses(sentence.rstrip("。!?\n…♪ ")))
        for number, clause in enumerate(clauses, 1):
            end, question = clause[-MAX_CLAUSE_CHARS:], "?" in sentence and number == len(clauses)
            found += [replace(each, clause=end) for each in _read(end, question=question)]
    return found


def _clauses(sentence: str) -> Iterator[str]:
    """Cut after a conjunctive particle, and at a comma unless the words before it lead on to those after."""
    start, tokens = 0, morphemes(sentence)
    for before, token in zip([None, *tokens], tokens, strict=False):
        joins = token.pos[1] == "接続助詞" and token.surface in _JOINING
        because = token.surface == "で" and before is not None and before.pos[1] == "準体助詞"
        pauses = token.pos[1] == "読点" or token.pos[0] == "空白" or token.surface == ","
        if token.surface == "から" and before and before.pos[1] == "接続助詞":
            continue
        if because and sentence[token.end :].startswith(("は", "も")):
            continue
        if joins or because or (pauses and not _LEADS_ON.search(sentence[start : token.start])):
            if clause := sentence[start : token.end].strip("、, "):
                yield clause
            start = token.end
    if clause := sentence[start:].strip("、, "):
        yield clause


def _read(clause: str, *, question: bool) -> list[Statement]:
    if has("forgotten", clause):
        return [Statement("amid")]
    tokens = [token for token in morphemes(clause) if token.pos[0] not in ("補助記号", "空白")]
    for at, token in enumerate(tokens):
        if token.normal in classes("verbs") and (told := _of_viewing(clause, tokens[at:], question=question)):
            statement, rest = told
            return [statement, *(_read(rest, question=question) if rest else ())]
    if wish := _wish(clause):
        return [Statement("other", asks=True)] if question and wish[0].kind == "allowed" else wish
    musing = question and has("hedge", clause[-3:]) and not re.search("何|なん[話章]|どこ|いつ|誰", clause)
    if (question and not musing) or (has("asks", clause) and not re.search("ん(?:だ|です)よね$|っけ$", clause)):
        return [Statement("other", asks=True)]
    said = _verbless(clause)
    if has("spoiler", clause) or has("request", clause[len(said.words) :]):
        return [replace(said, force="loose") if "まで" in said.words else Statement("other", asks=True)]
    return [said]


def _of_viewing(clause: str, tokens: Sequence[Morpheme], *, question: bool) -> tuple[Statement, str] | None:
    """The statement whose verb is the first of `tokens`, and what follows its predicate in the clause."""
    verb, chain = tokens[0], _predicate(tokens)
    words, rest = clause[: verb.start], clause[chain[-1].end :].strip("、, ")
    kinds = [classes("verbs")[verb.normal], *(classes("auxiliaries").get(token.normal) for token in chain[1:])]
    ending = clause[verb.start : chain[-1].end]
    goes_on = any(token.start >= chain[-1].end and token.surface.strip("w笑") for token in tokens)
    joined = ending.endswith(("て", "で", "ず")) and not has("urging", rest) and chain[-1].normal != "って"
    joined = joined and (len(chain) > 2 or any(has(name, words) for name in ("bounding", "whole", "midway")))
    if goes_on and not (joined or (has("own_noun", rest) and has("bounding", words) and not has("whole", words))):
        return None
    of_the_listener = question or (has("to_the_listener", ending) and not has("numbered", words))
    if not goes_on and of_the_listener and not ending.endswith(("かな", "かも")):
        return None
    if has("again", words) or (has("habit", words) and not has("bounding", words)) or any(map(_is_unreal, chain)):
        return None
    past = verb.pos[0] == "名詞" or any(token.normal == "た" for token in chain)
    past = past or (goes_on and re.search("[ただ]|[てで]い?[るま]", rest) is not None)
    negative = (kinds.count("negative") + verb.normal.startswith("未")) % 2 == 1
    if negative and "しか" in words:
        negative, past = False, True
    if verb.normal == "知る" and not (has("bounding", words) or has("whole", words) or (negative and not past)):
        return None
    if negative and ending.endswith("ないで"):
        return None
    kind, force = _kind(words, kinds, past=past, negative=negative, never="事" in (each.normal for each in chain))
    if kind == "other":
        return None
    force = "plain" if verb.normal.startswith("未") else force
    force = "likely" if verb.normal == "知る" and negative else force
    force = "loose" if has("second_hand", words) and kind != "unseen" else force
    statement = Statement(kind, words, force, has("hedge", words + ending), reads="読" in verb.normal)
    return statement, rest if goes_on else ""


def _predicate(tokens: Sequence[Morpheme]) -> Sequence[Morpheme]:
    """A verb with its auxiliaries and particles."""
    for at, token in enumerate(tokens[1:], 1):
        grammatical = token.pos[0] == "助動詞" or token.pos[1] in ("接続助詞", "終助詞", "準体助詞")
        if not (grammatical or token.normal in classes("auxiliaries")):
            return tokens[:at]
    return tokens


def _is_unreal(token: Morpheme) -> bool:
    """A wish, a condition, an order or hearsay."""
    return token.normal in ("たい", "らしい", "ば", "させる") or token.pos[5].startswith(
        ("仮定形", "意志推量形", "命令形")
    )


def _kind(words: str, kinds: Sequence[str | None], *, past: bool, negative: bool, never: bool) -> tuple[Kind, Force]:
    bounded, under_way = re.search("まで|しか|だけ", words) is not None, "progressive" in kinds or "continuing" in kinds
    if negative:
        if "completing" in kinds or has("whole", words):
            return "amid", "plain"
        return "unseen", "plain" if re.search("まだ|全然|一度も", words) or (never and not words) else "likely"
    if not (past or under_way):
        return ("unseen", "plain") if has("next", words) else ("other", "possible")
    if "completing" in kinds or has("whole", words):
        return "finished", "plain"
    if bounded:
        return "seen", "plain"
    if under_way:
        return "amid", "plain" if "continuing" in kinds or any(
            has(name, words) for name in ("midway", "now", "spot")
        ) else "likely"
    return "seen", "likely"


def _wish(clause: str) -> list[Statement]:
    """That something be kept back, or that nothing need be."""
    if spoiler := pattern("spoiler").search(clause):
        before, after = clause[: spoiler.start()], clause[spoiler.end() :]
        if has("forbids", after) and not has("unconcerned", after):
            asks = re.search("範囲|程度|ように|[なし無し抜き]で", after) is not None and has("asks", after)
            return [*_bounds(before), Statement("secret", asks=asks)]
        if has("permits", after) or has("unconcerned", after):
            bounded = _bounds(before)
            return bounded or [Statement("allowed" if not without(before, "filler").strip("はも、") else "other")]
        return _bounds(after.lstrip("はも")) if "まで" in after and not has("asks", after) else []
    if withheld := pattern("withholds").search(clause):
        return [Statement("withheld", clause[: withheld.start()])]
    return []


def _bounds(words: str) -> list[Statement]:
    """What stands before 「ネタバレ」 may say from where on."""
    if not without(words, "filler").strip("はものでを、 "):
        return []
    if "まで" in words:
        return [Statement("seen", words[: words.rindex("まで") + 2])]
    return [Statement("amid" if has("midway", words) else "withheld", words, "likely")]


def _verbless(clause: str) -> Statement:
    hedged, words = has("hedge", clause), without(clause, "copula")
    # The copula's で and だ are also the last letters of まで and まだ.
    words += clause[len(words)] if clause[len(words) - 1 :].startswith(("まで", "まだ")) and words else ""
    if (cleft := pattern("cleft").match(words)) and not has("judging", words):
        under_way = re.search("[てで]い?るの", cleft[0]) and not has("bounding", words)
        return Statement("amid" if under_way else "seen", words[cleft.end() :], "likely", hedged, stops=True)
    if left_over := pattern("left_over").search(words):
        return Statement("unseen", words[: left_over.start()], "likely")
    if reached := pattern("reached").search(words) or pattern("reached").search(clause):
        undone = re.search("ない|ません", reached[0]) and "しか" not in reached[0]
        # Whoever gave up at a part did so within it, unless it is as short as an episode.
        gave_up = reached[0].startswith("で") and (not words[: reached.start()].endswith("話") or "寝" in reached[0])
        inside = has("midway", words) or words[: reached.start()].endswith("に") or gave_up
        kind: Kind = "unseen" if undone else "amid" if inside else "seen"
        return Statement(kind, words[: reached.start()], "likely", hedged, stops=True)
    if words.endswith("まだ") or ("まだ" in words and has("appears", words) and words.endswith(("ない", "ません"))):
        return Statement("unseen", words, "likely")
    if re.search("まで(?:くらい|ぐらい)?$", words):
        return Statement("seen", words, "likely", hedged)
    if "まで" in words and not has("judging", words) and not has("again", words):
        return Statement("seen", words[: words.index("まで") + 2], "loose", hedged)
    if has("somewhere", words):
        return Statement("amid", "途中", "loose")
    last = next((token for token in reversed(morphemes(words)) if token.pos[0] != "補助記号"), None)
    if last is None or not (last.pos[0] in ("名詞", "接尾辞") or last.pos[1] == "副助詞"):
        return Statement("other", clause)
    if has("next", words) and (has("numbered", words) or "次" not in words):
        return Statement("unseen", words, "likely")
    if (
        has("now", words)
        or words.endswith(("途中", "とちゅう"))
        or re.search("[編期章話]の(?:序盤|中盤|終盤|前半|後半|半分|真ん中)", words)
    ):
        return Statement("amid", words, "likely", hedged)
    return Statement("seen", words, "possible", hedged)
