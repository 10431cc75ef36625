"""Questions that a work answers. Each is asked after the one before it, which its pronouns may point at."""

import unicodedata
from pathlib import Path
from typing import Any

from benchmarks.retrieval import CASES, from_file, rows
from sonna.runtime.service import Ports
from sonna.works.work import Work

TUNING = (CASES / "answers-tuning.jsonl",)
HELD_OUT = CASES / "composer-answers-held-out.jsonl"
CHATS = CASES / "composer-chats-held-out.jsonl"

Case = dict[str, Any]


def is_shipped(name: str) -> bool:
    return "/" not in name


def work_of(ports: Ports, name: str) -> Work:
    """`name` is a shipped work's id, or a file under `../shared/data`, which is added with no model."""
    return ports.library.get(name) if is_shipped(name) else from_file(ports, name)


def by_work(*paths: Path) -> dict[str, list[Case]]:
    grouped: dict[str, list[Case]] = {}
    for case in rows(*paths):
        grouped.setdefault(case["work"], []).append(case)
    return grouped


def holds(text: str, case: Case) -> bool:
    folded = unicodedata.normalize("NFKC", text)
    return any(unicodedata.normalize("NFKC", answer) in folded for answer in case["any"])
