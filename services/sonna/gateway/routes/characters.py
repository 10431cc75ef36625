"""The console's character editor. A change is written to the character's file, and holds from the next session."""

from contextlib import aclosing
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from sonna.cast import editing, pictures
from sonna.cast.cards.importing import Omission, import_card
from sonna.cast.character import MAX_EXAMPLE_CHARS, Character, Voice
from sonna.cast.files import SHIPPED, character_files, shipped_characters
from sonna.cast.manner import in_manner
from sonna.cast.profile import statements
from sonna.errors import Mistake
from sonna.gateway.frontends import speech
from sonna.gateway.hub import Hub, TheHub
from sonna.gateway.routes.cast import picture_urls
from sonna.gateway.tokens import OPERATOR
from sonna.runtime.clock import offload
from sonna.works.work import Frozen, Strict

router = APIRouter(prefix="/v1/characters", tags=["cast"], dependencies=[OPERATOR])

LARGER_BODIES = {"/v1/characters/cards": pictures.MAX_BYTES, "/v1/characters/pictures": pictures.MAX_BYTES}

_BINARY = {"schema": {"type": "string", "format": "binary"}}
_BYTES = {"requestBody": {"content": {"application/octet-stream": _BINARY}}}
_SAMPLES = ("{I}は{me}だよ。", "その場面、{I}も好きだな。", "来てくれてありがとう。", "どこがいちばん心に残った？")

FileName = Annotated[str, Query(max_length=200, description="The file's name, for an error's message.")]


class Edits(Strict):
    """Keys of a character's file, with its limits. One that is left out, or null, stays as it is."""

    name: str | None = None
    reading: str | None = None
    role: Literal["host", "theorist"] | None = None
    leads: bool | None = None
    enabled: bool | None = None
    manner: str | None = None
    profile: str | None = None
    description: str | None = None
    examples: list[str] | None = None
    speech: Literal["casual", "polite"] | None = None
    first_person: str | None = None
    endings: list[str] | None = None
    voice: Voice | None = None
    """Only the keys that are given change."""
    pictures: dict[str, str] | None = None
    """Names that `POST /v1/characters/pictures` gave."""

    def given(self) -> dict[str, Any]:
        given = {key: value for key, value in self.model_dump(exclude_unset=True).items() if value is not None}
        return given | ({"reading": None} if self.reading == "" else {})


class EditableCharacter(Frozen):
    character: Character
    origin: Literal["shipped", "overridden", "own"]
    pictures: dict[str, str]
    """The URL of each of her pictures."""


class BrokenFile(Frozen):
    file: str
    detail: str


class Characters(Frozen):
    characters: list[EditableCharacter]
    broken: list[BrokenFile]


class ImportedCard(Frozen):
    character: Character
    left_out: tuple[Omission, ...]


class StoredPicture(Frozen):
    name: str


class Preview(Frozen):
    lines: list[str]
    """A few sentences as the composer would word them."""
    statements: list[str]
    """What of the profile she can say with no model."""


class VoiceTrial(Frozen):
    character: Character
    text: str = Field(min_length=1, max_length=MAX_EXAMPLE_CHARS)


@router.get("")
async def list_characters(hub: TheHub) -> Characters:
    """Every character as her file has her, those that are not enabled too, and the files that do not load."""
    return await offload(_listed, hub)


@router.post("", status_code=201)
async def create_character(fields: Edits, hub: TheHub) -> Character:
    """It needs `name`, `role` and `manner`. The id is chosen here."""
    return await offload(editing.create, hub.sessions.ports.home, fields.given())


@router.put("/{id}")
async def update_character(id: str, changes: Edits, hub: TheHub) -> Character:
    """Changes the given keys, and nothing else in the file. A shipped character is overridden."""
    return await offload(editing.update, hub.sessions.ports.home, id, changes.given())


@router.delete("/{id}", status_code=204, response_class=Response)
async def remove_character(id: str, hub: TheHub) -> None:
    """Moves her file to `cast/.removed`. A shipped character is restored."""
    await offload(editing.remove, hub.sessions.ports.home, id)


@router.post("/cards", status_code=201, openapi_extra=_BYTES)
async def import_character_card(request: Request, hub: TheHub, name: FileName = "the file") -> ImportedCard:
    """Adds the character of the SillyTavern card that is the request's body, as the leading host."""
    imported = await offload(import_card, hub.sessions.ports.home, await request.body(), name)
    return ImportedCard(character=imported.character, left_out=imported.left_out)


@router.post("/pictures", status_code=201, openapi_extra=_BYTES)
async def upload_picture(request: Request, hub: TheHub, name: FileName = "the file") -> StoredPicture:
    """Keeps the PNG, JPEG, WebP or GIF that is the request's body, for a character's `pictures`."""
    picture = await offload(pictures.read_picture, await request.body(), name)
    return StoredPicture(name=await offload(pictures.store_picture, hub.sessions.ports.home, picture))


@router.post("/preview")
async def preview_character(character: Character) -> Preview:
    """How a character who need not be saved yet would talk with no model."""
    return await offload(_previewed, character)


@router.post("/voice", response_class=Response, responses={200: {"content": {"audio/wav": _BINARY}}})
async def try_voice(trial: VoiceTrial, hub: TheHub) -> Response:
    """A text in the voice of a character who need not be saved yet."""
    with hub.sessions.pacing.speaking():
        narrating = hub.narrator.narrate([(trial.character, trial.text)], [trial.character], None, 1.0, speech.RATE)
        async with aclosing(narrating) as pieces:
            pcm = b"".join([samples async for samples, _ in pieces])
    return Response(await offload(speech.encoded, pcm, "wav"), media_type="audio/wav")


def _listed(hub: Hub) -> Characters:
    shipped = {each.id for each in shipped_characters()}
    broken: dict[Path, Mistake] = {}
    characters = [
        EditableCharacter(
            character=each,
            origin="shipped" if path.parent == SHIPPED else "overridden" if each.id in shipped else "own",
            pictures=picture_urls(each, hub),
        )
        for path, each in character_files(hub.sessions.ports.home, broken).items()
    ]
    return Characters(
        characters=characters, broken=[BrokenFile(file=path.name, detail=str(why)) for path, why in broken.items()]
    )


def _previewed(character: Character) -> Preview:
    lines = [in_manner(each.format(I=character.first_person, me=character.name), character) for each in _SAMPLES]
    return Preview(lines=lines, statements=statements(character.profile, character))
