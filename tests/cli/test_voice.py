"""The speech probe, the doctor's check of the voice, and the recording."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from harness.shared import ROOT
from sonna.cli.checks import voice
from sonna.delivery.rules import RULES
from sonna.errors import Mistake
from sonna.evaluation.recording import write_recording
from sonna.runtime.service import Ports
from sonna.tts import audio
from tests.support.given import Given
from tests.support.lines import TEXT, approved, drafted, opened, reported, voiced
from tests.support.voices import VoicevoxServer


def test_the_speech_probe_prints_a_right_answer_for_each_case_and_nothing_else():
    rows = (ROOT / "tests/cases/speech.jsonl").read_text()
    command = [Path(sys.executable).with_name("sonna"), "probe", "speech"]
    printed = subprocess.run(command, input=rows, capture_output=True, text=True, check=True).stdout
    for case, answer in zip(map(json.loads, rows.splitlines()), map(json.loads, printed.splitlines()), strict=True):
        assert all(kana in answer["reading"] for kana in case["has"])
        assert not any(kana in answer["reading"] for kana in case["lacks"])
        assert 0 < answer["seconds"] <= case["max_seconds"]
        assert 0 < answer["peak"] < 1


async def test_the_doctor_tries_each_voice_and_hides_no_failure_behind_the_built_in_one(home, monkeypatch):
    assert [finding.ok for finding in await voice.check(Ports.at(home))] == [True] * 3
    with VoicevoxServer() as server:
        server.fault = 500
        monkeypatch.setenv("SONNA_VOICE_ENGINE", "voicevox")
        monkeypatch.setenv("SONNA_VOICEVOX_URL", server.url)
        monkeypatch.setenv("SONNA_DICTIONARY", str(home / "absent.csv"))
        findings = await voice.check(Ports.at(home))
    assert [finding.ok for finding in findings] == [True, False, False, False]
    assert "start VOICEVOX" in findings[2].mend


def played(blobs, text=TEXT):
    """A line that is heard, one that is played muted, and one that is cut."""
    digest = blobs.put("s0-test", audio.to_wav(audio.Sound(np.full(48_510, 0.25), 44_100)))
    show = Given(RULES, opened("t1"), voice=True)
    for line, reports in (
        ("t1-1-1", ["started", "finished"]),
        ("t1-1-2", ["finished"]),
        ("t1-1-3", ["started", "stopped"]),
    ):
        show.add(drafted(line, text), voiced(line, text, audio=digest), approved(line, text)).decide()
        show.add(*(reported(line, state, 400 * (state == "stopped"), muted=line == "t1-1-2") for state in reports))
        show.wait(5).decide()
    return show.records


def test_a_recording_holds_what_was_heard_and_no_more(home, tmp_path):
    blobs = Ports.at(home).audio
    recording = write_recording(played(blobs), blobs, tmp_path / "show.wav")
    sound = audio.from_wav(recording.wav.read_bytes())
    assert np.count_nonzero(sound.samples) / sound.rate == pytest.approx(1.1 + 0.4, abs=0.001)
    assert recording.subtitles.read_text() == (
        f"1\n00:00:00,000 --> 00:00:01,100\nシオリ：{TEXT}\n\n2\n00:00:03,100 --> 00:00:03,500\nシオリ：太郎は白\n\n"
    )


def test_a_viewers_words_stay_text_in_the_subtitles(home, tmp_path):
    blobs = Ports.at(home).audio
    recording = write_recording(played(blobs, "<b>\n\n--> {"), blobs, tmp_path / "show.wav")
    assert "シオリ：＜b＞ --＞ ｛\n" in recording.subtitles.read_text()


def test_a_recording_that_cannot_be_made_says_why(home, tmp_path):
    blobs = Ports.at(home).audio
    records = played(blobs)
    with pytest.raises(Mistake, match="no audio was heard"):
        write_recording(records[:1], blobs, tmp_path / "show.wav")
    with pytest.raises(Mistake, match="cannot be written"):
        write_recording(records, blobs, tmp_path / "absent" / "show.wav")
    blobs.delete("s0-test")
    with pytest.raises(Mistake, match="not stored here"):
        write_recording(records, blobs, tmp_path / "show.wav")
