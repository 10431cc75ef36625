"""What a card shows of how she talks: her example lines, and from them her first person, endings and register."""

import re
from collections import Counter
from typing import Literal

from sonna.cast.cards.reading import Card, expanded
from sonna.cast.character import MAX_EXAMPLE_CHARS, MAX_EXAMPLES

_READ_CHARS = 20_000
_SPEAKER = re.compile(r"^\s*(?:<START>|([^\s:：「」*][^\n:：「」*]{0,39})[:：])", re.IGNORECASE | re.MULTILINE)
_ACTION = re.compile(r"\*[^*\n]*\*|[（(][^（()）\n]*[)）]")
_SPOKEN = re.compile('「([^「」]+)」|["“]([^"“”]+)["”]')
_PRONOUNS = (
    "わたくし|わたし|あたし|あたい|わらわ|おいら|オイラ|わし|ワシ|ぼく|ボク|おれ|オレ|うち|ウチ"
    "|アタシ|ワタシ|拙者|吾輩|我輩|俺様|小生|私|僕|俺|儂|妾|余|我"
)
_FIRST_PERSON = re.compile(rf"(?:^|(?<=[\W、はもがと]))({_PRONOUNS})(?=[はがのもをにと、だ]|って)", re.MULTILINE)
_STATED_PRONOUN = re.compile(r"一人称\W{0,3}は?\W{0,3}(?:「([\w]{1,6})」|(" + _PRONOUNS + "))")
_STATED_ENDINGS = re.compile(r"語尾([^。\n]{1,60})")
_AN_ENDING = re.compile(r"[「〜～~:：]\s*[〜～~]?([ぁ-んァ-ヶー]{1,8})")
_ENDING = re.compile(
    r"(のじゃ|のだ|のです|ですわ|ますわ|でござる|であります|っす|ッス|だぜ|だぞ|やで|やねん|にゃん?|ニャン?|ぴょん|だっちゃ|じゃ|ぜ)"
    r"[よなねぞ]?[〜～ーっ]*$"
)
_NO_ENDING = re.compile("^(です|ます)$|ない|ません|[うウ][そソ]|かも|なんて|なんちゃ|じょうだん")
"""A register, or what would change the meaning of her every sentence."""
_SAME = {"ますわ": "ですわ", "じゃ": "のじゃ", "ぜ": "だぜ"}
_POLITE = re.compile("(です|ます|ません|でした|ました|ください|でしょう)[かねよわの]*$")
_HABIT = 0.25
"""The share of her sentences that must have an ending, for it to be hers."""


def example_lines(card: Card, char: str, user: str) -> list[str]:
    """Her own parts of the example chats and her greeting, without the actions that stand beside them."""
    turns = _SPEAKER.split(expanded(card.mes_example[:_READ_CHARS], char, user))
    hers = [text for who, text in zip((None, *turns[1::2]), turns[::2], strict=True) if who in (None, char, card.name)]
    lines = []
    for turn in (*hers, expanded(card.first_mes[:_READ_CHARS], char, user)):
        text = _ACTION.sub("", turn)
        lines += ["".join(quotation) for quotation in _SPOKEN.findall(text)] if _is_narrated(text) else text.split("\n")
    tidy = (" ".join(line.split()) for line in lines)
    return list(dict.fromkeys(line for line in tidy if 1 < len(line) <= MAX_EXAMPLE_CHARS))[:MAX_EXAMPLES]


def first_person(description: str, lines: list[str]) -> str:
    if stated := _STATED_PRONOUN.search(description):
        return stated[1] or stated[2]
    return next(iter(Counter(_FIRST_PERSON.findall("\n".join(lines))).most_common(1)), ("私", 0))[0]


def endings(description: str, lines: list[str]) -> list[str]:
    stated = _AN_ENDING.findall("".join(_STATED_ENDINGS.findall(description)[:1]))
    if usable := [_SAME.get(ending, ending) for ending in stated if not _NO_ENDING.search(ending)]:
        return list(dict.fromkeys(usable))[:3]
    sentences = _sentences(lines)
    used = Counter(_SAME.get(end[1], end[1]) for end in map(_ENDING.search, sentences) if end)
    return [ending for ending, times in used.most_common(3) if times >= max(2, _HABIT * len(sentences))]


def register(description: str, lines: list[str]) -> Literal["casual", "polite"]:
    if sentences := [each for each in _sentences(lines) if re.search("[ぁ-ん]", each)]:
        return "polite" if 2 * sum(bool(_POLITE.search(each)) for each in sentences) >= len(sentences) else "casual"
    return "polite" if re.search("敬語|丁寧(な口調|語)|です・?ます", description) else "casual"


def _is_narrated(text: str) -> bool:
    """Whether what she says stands in quotation marks, as in a novel."""
    return re.search('(^|[。.\n]) {0,4}[「"“]', text) is not None


def _sentences(lines: list[str]) -> list[str]:
    return [sentence for line in lines for sentence in re.findall(r"[^。！？!?♪…\s]+", line)]
