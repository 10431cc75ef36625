"""Mono sound as numbers, where 1.0 is full scale: trimming, levelling and WAV."""

import io
import wave
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LEVEL = 0.1
"""The RMS of speech in every line: -20 dBFS."""
CEILING = 0.89
"""No sample passes -1 dBFS, which leaves room for a stream's encoder."""

FRAME_S = 0.01
_KNEE = 0.6
_LEAD_S, _TAIL_S, _FADE_S = 0.01, 0.08, 0.005
_SILENCE = 10 ** (-36 / 20)
_PAUSE = 10 ** (-25 / 20)


@dataclass(frozen=True, slots=True)
class Sound:
    samples: Floats
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    @property
    def peak(self) -> float:
        return float(max(self.samples.max(initial=0), -self.samples.min(initial=0)))


@dataclass(frozen=True, slots=True)
class Envelope:
    frames: Floats
    """The RMS of every `FRAME_S`."""
    level: float
    """The RMS of the speech, without its pauses."""
    start_s: float
    end_s: float
    """Where the silence at either end gives way to sound."""


def envelope(sound: Sound) -> Envelope:
    size = round(sound.rate * FRAME_S)
    blocks = sound.samples[: len(sound.samples) // size * size].reshape(-1, size)
    frames = np.sqrt(np.einsum("ij,ij->i", blocks, blocks) / size)
    if not frames.any() or not np.isfinite(frames).all():
        return Envelope(frames, 0.0, 0.0, 0.0)
    level = float(np.sqrt(np.mean(frames[frames > frames.max() * _PAUSE] ** 2)))
    sounding = np.flatnonzero(frames > level * _SILENCE)
    return Envelope(frames, level, sounding[0] * size / sound.rate, (sounding[-1] + 1) * size / sound.rate)


def master(sound: Sound, shape: Envelope) -> tuple[Sound, float]:
    """The sound trimmed, at the common level and under the ceiling; and the seconds that were cut from its start."""
    first = max(0, round((shape.start_s - _LEAD_S) * sound.rate))
    samples = sound.samples[first : round((shape.end_s + _TAIL_S) * sound.rate)] * (LEVEL / shape.level)
    loud = np.flatnonzero((samples > _KNEE) | (samples < -_KNEE))
    room = CEILING - _KNEE
    samples[loud] = np.sign(samples[loud]) * (_KNEE + room * np.tanh((np.abs(samples[loud]) - _KNEE) / room))
    fade = np.linspace(0, 1, round(_FADE_S * sound.rate))
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    return Sound(samples, sound.rate), first / sound.rate


def halved(sound: Sound) -> Sound:
    """At half the sampling rate. Every other tap of a half-band filter is zero, and is skipped."""
    offsets = np.arange(-15, 16, 2)
    taps = np.sinc(offsets / 2) * np.hamming(31)[::2]
    even, odd = sound.samples[:-1:2], sound.samples[1::2]
    return Sound((even + np.convolve(odd, taps / taps.sum())[7 : 7 + len(even)]) / 2, sound.rate // 2)


def to_pcm(sound: Sound) -> bytes:
    scaled = sound.samples * 32767
    return bytes(scaled.clip(-32767, 32767, out=scaled).astype("<i2").tobytes())


def to_wav(sound: Sound) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, sound.rate, 0, "NONE", ""))
        file.writeframes(to_pcm(sound))
    return buffer.getvalue()


def from_pcm(data: bytes, rate: int, channels: int = 1) -> Sound:
    """Of 16-bit little-endian samples."""
    if not 8000 <= rate <= 192_000:
        raise ValueError(f"a sampling rate of {rate} Hz")
    samples = np.frombuffer(data, "<i2", len(data) // (2 * channels) * channels)
    return Sound((samples.reshape(-1, channels).mean(axis=1) if channels > 1 else samples) / 32768, rate)


def from_wav(data: bytes) -> Sound:
    """Raises `ValueError` for anything but a 16-bit WAV."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            if file.getsampwidth() != 2:
                raise ValueError("a WAV that is not 16-bit")
            return from_pcm(file.readframes(file.getnframes()), file.getframerate(), file.getnchannels())
    except (wave.Error, EOFError):
        raise ValueError("something that is not a WAV" if data else "no bytes") from None
