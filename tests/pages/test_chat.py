import re
from contextlib import closing
from urllib.parse import urlsplit

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, until, violations
from harness.gateway import running_gateway
from harness.models import Answer, ModelServer, reply
from harness.viewer import RIVER, Viewer
from sonna.works.work import Source
from tests.support.staging import Cable
from tests.support.tale import tale

MARKUP = "<img src=x onerror=alert(1)>"
DOUBT = "え、そんなシーンあった？"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("chat")) as running:
        yield running


@pytest.fixture
def viewer(page, gateway):
    return Viewer(page, gateway.url)


@pytest.fixture
def cable(gateway):
    with closing(Cable(urlsplit(gateway.url).port)) as opened:
        yield opened


def marks(page):
    return [(mark.text_content(), mark.get_attribute("class")) for mark in page.locator(".proof mark").all()]


def spans(reveal):
    return [(line["text"][s["start"] : s["end"]], s["truth"]) for line in reveal["lines"] for s in line["spans"]]


def test_a_viewer_goes_from_the_shelf_to_the_reveal_by_keyboard_alone(page, viewer):
    asked, seeded = [], lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 3})
    page.on("request", lambda request: asked.append(request.url))
    page.route(f"{viewer.url}/v1/sessions", seeded)
    page.goto(viewer.url)
    expect(page.get_by_role("button", name="ごん狐")).to_be_visible()
    assert not violations(page)

    viewer.enter("button", "走れメロス")
    viewer.enter("button", "話しはじめる")
    expect(page.locator(".notice")).to_contain_text("嘘を混ぜます")
    for count, text in enumerate([RIVER, DOUBT], 1):
        viewer.tab_to(viewer.box)
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
        viewer.await_answers(count)
    expect(page.locator(".speaker", has_text="としお")).to_contain_text("内蔵の台詞")
    assert not violations(page)

    viewer.enter("link", "たしかめる")
    claims = viewer.api("/quiz")["claims"]
    expect(page.locator(".claims p")).to_contain_text([claim["text"] for claim in claims])
    # The claim that was doubted in the chat is ticked already.
    expect(page.get_by_role("button", name="うそ", pressed=True)).to_have_count(1)
    for _ in claims[1:]:
        viewer.tab_to(page.get_by_role("button", name="うそ", pressed=False).first)
        page.keyboard.press("Space")
    assert not violations(page)
    viewer.enter("link", "答え合わせへ")
    expect(page.get_by_role("button", name="答えを開ける")).to_be_visible()
    assert viewer.api()["open"]
    assert not [url for url in asked if re.search("/sessions/.*/reveal", url)]

    viewer.enter("button", "答えを開ける")
    expect(page.locator(".summary")).to_be_visible()
    reveal = viewer.api("/reveal")
    lies = [claim for claim in reveal["claims"] if claim["truth"] == "lie"]
    assert 0 < len(lies) < len(claims)
    expect(page.get_by_role("img", name=f"{len(claims)}問中{len(lies)}問正解")).to_be_visible()
    assert marks(page) == spans(reveal)
    expect(page.locator(".note.lie")).to_contain_text([lie["note"] for lie in lies])
    expect(page.locator(".note.true").first).to_contain_text("Sonna による要約です。もとの資料：走れメロス")
    assert not violations(page)

    grown = next(lie for lie in lies if lie["based_on"])
    base = next(claim for claim in reveal["claims"] if claim["id"] == grown["based_on"][0])
    expect(page.locator(".family > li", has_text=base["text"]).locator("li").first).to_contain_text(grown["text"])
    viewer.enter("button", grown["text"])
    expect(page.locator(".note:focus")).to_contain_text(grown["note"])
    viewer.enter("button", "本当にあった")
    expect(page.get_by_role("img", name=f"{len(claims) - 1}問中{len(lies) - 1}問正解")).to_be_visible()
    with page.expect_download() as saved:
        viewer.enter("button", "Markdown で保存")
    assert "「本当にあった」の印" in saved.value.path().read_text(encoding="utf-8")
    assert all(url.removeprefix("blob:").startswith(viewer.url) for url in asked)


def test_every_screen_fits_a_phone_and_can_be_read_in_the_dark(chromium, gateway):
    def check():
        assert not violations(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    with chromium.page(**PHONE, color_scheme="dark") as page:
        viewer = Viewer(page, gateway.url).start()
        viewer.say(f"{RIVER} {'w' * 200}")
        check()
        viewer.go("たしかめる")
        viewer.press("ほんと")
        check()
        viewer.open_reveal()
        check()
        page.get_by_role("link", name="本棚へもどる").click()
        expect(page.locator(".resume a").first).to_contain_text("答え合わせずみ")
        check()


def test_enter_sends_neither_during_conversion_nor_with_shift(page, viewer):
    viewer.start().box.focus()
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "かわ", "selectionStart": 2, "selectionEnd": 2})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    ime.send("Input.insertText", {"text": "川"})
    as_safari_ends_a_conversion = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    ime.send("Input.dispatchKeyEvent", as_safari_ends_a_conversion)
    page.keyboard.press("Shift+Enter")
    page.keyboard.insert_text("のところ")
    page.keyboard.press("Enter")
    viewer.await_answers(1)
    assert [message["text"] for message in viewer.logged("message.posted")] == ["川\nのところ"]


def test_a_message_past_the_limit_stays_in_the_box(page, viewer):
    viewer.start().send("😀" * 2001)
    expect(page.get_by_role("alert")).to_contain_text("あと 1 字")
    expect(viewer.box).to_have_value("😀" * 2001)
    viewer.send("😀" * 2000)
    expect(viewer.messages).to_have_text(["😀" * 2000])


def test_the_conversation_the_draft_and_the_ticks_are_there_on_coming_back(page, viewer):
    viewer.start().say(RIVER)
    lines = [line["text"] for line in viewer.logged("line.drafted")]
    viewer.box.fill("書きかけ")
    viewer.go("たしかめる")
    viewer.press("うそ")
    expect(page.get_by_text("保存しました")).to_be_visible()
    assert viewer.api("/quiz")["claims"][0]["guess"] == "lie"

    page.goto(viewer.url)
    page.get_by_role("link", name=RIVER).click()
    expect(viewer.lines).to_have_text(lines)
    expect(viewer.box).to_have_value("書きかけ")
    viewer.go("たしかめる")
    expect(page.get_by_role("button", name="うそ", pressed=True)).to_have_count(1)

    page.emulate_media(media="print")
    expect(page.locator(".claims li").first).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)
    page.emulate_media(media="screen")
    viewer.press("うそ")
    assert viewer.open_reveal()["score"]["guessed"] == 0


def test_what_is_typed_while_the_connection_is_down_is_sent_once_and_answered(page, cable):
    viewer = Viewer(page, cable.url).start()
    viewer.say(RIVER)
    cable.cut()
    viewer.send(DOUBT)
    viewer.send("山賊のところ")
    expect(page.get_by_role("status")).to_contain_text("接続が切れました")
    expect(page.locator(".unsent p")).to_have_text([DOUBT, "山賊のところ"])

    cable.whole = True
    expect(viewer.messages).to_have_text([RIVER, DOUBT, "山賊のところ"])
    viewer.await_answers(3)
    expect(page.get_by_text("接続が切れました")).to_be_hidden()
    expect(viewer.lines).to_have_count(len(viewer.logged("line.released")))
    assert {line["state"] for line in viewer.logged("line.settled")} == {"heard"}


def test_a_message_whose_receipt_was_lost_is_not_posted_twice_after_a_reload(page, viewer):
    viewer.start()
    page.route("**/messages", lambda route: (route.fetch(), route.abort()))
    viewer.send(RIVER)
    viewer.await_answers(1)
    page.unroute_all(behavior="wait")
    page.reload()
    viewer.say(DOUBT)
    expect(viewer.messages).to_have_text([RIVER, DOUBT])
    expect(page.locator(".unsent p")).to_have_count(0)


def test_a_tick_made_without_a_connection_counts_in_the_score(page, viewer):
    viewer.start().say(RIVER)
    viewer.go("たしかめる")
    page.route("**/guesses", lambda route: route.abort())
    viewer.press("うそ")
    expect(page.get_by_text("つながりしだい保存します")).to_be_visible()
    viewer.go("答え合わせ")
    page.reload()
    page.unroute_all(behavior="wait")
    assert viewer.open_reveal()["score"]["guessed"] == 1


def test_a_message_that_is_refused_goes_back_into_the_box(page, viewer):
    viewer.start()
    page.route("**/messages", lambda route: route.continue_(post_data={"text": ""}))
    viewer.send(RIVER)
    expect(page.get_by_role("alert")).to_contain_text("受け付けられませんでした")
    expect(viewer.box).to_have_value(RIVER)


def test_a_spoiler_limit_takes_one_tap_and_later_scenes_stay_covered(page, viewer):
    scenes = httpx2.get(f"{viewer.url}/v1/works/gongitsune").json()["scenes"]
    page.goto(viewer.url)
    viewer.press("ごん狐")
    page.get_by_text("まだ途中").click()
    viewer.press("場面で選ぶ")
    expect(page.get_by_role("dialog")).not_to_contain_text(scenes[7]["title"])
    viewer.press("もっと先まで")
    assert not violations(page)
    viewer.press(scenes[7]["title"])
    expect(page.locator(".limit")).to_contain_text(scenes[7]["title"])
    assert viewer.api()["up_to"] == scenes[7]["id"]
    suggested = viewer.api()["suggestions"][0]["title"]
    viewer.press(suggested)
    expect(viewer.messages).to_have_text([suggested])


def test_a_limit_that_is_said_shows_in_the_page_and_can_be_changed_there_by_parts(page, viewer):
    page.goto(viewer.url)
    viewer.press("ドラゴンボール")
    viewer.press("話しはじめる")
    button = page.locator(".limit")
    expect(button).to_have_text("ネタバレ防止：なし")
    viewer.send("ピラフ編まで見た")
    expect(button).to_have_text("ネタバレ防止：ピラフ編まで")
    button.click()
    expect(page.get_by_role("dialog")).to_contain_text("ピラフ編")
    expect(page.get_by_role("dialog")).not_to_contain_text("サイヤ人編")
    assert not violations(page)
    viewer.press("もっと先まで")
    viewer.press("サイヤ人編")
    expect(button).to_have_text("ネタバレ防止：サイヤ人編まで")
    page.reload()
    expect(button).to_have_text("ネタバレ防止：サイヤ人編まで")
    suggested = [each["title"] for each in viewer.api()["suggestions"]]
    expect(page.locator(".chips button")).to_contain_text(suggested)
    button.click()
    viewer.press("制限しない")
    expect(button).to_have_text("ネタバレ防止：なし")
    assert viewer.api()["up_to"] is None


def test_markup_stays_text_and_spans_are_right_after_an_emoji(page, gateway, viewer, monkeypatch):
    source = Source(id="s", title=MARKUP, url="javascript:alert(1)")
    facts = [fact.model_copy(update={"source": "s"}) for fact in tale().facts]
    gateway.studio.store.ports.library.save(tale(title=MARKUP, sources=[source], facts=facts))
    lie = {"text": "😀😀 そういえば、太郎は青い帽子を持ってたよ。", "lie": MARKUP, "claims": ["太郎|has|青い帽子"]}
    with ModelServer(reply("太郎は赤い傘を買ったよ。", lie)) as model:
        model.configure(monkeypatch, "openai")
        viewer.start(work="tale")
        message = {"text": f"市場のところ {MARKUP}", "viewer": {"id": "v", "name": MARKUP}}
        httpx2.post(f"{viewer.url}/v1/sessions/{viewer.session}/messages", json=message)
        viewer.await_answers(1)
    expect(page.locator(".viewer")).to_have_text(f"{MARKUP}市場のところ {MARKUP}")
    expect(page.locator(".sign")).to_have_count(0)
    expect(page.locator("img[src=x]")).to_have_count(0)

    reveal = viewer.open_reveal()
    assert reveal["lines"][1]["text"].startswith("😀😀")
    assert marks(page) == spans(reveal)
    assert [truth for _, truth in marks(page)] == ["true", "lie"]
    expect(page.locator(".note")).to_contain_text([MARKUP, MARKUP])
    expect(page.locator("img[src=x], a[href^=javascript]")).to_have_count(0)
    page.get_by_role("link", name="本棚へもどる").click()
    expect(page.get_by_role("button", name=MARKUP)).to_be_visible()


def test_she_knows_a_viewer_who_comes_back_and_the_page_shows_what_she_remembers(page, viewer):
    def begin(button):
        viewer.press("ごん狐")
        viewer.press(button)
        expect(viewer.box).to_be_visible()

    page.goto(viewer.url)
    begin("話しはじめる")
    for text in ("私はゆうきです。覚えてね", "私は猫が好き", "第2章まで読んだ"):
        viewer.say(text)

    page.goto(viewer.url)
    expect(page.locator(".remembered dd")).to_contain_text(["ゆうき", "猫", "『ごん狐』（第2章まで"])
    assert not violations(page)
    begin("前回と同じ、第2章までで話す")
    expect(page.locator(".limit")).to_contain_text("第2章まで")
    viewer.say("私の名前わかる？")
    expect(viewer.lines).to_contain_text(["おかえり", "前に第2章まで", "ゆうきさん"])
    viewer.press("覚えていること")
    expect(page.get_by_role("dialog")).to_contain_text("猫")

    page.goto(viewer.url)
    begin("最後まで読んだ")
    expect(page.locator(".limit")).to_contain_text("なし")

    page.evaluate("localStorage.clear()")
    page.goto(viewer.url)
    begin("話しはじめる")
    viewer.press("覚えていること")
    expect(page.get_by_role("dialog")).to_contain_text("まだ何もありません")


def test_the_page_says_when_the_composer_stands_in_for_a_model(page, viewer, monkeypatch):
    with ModelServer(Answer(status=401)) as model:
        model.configure(monkeypatch, "openai")
        viewer.start().say(RIVER)
    expect(page.locator(".speaker").first).to_contain_text("代役")


def test_a_line_is_heard_by_its_voice_and_by_its_text_once_the_voice_is_off(page, viewer):
    page.goto(viewer.url)
    viewer.press("走れメロス")
    page.get_by_role("switch", name="声つきで話す").check()
    viewer.press("話しはじめる")
    expect(viewer.box).to_be_visible()
    viewer.say("こんにちは")
    voiced = viewer.logged("line.released")
    started = [report for report in viewer.logged("playback.reported") if report["state"] == "started"]
    assert {report["line"] for report in started if not report["muted"]} == {line["line"] for line in voiced}
    expect(page.locator(".credit")).to_contain_text("CC BY")

    page.get_by_role("switch", name="声").uncheck()
    viewer.say(RIVER)
    assert [report for report in viewer.logged("playback.reported") if report["state"] == "started"] == started
    assert {line["state"] for line in viewer.logged("line.settled")} == {"heard"}
    until(page, "!document.querySelector('.unspoken')")
    expect(viewer.lines).to_have_count(len(viewer.logged("line.released")))


def test_the_page_neither_hears_nor_ends_a_live_show(page, viewer):
    show = httpx2.post(f"{viewer.url}/v1/sessions", json={"mode": "live"}).json()["id"]
    page.goto(f"{viewer.url}/#session={show}")
    expect(page.get_by_role("link", name="ステージを見る")).to_be_visible()
    viewer.go("答え合わせ")
    expect(page.get_by_role("main")).to_have_text("答え合わせは、配信が終わると見られます。")
    assert not viewer.logged("playback.reported")


def test_an_unknown_conversation_leads_back_to_the_shelf(page, viewer):
    page.goto(f"{viewer.url}/#session=s0-none")
    expect(page.get_by_role("alert")).to_contain_text("見つかりません。削除されたのかも")
    page.get_by_role("link", name="本棚へもどる").click()
    expect(page.get_by_role("button", name="走れメロス")).to_be_visible()


def test_right_guesses_with_most_lies_missed_get_no_praise(viewer):
    viewer.start(work="dragon-ball", seed=1)
    viewer.say("ピッコロが悟飯を鍛えるところ、好き")
    viewer.say("え、そんなシーンあった？")
    viewer.go("答え合わせ")
    viewer.press("答えを開ける")
    expect(viewer.page.get_by_role("img", name="1問中1問正解")).to_be_visible()
    expect(viewer.page.locator(".summary h2")).to_have_text("見逃した嘘があります。")
