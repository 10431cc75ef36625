"""Saves which local model is to write or embed, in the `.env` in `SONNA_HOME`."""

from contextlib import suppress

from sonna import settings
from sonna.errors import Conflict, Mistake
from sonna.models.local.catalogue import LocalModel, is_local, listed
from sonna.models.settings import OFFLINE, ModelSettings

_WRITER, _DEFAULT, _EMBEDDER = (
    settings.variable(ModelSettings, field) for field in ("model", "local_model", "embedding_model")
)


def listed_writer(name: str) -> LocalModel:
    if (model := listed(name)).kind != "chat":
        raise Mistake(f"{model.name} embeds, and cannot write: choose a chat model", code="not_a_chat_model")
    return model


def make_writer(model: LocalModel) -> None:
    """Whatever key there is."""
    if settings.load(ModelSettings).writer != model.setting:
        settings.save(_WRITER, model.setting)


def use(model: LocalModel) -> None:
    """A chat model replaces the writer that was saved, but not a Gemini key or a writer that is set elsewhere."""
    if model.kind == "embedding":
        settings.save(_EMBEDDER, model.setting)
        return
    settings.save(_DEFAULT, model.name)
    with suppress(Conflict):
        settings.save(_WRITER, None)


def forget() -> None:
    models = settings.load(ModelSettings)
    if is_local(models.model or OFFLINE):
        settings.save(_WRITER, None)
    if models.local_model:
        settings.save(_DEFAULT, None)
