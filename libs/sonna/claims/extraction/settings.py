"""Which model reads claims, if any."""

import re

from pydantic import Field, SecretStr, field_validator

from sonna.settings import Section

GINZA = "ginza"
GEMINI_READER = "gemini:gemini-3.1-flash-lite"


class ReaderSettings(Section):
    reader: str = GINZA
    """Who reads the claims in a model's lines: `ginza`, `gemini`, `gemini:NAME` or `openai:NAME`."""
    reader_url: str | None = None
    """The reader's OpenAI-compatible server, such as `http://127.0.0.1:8081/v1`. Default: `OPENAI_BASE_URL`."""
    reader_key: SecretStr | None = None
    """The key to `SONNA_READER_URL`, if it asks for one. `OPENAI_API_KEY` is never sent there."""
    reader_timeout_s: float = Field(default=3.0, gt=0, le=20)
    """How long a line waits for the reader before GiNZA reads it instead."""
    teacher_model: str | None = None
    """A model that writes further examples for `sonna extractor dataset`: `gemini:NAME` or `openai:NAME`."""

    @field_validator("reader")
    @classmethod
    def _names_a_reader(cls, reader: str) -> str:
        if reader.lower() in (GINZA, "offline"):
            return GINZA
        if reader == "gemini":
            return GEMINI_READER
        if not is_model(reader):
            raise ValueError("write ginza, gemini, gemini:NAME or openai:NAME")
        return reader

    @field_validator("reader_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"https?://[^\s/]+(/\S*)?", url):
            raise ValueError("write an address that begins with http:// or https://")
        return url


def is_model(name: str) -> bool:
    return re.fullmatch(r"(gemini|openai):\S+", name) is not None
