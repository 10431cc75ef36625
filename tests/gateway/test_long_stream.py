import asyncio

import httpx2

from harness.gateway import running_gateway
from sonna.gateway.routes import sessions
from sonna.runtime.log import PAGE
from sonna.runtime.logfile import LogFile
from tests.support.given import log_of


def test_other_work_goes_on_while_a_long_sessions_past_is_streamed(home, monkeypatch):
    records, event = log_of(*map(str, range(2 * PAGE))), sessions.ServerSentEvent
    this_turn, sent_in_a_turn = [], []

    def counted(*arguments, **options):
        asyncio.get_running_loop().call_soon(this_turn.clear)
        this_turn.append(None)
        sent_in_a_turn.append(len(this_turn))
        return event(*arguments, **options)

    monkeypatch.setattr(sessions, "ServerSentEvent", counted)
    with running_gateway(home, names=["gateway"], warm=()) as gateway:
        session = gateway.call(gateway.studio.store.add(LogFile(records)))
        with httpx2.stream("GET", f"{gateway.url}/v1/sessions/{session}/stream", timeout=60) as stream:
            assert f"id: {len(records)}" in stream.iter_lines()
    assert max(sent_in_a_turn) <= PAGE
