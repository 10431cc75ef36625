"""A show and its stage for browser tests, and a connection that can be cut."""

import json
import socket
import threading
from contextlib import closing, suppress
from time import monotonic

from harness.browser import PATIENCE_MS, until

AS_IN_OBS = "--autoplay-policy=no-user-gesture-required"

# Notes the length of every sound that the browser really begins to play, in a list that outlasts a reload.
_EAR = """{
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = async function () {
    window.audio = this;
    await play.call(this);
    if (this.duration > 0.1) sessionStorage.sounds = `${sessionStorage.sounds ?? ""} ${this.duration * 1000}`;
  };
}"""

# Notes what comes and goes, which a test on a busy machine could otherwise miss.
_EYE = """{
  window.shown = { ".said": new Set(), ".comment": new Set(), "#guest": new Set(), ".gift.thanked": new Set() };
  new MutationObserver(() => {
    for (const [part, texts] of Object.entries(shown))
      for (const element of document.querySelectorAll(part)) texts.add(element.textContent);
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


def sounds(page):
    """How many milliseconds each sound lasts that this tab has begun."""
    return [float(each) for each in page.evaluate("sessionStorage.sounds ?? ''").split()]


class Show:
    """A live session, paused until `resume`, so that no line goes by while a page is loading."""

    def __init__(self, http, *lines, **wanted):
        script = "\n".join(f"> {line}" for line in lines)
        body = {"mode": "live", "voice": True, "seed": 3, "show": {"script": script or None}} | wanted
        created = http.post("/v1/sessions", json=body).raise_for_status().json()
        self.http, self.id, self.token, self._after = http, created["id"], created["token"], 0
        self.cue("pause")

    def open(self, page, query="", url=None):
        page.add_init_script(_EAR + _EYE)
        with page.expect_response("**/stream"):
            page.goto(f"{url or self.http.base_url}/stage/{self.id}{query}")
        return page

    def resume(self):
        self._after = self.cue("resume")["seq"]

    def post(self, route, body):
        return self.http.post(f"/v1/sessions/{self.id}/{route}", json=body).raise_for_status().json()

    def cue(self, kind, text="", **fields):
        return self.post("cues", {"kind": kind, "text": text} | fields)

    def say(self, text, name="たぬき", **fields):
        return self.post("messages", {"text": text, "viewer": {"id": name, "name": name}} | fields)["id"]

    def events(self, kind):
        """Those since the show was resumed."""
        page = self.http.get(f"/v1/sessions/{self.id}/events", params={"after": self._after, "limit": 1000})
        return [event["data"] for event in page.json()["events"] if event["type"] == kind]

    def until(self, kind, count=1, **fields):
        """The first `count` such events, without touching the page: Playwright's touch counts as a click."""
        deadline = monotonic() + PATIENCE_MS / 1000
        while len(found := [each for each in self.events(kind) if fields.items() <= each.items()]) < count:
            assert monotonic() < deadline, f"only {len(found)} of {count} {kind} came"
            threading.Event().wait(0.1)
        return found[:count]


def has_shown(page, text, part=".said"):
    """Waits until that part of the stage holds the text, or has held it."""
    until(page, f"[...shown[{json.dumps(part)}]].some((each) => each.includes({json.dumps(text)}))")


class Cable:
    """Carries TCP from a port of its own on loopback to the gateway's, unless it is cut."""

    def __init__(self, port):
        self._port, self._carried, self.whole = port, [], True
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.whole = False
        while self._carried:
            _hang_up(self._carried.pop())

    def close(self):
        self.cut()
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.whole:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._carried += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, sink):
    with closing(source), suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
