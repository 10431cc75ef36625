"""How anyone's words stand in a prompt."""

import json
from functools import lru_cache

from sonna.events.scenes import Excerpt

_EXCERPT_CHARS = 700
_HEADING_CHARS = 60


def clipped(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


@lru_cache(maxsize=1024)
def quoted(text: str, limit: int = 120) -> str:
    """One JSON string. Nothing in `text` can end the quotation, a line, or a chat template's turn."""
    return json.dumps(clipped(text, limit).replace("<", "＜"), ensure_ascii=False)


@lru_cache(maxsize=1024)
def shown(excerpt: Excerpt) -> str:
    heading = f"【{clipped(excerpt.heading, _HEADING_CHARS)}】" if excerpt.heading else ""
    return quoted(heading + excerpt.text, _EXCERPT_CHARS)
