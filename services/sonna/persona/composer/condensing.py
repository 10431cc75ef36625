"""A written sentence, cut down to the clauses that matter and put in the plain form. Only the owner's name is added."""

import re
from collections.abc import Mapping

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.endings import finite, plain

MAX_CHARS = 50
_LONGEST_CHARS = 100
_FRAME_CHARS = 12
_QUOTING_COST = 0.9
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OPENING = re.compile(
    r"^(?:(?:そして|すると|しかし|やがて|そこで|それから|けれども?|ところが|その後|一方|だが|また|なお|ただし|さらに|そのため)、?|が、)+"
)
_COMMA = re.compile(r"(?:「[^」]*」|『[^』]*』|[^、])+、?")
_TOPIC = re.compile(r"^[^、はをにがで「]{1,12}は")
_POLITE_JOINT = re.compile(r"(ました|ます|ません|でした|です)(が|ので|から|けれども?|し|と)、$")

Focus = Mapping[str, float]
"""Words that should be kept, each with its worth."""


def condensed(text: str, focus: Focus, *, dialogue: bool = False) -> str | None:
    """`text` is folded. What cannot be made a short statement without losing the point is quoted, in part."""
    asides = [piece for aside in _ASIDE.findall(text) for piece in aside[1:-1].split("。") if _TOPIC.match(piece)]
    text = max([_ASIDE.sub("", _ASIDE.sub("", text)), *asides], key=lambda each: _worth(each, focus))
    text = _OPENING.sub("", re.sub(r"\.{3,}|―+|\s+", "", text)).rstrip("。")
    if dialogue or (text.startswith("「") and not re.match("「[^」。!?]*」[^と]", text)):
        words, _, narration = text.removeprefix("「").partition("」")
        if narration.startswith(("と", "って")) or _worth(words, focus) >= _worth(narration, focus):
            return (quoted := _quoted(words.rstrip("。"), focus)) and f"「{quoted}」というせりふがある"
        text = _OPENING.sub("", narration)
    whole = text.count("「") == text.count("」") and not re.match("と[、言云思]", text)
    narrated, quoted = _narrated(text, focus) if whole else None, _quoted(text, focus) if focus else None
    if quoted and (narrated is None or _score(quoted, focus) > _score(narrated, focus) + _QUOTING_COST):
        return f"「{quoted}」というくだりがある"
    return narrated


def _score(text: str, focus: Focus) -> float:
    return _worth(text, focus) - 0.03 * max(0, len(text) - MAX_CHARS)


def _worth(text: str, focus: Focus) -> float:
    return sum(worth for word, worth in focus.items() if word in text)


def _runs(pieces: list[str]) -> list[tuple[int, int]]:
    return [(first, end) for first in range(len(pieces)) for end in range(first + 1, min(first + 8, len(pieces)) + 1)]


def _quoted(words: str, focus: Focus) -> str | None:
    phrases = _COMMA.findall(words)
    runs = ("".join(phrases[first:end]).rstrip("、") for first, end in _runs(phrases))
    fitting = [run for run in runs if len(run) <= _LONGEST_CHARS and "「" not in run and "」" not in run]
    return max(fitting, key=lambda run: (_score(run + " " * _FRAME_CHARS, focus), len(run)), default=None)


def _narrated(text: str, focus: Focus) -> str | None:
    past = text.endswith(("た", "たのです", "たのである", "たのだ"))
    clauses = [""]
    for phrase in _COMMA.findall(text):
        if joint := _POLITE_JOINT.search(phrase):
            phrase = f"{plain(phrase[: joint.start(2)]) or phrase[: joint.start(2)]}{joint[2]}、"
        clauses[-1] += phrase
        if phrase.endswith("、") and len(phrase) > 2 and finite(phrase, past=past):
            clauses.append("")
    options = []
    for first, end in _runs(clauses):
        run = _trimmed("".join(clauses[first:end]), focus)
        ended = (plain(run) if end == len(clauses) else finite(run, past=past)) if run else None
        topics = [topic[0] for clause in clauses[:first] if (topic := _TOPIC.match(clause))]
        if ended and topics and not _has_subject(clauses[first]):
            ended = topics[-1] + ended
        if ended and len(ended) <= _LONGEST_CHARS:
            options.append((_score(ended, focus) - 0.3 * (first > 0) - 0.15 * (end < len(clauses)), ended))
    return max(options, default=(0, None))[1]


def _has_subject(clause: str) -> bool:
    return any(word.surface in ("は", "が") and word.pos[1] in ("係助詞", "格助詞") for word in morphemes(clause))


def _trimmed(run: str, focus: Focus) -> str:
    """Without the leading phrases that it can spare, as long as it is too long. Its topic stays."""
    phrases: list[str] = _COMMA.findall(run)
    for phrase in phrases[:-1]:
        spare = not _worth(phrase, focus) and not phrase.endswith(("は、", "が、", "を、"))
        if len(run) > MAX_CHARS and spare and not _TOPIC.match(phrase):
            run = run.replace(phrase, "", 1)
    return run
