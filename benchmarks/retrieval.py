"""How often a phrase finds its passage, how rarely small talk finds one, and what a search costs. No key is used.

It needs `../shared/data`. Adding the works takes minutes: name a folder as the argument to keep them between runs.
"""

import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from sonna.cli.probes import scene as probe
from sonna.japanese.files import read_text
from sonna.runtime.service import Ports
from sonna.search.cache import warm
from sonna.search.index import Index
from sonna.search.settings import Search
from sonna.works.importers.assembly import assemble
from sonna.works.importers.formats.detection import read_file
from sonna.works.work import Work

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
CASES = ROOT / "benchmarks" / "cases"
SHIPPED = ("hashire-merosu", "gongitsune", "ginga-tetsudo")
TUNING = (ROOT / "harness" / "cases" / "scene.jsonl", CASES / "scene-tuning.jsonl")


def rows(*paths: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def everyday_messages(*, held_out: bool = True) -> list[str]:
    """Of every second dialogue. Nothing was tuned on the held-out half."""
    dialogues = rows(DATA / "dialogue" / "realpersonachat_anime.jsonl")[held_out::2]
    return [utterance["text"] for dialogue in dialogues for utterance in dialogue["utterances"]]


def added(ports: Ports, name: str, text: str) -> Work:
    work_id = name.partition(".")[0]
    if work_id not in ports.library.paths():
        ports.library.save(assemble([read_file(text, name)], work_id, lambda _: None))
    return ports.library.get(work_id)


@cache
def from_file(ports: Ports, file: str) -> Work:
    return added(ports, Path(file).name.replace("gongitsune", "gongitsune_text"), read_text(DATA / file))


async def found(ports: Ports, work: Work, text: str) -> list[str]:
    return [passage["text"] for passage in (await probe.answer(probe.Case(text=text), work, ports))["passages"]]


def shown(name: str, hits: list[bool], *, least: float = 0, most: float = 1) -> bool:
    share = sum(hits) / len(hits)
    met = least <= share <= most
    print(f"{name}: {share:.3f} ({sum(hits)}/{len(hits)}){'' if met else '  FALLS SHORT'}", flush=True)
    return met


async def vague_phrases(ports: Ports, name: str, cases: list[dict[str, Any]]) -> bool:
    right = []
    for case in cases:
        passages = await found(ports, from_file(ports, case["file"]), case["text"])
        right.append([any(words in passage for words in case["any_of"]) for passage in passages])
    first = shown(f"vague phrases, {name}, first", [any(each[:1]) for each in right], least=0.75)
    return shown(f"vague phrases, {name}, within three", [any(each[:3]) for each in right], least=0.88) and first


def paragraphs(article: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for paragraph in article["paragraphs"]:
        yield paragraph["context"].rpartition("[SEP]")[2].strip(), [each["question"] for each in paragraph["qas"]]


def jsquad_work(ports: Ports) -> tuple[Work, list[dict[str, Any]]]:
    """The work, and its articles. Those at even places are tuned on."""
    articles = json.loads(read_text(DATA / "qa" / "jsquad-valid-v1.3.json"))["data"]
    sections = [f"## {each['title']}\n\n" + "\n\n".join(text for text, _ in paragraphs(each)) for each in articles]
    return added(ports, "jsquad.md", "\n\n".join(["# JSQuAD", *sections])), articles


async def jsquad(ports: Ports) -> bool:
    work, articles = jsquad_work(ports)
    halves: tuple[list[bool], list[bool]] = ([], [])
    for number, article in enumerate(articles):
        for text, questions in paragraphs(article):
            for question in questions:
                first = (await found(ports, work, question))[:1]
                halves[number % 2].append(any("".join(each.split()) in "".join(text.split()) for each in first))
    shown("JSQuAD, the articles tuned on, first", halves[0])
    shown("JSQuAD, the other articles, first", halves[1])
    return shown("JSQuAD, all, first", halves[0] + halves[1], least=0.92)


async def small_talk(ports: Ports) -> bool:
    works = [*map(ports.library.get, SHIPPED), from_file(ports, "aozora/kokoro.txt")]
    short = [case["text"] for case in rows(CASES / "small-talk-held-out.jsonl")]
    finds = [bool(await found(ports, work, text)) for work in works for text in short]
    met = shown("small talk that finds a scene, held out", finds, most=0.1)
    finds = [bool(await found(ports, works[at % 4], text)) for at, text in enumerate(everyday_messages())]
    return shown("everyday messages that find a scene, held out", finds, most=0.05) and met


async def search_time(ports: Ports, work: Work, texts: list[str]) -> bool:
    await found(ports, work, "")
    spent = []
    for text in texts:
        began = time.process_time()
        await found(ports, work, text)
        spent.append((time.process_time() - began) * 1000)
    print(f"a search of {work.title}: {statistics.median(spent):.1f} ms of CPU at the median (n={len(spent)})")
    return statistics.median(spent) <= 30


def growth(ports: Ports) -> bool:
    """For each character, the longest text may cost half as much again as the shortest, to allow for noise."""
    costs = []
    for file in ("gongitsune", "kokoro", "wagahai_wa_neko_de_aru"):
        work = from_file(ports, f"aozora/{file}.txt")
        chars = sum(len(passage.text) for scene in work.scenes for passage in scene.passages)
        began = time.process_time()
        Index(work, Search())
        seconds = time.process_time() - began
        tracemalloc.start()
        Index(work, Search())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        costs.append((seconds / chars, peak / chars))
        print(f"indexing {work.title}, {chars:,} characters: {seconds:.2f} s of CPU, {peak / 2**20:.1f} MiB at most")
    return all(long <= 1.5 * short for short, long in zip(costs[0], costs[-1], strict=True))


async def measure(home: Path) -> bool:
    ports = Ports.at(home)
    warm()
    tuning = rows(*TUNING)
    held_out = rows(CASES / "scene-held-out.jsonl")
    texts = [case["text"] for case in tuning + held_out]
    met = [
        await search_time(ports, ports.library.get(SHIPPED[0]), texts),
        await search_time(ports, from_file(ports, "aozora/kokoro.txt"), texts),
        await vague_phrases(ports, "tuned on", tuning),
        await vague_phrases(ports, "held out", held_out),
        await small_talk(ports),
        await jsquad(ports),
        growth(ports),
    ]
    return all(met)


def main() -> int:
    os.environ["SONNA_EMBEDDING_MODEL"] = "offline"
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(measure(Path(sys.argv[1] if sys.argv[1:] else folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
