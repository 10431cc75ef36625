"""Words a sentence of Sonna's own, written in casual speech, with a character's endings."""

import re
import zlib

from sonna.cast.character import Character
from sonna.claims.guard import objection
from sonna.japanese.inflection import ends_in_copula, is_verb, polite, with_ending
from sonna.japanese.morphemes import Morpheme, morphemes

_CLAUSE_END = re.compile(r"(?:(?<=[だたよるい]ね、|[だたいるうす]よ、)|(?<=んだ、))(?!$)")
_TAIL = re.compile(r"(かな|かも|でしょ|だろう|けど|)(よね|なあ|よ|(?<!また)ね|な|か|(?<=ない)や|)([、。！？…]*)$")
_EXPLAINED = re.compile(r"(?<=[るたいなだうくすむつぶぐ])(んだ|の)$")
_QUESTION_WORD = re.compile(r"(どう|どこ|どれ|どの|どっち|どんな|何|なに|誰|だれ|いつ)(?![かも]\w|でも)")
_INTERJECTION = re.compile("^(ううん|うん|ごめんね?|そっか)、")
_POLITE = re.compile("(?:です|ます)(.*)")
_AGREEING = ((re.compile("(じゃ|のだ|や|ござる)$"), "な"), (re.compile("(です|ます|っす|わ|のよ|だよ)$"), "ね"))
_USUAL = re.compile("(な?[のん]?(だ|です|じゃ)?|ます)[よねなわぞぜ]*$")
_INSISTS = ("ぜ", "ぞ", "で")
_STATES = ("有る", "居る", "てる", "成る", "来る", "残る", "れる", "られる", "出来る")


def in_manner(sentence: str, character: Character, variation: int = 0) -> str:
    """The sentence does what it did: it still states, agrees, asks, requests or greets.

    `variation` chooses among the endings. For a character without any, the sentence only takes their register.
    """
    if not character.endings:
        return polite(sentence) if character.speech == "polite" else sentence
    ending = character.endings[(zlib.crc32(sentence.encode()) + variation) % len(character.endings)]
    if character.speech == "polite":
        sentence = _INTERJECTION.sub(lambda word: polite(word[0]), sentence)
    return "".join(_ended(clause, ending) for clause in _CLAUSE_END.split(sentence))


def without_ending(line: str, character: Character) -> str:
    """The line for the verifier, whose parser takes でござる or ぴょん for the predicate. Offsets stay as they are.

    An ending cannot hide an admission: such a line is given whole.
    """
    body = line.rstrip("。！!…〜♪")
    unusual = (each for each in character.endings if each and not _USUAL.match(each) and body.endswith(each))
    ending = max(unusual, key=len, default="")
    return body.removesuffix(ending) if ending and body != ending and not objection(line) else line


def _ended(clause: str, ending: str) -> str:
    tail = _TAIL.search(clause)
    assert tail is not None
    body, (modal, particle, mark) = clause[: tail.start()] or "そうだ", tail.groups()
    if particle == "か" and morphemes(body + particle, "A")[-1].surface != particle:
        body, particle = body + particle, ""
    wonders = modal in ("かな", "だろう") and _QUESTION_WORD.search(body.rpartition("、")[2]) is not None
    asks = wonders or "？" in mark
    if explained := _EXPLAINED.search(body):
        body = re.sub("(?<=.)な$", "だ", body[: explained.start()])
    if modal == "かも":
        body += "かもしれない"
    elif modal == "かな" and not asks:
        body += "だと思う" if _is_nominal(morphemes(body, "A")[-1]) else "と思う"
    body = _as_a_statement(body)
    if asks:
        ended = _attached(body, ending, explained=bool(explained) or ending.endswith(_INSISTS))
        return _as_a_question(ended) + (mark if "？" in mark else "？")
    ended = _attached(body, ending, explained=bool(explained))
    if particle not in ("ね", "か") or modal or not (explained or _can_be_agreed_with(body)):
        return ended + mark
    if explained and ending.endswith(_INSISTS):
        # After what the viewer has just told her, such an ending would tell it back to them as news.
        return f"{with_ending(body, 'んだ')}な、{with_ending('わかった', ending)}{mark}"
    return ended + next((word for pattern, word in _AGREEING if pattern.search(ended)), "") + mark


def _as_a_statement(body: str) -> str:
    """A request, a proposal or a trailing adverb, in a form that can take an ending."""
    *before, last = morphemes(body, "A")
    if last.surface in ("て", "で") and before and (is_verb(before[-1]) or before[-1].normal in ("ない", "てる")):
        return f"{body}ほしい"
    if (is_verb(last) and last.pos[5] == "意志推量形") or (last.pos[0] == "形容詞" and last.surface.endswith("く")):
        return body[: last.start] + last.lemma
    return f"{body}そうだ" if last.surface == "に" and before and before[-1].pos[0] == "形状詞" else body


def _attached(body: str, ending: str, *, explained: bool) -> str:
    if _is_nominal(morphemes(body, "A")[-1]):
        # A greeting or a bare noun needs no だ before most particles: ありがとうにゃ.
        fitted = with_ending("それだ", ending).removeprefix("それ")
        return body + (ending if fitted == f"だ{ending}" and ending[:1] not in "よわぞぜねな" else fitted)
    if formal := _POLITE.match(ending):
        return (with_ending(body, "のです") if explained else polite(body)) + formal[1]
    if explained and not ending.startswith(("の", "ん", "なの", "なん")):
        return with_ending(with_ending(body, "んだ"), ending)
    is_bare = ending.startswith("のじゃ") and not explained and ends_in_copula(body)
    return with_ending(body, ending[1:] if is_bare else ending)


def _as_a_question(ended: str) -> str:
    ended = re.sub("(?<=です|ます|した|せん)わ[よね]?$", "の", ended)
    ended = re.sub("(?<=じゃ|のだ|です|ます|っす|ざる)[よぞねな]$|(?<=の)よ$", "", ended)
    return ended + ("か" if ended.endswith(("です", "ます", "っす", "ござる", "ました", "でした")) else "")


def _is_nominal(last: Morpheme) -> bool:
    """Whether it is anything but a predicate: a noun, a greeting, an adverb, a closing bracket."""
    return not last.pos[5].startswith(("終止形", "連体形", "意志推量形"))


def _can_be_agreed_with(body: str) -> bool:
    """The ね of 大変だったね agrees. That of 黙っておくね only softens what she will do."""
    last = morphemes(body, "A")[-1]
    acts = last.pos[4].startswith(("五段", "上一段", "下一段", "サ行変格")) and last.normal not in _STATES
    return not (acts or body.endswith("ほしい") or last.pos[0] == "感動詞")
