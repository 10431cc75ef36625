"""A stand-in for the browser's speech recogniser, which does not work in headless Chromium."""

from harness.browser import until

_FAKE = """
window.recognisers = [];
window.SpeechRecognition = class {
  start() { this.running = true; recognisers.push(this); }
  stop() { this.end(); }
  abort() { this.fail("aborted"); }
  hear(transcript, isFinal) { this.onresult?.({ results: [Object.assign([{ transcript }], { isFinal })] }); }
  fail(error) { this.onerror?.({ error }); this.end(); }
  end() { this.running = false; setTimeout(() => this.onend?.()); }
};
"""
_RUNNING = "recognisers.find((each) => each.running)"


class Recogniser:
    def __init__(self, page):
        self.page, self.button = page, page.get_by_role("button", name="マイク")
        page.add_init_script(_FAKE)

    @property
    def listening(self):
        return self.page.evaluate(f"Boolean({_RUNNING})")

    def switch_on(self):
        self.button.click()
        self.page.get_by_role("button", name="同意して使う").click()

    def hear(self, text):
        """Words so far, of an utterance that goes on."""
        self._call("each.hear(text, false)", text)

    def finish(self, text):
        self._call("(each.hear(text, true), each.end())", text)

    def fail(self, error):
        self._call("each.fail(text)", error)

    def _call(self, expression, text):
        assert until(self.page, f"{_RUNNING}?.lang") == "ja-JP"
        self.page.evaluate(f"(text) => {{ const each = {_RUNNING}; {expression}; }}", text)
