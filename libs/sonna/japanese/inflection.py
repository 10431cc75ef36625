"""Inflecting the end of a sentence: a verb's forms, an ending after the plain form, and です・ます."""

import re
from functools import lru_cache

from sonna.japanese.morphemes import Morpheme, morphemes

_U, _I, _A = "うくぐすつぬぶむる", "いきぎしちにびみり", "わかがさたなばまら"
_PAST = dict(zip(_U, ("った", "いた", "いだ", "した", "った", "んだ", "んだ", "んだ", "った"), strict=True))
_COPULA = re.compile("だ|ダ|じゃ|や|で.|デ.|ざま|ザマ|[っッ][すス]|かしら|さ$")
_AFTER_A_VERB = tuple(
    (re.compile(copula), fitted)
    for copula, fitted in (("^だ(?=.)", ""), ("^や(?=ねん)", ""), ("^(?=だ|や)", "ん"), ("^(?=じゃ(?!ん)|です)", "の"))
)
_TAIL = re.compile(r"(よね|けどね|からね|かもね|かな|かも|けど|から|しね|なあ|よ|ね|な|)([、。！？…]*)$")
CLAUSE_END = re.compile(r"(?:(?<=[だたよる]ね、|[だたい]よ、)|(?<=うんだ、|かった、))(?!$)")
_SET_PHRASES = (
    ("ううん", "いえ"),
    ("うん", "はい"),
    ("ごめんね", "すみません"),
    ("ごめん", "すみません"),
    ("ありがとう", "ありがとうございます"),
    ("おめでとう", "おめでとうございます"),
    ("おはよう", "おはようございます"),
    ("おやすみ", "おやすみなさい"),
    ("おつかれさま", "おつかれさまです"),
    ("いらっしゃい", "いらっしゃいませ"),
    ("よろしく", "よろしくお願いします"),
    ("そっか", "そうですか"),
    ("でしょ", "でしょう"),
)
_ALREADY_POLITE = re.compile(
    r"(です|ます|ません|でした|ました|でしょう|ください|なさい|ませ|ですか|なるほど|ようこそ)$"
)


def inflect(verb: Morpheme, form: str) -> str:
    """The verb's `stem` (before ます), its `past`, or its `negative` stem (before ない)."""
    lemma, kind = verb.lemma, verb.pos[4]
    if kind.startswith("五段"):
        row = _U.index(lemma[-1])
        if form == "past":
            return lemma[:-1] + ("った" if lemma.endswith(("行く", "いく", "ゆく")) else _PAST[lemma[-1]])
        return lemma[:-1] + (_I if form == "stem" else _A)[row]
    if kind == "サ行変格":
        stem = lemma[:-2] + ("じ" if lemma.endswith("ずる") else "し")
    elif kind == "カ行変格" and lemma.endswith("くる"):
        stem = lemma[:-2] + ("こ" if form == "negative" else "き")
    else:
        stem = lemma[:-1]
    return stem + "た" if form == "past" else stem


def is_verb(word: Morpheme) -> bool:
    return word.pos[4].startswith(("五段", "上一段", "下一段", "サ行変格", "カ行変格", "助動詞-レル")) and (
        word.lemma[-1] in _U
    )


def ends_in_copula(text: str) -> bool:
    # The だ of 飛んだ and 泳いだ is the past tense, and the dictionary takes that of おじいさんだ for one too.
    if not text.endswith("だ"):
        return False
    before = morphemes(text[:-1], "A")[-2:]
    is_honorific = [word.pos[0] for word in before] == ["名詞", "接尾辞"]
    return is_honorific or morphemes(text, "A")[-1].pos[4] != "助動詞-タ"


def with_ending(statement: str, ending: str) -> str:
    """A plain-form statement with an ending: a particle (よ, にゃ), の or ん and a copula (のじゃ), or a copula (だぜ).

    An ending is fitted to what it follows: 漁師だ and 走った take だぜ as 漁師だぜ and 走ったぜ.
    """
    ending = re.sub("^ます", "です", re.sub("^な(?=[のん])", "", ending))
    if ends_in_copula(statement):
        if ending.startswith(("の", "ん")):
            return f"{statement[:-1]}な{ending}"
        return statement[:-1] + ending if _COPULA.match(ending) else statement + ending
    for copula, fitted in _AFTER_A_VERB:
        if copula.match(ending):
            return statement + copula.sub(fitted, ending)
    return statement + ending


def _polite_predicate(body: str) -> str:
    if _ALREADY_POLITE.search(body) or not body:
        return body
    if body.endswith("だった"):
        return body[:-3] + "でした"
    if body.endswith("だろう"):
        return body[:-3] + "でしょう"
    if ends_in_copula(body):
        return body[:-1] + "です"
    *before, last = morphemes(body, "A")
    if last.pos[4] == "助動詞-タ" and before and is_verb(before[-1]):
        return body[: before[-1].start] + inflect(before[-1], "stem") + "ました"
    if last.surface == "ない" and last.pos[0] == "助動詞" and before and is_verb(before[-1]):
        return body[: before[-1].start] + inflect(before[-1], "stem") + "ません"
    if is_verb(last):
        stem = body[: last.start] + inflect(last, "stem")
        if last.pos[5].startswith("連用形"):
            return body + "です"
        return stem + ("ましょう" if last.pos[5] == "意志推量形" else "ます")
    if last.surface in ("て", "で") and last.pos[1] == "接続助詞":
        return body + "ください"
    return body if last.pos[0] == "感動詞" else body + "です"


@lru_cache(maxsize=4096)
def polite(sentence: str) -> str:
    """One casual sentence in です・ます."""
    for casual, formal in _SET_PHRASES:
        sentence = re.sub(rf"(?:(?<![^、]){casual}(?=[、。！？])|{casual}(?=[。！]))", formal, sentence)
    return "".join(map(_polite_clause, CLAUSE_END.split(sentence.replace("ありがとう、", "ありがとうございます、"))))


def _polite_clause(sentence: str) -> str:
    tail = _TAIL.search(sentence)
    assert tail is not None
    body, particle, mark = sentence[: tail.start()], tail[1], tail[2]
    asks = "か" if "？" in mark and not particle else ""
    if particle.startswith("かも"):
        return f"{body}かもしれません{particle[2:]}{mark}"
    if not particle and re.search(r"[るたいなだうくすむつ]の$", body):
        return f"{body[:-1]}んです{asks}{mark}"
    particle = {"かな": "かね", "な": "ね", "なあ": "ね"}.get(particle, particle)
    formal = _polite_predicate(body)
    return f"{formal}{'' if formal.endswith('か') else asks}{particle}{mark}"
