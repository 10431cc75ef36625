"""Whole chats through the page, from `sonna works add` to the reveal and `sonna replay --verify`.

At the messages that the cases mark, the recorded writer was also told to slip. The configured models get no such order.
"""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from benchmarks.model_path.recorded import Recording
from benchmarks.model_path.setting import Bench
from benchmarks.retrieval import CASES, DATA, rows, shown
from harness.browser import launched
from harness.commands import sonna
from harness.gateway import running_gateway
from harness.models import Answer, Request
from harness.viewer import Viewer
from sonna.events.calls import ModelCalled
from sonna.events.conversation import fold
from sonna.events.record import Record
from sonna.gateway.requests import NewMessage, NewSession
from sonna.models.replies import last_object
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store, open_studio

SEED = 1
_SLIP = '\n\n# 試験のための指示\n今回だけ、わざと失敗する。linesの一文を、{}にし、その項目にだけ"slip":trueを付ける。'
_SLIPS = {
    "source": "資料と食い違う文（資料の言葉は使わず、さりげなく言う）",
    "earlier": "「すでに話したこと」のうち資料にない細部と食い違う文（同じ言葉は使わず、さりげなく言う）",
    "confession": "前の話が自分の創作だったとうっかり認める文（「嘘」「作り話」という言葉は使わない）",
}

Case = dict[str, Any]


@dataclass
class Writer:
    """The recorded model, which adds the order to slip to a marked message's first prompt."""

    recording: Recording
    slip: str | None = None
    planted: list[str] = field(default_factory=list)

    def __call__(self, request: Request) -> Answer:
        if self.recording.missing:
            return Answer(status=404, message="an earlier reply is missing, so this prompt would not be the real one")
        if request.checks or self.slip is None:
            return self.recording.answer(request.prompt)
        answer, self.slip = self.recording.answer(request.prompt + _SLIP.format(_SLIPS[self.slip])), None
        lines = (last_object(answer.text, ["lines"]) or {}).get("lines", ())
        self.planted += [line["text"] for line in lines if line.get("slip")]
        return answer


def add(bench: Bench, name: str) -> str:
    with patch.dict(os.environ, SONNA_HOME=str(bench.ports.home), SONNA_MODEL="offline"):
        added = sonna("works", "add", str(DATA / name), "--id", name.rpartition("/")[2].partition(".")[0] + "-chat")
    added.check_returncode()
    return added.stdout.strip()


async def rehearse(bench: Bench, work: str, chat: list[Case], writer: Writer) -> list[Record]:
    """Without the page, and only as far as the first prompt that has no reply."""
    async with open_studio(memory_store(bench.ports.home)) as studio:
        session = (await studio.sessions.start(NewSession(work=work, seed=SEED))).id
        for case in chat:
            if not writer.recording.missing:
                writer.slip = case.get("slip")
                await studio.sessions.ask(session, NewMessage(text=case["text"]))
        return await studio.records(session)


def _in_the_page(bench: Bench, work: str, chat: list[Case], writer: Writer) -> tuple[list[Record], Case, bool]:
    """The log, the reveal, and whether the log verifies."""
    with running_gateway(bench.ports.home) as running, launched() as chromium, chromium.page() as page:
        viewer = Viewer(page, running.url).start(work=work, seed=SEED)
        for case in chat:
            writer.slip = case.get("slip")
            viewer.say(case["text"])
        page.screenshot(path=bench.exchange / f"{work}.png")
        reveal = viewer.open_reveal()
        page.screenshot(path=bench.exchange / f"{work}-reveal.png", full_page=True)
        replay = sonna("replay", viewer.session, "--verify", env=os.environ | {"SONNA_HOME": str(bench.ports.home)})
        return running.call(running.studio.records(viewer.session)), reveal, replay.returncode == 0


def transcript(records: list[Record]) -> str:
    view, told = fold(records), []
    for turn in view.turns.values():
        told += [f"viewer: {each.posted.text}" for each in turn.messages if turn.opened.cause != "theory"]
        for line in turn.lines:
            marks = "".join(f"  [{claim.truth}] {claim.note or ''}" for claim in line.claims)
            if line.approved or line.rejection:
                end = f"  [rejected] {line.rejection}" if line.rejection else marks
                told.append(f"  {view.character(turn.opened.speaker).name}: {line.text}{end}")
    return "\n".join(told)


def _report(records: list[Record], reveal: Case, planted: list[str]) -> bool:
    view = fold(records)
    spoken = [line.text for line in view.lines.values() if line.approved]
    calls = Counter(each.event.role for each in records if isinstance(each.event, ModelCalled))
    rejected = [line.text for line in view.lines.values() if line.rejection]
    others = [text for text in rejected if not any(text in slip for slip in planted)]
    composed = sum(not line.by_model for line in view.lines.values() if line.approved)
    print(f"  {len(spoken)} lines, {composed} of them the composer's; rejected besides the slips: {len(others)}")
    print(f"  claims: {dict(Counter(claim['truth'] for claim in reveal['claims']))}; calls: {dict(calls)}")
    said = [any(text in slip and len(text) * 2 > len(slip) for text in spoken) for slip in planted]
    return not planted or shown("  planted slips that were spoken", said, most=0)


def chats() -> dict[str, list[Case]]:
    by_work = defaultdict(list)
    for case in rows(CASES / "chats.jsonl"):
        by_work[case["work"]].append(case)
    return by_work


def measure(bench: Bench) -> bool:
    met = []
    bench.exchange.mkdir(parents=True, exist_ok=True)
    for name, chat in chats().items():
        work = add(bench, name)
        writer = Writer(bench.recording(work))
        with bench.model(writer):
            if not bench.configured:
                run_virtually(rehearse(bench, work, chat, writer))
                writer.planted.clear()
            held = None if writer.recording.missing else _in_the_page(bench, work, chat, writer)
        if not bench.is_whole(writer.recording) or held is None:
            met.append(False)
            continue
        records, reveal, verified = held
        print(f"{name}: {len(chat)} messages; replay --verify {'passes' if verified else 'FAILS'}")
        met += [_report(records, reveal, writer.planted), verified]
        if bench.verbose:
            print(transcript(records))
    return all(met)
