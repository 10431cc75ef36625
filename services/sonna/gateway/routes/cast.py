"""The installed characters, and the pictures that their files name."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from sonna.cast.character import Character
from sonna.cast.files import load_cast, picture_path
from sonna.errors import NotFound
from sonna.gateway.hub import Hub, TheHub, TheSessions
from sonna.gateway.replies import CastMember
from sonna.gateway.tokens import ANY_TOKEN, signed
from sonna.runtime.clock import offload
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/cast", tags=["cast"], dependencies=[ANY_TOKEN])

# A picture that the editor has replaced keeps its address.
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


class InstalledCharacter(CastMember):
    pictures: dict[str, str]
    """The URL of a picture for each emotion that has one; `EMOTION_open` has the mouth open. It needs no token."""


class Cast(Frozen):
    cast: list[InstalledCharacter]


def picture_urls(character: Character, hub: Hub) -> dict[str, str]:
    return {key: signed(f"{router.prefix}/{character.id}/pictures/{key}", hub) for key in character.pictures}


@router.get("")
async def list_cast(hub: TheHub) -> Cast:
    """The characters of a session that starts now, the leading host first."""
    cast = [
        InstalledCharacter(id=each.id, name=each.name, role=each.role, pictures=picture_urls(each, hub))
        for each in await offload(load_cast, hub.sessions.ports.home)
    ]
    return Cast(cast=cast)


@router.get("/{id}/pictures/{key}", response_class=Response, responses={200: {"content": {"image/*": {}}}})
async def get_picture(id: str, key: str, sessions: TheSessions) -> Response:
    if (path := await offload(picture_path, sessions.ports.home, id, key)) is None:
        raise NotFound(
            "this character has no such picture: check `pictures` in its file, and that the picture exists",
            code="no_picture",
        )
    return FileResponse(path, headers=_HEADERS, media_type=f"image/{path.suffix[1:].lower().replace('jpg', 'jpeg')}")
