"""Inspection: is this audio fit to be played as this character saying this line?"""

import math
from collections import deque
from dataclasses import dataclass
from statistics import median

import numpy as np

from sonna.tts.audio import FRAME_S, Envelope, Sound

SILENT_BELOW = 10 ** (-50 / 20)
MAX_CLIPPED_SHARE = 0.002
MAX_LEVEL_DB = 15.0
MAX_PITCH_SEMITONES = 5.5
SHORT_S, SHORT_LEEWAY = 1.2, 1.4
"""A shorter line may be one exclamation, whose pitch and level say less about the voice: limits are wider."""
GRUNT_S = 0.4
"""A shorter line says nothing about the voice."""

_PITCH_RANGE_HZ = (65, 900)
_PITCH_WINDOW_S = 0.04
_PITCH_WINDOWS = 24


@dataclass(frozen=True, slots=True)
class Profile:
    """How a voice sounds."""

    level: float
    pitch_hz: float | None


@dataclass(frozen=True, slots=True)
class Expected:
    seconds: float
    slack: float
    """By what factor the speech may be shorter or longer than `seconds`."""
    profile: Profile | None


class Familiarity:
    """A voice as it has lately sounded. Refused audio counts too, so that a lasting change becomes the new normal."""

    def __init__(self) -> None:
        self._recent: deque[Profile] = deque(maxlen=15)

    def hear(self, profile: Profile) -> None:
        self._recent.append(profile)

    def profile(self) -> Profile | None:
        if len(self._recent) < 3:
            return None
        pitches = [heard.pitch_hz for heard in self._recent if heard.pitch_hz]
        return Profile(median(heard.level for heard in self._recent), median(pitches) if pitches else None)


def inspect(sound: Sound, shape: Envelope, heard: Profile, expected: Expected) -> str | None:
    """What is wrong with an engine's audio, before it is trimmed or levelled. The first word names the kind."""
    if not shape.level >= SILENT_BELOW:
        return "silent: the audio holds no sound"
    seconds = shape.end_s - shape.start_s
    if (share := _clipped_samples(sound) / (seconds * sound.rate)) > MAX_CLIPPED_SHARE:
        return f"clipped: {share:.1%} of the samples are flat at the peak"
    if not expected.seconds / expected.slack - 0.2 <= seconds <= expected.seconds * expected.slack + 0.5:
        return f"length: {seconds:.1f} s of sound for a text of about {expected.seconds:.1f} s"
    if shape.frames[-2:].min() > shape.level / 2:
        return "truncated: the audio ends in the middle of a sound"
    if (own := expected.profile) is None or expected.seconds < GRUNT_S:
        return None
    leeway = SHORT_LEEWAY if expected.seconds < SHORT_S else 1
    if abs(decibels := 20 * math.log10(heard.level / own.level)) > MAX_LEVEL_DB * leeway:
        return f"level: {decibels:+.0f} dB from the character's own"
    if own.pitch_hz is None:
        return None
    if heard.pitch_hz is None:
        return "pitch: there is noise, but no voice" if expected.seconds >= SHORT_S else None
    if 12 * abs(math.log2(heard.pitch_hz / own.pitch_hz)) > MAX_PITCH_SEMITONES * leeway:
        return f"pitch: {heard.pitch_hz:.0f} Hz where the character's own is {own.pitch_hz:.0f} Hz"
    return None


def measure(sound: Sound, shape: Envelope) -> Profile:
    return Profile(shape.level, _pitch_hz(sound, shape))


def _clipped_samples(sound: Sound) -> int:
    near = sound.peak * 0.999
    at_peak = (sound.samples >= near) | (sound.samples <= -near)
    return int(np.count_nonzero(at_peak[1:] & at_peak[:-1]))


def _pitch_hz(sound: Sound, shape: Envelope) -> float | None:
    """The median over some loud windows, by autocorrelation. None when hardly any of them is periodic."""
    size = round(_PITCH_WINDOW_S * sound.rate)
    starts = np.flatnonzero(shape.frames > shape.level * 0.6) * round(FRAME_S * sound.rate)
    starts = starts[starts + size <= len(sound.samples)]
    if not len(starts):
        return None
    starts = starts[np.linspace(0, len(starts) - 1, _PITCH_WINDOWS).astype(int)]
    windows = np.array([sound.samples[start : start + size] for start in starts.tolist()], np.float32)
    shortest, longest = (sound.rate // hz for hz in reversed(_PITCH_RANGE_HZ))
    # A power below 2 flattens the spectrum, and keeps a strong formant from passing for the pitch.
    spectra = np.abs(np.fft.rfft(windows - windows.mean(axis=1, keepdims=True), 2 * size)) ** 1.2
    correlation = np.fft.irfft(spectra)
    candidates = correlation[:, shortest:longest]
    periodic = candidates.max(axis=1) > 0.25 * correlation[:, 0]
    if periodic.sum() < _PITCH_WINDOWS // 6:
        return None
    return float(sound.rate / median((shortest + candidates.argmax(axis=1)[periodic]).tolist()))
