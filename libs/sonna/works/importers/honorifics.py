"""A narrator's honorifics, taken out: 「お帰りになりました」 tells the same as 「帰りました」."""

import re

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.endings import past_of

_RESPECTFUL = re.compile(r"[お御ご]([^\sお御、。はをに]{1,6}?)(?:になっ(?=[てた])|になり|なさい(?=まし))")
_PLAIN = {
    "でございま": "でありま",
    "ていらっしゃいま": "ていま",
    "でいらっしゃいま": "でいま",
    "と致しま": "としま",
    "を致しま": "をしま",
    "て参りま": "て来ま",
    "て居りま": "ていま",
}
_OWN_VERBS = {"覧": "見", "らん": "見", "いで": "来", "出で": "来"}


def _plain_verb(found: re.Match[str]) -> str:
    stem = _OWN_VERBS.get(found[1], found[1])
    verb = morphemes(f"{stem}ます")[-2]
    if verb.pos[0] != "動詞" or (past := past_of(verb)) is None:
        return found[0]
    if not found[0].endswith("っ"):
        return stem
    # The て or た that follows is voiced after some verbs, and is put right below.
    return stem[: verb.start] + past[:-1] + "゛" * past.endswith("だ")


def without_honorifics(sentence: str) -> str:
    sentence = _RESPECTFUL.sub(_plain_verb, sentence).replace("゛て", "で").replace("゛た", "だ")
    for polite, plain in _PLAIN.items():
        sentence = sentence.replace(polite, plain)
    return sentence
