"""Old or formal writing in today's plain words. It tells the same: 「お帰りになりました」 is 「帰りました」."""

import re

from sonna.japanese.inflection import inflect, is_verb
from sonna.japanese.morphemes import Morpheme, morphemes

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
_FORMAL = tuple(
    (re.compile(formal), plain)
    for formal, plain in (
        ("(?<![うお])ございま", "ありま"),
        ("(?:(?<=[てで])お|居)り(?=ま)", "い"),
        ("(?<=[てで])いらっしゃ(る|った|って)", lambda verb: "い" + verb[1].lstrip("っ")),
        ("(?<=を)(なさ[りいっ]|致し)", "し"),
        ("(?<=て)参る", "くる"),
        ("(?<=[てでにが])居(?=[るたてな])", "い"),
        ("と云う(?=、?[一-龥ァ-ヶ])", "という"),
        ("一し[ょよ](?=に)", "一緒"),
    )
)
_OLD_LETTERS = str.maketrans("云廻棲", "言回住")
_OLD_WORDS = {"事": "こと", "為": "ため", "程": "ほど", "筈": "はず", "迄": "まで", "疋": "匹", "好い": "いい"}


def _plain_verb(found: re.Match[str]) -> str:
    stem = _OWN_VERBS.get(found[1], found[1])
    verb = morphemes(f"{stem}ます")[-2]
    if verb.pos[0] != "動詞" or not is_verb(verb):
        return found[0]
    if not found[0].endswith("っ"):
        return stem
    # The て or た that follows is voiced after some verbs, and is put right below.
    past = inflect(verb, "past")
    return stem[: verb.start] + past[:-1] + "゛" * past.endswith("だ")


def without_honorifics(sentence: str) -> str:
    sentence = _RESPECTFUL.sub(_plain_verb, sentence).replace("゛て", "で").replace("゛た", "だ")
    for polite, plain in _PLAIN.items():
        sentence = sentence.replace(polite, plain)
    return sentence


def modern(sentence: str) -> str:
    """Without honorifics, and as it would be spelt today: 忽ち is たちまち, and 云う is 言う."""
    sentence = without_honorifics(sentence)
    for formal, plain in _FORMAL:
        sentence = formal.sub(plain, sentence)
    return "".join(_spelt(word, sentence[word.end :]) for word in morphemes(sentence))


def _spelt(word: Morpheme, after: str) -> str:
    if word.surface == "御" and re.match("[一-龥](?![一-龥])", after):
        return "お"
    if word.pos[0] in ("副詞", "接続詞") and re.fullmatch("[一-龥][ぁ-ん]*", word.surface) and not word.unknown:
        return "".join(chr(ord(letter) - ord("ァ") + ord("ぁ")) for letter in word.reading)
    if word.pos[1] == "固有名詞" or word.unknown:
        return word.surface
    return _OLD_WORDS.get(word.surface, word.surface.translate(_OLD_LETTERS))
