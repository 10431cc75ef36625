from playwright.sync_api import expect

from harness.browser import violations
from harness.gateway import running_gateway
from harness.models import Answer, ModelServer
from harness.preparing import Preparer, configure, lighthouse
from harness.viewer import Viewer


def test_adding_a_work_starts_its_preparation_which_can_be_stopped_and_taken_up_again(page, home, monkeypatch):
    preparer = Preparer()
    stalled = Answer("{", ending="stall")
    with (
        ModelServer(preparer, preparer, stalled, Answer(status=401), preparer) as model,
        running_gateway(home) as gateway,
    ):
        configure(model, monkeypatch)
        page.goto(gateway.url)
        viewer, panel = Viewer(page, gateway.url), page.locator(".preparation")
        viewer.press("作品を足す")
        file = {"name": "work.json", "mimeType": "text/plain", "buffer": lighthouse().model_dump_json().encode()}
        page.get_by_label("ファイルから").set_input_files(file)
        expect(panel).to_contain_text("モデルが嘘を考えています（1 / 2）")
        while len(model.requests) < 3:
            page.wait_for_event("requestfinished")
        expect(panel.get_by_role("progressbar")).to_be_visible()
        assert not violations(page)
        viewer.press("止める")
        expect(panel).to_contain_text("途中で止まっています")
        viewer.press("続きから始める")
        expect(panel).to_contain_text("キーが受け付けられませんでした")
        viewer.press("続きから始める")
        expect(panel).to_contain_text("事実が 3 件、嘘が 2 件、感想が 4 件")
        expect(panel.get_by_role("button")).to_have_count(0)
        page.close()
