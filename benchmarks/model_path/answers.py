"""Whether the writer's prompt holds the answer to a fan's questions, asked one after another in one chat.

Unless the configured models write, every reply is the same empty word, so no answer gets in through the history.
"""

from collections import defaultdict
from typing import Any

from benchmarks.model_path.setting import Bench
from benchmarks.retrieval import CASES, rows, shown
from harness.models import agreeing, reply
from sonna.events.calls import ModelCalled
from sonna.events.conversation import fold
from sonna.gateway.requests import NewMessage, NewSession
from sonna.persona.model.instructions import wording
from sonna.persona.model.prompt import MAX_CHARS
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store, open_studio
from sonna.works.work import Work


async def _prompts(bench: Bench, work: Work, questions: list[str]) -> list[str]:
    async with open_studio(memory_store(bench.ports.home)) as studio:
        session = (await studio.sessions.start(NewSession(work=work.id, seed=1))).id
        for text in questions:
            await studio.sessions.ask(session, NewMessage(text=text))
        records = await studio.records(session)
    calls = [each.event for each in reversed(records) if isinstance(each.event, ModelCalled)]
    first = {call.turn: call.prompt_digest for call in calls if call.role == "writer"}
    digests = [first.get(message.turns[0].id) for message in fold(records).messages.values()]
    return [bench.ports.texts.get(session, each).decode() if each else "" for each in digests]


def _material(prompt: str) -> str:
    """An earlier question may hold the answer's words by chance, so only this part counts."""
    return prompt.partition(f"\n{wording()['headings']['material']}\n")[2].partition("\n# ")[0]


def _holds(text: str, case: dict[str, Any]) -> bool:
    return any(answer in text for answer in case["any"])


def measure(bench: Bench, cases: list[dict[str, Any]] | None = None) -> bool:
    chats = defaultdict(list)
    for case in cases or rows(CASES / "answers-held-out.jsonl"):
        chats[case["work"]].append(case)
    held, imported, sizes = [], [], []
    with bench.model(agreeing(reply("そうだね。"))):
        for name, chat in chats.items():
            work = bench.work(name)
            prompts = run_virtually(_prompts(bench, work, [case["text"] for case in chat]))
            for case, prompt in zip(chat, prompts, strict=True):
                held.append(_holds(_material(prompt), case))
                sizes.append(len(prompt))
                imported += held[-1:] if _holds(work.model_dump_json(), case) else []
                if bench.verbose and not held[-1]:
                    print("  miss:", name, case["text"], *case["any"])
    met = shown("the prompt holds the answer", held, least=0.92)
    shown("  where the importer kept it", imported)
    print(f"  prompts of {sum(sizes) / len(sizes):,.0f} characters on average, and at most {max(sizes):,}")
    return met and max(sizes) <= MAX_CHARS
