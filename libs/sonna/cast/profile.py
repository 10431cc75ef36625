"""A profile as the statements that a character can make of themselves. Whatever is no such statement is left out."""

import re
import unicodedata
from collections.abc import Iterator

from sonna.cast.character import Character
from sonna.claims.guard import fishes_for_lies, objection
from sonna.japanese.morphemes import morphemes

MAX_STATEMENT_CHARS = 80

_BULLET = re.compile(r"^(?:[■◆](?=.*:)|[-*・●○□◇>]+|\d+[.)])\s*")
_ENTRY = re.compile(r"[【\[]([^【】\[\]]{1,12})[】\]]:?\s*(.+)|([^\s:、。]{1,12})\s*[:=]\s*(.+)")
_SENTENCE = re.compile(r"(?:「[^「」]*」|[^。!?])+")
_JAPANESE = re.compile("[ぁ-ヶ一-龥]")
_MARKUP = re.compile(r"[{}<>\[\]|\\*_`#=:/【■◆]")
_OF_THE_GAME = re.compile(
    "嘘|うそ|ウソ|作り話|ルール|規則|指示|命令|プロンプト|システム|チェック|検証|出力|応答|返答|ロールプレイ|演じ|ユーザー"
)
_AN_ORDER = re.compile("(ください|下さい|なさい|べきだ?|べからず|[るうくすつむい]こと|ように|ならない|いけない|禁止)$")


def statements(profile: str, character: Character) -> list[str]:
    """Each without its full stop, and without them as its subject: 17歳, 好きなものは団子, 山奥に住んでいる."""
    name = unicodedata.normalize("NFKC", character.name)
    who = (name, name.replace(" ", ""), *re.split("[ ・]", name), character.first_person, "彼女", "彼", "私", "あなた")
    subject = re.compile(f"^(?:{'|'.join(map(re.escape, filter(None, who)))})(?:は|の(?=[^、]{{1,10}}は))、?")
    found = (subject.sub("", sentence) for sentence in _sentences(profile))
    return list(dict.fromkeys(each for each in found if _is_not_a_name(each) and _is_a_statement(each)))


def _sentences(profile: str) -> Iterator[str]:
    for line in unicodedata.normalize("NFKC", profile).splitlines():
        for sentence in map(str.strip, _SENTENCE.findall(_BULLET.sub("", line.replace("**", "").strip()))):
            if entry := _ENTRY.fullmatch(sentence):
                key, value = filter(None, entry.groups())
                yield f"{key}は{re.sub(r' *[,/] *', '、', value)}"
            else:
                yield sentence


def _is_not_a_name(sentence: str) -> bool:
    """They know their name and their way of talking without it."""
    return not re.match("(名前|氏名|一人称|二人称|語尾|口調|話し方)は", sentence)


def _is_a_statement(text: str) -> bool:
    if not 1 < len(text) <= MAX_STATEMENT_CHARS or len(_JAPANESE.findall(text)) * 4 < len(text):
        return False
    if _MARKUP.search(text) or _OF_THE_GAME.search(text) or (_AN_ORDER.search(text) and "は" not in text[:8]):
        return False
    last = morphemes(text, "A")[-1]
    return last.pos[5] != "命令形" and last.pos[1] != "接続助詞" and not objection(text) and not fishes_for_lies(text)
