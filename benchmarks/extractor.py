"""The extractor's whole path on the CPU: dataset, training, evaluation, export, llama.cpp, and a chat.

    python -m benchmarks.extractor [FOLDER] [--steps N] [--examples N]

With FOLDER, whatever is already done there is kept. It falls short unless the tuned model beats the untuned one, and
a contradiction in the chat is rejected on a claim that the tuned model read.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.commands import SONNA
from harness.llama import SMALL_MODEL
from harness.models import ModelServer, reply
from harness.studio import chatting
from sonna.claims.extraction.prompt import reading
from sonna.events.calls import ModelAnswered
from sonna.events.drafts import LineDrafted
from sonna.events.verdicts import LineRejected
from sonna.extractor.scoring import Score, table
from sonna.extractor.serving import served

TRAINING = ("--base", SMALL_MODEL, "--batch", 1, "--accumulate", 1, "--learning-rate", 5e-4, "--no-checkpointing")
# The work is the one that the default split holds out. The writer is scripted, so that it is sure to contradict itself.
WORK = "ginga-tetsudo"
CHAT = (
    ("ジョバンニって何が好きなの？", "ジョバンニはいちじくが好きなんだよ。"),
    ("ジョバンニの嫌いな食べ物は？", "ジョバンニはいちじくが苦手なんだよね。"),
)
REWRITE = "どうだったかな。"


def sonna(*arguments: object) -> str:
    command = [str(SONNA), "extractor", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


async def chat_catches(home: Path, writer: ModelServer) -> bool:
    writer.script(*(reply(line) for _, line in CHAT), reply(REWRITE))
    async with chatting(home, WORK, cast=["shiori"]) as chat:
        for message, _ in CHAT:
            print(f"viewer: {message}\nheard:  {''.join(line.text for line in await chat.say(message))}")
        drafted = {each.line: each.text for each in await chat.events(LineDrafted)}
        rejected = {drafted[each.line]: each.reason for each in await chat.events(LineRejected)}
        answers = [each for each in await chat.events(ModelAnswered) if each.role == "reader"]
        texts = chat.studio.store.ports.texts
        replies = [(texts.get(chat.id, a.reply_digest) if a.reply_digest else b"").decode() for a in answers]
    for answer, text in zip(answers, replies, strict=True):
        print(f"reader: {text or answer.failure}")
    for line, reason in rejected.items():
        print(f"rejected: {line} ({reason})")
    read = [
        [(claim.relation, claim.object) for claim in reading(text, message, line) or ()]
        for text, (message, line) in zip(replies, CHAT, strict=False)
    ]
    return list(rejected) == [CHAT[-1][1]] and read == [[("likes", "いちじく")], [("dislikes", "いちじく")]]


def measure(folder: Path, steps: int, examples: int) -> bool:
    os.environ.update(SONNA_HOME=str(folder / "home"), SONNA_WIKI_URL="off", SONNA_READER="ginza")
    data, run, scored = folder / "data", folder / "run", folder / f"scores-{examples}.json"
    if not (data / "test.jsonl").exists():
        print(sonna("dataset", "--out", data), end="")
    sonna("train", "--data", data, "--out", run, "--steps", steps, "--threads", 1, *TRAINING)
    model = Path(sonna("export", "--run", run).strip())
    if not scored.exists():
        scored.write_text(sonna("eval", "--data", data, "--run", run, "--limit", examples, "--threads", 1, "--json"))
    scores = {name: Score(**each) for name, each in json.loads(scored.read_text())["readers"].items()}
    print(table(scores))

    with served(model, threads=1) as url, ModelServer() as writer:
        os.environ.update(writer.environment("openai"), SONNA_JUDGE_MODEL="offline", SONNA_EMBEDDING_MODEL="offline")
        os.environ.update(SONNA_READER="openai:extractor", SONNA_READER_URL=url, SONNA_READER_TIMEOUT_S="20")
        caught = asyncio.run(chat_catches(folder / "home", writer))
    print(f"the contradiction is {'caught' if caught else 'NOT caught'} on the tuned model's claims")
    return caught and scores["tuned"].strict_f1 > scores["untuned"].strict_f1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--examples", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        return int(not measure(options.folder or Path(scratch), options.steps, options.examples))


if __name__ == "__main__":
    sys.exit(main())
