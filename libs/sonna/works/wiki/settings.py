"""Which wiki Sonna asks."""

from urllib.parse import urlsplit

from pydantic import Field, field_validator

from sonna.settings import Section


class WikiSettings(Section):
    wiki_url: str = "https://ja.wikipedia.org/w/api.php"
    """The `api.php` of the MediaWiki to ask for titles, or `off` to ask none."""
    wiki_contact: str | None = Field(default=None, pattern=r"^[ -~]+$")
    """An address at which a wiki's operators can reach you. It is sent in the User-Agent, as Wikimedia asks."""
    wiki_timeout_s: float = Field(default=15, gt=0)
    """How long one request may take in all, when a work is added."""

    @field_validator("wiki_url")
    @classmethod
    def _http_or_off(cls, url: str) -> str:
        if url.lower() == "off":
            return "off"
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("give the http(s) address of a wiki's api.php, or `off`")
        return url
