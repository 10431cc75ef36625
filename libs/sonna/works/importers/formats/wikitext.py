"""A MediaWiki page, as wikitext or as a plain extract, which is wikitext with only its headings left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonna.errors import Mistake, TooLarge
from sonna.works.importers.document import Document, Section
from sonna.works.importers.formats.article import in_story, read_article
from sonna.works.importers.formats.blocks import Part, path_role
from sonna.works.importers.formats.markup import Markup
from sonna.works.importers.kana import KANA, katakana
from sonna.works.importers.words import PATTERNS
from sonna.works.work import Source

MAX_CHARS = 2_000_000
"""MediaWiki itself stores no page over 2 MiB."""

_HEADING = re.compile(r"^(={1,6})([^=\n][^\n]{0,400}?)={1,6}[ \t　]*$", re.MULTILINE)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<ref\b[^<>]{0,300}/>|<ref\b(?:(?!<ref\b).)*?</ref>", re.DOTALL | re.IGNORECASE)
_REDIRECT = re.compile(r"\s*[#＃](?:REDIRECT|転送|リダイレクト)\s*\[\[([^\]\n]{1,255})", re.IGNORECASE)
_OPENING = re.compile(r"(?:『([^』]{1,80})』|([^。、（(『]{1,40}?))\s*(?:[（(]([^。]{1,120}?)[)）])?\s*[とで]?は、")
_SHORT_TITLE = re.compile(r"(?:略称|通称)は((?:[、・や]?[「『][^」』]{2,20}[」』])+)")
_A_CHARACTER = re.compile(
    "(登場人物|キャラクター|架空の(人物|少年|少女|.{1,6}人)|主人公|ヒロイン)(の一人|の1人)?(である|です)?$|に登場する[^、]{0,12}(少年|少女|人物?|生)(である|です)?$"
)
_FILMED = re.compile("アニメ|映画(?!化)|ドラマ(?!化)")
_QUALIFIER = re.compile(r" \([^()]+\)$")


def _chapters(text: str, markup: Markup) -> Iterator[tuple[tuple[str, ...], str]]:
    pieces = _HEADING.split(text)
    yield (), pieces[0]
    open_headings: dict[int, str] = {}
    for marks, heading, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        open_headings = {level: name for level, name in open_headings.items() if level < len(marks)}
        open_headings[len(marks)] = markup.plain(heading)
        yield tuple(open_headings.values()), body


def _within(page: str, path: tuple[str, ...]) -> tuple[str, ...]:
    """On a page of characters or of episodes, the page's title is the outermost heading."""
    if PATTERNS["cast_page"].search(page) and path_role(path) in (None, "groups", "places", "things", "adaptation"):
        return ("登場人物", *path)
    if PATTERNS["episode_page"].search(page) and path_role(path) != "outside":
        return ("各話リスト", *path)
    return path


def _read(markup: Markup, path: tuple[str, ...], body: str) -> Part:
    try:
        return markup.read(body, Part(path))
    except Mistake:
        # Broken markup among the discs and the footnotes is no reason to refuse the story.
        if path_role(path) != "outside":
            raise
        return Part(path)


def _as_profile(name: str, parts: Sequence[Part]) -> Section:
    """A wiki may give a character a page of its own, all of whose story text is that character's profile."""
    told = [part for part in parts if path_role(part.path) not in ("outside", "adaptation", "performers")]
    lines = (line for part in told for line in part.lines if "。" in line)
    return Section("entry", name, in_story(list(lines), "production"), "person")


def read_wikitext(text: str, source: Source, *, titled: bool = True) -> Document:
    """`titled` says that the source's title is the page's own. Otherwise the opening sentence gives it, if it can."""
    if len(text) > MAX_CHARS:
        raise TooLarge(
            f"{source.title} is longer than a wiki page can be ({MAX_CHARS:,} characters): split it",
            code="file_too_large",
            about=source.title,
        )
    if redirect := _REDIRECT.match(text):
        raise Mistake(
            f"{source.title} only redirects to {redirect[1]}: add that page instead",
            code="redirect_only",
            about=redirect[1],
        )
    page = _QUALIFIER.sub("", source.title)
    markup = Markup(page)
    (_, head), *chapters = _chapters(_HIDDEN.sub("", text).translate({0: None, 1: None, 2: None}), markup)
    lead = markup.read(head, Part(()))
    opening = next((found for line in lead.lines[:3] if (found := _OPENING.match(line))), None)
    name = (opening[1] or opening[2]).strip() if opening else ""
    if not titled and opening and (opening[1] or name in markup.marked):
        source, page = source.model_copy(update={"title": name}), name

    parts = [lead, *(_read(markup, _within(page, path), body) for path, body in chapters)]
    document = read_article(parts, source)
    sections = document.sections
    about = opening.string if opening else ""
    is_profile = bool(_A_CHARACTER.search(about.partition("。")[0])) and not PATTERNS["cast_page"].search(page)
    if is_profile:
        sections = (_as_profile(f"{name}（{opening[3]}）" if opening and opening[3] else name, parts),)
    glosses = [gloss.strip() for gloss in re.split("[、,]", opening[3] or "")] if opening and name == page else []
    short = re.findall("[「『](.+?)[」』]", "".join(_SHORT_TITLE.findall("".join(lead.lines))))
    told = [part for part in parts if path_role(part.path) != "outside"]
    filmed = _FILMED.search(about + "".join(heading for part in told for heading in part.path))
    return replace(
        document,
        sections=sections,
        aliases=(*(gloss for gloss in glosses if re.fullmatch(r"[A-Za-z][ -9A-~]+", gloss)), *short),
        reading=next((katakana(gloss) for gloss in glosses if KANA.fullmatch(gloss)), None),
        medium="screen" if filmed else document.medium,
        volumes=markup.volumes or None,
        readings=markup.readings,
        marked=frozenset(markup.marked),
        is_profile=is_profile,
        releases=() if is_profile else document.releases,
        links=markup.links,
        further_pages=tuple(markup.further_pages),
    )
