"""Reads a work's article on a wiki, with the further pages that hold its characters and episodes.

Wikimedia allows some clients only ten requests a minute, so each round of links is asked for at once.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from sonna.errors import Mistake, NotFound
from sonna.runtime.clock import offload
from sonna.works.importers.document import Document, Progress, Section, Step, Unread
from sonna.works.importers.entities import entry_name
from sonna.works.importers.formats.wikitext import read_wikitext
from sonna.works.importers.words import PATTERNS
from sonna.works.wiki.client import Page, Wiki
from sonna.works.work import Source

MAX_LISTS = 12
"""Further pages that list characters or episodes."""
MAX_CHARACTER_PAGES = 50
MAX_EPISODE_PAGES = 200
_MAX_CANDIDATES = 12


def _unqualified(title: str) -> str:
    return re.sub(r" \([^()]+\)$", "", title)


def _usual_lists(title: str) -> list[str]:
    return [f"{_unqualified(title)}の登場人物", f"{_unqualified(title)}のエピソード一覧"]


async def _article(wiki: Wiki, title: str) -> Page:
    page = await wiki.page(title)
    if page is None:
        similar = await wiki.search(title)
        mend = f"try one of {', '.join(similar)}" if similar else "check its spelling, or give a file"
        raise NotFound(
            f"the wiki at {wiki.host} has no page {title[:100]!r}: {mend}", choices=similar, code="no_article"
        )
    if page.ambiguous:
        candidates = page.candidates()[:_MAX_CANDIDATES]
        listed = ", ".join(candidates) or "the pages that it lists"
        raise Mistake(
            f"{page.title!r} is ambiguous: choose one of {listed}", choices=candidates, code="ambiguous_title"
        )
    return page


def _read(page: Page) -> Document:
    source = Source(id="", title=page.title, url=page.url, revision=page.revision, licence=page.licence)
    return read_wikitext(page.wikitext, source)


def _as_list(page: Page) -> Document:
    """The anime's own page retells the story, so only its episodes, credits and background are taken."""
    document = _read(page)
    if PATTERNS["anime_page"].search(page.title):
        return replace(document, sections=tuple(s for s in document.sections if s.role == "episode"), remarks=())
    return document


async def _lists(wiki: Wiki, article: Document) -> tuple[list[Document], list[str]]:
    """The pages that list characters and episodes, and the titles of those past the limit."""
    documents: list[Document] = []
    asked = {article.source.title}
    read = set(asked)
    waiting = [*article.further_pages, *_usual_lists(article.source.title)]
    while (wanted := [title for title in dict.fromkeys(waiting) if title not in asked]) and len(asked) <= MAX_LISTS:
        wanted = wanted[: MAX_LISTS + 1 - len(asked)]
        asked.update(wanted)
        pages = [page for page in await wiki.pages(wanted) if not page.ambiguous and page.title not in read]
        for page in sorted(pages, key=lambda page: min(map(wanted.index, page.asked_as), default=0)):
            read.add(page.title)
            documents.append(await offload(_as_list, page))
            waiting += documents[-1].further_pages
    return documents, wanted


def _linked(documents: Sequence[Document]) -> tuple[dict[str, Section | None], dict[str, Section]]:
    """The pages of characters and of episodes, each with the section that links to it.

    Where no source lists the characters, any page that the plot links to may be one's.
    """
    characters: dict[str, Section | None] = {}
    episodes: dict[str, Section] = {}
    for document in documents:
        links = {"".join(shown.split()): title for shown, title in document.links.items() if title}
        for section in document.sections:
            if section.kind == "person" and (title := links.get("".join(entry_name(section.title).split()))):
                characters.setdefault(title, section)
            elif section.role == "episode" and (title := links.get("".join(section.within[-1].title.split()))):
                episodes.setdefault(title, section)
    if not any(section.kind == "person" for document in documents for section in document.sections):
        plot = "".join(text for s in documents[0].sections if s.role == "plot" for text in s.paragraphs)
        characters |= {title: None for shown, title in documents[0].links.items() if title and shown in plot}
    return characters, episodes


def _own_page(page: Page, work: str, character: Section | None, episode: Section | None) -> Document | None:
    """What a character's or an episode's page adds. A link may also lead to a god or a song of the same name."""
    says_so = (episode or character) and re.search("本作|第.{1,4}話", page.wikitext[:2000])
    if page.ambiguous or not (work in page.wikitext or says_so):
        return None
    # Its credits are one episode's, and would pass for the work's.
    document = replace(_read(page), releases=(), background=())
    if episode:
        plot = [s for s in document.sections if s.role == "plot"] or [s for s in document.sections if s.role == "note"][
            1:
        ]
        summary = tuple(text for section in plot for text in section.paragraphs)
        return replace(document, sections=(replace(episode, paragraphs=summary),), remarks=()) if summary else None
    profile = document.sections[0] if document.is_profile else None
    if profile is None:
        return None
    return replace(document, sections=(replace(profile, title=character.title) if character else profile,), remarks=())


async def fetch(wiki: Wiki, title: str, progress: Progress) -> list[Document]:
    """The article first. A further page that is linked but was never written is passed over."""
    wiki.on_wait = lambda seconds: progress(
        Step(stage="waiting", text=f"{wiki.host} asks for a wait of {seconds:.0f} s")
    )
    article = await offload(_read, await _article(wiki, title))
    progress(Step(stage="fetched", text=f"Fetched {article.source.title} from {wiki.host}"))
    lists, left = await _lists(wiki, article)
    characters, episodes = _linked([article, *lists])
    wanted = [*list(characters)[:MAX_CHARACTER_PAGES], *list(episodes)[:MAX_EPISODE_PAGES]]
    left += [*list(characters)[MAX_CHARACTER_PAGES:], *list(episodes)[MAX_EPISODE_PAGES:]]
    read = {document.source.title for document in (article, *lists)}
    order = {title: at for at, title in enumerate(wanted)}
    pages = [page for page in await wiki.pages([t for t in wanted if t not in read]) if page.asked_as]
    further = lists
    for page in sorted(pages, key=lambda page: order[page.asked_as[0]]):
        link, work = page.asked_as[0], _unqualified(article.source.title)
        own = (
            None
            if page.title in read
            else await offload(_own_page, page, work, characters.get(link), episodes.get(link))
        )
        further += [own] if own else []
    further = [document for document in further if document.sections or document.releases]
    if further:
        progress(Step(stage="fetched", text=f"Fetched {len(further)} further pages from {wiki.host}"))
    unread = (Unread(kind="page", title=title, reason="not_fetched") for title in left)
    return [replace(article, unread=(*article.unread, *unread)), *further]
