"""Can each character speak, with the engine that is configured?"""

from sonna.cast.files import load_cast
from sonna.cast.voices import Voices
from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.tts import dictionary, lexicon
from sonna.tts.engines import Utterance
from sonna.tts.settings import TtsSettings
from sonna.tts.speaker import Outcome, Speaker

_TRIAL = "こんにちは。"
_MENDS = {
    "openjtalk": "run ./run setup again, and check `voice` in the character's file",
    "voicevox": "start VOICEVOX and check SONNA_VOICEVOX_URL, or unset SONNA_VOICE_ENGINE",
    "aivisspeech": "start AivisSpeech and check SONNA_AIVISSPEECH_URL, or unset SONNA_VOICE_ENGINE",
    "gemini": "check GEMINI_API_KEY and SONNA_GEMINI_VOICE_MODEL, or unset SONNA_VOICE_ENGINE",
}


async def check(ports: Ports) -> list[Finding]:
    settings, engine = load(TtsSettings), load(Voices).voice_engine
    speaker = Speaker(ports, settings.model_copy(update={"voice_fallback": "silence"}))
    findings = [_sudachi(), *_dictionary(settings, ports)]
    reading = speaker.read(_TRIAL, (), None)
    assert reading is not None
    try:
        for character in load_cast(ports.home):
            steps = speaker.speak(Utterance(reading, character), engine)
            (outcome,) = [step async for step in steps if isinstance(step, Outcome)]
            part = f"voice of {character.name}"
            if outcome.finished:
                findings.append(Finding(part, True, outcome.finished.credit))
            else:
                findings.append(Finding(part, False, outcome.engine_failure or outcome.faults[-1], _MENDS[engine]))
    finally:
        await speaker.close()
    return findings


def _sudachi() -> Finding:
    if dictionary.full_edition().exists():
        return Finding("readings", True, "Sudachi's full dictionary")
    return Finding("readings", True, "Sudachi's core dictionary; python -m sonna.tts.dictionary fetches the full one")


def _dictionary(settings: TtsSettings, ports: Ports) -> list[Finding]:
    if (path := settings.dictionary_in(ports.home)) is None:
        return []
    try:
        return [Finding("dictionary", True, f"{len(lexicon.read_dictionary(path))} words in {path}")]
    except Mistake as mistake:
        return [Finding("dictionary", False, str(mistake), "mend the file: until then no reading in it is used")]
