"""Interruptions, and what happens to the work meanwhile."""

import asyncio
import json
import subprocess
import threading

import pytest

from harness.commands import SONNA, sonna
from harness.models import Answer
from harness.preparing import Preparer, configure, kind_of, lighthouse
from sonna.errors import Conflict, Mistake, NotFound
from sonna.gateway.preparations import Preparations
from sonna.runtime.clock import now
from sonna.runtime.tasks import in_background
from sonna.works.importers.shelving import shelve
from sonna.works.preparing import calls
from sonna.works.preparing.journal import Journal
from sonna.works.preparing.material import changed
from sonna.works.preparing.run import prepare, status_of
from sonna.works.preparing.status import Status
from sonna.works.work import Passage, Scene

CALLS = ["reading", "check", "inventing", "check", "inventing", "check", "opining", "check"]
PREPARER = Preparer()


def after(action):
    def answer(request):
        action()
        return PREPARER(request)

    return answer


def test_a_killed_command_repeats_only_the_call_that_was_under_way(ports, server, model, tmp_path):
    stalled = threading.Event()
    server.script(*[PREPARER] * 3, lambda _: stalled.set() or Answer("{", ending="stall"), PREPARER)
    file = tmp_path / "new.json"
    file.write_text(lighthouse().model_dump_json())
    with subprocess.Popen([SONNA, "works", "add", file, "--id", "new"], stdout=subprocess.PIPE, text=True) as adding:
        try:
            assert adding.stdout.readline() == "new\n"
            assert stalled.wait(240)
            assert status_of(ports, "new").state == "running"
        finally:
            adding.kill()
    status = status_of(ports, "new")
    assert (status.state, status.facts, status.lies) == ("waiting", 3, 0)

    resumed = sonna("works", "prepare", "new")
    assert (resumed.returncode, resumed.stdout) == (0, "new is prepared: 3 facts, 2 lies, 4 opinions\n")
    assert "is inventing lies: step 2 of 2" in resumed.stderr
    prompts = [each.prompt for each in server.requests]
    assert prompts.pop(3) == prompts[3]
    assert len(prompts) == len(set(prompts)) == len(CALLS)


@pytest.mark.parametrize("answered", range(len(CALLS)))
async def test_a_spent_quota_costs_no_call_and_changes_nothing_in_the_result(ports, server, monkeypatch, answered):
    model = configure(server, monkeypatch, "gemini")
    shelve(ports.home, lighthouse(id="whole"), replace=False)
    await prepare(ports, "whole", model)
    uninterrupted = [each.prompt for each in server.requests]
    server.requests.clear()

    server.script(*[PREPARER] * answered, Answer(status=429, daily=True), PREPARER)
    status = await prepare(ports, "cat", model)
    assert (status.state, status.cause, status.resumes_at > now()) == ("waiting", "quota", True)
    server.requests.pop(answered)
    assert (await prepare(ports, "cat", model)).state == "prepared"
    assert [each.prompt for each in server.requests] == uninterrupted
    assert ports.library.get("cat").digest == changed(ports.library.get("whole"), id="cat").digest


async def test_it_takes_half_of_a_days_quota_and_another_model_goes_on_from_there(ports, server, model, monkeypatch):
    monkeypatch.setenv("SONNA_REQUESTS_PER_DAY", "6")
    assert (await prepare(ports, "cat", model)).cause == "quota"
    assert len(server.requests) == 3
    await prepare(ports, "cat", "openai:another")
    assert [kind_of(each) for each in server.requests] == CALLS
    assert ports.library.get("cat").prepared_by == f"A language model: {model}, openai:another"


async def test_a_busy_server_is_waited_for_and_one_that_stays_down_is_left_for_later(ports, server, model):
    server.script(Answer(status=429, retry_after_s=0.05), Answer(status=503), PREPARER, Answer(status=503))
    status = await prepare(ports, "cat", model)
    assert (status.state, status.cause) == ("waiting", "down")
    assert [kind_of(each) for each in server.requests] == ["reading"] * 3 + ["check"] * 3


async def test_a_local_model_that_is_still_downloading_is_waited_for(ports, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    status = await prepare(ports, "cat", "local:gemma-4-e4b")
    assert (status.state, status.resumes_at is not None) == ("waiting", True)


async def test_a_reply_may_take_longer_than_any_silence_in_it_may(ports, server, model, monkeypatch):
    def slowly(request):
        text = PREPARER(request)
        return Answer(text, each_s=3 * 8 / len(text))

    monkeypatch.setattr(calls, "SILENCE_S", 2)
    server.script(slowly, Answer("{", ending="stall"))
    assert (await prepare(ports, "cat", model)).cause == "late"
    assert [kind_of(each) for each in server.requests] == CALLS[:2]


async def test_a_refused_key_stops_it_at_once_and_leaves_the_work_as_it_was(ports, server, model):
    server.script(Answer(status=401))
    status = await prepare(ports, "cat", model)
    assert (status.state, status.cause, len(server.requests)) == ("stopped", "key", 1)
    assert ports.library.get("cat").digest == lighthouse().digest


async def test_a_model_that_answers_nothing_is_not_asked_about_the_whole_work(ports, server, model):
    scenes = [Scene(id=str(at), title="節", passages=(Passage(text=f"{at}日目。" * 100),) * 3) for at in range(9)]
    shelve(ports.home, lighthouse(scenes=scenes), replace=True)
    server.script("こんにちは。")
    status = await prepare(ports, "cat", model)
    assert (status.state, status.cause, len(server.requests)) == ("stopped", "malformed", 6)


async def test_edits_made_during_and_after_it_are_kept(ports, server, model):
    path = ports.library.paths()["cat"]

    def edit(change):
        work = json.loads(path.read_text())
        change(work)
        path.write_text(json.dumps(work))

    def rename():
        edit(lambda work: work["scenes"][0].update(title="朝の浜"))

    server.script(after(rename), PREPARER, after(lambda: edit(lambda work: work["facts"].pop(0))), PREPARER)
    await prepare(ports, "cat", model)
    edit(lambda work: work["lies"].pop())
    edit(lambda work: work["opinions"].pop())
    status = await prepare(ports, "cat", model)
    assert (status.facts, status.lies, ports.library.get("cat").scenes[0].title) == (2, 1, "朝の浜")
    assert status.opinions == 3
    assert len(server.requests) == len(CALLS)
    with pytest.raises(Conflict, match="has been edited"):
        shelve(ports.home, lighthouse(), replace=False)


async def test_a_work_that_is_added_again_is_prepared_from_the_replies_that_were_kept(ports, server, model):
    def add_again():
        shelve(ports.home, lighthouse(), replace=False)

    server.script(PREPARER, PREPARER, after(add_again), PREPARER)
    await prepare(ports, "cat", model)
    prepared = ports.library.get("cat")
    add_again()
    assert status_of(ports, "cat").state == "unprepared"
    await prepare(ports, "cat", model)
    assert (len(prepared.facts), len(prepared.lies), len(server.requests)) == (3, 2, len(CALLS))
    assert ports.library.get("cat").digest == prepared.digest


async def test_of_a_work_that_has_grown_only_the_new_text_is_read(ports, server, model):
    await prepare(ports, "cat", model)
    work = ports.library.get("cat")
    more = Scene(id="more", title="用語", passages=(Passage(text="岬の村には、井戸が三つと鐘が一つある。"),))
    ports.library.save(changed(work, scenes=[*work.scenes, more]))
    await prepare(ports, "cat", model)
    (request,) = server.requests[len(CALLS) :]
    assert [scene.passages[0].text in request.user for scene in (*work.scenes, more)] == [False, False, False, True]


async def test_nothing_is_left_of_a_work_that_is_removed_meanwhile(ports, server, model):
    server.script(after(lambda: ports.library.remove("cat")))
    with pytest.raises(NotFound, match="has been removed"):
        await prepare(ports, "cat", model)
    assert list((ports.home / "works").iterdir()) == []


async def test_it_needs_a_model_an_added_work_and_no_other_run(ports, server, model):
    with pytest.raises(Mistake, match="needs a model"):
        await prepare(ports, "cat", "offline")
    with pytest.raises(NotFound):
        await prepare(ports, "../cat", model)
    assert (await prepare(ports, "gongitsune", model)).state == "prepared"
    assert not ports.library.is_added("gongitsune")
    (other := Journal(ports.home, "cat")).lock()
    with pytest.raises(Conflict, match="being prepared already"):
        await prepare(ports, "cat", model)
    other.unlock()
    assert server.requests == []


async def test_a_gateway_takes_up_what_was_interrupted_but_not_what_waits_or_was_stopped(ports, server, model):
    left = {
        "a-stopped": Status(state="stopped"),
        "b-waiting": Status(state="waiting", resumes_at=now().replace(year=2999, day=1)),
        "c-due": Status(state="waiting", resumes_at=now()),
        "d-killed": Status(state="running"),
    }
    for work_id, status in left.items():
        shelve(ports.home, lighthouse(id=work_id), replace=False)
        Journal(ports.home, work_id).report(status)
    async with in_background(Preparations().keep_going(ports)), asyncio.timeout(240):
        while status_of(ports, "d-killed").state != "prepared":  # noqa: ASYNC110 (it is only in a file)
            await asyncio.sleep(0.05)
    assert [status_of(ports, each).lies for each in (*left, "cat")] == [0, 0, 2, 2, 0]
