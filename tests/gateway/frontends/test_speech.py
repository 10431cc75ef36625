import io
from contextlib import ExitStack
from urllib.parse import unquote

import numpy as np
import openai
import pytest
import soundfile

from sonna.cast.voices import BUILT_IN_CREDIT, Voices
from sonna.errors import Unavailable
from sonna.runtime.service import Ports
from sonna.tts import audio, inspection
from sonna.tts.narrator import Narrator
from sonna.tts.settings import TtsSettings
from tests.support.voices import CAST, HOST, VoicevoxServer

TEXT = "今日はいい天気だね。"


@pytest.fixture
def speak(gateway):
    with openai.OpenAI(base_url=f"{gateway.url}/v1", api_key="unused", max_retries=0) as client:
        wanted = {"model": "tts-1", "voice": "shiori", "input": TEXT}
        yield lambda **options: client.audio.speech.create(**wanted | options)


@pytest.fixture
def sound(speak):
    return lambda **options: audio.from_pcm(speak(response_format="pcm", **options).content, 24_000)


def pitch_hz(sound):
    return inspection.measure(sound, audio.envelope(sound)).pitch_hz


@pytest.mark.parametrize(
    ("wanted", "media_type", "codec"),
    [
        (openai.omit, "audio/mpeg", "MP3 MPEG_LAYER_III"),
        ("opus", "audio/ogg", "OGG OPUS"),
        ("flac", "audio/flac", "FLAC PCM_16"),
        ("wav", "audio/wav", "WAV PCM_16"),
    ],
)
def test_each_format_holds_the_same_speech_and_mp3_is_the_default(speak, sound, wanted, media_type, codec):
    answer, plain = speak(response_format=wanted), sound()
    assert answer.response.headers["content-type"] == media_type
    assert unquote(answer.response.headers["Sonna-Credit"]) == BUILT_IN_CREDIT
    with soundfile.SoundFile(io.BytesIO(answer.content)) as file:
        assert (f"{file.format} {file.subtype}", file.samplerate, file.channels) == (codec, 24_000, 1)
        assert np.corrcoef(file.read(), plain.samples)[0, 1] > 0.9


def test_a_voice_is_a_characters_id_or_name_and_one_of_openais_is_the_leading_host(speak):
    host, theorist = speak().content, speak(voice="toshio").content
    assert host != theorist
    assert speak(voice="alloy").content == host
    assert speak(voice="としお").content == speak(voice={"id": "toshio"}).content == theorist


def test_the_voice_changes_where_a_chat_completion_names_another_speaker(sound):
    both, host, theorist = sound(input=f"{TEXT}\n\nとしお: {TEXT}"), sound(), sound(voice="toshio")
    assert np.array_equal(both.samples[: len(host.samples)], host.samples)
    assert np.array_equal(both.samples[-len(theorist.samples) :], theorist.samples)
    assert both.seconds == pytest.approx(host.seconds + theorist.seconds + 0.3)


@pytest.mark.parametrize("speed", [0.25, 0.8, 1.5, 4])
def test_speed_changes_the_length_and_not_the_pitch(sound, speed):
    paced, plain = sound(speed=speed), sound()
    assert paced.seconds == pytest.approx(plain.seconds / min(speed, 3), rel=0.2)
    assert pitch_hz(paced) == pytest.approx(pitch_hz(plain), rel=0.15)


def test_a_work_as_the_model_gives_its_names_their_readings(speak):
    named = {"input": "兵十と加助", "model": "gongitsune"}
    assert speak(**named).content != speak(**named | {"model": "tts-1"}).content


def test_the_longest_input_is_taken_and_its_markup_is_read_as_a_whole(speak):
    thought = "<think>" + "考える。" * 1100
    assert speak(input=f"{thought[: 4096 - len(TEXT) - 8]}</think>{TEXT}").content == speak().content


def test_a_text_of_several_takes_is_read_to_its_end(sound):
    assert sound(input=TEXT * 12, speed=2).seconds > 12 * (sound(speed=2).seconds - 0.1)


@pytest.mark.parametrize("text", ["🎉", "……", " "])
def test_a_text_without_a_sound_gives_a_pause_so_that_a_frontends_queue_goes_on(sound, text):
    silence = sound(input=text)
    assert (silence.seconds, silence.peak) == (0.3, 0)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"voice": "nobody"}, 400, "choose one of shiori, toshio"),
        ({"input": ""}, 400, "input: "),
        ({"input": "あ" * 4097}, 400, "4096"),
        ({"input": "987,654円。" * 300, "speed": 0.25}, 413, "20 minutes"),
        ({"response_format": "aac"}, 400, "'mp3', 'opus', 'flac', 'wav' or 'pcm'"),
        ({"speed": 4.5}, 400, "speed: "),
        ({"stream_format": "sse"}, 400, "stream_format: "),
    ],
)
def test_a_bad_request_is_refused_by_its_cause(speak, options, status, cause):
    with pytest.raises(openai.APIStatusError) as refused:
        speak(**options)
    assert refused.value.status_code == status
    assert cause in refused.value.body["message"]


def test_requests_past_the_limit_are_told_to_come_back(gateway, speak):
    sessions = gateway.studio.sessions
    with ExitStack() as waiting:
        for _ in range(sessions.limits.max_speech_requests):
            waiting.enter_context(sessions.pacing.speaking())
        with pytest.raises(openai.RateLimitError) as refused:
            speak()
    assert refused.value.response.headers["Retry-After"]
    assert speak().content


async def narrated(home, server, rate=24_000, **settings):
    settings = TtsSettings(voicevox_url=server.url, **settings)
    narrator = Narrator(Ports.at(home), settings, Voices(voice_engine="voicevox"))
    try:
        return [piece async for piece in narrator.narrate([(HOST, TEXT)], CAST, None, 1, rate)]
    finally:
        await narrator.aclose()


async def test_the_configured_engine_speaks_at_the_rate_that_is_asked_for(home):
    with VoicevoxServer() as server:
        ((narrow, credit),), ((wide, _),) = await narrated(home, server), await narrated(home, server, 48_000)
    assert credit == "VOICEVOX:花子"
    assert len(wide) == 2 * len(narrow)


async def test_an_engine_that_is_down_gives_the_built_in_voice_or_else_its_reason(home):
    with VoicevoxServer() as server:
        server.fault = 500
        assert [credit for _, credit in await narrated(home, server)] == [BUILT_IN_CREDIT]
        with pytest.raises(Unavailable, match="500"):
            await narrated(home, server, voice_fallback="silence")
