"""Measures how often a fan's message finds a good prepared opinion, or fits the weights by which one is chosen.

python -m benchmarks.answers.opinions [--fit]

A case is a message in a chat, with the opinions that a model labelled as good replies to it. Some `asked` wordings were
written with the tuning cases in view, and after the shipped weights were fitted, so add fresh cases before a new fit.
"""

import argparse
import asyncio
import json
import os
import tempfile
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.retrieval import CASES, rows
from sonna.gateway.requests import NewMessage, NewSession
from sonna.persona.composer import replies
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.message import Message
from sonna.persona.composer.remarks import FITS
from sonna.rehearsal.clock import run_virtually
from sonna.search.opinions import WEIGHTS, Columns, chances, fitted
from sonna.wiring.studio import memory_store, open_studio
from sonna.works.work import Work

_TUNING, _HELD_OUT = CASES / "opinions-tuning.jsonl", CASES / "opinions-held-out.jsonl"
_DECAY = 0.03
_STEPS = 60
_LONGEST_STEP = 2.0


class Example(NamedTuple):
    work: str
    text: str
    columns: Columns
    good: list[bool]
    """For each of the work's opinions."""


async def examples(home: Path, cases: Path) -> list[Example]:
    """Each message as the composer sees it in its chat. One that another service answers is left out."""
    seen: dict[str, Message] = {}

    def read(drafter: Drafter, work: Work) -> Message:
        return seen.setdefault("message", Message(drafter, work))

    found = []
    async with open_studio(memory_store(home)) as studio:
        for (work, _), chat in groupby(rows(cases), lambda case: (case["work"], case["chat"])):
            session = (await studio.sessions.start(NewSession(work=work, seed=1))).id
            for case in chat:
                if lost := {*case["good"]} - {each.text for each in studio.store.ports.library.get(work).opinions}:
                    raise ValueError(f"{work} has no such opinion: {lost}")
                with patch.object(replies, "Message", read):
                    await studio.sessions.ask(session, NewMessage(text=case["text"]))
                if (message := seen.pop("message", None)) and message.work.opinions:
                    good = [each.text in case["good"] for each in message.work.opinions]
                    found.append(Example(work, case["text"], message.opinion_features, good))
                await asyncio.sleep(5)
    return found


def fit(known: list[Example]) -> dict[str, float]:
    """Makes the good opinions together as likely as can be, by Fisher scoring. The last candidate is that none fits."""
    names = list(known[0].columns)
    tables = [np.pad(np.array([each.columns[name] for name in names], float).T, ((0, 1), (0, 0))) for each in known]
    wanted = [np.array([*each.good, not any(each.good)]) for each in known]
    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        slope, curve = _DECAY * weights, _DECAY * np.eye(len(names))
        for table, good in zip(tables, wanted, strict=True):
            odds = np.exp(table @ weights)
            shares = odds / odds.sum()
            mean = shares @ table
            slope += mean - odds[good] @ table[good] / odds[good].sum()
            curve += (table.T * shares) @ table - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(np.abs(step).max() / _LONGEST_STEP, 1)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def report(name: str, known: list[Example], weights: dict[str, dict[str, float]]) -> None:
    """`weights` has those to use on each work."""
    rated = ((each, chances(each.columns, weights[each.work])) for each in known)
    said = [each.good[own.argmax()] for each, own in rated if own.max() >= FITS]
    print(f"{name}: {len(known)} messages, {sum(any(each.good) for each in known)} with a good opinion.", end=" ")
    print(f"{sum(said)} get a good one, and {len(said) - sum(said)} a wrong one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="replace the shipped weights")
    given = parser.parse_args()
    os.environ.update(SONNA_MODEL="offline", SONNA_EMBEDDING_MODEL="offline", SONNA_WIKI_URL="off")
    with tempfile.TemporaryDirectory() as home:
        known = run_virtually(examples(Path(home), _TUNING if given.fit else _HELD_OUT))
    works = {each.work for each in known}
    if given.fit:
        report("each work left out", known, {w: fit([each for each in known if each.work != w]) for w in works})
        WEIGHTS.write_text(json.dumps(fit(known), indent=1) + "\n", encoding="utf-8")
    else:
        report("held out", known, dict.fromkeys(works, fitted()))


if __name__ == "__main__":
    main()
