"""The console in real Chromium, against every service."""

import re

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, until, violations
from harness.gateway import running_gateway
from sonna.events import conversation
from sonna.gateway.settings import Access
from sonna.runtime.logfile import LogFile
from tests.support.recorded import CUT_LINE, MARKUP, SECRET, recorded_show, seq_of

SCRIPT = "# あいさつ\r\n> こんばんは。\r\n# 紅茶（９０分）\r\n- 産地①\r\n- 淹れ方\r\n# おわり\r\n> またね。\r\n"
TABS = {
    "発言": ".pair s",
    "工程": ".waterfall",
    "台帳": ".claims li",
    "遅延": ".plots rect",
    "モデルと不調": "tbody tr",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("console")


@pytest.fixture(scope="module")
def gateway(home):
    with running_gateway(home, warm=()) as running:
        yield running


@pytest.fixture(scope="module")
def http(gateway):
    with httpx2.Client(
        base_url=gateway.url, timeout=120, event_hooks={"response": [httpx2.Response.raise_for_status]}
    ) as client:
        yield client


@pytest.fixture(scope="module")
def recording(gateway):
    """The address of the recorded show's desk."""
    return f"{gateway.url}/console#session={gateway.call(gateway.studio.store.add(LogFile(list(recorded_show()))))}"


class Show:
    """A paused show without voice, whose desk is open on the page."""

    def __init__(self, http, page):
        wanted = {"mode": "live", "show": {"script": SCRIPT, "planned_minutes": 120}}
        self.http, self.id = http, http.post("/v1/sessions", json=wanted).json()["id"]
        self.post("cues", kind="pause")
        page.goto(f"{http.base_url}/console#session={self.id}")
        expect(button(page, "再開する")).to_be_enabled()

    def post(self, route, **body):
        return self.http.post(f"/v1/sessions/{self.id}/{route}", json=body).json()

    def cues(self):
        events = self.http.get(f"/v1/sessions/{self.id}/events").json()["events"]
        posted = [event["data"] for event in events if event["type"] == "cue.posted"]
        return [" ".join(filter(None, map(cue.get, ("kind", "name", "text")))) for cue in posted[1:]]


@pytest.fixture
def show(http, page):
    opened = Show(http, page)
    yield opened
    opened.post("reveal")


def button(page, name):
    return page.get_by_role("button", name=name)


def seek(page, seq):
    page.get_by_role("slider").fill(str(seq))
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile(f"記録 {seq}、"))


def test_a_channel_is_set_up_started_and_ended(page, http):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{http.base_url}/console")
    page.get_by_role("link", name="チャンネルを作る").click()
    page.get_by_label("名前", exact=True).fill(MARKUP)
    page.get_by_label("ID", exact=True).fill("Ｎｉｇｈｔ")
    page.get_by_label("配信の遅延").fill("4.5")
    page.get_by_label("NGワード").fill("ばか \n\nあほ")
    page.get_by_label("話題にする作品").select_option("hashire-merosu")
    page.get_by_label("ネタバレの上限").select_option(index=2)
    page.get_by_role("group", name="としお").get_by_label("速さ").fill("1.3")
    page.get_by_label("音声エンジン").select_option("none")
    page.get_by_label("台本").fill("# 見出しだけ")
    button(page, "保存する").click()
    expect(page.get_by_role("alert")).to_contain_text("台本に話すことがありません")
    assert violations(page) == []
    page.get_by_label("台本").fill(SCRIPT)
    button(page, "保存する").click()
    button(page, "ステージの URL をコピー").click()
    expect(page.get_by_role("status")).to_contain_text("コピーしました")
    saved = http.get("/v1/channels/night").json()
    assert page.evaluate("navigator.clipboard.readText()") == f"{http.base_url}{saved['stage']}"
    wanted = {
        "name": MARKUP,
        "platform_delay_s": 4.5,
        "blocked_words": ["ばか", "あほ"],
        "voices": {"toshio": {"speed": 1.3}},
    }
    assert wanted.items() <= saved["setup"].items()
    assert saved["setup"]["up_to"] == http.get("/v1/works/hashire-merosu").json()["scenes"][1]["id"]
    assert violations(page) == []

    page.get_by_role("link", name="設定").click()
    button(page, "保存する").click()
    button(page, "配信を始める").click()
    assert http.get("/v1/channels/night").json()["setup"] == saved["setup"]
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP}・走れメロス")
    button(page, "答え合わせで終了").click()
    button(page, "答え合わせをして終える").click()
    expect(page.get_by_role("link", name="答え合わせを見る")).to_be_visible()
    expect(button(page, "発話を止める")).to_be_disabled()
    assert not http.get("/v1/channels/night").json()["show"]["open"]


def test_a_script_file_reads_the_same_in_any_encoding_and_an_unsaved_form_is_kept(page, http):
    page.goto(f"{http.base_url}/console#channel=")
    script, text = page.get_by_label("台本"), SCRIPT.replace("①", "")

    def choose(data):
        page.locator("[type=file]").set_input_files({"name": "台本.md", "mimeType": "text/plain", "buffer": data})

    for data, refusal in ((b"\x89PNG\0\0", "テキストファイルを選んで"), (b"a" * 500_000, "100,000 文字まで")):
        choose(data)
        expect(page.get_by_role("status")).to_contain_text(refusal)
    for encoding in ("utf-8-sig", "cp932", "euc-jp", "utf-16"):
        script.fill("")
        choose(text.encode(encoding))
        expect(script).to_have_value(text.replace("\r", ""))
    page.get_by_role("link", name="配信卓", exact=True).click()
    page.get_by_role("link", name="チャンネルを作る").click()
    expect(script).to_have_value(text.replace("\r", ""))


def test_a_viewer_is_banned_after_the_reveal(page, show):
    show.post("messages", text="ひどい言葉", viewer={"id": "u1", "name": "荒らし"})
    show.post("reveal")
    expect(page.get_by_role("link", name="答え合わせを見る")).to_be_visible()
    page.get_by_label("コメントを言葉や名前で探す").fill("荒らし")
    page.locator(".found [data-action=ban]").click()
    button(page, "BAN する").click()
    expect(button(page, "荒らし さんの BAN を解除")).to_be_visible()
    assert show.cues() == ["ban u1"]


def test_the_show_is_steered_by_keyboard_alone(page, show):
    keys, status = page.keyboard, page.get_by_role("status")
    keys.press("Tab")
    keys.press("Enter")
    expect(status).to_contain_text("止めました")
    keys.press("Alt+M")
    expect(button(page, "ミュート解除")).to_be_visible()
    keys.press("Alt+C")
    keys.insert_text("おうさま")
    page.locator(":focus").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    keys.insert_text("の話")
    keys.press("Enter")
    expect(page.locator(".pending")).to_contain_text("おうさまの話")
    for key in ("Shift+Tab", "ArrowRight", "Tab", "K", "Tab", "y", "Enter"):
        keys.press(key)
    expect(status).to_contain_text("ゲストを送りました")
    for name, done in (("としお", "替えます"), ("「おわり」へ移る", "移ります"), ("10分延長", "延長しました")):
        button(page, name).press("Enter")
        expect(status).to_contain_text(done)
    expect(page.locator("[aria-current=step]")).to_contain_text("またね。")
    expect(button(page, "としお")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".clock")).to_contain_text("残り 2:0")
    assert show.cues() == [
        "stop",
        "mute",
        "card おうさまの話",
        "guest K y",
        "character toshio",
        "jump おわり",
        "extend 10",
    ]
    page.get_by_role("tab", name="発言").press("ArrowLeft")
    expect(page.get_by_role("tab", name="モデルと不調", selected=True)).to_be_focused()


def test_comments_and_gifts_wait_as_text_and_can_be_deleted_and_their_viewers_banned(page, show):
    show.post("messages", text=MARKUP, viewer={"id": "one", "name": MARKUP})
    show.post("messages", viewer={"id": "two", "name": "しずく"}, gift={"amount": 1500, "currency": "JPY"})
    expect(page.locator(".gifts")).to_contain_text(re.compile(r"しずく￥1,500\d+[秒分]"))
    remove = page.locator(".queue").get_by_role("button", name=f"{MARKUP} さんのコメントを削除")
    remove.focus()
    page.evaluate("window.row = document.activeElement")
    show.post("messages", text="何の話？", viewer={"id": "three", "name": "あらし"})
    expect(page.locator(".queue .said")).to_have_text([MARKUP, "何の話？"])
    assert page.evaluate("window.row === document.activeElement")
    page.keyboard.press("Enter")
    expect(page.locator(".settled .badge")).to_have_text(["削除"])
    button(page, "あらし さんを BAN").press("Enter")
    assert violations(page) == []
    button(page, "BAN する").press("Enter")
    expect(page.locator(".settled .badge")).to_have_text(["BAN", "削除"])
    assert page.locator("main img").count() == 0


def test_any_comment_can_be_found_and_a_ban_undone(page, show):
    viewer = {"id": "one", "name": "あらし"}
    show.post("cues", kind="delete", text=show.post("messages", text="ヒドイことば", viewer=viewer)["id"])
    for number in range(35):
        show.post("messages", text="草", viewer={"id": f"v{number}"})
    expect(page.locator(".settled .said")).to_have_text(["草"] * 5 + ["ヒドイことば"])
    button(page, "すべて見る").click()
    button(page, "前のコメント").click()
    expect(page.locator(".found .said")).to_have_text(["草"] * 5 + ["ヒドイことば"])
    page.get_by_label("コメントを言葉や名前で探す").fill("ひどい")
    expect(page.locator(".found .said")).to_have_text(["ヒドイことば"])
    button(page, "あらし さんを BAN").click()
    button(page, "BAN する").click()
    expect(page.locator(".found .badge")).to_have_text(["BAN"])
    assert violations(page) == []
    button(page, "あらし さんの BAN を解除").click()
    expect(page.locator(".found .badge")).to_have_text(["削除"])
    expect(page.locator(".banned")).to_be_hidden()


def test_a_script_step_can_be_skipped(page, show):
    button(page, "台本の次の項目を飛ばす").click()
    expect(page.locator("[aria-current=step]")).to_contain_text("産地①")
    expect(page.locator(".sections li").first).to_contain_text("省略 1")


def test_a_lost_connection_is_shown_and_a_card_that_is_sent_again_arrives_once(page, show):
    page.route("**/cues", lambda route: (route.fetch(), route.abort()))
    page.route("**/history?*", lambda route: route.abort())
    card = page.get_by_label("カンペの内容")
    card.fill("一度だけ")
    card.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("カンペを送れませんでした")
    expect(page.get_by_role("log")).to_contain_text("表示が止まっています")
    page.unroute_all()
    card.press("Enter")
    expect(card).to_have_value("")
    expect(page.get_by_role("log")).not_to_contain_text("表示が止まっています")
    assert show.cues() == ["card 一度だけ"]


def test_the_past_holds_still_while_the_show_goes_on_and_can_still_be_stopped(page, show):
    seek(page, 1)
    page.get_by_role("radio", name="コメント").check()
    page.get_by_label("視聴者として送るコメント").fill("あとから来た")
    button(page, "送る").click()
    page.keyboard.press("Alt+M")
    expect(button(page, "ミュート解除")).to_be_visible()
    expect(page.locator(".queue li")).to_have_count(0)
    button(page, "最新に戻る").click()
    expect(page.locator(".queue .said")).to_have_text(["あとから来た"])


def test_a_tick_fetches_only_the_moment_while_nothing_changes(page, show):
    asked = "performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname.split('/').pop())"
    for _ in range(2):
        page.evaluate("performance.clearResourceTimings()")
        until(page, f"{asked}.filter((name) => name === 'history').length >= 2")
    assert set(page.evaluate(asked)) == {"history", "connectors"}


def test_the_slider_shows_a_session_as_it_stood_at_any_record(page, recording):
    page.goto(recording)
    line = page.locator(".turns > li").last.locator(".pair").first
    seek(page, seq_of("line.settled", state="partial") - 1)
    expect(line).to_contain_text("再生中")
    page.get_by_role("slider").press("ArrowRight")
    expect(line).to_contain_text("途中まで")
    heard = CUT_LINE[: recorded_show()[seq_of("line.settled", state="partial") - 1].event.heard_chars]
    expect(line.locator(".heard-text")).to_have_text(heard)
    expect(line.locator("s")).to_have_text(CUT_LINE.removeprefix(heard))

    seek(page, seq_of("cue.posted", kind="delete"))
    expect(page.locator(".queue .said")).to_have_text([MARKUP, "消してほしいコメント"])
    expect(page.locator(".gifts")).to_contain_text("しずく")
    expect(page.locator("#heading")).to_contain_text("過去を表示中・一時停止中")
    expect(page.locator(".turns")).to_contain_text("非公開の返事")
    assert SECRET not in page.content()
    page.locator(".record").click()
    expect(page.get_by_role("dialog")).to_contain_text('"kind": "delete"')
    page.keyboard.press("Escape")

    seek(page, seq_of("reveal.requested") - 1)
    expect(page.get_by_role("log")).to_contain_text("OBS でステージを開いてください")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".turns > li")).to_have_count(0)
    assert page.locator("main img").count() == 0


def test_a_turn_links_to_its_trace_and_a_failure_to_its_moment(page, recording, monkeypatch):
    monkeypatch.setenv("SONNA_JAEGER_URL", "http://127.0.0.1:16686")
    opened = recorded_show()[seq_of("turn.opened", cause="message") - 1]
    page.goto(f"{recording}&seq={seq_of('turn.closed', turn=opened.event.turn)}")
    page.get_by_role("tab", name="工程").click()
    turn = page.locator(".turns > li", has=page.locator(".waterfall")).first
    expect(turn.locator("dt")).to_contain_text(["順番待ち", "場面の検索", "執筆", "検証", "音声合成", "再生待ち"])
    expect(turn.get_by_role("link")).to_have_attribute(
        "href", f"http://127.0.0.1:16686/trace/{opened.traceparent[3:35]}"
    )
    button(page, "最新に戻る").click()
    page.get_by_role("tab", name="モデルと不調").click()
    page.locator(".troubles li", has_text="内蔵の作文").get_by_role("button").click()
    expect(page.get_by_role("log")).to_contain_text("応答が制限時間に間に合いませんでした")


@pytest.mark.parametrize("device", [{}, {**PHONE, "color_scheme": "dark"}], ids=["light desktop", "dark phone"])
def test_every_tab_passes_axe_and_fits_the_screen(chromium, recording, device):
    with chromium.page(**device) as page:
        page.goto(f"{recording}&seq={seq_of('cue.posted', kind='mute')}")
        for tab, content in TABS.items():
            page.get_by_role("tab", name=tab).click()
            expect(page.get_by_role("tabpanel").locator(content).first).to_be_attached()
            page.evaluate("scrollTo(0, 0)")
            assert violations(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_session_that_does_not_exist_is_named(page, http):
    page.goto(f"{http.base_url}/console#session=s0-none")
    expect(page.locator(".alert")).to_contain_text("この会話や配信は見つかりません")


def test_the_token_is_asked_for_and_stays_out_of_every_address(page, home, recording):
    token = "the-operators-token"
    with running_gateway(home, access=Access(token=token), warm=(), serving=False) as remote:
        page.goto(f"{remote.url}/console#{recording.partition('#')[2]}")
        for typed in ("wrong", token):
            page.get_by_label("オペレーターのトークン").fill(typed)
            page.keyboard.press("Enter")
            expect(page.get_by_role("tablist") if typed == token else page.get_by_role("alert")).to_be_visible()
        assert token not in page.content()
        page.evaluate("sessionStorage.clear()")
        page.goto(f"{remote.url}/console?token={token}")
        expect(page.get_by_role("link", name="チャンネルを作る")).to_be_visible()
        assert token not in page.url


def test_the_desk_names_the_prepared_turn_without_its_words(page, recording):
    records = recorded_show()
    talk = conversation.fold(list(records))
    turn = next(turn for turn in talk.turns.values() if turn.after and turn.messages and turn.opened.cause != "theory")
    page.goto(recording)
    seek(page, next(each.seq for each in records if each.event == turn.opened) - 1)
    expect(page.get_by_role("region", name="配信の操作")).to_contain_text(re.compile("次：シオリ・.+（準備済み）"))
    expect(page.get_by_text("次に回答")).to_have_count(len(turn.messages))
    expect(page.get_by_text(turn.said[0].text)).to_have_count(0)
    seek(page, len(records))
    page.get_by_role("tab", name="工程").click()
    expect(page.get_by_text("先に準備").first).to_be_visible()
