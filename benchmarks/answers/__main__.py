"""Asks the composer a fan's questions and holds a fan's chats, through every service.

python -m benchmarks.answers [--questions FILE] [--chats FILE] [--home FOLDER] [--transcripts FOLDER]

It needs `../shared/data`. `--home` keeps the added works between runs. `--transcripts` gets what a rater reads.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.answers.cases import CHATS, HELD_OUT, Case, by_work, holds, is_shipped, work_of
from benchmarks.answers.tells import Told, accuracy, told
from benchmarks.retrieval import shown
from sonna.events.reveal.reveal import Reveal
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import Studio, memory_store, open_studio

FIRST_CHARS = 110
_ROUNDS = 3
"""Each chat is held this often, each time with a seed of its own."""


async def chat(studio: Studio, name: str, cases: list[Case], seed: int) -> tuple[list[Case], Reveal]:
    """The cases, each with its `reply` as a list of speakers and lines."""
    session = (await studio.sessions.start(NewSession(work=work_of(studio.store.ports, name).id, seed=seed))).id
    answered = []
    for case in cases:
        lines = (await studio.sessions.ask(session, NewMessage(text=case["text"]))).lines
        answered.append(case | {"reply": [(line.speaker, line.text) for line in lines]})
        await asyncio.sleep(5)
    return answered, await studio.sessions.reveal(session)


def opening(case: Case) -> str:
    """The first characters of the host's answer."""
    return "".join(text for speaker, text in case["reply"] if speaker == case["reply"][0][0])[:FIRST_CHARS]


async def measure(home: Path, questions: Path, chats: Path, transcripts: Path | None) -> bool:
    answers: list[Case] = []
    talks: list[Case] = []
    claims: list[list[Told]] = []
    async with open_studio(memory_store(home)) as studio:
        for name, cases in by_work(questions).items():
            answers += (await chat(studio, name, cases, 1))[0]
        for round_ in range(_ROUNDS):
            for name, cases in by_work(chats).items():
                answered, reveal = await chat(studio, name, cases, len(claims) + 1)
                talks += answered if round_ == 0 else []
                claims.append(told(reveal))
    for file, rows in (("questions", answers), ("chats", talks)) if transcripts else ():
        text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (Path(transcripts or "") / f"{file}.jsonl").write_text(text, encoding="utf-8")
    met = []
    for kind, shipped, least in (("shipped", True, 0.85), ("added", False, 0.6)):
        own = [case for case in answers if case["any"] and is_shipped(case["work"]) == shipped]
        met.append(shown(f"answered first, {kind} works", [holds(opening(case), case) for case in own], least=least))
    met.append(shown("lies among scored claims", [each.lie for own in claims for each in own], least=0.4, most=0.6))
    met.append(shown("told apart by first word, ending and place", accuracy(claims), most=0.6))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path, default=HELD_OUT)
    parser.add_argument("--chats", type=Path, default=CHATS)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--transcripts", type=Path)
    given = parser.parse_args()
    os.environ.update(SONNA_MODEL="offline", SONNA_EMBEDDING_MODEL="offline", SONNA_WIKI_URL="off")
    with tempfile.TemporaryDirectory() as empty:
        return int(
            not run_virtually(measure(given.home or Path(empty), given.questions, given.chats, given.transcripts))
        )


if __name__ == "__main__":
    sys.exit(main())
