"""Talking to her and over her, in the chat and from the console, and tidying the shelf afterwards."""

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, until, violations
from harness.gateway import running_gateway
from harness.models import ModelServer, reply
from harness.viewer import RIVER, Viewer
from tests.support.recogniser import Recogniser

LONG = (
    "そうだね、こうしてゆっくりおしゃべりできる時間って、なんだかとても落ち着くし、いつまでも続いてほしいって思うんだ。"
)
SHORT = "またね。"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("talking")) as running:
        yield running


@pytest.fixture
def viewer(page, gateway):
    return Viewer(page, gateway.url)


@pytest.fixture
def model(monkeypatch):
    with ModelServer(reply(LONG, SHORT)) as server:
        server.configure(monkeypatch, "openai")
        yield server


def voice(viewer):
    return viewer.page.get_by_role("switch", name="声")


def await_speech(viewer):
    """Until some of her first line has sounded."""
    until(viewer.page, "document.querySelector('.line .unspoken')?.previousSibling?.length > 2")


def make_her_speak(viewer):
    voice(viewer).check()
    viewer.send("ちょっと聞いて")
    await_speech(viewer)


def assert_cut_short(viewer):
    expect(viewer.lines.first).to_contain_text("――")
    viewer.await_answers(1)
    cut = next(line for line in viewer.logged("line.settled") if line["state"] == "partial")
    assert 2 < cut["heard_chars"] < len(LONG)
    expect(viewer.lines.first).to_have_text(LONG[: cut["heard_chars"]] + "――")
    assert viewer.logged("turn.cancelled")[0] == {"turn": "t1", "reason": "stop"}
    assert [line["line"] for line in viewer.logged("line.released") if "t1" in line["line"]] == [cut["line"]]


@pytest.mark.parametrize("how", ["typing", "escape", "button"])
def test_she_is_stopped_and_only_what_was_heard_stays(page, viewer, model, how):
    make_her_speak(viewer.start())
    if how == "button":
        viewer.press("止める")
    else:
        viewer.box.press("a" if how == "typing" else "Escape")
    expect(page.get_by_role("button", name="止める")).to_be_hidden()
    assert_cut_short(viewer)
    heard = viewer.lines.all_text_contents()
    page.reload()
    expect(viewer.lines).to_have_text(heard)
    assert len(viewer.logged("turn.opened")) == 1


def test_an_escape_that_belongs_to_the_ime_or_a_dialog_is_no_stop_but_composing_is(page, viewer, model):
    def compose(text):
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    def escape(to):
        key = {"key": "Escape", "code": "Escape", "windowsVirtualKeyCode": 229}
        ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown"} | key)
        compose(to)
        ime.send("Input.dispatchKeyEvent", {"type": "keyUp"} | key)

    voice(viewer.start()).check()
    viewer.box.focus()
    ime = page.context.new_cdp_session(page)
    compose("川")
    httpx2.post(f"{viewer.url}/v1/sessions/{viewer.session}/messages", json={"text": "ちょっと聞いて"})
    await_speech(viewer)
    escape(to="かわ")
    escape(to="")
    viewer.press("覚えていること")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    assert page.get_by_role("button", name="止める").is_visible()
    viewer.box.focus()
    compose("ま")
    assert_cut_short(viewer)


def test_voice_goes_on_and_off_in_a_chat_that_began_without_it_and_no_line_is_lost(page, viewer, model):
    make_her_speak(viewer.start())
    expect(page.locator(".credit")).to_contain_text("CC BY")
    voice(viewer).uncheck()
    viewer.await_answers(1)
    expect(viewer.lines).to_have_text([LONG, SHORT])
    voiced = viewer.logged("line.voiced")
    viewer.say(RIVER)
    assert viewer.logged("line.voiced") == voiced
    assert {line["state"] for line in viewer.logged("line.settled")} == {"heard"}
    expect(page.locator(".unspoken")).to_have_count(0)
    assert [each["voice"] for each in viewer.logged("voice.switched")] == [True, False]


def test_speaking_stops_her_and_is_sent_but_her_own_voice_does_neither(chromium, gateway, model):
    with chromium.page(**PHONE) as page:
        microphone, viewer = Recogniser(page), Viewer(page, gateway.url).start()
        microphone.button.click()
        expect(page.get_by_role("dialog")).to_contain_text("Google")
        viewer.press("やめる")
        assert not microphone.listening
        microphone.switch_on()
        expect(microphone.button).to_have_attribute("aria-pressed", "true")
        assert not violations(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        voice(viewer).check()
        microphone.finish("ちょっと聞いて")
        await_speech(viewer)

        microphone.hear("そう")
        microphone.finish("そうだね こうしてゆっくりお喋り")
        microphone.hear("できる時間って")
        assert page.get_by_role("button", name="止める").is_visible()
        microphone.hear("できる時間ってメロスの話を聞かせて")
        assert_cut_short(viewer)
        microphone.finish("できる時間ってメロスの話を聞かせてよ")
        expect(viewer.messages).to_have_text(["ちょっと聞いて", "メロスの話を聞かせてよ"])
        page.get_by_role("link", name="本棚").click()
        until(page, "!recognisers.some((each) => each.running)")


def test_a_microphone_that_fails_says_why_and_silence_is_no_failure(page, viewer):
    microphone = Recogniser(page)
    viewer.start()
    microphone.switch_on()
    microphone.fail("no-speech")
    for error, words in {
        "not-allowed": "マイクを許可",
        "network": "インターネット接続",
        "aborted": "ほかのタブ",
    }.items():
        microphone.fail(error)
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(microphone.button).to_have_attribute("aria-pressed", "false")
        microphone.button.click()
    microphone.hear("こんにちは")
    microphone.button.click()
    expect(viewer.messages).to_have_text(["こんにちは"])

    page.add_init_script("delete window.SpeechRecognition; delete window.webkitSpeechRecognition")
    page.reload()
    expect(viewer.box).to_be_visible()
    expect(microphone.button).to_have_count(0)


def test_an_echo_is_taken_from_what_was_heard(page, gateway):
    hers = "メロスは濁流を泳ぎきったんだよ。あの場面、すごかったよね。きっと必死だったって思う。"
    cases = [
        ("めろすは濁流を泳ぎ切ったんだよ", True, ""),
        ("あの場面凄かったよね", False, ""),
        ("メロスは濁流を及び", True, ""),
        ("うん", True, ""),
        ("うん", False, "うん"),
        ("よね", False, ""),
        ("待って", True, "待って"),
        ("ちょっと待って", True, "ちょっと待って"),
        ("メロスって妹がいるの", True, "メロスって妹がいるの"),
        ("泳ぎきったんだよ ちょっと待って、それ本当？", True, "ちょっと待って、それ本当？"),
    ]
    page.goto(gateway.url)
    script = """async ([hers, cases]) => {
      const { withoutEcho } = await import("/static/shared/echo.js");
      return cases.map(([text, speaking]) => withoutEcho({ text, final: true }, hers, speaking));
    }"""
    assert page.evaluate(script, [hers, cases]) == [own for *_, own in cases]


def test_a_streamers_speech_becomes_guest_cues_without_what_the_stage_plays(page, gateway):
    with httpx2.Client(base_url=f"{gateway.url}/v1/sessions", timeout=60) as http:
        wanted = {"mode": "live", "voice": True, "show": {"script": f"# はじめ\n> {LONG}\n"}}
        show = http.post(f"{gateway.url}/v1/sessions", json=wanted).json()["id"]
        microphone = Recogniser(page)
        page.goto(f"{gateway.url}/console#session={show}")
        microphone.switch_on()
        expect(page.locator(".controls .speech")).to_contain_text(LONG)
        microphone.finish("こうしてゆっくりお喋りできる時間って")
        expect(page.locator(".guest-microphone")).to_contain_text("送りませんでした")
        microphone.finish("今日は紅茶を飲んでます")
        expect(page.locator(".guest-microphone")).to_contain_text("送りました")
        assert not violations(page)
        events = http.get(f"/{show}/events").json()["events"]
        cues = [event["data"] for event in events if event["type"] == "cue.posted"]
        assert [(cue["kind"], cue["name"], cue["text"]) for cue in cues] == [
            ("guest", "配信者", "今日は紅茶を飲んでます")
        ]
        http.post(f"/{show}/reveal", json={})
        expect(microphone.button).to_have_attribute("aria-pressed", "false")


def test_the_shelf_lists_only_what_was_begun_and_a_conversation_is_renamed_and_deleted(page, viewer):
    empty = viewer.start(work="gongitsune").session
    page.goto(viewer.url)
    begun = viewer.start(work="gongitsune").session
    page.locator(".chips button").first.dblclick()
    viewer.await_answers(1)
    expect(page.locator(".unsent p")).to_have_count(0)
    assert len(viewer.logged("message.posted")) == 1

    page.get_by_role("link", name="本棚").click()
    row = page.locator(".resume li", has=page.locator(f"[href$='{begun}']"))
    row.get_by_role("button", name="名前の変更と削除").click()
    expect(page.locator(f".resume [href$='{empty}']")).to_have_count(0)
    page.get_by_label("会話の名前").fill("<b>日曜の感想</b>")
    viewer.press("変える")
    page.reload()
    expect(row).to_contain_text("<b>日曜の感想</b>")
    assert not violations(page)

    row.get_by_role("button").click()
    viewer.press("この会話を削除する")
    page.get_by_role("button", name="削除する", exact=True).click()
    expect(row).to_have_count(0)
    assert httpx2.get(f"{viewer.url}/v1/sessions/{begun}").status_code == 404


def test_a_gifts_unit_is_shown_in_japanese(page, gateway):
    shown = {"JPY": "￥5", "gifted_memberships": "メンギフ5人", "membership_months": "メンバー5か月", "bits": "5ビッツ"}
    shown |= {"jewels": "5ジュエル", "raid": "レイド5人", "supersticker": "ギフト", "コイン": "5 コイン"}
    page.goto(gateway.url)
    script = """async (units) => {
      const { amountOf } = await import("/static/shared/gifts.js");
      return units.map((currency) => amountOf({ amount: 5, currency }));
    }"""
    assert page.evaluate(script, list(shown)) == list(shown.values())
