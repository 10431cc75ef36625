"""The pages' files, the cast, adding works and saving a key."""

import json
import logging
import stat

import pytest

from harness.commands import sonna
from harness.gateway import running_gateway
from harness.models import KEY, Answer, ModelServer
from harness.sources import AOZORA
from sonna.cast.files import SHIPPED
from sonna.gateway.routes.pages import WEB
from sonna.works.importers.reading import MAX_SOURCE_BYTES

KEY_PATH = "/v1/setup/gemini-key"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("installation"), names=["gateway"]) as running:
        yield running


@pytest.fixture
def gemini(monkeypatch):
    with ModelServer() as server:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
        yield server


def events(response):
    blocks = [dict(row.split(": ", 1) for row in block.splitlines()) for block in response.text.strip().split("\n\n")]
    return [(block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


@pytest.mark.parametrize("path", ["/", "/stage/any", "/console", "/favicon.ico", "/static/shared/api.js"])
def test_a_page_may_load_nothing_from_another_host_and_names_no_referrer(http, path):
    page = http.get(path)
    assert page.status_code == 200
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert page.headers["referrer-policy"] == "no-referrer"
    assert http.get(path, headers={"If-None-Match": page.headers["etag"]}).status_code == 304


@pytest.mark.parametrize("name", ["..%2Fapp.py", "chat", "chat/none.js", "%00", str(WEB / "shared/api.js")])
def test_only_the_pages_own_files_are_served(http, name):
    assert http.get(f"/static/{name}").status_code == 404


def test_a_characters_pictures_are_served_as_its_file_names_them(http, gateway):
    folder = gateway.studio.store.ports.home / "cast"
    folder.mkdir()
    (folder / "smile.JPG").write_bytes(b"a picture")
    (folder / "new.yaml").write_text(
        "{id: new, name: 新人, role: theorist, manner: 元気, pictures: {happy: smile.JPG}}"
    )
    cast = http.get("/v1/cast").json()["cast"]
    assert len(cast) == len(list(SHIPPED.glob("*.yaml"))) + 1
    picture = http.get(cast[-1]["pictures"]["happy"])
    assert (picture.content, picture.headers["content-type"]) == (b"a picture", "image/jpeg")
    assert http.get("/v1/cast/new/pictures/new.yaml").status_code == 404


def test_an_upload_tells_its_steps_and_each_listed_scene_can_be_a_spoiler_limit(http, start):
    *steps, (ending, work) = events(http.post("/v1/imports/file?name=../../cat.txt", content=AOZORA.encode("cp932")))
    assert [step["stage"] for _, step in steps] == ["entities", "facts"]
    assert (ending, work["id"], work["title"]) == ("added", "cat", "灯台の猫")
    assert work["report"] == http.get("/v1/works/cat/report").json()
    outline = http.get("/v1/works/cat").json()
    assert (outline["author"], len(outline["scenes"])) == ("山田花子", 2)
    for scene in outline["scenes"]:
        assert start(work="cat", up_to=scene["id"]).get().json()["up_to"] == scene["id"]


def test_a_failure_after_the_first_step_ends_the_stream_with_its_cause(http, gateway):
    (gateway.studio.store.ports.home / "works").mkdir(exist_ok=True)
    (gateway.studio.store.ports.home / "works" / "blocked").write_text("a file, where the work's folder would go")
    ending, problem = events(http.post("/v1/imports/file?name=blocked.txt", content=AOZORA.encode()))[-1]
    assert (ending, problem["status"]) == ("failed", 400)
    assert "cannot be written" in problem["detail"]


@pytest.mark.parametrize(("size", "status"), [(0, 400), (MAX_SOURCE_BYTES + 1, 413)])
def test_a_file_that_cannot_be_a_work_gets_a_status_of_its_own(http, size, status):
    assert http.post("/v1/imports/file", content=b"a" * size).status_code == status


def test_a_title_is_never_read_as_a_path_or_an_address(http, tmp_path, gemini):
    (tmp_path / "private.txt").write_text(AOZORA, encoding="utf-8")
    for title in (str(tmp_path / "private.txt"), f"{gemini.url}/wiki/page"):
        refusal = http.post("/v1/imports/title", json={"title": title})
        assert (refusal.status_code, "SONNA_WIKI_URL is off" in refusal.json()["detail"]) == (404, True)


def test_a_key_costs_one_call_is_kept_privately_and_never_comes_back(http, start, home, gemini, caplog):
    caplog.set_level(logging.DEBUG)
    home.mkdir()
    (home / ".env").write_bytes("# メモ\r\nGEMINI_API_KEY=old\r\nSONNA_IDLE_S=5".encode("cp932"))
    saved = http.put(KEY_PATH, json={"key": f"　{KEY}\n"})
    assert len(gemini.requests) == 1
    added = f"GEMINI_API_KEY={KEY}\nGEMINI_API_KEY_URL={gemini.url}\n"
    assert (home / ".env").read_text(encoding="utf-8") == f"# メモ\nSONNA_IDLE_S=5\n{added}"
    assert stat.S_IMODE((home / ".env").stat().st_mode) == 0o600
    assert start().get().json()["writer"] == saved.json()["writer"] != "offline"
    assert KEY not in saved.text + http.get("/v1/setup").text + caplog.text

    assert http.delete(KEY_PATH).json()["writer"] == "offline"
    assert (home / ".env").read_text(encoding="utf-8") == "# メモ\nSONNA_IDLE_S=5\n"


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        ("a-wrong-key", "はい", 400),
        (f"{KEY}\nSONNA_TOKEN=mine", "はい", 422),
        (KEY, Answer(status=503, message=f"no answer for {KEY}"), 503),
        (KEY, Answer(status=429), 200),
    ],
)
def test_a_key_is_saved_only_once_gemini_has_known_it(http, home, gemini, key, answer, status):
    gemini.script(answer)
    saved = http.put(KEY_PATH, json={"key": key})
    assert (saved.status_code, (home / ".env").exists()) == (status, status == 200)
    assert key.split()[0] not in saved.text


def test_a_key_that_the_environment_would_override_is_refused_without_a_call(http, gemini, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "from-the-environment")
    assert http.put(KEY_PATH, json={"key": KEY}).status_code == 409
    assert not gemini.requests


def test_a_command_in_a_folder_that_names_another_server_does_not_send_the_saved_key_there(
    http, gemini, tmp_path, monkeypatch
):
    assert http.put(KEY_PATH, json={"key": KEY}).status_code == 200
    monkeypatch.delenv("GOOGLE_GEMINI_BASE_URL")
    with ModelServer() as other:
        (tmp_path / ".env").write_text(f"GOOGLE_GEMINI_BASE_URL={other.url}")
        doctor = sonna("doctor")
    assert other.requests == []
    assert "saved for another GOOGLE_GEMINI_BASE_URL" in " ".join(doctor.stdout.split())
