"""Which model is offered, and who writes."""

import pytest

from harness.models import KEY
from sonna.errors import Mistake
from sonna.models.local import choice as local_choice
from sonna.models.local import memory, speed
from sonna.models.local.catalogue import resolve
from sonna.models.local.installing import install
from sonna.models.settings import ModelSettings, writing
from sonna.settings import load, save

GIB = 2**30


@pytest.mark.parametrize(("gib", "name"), [(3.8, None), (7.6, "qwen3.5-4b"), (15.5, "gemma-4-e4b")])
def test_the_best_model_that_fits_the_memory_is_offered(monkeypatch, gib, name):
    monkeypatch.setattr(memory, "total_bytes", lambda: int(gib * GIB))
    assert getattr(memory.best_fitting(), "name", None) == name


def test_a_model_too_large_for_the_memory_is_not_downloaded(hub, monkeypatch):
    monkeypatch.setattr(memory, "total_bytes", lambda: 8 * GIB)
    with pytest.raises(Mistake, match=r"needs 9\.5 GB of memory.*choose qwen3\.5-4b"):
        install(resolve("gemma-4-e4b"), lambda _: None)
    assert not hub.starts


def test_the_writer_is_the_setting_then_gemini_then_the_model_that_was_chosen(monkeypatch):
    save("SONNA_MODEL", "offline")
    local_choice.use(resolve("qwen3.5-4b"))
    assert load(ModelSettings).writer == "local:qwen3.5-4b"
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    assert load(ModelSettings).writer.startswith("gemini:")
    monkeypatch.setenv("SONNA_MODEL", "ｌｏｃａｌ：Gemma-4-E4B")
    assert load(ModelSettings).writer == "local:gemma-4-e4b"


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("SONNA_MODEL", "local:", "choose from gemma"),
        ("SONNA_MODEL", "local:gemma", "choose from gemma"),
        ("SONNA_MODEL", "local:qwen3-embedding-0.6b", "is for embedding"),
        ("SONNA_EMBEDDING_MODEL", "local:gemma-4-e4b", "is for chat"),
    ],
)
def test_a_name_that_is_not_of_the_catalogue_or_not_for_the_part_is_refused(monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    with pytest.raises(Mistake, match=f"{variable} is not valid: .*{cause}"):
        load(ModelSettings)


def test_a_model_writes_once_it_is_measured_and_if_it_is_slow_only_when_waited_for(tiny, monkeypatch):
    monkeypatch.setenv("SONNA_MODEL", tiny)
    assert (writing().model, writing().extra_s) == ("offline", 0)
    steps = []
    for _ in range(2):
        install(resolve(tiny), steps.append).close()
    assert [step.stage for step in steps].count("measuring") == 1
    turn_s = speed.known(resolve(tiny)).turn_s

    monkeypatch.setattr(speed, "LONGEST_TURN_S", 2 * turn_s)
    assert (writing().model, writing().checker) == (tiny, tiny)
    monkeypatch.setattr(speed, "LONGEST_TURN_S", turn_s / 2)
    assert (writing().model, load(ModelSettings).writer) == ("offline", tiny)
    monkeypatch.setenv("SONNA_WAIT_FOR_MODEL", "true")
    assert writing().model == tiny
    assert writing().extra_s > turn_s

    monkeypatch.setenv("SONNA_LOCAL_GPU_LAYERS", "0")
    assert speed.known(resolve(tiny)) is None
