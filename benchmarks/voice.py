"""Is the built-in voice understood, is a cut line's recorded prefix true, and does inspection tell good from bad?

`python -m benchmarks.voice [--lines N] [--no-whisper]`. Whisper (small) gets an environment of its own in the cache.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

import numpy as np

from sonna.cast.files import load_cast
from sonna.events.audio import LineVoiced
from sonna.events.playback import PlaybackReported
from sonna.events.playing import Playing
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.runtime.service import Ports
from sonna.settings import cache_folder
from sonna.tts import audio
from sonna.tts.engines import Utterance
from sonna.tts.engines.openjtalk import synthesise
from sonna.tts.inspection import Familiarity
from sonna.tts.settings import TtsSettings
from sonna.tts.speaker import Speaker
from sonna.tts.takes import finish

MAX_ERROR_RATE = 0.15
MAX_PREFIX_ERROR_P95 = 2
MAX_HELD_SHARE = 0.01
CUTS_PER_LINE = 20
WHISPER_RATE, WINDOW_S, GAP_S = 16_000, 26, 0.6
WHISPER_PACKAGES = ("torch==2.13.0", "transformers")
EMOTIONS = ("neutral", "happy", "sad", "angry", "relaxed", "surprised")
SHORT_LINES = (
    "うん。",
    "えっ！？",
    "白だよ。",
    "そうです。",
    "あったよ。",
    "こんにちは！",
    "ふふ。",
    "そう…。",
    "ん？",
    "ありがとう。",
)


def sample(ports, count, seed):
    """Facts of the shipped works, which are sentences of a line's length, full of names."""
    facts = [(fact.text, work) for work in ports.library.works() for fact in work.facts]
    return random.Random(seed).sample(facts, count)


def spoilt(take, other_voice, chance):
    """Bad audio of each kind, made from a good take."""
    samples, rate = take.sound.samples, take.sound.rate
    spoken = int(take.edges_s[-1] * rate)
    made = {
        "silent": np.random.default_rng(chance.getrandbits(32)).normal(0, 1e-4, len(samples)),
        "clipped": np.clip(samples * chance.uniform(4, 12), -1, 1),
        "truncated": samples[: int(spoken * chance.uniform(0.2, 0.75))],
    }
    takes = {kind: replace(take, sound=audio.Sound(sound, rate)) for kind, sound in made.items()}
    return takes | {"wrong voice": replace(take, sound=other_voice.sound, edges_s=other_voice.edges_s)}


def inspection(speaker, ports, cast, count):
    chance = random.Random(1)
    good = held = 0
    caught, engine_s, around_s = {}, [], []
    for text, work in sample(ports, count, seed=2) + [(text, None) for text in SHORT_LINES]:
        began = time.process_time()
        reading = speaker.read(text, cast, work)
        reading_s = time.process_time() - began
        utterances = [Utterance(reading, character, chance.choice(EMOTIONS)) for character in cast]
        began = time.process_time()
        takes = [synthesise(utterance) for utterance in utterances]
        engine_s.append((time.process_time() - began) / len(cast))
        for utterance, take, other in zip(utterances, takes, reversed(takes), strict=True):
            began = time.process_time()
            result = finish(take, utterance, Familiarity())
            around_s.append(reading_s + time.process_time() - began)
            if isinstance(result, str):
                result = finish(synthesise(replace(utterance, again=True)), utterance, Familiarity())
            good += 1
            held += isinstance(result, str)
            for kind, bad in spoilt(take, other, chance).items() if work else ():
                caught.setdefault(kind, []).append(isinstance(finish(bad, utterance, Familiarity()), str))
    print(f"good lines held: {held} of {good}")
    for kind, results in caught.items():
        print(f"{kind} audio caught: {sum(results)} of {len(results)}")
    synthesis_ms, rest_ms = np.median(engine_s) * 1000, np.median(around_s) * 1000
    print(f"CPU per line, median: synthesis {synthesis_ms:.0f} ms, the rest {rest_ms:.1f} ms")
    return held / good < MAX_HELD_SHARE and all(all(results) for results in caught.values())


def whisper_python():
    folder = cache_folder() / "whisper"
    python, done = folder / "bin" / "python", folder / ".complete"
    if not done.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *WHISPER_PACKAGES], check=True)
        done.touch()
    return python


def windows(spoken):
    """Whisper takes as long over one line as over 30 s, so lines share a window."""
    packed, seconds = [[]], 0
    for line in spoken:
        if seconds + line[2].sound.seconds > WINDOW_S:
            packed.append([])
            seconds = 0
        packed[-1].append(line)
        seconds += line[2].sound.seconds + GAP_S
    return packed


def ask(worker, window, path):
    samples, lines = np.zeros(0), []
    for text, _, finished in window:
        samples = np.concatenate([samples, np.zeros(int(GAP_S * WHISPER_RATE))])
        start_s, size = len(samples) / WHISPER_RATE, int(finished.sound.seconds * WHISPER_RATE)
        spectrum = np.fft.rfft(finished.sound.samples)[: size // 2 + 1] * WHISPER_RATE / finished.sound.rate
        samples = np.concatenate([samples, np.fft.irfft(spectrum, size)])
        lines.append([text, start_s, len(samples) / WHISPER_RATE])
    np.save(path, samples.astype(np.float32))
    print(json.dumps({"samples": str(path), "lines": lines}), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def sounds(kana):
    """One spelling for what sounds the same."""
    kana = kana.translate(str.maketrans("ヲヅヂ", "オズジ"))
    return re.sub(
        "(?<=[オコソトノホモヨロゴゾドボポョ])[ウオ]|(?<=[エケセテネヘメレゲゼデベペ])[イエ]|(?<=[クスツヌフムユルュ])ウ",
        "ー",
        kana,
    )


def distance(left, right):
    row = list(range(len(right) + 1))
    for index, char in enumerate(left, 1):
        above, row = row, [index]
        for column, other in enumerate(right):
            row.append(min(above[column] + (char != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def recorded_chars(text, finished, position_ms):
    voiced = LineVoiced(line="l", audio="", duration_ms=finished.duration_ms, char_ends_ms=finished.char_ends_ms)
    playing = Playing(voiced, VIRTUAL_START)
    playing.report(PlaybackReported(line="l", state="stopped", position_ms=position_ms), VIRTUAL_START)
    return playing.settlement(text).heard_chars


def listening(speaker, ports, character, count, worker, path):
    chance, spoken = random.Random(3), []
    for text, work in sample(ports, count, seed=1):
        utterance = Utterance(speaker.read(text, (), work), character)
        spoken.append((text, utterance.reading.kana, finish(synthesise(utterance), utterance, Familiarity())))
    errors = length = 0
    misses = []
    for window in windows(spoken):
        answer = ask(worker, window, path)
        print(answer["transcript"], file=sys.stderr, flush=True)
        heard = speaker.read(answer["transcript"], (), None)
        said = "".join(sounds(kana) for _, kana, _ in window)
        errors += distance(said, sounds(heard.kana) if heard else "")
        length += len(said)
        for (text, _, finished), ends_s in zip(window, answer["char_ends_s"], strict=True):
            for position_ms in (chance.randrange(finished.duration_ms) for _ in range(CUTS_PER_LINE)):
                misses.append(recorded_chars(text, finished, position_ms) - bisect_right(ends_s, position_ms / 1000))
    p95 = np.percentile(np.abs(misses), 95)
    print(f"{character.name}: error rate by reading {errors / length:.1%} ({count} lines, {length} kana)")
    print(
        f"{character.name}: recorded prefix off by {p95:g} characters at p95, {np.abs(misses).max()} at worst, "
        f"{np.mean(misses):+.2f} on average ({len(misses)} cuts)",
        flush=True,
    )
    return errors / length <= MAX_ERROR_RATE and p95 <= MAX_PREFIX_ERROR_P95


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=50, help="for each voice")
    parser.add_argument("--no-whisper", action="store_true", help="measure inspection only")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ports = Ports.at(Path(folder))
        speaker, cast = Speaker(ports, TtsSettings()), load_cast(ports.home)
        passed = []
        if not options.no_whisper:
            command = [whisper_python(), "-I", Path(__file__).with_name("whisper_worker.py")]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
                window = ports.home / "window.npy"
                passed += [listening(speaker, ports, character, options.lines, worker, window) for character in cast]
        passed.append(inspection(speaker, ports, cast, 2 * options.lines))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
