"""Aozora Bunko's XHTML, which is made from its text format and is turned back into it here."""

import re
from html.parser import HTMLParser

from sonna.errors import Mistake
from sonna.works.importers.document import Document
from sonna.works.importers.formats.aozora import read_aozora
from sonna.works.work import Source

_HEAD = ("title", "author")
_BODY, _COLOPHON = "main_text", "bibliographical_information"
_REGIONS = (*_HEAD, _BODY, _COLOPHON)
_ENDS_A_REGION = ("after_text", "notation_notes", "metadata")
_HEADING = re.compile(r"(?:^|[ -])(o|naka|ko)-midashi")
_LEVELS = {"o": "大", "naka": "中", "ko": "小"}
_OPENS = {"ruby": "｜", "rt": "《", "br": "\n", "div": "\n", "p": "\n"}
_CLOSES = {"rt": "》", "div": "\n", "p": "\n"}
_HIDDEN = ("rp", "script", "style")


class _Regions(HTMLParser):
    """The text of each of `_REGIONS`, in the notation of the text format."""

    def __init__(self) -> None:
        super().__init__()
        self.text: dict[str, list[str]] = {}
        self._into: list[str] = []
        self._hidden = False
        self._heading: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        style = named.get("class") or ""
        self._hidden = tag in _HIDDEN
        if style in (*_REGIONS, *_ENDS_A_REGION):
            self._into = self.text.setdefault(style, [])
        elif level := _HEADING.search(style):
            self._heading = tag
            self._into.append(f"\n［＃{_LEVELS[level[1]]}見出し］")
        elif tag == "img" and style == "gaiji":
            self._into.append(f"※［＃{(named.get('alt') or '').strip('※()')}］")
        self._into.append(_OPENS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self._into.append("\n" if tag == self._heading else _CLOSES.get(tag, ""))
        if tag == self._heading:
            self._heading = None
        elif tag in ("h1", "h2") and any(self._into is self.text.get(name) for name in _HEAD):
            self._into = []

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._into.append(data.replace("\n", ""))


def read_xhtml(text: str, source: Source, name: str) -> Document:
    parser = _Regions()
    if _BODY in text:
        parser.feed(text)
    title, author, body, colophon = ("".join(parser.text.get(region, ())).strip() for region in _REGIONS)
    if not body:
        raise Mistake(
            f"{name} is HTML or XML, but no book of Aozora Bunko's: save its text as plain text or Markdown, "
            "or give the wiki page's URL",
            code="web_page",
            about=name,
        )
    head = f"{title or source.title}\n{author}"
    return read_aozora(f"{body}\n［＃本文終わり］\n{colophon}", source, head=head.split("\n"))
