"""From the first page to a chat that a real llama.cpp writes and checks, with `sonna up` as a user runs it."""

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import violations
from harness.commands import sonna_up
from harness.fleet.servers import wait_until
from harness.viewer import RIVER, Viewer
from sonna.models.local.speed import Speed
from sonna.settings import cache_folder, save
from tests.support.local import CHUNK, downloads, fresh_machine, llama_processes
from tests.support.tiny_model import LINE

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with fresh_machine(tmp_path, monkeypatch) as running:
        yield running


def shelf(page, up):
    page.goto("about:blank")
    page.goto(up.url)
    return Viewer(page, up.url)


def writers_of_a_new_chat(page, up):
    viewer = shelf(page, up)
    page.locator(".shelf").get_by_role("button", name="走れメロス").click()
    viewer.press("話しはじめる")
    expect(viewer.box).to_be_visible()
    viewer.say(RIVER)
    return viewer, {line["writer"] for line in viewer.logged("line.drafted")}


def test_one_click_leads_to_a_local_models_chat_through_an_outage_and_two_kills(page, hub, tmp_path):
    # So that the test does not depend on how busy the machine is while the model is measured.
    save("SONNA_WAIT_FOR_MODEL", "true")
    local = page.locator(".local")
    with sonna_up() as up:
        viewer, hub.status = shelf(page, up), 503
        expect(page.get_by_role("button", name="このPC")).to_contain_text("GB をダウンロードします")
        viewer.press("このPC")
        expect(local).to_contain_text("配布元（Hugging Face）から")

        hub.status, hub.hold_at = None, CHUNK + 1
        viewer.press("もう一度ためす")
        expect(page.get_by_role("progressbar")).to_have_attribute("value", str(CHUNK))
        assert not violations(page)
        assert writers_of_a_new_chat(page, up)[1] == {"composer"}
        up.process.kill()

    hub.release()
    with sonna_up() as up:
        shelf(page, up)
        expect(local).to_contain_text("返事には約")
        assert (hub.starts, downloads()[0].read_bytes() == hub.data) == ([0, CHUNK], True)
        model = httpx2.get(f"{up.url}/v1/setup").json()["writer"]
        assert model.startswith("local:")
        for _ in range(2):
            viewer, writers = writers_of_a_new_chat(page, up)
            expect(viewer.lines.first).to_have_text(LINE)
            assert writers == {model}
            answers = [(each["role"], each["model"], each.get("failure")) for each in viewer.logged("model.answered")]
            assert answers[:2] == [("writer", model, None), ("checker", model, None)]
            assert viewer.logged("draft.checked")
            llama_processes(tmp_path)[1].kill()

        [measured] = cache_folder().glob("speeds/*.json")
        measured.write_text(Speed(read_chars_per_s=50, written_tokens_per_s=5).model_dump_json())
        shelf(page, up)
        expect(local).to_contain_text("返事には約3分かかります")
        page.get_by_label("モデルの返事を待つ").uncheck()
        expect(local).to_contain_text("作品の下調べを受け持ち")
        assert writers_of_a_new_chat(page, up)[1] == {"composer"}
        up.process.kill()
    wait_until(lambda: not llama_processes(tmp_path), "llama.cpp to stop")
