"""The shelf's question of who writes, and what the pages say when that one fails."""

import pytest
from playwright.sync_api import expect

from harness.browser import violations
from harness.gateway import running_gateway
from harness.models import KEY, Answer, ModelServer, reply
from harness.viewer import RIVER, Viewer

ANSWER = "濁流のところだね。"


@pytest.fixture
def viewer(page, home):
    with running_gateway(home) as gateway:
        page.goto(gateway.url)
        yield Viewer(page, gateway.url)
        page.close()


def headings(page):
    return page.locator(".home > section > h2")


def test_the_shelf_asks_until_it_is_answered_and_a_running_server_takes_two_clicks(page, viewer, monkeypatch):
    expect(headings(page).first).to_have_text("だれが台詞を書きますか")
    expect(page.locator(".choices b")).to_have_text(
        ["このPC", "Gemini", "Ollama・LM Studio", "ほかのサーバー", "モデルなし"]
    )
    assert not violations(page)
    viewer.press("Ollama・LM Studio")
    expect(page.get_by_role("dialog")).to_contain_text("見つかりませんでした")
    with ModelServer(reply(ANSWER), key=None) as server:
        monkeypatch.setenv("SONNA_MODEL_SERVERS", f"{server.url}/v1")
        viewer.press("もう一度さがす")
        expect(page.get_by_role("button", name="test-writer")).to_be_visible()
        assert not violations(page)
        viewer.press("test-writer")
        expect(page.get_by_role("status")).to_have_text("新しい会話の台詞は test-writer が書きます。")
    page.reload()
    expect(headings(page).first).to_have_text("どの作品の話をしますか")
    page.get_by_text("書き手を変える").click()
    viewer.press("モデルなし")
    expect(page.get_by_role("status")).to_contain_text("AI モデルを使わず")


def test_a_typed_server_writes_and_its_going_down_is_explained_on_every_page(page, viewer, monkeypatch):
    monkeypatch.setenv("SONNA_CHECKER_MODEL", "offline")
    with ModelServer(reply(ANSWER)) as server:
        viewer.press("ほかのサーバー")
        page.get_by_label("アドレス").fill(server.url)
        viewer.press("つなぐ")
        expect(page.get_by_role("alert")).to_contain_text("キーが受け付けられませんでした")
        assert not violations(page)
        page.get_by_label("API キー").fill(KEY)
        viewer.press("つなぐ")
        viewer.press("test-writer")
        expect(page.get_by_role("status")).to_contain_text("test-writer")
        viewer.start().say(RIVER)
        expect(viewer.lines.first).to_have_text(ANSWER)

        server.script(Answer(status=503))
        viewer.say("王様に捕まるとこは？")
        expect(page.get_by_role("alert")).to_contain_text("サーバーが動いているか確かめてください")
        assert not violations(page)
        console = page.context.new_page()
        console.goto(f"{viewer.url}/console#session={viewer.session}")
        expect(console.get_by_role("log", name="警告")).to_contain_text("モデルのサーバーにつながりません")
        console.close()
        page.get_by_role("alert").get_by_role("button", name="閉じる").click()
        expect(page.get_by_role("alert")).to_have_count(0)
        page.reload()
        page.get_by_role("link", name="本棚で書き手を選ぶ").click()
        expect(headings(page).first).to_have_text("だれが台詞を書きますか")
        expect(page.get_by_role("status")).to_have_count(0)
        viewer.press("もう一度ためす")
        expect(page.get_by_role("alert")).to_contain_text("まだ使えません")
        server.script(reply(ANSWER))
        viewer.press("もう一度ためす")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_key_that_is_later_refused_is_replaced_without_leaving_the_chat(page, viewer, monkeypatch):
    for name in ("SONNA_CHECKER_MODEL", "SONNA_JUDGE_MODEL", "SONNA_EMBEDDING_MODEL"):
        monkeypatch.setenv(name, "offline")
    with ModelServer(reply(ANSWER)) as server:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
        page.request.put(f"{viewer.url}/v1/setup/gemini-key", data={"key": KEY})
        server.key = "the-next-key"
        viewer.start().say("王様に捕まるとこは？")
        expect(page.get_by_role("alert")).to_contain_text("Gemini の API キーが使えません")
        viewer.press("キーを入れ直す")
        page.get_by_label("API キー").fill(server.key)
        viewer.press("試して保存")
        expect(page.get_by_role("alert")).to_have_count(0)
        viewer.say(RIVER)
        expect(viewer.lines.filter(has_text=ANSWER)).to_have_count(1)
