"""What a model's embeddings, and `paraphrases.txt`, each add to how often the first passage is the right one.

A case is `{work, text, any}` or `{file, text, any_of}`. Its work is a shipped one's id, or a file under
`../shared/data`. The model is `SONNA_EMBEDDING_MODEL`, or else the multilingual MiniLM on a local llama.cpp.
"""

import argparse
import asyncio
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

from benchmarks.retrieval import CASES, from_file, rows
from harness.minilm import minilm
from sonna.cli.installing import installed_for_a_chat
from sonna.retrieval.effects import Retrieval
from sonna.runtime.service import Ports
from sonna.search import cache, thesaurus
from sonna.search.lists import word_list
from sonna.search.ranking import rank
from sonna.wiring import services
from sonna.works.work import Work

Hits = tuple[bool, bool]
"""Without embeddings, and with."""


def work_of(ports: Ports, case: dict) -> Work:
    name = case.get("work") or case["file"]
    return from_file(ports, name) if "/" in name else ports.library.get(name)


async def hits_of(retrieval: Retrieval, work: Work, case: dict) -> Hits | None:
    """None where no passage holds the answer, as when only a fact does."""
    index, wanted = retrieval.index(work), case.get("any") or case["any_of"]
    right = {at for at, place in enumerate(index.places) if any(words in place.text for words in wanted)}
    if not right:
        return None
    await retrieval.embeddings.prepare(index).task
    keyless = cache.ranking_of(index, case["text"])
    if not (nearest := await retrieval.embeddings.nearest(index, keyless.query.text)):
        raise SystemExit("No figure: a query was not embedded in time")
    return bool(right & {*keyless.top(1)}), bool(right & {*rank(index, keyless.query, nearest).top(1)})


async def search(home: Path, files: list[Path]) -> list[list[Hits]]:
    ports = Ports.at(home)
    retrieval = services.retrieval(ports)
    try:
        found = [[await hits_of(retrieval, work_of(ports, case), case) for case in rows(file)] for file in files]
    finally:
        await retrieval.close()
    return [[hits for hits in cases if hits] for cases in found]


def run(home: Path, files: list[Path], paraphrases: bool) -> list[list[Hits]]:
    """In a process of its own, since the word lists are read once."""
    if not paraphrases:
        thesaurus.word_list = lambda name: [] if name == "paraphrases" else word_list(name)
    return asyncio.run(search(home, files))


def report(file: Path, whole: list[Hits], bare: list[Hits]) -> None:
    print(f"{file.name}: {len(whole)} of {len(rows(file))} cases have their answer in a passage. It comes first for")
    shipped = [hits[0] for hits in whole]
    for name, cases in (("with paraphrases.txt", whole), ("without it", bare)):
        for how, hits in zip(("no embeddings", "embeddings"), zip(*cases, strict=True), strict=True):
            changes = [now - before for now, before in zip(hits, shipped, strict=True)]
            print(f"  {name:<21} {how:<14} {sum(hits):>4}  (+{changes.count(1)} -{changes.count(-1)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=[CASES / "answers-held-out.jsonl"], help="JSON Lines")
    parser.add_argument("--home", type=Path, help="keeps the added works and their vectors between runs")
    given = parser.parse_args()
    os.environ["SONNA_EMBEDDING_MODEL"] = os.environ.get("SONNA_EMBEDDING_MODEL") or f"local:{minilm()}"
    os.environ |= {"SONNA_EMBEDDING_TIMEOUT_S": "4", "SONNA_MODEL": "offline"}
    with ExitStack() as stack:
        for server in installed_for_a_chat():
            stack.enter_context(server)
        home = given.home or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pool = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1))
        whole, bare = (pool.submit(run, home, given.cases, used).result() for used in (True, False))
    for found in zip(given.cases, whole, bare, strict=True):
        report(*found)


if __name__ == "__main__":
    main()
