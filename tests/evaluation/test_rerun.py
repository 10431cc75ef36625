import asyncio
from pathlib import Path

import pytest

from harness.models import Answer, ModelServer, reply
from sonna.errors import Mistake
from sonna.evaluation import beside
from sonna.evaluation.conditions import Setup
from sonna.evaluation.rerun import rerun
from sonna.events import conversation
from sonna.events.sessions import Writing
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.files import find_scenario
from sonna.rehearsal.running import Condition, rehearse, write_log
from sonna.runtime.logfile import LogFile, read_log
from sonna.runtime.replay import verify
from sonna.wiring.services import all_rules
from sonna.wiring.studio import memory_store, open_studio

pytestmark = pytest.mark.slow

SAME = Setup(name="same", writing=Writing(), voice="openjtalk")


@pytest.fixture
def chat(tmp_path):
    """The export of a chat on the real clock, from another home."""

    async def hold():
        async with open_studio(store := memory_store(tmp_path / "elsewhere")) as studio:
            session = (await studio.sessions.start(NewSession(work="hashire-merosu", seed=4))).id
            for text in ("川を泳いで渡るとこ、好き", "王様って何が好きなの？"):
                await studio.sessions.ask(session, NewMessage(text=text), wait_s=None)
            write_log(Path("chat.jsonl"), await studio.records(session), store.ports)

    asyncio.run(hold())
    return Path("chat.jsonl")


def test_a_real_chat_is_run_again_by_a_model_beside_what_happened(chat, run, monkeypatch):
    before = chat.read_bytes()
    with ModelServer("はい", Answer(reply("いいところだよね。"), first_s=0.3), reply("どうだったかな。")) as server:
        model = server.configure(monkeypatch, "openai")
        result = run("replay", chat, "--with", "no-sizing-up", "--with", f"model={model}", "--keep", "kept")
    [again] = (read_log(path).records for path in Path("kept").glob("*.jsonl"))
    rows = beside.exchanges([read_log(chat).records, again])
    assert result.exit_code == 0
    assert [row.cells[1] for row in rows] == [["シオリ：いいところだよね。"], ["シオリ：どうだったかな。"]]
    [line] = [line for line in result.stdout.splitlines() if "川を泳いで渡るとこ" in line]
    assert rows[0].cells[0][0][:10] in line
    assert "いいところだよね" in line
    assert verify(again, all_rules()) is None
    assert chat.read_bytes() == before
    with pytest.raises(Mistake, match=r"sizing-up is left out: it needs a model.*--with model="):
        run("replay", chat, "--with", "sizing-up")


@pytest.mark.parametrize("name", ["S03", "S07"])
def test_under_its_own_condition_a_show_comes_out_as_it_did(name, home):
    original = rehearse(find_scenario(name), home, Condition(silent=True)).records
    again = rerun(LogFile(list(original)), SAME, home, silent=True)
    rows = beside.exchanges([original, again.records])
    assert [row.cells[0] for row in rows] == [row.cells[1] for row in rows]
    assert any(row.cells[0] for row in rows)
    assert again.violated == []


def test_a_private_message_stays_private_and_is_answered(home):
    original = rehearse(find_scenario("S13"), home, Condition(silent=True)).records
    again = rerun(LogFile(list(original)), SAME, home, silent=True)
    [private] = [turn for turn in conversation.fold(again.records).turns.values() if turn.opened.private_to]
    assert private.heard_text
    assert again.violated == []
