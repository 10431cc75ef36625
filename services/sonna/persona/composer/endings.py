"""Sentence endings: from a source's style to the plain form, and from there to a speaker's. The rest stays as it is."""

import re
from functools import lru_cache

from sonna.japanese.morphemes import Morpheme, morphemes

_U, _I, _A = "うくぐすつぬぶむる", "いきぎしちにびみり", "わかがさたなばまら"
_PAST = dict(zip(_U, ("った", "いた", "いだ", "した", "った", "んだ", "んだ", "んだ", "った"), strict=True))
_WRITTEN = (
    (re.compile(r"(?<![もそこあど])な[のん](だ|である|です|だった|であった|でした)$"), "だ"),
    (re.compile(r"(?<=[たるいだうくすつむぶ])[のん](だ|である|です|だった|であった|でした)$"), ""),
    (re.compile(r"(?<!ん)(であった|でした|でありました)$"), "だった"),
    (re.compile(r"(?<=[いた])です$"), ""),
    (re.compile(r"(である|です|であります)$"), "だ"),
    (re.compile(r"では(な|無)(い|かった)$"), r"じゃな\2"),
)
_MASU = re.compile(r"(ませんでした|ました|ません|ます)$")
_JOINT = re.compile(r"(?<=[たるいだすうくつむ])(が|ので|から|けれども?|けど|し|ため|ものの)$")
_COMPOUND_PARTICLE = re.compile(r"に(より|対し|関し|つき|あたり|わたり|加え|比べ)$|を(はじめ|除き|含め|通し|めぐり)$")
_TAIL = re.compile(r"(よね|けどね|からね|かもね|かな|かも|けど|から|しね|なあ|よ|ね|な|)([、。！？…]*)$")
_CLAUSE_END = re.compile(r"(?:(?<=[だたよる]ね、|[だたい]よ、)|(?<=うんだ、|かった、))(?!$)")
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


def _inflect(verb: Morpheme, form: str) -> str:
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


def _is_verb(word: Morpheme) -> bool:
    return word.pos[4].startswith(("五段", "上一段", "下一段", "サ行変格", "カ行変格", "助動詞-レル")) and (
        word.lemma[-1] in _U
    )


def _without_masu(text: str) -> str | None:
    if not (masu := _MASU.search(text)):
        return text
    verb = next((word for word in morphemes(text, "A") if word.end == masu.start()), None)
    if verb is None or not _is_verb(verb):
        return None
    head = text[: verb.start]
    if masu[0] == "ます":
        return head + verb.lemma
    if masu[0] == "ました":
        return head + _inflect(verb, "past")
    stem = "" if verb.normal == "有る" else _inflect(verb, "negative")
    return head + stem + ("ない" if masu[0] == "ません" else "なかった")


@lru_cache(maxsize=4096)
def plain(sentence: str) -> str | None:
    """The statement in the plain form, without its full stop. None if it does not end as a statement does."""
    text = sentence.strip().rstrip("。．.！! 　")
    for written, spoken in _WRITTEN:
        text = written.sub(spoken, text)
    if not (bare := _without_masu(text)):
        return None
    last = morphemes(bare, "A")[-1]
    if last.pos[0] in ("名詞", "形状詞", "代名詞", "接尾辞") and last.pos[4] == "*":
        return bare + "だ"
    if bare[-1] in "」』）)":
        return bare + "だ"
    if last.surface == "ぬ" and last.pos[0] == "助動詞":
        return re.sub("せ$", "し", bare[:-1]) + "ない"
    finite = last.pos[5].startswith(("終止形", "連体形")) and not last.pos[4].startswith("文語")
    return bare if finite and last.surface != "まい" else None


def finite(clause: str, *, past: bool) -> str | None:
    """A clause that leads on to another, ended as a plain-form statement. None if it asserts nothing by itself."""
    text = clause.rstrip("、")
    *before, last = morphemes(text, "A")
    if text.endswith(("であり", "であって")) or (last.surface == "で" and last.pos[0] == "助動詞" and text[-2] != "の"):
        return re.sub("で(あり|あって)?$", "だった" if past else "だ", text)
    if (joint := _JOINT.search(text)) and last.pos[0] != "動詞":
        return plain(text[: joint.start()])
    if last.pos[1] == "接続助詞" and before:
        if (
            last.surface in ("て", "で")
            and _is_verb(before[-1])
            and not re.search("に(よっ|とっ|対し|つい)て$|として$", text)
        ):
            return text[: before[-1].start] + _inflect(before[-1], "past")
        when = plain(text[: last.start]) if last.surface == "と" and past else None
        verb = morphemes(when, "A")[-1] if when else None
        return when[: verb.start] + _inflect(verb, "past") if when and verb and _is_verb(verb) else None
    if _is_verb(last) and last.pos[5].startswith("連用形") and not _COMPOUND_PARTICLE.search(text):
        ended = text[: last.start] + (_inflect(last, "past") if past else last.lemma)
        return re.sub("(?<=[てで])お(る|った)$", "いた" if past else "いる", ended)
    return None


def _ends_in_copula(text: str) -> bool:
    # The だ of 飛んだ and 泳いだ is the past tense.
    return text.endswith("だ") and morphemes(text, "A")[-1].pos[4] != "助動詞-タ"


def contracted(statement: str) -> str:
    """As it is spoken: 置いている is 置いてる."""
    return re.sub(r"(?<=[っしいきえけげせてねべめれりみびち]て|[んい]で|[見着寝出来]て)い(る|た)$", r"\1", statement)


def with_ending(statement: str, ending: str) -> str:
    """A plain-form statement with an ending such as よ, の or んです."""
    if ending.startswith(("の", "ん")) and _ends_in_copula(statement):
        return f"{statement[:-1]}な{ending}"
    return statement + ending


def _polite_predicate(body: str) -> str:
    if _ALREADY_POLITE.search(body) or not body:
        return body
    if body.endswith("だった"):
        return body[:-3] + "でした"
    if body.endswith("だろう"):
        return body[:-3] + "でしょう"
    if _ends_in_copula(body):
        return body[:-1] + "です"
    *before, last = morphemes(body, "A")
    if last.pos[4] == "助動詞-タ" and before and _is_verb(before[-1]):
        return body[: before[-1].start] + _inflect(before[-1], "stem") + "ました"
    if last.surface == "ない" and last.pos[0] == "助動詞" and before and _is_verb(before[-1]):
        return body[: before[-1].start] + _inflect(before[-1], "stem") + "ません"
    if _is_verb(last):
        stem = body[: last.start] + _inflect(last, "stem")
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
    return "".join(map(_polite_clause, _CLAUSE_END.split(sentence.replace("ありがとう、", "ありがとうございます、"))))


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
