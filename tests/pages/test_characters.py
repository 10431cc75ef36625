"""The character editor in real Chromium, against every service."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, until, violations
from harness.gateway import running_gateway
from harness.viewer import Viewer
from sonna.cast.files import load_cast
from sonna.cast.pictures import MAX_BYTES
from tests.support.cards import as_json, as_png, picture


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("characters")


@pytest.fixture(scope="module")
def gateway(home):
    with running_gateway(home, warm=()) as running:
        yield running


@pytest.fixture
def url(gateway, home):
    shutil.rmtree(home / "cast", ignore_errors=True)
    return gateway.url


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def heard_seconds(page):
    """Of the sample that is asked for now, once it is really playing."""
    before = page.evaluate("document.querySelector('audio').src")
    press(page, "声を聞く")
    player = "document.querySelector('audio')"
    return until(page, f"{player}.src !== '{before}' && {player}.currentTime > 0 && {player}.duration")


def chat(page, *answers):
    page.get_by_role("link", name="おしゃべりを始める").click()
    viewer = Viewer(page, page.url)
    viewer.press("走れメロス")
    viewer.press("話しはじめる")
    for message, answer in answers:
        viewer.send(message)
        expect(page.get_by_role("log")).to_contain_text(re.compile(answer))


def test_a_character_is_made_heard_edited_and_talked_to(page, url, home):
    page.goto(f"{url}/console")
    page.get_by_role("link", name="キャラクター").click()
    page.get_by_role("link", name="キャラクターを作る").click()
    page.get_by_label("名前", exact=True).fill("みどり")
    page.get_by_label("プロフィール").fill("山奥に住む仙人。\n年齢：800歳")
    page.get_by_label("性格と話し方").fill("のんびりしている。")
    page.get_by_label("一人称").fill("わし")
    page.get_by_label("せりふの例").fill("よう来たのう。\n\n茶でも飲むのじゃ。")
    page.get_by_label("語尾").fill("これは十二文字をこえる長すぎる語尾")
    press(page, "保存する")
    expect(page.get_by_role("alert").last).to_contain_text("「語尾」が長すぎます。12 文字まで")
    page.get_by_label("語尾").fill("〜のじゃ")
    expect(page.get_by_label("話し方の見本")).to_contain_text("来てくれてありがとうなのじゃ。")
    page.get_by_label("ふつうの絵を選ぶ").set_input_files(file("memo.png", b"memo"))
    expect(page.get_by_text("画像として読めません")).to_be_visible()
    page.get_by_label("ふつうの絵を選ぶ").set_input_files(file("みどり.jpg", picture(kind="JPEG")))
    expect(page.get_by_alt_text("ふつうの絵")).to_be_visible()
    usual = heard_seconds(page)
    page.get_by_label("速さ").fill("0.6")
    assert heard_seconds(page) > 1.3 * usual
    assert violations(page) == []
    press(page, "保存する")

    page.get_by_role("link", name="みどり").click()
    # The editor must have read the file, or it may find it empty halfway through the write below.
    expect(page.get_by_label("プロフィール")).to_be_visible()
    path = home / "cast/character-1.yaml"
    path.write_text(f"# 手書きのメモ\njoins_every: 7\n{path.read_text('utf-8')}", "utf-8")
    page.get_by_label("プロフィール").fill("山奥に住む仙人。\n年齢：900歳")
    press(page, "保存する")
    expect(page.get_by_role("listitem").filter(has_text="いま話す相手")).to_contain_text("900歳")
    she = load_cast(home)[0]
    assert (she.joins_every, she.voice.speed, she.examples) == (7, 0.6, ("よう来たのう。", "茶でも飲むのじゃ。"))
    assert path.read_text("utf-8").startswith("# 手書きのメモ\n")
    chat(page, ("自己紹介して", "わし.*みどりじゃ.*仙人なのじゃ"), ("メロスの妹は何歳？", "十六歳なのじゃ"))
    expect(page.locator(".notice")).to_contain_text("みどりととしおは")


def test_a_card_is_imported_on_a_phone_and_a_wrong_file_is_refused_by_its_cause(chromium, url, tmp_path):
    card = as_png(chara=as_json())
    with chromium.page(**PHONE) as page:
        page.goto(f"{url}/console#characters")
        for data, cause in (
            (card[:700], "画像が壊れている"),
            (picture(), "カードの情報が入っていません"),
            (b'{"a": 1}', "キャラクターカードではありません"),
            (as_json()[:-9], "カードのデータが壊れています"),
        ):
            page.get_by_label("カードを読み込む").set_input_files(file("card.png", data))
            expect(page.get_by_role("alert")).to_contain_text(cause)
        (huge := tmp_path / "huge.png").write_bytes(card + bytes(MAX_BYTES))
        page.get_by_label("カードを読み込む").set_input_files(huge)
        expect(page.get_by_role("alert")).to_contain_text("大きすぎます")
        assert violations(page) == []
        page.get_by_label("カードを読み込む").set_input_files(file("こはく.png", card))
        expect(page.get_by_label("読み込みの結果")).to_contain_text(
            re.compile("こはく.*システムプロンプト.*ロアブック")
        )
        expect(page.get_by_label("一人称")).to_have_value("わらわ")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        press(page, "一覧に戻る")
        chat(page, ("こはくの好物って何？", "油揚げなのじゃ"))
        expect(page.get_by_role("log").locator("img")).to_have_js_property("naturalWidth", 400)


def test_a_shipped_character_is_overridden_and_restored(page, url, home):
    page.goto(f"{url}/console#character=shiori")
    page.get_by_label("出演する").uncheck()
    press(page, "保存する")
    expect(page.get_by_role("alert").last).to_contain_text("進行役が一人もいなくなります")
    page.get_by_label("出演する").check()
    page.get_by_label("名前", exact=True).fill("しおりん")
    press(page, "保存する")
    page.get_by_role("link", name="しおりん").click()
    press(page, "標準に戻す")
    page.get_by_role("dialog").get_by_role("button", name="標準に戻す").click()
    expect(page.get_by_role("link", name="シオリ")).to_be_visible()
    assert load_cast(home)[0].name == "シオリ"
