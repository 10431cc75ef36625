"""What someone says in the work, as she reports it."""

import re

from sonna.japanese.morphemes import morphemes
from sonna.persona.composer.condensing import Focus, condensed, worth
from sonna.persona.composer.endings import finite

TOLD = "言ってた"
_TOLD_CHARS = 16
_QUOTED_CHARS = 28
_LONGEST_CHARS = 60
_EXCESS_COST = 0.03
_BREAKING_COST = 2
"""Of ending a quotation in the middle of a clause."""
_REPORTING_CHARS = 20
_PIECE = re.compile("[^、。!?]+[、。!?]*")
_PERSONAL = re.compile("私|わたし|僕|ぼく|おれ|俺|己|わし|あなた|お前|おまえ|君|きみ|我|自分")


def speech_and_narration(text: str, focus: Focus, *, dialogue: bool) -> tuple[str, str]:
    """Either may be empty. Words that only say who spoke are no narration, and a name in brackets is no speech."""
    text = "「" * (dialogue and not text.startswith("「")) + text
    speech = max(
        re.findall("「([^「」]*)", text), key=lambda words: (_is_speech(words), worth(words, focus)), default=""
    )
    if not text.startswith("「") or re.match("「[^」。!?]*」[^とっ]", text):
        is_speech = _is_speech(speech) and re.search("」(と|って)|^[^、]{1,12}「[^」]*」?$", text)
        whole = text.count("「") == text.count("」") and not (is_speech and text.endswith("」"))
        return speech if is_speech else "", text * whole
    after = text.partition("」")[2]
    reports = after.startswith(("と", "って"))
    narration = after.partition("、")[2] if reports else after
    return speech, "" if "「" in narration or (reports and len(narration) < _REPORTING_CHARS) else narration


def _is_speech(words: str) -> bool:
    """Rather than a name or a term."""
    return any(word.pos[0] not in ("名詞", "接尾辞") for word in morphemes(words)[-1:])


def quoted(speech: str, focus: Focus, verb: str, *, why: bool = False) -> str | None:
    """The few words of it that matter. Where the words are not what was asked for, what they tell will do."""

    def score(run: str) -> float:
        broken = run.endswith("、") and not (len(run) > 2 and finite(run, past=False))
        return worth(run, focus) - _EXCESS_COST * max(0, len(run) - _QUOTED_CHARS) - _BREAKING_COST * broken

    def length(run: str) -> int:
        """Words that were asked for are given as fully as may be."""
        return -abs(len(run) - _TOLD_CHARS) if verb == TOLD else len(run)

    pieces = _PIECE.findall(speech)
    runs = ("".join(pieces[first:end]) for first in range(len(pieces)) for end in range(first + 1, len(pieces) + 1))
    best = max(
        (run for run in runs if len(run) <= _LONGEST_CHARS), key=lambda run: (score(run), length(run)), default=""
    )
    if verb == TOLD:
        sentence = max(re.findall("[^。!?]+[!?]?", speech), key=lambda each: worth(each, focus), default="")
        told = None if not sentence or sentence.endswith("?") else condensed(sentence.rstrip("!"), focus, why=why)
        if told and not _PERSONAL.search(told) and worth(told, focus) >= 0.8 * worth(best, focus) > 0:
            return told if told.endswith("からだ") else f"{told.removesuffix('という')}って{verb}"
    return f"「{best.rstrip('、。')}」って{verb}" if best else None
