"""Chooses a file's reader: by its extension where that is telling, and otherwise by what it holds."""

import re
from pathlib import PurePath

from sonna.works.importers.document import Document
from sonna.works.importers.formats.aozora import read_aozora
from sonna.works.importers.formats.markdown import read_markdown
from sonna.works.importers.formats.plain import read_plain
from sonna.works.importers.formats.play import as_play
from sonna.works.importers.formats.subtitles import read_subtitles, subtitle_format
from sonna.works.importers.formats.wikitext import read_wikitext
from sonna.works.importers.formats.xhtml import read_xhtml
from sonna.works.work import Source

_WIKI_HEADING = re.compile(r"^==[^\n]{1,200}==[ \t　]*$", re.MULTILINE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6}[ 　]\S", re.MULTILINE)
_AOZORA = re.compile(r"［＃|[一-龥々]《[ぁ-ん]{1,20}》|^底本：|【テキスト中に現れる記号について】", re.MULTILINE)
_HTML = re.compile(r"\s*<(!doctype|html|\?xml)", re.IGNORECASE)


def read_file(text: str, name: str) -> Document:
    path = PurePath(name)
    suffix = path.suffix.lower()
    source = Source(id="", title=path.name.partition(".")[0] or path.name)
    if kind := subtitle_format(text, name):
        return read_subtitles(text, kind, name)
    if _HTML.match(text):
        return as_play(read_xhtml(text, source, name))
    if suffix in (".md", ".markdown"):
        return as_play(read_markdown(text, source))
    if suffix in (".wikitext", ".wiki", ".mediawiki") or _WIKI_HEADING.search(text):
        return read_wikitext(text, source, titled=False)
    if _MARKDOWN_HEADING.search(text):
        return as_play(read_markdown(text, source))
    if _AOZORA.search(text):
        return as_play(read_aozora(text, source))
    return as_play(read_plain(text, source))
