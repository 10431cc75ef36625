"""`sonna probe speech`: what is voiced for a text, by the configured engine."""

from functools import cache
from typing import Any

from pydantic import BaseModel

from sonna.cast.character import Character
from sonna.cast.files import load_cast
from sonna.cast.voices import Voices
from sonna.errors import NotFound
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.tts import lexicon
from sonna.tts.engines import Utterance
from sonna.tts.settings import TtsSettings
from sonna.tts.speaker import Outcome, Speaker
from sonna.works.work import Work

NEEDS_WORK = False


class Case(BaseModel):
    text: str
    speaker: str | None = None
    """A character's id or name. Default: the host."""
    work: Any = None


@cache
def _set_up(ports: Ports) -> tuple[Speaker, tuple[Character, ...], str]:
    settings = load(TtsSettings)
    # A show goes on without a broken dictionary. Someone who is trying theirs out wants to be stopped.
    if path := settings.dictionary_in(ports.home):
        lexicon.of_user(path)
    return Speaker(ports, settings), load_cast(ports.home), load(Voices).voice_engine


async def answer(case: Case, work: Work | None, ports: Ports) -> dict[str, Any]:
    speaker, cast, engine = _set_up(ports)
    character = next((c for c in cast if case.speaker in (None, c.id, c.name)), None)
    if character is None:
        raise NotFound(f"there is no character {case.speaker!r}: choose one of {', '.join(c.id for c in cast)}")
    if work is None and isinstance(case.work, str) and case.work in ports.library.paths():
        work = ports.library.get(case.work)
    silence = {"reading": "", "seconds": 0.0, "peak": 0.0}
    if (reading := speaker.read(case.text, cast, work)) is None:
        return silence | {"spoken": ""}
    steps = speaker.speak(Utterance(reading, character), engine)
    (outcome,) = [step async for step in steps if isinstance(step, Outcome)]
    if outcome.finished is None:
        return silence | {"spoken": reading.text, "held": outcome.engine_failure or outcome.faults[-1]}
    sound = outcome.finished.sound
    measured = {"reading": reading.kana, "seconds": round(sound.seconds, 3), "peak": round(sound.peak, 3)}
    return measured | {"spoken": reading.text, "engine": outcome.engine}
