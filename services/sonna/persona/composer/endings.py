"""Sentence endings: from a source's style to the plain form. The rest stays as it is."""

import re
from functools import lru_cache

from sonna.japanese.inflection import inflect, is_verb
from sonna.japanese.morphemes import morphemes

_WRITTEN = (
    (re.compile(r"(?<![もそこあど])な[のん](だ|である|です|だった|であった|でした)$"), "だ"),
    (re.compile(r"(?<=[たるいだうくすつむぶ])[のん](だ|である|です|だった|であった|でした|であります)$"), ""),
    (re.compile(r"(?<!ん)(であった|でした|でありました)$"), "だった"),
    (re.compile(r"(?<=[いた])です$"), ""),
    (re.compile(r"(である|です|であります)$"), "だ"),
    (re.compile(r"では(な|無)(い|かった)$"), r"じゃな\2"),
)
_MASU = re.compile(r"(ませんでした|ました|ません|ます)$")
_JOINT = re.compile(r"(?<=[たるいだすうくつむ])(が|ので|から|けれども?|けど|し|ため|ものの)$")
_COMPOUND_PARTICLE = re.compile(r"に(より|対し|関し|つき|あたり|わたり|加え|比べ)$|を(はじめ|除き|含め|通し|めぐり)$")


def _without_masu(text: str) -> str | None:
    if not (masu := _MASU.search(text)):
        return text
    verb = next((word for word in morphemes(text, "A") if word.end == masu.start()), None)
    if verb is None or not is_verb(verb):
        return None
    head = text[: verb.start]
    if masu[0] == "ます":
        return head + verb.lemma
    if masu[0] == "ました":
        return head + inflect(verb, "past")
    stem = "" if verb.normal == "有る" else inflect(verb, "negative")
    return head + stem + ("ない" if masu[0] == "ません" else "なかった")


@lru_cache(maxsize=4096)
def plain(sentence: str) -> str | None:
    """The statement in the plain form, without its full stop. None if it does not end as a statement does."""
    text = sentence.strip().rstrip("。．.！! 　")
    for written, spoken in _WRITTEN:
        text = written.sub(spoken, text)
    if not (bare := _without_masu(text)):
        return None
    if bare != text or bare.endswith("からだ"):
        # After a clause it gives a reason, though the dictionary may take it for 体.
        return bare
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
            and is_verb(before[-1])
            and not re.search("に(よっ|とっ|対し|つい)て$|として$", text)
        ):
            return text[: before[-1].start] + inflect(before[-1], "past")
        when = plain(text[: last.start]) if last.surface == "と" and past else None
        verb = morphemes(when, "A")[-1] if when else None
        return when[: verb.start] + inflect(verb, "past") if when and verb and is_verb(verb) else None
    if is_verb(last) and last.pos[5].startswith("連用形") and not _COMPOUND_PARTICLE.search(text):
        ended = text[: last.start] + (inflect(last, "past") if past else last.lemma)
        return re.sub("(?<=[てで])お(る|った)$", "いた" if past else "いる", ended)
    return None


def contracted(statement: str) -> str:
    """As it is spoken: 置いている is 置いてる."""
    return re.sub(r"(?<=[っしいきえけげせてねべめれりみびち]て|[んい]で|[見着寝出来]て)い(る|た)$", r"\1", statement)
