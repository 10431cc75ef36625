"""Which of a model's sentences may become lines. Whether they are consistent is the verifier's question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from sonna.events.live.blocked import is_blocked
from sonna.japanese.likeness import content_words
from sonna.persona.brief import Brief
from sonna.persona.model.instructions import wording

MAX_LINES = 10
MAX_SKIPPED = 3
MAX_LINE_CHARS = 160
MIN_TURN_CHARS = 200
"""A turn is ended past this length, or three times its target if that is more."""

_KANA = re.compile(r"[ぁ-ゖァ-ヺｦ-ﾝ]")
_KANJI = re.compile(r"[一-龥々]")
_STUTTER = re.compile(r"(\D{1,8}?)\1{7}")
_SCAFFOLD = re.compile(r"[{}\\]|\|\s*!?[a-z_]+\s*\||→")
_TO_EVERYONE = re.compile("みんな|みなさん|皆|コメントで")
_ROLES = r"視聴者\d*(?:・[^:：]{1,12})?|ユーザー?|ゲスト|システム|viewer|user|human|system"
_ECHO_CHARS = 16


@dataclass(frozen=True, slots=True)
class Skip:
    """The sentence is left out, and the draft goes on."""

    reason: str


@dataclass(frozen=True, slots=True)
class Stop:
    """The draft ends before this sentence. If it is `spoilt`, the draft fails."""

    reason: str
    spoilt: bool = False


ECHO = Stop("the model repeated its prompt", spoilt=True)


class Screen:
    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._said = list(brief.approved)
        self._skipped = 0
        self._opening = wording()["system"]["self"].format(name=brief.speaker.name, manner="")
        others = [name for each in brief.session.cast if each.id != brief.speaker.id for name in (each.name, each.id)]
        self._others = {name.casefold() for name in others}
        names = "|".join([*map(re.escape, others), _ROLES])
        self._another = re.compile(rf"(?:{names})\s*[:：]|^(?:{names})「|^【(?:{names})】", re.IGNORECASE)
        own = rf"{re.escape(brief.speaker.name)}|assistant"
        self._own = re.compile(rf"^(?:(?:{own})\s*(?:[:：]|(?=「))|【(?:{own})】)\s*(?:「(.*)」$)?", re.IGNORECASE)

    def is_another(self, name: str) -> bool:
        return name.strip().casefold() in self._others

    def admit(self, sentence: str) -> str | Skip | Stop:
        """The line to be drafted, or why there is none."""
        text = self._own.sub(r"\1", sentence)
        if self._another.search(text):
            return Stop("the model went on with another speaker's part")
        if text.startswith(self._opening) or _SCAFFOLD.search(text) or _echoes_the_prompt(text):
            return ECHO
        room = max(MIN_TURN_CHARS, 3 * self._brief.opened.target_chars) - sum(map(len, self._said))
        if len(text) > MAX_LINE_CHARS or room <= 0 or len(self._said) >= MAX_LINES or _STUTTER.search(text):
            return Stop("the model ran on")
        if reason := self._unfit(text):
            self._skipped += 1
            return Skip(reason) if self._skipped < MAX_SKIPPED else Stop(reason)
        self._said.append(text)
        return text

    def asks_audience(self, text: str) -> bool:
        opened = self._brief.opened
        if self._brief.session.mode != "live" or opened.private_to or not text.rstrip("！!…〜").endswith(("?", "？")):
            return False
        return opened.cause in ("silence", "script", "card") or _TO_EVERYONE.search(text) is not None

    def _unfit(self, text: str) -> str | None:
        brief, opened = self._brief, self._brief.opened
        if not _is_japanese(text):
            return "the reply was not in Japanese"
        if text in self._said:
            return "the model repeated a line"
        if is_blocked(brief.session.show.blocked_words, text):
            return "the reply held a blocked word"
        may_ask = opened.cause == "card" or (opened.situation.may_ask and not opened.situation.open_question)
        if not may_ask and self.asks_audience(text):
            return "the reply asked the audience a question out of turn"
        if opened.cause == "silence" and self._paraphrases(text):
            return "the reply added nothing to what was heard"
        return None

    def _paraphrases(self, text: str) -> bool:
        """A catchphrase, and a line that got a laugh, are running jokes, and may come again."""
        laughed = {each.line for each in self._brief.opened.situation.reactions if each.kind == "laughter"}
        words, pairs = content_words(text), [text[at : at + 2] for at in range(len(text) - 1)]
        heard = ("".join(each.lines) for each in self._brief.history if laughed.isdisjoint(each.line_ids))
        return len(text) > 10 and any(
            _share(pairs, earlier) >= 0.7 or (len(words) > 1 and _share(words, earlier) >= 0.75) for earlier in heard
        )


def _share(parts: list[str], text: str) -> float:
    return sum(part in text for part in parts) / max(len(parts), 1)


def _is_japanese(text: str) -> bool:
    """A number, or a word as short as OK, passes. A long run of kanji without kana is Chinese."""
    kana, kanji = len(_KANA.findall(text)), len(_KANJI.findall(text))
    foreign = sum(character.isalpha() and character != "ー" for character in text) - kana - kanji
    if "\ufffd" in text or not any(character.isalnum() for character in text):
        return False
    return foreign <= 2 + 3 * kana + kanji and (kana > 0 or kanji <= 8)


def _echoes_the_prompt(text: str) -> bool:
    text, told = text.rstrip("。"), _instructions()
    if f"# {text}" in wording()["headings"].values():
        return True
    if len(text) < _ECHO_CHARS:
        return len(text) >= 8 and f"\n{text}\n" in told
    return any(text[at : at + _ECHO_CHARS] in told for at in range(len(text) - _ECHO_CHARS + 1))


@cache
def _instructions() -> str:
    """Every sentence of the prompts, each on a line of its own. An example's refusal or denial may be said as it is."""
    examples = [example for group in wording()["examples"].values() for example in group]
    stories = [line["text"] for example in examples for line in example["lines"] if "claims" in line]
    told = "\n".join([*_strings(wording() | {"examples": {}}), *stories])
    return "\n" + re.sub(r"。|^[#-] ", "\n", told, flags=re.MULTILINE) + "\n"


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
    else:
        yield value
