"""Cuts a model's text into clean sentences. What a text's beginning gives, the whole text gives too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from sonna.cast.character import Emotion
from sonna.japanese.morphemes import morphemes

MAX_RAW_CHARS = 400

_ACTION = re.compile(r"(?<!\*)\*([^*]+)\*(?!\*)|＊([^＊]+)＊|【([^】]*)】")
_OPENERS, _CLOSERS = "「『（(【[", "」』）)】]"
_EXCLAIMS = "！？!?"
_GOES_ON = _EXCLAIMS + "…。〜~♪っと"
"""After one of `_EXCLAIMS`, these continue the sentence: えっ！？, 本当？って聞いた."""
_URL = r"(?:https?://|www\.)[!-~]*"
_IN_URL = re.compile(rf"{_URL}$")
_EMOTIONS: dict[str, Emotion] = {emotion: emotion for emotion in get_args(Emotion)}
_EMOTION = re.compile(rf"[\[【<(（]\s*({'|'.join(_EMOTIONS)})\s*[\]】>)）]", re.IGNORECASE)
_MARKED_UP = re.compile(
    rf"(?!.(?i:{'|'.join(_EMOTIONS)}))(?:<(\w+)>|\[([A-Z]{{2,}})\]).*?(?:</\1>|\[/\2\]|$)", re.DOTALL
)
"""A tag with all that it encloses, or with all that follows if it is never closed."""
_CLEANING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"!\[[^\]]*\]\([^)]*\)|\[[^\]]*\]\([^)]*\.(?:png|jpe?g|gif|webp|svg)\)", ""),
        (r"\[([^\]]*)\]\([^)]*\)", r"\1"),
        (rf"{_URL}|```\w*|</?[A-Za-z|][^<>]*>|\[[^\]]*\]", ""),
        # What stands in parentheses is a stage direction, an aside or a reading, and is never spoken.
        (r"[（(][^（()）]*[)）]", ""),
        (r"^\s*(?:#+|>+|[-+・]|\d{1,2}[.)．])\s+(?=\S)", ""),
        (r'[*`"\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff]|~~|__', ""),
        (r"\s+", " "),
        (r"^[\s」』）)】\]、。,#]+", ""),
        (r"^「([^「」]*)」\s*$", r"\1"),
    )
]


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    emotion: Emotion


def sentences(text: str, *, whole: bool) -> Iterator[Sentence]:
    """Unless the text is `whole`, what follows its last sentence is left. A full stop in ASCII ends none: 3.5倍."""
    emotion: Emotion = "neutral"
    for raw in _cut(_MARKED_UP.sub("", text), whole=whole):
        if tags := _EMOTION.findall(raw):
            emotion = _EMOTIONS.get(tags[-1].lower(), "neutral")
        spoken = _ACTION.sub(_unless_an_action, _EMOTION.sub("", raw))
        for pattern, replacement in _CLEANING:
            spoken = pattern.sub(replacement, spoken)
        if any(character.isalnum() for character in spoken):
            yield Sentence(spoken.strip(), emotion)


def _cut(text: str, *, whole: bool) -> Iterator[str]:
    pending, depth, exclaimed = "", 0, False
    for character in text:
        if (exclaimed and character not in _GOES_ON) or character == "\n":
            yield pending
            pending, depth, exclaimed = "", 0, False
        pending += character.strip("\n")
        depth = max(0, depth + (character in _OPENERS) - (character in _CLOSERS))
        free = not depth and pending.count("*") % 2 == 0
        ends = free and character in f"。{_EXCLAIMS}" and not _IN_URL.search(pending) and _is_an_ending(pending)
        if (ends and character == "。") or len(pending) >= MAX_RAW_CHARS:
            yield pending
            pending, depth, ends = "", 0, False
        exclaimed = ends or (exclaimed and bool(pending) and character in "…〜~♪")
    if whole:
        yield pending


def _is_an_ending(text: str) -> bool:
    """Whether its last word ends a spoken sentence. Any other may be a name's: 君の名は。, モーニング娘。"""
    words = [word for word in morphemes(text[-30:]) if word.pos[0] not in ("補助記号", "空白")]
    if not words:
        return False
    last = words[-1]
    particle = last.pos[0] == "助詞" and last.pos[1] != "係助詞" and last.surface not in ("を", "に", "へ", "と")
    return particle or last.pos[0] in ("感動詞", "助動詞", "副詞")


def _unless_an_action(marked: re.Match[str]) -> str:
    """Marked words are an action, unless the sentence goes on from them, as it does from a title or a stressed word."""
    words = next(filter(None, marked.groups()), "")
    parts = morphemes(words + marked.string[marked.end() :])
    inside = [part for part in parts if part.start < len(words)]
    following = parts[len(inside) : len(inside) + 1]
    nominal = bool(inside) and inside[-1].pos[0] not in ("動詞", "助動詞", "補助記号")
    return words if nominal and any(part.pos[0] in ("助詞", "助動詞") for part in following) else ""
