"""A key that is saved in `SONNA_HOME` goes only to the address that it was saved for, whatever else is configured."""

from collections.abc import Mapping
from typing import Any

_OTLP = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
ADDRESSES = {
    "GEMINI_API_KEY": ("GOOGLE_GEMINI_BASE_URL",),
    "OPENAI_API_KEY": ("OPENAI_BASE_URL",),
    "YOUTUBE_API_KEY": ("SONNA_YOUTUBE_URL",),
    "SONNA_READER_KEY": ("SONNA_READER_URL",),
    "SONNA_QDRANT_API_KEY": ("SONNA_QDRANT_URL",),
    "OTEL_EXPORTER_OTLP_HEADERS": _OTLP,
    "OTEL_EXPORTER_OTLP_TRACES_HEADERS": _OTLP,
}
"""For each key, the variables that say where it is sent. The first that is set counts."""
MEND = "use the address that it was saved for, or set a key beside this one"

_PROVIDERS_OWN = "default"


def saved_for(key: str) -> str:
    """The variable beside a saved key that names its address."""
    return f"{key}_URL"


def address_of(key: str, settings: Mapping[str, Any]) -> str:
    return _plain(next(filter(None, map(settings.get, ADDRESSES[key])), _PROVIDERS_OWN))


def misdirected(saved: dict[str, Any], folder: dict[str, Any], environment: dict[str, Any]) -> dict[str, str]:
    """The saved keys that would go to another address, each with a line that says so.

    A key that names no address is for the one that its owner has set, which a working folder's files need not be.
    """
    overriding = folder | environment
    return {
        key: f"the {key} in SONNA_HOME is not used, since it was saved for another {variables[-1]}"
        for key, variables in ADDRESSES.items()
        if key in saved
        and not overriding.get(key)
        and address_of(key, saved | overriding)
        != _plain(saved.get(saved_for(key)) or address_of(key, saved | environment))
    }


def _plain(address: object) -> str:
    return str(address).strip().rstrip("/")
