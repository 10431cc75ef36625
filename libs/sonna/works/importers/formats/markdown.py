"""Markdown. Headings make scenes, and each paragraph is a passage unless the text is a tale."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sonna.works.importers.document import Document
from sonna.works.importers.formats.blocks import Part, heading_role, inline_entry, path_role
from sonna.works.importers.formats.episodes import headed_episode
from sonna.works.importers.formats.outline import read_outline
from sonna.works.importers.formats.plain import is_chapter, unwrap
from sonna.works.importers.formats.tables import read_table
from sonna.works.work import Source

_FRONT_MATTER = re.compile(r"\s*---\n((?:[\w-]+:.*\n|[ -] .*\n){1,50})---\n")
_WIDE_HEADING = re.compile(r"^([#＃]{1,6})[ 　]", re.MULTILINE)


def _lines(inline: Token) -> list[str]:
    pieces = (
        "\n" if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type not in ("image", "html_inline")
    )
    # CommonMark leaves emphasis unread when it ends in Japanese punctuation.
    return "".join(pieces).replace("**", "").split("\n")


def _text(inline: Token) -> str:
    return "\n".join(unwrap(_lines(inline)))


def _items(inline: Token) -> list[str]:
    """A paragraph of a list that is written an item a line, though Markdown would run the lines together."""
    items: list[list[str]] = []
    for line in _lines(inline):
        if not items or inline_entry(line) or headed_episode(line):
            items.append([])
        items[-1].append(line)
    return [line for item in items for line in unwrap(item)]


def read_markdown(text: str, source: Source) -> Document:
    title = None
    if front := _FRONT_MATTER.match(text):
        named = re.search(r"^title:(.+)", front[1], re.MULTILINE)
        title, text = named[1].strip(" \"'") if named else None, text[front.end() :]
    text = _WIDE_HEADING.sub(lambda heading: "#" * len(heading[1]) + " ", text)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    tops = [index for index, token in enumerate(tokens) if token.type == "heading_open" and token.tag == "h1"]
    if len(tops) == 1 and not any(token.type == "heading_open" for token in tokens[: tops[0]]):
        top = _text(tokens[tops[0] + 1])
        if not is_chapter(top) and heading_role(top) not in ("plot", "cast"):
            title = title or top
            del tokens[tops[0] : tops[0] + 3]

    parts = [Part(())]
    open_headings: dict[str, str] = {}
    rows: list[list[str]] = []
    for index, token in enumerate(tokens):
        before = tokens[index - 1]
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            read_table(rows, parts[-1])
            rows = []
        elif token.type != "inline":
            continue
        elif before.type == "heading_open":
            open_headings = {tag: name for tag, name in open_headings.items() if tag < before.tag}
            open_headings[before.tag] = _text(token)
            parts.append(Part(tuple(open_headings.values())))
        elif before.type in ("th_open", "td_open"):
            rows[-1].append(_text(token))
        elif path_role(parts[-1].path) not in (None, "outside"):
            parts[-1].lines += _items(token)
        elif paragraph := _text(token):
            parts[-1].lines.append(paragraph)
    return read_outline(parts, source.model_copy(update={"title": title or source.title}))
