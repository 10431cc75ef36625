"""`sonna up` on a small file system of its own, which really fills."""

import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest

from harness.commands import SONNA, Up
from harness.fleet.servers import wait_until

ON_A_SMALL_DISK = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=8m tmpfs "$SONNA_HOME" && exec "$@"', "sh"]


@pytest.fixture
def up(home):
    home.mkdir()
    with suppress(FileNotFoundError):
        if subprocess.run([*ON_A_SMALL_DISK, "true"], capture_output=True, check=False).returncode == 0:
            command = [*ON_A_SMALL_DISK, SONNA, "up", "--port", "0"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
                try:
                    yield Up(process)
                finally:
                    process.terminate()
            return
    pytest.skip("needs Linux's user namespaces, to mount a small file system")


def test_a_full_disk_is_named_and_sonna_comes_back_by_itself_once_it_has_room(up, home, tmp_path):
    filler = Path(f"/proc/{up.process.pid}/root{home}/filler")
    with httpx2.Client(base_url=up.url, timeout=120) as http:
        session = http.post("/v1/sessions", json={"work": "hashire-merosu", "seed": 1}).json()["id"]

        def post(text, wait=False):
            path = f"/v1/sessions/{session}/messages"
            return http.post(path, params={"wait": wait}, json={"text": text * 2000}, headers={"Idempotency-Key": text})

        assert post("a", wait=True).status_code == 200
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(8 * 1024 * 1024))
        # The end of the last block may still take one.
        answers = {text: post(text) for text in "bcd"}
        for refused in (answers["d"], http.post("/v1/sessions", json={"work": "gongitsune"}), http.get("/healthz")):
            assert (refused.status_code, f"the disk that holds {home}" in refused.json()["detail"]) == (503, True)
        wait_until(lambda: http.get("/v1/sessions").status_code == 200, "the list")
        beside = ["nsenter", "--user", "--mount", "--preserve-credentials", "-t", str(up.process.pid), SONNA]
        saved = subprocess.run([*beside, "backup", tmp_path / "b.zip"], capture_output=True, text=True, check=False)
        assert "Sessions saved: 1" in saved.stderr
        assert http.get("/healthz").status_code == 503

        filler.unlink()
        wait_until(lambda: http.get("/healthz").status_code == 200, "Sonna to come back")
        assert [post(text, wait=True).json()["outcome"] for text in answers] == ["answered"] * 3
        events = http.get(f"/v1/sessions/{session}/events").json()["events"]
    assert [each["data"]["text"][0] for each in events if each["type"] == "message.posted"] == list("abcd")
