"""How a line is pronounced, and which sound belongs to which shown character. It serves every engine."""

import re
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sonna.errors import TooLarge
from sonna.tts import durations
from sonna.tts.audio import Floats
from sonna.tts.jtalk import library
from sonna.tts.spoken import Spoken

MAX_PHONEMES = 4000
"""About five minutes. Numbers and letters can grow sixfold when they are read out."""

_MORA_ENDS = frozenset(("a", "i", "u", "e", "o", "A", "I", "U", "E", "O", "N", "cl"))
_SHAPES = frozenset("aiueo")
_LIPS_CLOSED = frozenset(("pau", "N", "cl", "m", "my", "b", "by", "p", "py"))
_PHONEME = re.compile(r"-(\w+)\+")
_SMALL_KANA = "ぁぃぅぇぉゃゅょゎァィゥェォャュョヮ"


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The text for speech."""
    kana: str
    labels: list[str]
    """Open JTalk's full-context labels, one for each phoneme, and one for the silence after them."""
    phonemes: list[str]
    morae_until: list[float]
    """For each shown character, how many morae are over once it has been heard."""

    def mora_indices(self) -> list[int]:
        """Which phonemes end a mora."""
        return [index for index, phoneme in enumerate(self.phonemes) if phoneme in _MORA_ENDS]

    def edges_s(self, speed: float) -> Floats:
        """Where each phoneme begins, and the last ends, in the built-in voice."""
        return np.concatenate(([0.0], durations.lengths_s(self.labels, speed)[:-1].cumsum()))

    def char_ends_ms(self, edges_ms: Floats) -> tuple[int, ...]:
        """A character without a sound of its own ends with the one before it, or at the start with the first sound."""
        mora_ends = edges_ms[1:][self.mora_indices()]
        ends = np.interp(self.morae_until, np.arange(1, len(mora_ends) + 1), mora_ends)
        return tuple(max(1, int(end)) for end in ends)

    def mouth(self, edges_ms: Floats) -> tuple[tuple[int, str], ...]:
        """A consonant that leaves the lips open already has the shape of its vowel."""
        changes = {0: "n"}
        last = "n"
        for index, phoneme in enumerate(self.phonemes):
            vowel = phoneme if phoneme in _MORA_ENDS else "".join(self.phonemes[index + 1 : index + 2])
            shape = vowel.lower() if phoneme not in _LIPS_CLOSED and vowel.lower() in _SHAPES else "n"
            if shape != last:
                changes[int(edges_ms[index])] = last = shape
        return tuple((changes | {int(edges_ms[-1]): "n"}).items())


def read(spoken: Spoken, shown_chars: int) -> Reading | None:
    """None when there is nothing to pronounce."""
    if not spoken.text:
        return None
    if len(spoken.text) > MAX_PHONEMES // 2:
        raise _too_long()
    jtalk = library()
    features, morphs = jtalk.run_frontend_detailed(spoken.text, predict_nani=False)
    # The engine's opening silence would only be trimmed again, and takes as long to make as speech does.
    labels = jtalk.make_label(features)[1:]
    if len(labels) > MAX_PHONEMES:
        raise _too_long()
    phonemes = [found[1] for label in labels[:-1] if (found := _PHONEME.search(label))]
    if _SHAPES.isdisjoint(phoneme.lower() for phoneme in phonemes) and "N" not in phonemes:
        return None
    morae_until = [0.0] * shown_chars
    morae = 0
    for word in jtalk.make_phoneme_mapping(features, morphs=morphs, caller_text=spoken.text):
        start, end = word["char_span"]
        count = sum(phoneme in _MORA_ENDS for phoneme in word["phonemes"])
        for offset, share in enumerate(_shares(spoken.text[start:end], count), start):
            morae_until[spoken.sources[offset]] = morae + share
        morae += count
    kana = re.sub("[^ァ-ヺー]", "", "".join(feature["pron"] for feature in features))
    return Reading(spoken.text, kana, labels, phonemes, list(accumulate(morae_until, max)))


def _too_long() -> TooLarge:
    return TooLarge("the line would take more than five minutes to read aloud: split it", code="too_long_to_read")


def _shares(word: str, morae: int) -> list[float]:
    """How many of a word's morae are over after each character: a kana is one, and the others share the rest."""
    kana = [0.0 if char in _SMALL_KANA else 1.0 if "ぁ" <= char <= "ー" else None for char in word]
    rest = max(0.0, morae - sum(filter(None, kana))) / max(1, kana.count(None))
    ends = list(accumulate(rest if weight is None else weight for weight in kana))
    return [morae * end / ends[-1] if ends[-1] else morae for end in ends]
