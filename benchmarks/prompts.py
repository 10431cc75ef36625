"""What a chat costs in model calls, and whether its prompt grows.

python -m benchmarks.prompts

A fixed chat of 50 messages on eight topics is held ten times over in one session, through every service and the Gemini
SDK. The model is a loopback server: it answers every turn with a new lie, so the ledger grows as fast as it can.
"""

import os
import re
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import mean

from harness.models import ModelServer, Request, checked, reply
from sonna.events.calls import ModelCalled
from sonna.events.conversation import fold
from sonna.events.drafts import COMPOSER
from sonna.events.record import Record
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store, open_studio

MAX_CALLS_A_MESSAGE, MAX_WRITER_CALLS = 2.5, 1.3
MAX_GROWTH = 1.2
ROUNDS = 10

WORK = "hashire-merosu"
CHAT = Path(__file__).parents[1] / "harness" / "cases" / "fifty-messages.txt"

_THINGS = "小石 木の実 貝殻 羽根 麦の穂 葡萄の葉 縄 鈴 布切れ 小枝 銅貨 土器 花びら 松かさ 釘 櫛 帯 杖 笠 袋"
_DEEDS = "拾った 眺めた 落とした 指さした 踏んだ 磨いた 数えた 隠した 投げた 握った 嗅いだ 撫でた 蹴った 運んだ 洗った"
_PLACES = "木陰 道端 井戸端 坂の途中 門の脇 石段"


class Writer:
    def __init__(self) -> None:
        self._number = count()
        self._lies = [f"{p}で{t}を{d}" for p in _PLACES.split() for d in _DEEDS.split() for t in _THINGS.split()]

    def __call__(self, request: Request) -> str:
        if request.checks:
            return checked(request)
        if "挨拶" in request.user:
            return reply("うん、聞いてるよ。", purpose="greet")
        deed = self._lies[next(self._number)]
        lie = {"text": f"メロスは{deed}んだよ。", "lie": "この動作は出てこない。"}
        return reply("うん、そこはよく覚えてる。", lie, purpose="answer")


async def hold(home: Path, messages: list[str]) -> list[Record]:
    async with open_studio(memory_store(home)) as studio:
        session = (await studio.sessions.start(NewSession(work=WORK, seed=1))).id
        for text in messages:
            await studio.sessions.ask(session, NewMessage(text=text))
        return await studio.records(session)


def main() -> int:
    chat = [line for line in CHAT.read_text(encoding="utf-8").splitlines() if re.match(r"[^#\s]", line)]
    with tempfile.TemporaryDirectory() as home, ModelServer(Writer()) as server:
        others = {"SONNA_EMBEDDING_MODEL": "offline", "SONNA_WIKI_URL": "off"}
        os.environ.update(server.environment() | others, SONNA_HOME=home, SONNA_CHECKER_MODEL="gemini:checker")
        records = run_virtually(hold(Path(home), chat * ROUNDS))
    view = fold(records)
    calls = [record.event for record in records if isinstance(record.event, ModelCalled)]
    messages = list(view.messages.values())
    first = {turn.id for message in messages[: len(chat)] for turn in message.turns}
    kinds = Counter(call.role for call in calls if call.turn in first)
    chars = {call.turn: call.prompt_chars for call in reversed(calls) if call.role == "writer"}
    composed = sum(line.drafted.writer == COMPOSER for line in view.lines.values())
    sizes = [chars.get(message.turns[0].id, 0) for message in messages]
    rate, growth = kinds.total() / len(chat), sizes[-1] / sizes[len(chat) - 1]
    print(f"Calls a message over the first {len(chat)}: {rate:.2f} ({dict(kinds)}); at most {MAX_CALLS_A_MESSAGE}")
    writes = kinds["writer"] / len(chat)
    print(f"Of those, on the writer's quota: {writes:.2f}; at most {MAX_WRITER_CALLS}")
    print(f"Prompt at message {len(chat)}: {sizes[len(chat) - 1]:,} characters; at {len(sizes)}: {sizes[-1]:,}")
    print(f"Growth: {growth:.2f}; at most {MAX_GROWTH}")
    rounds = [mean(sizes[start : start + len(chat)]) for start in range(0, len(sizes), len(chat))]
    print(f"Mean prompt in each round: {', '.join(f'{size:,.0f}' for size in rounds)}; largest {max(sizes):,}")
    print(f"Turns: {len(view.turns)}; claims in the ledger: {len(view.ledger.entries)}; composer's lines: {composed}")
    # A turn that fell to the composer would make the calls look fewer than they are.
    return (
        0 if rate <= MAX_CALLS_A_MESSAGE and writes <= MAX_WRITER_CALLS and growth <= MAX_GROWTH and all(sizes) else 1
    )


if __name__ == "__main__":
    sys.exit(main())
