"""A viewer's own words, in a form that can be said back: their verdict, their news, or their question's predicate."""

import re
from itertools import dropwhile, takewhile

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.persona.composer import stock
from sonna.persona.composer.endings import contracted, plain
from sonna.persona.composer.nouns import is_sayable, nouns
from sonna.search.cues import fold

_AFTER = ("助詞", "助動詞", "補助記号", "記号", "空白")
_LEADS_ON = ("て", "で", "ば", "と", "ながら")
_ENDINGS = tuple(
    (re.compile(f"({dialect})[ねなわよ]?[ぁあー]?[w笑]*$"), standard)
    for dialect, standard in (
        ("(?<=[るたい])(ん?や(ん|ねん|ろ|で)?|ねん|じゃん|でしょ|ん)", ""),
        ("(?<=[一-龥ァ-ヶー])(や(ん|ねん|ろ|で)?|じゃん|でしょ)", "だ"),
        ("(?<=[一-龥ァ-ヶー])やった", "だった"),
        ("てもうた", "ちゃった"),
        ("(?<=すぎ)(ひん|ん|ない)?", "る"),
    )
)
_LEAST_CHARS, _MOST_CHARS, _DEED_CHARS = 5, 24, 16


def verdict_of(text: str) -> str:
    """In the plain present. Empty unless the message ends on one, and neither denies it nor asks it of something."""
    words = morphemes(text := fold(text))
    for at in reversed(range(len(words))):
        word = words[at]
        if (said := _verdict_at(words, at)) is not None:
            rest = text[word.end :]
            denied = stock.sign("negation").search(rest) and not stock.sign("seeks_assent").search(rest)
            return said if is_sayable(said) and not denied and not stock.sign("not_echoed").search(said) else ""
        if (
            word.pos[0] not in _AFTER
            and word.unknown is False
            and not stock.sign("after_verdict").fullmatch(word.normal)
        ):
            break
    return ""


def _verdict_at(words: list[Morpheme], at: int) -> str | None:
    word, before = words[at], words[at - 1] if at else None
    if word.normal in ("過ぎる", "過ぎ") and before and before.pos[0] in ("形容詞", "形状詞", "名詞"):
        whole = _plain(before) if before.pos[0] == "形容詞" else _compound(words, at - 1)
        return whole if before.pos[0] == "形容詞" else f"{whole}すぎる"
    if word.pos[0] == "形容詞" and word.normal != "無い":
        return _plain(word) if word.pos[1] == "一般" or not before or before.pos[1] != "接続助詞" else ""
    if (word.pos[0] == "形状詞" and word.pos[1] == "一般") or (
        word.pos[2] == "形状詞可能" and word.surface == word.normal
    ):
        return (
            ""
            if re.fullmatch("[ぁ-ん]{1,2}", word.surface) or re.fullmatch("[ぁ-ヶ]{1,3}", word.normal)
            else f"{_compound(words, at)}だ"
        )
    if (
        word.normal in ("ない", "無い")
        and before
        and before.pos[0] == "動詞"
        and stock.sign("cannot_help").search(before.lemma)
    ):
        return f"{before.surface}ない"
    return None


def _plain(adjective: Morpheme) -> str:
    return "いい" if adjective.normal == "良い" else adjective.lemma


def _compound(words: list[Morpheme], at: int) -> str:
    """無計画 and 自分勝手 are two words each."""
    before = words[at - 1] if at else None
    joins = before is not None and (before.pos[0] == "接頭辞" or before.normal == "自分")
    return (before.surface if before and joins else "") + words[at].surface


def clause_of(text: str, *, last: bool = False) -> str:
    """The first clause, where a viewer gives their news, or the last, which has their point. In the plain form."""
    *_, sentence = [each for each in _sentences(text) if len(each) >= _LEAST_CHARS][: None if last else 1] or [""]
    clauses = stock.sign("reason").split(sentence)
    words = morphemes((clauses[-1] or clauses[-2]) if last and sentence else clauses[0])
    cuts = [at + 1 for at, word in enumerate(words[:-2]) if _ends_a_clause(word) or (last and word.surface == "、")]
    words = words[max(cuts, default=0) :] if last else words[: min(cuts, default=None)]
    words = list(takewhile(lambda word: not _ends_a_clause(word), dropwhile(_is_an_opening, words)))
    clause = stock.sign("own_relative").sub(lambda kin: kin_form(kin[0]), _statement(words))
    whole = is_sayable(clause, _MOST_CHARS) and not any(map(_is_oneself, words)) and "「" not in text
    return contracted(clause) if whole and len(clause) >= _LEAST_CHARS else ""


def alternatives(text: str) -> list[str]:
    """What a question offers: 海と山ならどっち, 親切?おせっかい?. The first counts only if both are bare nouns."""
    text = fold(text)
    if (found := next(filter(None, (stock.sign(f"either.{n}").search(text) for n in range(3))), None)) is None:
        return []
    second = stock.sign("final_particles").sub("", found[1])
    quotable = is_sayable(second, _DEED_CHARS) and morphemes(second)[0].pos[0] not in _AFTER
    if not quotable or stock.sign("interrogative").search(second) or stock.sign("you").search(second):
        return []
    first = [
        noun for noun, _ in nouns(text) if re.search(f"(^|[はら、]){re.escape(noun)}[とか]、?$", text[: found.start(1)])
    ]
    return sorted([*first[:1], second]) if nouns(second) == [(second, "")] else [second]


def asked_predicate(text: str) -> str:
    """What a question of yes or no puts to her, from its last topic or condition on: 黙っていられる, 住みたい."""
    *_, last = _sentences(stock.sign("asks_if").split(re.split("\\?|(?<=[すん]か)。", fold(text))[0])[0]) or [""]
    words = morphemes(re.sub("たくな(い|いですか)$", "たい", last))
    cuts = [at + 1 for at, word in enumerate(words) if _ends_a_topic(word)]
    deed = _statement(list(dropwhile(_is_an_opening, words[cuts[-1] if cuts else 0 :])))
    return deed if is_sayable(deed, _DEED_CHARS) and not stock.sign("interrogative").search(last) else ""


def kin_form(word: str) -> str:
    """As one speaks of someone else's relative."""
    return next((form for kin, form in stock.named_words("kin").items() if kin in word), word)


def _sentences(text: str) -> list[str]:
    return [_standard(each) for each in re.findall(r"[\w、]+", fold(text))]


def _standard(sentence: str) -> str:
    """With a western dialect's ending, or じゃん, in standard speech."""
    for dialect, standard in _ENDINGS:
        sentence = dialect.sub(standard, sentence)
    return sentence


def _is_oneself(word: Morpheme) -> bool:
    return stock.sign("oneself").fullmatch(word.surface) is not None


def _is_an_opening(word: Morpheme) -> bool:
    return word.pos[0] in ("感動詞", "接続詞", *_AFTER) or _is_oneself(word)


def _ends_a_clause(word: Morpheme) -> bool:
    return word.pos[1] == "接続助詞" and word.normal not in _LEADS_ON


def _ends_a_topic(word: Morpheme) -> bool:
    topic = word.surface in ("は", "、") or (word.pos[0] == "代名詞" and word.normal != "皆")
    return topic or word.pos[5].startswith("仮定形") or _ends_a_clause(word)


def _statement(words: list[Morpheme]) -> str:
    """In the plain form. Empty unless it ends on a predicate, and is in standard speech."""
    text = "".join(word.surface for word in words)
    ended = re.sub("(?<=[てで])い?て$", "いる", stock.sign("final_particles").sub("", text.rstrip("、")))
    dialect = any(word.unknown or re.search("助動詞-(ヤ|ヘン|ジャ|ヒン|ヌ)|文語", word.pos[4]) for word in words)
    if not ended or dialect or stock.sign("not_told").search(ended):
        return ""
    unfinished = ended == text and morphemes(ended)[-1].pos[0] == "名詞"
    return "" if unfinished else plain(ended) or ""
