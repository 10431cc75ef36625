"""The stage in real Chromium, against every service, with Open JTalk's real audio."""

import base64
from contextlib import closing

import httpx2
import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, launched, until, violations
from harness.gateway import running_gateway
from sonna.gateway.settings import Access
from tests.support.staging import AS_IN_OBS, Cable, Show, has_shown, sounds

LONG = "こんばんは🎉、今夜はとても長い話を、最初から最後まで、ゆっくり聞いてもらうことにするね。"
MEDIUM = "こんばんは、今夜はゆっくりしていってね。"
SHORT = "おやすみ。"
MARKUP = "<img src=x onerror=window.broken=1>"
YEN = {"amount": 1500, "currency": "JPY"}
OPERATOR = "the-operator's-token"
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("stage")


@pytest.fixture(scope="module")
def http(home):
    with running_gateway(home) as gateway, httpx2.Client(base_url=gateway.url, timeout=120) as client:
        yield client


@pytest.fixture(scope="module")
def obs():
    with launched(AS_IN_OBS) as browser:
        yield browser


@pytest.fixture
def stage(obs):
    with obs.page(viewport={"width": 960, "height": 540}) as page:
        yield page


@pytest.fixture
def start(http):
    """Shows are paused afterwards, or they would talk on through the later tests."""
    shows = []

    def started(*lines, **wanted):
        shows.append(Show(http, *lines, **wanted))
        return shows[-1]

    yield started
    for show in shows:
        if http.get(f"/v1/sessions/{show.id}").json()["open"]:
            show.cue("pause")


def states(settled):
    return [(each["state"], each.get("reason")) for each in settled]


def test_a_line_sounds_with_its_lips_and_its_caption_and_is_heard(start, stage):
    show = start(MEDIUM)
    show.open(stage).evaluate(
        """() => {
          window.seen = [];
          const note = () => seen.push([document.querySelector("[data-character=shiori]").dataset.mouth,
                                        document.querySelector(".said")?.textContent ?? "", audio.currentTime * 1000]);
          new MutationObserver(note).observe(document.body, { subtree: true, attributes: true, childList: true });
        }"""
    )
    show.resume()
    assert states(show.until("line.settled")) == [("heard", None)]
    [voiced], seen = show.events("line.voiced"), stage.evaluate("seen")
    assert sounds(stage) == [pytest.approx(voiced["duration_ms"], abs=2)]
    assert len({mouth for mouth, _, _ in seen}) > 2
    assert seen[-1][:2] == ["n", MEDIUM]
    assert len({said for _, said, _ in seen}) > 3
    assert all(voiced["char_ends_ms"][len(said) - 1] <= at_ms + 2 for _, said, at_ms in seen if said)
    expect(stage.locator("#credits")).to_contain_text(voiced["credit"])
    assert stage.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgba(0, 0, 0, 0)"


def test_a_stop_in_mid_line_silences_it_and_the_caption_is_what_was_heard(start, stage):
    show = start(LONG, SHORT)
    show.open(stage)
    show.resume()
    has_shown(stage, "こんばんは🎉")
    show.cue("stop")
    caption = until(stage, "audio.paused && document.querySelector('.cut')?.textContent")
    [settled] = show.until("line.settled", state="partial")
    assert caption == LONG[: settled["heard_chars"]] != LONG


def test_a_reload_reports_how_far_it_got_and_does_not_play_that_line_again(start, stage):
    show = start(LONG)
    show.open(stage)
    show.resume()
    has_shown(stage, "こんばんは")
    stage.reload()
    [settled] = show.until("line.settled")
    assert settled["state"] == "partial"
    assert [each["line"] for each in show.until("playback.reported", state="stopped")] == [settled["line"]]
    starts = show.until("playback.reported", 2, state="started", position_ms=0)
    assert starts[0]["line"] == settled["line"] != starts[1]["line"]


def test_a_lost_connection_costs_no_line_and_repeats_none(start, stage, http):
    show = start(MEDIUM, SHORT)
    with closing(Cable(http.base_url.port)) as cable:
        show.open(stage, url=cable.url)
        show.resume()
        has_shown(stage, "こ")
        cable.cut()
        expect(stage.get_by_role("status")).to_contain_text("再接続")
        cable.whole = True
        assert states(show.until("line.settled", 2)) == [("heard", None)] * 2
        expect(stage.get_by_role("status")).to_be_empty()
        assert len(sounds(stage)) == 2


def test_thanks_that_end_while_the_network_is_cut_are_heard_and_not_said_again(start, stage, http):
    show = start()
    with closing(Cable(http.base_url.port)) as cable:
        show.open(stage, url=cable.url)
        show.resume()
        show.say("", gift=YEN)
        show.until("playback.reported", state="started")
        cable.cut()
        show.until("player.lost")
        cable.whole = True
        assert show.until("line.corrected", state="heard")
        has_shown(stage, "￥1,500", ".gift.thanked")
        assert [each["cause"] for each in show.events("turn.opened")].count("gift") == 1


def test_an_answer_that_a_reload_cuts_short_is_given_again(start, stage):
    show = start(work="hashire-merosu")
    show.open(stage)
    show.resume()
    message = show.say("川を泳いで渡るとこ、好き")
    show.until("playback.reported", state="started")
    stage.reload()
    _, again = show.until("turn.opened", 2, cause="message", reply_to=[message])
    assert show.until("line.settled", line=f"{again['turn']}-1-1", state="heard")


def test_a_source_that_is_hidden_when_it_loads_is_silent_until_obs_shows_it(start, stage):
    show = start(SHORT)
    stage.add_init_script(
        "window.obsstudio = {}; Object.defineProperty(document, 'hidden', { get: () => !window.seen })"
    )
    show.open(stage)
    show.resume()
    assert (states(show.until("line.settled")), sounds(stage)) == ([("unheard", "muted")], [])
    stage.evaluate("window.seen = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert show.until("stage.opened")
    assert show.until("line.settled", state="heard")


def test_a_name_leaves_the_card_with_its_gift_and_the_caption_with_its_viewer(start, stage):
    show = start()
    show.open(stage)
    gift = show.say("", "ひどい名前", gift=YEN)
    expect(stage.locator(".gift")).to_contain_text("ひどい名前")
    show.cue("delete", gift)
    expect(stage.locator(".gift")).to_have_text("￥1,500名無し")
    show.resume()
    show.say("こんばんは", "荒らし")
    until(stage, "document.querySelector('.text')?.textContent.includes('荒らし')")
    show.cue("ban", "荒らし")
    assert "荒らし" not in until(stage, "!document.querySelector('.comment') && document.body.textContent")
    assert not [each for each in show.events("line.drafted") if "ひどい名前" in each["text"]]


def test_a_bare_doubt_shows_in_the_count_of_the_claim_that_was_playing(start, stage):
    show = start(
        "メロスは濁流を泳いで渡ったんだよね、それはもう、とてもとても大変そうだったよ。", work="hashire-merosu"
    )
    show.open(stage)
    show.resume()
    show.until("playback.reported", state="started")
    show.say("ダウト")
    expect(stage.locator("#claims")).to_contain_text("疑い 1人")


def test_blocked_audio_is_not_heard_until_a_key_allows_it(start, page):
    show = start(SHORT)
    page.goto(f"{show.http.base_url}/stage/{show.id}")
    show.resume()
    show.until("playback.reported", muted=True)
    assert states(show.until("line.settled")) == [("unheard", "muted")]
    show.cue("pause")
    page.get_by_role("button", name="音を出す").press("Enter")
    expect(page.get_by_role("button")).to_be_hidden()
    show.resume()
    show.say("こんばんは")
    assert show.until("line.settled", state="heard")


def test_a_muted_stage_takes_no_line_from_one_that_sounds(start, stage):
    show = start(SHORT)
    show.open(stage.context.new_page(), "?volume=0")
    show.open(stage)
    show.resume()
    assert states(show.until("line.settled")) == [("heard", None)]


def test_a_stage_without_volume_shows_the_line_and_reports_it_muted(start, stage):
    show = start(SHORT)
    show.open(stage, "?volume=0")
    show.resume()
    has_shown(stage, SHORT)
    assert states(show.until("line.settled")) == [("unheard", "muted")]
    assert sounds(stage) == []


def test_a_source_that_obs_takes_off_air_falls_silent_and_only_its_start_counts(start, stage):
    show = start(MEDIUM)
    show.open(stage)
    show.resume()
    has_shown(stage, "こん")
    hide = "dispatchEvent(new CustomEvent('obsSourceActiveChanged', { detail: { active: false } })) && audio.paused"
    assert stage.evaluate(hide)
    assert states(show.until("line.settled")) == [("partial", "muted")]


def test_audio_that_cannot_be_played_is_never_reported(start, stage):
    show = start(SHORT)
    stage.route("**/*.wav", lambda route: route.fulfill(body="no sound"))
    show.open(stage)
    show.resume()
    has_shown(stage, SHORT)
    assert states(show.until("line.settled")) == [("unheard", "no_player")]


def test_of_two_stages_one_sounds_and_a_monitor_only_watches(start, stage):
    show = start(MEDIUM, SHORT)
    second, monitor = (show.open(stage.context.new_page(), query) for query in ("", "?monitor=1"))
    show.open(stage)
    show.resume()
    for page in (stage, second, monitor):
        has_shown(page, "こん")
    assert states(show.until("line.settled", 2)) == [("heard", None)] * 2
    assert (sorted([len(sounds(stage)), len(sounds(second))]), sounds(monitor)) == ([0, 2], [])
    assert len({each["player"] for each in show.events("playback.reported")}) == 1


def test_a_text_show_runs_from_a_comment_to_the_ranking_and_markup_stays_text(start, page):
    show = start(voice=False, work="hashire-merosu")
    show.open(page)
    expect(page.locator("#notice")).to_contain_text("『走れメロス』の話に小さな嘘を混ぜます")
    show.resume()
    show.say(f"川を泳いで渡るとこ、好き {MARKUP}", MARKUP)
    has_shown(page, f"{MARKUP}川を泳いで渡るとこ、好き {MARKUP}", ".comment")
    assert states(show.until("line.settled")) == [("heard", None)]
    show.say("王様って何が好きなんだろ")
    show.until("message.settled", 2)
    # A claim can be doubted only once the stage has shown it, and in a pause no later one pushes it off the board.
    expect(page.locator("#claims .number").first).to_have_text("1")
    show.cue("pause")
    for name in (MARKUP, "荒らし"):
        show.say("ダウト1", name)
    expect(page.locator("#claims li").first).to_contain_text("疑い 2人")
    for kind, count in (("ban", 1), ("unban", 2), ("ban", 1)):
        show.cue(kind, "荒らし")
        expect(page.locator("#claims li").first).to_contain_text(f"疑い {count}人")
    show.say("", MARKUP, gift=YEN)
    show.cue("guest", MARKUP, name=MARKUP)
    has_shown(page, MARKUP * 2, "#guest")
    assert violations(page) == []

    page.reload()
    expect(page.locator("#claims li").first).to_contain_text("疑い 1人")
    expect(page.locator(".gift")).to_have_text(f"￥1,500{MARKUP}")
    expect(page.locator(".caption")).to_have_count(0)

    claims = show.post("reveal", {})["claims"][:5]
    expect(page.locator(".verdict .words")).to_have_text([claim["text"] for claim in claims])
    expect(page.locator(".stamp")).to_have_text([{"lie": "嘘", "true": "本当"}[claim["truth"]] for claim in claims])
    expect(page.locator(".ranking bdi")).to_have_text([MARKUP])
    assert violations(page) == []
    assert (page.locator("img").count(), page.evaluate("window.broken")) == (0, None)
    for kind, viewer, ranked in (("unban", "荒らし", [MARKUP, "荒らし"]), ("ban", MARKUP, ["荒らし"])):
        show.cue(kind, viewer)
        expect(page.locator(".ranking bdi")).to_have_text(ranked)
        expect(page.locator(".verdict .doubts")).to_have_text([f"疑い {len(ranked)}人"])


def test_a_deleted_gift_is_thanked_without_its_words(start, page):
    show = start(voice=False)
    show.open(page)
    show.cue("delete", show.say("ひどい言葉", gift=YEN))
    show.resume()
    has_shown(page, "￥1,500", ".gift.thanked")
    assert "ひどい言葉" not in page.evaluate("[...shown['.comment']].join()")


@pytest.mark.parametrize("query", ["?monitor=1", "?hide=captions"])
def test_text_that_the_audience_is_not_shown_is_not_confirmed(start, page, query):
    show, reports = start(SHORT, voice=False), []
    page.on("request", lambda request: request.url.endswith("/playback") and reports.append(request))
    show.open(page, query)
    show.resume()
    expect(page.locator(".text")).to_have_text(SHORT)
    assert (show.post("reveal", {})["lines"], reports) == ([], [])


def test_captions_alone_keep_the_notice_and_fit_a_phone(start, chromium):
    show = start(LONG, voice=False, work="gongitsune")
    with chromium.page(**PHONE) as page:
        show.open(page, "?layout=captions&background=００ＦＦ００&scale=huge&hide=notice")
        show.resume()
        expect(page.locator(".text")).to_be_in_viewport(ratio=1)
        expect(page.locator("#notice")).to_be_visible()
        expect(page.locator("#figures")).to_be_hidden()
        expect(page.locator("html")).to_have_css("background-color", "rgb(0, 255, 0)")
        expect(page.get_by_role("status")).to_contain_text("アドレスの scale は、50 から 150 の数にしてください。")


def test_figures_move_only_where_motion_is_welcome(start, page):
    start(voice=False).open(page)
    expect(page.locator("[data-character=shiori] .eyes")).to_be_visible()
    moving = "document.querySelector('[data-character=shiori]').shadowRoot.getAnimations().length"
    assert page.evaluate(moving) == 0
    page.emulate_media(reduced_motion="no-preference")
    assert until(page, moving)


def test_an_added_character_has_its_own_pictures_or_else_a_drawing(start, stage, home):
    (cast := home / "cast").mkdir()
    common = "manner: ゆっくり話す。\npictures: {neutral: shut.gif, neutral_open: open.gif}\n"
    (cast / "midori.yaml").write_text(f"id: midori\nname: みどり\nrole: host\n{common}")
    (cast / "ao.yaml").write_text(f"id: ao\nname: あお\nrole: theorist\n{common.replace('.gif', '.png')}")
    for name in ("shut.gif", "open.gif"):
        (cast / name).write_bytes(PIXEL)
    show = start(MEDIUM, cast=["midori", "ao"])
    show.open(stage)
    expect(stage.get_by_role("img", name="あお").locator("svg")).to_be_visible()
    expect(stage.locator("img[src$='/neutral']")).to_be_visible()
    show.resume()
    assert until(stage, "!document.querySelector('.figure').shadowRoot.querySelector('[src$=_open]').hidden")


def test_a_channels_stage_follows_it_from_show_to_show(http, page):
    channel = http.put("/v1/channels/night", json={"voice": False, "script": f"> {SHORT}"}).json()
    page.goto(f"{http.base_url}{channel['stage']}")
    expect(page.get_by_role("img", name="シオリ")).to_be_visible()
    for line in (SHORT, MEDIUM):
        http.put("/v1/channels/night", json={"voice": False, "script": f"> {line}"})
        session = http.post("/v1/channels/night/shows", json={}).json()["id"]
        with page.expect_response(f"**/{session}/playback"):
            expect(page.locator(".text")).to_have_text([line])
        assert [each["text"] for each in http.post(f"/v1/sessions/{session}/reveal").json()["lines"]] == [line]


@pytest.mark.parametrize("name", ["s0-0123456789abcdef", "nobody"])
def test_an_address_that_names_nothing_says_so(http, page, name):
    page.goto(f"{http.base_url}/stage/{name}")
    expect(page.get_by_role("status")).to_contain_text("見つかりません")


def test_the_token_in_the_address_is_enough_to_play(tmp_path, stage):
    with (
        running_gateway(tmp_path, access=Access(token=OPERATOR)) as gateway,
        httpx2.Client(base_url=gateway.url, headers={"Authorization": f"Bearer {OPERATOR}"}, timeout=120) as http,
    ):
        show = Show(http, SHORT)
        stage.goto(f"{gateway.url}/stage/{show.id}")
        expect(stage.get_by_role("status")).to_contain_text("トークンが必要です")
        show.open(stage, f"?token={show.token}")
        show.resume()
        assert states(show.until("line.settled")) == [("heard", None)]
