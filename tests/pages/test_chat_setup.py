import pytest
from playwright.sync_api import expect

from harness.browser import violations
from harness.gateway import running_gateway
from harness.mediawiki import running_wiki
from harness.models import KEY, ModelServer, reply
from harness.sources import AOZORA, ARTICLE, CAST, episode_srt
from harness.viewer import RIVER, Viewer
from sonna.gateway.requests import NewSession
from sonna.gateway.settings import Access
from sonna.works.library import Library
from tests.support.works import WORK


@pytest.fixture
def viewer(page, home):
    with running_gateway(home) as gateway:
        page.goto(gateway.url)
        yield Viewer(page, gateway.url)
        page.close()


def upload(page, name, data):
    page.get_by_label("ファイルから").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_work_is_added_from_a_file_as_windows_saves_it(page, viewer):
    viewer.press("作品を足す")
    expect(page.get_by_label("題名から")).to_have_count(0)
    upload(page, "空.txt", b"")
    expect(page.get_by_role("alert")).to_contain_text("ファイルが空です（空.txt）")
    upload(page, "灯台の猫.txt", AOZORA.replace("\n", "\r\n").encode("cp932"))
    expect(page.get_by_role("dialog", name="灯台の猫")).to_be_visible()
    viewer.press("話しはじめる")
    expect(page.locator(".notice")).to_contain_text("『灯台の猫』")


def test_subtitles_are_added_with_a_report_and_the_work_is_extended_and_renamed(page, viewer, home):
    def choose(*files):
        page.get_by_label("ファイルから").set_input_files(
            [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files]
        )

    viewer.press("作品を足す")
    choose(("story.txt", "Once upon a time there was a fox."))
    expect(page.get_by_role("alert")).to_contain_text("日本語の文章ではない")
    choose(*((f"星の渡し守 第{number}話.srt", episode_srt(number)) for number in (1, 2)))
    report = page.locator(".work-report")
    expect(report).to_contain_text("話2場面4")
    expect(report).to_contain_text("登場人物のページ")
    assert not violations(page)
    viewer.press("資料を足す")
    choose(("cast.wikitext", CAST))
    expect(report).to_contain_text("黒潮剛")
    viewer.press("題名を変える")
    page.get_by_label("新しい題名").fill("<b>星渡")
    assert not violations(page)
    page.keyboard.press("Enter")
    viewer.press("<b>星渡")
    page.get_by_text("読み取れた内容").click()
    expect(report).to_contain_text("黒潮剛")


def test_an_added_work_is_taken_off_the_shelf_after_one_question(page, viewer, home):
    Library(home).save(WORK)
    page.reload()
    viewer.press("ごん狐")
    expect(page.get_by_role("dialog", name="ごん狐")).not_to_contain_text("本棚から外す")
    page.keyboard.press("Escape")
    for answer, left in (("やめる", 1), ("削除して外す", 0)):
        viewer.press("物語")
        viewer.press("本棚から外す")
        assert not violations(page)
        viewer.press(answer)
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator(".shelf").get_by_role("button", name="物語")).to_have_count(left)
        assert (home / "works/tale").exists() == bool(left)


def test_an_ambiguous_title_offers_its_candidates_and_one_tap_adds_the_work(page, viewer, tmp_path, monkeypatch):
    pages = {"星の渡し守": ARTICLE, "渡し守": "* [[星の渡し守]] - 漫画。\n{{Aimai}}"}
    with running_wiki(tmp_path / "wiki", pages) as wiki:
        monkeypatch.setenv("SONNA_WIKI_URL", wiki.api)
        page.reload()
        viewer.press("作品を足す")
        page.get_by_label("題名から").fill("渡し守")
        viewer.press("さがす")
        expect(page.get_by_text("もしかして")).to_be_visible()
        assert not violations(page)

        held = []
        page.route("**/v1/imports/title", lambda route: held.append(route))
        with page.expect_request("**/v1/imports/title"):
            viewer.press("星の渡し守")
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.unroute_all()
        expect(page.get_by_role("dialog", name="星の渡し守")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".shelf").get_by_role("button", name="星の渡し守")).to_be_visible()


def test_a_key_that_works_writes_the_next_conversation_without_a_restart(page, viewer, monkeypatch):
    with ModelServer(reply("濁流のところだね。")) as model:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", model.url)
        viewer.press("Gemini")
        page.get_by_label("API キー").fill("a-wrong-key")
        viewer.press("試して保存")
        expect(page.get_by_role("alert")).to_contain_text("保存はしていません")
        page.get_by_label("API キー").fill(KEY)
        viewer.press("試して保存")
        expect(page.get_by_role("status")).to_contain_text("gemini")
        viewer.start().say(RIVER)
    expect(viewer.lines).to_have_text(["濁流のところだね。"])
    assert KEY not in page.evaluate("JSON.stringify([localStorage, sessionStorage])") + str(viewer.api("/events"))


def test_on_a_public_site_a_visitor_plays_with_the_sessions_token_and_only_the_operator_sets_up(chromium, home):
    with running_gateway(
        home, access=Access(token="the-operators-token", public=True, public_chats_per_address=1)
    ) as gateway:
        with chromium.page() as page:
            visitor = Viewer(page, gateway.url)
            page.goto(gateway.url)
            expect(page.locator(".shelf button")).to_have_count(4)
            visitor.press("走れメロス")
            visitor.press("話しはじめる")
            visitor.send(RIVER)
            expect(page.locator(".to-checklist")).to_be_visible()
            address = page.url
            page.reload()
            visitor.go("答え合わせ")
            visitor.press("答えを開ける")
            expect(page.locator(".proof mark").first).to_be_visible()
            page.goto(gateway.url)
            visitor.press("ごん狐")
            visitor.press("話しはじめる")
            expect(page.get_by_role("alert")).to_contain_text("今日の分は使い切りました")

        with chromium.page() as page:
            page.goto(address)
            expect(page.get_by_role("alert")).to_contain_text("始めたブラウザからだけ")
            page.goto(f"{gateway.url}/?token=the-operators-token")
            expect(page.get_by_role("button", name="作品を足す")).to_be_visible()
            assert "token" not in page.url
            page.locator(".resume a").click()
            expect(page.locator(".summary")).to_be_visible()


def test_with_a_token_set_the_shelf_asks_for_it_once_for_the_console_and_its_reveals_too(page, home):
    with running_gateway(home, access=Access(token="the-operators-token")) as gateway:
        page.goto(gateway.url)
        for typed in ("wrong", "the-operators-token"):
            page.get_by_label("オペレーターのトークン").fill(typed)
            assert violations(page) == []
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert") if typed == "wrong" else page.locator(".shelf")).to_be_visible()
        session = gateway.call(gateway.studio.sessions.start(NewSession(work="gongitsune"))).id
        gateway.call(gateway.studio.sessions.reveal(session))
        page.goto(f"{gateway.url}/console#session={session}")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="答え合わせを見る").click()
        expect(opened.value.locator(".summary")).to_be_visible()
