"""Every test gets an empty SONNA_HOME, none of the developer's settings, and no wiki or model server to ask.

`./run quick` leaves out the slow tests: those that the rules below find, and those marked `slow` for their CPU time.
"""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

for name in list(os.environ):
    settings_of = ("SONNA_", "OPENAI_", "GEMINI_", "GOOGLE_", "YOUTUBE_", "OTEL_")
    if name.startswith(settings_of) and not name.startswith("SONNA_TEST_"):
        del os.environ[name]
os.environ["SONNA_WIKI_URL"] = os.environ["SONNA_MODEL_SERVERS"] = "off"
# Where every core has a worker, the threads of NumPy's BLAS spin as they wait, and a parse takes five times the CPU.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# At its default pace, the collector would go through the libraries and the parser's model again and again.
gc.set_threshold(50_000)

_ROOT = Path(__file__).parent
_SLOW_FOLDERS = [
    _ROOT / "benchmarks" / "tests",
    *(_ROOT / "tests" / name for name in ("cli", "deploy", "gateway", "models/local", "rehearsal", "wiring")),
]
_STARTS_A_PROCESS = {
    *("SONNA", "sonna", "sonna_up", "subprocess"),
    *("cluster", "cluster_url", "container_url", "embedded_redis", "local_url", "redis_nodes"),
    *("attached", "gateway", "running_gateway"),
    *("chromium", "launched", "llama", "running_ollama", "running_wiki"),
}
"""As the name of a test's fixture, or of something that its file imports."""


def _is_slow(item):
    # A parameter may name a fixture, as those of `log` do.
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    fixtures = {*item.fixturenames, *(each for each in parameters if isinstance(each, str))}
    in_slow_folder = any(map(item.path.is_relative_to, _SLOW_FOLDERS))
    return in_slow_folder or any(name in fixtures or hasattr(item.module, name) for name in _STARTS_A_PROCESS)


def pytest_ignore_collect(collection_path, config):
    """Importing what is left out anyway takes every worker seconds."""
    return True if config.option.markexpr == "not slow" and collection_path in _SLOW_FOLDERS else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(_is_slow, items):
        item.add_marker(pytest.mark.slow)
    # Workers take whole files. With the slow ones first, none is left to finish a long file alone.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SONNA_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    """CI installs all that the tests need, so there a skip would hide a test that no longer runs.

    Its first run is on a `plain` install, and leaves the tests of the extra to its second.
    """
    if (run := os.environ.get("SONNA_TEST_NO_SKIPS")) and report.skipped and isinstance(report.longrepr, tuple):
        reason = report.longrepr[2]
        excuses = ["needs Docker", "needs a key", "../shared is absent"]
        excuses += ["needs ./run setup-extractor"] if run == "plain" else []
        if not any(excuse in reason for excuse in excuses):
            report.outcome, report.longrepr = "failed", f"{reason}, which CI does not allow"
    return report
