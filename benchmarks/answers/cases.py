"""Questions that a work answers. Each is asked after the one before it, which its pronouns may point at.

`any` has the words of which an answer holds one, and a row without it is a remark. A memory that is put up to be
confirmed has `holds`, which is null where the work is silent. Its `evidence` finds the sentences that settle it
without quoting them: the length and CRC-32 of a few of their letters.
"""

import unicodedata
import zlib
from pathlib import Path
from typing import Any

from benchmarks.retrieval import CASES, from_file, rows
from sonna.runtime.service import Ports
from sonna.works.work import Work

TUNING = (CASES / "answers-tuning.jsonl", CASES / "memories-tuning.jsonl")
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


def is_evidence(sentence: str, case: Case) -> bool:
    return any(
        zlib.crc32(sentence[at : at + length].encode()) == checksum
        for length, checksum in case.get("evidence", ())
        for at in range(len(sentence))
    )


def holds(text: str, case: Case) -> bool:
    folded = unicodedata.normalize("NFKC", text)
    return any(unicodedata.normalize("NFKC", answer) in folded for answer in case["any"])
