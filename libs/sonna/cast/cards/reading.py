"""A character card, V1 to V3: JSON, or a PNG with that JSON in base64 in a text chunk, `ccv3` or else `chara`."""

import base64
import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from PIL import Image
from pydantic import BaseModel, ValidationError, model_validator

from sonna.cast.pictures import MAX_BYTES, is_a_picture, read_picture
from sonna.errors import Mistake, TooLarge, explain
from sonna.japanese.files import decode

_MACRO = re.compile(r"\{\{((?:[^{}]|\{\{[^{}]{0,40}\}\}){0,400})\}\}|<(char|bot|user)>", re.IGNORECASE)
_CHOICE = re.compile(r"(?:random|pick)\s*:+\s*(.*?)(?:::|(?<!\\),|$)", re.IGNORECASE | re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EXPORT = "export the character from SillyTavern as PNG or JSON"


class Card(BaseModel):
    """Of the fields that Sonna does not use, it only matters whether they hold anything."""

    name: str
    nickname: str = ""
    description: str = ""
    personality: str = ""
    first_mes: str = ""
    mes_example: str = ""
    system_prompt: Any = None
    post_history_instructions: Any = None
    scenario: Any = None
    alternate_greetings: Any = None
    group_only_greetings: Any = None
    character_book: Any = None
    creator_notes: Any = None
    assets: Any = None
    extensions: Any = None

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: dict[str, Any]) -> dict[str, Any]:
        given = {key: value for key, value in fields.items() if value is not None}
        return {key: _tidy(value) if isinstance(value, str) else value for key, value in given.items()}


@dataclass(frozen=True, slots=True)
class CardFile:
    card: Card
    picture: Image.Image | None


def read_card(data: bytes, name: str) -> CardFile:
    """Every refusal has a `code`."""
    if len(data) > MAX_BYTES:
        raise TooLarge(f"{name} is larger than the limit of {MAX_BYTES:,} bytes: shrink its picture", code="too_large")
    if not data.strip():
        raise Mistake(f"{name} is empty: download or export it again", code="empty", about=name)
    if data.startswith(b"PK\x03\x04"):
        raise Mistake(f"{name} is a ZIP or CHARX archive, which is not read: {_EXPORT}", code="archive")
    if not is_a_picture(data):
        return CardFile(_parsed(_text(data, name), name), None)
    picture = read_picture(data, name)
    chunks = {key.lower(): text for key, text in getattr(picture, "text", {}).items()}
    if not (encoded := chunks.get("ccv3") or chunks.get("chara")):
        cause = "a picture with no card in it (sites and picture editors strip it)"
        raise Mistake(f"{name} is {cause}: use the original file, or {_EXPORT}", code="plain_picture")
    try:
        text = base64.b64decode(f"{encoded}==").decode("utf-8-sig")
    except ValueError:
        raise Mistake(f"the card in {name} is damaged: download or export it again", code="broken_card") from None
    return CardFile(_parsed(text, f"the card in {name}"), picture)


def expanded(text: str, char: str, user: str) -> str:
    """With `{{char}}` and `{{user}}` filled in. A choice becomes its first option, and any other macro nothing."""

    def value(macro: re.Match[str]) -> str:
        inside = (macro[1] or macro[2] or "").strip()
        if choice := _CHOICE.match(inside):
            return expanded(choice[1], char, user)
        return {"char": char, "bot": char, "user": user}.get(inside.lower(), "")

    return _MACRO.sub(value, text)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _CONTROL.sub("", text))


def _text(data: bytes, name: str) -> str:
    try:
        return decode(data, name)
    except Mistake:
        raise Mistake(f"{name} is neither a PNG nor JSON: {_EXPORT}", code="not_a_card") from None


def _parsed(text: str, name: str) -> Card:
    if not text.lstrip().startswith(("{", "[")):
        raise Mistake(f"{name} is neither a PNG nor JSON: {_EXPORT}", code="not_a_card")
    try:
        whole = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno}: {error.msg})" if isinstance(error, json.JSONDecodeError) else ""
        raise Mistake(f"{name} is broken JSON{where}: download or export it again", code="broken_card") from None
    whole = whole if isinstance(whole, dict) else {}
    if str(whole.get("spec")).startswith("chara_card_v"):
        fields = whole.get("data")
    elif whole.keys() & {"first_mes", "personality", "mes_example"}:
        fields = whole
    else:
        raise Mistake(f"{name} is JSON, but no character card: {_EXPORT}", code="other_json")
    try:
        return Card.model_validate(fields if isinstance(fields, dict) else {})
    except ValidationError as error:
        raise Mistake(f"{name} is a damaged card ({explain(error)}): export it again", code="broken_card") from None
