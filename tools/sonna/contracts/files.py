"""The generated files, and whether those on disk are current."""

import json
from pathlib import Path
from typing import Any

from sonna.cast.character import Character
from sonna.contracts.asyncapi import asyncapi
from sonna.contracts.reference import settings_page
from sonna.events.catalogue import EVENTS
from sonna.gateway.app import create_app
from sonna.works.work import Work

SAMPLES = "contracts/samples.jsonl"
"""One record of every version of every event. Lines are added to it, and never changed."""


def generated() -> dict[str, str]:
    """Each file's text, by its path in the checkout."""
    documents: dict[str, Any] = {
        "openapi.json": create_app(None).openapi(),
        "asyncapi.json": asyncapi(),
        "work.schema.json": Work.model_json_schema(),
        "character.schema.json": Character.model_json_schema(),
    }
    documents |= {f"events/{name}.json": kind.model_json_schema() for name, kind in EVENTS.items()}
    texts = {
        f"contracts/{name}": json.dumps(each, ensure_ascii=False, indent=1) + "\n" for name, each in documents.items()
    }
    return texts | {"docs/settings.md": settings_page()}


def write(root: Path) -> None:
    for name, text in generated().items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def stale(root: Path) -> list[str]:
    wanted = generated()
    problems = [f"{name} is stale: run ./run contracts" for name, text in wanted.items() if _read(root / name) != text]
    released = (path.relative_to(root).as_posix() for path in root.glob("contracts/events/*.json"))
    problems += [f"{name} has no event: a wire name is never withdrawn" for name in released if name not in wanted]
    sampled = {(row["type"], row["v"]) for row in map(json.loads, _read(root / SAMPLES).splitlines())}
    versions = ((name, version) for name, kind in EVENTS.items() for version in range(1, kind.version + 1))
    return problems + [
        f"{SAMPLES} lacks {name} v{v}: add a record of it" for name, v in versions if (name, v) not in sampled
    ]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""
