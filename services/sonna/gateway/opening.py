"""A session's first record, which pins all that its decisions depend on."""

import hashlib
import secrets
from importlib.metadata import version

from sonna.cast.channels.channel import Channel
from sonna.cast.character import Character, Voice
from sonna.cast.files import load_cast
from sonna.cast.scripts.script import parse_script
from sonna.cast.voices import Voices
from sonna.errors import Mistake
from sonna.events.scenes import SceneRef
from sonna.events.sessions import PinnedWork, SessionStarted
from sonna.events.show import Show
from sonna.gateway.requests import NewSession
from sonna.models.settings import writing
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.works.spoilers import Limit, limit_at

_CODE_VERSION = version("sonna")
_SUGGESTIONS = 6


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def opening(session: str, token: str, wanted: NewSession, ports: Ports, channel: Channel | None) -> SessionStarted:
    if wanted.work is None and (wanted.mode == "chat" or wanted.up_to is not None):
        raise Mistake("this session needs a work: give the id of one that is installed", code="needs_work")
    cast = _cast(wanted.cast, channel.setup.voices if channel else {}, ports)
    if wanted.show and wanted.show.script and wanted.show.script.strip():
        parse_script(wanted.show.script, [character.name for character in cast])
    work = None if wanted.work is None else ports.library.get(wanted.work)
    limit = limit_at(work, wanted.up_to) if work and wanted.up_to is not None else None
    return SessionStarted(
        session=session,
        mode=wanted.mode,
        voice=wanted.voice,
        seed=secrets.randbelow(2**31) if wanted.seed is None else wanted.seed,
        work=work and PinnedWork(id=work.id, title=work.title, digest=ports.library.pin(work), up_to=wanted.up_to),
        limit=limit,
        finished=wanted.finished,
        cast=cast,
        writing=wanted.writing or writing(),
        voice_engine=wanted.voice_engine or load(Voices).voice_engine,
        show=wanted.show or Show(),
        channel=channel.id if channel else None,
        code_version=_CODE_VERSION,
        access_digest=digest(token),
        viewer=wanted.viewer.id if wanted.viewer and wanted.mode == "chat" else None,
    )


def suggestions(started: SessionStarted, limit: Limit | None, ports: Ports) -> list[SceneRef]:
    """A few scenes from all over the story."""
    if started.work is None or (limit and not limit.placed) or not ports.library.has_pinned(started.work.digest):
        return []
    work = ports.library.pinned(started.work.digest, limit.up_to if limit else None)
    scenes = [scene for scene in work.scenes if scene.position is not None] or list(work.scenes)
    stride = max(len(scenes) // _SUGGESTIONS, 1)
    chosen = scenes[started.seed % stride :: stride][:_SUGGESTIONS]
    return [SceneRef(id=s.id, title=f"{s.label}のところ" if s.label else s.title, position=s.position) for s in chosen]


def _cast(ids: list[str] | None, voices: dict[str, Voice], ports: Ports) -> tuple[Character, ...]:
    installed = {character.id: character for character in load_cast(ports.home)}
    if unknown := [id for id in (*(ids or ()), *voices) if id not in installed]:
        raise Mistake(
            f"there is no character {unknown[0][:80]!r}: choose from {', '.join(installed)}", code="no_character"
        )
    for id, changes in voices.items():
        voice = installed[id].voice.model_copy(update=changes.model_dump(exclude_unset=True))
        installed[id] = installed[id].model_copy(update={"voice": voice})
    cast = [installed[id] for id in (installed if ids is None else dict.fromkeys(ids))]
    if not any(character.role == "host" for character in cast):
        raise Mistake("the cast has no host: add a character whose role is host", code="no_host")
    return tuple(sorted(cast, key=lambda character: character.role != "host"))
