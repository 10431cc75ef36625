"""Aozora Bunko's text format: a title block, ruby, editors' notes and a colophon."""

import re
from collections import Counter
from collections.abc import Sequence

from sonna.works.importers.document import Document
from sonna.works.importers.formats.chapters import outer_headings, story_section
from sonna.works.importers.formats.plain import is_chapter, title_block
from sonna.works.work import Credit, Release, Source

_LEGEND = re.compile(r"^-{20,}\s*\n【.{0,3000}?^-{20,}$", re.MULTILINE | re.DOTALL)
_COLOPHON = re.compile(r"^(底本[：:]|［＃本文終わり］)", re.MULTILINE)
_RARE_CHARACTER = re.compile(r"※［＃([^］\n]{0,200})］")
_NOTE = re.compile(r"［＃[^］\n]{0,400}］")
_RUBY = re.compile(r"(?:[｜|]([^｜|《\n]{1,40})|([㐀-鿿豈-﫿\U00020000-\U0002ffff々〆ヶ※]{1,20}))?《([^》\n]{0,60})》")
_HEADING = re.compile(r"［＃[^\n＃]{0,200}([大中小])見出し］")
_TRANSLATOR = re.compile(r"(?<=..)[ 　]?(訳|編|編訳)$")
_CREDIT = re.compile(r"^(?:入力|校正)：.*\S", re.MULTILINE)
_FIRST_PRINTED = re.compile(r"初出：「([^」\s]{1,40})[^」]{0,40}」[^\n]{0,80}\s+(\d{4})（[^）]{2,8}）年(\d{1,2}月)?")


def _rare_character(note: re.Match[str]) -> str:
    """The character that a note names by its JIS X 0213 or Unicode position."""
    try:
        if place := re.search(r"([12])-(\d{1,2})-(\d{1,2})", note[1]):
            plane = b"\x8f" if place[1] == "2" else b""
            return (plane + bytes(0xA0 + int(number) for number in place.groups()[1:])).decode("euc_jis_2004")
        if point := re.search(r"U\+([0-9A-Fa-f]{4,5})", note[1]):
            return chr(int(point[1], 16)).encode().decode()
    except ValueError:
        pass
    return "※"


def _head_and_lines(body: str) -> tuple[list[str], list[str]]:
    if legend := _LEGEND.search(body[:10_000]):
        return body[: legend.start()].split("\n"), body[legend.end() :].split("\n")
    return title_block(body.split("\n"))


def _first_edition(author: str | None, translators: Sequence[str], colophon: str) -> tuple[Release, ...]:
    first = _FIRST_PRINTED.search(colophon)
    paper, year, month = first.groups() if first else (None, None, None)
    rows = {"作者": author, "翻訳": "、".join(translators), "初出": paper and f"「{paper}」"}
    rows["発表"] = year and f"{year}年{month or ''}"
    credits = tuple(Credit(role=role, value=value) for role, value in rows.items() if value)
    return (Release(year=int(year) if year else None, credits=credits),) if credits else ()


def read_aozora(text: str, source: Source, head: Sequence[str] = ()) -> Document:
    """`head` is the title and the author, where `text` does not open with them."""
    colophon = _COLOPHON.search(text)
    body, credits = (text[: colophon.start()], _CREDIT.findall(text, colophon.start())) if colophon else (text, [])
    heard: Counter[tuple[str, str]] = Counter()

    def unruby(ruby: re.Match[str]) -> str:
        base = ruby[1] or ruby[2] or ""
        # Inside a longer word, one character's ruby is not how that character is read alone: お母《かあ》さん.
        if len(base) > 1 or ruby.string.startswith(tuple("はがをのにとへ"), ruby.end()):
            heard[base, ruby[3]] += 1
        return base

    def clean(line: str) -> str:
        return _RUBY.sub(unruby, _NOTE.sub("", _RARE_CHARACTER.sub(_rare_character, line))).strip()

    head, lines = (head, body.split("\n")) if head else _head_and_lines(body)
    head = [line for line in map(clean, head) if line]

    chapters: list[tuple[list[str], list[str]]] = [([], [])]
    headings: dict[int, str] = {}
    for line in lines:
        heading, plain = _HEADING.search(line), clean(line)
        if plain and (heading or is_chapter(plain)):
            level = "大中小".index(heading[1]) if heading else 3
            headings = {outer: name for outer, name in headings.items() if outer < level} | {level: plain}
            chapters.append((list(headings.values()), []))
        elif plain:
            chapters[-1][1].append(plain)

    outer = outer_headings(path for path, paragraphs in chapters if paragraphs)
    licence = " ".join(["青空文庫", *credits]) if credits else None
    translators = [_TRANSLATOR.sub("", line) for line in head[2:] if _TRANSLATOR.search(line)]
    author = next((line for line in reversed(head[1 : len(head) - len(translators)]) if not line.isascii()), None)
    about = {"title": head[0] if head else source.title, "author": author, "licence": licence}
    return Document(
        source.model_copy(update=about),
        tuple(story_section(path, paragraphs, outer) for path, paragraphs in chapters if paragraphs),
        readings={base: kana for (base, kana), _ in reversed(heard.most_common()) if base},
        real_people=tuple(translators),
        releases=_first_edition(author, translators, text[colophon.start() :] if colophon else ""),
        keeps_paragraphs=False,
    )
