import os
import pty
import socket
import subprocess
from collections import Counter

import httpx2
from playwright.sync_api import expect

from harness.browser import launched
from harness.commands import SONNA, sonna, sonna_up
from sonna.cli.commands import serve


def test_after_everything_is_killed_a_restart_answers_each_accepted_message_once(tmp_path):
    texts = ["川を泳いで渡るとこ、好き", "本当に？", "山賊のとこは？", "王様って何が好き？"] * 3
    with sonna_up() as up, httpx2.Client(base_url=up.url, timeout=120) as http:
        second = sonna("up", "--port", "0")
        assert (second.returncode, "already running" in second.stderr) == (2, True)
        elsewhere = os.environ | {"SONNA_HOME": str(tmp_path / "elsewhere")}
        taken = sonna("up", "--port", up.url.rpartition(":")[2], env=elsewhere)
        assert (taken.returncode, "is in use" in taken.stderr) == (2, True)

        session = http.post("/v1/sessions", json={"work": "hashire-merosu"}).json()["id"]
        path = f"/v1/sessions/{session}"
        accepted = [http.post(f"{path}/messages", json={"text": text}).json()["id"] for text in texts]
        up.kill_everything()

    with sonna_up() as up, httpx2.Client(base_url=up.url, timeout=120) as http:
        assert http.post(f"{path}/messages?wait=true", json={"text": "ただいま"}).status_code == 200
        events = http.get(f"{path}/events").json()["events"]
        assert sonna("replay", session, "--verify").returncode == 0
    assert up.process.returncode == 0

    def data(kind):
        return [event["data"] for event in events if event["type"] == kind]

    assert [(each["message"], each["outcome"]) for each in data("message.settled")][:-1] == [
        (m, "answered") for m in accepted
    ]
    turns = Counter(turn["reply_to"][0] for turn in data("turn.opened") if turn["cause"] != "theory")
    assert {turns[message] for message in accepted} == {1}
    assert set(Counter(line["line"] for line in data("line.released")).values()) == {1}


def test_the_opened_address_logs_one_browser_in_and_holds_no_token(tmp_path):
    os.mkfifo(opened := tmp_path / "opened")
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
        (tmp_path / name).chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "SONNA_TOKEN": "a+secret"}
    screen, terminal = pty.openpty()
    with (
        launched() as chromium,
        subprocess.Popen([SONNA, "up", "--port", "0", "--open"], env=environment, stdout=terminal) as process,
    ):
        try:
            address = opened.read_text().strip()
            for shown in (".shelf", "#token"):
                with chromium.page() as page:
                    page.goto(address)
                    expect(page.locator(shown)).to_be_visible()
                    assert "code" not in page.url
        finally:
            process.terminate()
    printed = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert address.startswith(f"{printed.split()[-1]}/#")
    assert "secret" not in address + printed


def test_with_no_port_given_a_default_that_is_in_use_gives_way_to_the_next(monkeypatch, capsys):
    served = []
    monkeypatch.setattr(serve, "_serve", lambda names, host, port, *_, **__: served.append(port))
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(serve, "DEFAULT_PORT", taken := other.getsockname()[1])
        serve.up()
    serve.up()
    assert served[0] > served[1] == taken
    assert f"port {taken} is in use, so Sonna takes {served[0]}" in capsys.readouterr().err
