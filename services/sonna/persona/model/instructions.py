"""The part of a prompt that is the same in every turn of a speaker's, and the shape of the reply."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from sonna.cast.character import Character
from sonna.events.sessions import SessionStarted
from sonna.models.quoting import quoted
from sonna.persona.brief import Brief


class _Form(NamedTuple):
    """What a session's replies hold besides their text."""

    work: bool
    claims: bool
    emotions: bool
    purpose: bool


def _form_of(session: SessionStarted) -> _Form:
    work, writing = session.work is not None, session.writing
    return _Form(work, work and writing.declares_claims, session.voice or session.mode == "live", writing.size_up)


@cache
def wording() -> dict[str, Any]:
    words: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_text(encoding="utf-8"))
    return words


def system(session: SessionStarted, speaker: Character, *, limited: bool = False) -> str:
    return "\n".join([*_role(session, speaker, limited=limited), _format(_form_of(session))])


def _role(session: SessionStarted, speaker: Character, *, limited: bool) -> Iterator[str]:
    say, work, writing = wording()["system"], session.work, session.writing
    yield say["self"].format(name=speaker.name, manner=speaker.manner)
    yield from _background(speaker)
    place = "live" if work is None else "chat" if session.mode == "chat" else "live_with_work"
    yield say[place].format(title=work.title if work else "")
    if others := [character.name for character in session.cast if character.id != speaker.id]:
        yield say["others"].format(names="、".join(others))
    yield from (say["game"], say["limited" if limited else "finished"]) if work else (say["honest"],)
    yield from (say["quoted"], say["speech"])
    if writing.size_up:
        yield say["size_up"]
    if writing.instructions:
        yield say["instructions"].format(text=writing.instructions)


def _background(speaker: Character) -> Iterator[str]:
    """It may come from a stranger's character card, so each part is one quotation, and every rule follows it."""
    say = wording()["system"]
    if speaker.endings:
        yield say["endings"].format(
            first_person=quoted(speaker.first_person), endings="、".join(map(quoted, speaker.endings))
        )
    parts = {"profile": speaker.profile, "description": speaker.description, "examples": " / ".join(speaker.examples)}
    if any(parts.values()):
        yield say["background"]
        yield from (say[part].format(text=quoted(text, len(text))) for part, text in parts.items() if text)


@cache
def _format(wanted: _Form) -> str:
    return "\n".join(_format_rows(wanted))


def _format_rows(wanted: _Form) -> Iterator[str]:
    form = wording()["format"]
    yield from (form["head"], form["open"], form["text"])
    if wanted.emotions:
        yield form["emotion"]
    if wanted.work:
        yield form["marks"]
    if wanted.claims:
        yield form["claims"].format(relations=_glossed("relations"))
    if wanted.purpose:
        yield form["purpose"].format(purposes=_glossed("purposes"))
    yield form["examples"]
    keys = _line_fields(wanted)
    for example in wording()["examples"]["work" if wanted.work else "workless"]:
        lines = [{key: line[key] for key in keys if key in line} for line in example["lines"]]
        reply = {"open": example["open"], "lines": lines} | ({"purpose": example["purpose"]} if wanted.purpose else {})
        yield form["example"].format(
            case=example["case"], json=json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
        )


def _glossed(table: str) -> str:
    return " ".join(f"{word}（{meaning}）" for word, meaning in wording()[table].items())


def schema(brief: Brief) -> dict[str, Any]:
    """A model writes keys in this order, so a line's text comes first, and `open` needs only three tokens in front."""
    line = _object(_line_fields(_form_of(brief.session)), ["text"])
    reply: dict[str, Any] = {"open": {"type": "string"}, "lines": {"type": "array", "items": line}}
    if brief.session.writing.size_up:
        purpose = {"purpose": {"type": "string", "enum": list(wording()["purposes"])}}
        # In front, the word delays the first sound by five tokens. That is worth it where a misreading costs most.
        reply = purpose | reply if brief.opened.intent in ("correction", "consultation") else reply | purpose
    # llama.cpp puts optional keys last, so `open` is required, and may be empty.
    return _object(reply, list(reply))


def _line_fields(wanted: _Form) -> dict[str, Any]:
    text, numbers = {"type": "string"}, {"type": "array", "items": {"type": "integer"}}
    fields: dict[str, Any] = {"text": text} | ({"src": numbers, "lie": text, "on": numbers} if wanted.work else {})
    return fields | ({"claims": {"type": "array", "items": text}} if wanted.claims else {})


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
