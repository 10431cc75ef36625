"""What the console needs to know of the settings."""

from fastapi import APIRouter
from pydantic import AnyHttpUrl

from sonna.cast.voices import EngineName, Voices
from sonna.gateway.tokens import OPERATOR
from sonna.runtime.clock import offload
from sonna.settings import Section, load
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/console", tags=["operator"], dependencies=[OPERATOR])


class Traces(Section):
    jaeger_url: AnyHttpUrl | None = None
    """Jaeger's address as the operator's browser reaches it. With it, the console links each turn to its trace."""


class ConsoleSettings(Frozen):
    jaeger_url: str | None
    voice_engine: EngineName
    """Of a channel that names none."""


@router.get("")
async def get_console_settings() -> ConsoleSettings:
    jaeger, voices = (await offload(load, Traces)).jaeger_url, await offload(load, Voices)
    return ConsoleSettings(jaeger_url=str(jaeger).rstrip("/") if jaeger else None, voice_engine=voices.voice_engine)
