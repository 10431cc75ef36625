"""The services in the order of a turn, and what each is handed.

A service is imported where it is built, so that a process loads only those that it runs, and a command only the names.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from sonna.runtime.service import Effects, Ports, Rules
from sonna.settings import load

if TYPE_CHECKING:
    from sonna.models.client import Models
    from sonna.persona.effects import Writers
    from sonna.retrieval.effects import Retrieval
    from sonna.topic.effects import Topic
    from sonna.tts.engines import Engine
    from sonna.tts.narrator import Narrator

GATEWAY = "gateway"
NAMES = (
    GATEWAY,  #       message.posted
    "director",  #    message.read, turn.opened
    "topic",  #       topic.kept or topic.shifted
    "retrieval",  #   scene.retrieved
    "persona",  #     line.drafted, line.declared
    "verification",  # line.read, and line.approved or line.rejected
    "tts",  #         line.voiced or line.held, meanwhile
    "delivery",  #    line.released, and line.settled once a player has reported
)
DECIDERS = tuple(reversed(NAMES[1:]))
"""In one process the last is asked first, so that a line which is nearly out goes before the next one."""


def all_rules() -> list[Rules[Any]]:
    """In the order of `DECIDERS`."""
    from sonna.delivery.rules import RULES as DELIVERY
    from sonna.director.rules import RULES as DIRECTOR
    from sonna.persona.rules import RULES as PERSONA
    from sonna.retrieval.rules import RULES as RETRIEVAL
    from sonna.topic.rules import RULES as TOPIC
    from sonna.tts.rules import RULES as TTS
    from sonna.verification.rules import RULES as VERIFICATION

    return [DELIVERY, TTS, VERIFICATION, PERSONA, RETRIEVAL, TOPIC, DIRECTOR]


def director(ports: Ports) -> Effects:
    from sonna.director.effects import Reader
    from sonna.search.settings import Search

    return Reader(ports, load(Search))


def topic(ports: Ports) -> "Topic":
    from sonna.search.settings import Search
    from sonna.topic.effects import Topic
    from sonna.topic.settings import TopicSettings
    from sonna.works.wiki.settings import WikiSettings

    return Topic(ports, _models(ports), load(TopicSettings), load(Search), load(WikiSettings))


def retrieval(ports: Ports) -> "Retrieval":
    from sonna.retrieval.effects import Retrieval
    from sonna.search.settings import Search

    return Retrieval(ports, _models(ports), load(Search))


def persona(ports: Ports) -> "Writers":
    from sonna.persona.effects import Writers

    return Writers(ports, _models(ports))


def verification(ports: Ports) -> Effects:
    from sonna.claims.extraction.settings import ReaderSettings
    from sonna.search.settings import Search
    from sonna.settings.watching import latest
    from sonna.verification.checking import Checking
    from sonna.verification.effects import Verification
    from sonna.verification.model_reader import ModelReader
    from sonna.verification.reading import Reading

    reader = ModelReader(ports, Reading(ports.library), lambda: latest(ReaderSettings))
    return Verification(ports.library, reader, Checking(ports, _models(ports), load(Search)))


def tts(ports: Ports, engines: Mapping[str, "Engine"] | None = None) -> Effects:
    from sonna.cast.voices import Voices
    from sonna.tts.effects import Tts
    from sonna.tts.settings import TtsSettings

    return Tts(ports, load(TtsSettings), load(Voices), engines)


def narrator(ports: Ports) -> "Narrator":
    """The gateway's, for speech that is part of no session."""
    from sonna.cast.voices import Voices
    from sonna.tts.narrator import Narrator
    from sonna.tts.settings import TtsSettings

    return Narrator(ports, load(TtsSettings), load(Voices))


EFFECTS: Mapping[str, Callable[[Ports], Effects]] = {
    "director": director,
    "topic": topic,
    "retrieval": retrieval,
    "persona": persona,
    "verification": verification,
    "tts": tts,
}
"""Delivery only decides."""


def _models(ports: Ports) -> "Models":
    """The operator can change the models while Sonna runs, so their settings are handed over as a function."""
    from sonna.models.client import Models
    from sonna.models.settings import ModelSettings
    from sonna.settings.watching import latest

    return Models(ports.redis, lambda: latest(ModelSettings))
