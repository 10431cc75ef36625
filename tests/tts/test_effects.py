import asyncio
import json
import os
from dataclasses import replace

import jsonschema
import pytest

from harness.models import Answer, ModelServer
from harness.shared import shared_data
from sonna.runtime.service import Ports
from sonna.storage import Blobs
from sonna.tts import audio
from sonna.tts.engines.openjtalk import OpenJTalk
from sonna.tts.store import AudioStore
from sonna.tts.workers import Workers
from sonna.wiring import services
from tests.support.lines import TEXT
from tests.support.voices import THEORIST, VoicevoxServer, take_of, voice


class Scripted(OpenJTalk):
    def __init__(self, *gains):
        self.gains, self.asked = list(gains), []

    async def synthesise(self, utterance):
        self.asked.append(utterance)
        take = take_of()
        return replace(take, sound=audio.Sound(take.sound.samples * self.gains.pop(0), take.sound.rate))


@pytest.fixture
async def tts(home):
    made = []

    def make(engine=None):
        made.append(services.tts(Ports.at(home), engine and {"openjtalk": engine}))
        return made[-1]

    yield make
    for each in made:
        await each.close()


@pytest.fixture
def voicevox(monkeypatch):
    with VoicevoxServer() as server:
        monkeypatch.setenv("SONNA_VOICEVOX_URL", server.url)
        monkeypatch.setenv("SONNA_AIVISSPEECH_URL", server.url)
        yield server


async def test_a_line_gets_a_stored_wav_with_timings_and_a_credit(tts, home):
    effects = tts()
    await effects.open()
    [line] = await voice(effects)
    sound = audio.from_wav(Ports.at(home).audio.get("s0-test", line.audio))
    assert line.duration_ms == int(sound.seconds * 1000)
    assert len(line.char_ends_ms) == len(TEXT)
    assert "CC BY 3.0" in line.credit


async def test_refused_audio_is_synthesised_once_more(tts):
    engine = Scripted(0, 1)
    [line] = await voice(tts(engine))
    assert (line.type, line.resynthesised, line.refused[:6]) == ("line.voiced", True, "silent")
    assert [utterance.again for utterance in engine.asked] == [False, True]


async def test_audio_that_is_refused_twice_is_held_with_the_reason(tts):
    [line] = await voice(tts(Scripted(0, 0, 1)))
    assert (line.kind, line.reason[:6]) == ("held", "silent")


async def test_d03_nothing_empty_reaches_the_engine(tts):
    engine = Scripted()
    [line] = await voice(tts(engine), "[happy]🎉")
    assert (line.kind, engine.asked) == ("held", [])


async def test_an_edit_of_the_dictionary_is_heard_at_once_and_a_broken_one_silences_nothing(tts, home, caplog):
    effects = tts(engine := Scripted(1, 1))
    home.mkdir()
    for saved in ("太郎,ジロウ", "太郎"):
        (home / "dictionary.csv").write_text(saved)
        await voice(effects)
    assert [utterance.reading.text[:3] for utterance in engine.asked] == ["ジロー", "太郎は"]
    assert "dictionary.csv, line 1" in caplog.text


async def test_voicevox_times_the_characters_by_its_own_morae(tts, voicevox):
    [line] = await voice(tts(), "あいうえおかきくけこ", engine="voicevox")
    assert (line.engine, line.credit) == ("voicevox", "VOICEVOX:花子")
    assert line.char_ends_ms == pytest.approx([20 + 200 * n for n in range(1, 11)], abs=15)


async def test_aivisspeech_is_timed_by_its_wav_and_gets_its_query_back_untouched(tts, voicevox):
    voicevox.timed = False
    voicevox.speakers[1]["styles"] = [{"id": 1_431_611_904}]
    [line] = await voice(tts(), speaker=THEORIST, engine="aivisspeech")
    assert line.credit == "AivisSpeech:太郎"
    assert line.char_ends_ms[-1] == pytest.approx(line.duration_ms, abs=100)
    assert voicevox.requests[-1][3] == voicevox.query() | {"speedScale": THEORIST.voice.speed}


async def test_every_request_fits_the_voicevox_specification(tts, voicevox, monkeypatch):
    spec, voicevox.speakers, query = (
        json.loads(shared_data(f"api/voicevox_{name}.json").read_text())
        for name in ("openapi", "speakers", "audio_query")
    )
    voicevox.query = lambda: query
    voicevox.speakers[0]["styles"] += [{"id": 14}, {"id": 11}]
    effects = tts()
    await effects._warm("voicevox")
    await voice(effects, engine="voicevox")
    paths = {path for _, path, _, _ in voicevox.requests}
    assert paths == {"/speakers", "/initialize_speaker", "/audio_query", "/synthesis"}
    for method, path, params, body in voicevox.requests:
        operation = spec["paths"][path][method.lower()]
        declared = {each["name"]: each for each in operation["parameters"]}
        assert {name for name, each in declared.items() if each["required"]} <= set(params) <= set(declared)
        for name, value in params.items():
            schema = declared[name]["schema"]
            jsonschema.validate(value if schema["type"] == "string" else json.loads(value), schema)
        assert (body is not None) == ("requestBody" in operation)
        if body is not None:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            jsonschema.validate(body, schema | {"components": spec["components"]})


FAULTS = [(500, "HTTP 500"), ("empty", "no bytes"), ("html", "not a WAV"), ("hang", "no audio within")]


@pytest.mark.parametrize(("fault", "reason"), FAULTS)
async def test_d10_an_engine_that_fails_is_a_failure_that_the_operator_sees(tts, voicevox, monkeypatch, fault, reason):
    monkeypatch.setenv("SONNA_VOICE_FALLBACK", "silence")
    monkeypatch.setenv("SONNA_VOICE_TIMEOUT_S", "0.2" if fault == "hang" else "20")
    voicevox.fault = fault
    [line] = await voice(tts(), engine="voicevox")
    assert line.kind == "failed"
    assert reason in line.reason


async def test_the_built_in_voice_stands_in_until_the_engine_is_back(tts, voicevox, caplog):
    effects, voicevox.fault = tts(Scripted(1)), 500
    [line] = await voice(effects, engine="voicevox")
    assert (line.engine, line.engine_failure) == ("openjtalk", "VOICEVOX answered /synthesis with HTTP 500")
    assert line.engine_failure in caplog.text
    voicevox.fault = None
    [line] = await voice(effects, engine="voicevox")
    assert (line.engine, line.engine_failure) == ("voicevox", None)


async def test_an_engine_that_hung_does_not_delay_the_next_line(tts, voicevox, monkeypatch):
    monkeypatch.setenv("SONNA_VOICE_TIMEOUT_S", "0.2")
    effects, voicevox.fault = tts(Scripted(1, 1)), "hang"
    await voice(effects, engine="voicevox")
    voicevox.fault = None
    [line] = await voice(effects, engine="voicevox")
    assert "no audio within" in line.engine_failure


async def test_a_style_that_the_engine_lacks_is_named(tts, voicevox):
    del voicevox.speakers[0]
    [line] = await voice(tts(Scripted(1)), engine="voicevox")
    assert "no style 14: set voice.voicevox" in line.engine_failure


@pytest.mark.parametrize(("mime_type", "header"), [("audio/wav", 0), ("audio/L16;codec=pcm;rate=24000", 44)])
async def test_gemini_speaks_in_pcm_or_wav_and_its_call_is_counted(tts, monkeypatch, mime_type, header):
    monkeypatch.setenv("SONNA_VOICE_TIMEOUT_S", "20")
    sound = audio.Sound(take_of().sound.samples / 2, 24_000)
    with ModelServer(Answer(audio=audio.to_wav(sound)[header:], mime_type=mime_type), Answer(status=500)) as server:
        server.configure(monkeypatch)
        effects = tts(Scripted(1))
        await effects._warm("gemini")
        called, answered, line = await voice(effects, engine="gemini")
        assert (called.role, answered.failure, line.credit) == ("voice", None, "Gemini TTS (Kore)")
        _, answered, line = await voice(effects, engine="gemini")
        assert answered.failure == line.engine_failure
        assert line.engine == "openjtalk"


def test_the_oldest_audio_goes_first_and_none_that_may_be_unplayed(tmp_path):
    blobs = Blobs(tmp_path)
    store = AudioStore(blobs, max_bytes=2500)
    digests = [store.put("s0-test", bytes([number]) * 1000) for number in range(4)]
    for age, digest in enumerate(digests[:3]):
        os.utime(blobs.path("s0-test", digest), (age, age))
    store.prune()
    assert blobs.digests("s0-test") == sorted(digests[2:])
    assert not store.needs_pruning
    AudioStore(blobs, max_bytes=1).prune()
    assert blobs.digests("s0-test") == digests[3:]


async def test_first_lines_go_first_and_a_cancelled_wait_loses_no_worker():
    workers, order = Workers(1), []

    async def work(name):
        async with workers.one(urgent=name.startswith("first")):
            order.append(name)

    async with workers.one(urgent=True):
        tasks = [asyncio.create_task(work(name)) for name in ("second", "first-a", "first-b", "first-c")]
        await asyncio.sleep(0)
        tasks[1].cancel()
    tasks[2].cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await work("last")
    assert order == ["first-c", "second", "last"]
