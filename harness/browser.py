"""Real Chromium, the one on PATH, driven by Playwright. tests/pages/conftest.py makes fixtures of it."""

import asyncio
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 60_000

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Chromium:
    def __init__(self, browser, loop):
        self._browser, self._loop = browser, loop

    @contextmanager
    def page(self, **options):
        """A page in a fresh profile. An uncaught error or a breach of the pages' policy in that profile fails."""
        with _running(self._loop):
            defaults = {"locale": "ja-JP", "reduced_motion": "reduce", **DESKTOP}
            context, faults = self._browser.new_context(**defaults | options), []
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda thrown: faults.append(thrown.error.stack or thrown.error.message))
            context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
            try:
                yield context.new_page()
            finally:
                context.close()
            assert not faults


@contextmanager
def _running(loop):
    """Playwright marks its loop as the thread's running one for good, and then no async test can start its own."""
    before = asyncio._get_running_loop()
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(before)


@contextmanager
def launched(*flags):
    """Without Chromium on PATH, it is the one that `playwright install chromium` fetched."""
    expect.set_options(timeout=PATIENCE_MS)
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    with _running(None), sync_playwright() as playwright:
        if program is None and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed: apt-get install chromium, or playwright install chromium")
        browser = playwright.chromium.launch(executable_path=program, args=[*_FLAGS, *flags])
        loop = asyncio.get_running_loop()
        with _running(None):
            yield Chromium(browser, loop)
        browser.close()


def until(page, condition):
    """Waits for a JavaScript expression to hold. `wait_for_function` needs `eval`, which the pages' policy refuses."""
    return page.evaluate(
        f"""async () => {{
          for (const end = performance.now() + {PATIENCE_MS}; performance.now() < end; ) {{
            const value = {condition};
            if (value) return value;
            await new Promise((resolve) => setTimeout(resolve, 20));
          }}
          throw new Error("the condition never held");
        }}"""
    )


def violations(page):
    """What axe-core finds on the page as it stands, at any level of impact."""
    found = Axe().run(page).response["violations"]
    return [f"{each['id']}: {node['html'][:160]}: {node['failureSummary']}" for each in found for node in each["nodes"]]
