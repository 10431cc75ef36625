"""`sonna models`, against a loopback hub and a real llama.cpp."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.commands import SONNA, sonna
from harness.fleet.servers import wait_until
from sonna.models.settings import ModelSettings
from sonna.settings import cache_folder, load
from tests.support.local import CHUNK, downloads, llama_processes

NAME = "qwen3.5-4b"


def refusal(done):
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def listed():
    return {model["name"]: model for model in json.loads(sonna("models", "list", "--json").stdout)["models"]}


def partly_pulled(hub, *before):
    hub.hold_at = CHUNK + 1
    pulling = subprocess.Popen([*before, SONNA, "models", "pull", NAME], stderr=subprocess.PIPE, text=True)
    next(line for line in pulling.stderr if "Downloading" in line and " 0%" not in line)
    return pulling


def test_a_model_is_downloaded_once_used_and_removed_and_leaves_no_process(hub, tmp_path):
    assert all(model["bytes"] and model["licence"] and not model["downloaded"] for model in listed().values())
    assert not hub.starts
    assert "a turn takes about" in sonna("models", "use", NAME).stdout
    assert load(ModelSettings).writer == f"local:{NAME}"
    assert [name for name, model in listed().items() if model["downloaded"] and model["in_use"]] == [NAME]
    hub.status = 503
    assert sonna("models", "pull", NAME).returncode == 0
    assert hub.starts == [0]
    wait_until(lambda: not llama_processes(tmp_path), "the server to stop")
    assert "is in use" in refusal(sonna("models", "remove", NAME))
    assert sonna("models", "use", "offline").stdout == "writer: offline\n"
    assert sonna("models", "remove", NAME).returncode == 0
    assert not downloads("*")


@pytest.mark.parametrize("spoilt", [False, True], ids=["sound", "spoilt by a power cut"])
def test_a_killed_download_goes_on_where_it_was(hub, spoilt):
    with partly_pulled(hub) as pulling:
        wait_until(lambda: [part.stat().st_size for part in downloads("*.part")] == [CHUNK], "the first chunk")
        pulling.kill()
    hub.release()
    assert not listed()[NAME]["downloaded"]
    if spoilt:
        downloads("*.part")[0].write_bytes(hub.data[:100].ljust(CHUNK, b"\0"))
    assert sonna("models", "pull", NAME).returncode == 0
    assert hub.starts == [0, CHUNK, *([0] if spoilt else [])]
    assert [path.read_bytes() == hub.data for path in downloads()] == [True]
    assert not downloads("*.part")


def test_two_pulls_at_once_download_the_file_once(hub):
    with (
        partly_pulled(hub) as first,
        subprocess.Popen([SONNA, "models", "pull", NAME], stderr=subprocess.PIPE, text=True) as second,
    ):
        assert "Downloading" in second.stderr.readline()
        hub.release()
        assert (first.wait(), second.wait(), hub.starts) == (0, 0, [0])


@pytest.mark.parametrize("published", [False, True], ids=["on the way", "a login page"])
def test_a_download_that_is_not_the_model_is_deleted_and_named(hub, published):
    if published:
        hub.publish(b"<html>Sign in to this network</html>")
    else:
        hub.data = hub.data[:-1] + b"\x01"
    assert "was damaged" in refusal(sonna("models", "use", NAME))
    assert not downloads() + downloads("*.part")
    assert load(ModelSettings).writer == "offline"


@pytest.mark.parametrize("same_date", [False, True], ids=["cut short", "spoilt unnoticed"])
def test_a_file_that_is_damaged_later_is_downloaded_again(hub, tmp_path, same_date):
    sonna("models", "pull", NAME)
    wait_until(lambda: not llama_processes(tmp_path), "the server to stop")
    [path] = downloads()
    before = path.stat()
    path.write_bytes(hub.data[:8].ljust(len(hub.data), b"\xff") if same_date else hub.data[:1000])
    if same_date:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert sonna("models", "use", NAME).returncode == 0
    assert (path.read_bytes() == hub.data, hub.starts) == (True, [0, 0])


def test_a_cache_that_was_copied_is_verified_and_needs_no_hub(hub):
    sonna("models", "pull", NAME)
    downloads()[0].touch()
    hub.status = 503
    assert sonna("models", "use", NAME).returncode == 0


def on_a_disk_of(size):
    (folder := cache_folder() / "models").mkdir(exist_ok=True)
    command = ["unshare", "-Urm", "sh", "-c", f'mount -t tmpfs -o size={size} tmpfs "$0" && exec "$@"', folder]
    if not shutil.which("unshare") or subprocess.run([*command, "true"], capture_output=True, check=False).returncode:
        pytest.skip("needs Linux's user namespaces, to mount a small file system")
    return command


def test_a_disk_that_is_too_small_is_refused_before_the_download(hub):
    done = subprocess.run(
        [*on_a_disk_of("8m"), SONNA, "models", "pull", NAME], capture_output=True, text=True, check=False
    )
    assert "which has 8 MB: make room" in refusal(done)
    assert not hub.starts


def test_a_disk_that_fills_during_the_download_is_named(hub):
    with partly_pulled(hub, *on_a_disk_of("512m")) as pulling:
        folder = Path(f"/proc/{pulling.pid}/root{cache_folder()}/models")
        wait_until(lambda: [part.stat().st_size for part in folder.glob("*/*.part")] == [CHUNK], "the first chunk")
        with (folder / "filler").open("wb") as filler:
            os.posix_fallocate(filler.fileno(), 0, 512 * 2**20 - CHUNK - 2**20)
        hub.release()
        assert pulling.stderr.read().splitlines()[-1].endswith("is full: make room on it, and try again")
        assert pulling.wait() == 2


def test_a_hub_that_refuses_or_is_away_gets_one_line_and_a_chat_goes_on(hub, monkeypatch):
    hub.status = 403
    assert "(HTTP 403)" in refusal(sonna("models", "pull", NAME))
    hub.shutdown()
    hub.server_close()
    monkeypatch.setenv("SONNA_MODEL", f"local:{NAME}")
    done = sonna("chat", "gongitsune", "--json", stdin="こんばんは\n")
    assert done.stderr.count("could not be reached") == 1
    assert json.loads(done.stdout)["lines"]


def test_the_users_own_file_is_used_where_it_lies_whatever_its_name(hub, tmp_path):
    path = (tmp_path / "tiny.gguf").rename(tmp_path / "私の モデル（２）#1's.gguf")
    assert sonna("models", "use", path.name).returncode == 0
    assert load(ModelSettings).writer == f"local:{path}"
    assert not hub.starts


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "there is no file"), (b"", "cannot be read as a GGUF"), (b"GGUF" + bytes(99), "llama.cpp could not load")],
)
def test_a_file_that_is_no_model_is_named_and_kept(hub, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "mine.gguf").write_bytes(data)
    assert cause in refusal(sonna("models", "use", "mine.gguf"))
    assert (tmp_path / "mine.gguf").exists() == (data is not None)
    assert load(ModelSettings).writer == "offline"
