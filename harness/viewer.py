"""What a viewer does on the chat page."""

import httpx2
from playwright.sync_api import expect

from harness.browser import until

RIVER = "川を泳いで渡るとこ、好き"


class Viewer:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.box = page.get_by_role("textbox", name="メッセージ")
        self.lines = page.locator("[role=log] .line")
        self.messages = page.locator("[role=log] .viewer p")

    def start(self, **wanted):
        """Opens a seeded conversation by its address."""
        created = httpx2.post(
            f"{self.url}/v1/sessions", json={"work": "hashire-merosu", "seed": 3} | wanted, timeout=60
        )
        self.page.goto(f"{self.url}/#session={created.json()['id']}&token={created.json()['token']}")
        expect(self.box).to_be_visible()
        return self

    @property
    def session(self):
        return self.page.evaluate("new URLSearchParams(location.hash.slice(1)).get('session')")

    def api(self, route=""):
        return httpx2.get(f"{self.url}/v1/sessions/{self.session}{route}", timeout=60).json()

    def logged(self, kind):
        return [event["data"] for event in self.api("/events")["events"] if event["type"] == kind]

    def send(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def say(self, text):
        """Sends a message, and waits until its answer has been heard."""
        count = len(self.logged("message.settled"))
        self.send(text)
        self.await_answers(count + 1)

    def await_answers(self, count):
        events = f"(await (await fetch('/v1/sessions/{self.session}/events')).json()).events"
        of = "events.filter((event) => event.type === '{}').length".format
        done = f"{of('message.settled')} >= {count} && {of('line.settled')} >= {of('line.released')}"
        until(self.page, f"((events) => {done})({events})")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def go(self, step):
        link = self.page.get_by_role("navigation").get_by_role("link", name=step)
        link.click()
        expect(link).to_have_attribute("aria-current", "step")

    def open_reveal(self):
        self.go("答え合わせ")
        self.press("答えを開ける")
        expect(self.page.locator(".summary")).to_be_visible()
        return self.api("/reveal")

    def tab_to(self, target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def enter(self, role, name):
        """Reaches a control and works it, by keyboard alone."""
        self.tab_to(self.page.get_by_role(role, name=name).first)
        self.page.keyboard.press("Enter")
