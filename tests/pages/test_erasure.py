"""Erasing a viewer in real Chromium, on a public Sonna: by the viewer, and by the operator."""

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import violations
from harness.gateway import running_gateway
from harness.viewer import Viewer
from sonna.gateway.settings import Access
from tests.support.files import holding

TOKEN = "operators-token-for-erasure"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("erasure")


@pytest.fixture(scope="module")
def url(home):
    with running_gateway(home, warm=(), access=Access(token=TOKEN, public=True)) as running:
        yield running.url


@pytest.fixture(scope="module")
def operator(url):
    with httpx2.Client(base_url=url, timeout=120, headers={"Authorization": f"Bearer {TOKEN}"}) as client:
        yield client


def chat(page, url, text):
    viewer = Viewer(page, url)
    page.goto(url)
    viewer.press("ごん狐")
    viewer.press("最後まで")
    viewer.send(text)
    expect(viewer.lines.first).to_be_visible()
    return viewer


def test_a_visitor_erases_themselves_and_nobody_else(chromium, page, url, home, operator):
    with chromium.page() as other:
        kept = chat(other, url, "うちのカピバラも栗が好き").session
    viewer = chat(page, url, "私はツキミです。ヌートリアが好き")
    erased = viewer.session
    page.goto(url)
    expect(page.get_by_text("ヌートリア").first).to_be_visible()
    assert holding(home, "ヌートリア")

    viewer.press("自分の記録を消す")
    assert violations(page) == []
    viewer.press("すべて消す")
    expect(page.get_by_text("消しました。")).to_be_visible()

    assert holding(home, "ヌートリア", "ツキミ") == set()
    assert "ヌートリア" not in page.evaluate("JSON.stringify(localStorage)")
    viewer.press("閉じる")
    expect(page.get_by_text("ヌートリア")).to_have_count(0)
    assert [operator.get(f"/v1/sessions/{each}").status_code for each in (erased, kept)] == [404, 200]

    victim = operator.get(f"/v1/sessions/{kept}/events").json()["events"][0]["data"]["viewer"]
    stranger = {"Sonna-Viewer-Key": "a-key-that-was-made-up"}
    assert httpx2.delete(f"{url}/v1/viewers/{victim}", headers=stranger).status_code == 401
    assert httpx2.delete(f"{url}/v1/viewers/me", headers=stranger).json() == {"deleted": [], "rewritten": []}
    assert holding(home, "カピバラ")


def test_the_operator_erases_a_viewer_from_a_show_that_stays_on_air(page, url, home, operator):
    show = operator.post("/v1/sessions", json={"mode": "live", "work": "gongitsune"}).json()
    stage = page.context.new_page()
    stage.goto(f"{url}/stage/{show['id']}?token={show['token']}")
    page.goto(f"{url}/console#session={show['id']}&token={TOKEN}")

    def comment(id_, name, text):
        operator.post(f"/v1/sessions/{show['id']}/messages", json={"text": text, "viewer": {"id": id_, "name": name}})
        expect(stage.get_by_text(text).first).to_be_visible()

    def confirm():
        # The notice of the erasure before may still be up, so only the gateway's reply says that this one is over.
        with page.expect_response(lambda response: response.request.method == "DELETE"):
            page.get_by_role("button", name="消去する").click()
        expect(page.get_by_text("1件のセッションから消去しました。")).to_be_visible()

    comment("UC/a b", "月見だんご", "こんばんは、アルマジロです")
    comment("UC-other", "みかん", "兵十って誰？")
    # The stage shows a line only until the next one, and the console keeps them all.
    expect(page.get_by_text("月見だんごさん").first).to_be_visible()

    page.get_by_role("button", name="月見だんご さんの記録を消去").click()
    assert violations(page) == []
    confirm()

    assert holding(home, "月見だんご", "アルマジロ", "UC/a b") == set()
    for shown in (page, stage):
        expect(shown.locator("body")).not_to_contain_text("月見だんご")
        expect(shown.locator("body")).not_to_contain_text("アルマジロ")
    expect(page.get_by_text("消去済み")).to_be_visible()
    comment("UC-other", "みかん", "ごんはなぜ栗を届けたの？")

    page.goto(f"{url}/console#")
    page.get_by_text("視聴者の記録を消去する").click()
    page.get_by_label("視聴者 ID").fill("UC-other")
    page.keyboard.press("Enter")
    confirm()
    assert holding(home, "UC-other", "兵十って誰") == set()
