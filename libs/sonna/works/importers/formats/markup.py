"""Wikitext's inline markup, templates and tables, as plain lines."""

import re
from collections import Counter
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

from sonna.errors import Mistake
from sonna.works.importers.formats.blocks import TERM, Episode, Infobox, Part, path_role
from sonna.works.importers.formats.tables import read_table
from sonna.works.importers.formats.templates import close_gaps, filled, is_silent, stands_for
from sonna.works.importers.words import LISTS, PATTERNS

_NOT_TEXT = re.compile(r"\s*(file|image|category|media|ファイル|画像|カテゴリ|[a-z]{2,3}):", re.IGNORECASE)
_EPISODE_TEMPLATE = re.compile(r"エピソードリスト(/base|/sublist)?|(japanese_)?episode_list(/sublist)?|各話リスト")
_EPISODE_TABLE = re.compile(r"エピソードリスト(/base)?/header|episode_table")
_INFOBOX = re.compile("infobox|基礎情報")
_VOLUMES = re.compile(r"(?<!\d)(\d{1,3})\s*[巻冊]")
_SILENT_TAGS = frozenset({"ref", "references", "gallery", "math", "score", "timeline", "rt", "rp", "sup", "style"})
_BOLD = re.compile(r"'''([^'\n]{1,40})'''")
_LEFT_OVER = re.compile(r"'{2,}|__[A-Z]+__")
_MAX_SPAN = 30
_MAX_OPEN = 60
"""The parser reads to the end of the text for each bracket that is never closed."""
_STRAY_ANGLE = re.compile(r"<(?!/?[A-Za-z][^<>]{0,500}>)")
_BRACKET = re.compile(r"[{}\[\]]|<(/?)(?![bhBH][rR]\b)(\w+)[^<>]*(?<!/)>")


def _most_open(wikitext: str) -> int:
    open_ones: Counter[str] = Counter()
    depth = most = 0
    for mark in _BRACKET.finditer(wikitext):
        kind = mark[2] or {"}": "{", "]": "["}.get(mark[0], mark[0])
        step = -min(open_ones[kind], 1) if mark[1] or mark[0] in "}]" else 1
        open_ones[kind] += step
        depth += step
        most = max(most, depth)
    return most


class Markup:
    """Reads one page, and collects what its markup says on the side."""

    def __init__(self, page: str) -> None:
        self._page = page
        self.readings: dict[str, str] = {}
        self.marked: set[str] = set()
        self.further_pages: dict[str, None] = {}
        self.links: dict[str, str] = {}
        self.volumes: int | None = None
        """Of the original's longest edition, by the first infobox that counts its parts. 0 where it has none."""
        self._part = Part(())
        self._role: str | None = None
        self._series = ""
        self._columns: dict[str, str] = {}
        """What the header of a list of episodes calls each of its templates' fields."""

    def plain(self, wikitext: str) -> str:
        return filled(self._rendered(wikitext))

    def _rendered(self, wikitext: str) -> str:
        wikitext = _STRAY_ANGLE.sub("&lt;", wikitext)
        if _most_open(wikitext) > _MAX_OPEN:
            raise Mistake(
                f"{self._page} leaves over {_MAX_OPEN} brackets or tags open in one section: close them",
                code="broken_markup",
                about=self._page,
            )
        return self._inline(mwparserfromhell.parse(wikitext, skip_style_tags=True))

    def read(self, wikitext: str, part: Part) -> Part:
        """Fills `part` with the lines and episodes of `wikitext`."""
        self._part, self._role, self._series = part, path_role(part.path), ""
        for raw in self._rendered(wikitext).split("\n"):
            line, whole = close_gaps(raw.strip())
            part.has_unread_sentence |= not whole
            # What a template or a table that was never closed leaves behind.
            if line.strip(TERM) and not line.startswith(("{{", "}}", "|", "{|")):
                part.lines.append(TERM + line.strip(TERM).strip() if line.startswith(TERM) else line.replace(TERM, ""))
        return part

    def _inline(self, code: Any) -> str:
        text = "".join(map(self._node, code.nodes)) if code else ""
        self.marked.update(_BOLD.findall(text))
        return _LEFT_OVER.sub("", text).strip()

    def _node(self, node: Any) -> str:
        match node:
            case nodes.Text():
                return str(node)
            case nodes.HTMLEntity():
                return str(node.normalize()).encode(errors="ignore").decode().strip("\x00\x01\x02")
            case nodes.ExternalLink():
                return self._inline(node.title)
            case nodes.Wikilink() if not _NOT_TEXT.match(str(node.title)):
                self._note_page(str(node.title))
                shown = self._inline(node.text or node.title)
                self.marked.add(shown)
                if self._role not in ("outside", "performers"):
                    self.links.setdefault(shown, str(node.title).partition("#")[0].strip())
                return shown
            case nodes.Template():
                return self._template(node)
            case nodes.Tag():
                return self._tag(node)
        return ""

    def _note_page(self, target: str, *, pointed_at: bool = False) -> None:
        title = target.partition("#")[0].strip()
        listed = PATTERNS["cast_page"].search(title) or PATTERNS["episode_page"].search(title)
        own = title.startswith(self._page) and (listed or PATTERNS["anime_page"].search(title))
        pointed_from_story = pointed_at and listed and self._role in ("cast", "episodes", "plot")
        season = pointed_at and title.startswith(self._page) and self._role == "episodes"
        if own or pointed_from_story or season:
            self.further_pages[title] = None
        elif pointed_at and self._role == "cast":
            self.links.setdefault(re.sub(r" \([^()]+\)$", "", title), title)

    def _tag(self, tag: Any) -> str:
        name = str(tag.tag).lower()
        if name == "table":
            read_table(self._rows(tag), self._part)
            # A table with no cells folds infoboxes away.
            for folded in tag.contents.ifilter_templates(recursive=False) if tag.contents else ():
                self._template(folded)
            return "\n"
        if name in _SILENT_TAGS:
            return ""
        if name == "dt":
            return "\n" + TERM + self._inline(tag.contents)
        return ("\n" if name in ("dd", "li", "br", "p", "hr") else "") + self._inline(tag.contents)

    def _template(self, template: Any) -> str:
        name = str(template.name).strip().lower().replace(" ", "_")
        if name.startswith("formatnum:"):
            return name.partition(":")[2]
        given = [parameter.value for parameter in template.params if str(parameter.name).strip().isdigit()]
        fields = {str(parameter.name).strip().lower(): parameter.value for parameter in template.params}
        if _EPISODE_TEMPLATE.fullmatch(name):
            self._episode(fields)
        elif _EPISODE_TABLE.fullmatch(name):
            self._columns = {key: self._field(value) for key, value in fields.items() if key.startswith("aux")}
            self._inline(fields.get("episodes"))
        elif _INFOBOX.match(name):
            self._infobox(name, fields)
            if self.volumes is None and fields.keys() & {"巻数", "話数"}:
                self.volumes = max(map(int, _VOLUMES.findall(str(fields.get("巻数", "")))), default=0)
        elif name.startswith(":"):
            self._note_page(str(template.name).strip()[1:], pointed_at=True)
        elif name in LISTS["page_links"]:
            for argument in given:
                self._note_page(self._inline(argument), pointed_at=True)
        elif given and name in LISTS["ruby"]:
            base, *rest = map(self._inline, given[:2])
            if rest:
                self.readings[base] = rest[0]
            return base
        elif not is_silent(name):
            return stands_for(name, [self._inline(argument) for argument in given])
        return ""

    def _field(self, value: Any) -> str:
        """The text of a template's field or a table's cell."""
        lines = (close_gaps(line)[0] or filled(line) for line in self._inline(value).replace(TERM, "").split("\n"))
        return "\n".join(line.strip() for line in lines if line.strip())

    def _infobox(self, name: str, fields: dict[str, Any]) -> None:
        """Its links are to publishers and genres, so they are not taken for the story's names."""
        aside = Markup(self._page)
        box = Infobox(name, {key: text for key, value in fields.items() if (text := aside._field(value))})
        self._part.boxes.append(box)
        credits = (key for key in box.fields if PATTERNS["job"].search(key) and not PATTERNS["company"].search(key))
        self._part.staff += [box.fields[key] for key in credits]

    def _episode(self, fields: dict[str, Any]) -> None:
        def first(*names: str) -> str:
            return next((text for name in names if (text := self._field(fields.get(name)))), "")

        self._series = first("chapter") or self._series
        told = [key for key, label in self._columns.items() if path_role([label]) == "plot" or label == "内容"]
        summary = first("summary", "shortsummary", "あらすじ", "概要", *told)
        number = " ".join(first("number", "episodenumber", "話数").split())
        title = first("title", "kanjititle", "nativetitle", "サブタイトル", "タイトル")
        if title or (number and summary):
            self._part.episodes.append(Episode(self._series, number, title, [summary]))
        jobs = (key for key in fields if PATTERNS["job"].search(self._columns.get(key, key)))
        self._part.staff += map(first, jobs)

    def _rows(self, table: Any) -> list[list[str]]:
        def children(parent: Any, *names: str) -> list[Any]:
            inside = parent.contents.nodes if parent.contents else ()
            return [node for node in inside if isinstance(node, nodes.Tag) and str(node.tag).lower() in names]

        rows: list[list[str]] = []
        hanging: dict[tuple[int, int], str] = {}
        for parent in [table, *children(table, "tr")]:
            row: list[str] = []
            cells = [cell for cell in children(parent, "th", "td") if not str(cell).startswith("|+")]
            for cell in cells:
                while (len(rows), len(row)) in hanging:
                    row.append(hanging.pop((len(rows), len(row))))
                text = self._field(cell.contents)
                for _ in range(_span(cell, "colspan")):
                    hanging |= {(len(rows) + down, len(row)): text for down in range(1, _span(cell, "rowspan"))}
                    row.append(text)
            while cells and (len(rows), len(row)) in hanging:
                row.append(hanging.pop((len(rows), len(row))))
            if cells:
                rows.append(row)
        return rows


def _span(cell: Any, name: str) -> int:
    number = re.search("[0-9]{1,3}", str(cell.get(name).value)) if cell.has(name) else None
    return max(1, min(int(number[0]), _MAX_SPAN)) if number else 1
