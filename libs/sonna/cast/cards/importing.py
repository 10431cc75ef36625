"""Makes a character of a card. Its text reaches only the fields that a prompt quotes as data, and never `manner`."""

import base64
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from sonna.cast import editing
from sonna.cast.cards import speech
from sonna.cast.cards.reading import Card, expanded, read_card
from sonna.cast.character import MAX_DESCRIPTION_CHARS, MAX_PROFILE_CHARS, Character
from sonna.cast.pictures import read_picture, store_picture
from sonna.cast.profile import statements
from sonna.errors import Mistake

Omission = Literal["instructions", "scenario", "greetings", "lorebook", "assets", "notes", "long_text", "profile"]
OMISSIONS: dict[Omission, str] = {
    "instructions": "the card's instructions to a model (system prompt, post-history instructions, depth prompt)",
    "scenario": "the scenario: a talk is about a work, or a show",
    "greetings": "the greetings, which serve only as example lines",
    "lorebook": "the lorebook",
    "assets": "pictures and other assets that are not inside the file, or that are not her portrait",
    "notes": "the creator's notes",
    "long_text": f"the description past its first {MAX_DESCRIPTION_CHARS:,} characters",
    "profile": "a profile, since the card has no Japanese statement about her: with no model she knows only her name",
}

_VIEWER = "視聴者"
_READ_CHARS = 20_000
_MAX_NAME_CHARS = 40
_MANNER = {
    "casual": "人物設定のとおりの人柄で、くだけた日本語で話す。",
    "polite": "人物設定のとおりの人柄で、丁寧な日本語で話す。",
}


@dataclass(frozen=True, slots=True)
class Imported:
    character: Character
    left_out: tuple[Omission, ...]


def import_card(home: Path, data: bytes, name: str, *, id: str | None = None, leads: bool = True) -> Imported:
    """Adds her as a host, and replaces nobody. A file that is refused leaves nothing behind."""
    file = read_card(data, name)
    card = file.card
    if not (shown := _name(card.name)):
        raise Mistake(f"the character in {name} has no name: give her one, and export the card again", code="no_name")
    char = _name(card.nickname) or shown
    written = "\n".join(filter(None, (card.description.strip(), card.personality.strip())))
    description = expanded(written[:_READ_CHARS], char, _VIEWER).strip()
    lines = speech.example_lines(card, char, _VIEWER)
    register = speech.register(description, lines)
    character = Character(
        id="card",
        name=shown,
        role="host",
        leads=leads,
        manner=_MANNER[register],
        description=description[:MAX_DESCRIPTION_CHARS],
        examples=tuple(lines),
        speech=register,
        first_person=speech.first_person(description, lines),
        endings=tuple(speech.endings(description, lines)),
    )
    profile = _profile(card, character)
    picture = file.picture or _embedded_portrait(card)
    pictures = {"neutral": store_picture(home, picture)} if picture else {}
    added = editing.create(home, character.model_dump() | {"id": id, "profile": profile, "pictures": pictures})
    extensions = card.extensions if isinstance(card.extensions, dict) else {}
    depth_prompt = extensions.get("depth_prompt")
    held: dict[Omission, object] = {
        "instructions": card.system_prompt
        or card.post_history_instructions
        or (isinstance(depth_prompt, dict) and depth_prompt.get("prompt")),
        "scenario": card.scenario,
        "greetings": card.first_mes or card.alternate_greetings or card.group_only_greetings,
        "lorebook": card.character_book,
        "assets": len([uri for _, uri in _assets(card) if uri != "ccdefault:"]) > (picture is not file.picture),
        "notes": card.creator_notes,
        "long_text": len(description) > MAX_DESCRIPTION_CHARS or len(written) > _READ_CHARS,
        "profile": not profile,
    }
    return Imported(added, tuple(part for part, value in held.items() if value))


def _name(written: str) -> str:
    """A name stands unquoted in a prompt, so it keeps nothing that could end a sentence or a quotation."""
    text = expanded(unicodedata.normalize("NFKC", written[:400]), "", "").strip().partition("\n")[0]
    kept = "".join(c if c.isalnum() or c in "・ー'.-☆★♪" else " " for c in re.split("[。|(【]", text)[0] or text)
    return " ".join(kept.split())[:_MAX_NAME_CHARS].strip()


def _profile(card: Card, character: Character) -> str:
    """What is about the viewer belongs to the card's story, and not to her."""
    traits = card.personality.strip()
    is_a_list = bool(traits) and not re.search("[。\n:：]|性格|は", traits)
    text = f"{card.description}\n{'性格: ' * is_a_list}{traits}"[:_READ_CHARS]
    profile = ""
    for statement in statements(expanded(text, character.name, _VIEWER), character):
        if _VIEWER not in statement and len(profile) + len(statement) + 2 <= MAX_PROFILE_CHARS:
            profile += f"{statement}。\n"
    return profile.strip()


def _assets(card: Card) -> list[tuple[str, str]]:
    listed = card.assets if isinstance(card.assets, list) else []
    return [(str(each.get("type")), str(each.get("uri"))) for each in listed if isinstance(each, dict)]


def _embedded_portrait(card: Card) -> Image.Image | None:
    """An address is never fetched. A portrait that does not open is left out, as other assets are."""
    uri = next((uri for kind, uri in _assets(card) if kind == "icon" and uri.startswith("data:")), "")
    try:
        return read_picture(base64.b64decode(uri.partition(",")[2]), "the portrait") if uri else None
    except (Mistake, ValueError):
        return None
