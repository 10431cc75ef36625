"""MediaWiki's action API. Requests go one at a time, and every failure is a `Mistake` that names its cause."""

import asyncio
import html
import re
import time
from asyncio import sleep
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from types import TracebackType
from typing import Self
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

import httpx2
from pydantic import BaseModel, Field, ValidationError

from sonna.errors import Mistake, NotFound, TooLarge, Unavailable
from sonna.runtime.clock import network_io
from sonna.settings import load
from sonna.works.wiki.settings import WikiSettings

MAX_ANSWER_BYTES = 16 * 1024 * 1024
ATTEMPTS = 5
MAX_WAIT_S = 120
"""Wikimedia counts requests by the minute, and names waits of up to one."""
_MAX_TITLES = 50
_MAX_TITLES_BYTES = 6000
"""Encoded, so that an address stays under the 8 KiB that servers take."""
_MAX_CONTINUATIONS = 10
_ILLEGAL_IN_TITLES = re.compile(r"[|\[\]{}<>\x00-\x1f\ud800-\udfff]")
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(aimai|曖昧さ回避|人名の曖昧さ回避|disambig\w*)\s*[|}]|__DISAMBIG__", re.IGNORECASE
)
_PAGE = {
    "prop": "revisions|categories|pageprops|info",
    "rvprop": "ids|content",
    "rvslots": "main",
    "cllimit": "max",
    "inprop": "url",
    "redirects": "1",
    "meta": "siteinfo",
    "siprop": "rightsinfo",
}


class NotAWiki(Mistake):
    """The address answers, but not as MediaWiki's API does."""


class _Slot(BaseModel):
    content: str = ""


class _Revision(_Slot):
    revid: int | None = None
    slots: dict[str, _Slot] = {}


class _Titled(BaseModel):
    title: str


class _Page(_Titled):
    fullurl: str | None = None
    revisions: list[_Revision] = []
    categories: list[_Titled] = []
    pageprops: dict[str, object] = {}


class _Rights(BaseModel):
    text: str | None = None


class _Renamed(BaseModel):
    asked: str = Field(alias="from")
    to: str


class _Query(BaseModel):
    normalized: list[_Renamed] = []
    redirects: list[_Renamed] = []
    pages: list[_Page] = []
    search: list[_Titled] = []
    rightsinfo: _Rights = _Rights()


class _Error(BaseModel):
    code: str


class _Answer(BaseModel, extra="allow"):
    query: _Query = _Query()
    error: _Error | None = None


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    wikitext: str
    url: str | None
    revision: str | None
    categories: tuple[str, ...]
    ambiguous: bool
    licence: str | None = None
    asked_as: tuple[str, ...] = ()
    """The titles that were asked for and lead here."""

    def candidates(self) -> list[str]:
        """The pages that a disambiguation page lists."""
        listed = re.findall(r"^[*#;][^\[\n]{0,80}\[\[([^\]|#\n]{1,200})", self.wikitext, re.MULTILINE)
        return list(dict.fromkeys(title.strip() for title in listed))


def _batches(titles: Sequence[str]) -> list[str]:
    batches: list[list[str]] = []
    for title in titles:
        if (
            not batches
            or len(batches[-1]) == _MAX_TITLES
            or len(quote("|".join([*batches[-1], title]))) > _MAX_TITLES_BYTES
        ):
            batches.append([])
        batches[-1].append(title)
    return ["|".join(batch) for batch in batches]


def _wait_s(response: httpx2.Response, failures: int) -> float:
    """The wait that the wiki names, in seconds or as a date. Where it names none, each is twice the last."""
    named = response.headers.get("Retry-After", "")
    if named.isdecimal():
        return float(named)
    try:
        return max(parsedate_to_datetime(named).timestamp() - time.time(), 0)
    except ValueError:
        return (5.0 if response.status_code == 429 else 0.5) * 2.0**failures


class Wiki:
    """Use it in `async with`. A wiki that is busy or lagging is asked `attempts` times, after the wait it names."""

    def __init__(self, api: str, settings: WikiSettings | None = None, attempts: int = ATTEMPTS) -> None:
        settings = settings or load(WikiSettings)
        self.api = api
        self.on_wait: Callable[[float], None] | None = None
        """Told of each wait, in seconds, before it begins."""
        self._timeout_s = settings.wiki_timeout_s
        self._attempts = attempts
        self._has_contact = settings.wiki_contact is not None
        agent = f"Sonna/{version('sonna')} ({settings.wiki_contact or 'self-hosted story importer'}) httpx2"
        self._http = httpx2.AsyncClient(headers={"User-Agent": agent}, follow_redirects=True, timeout=None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        await self._http.aclose()

    @property
    def host(self) -> str:
        """Names the wiki in messages, without any password in its address."""
        return urlsplit(self.api).netloc.rpartition("@")[2]

    async def pages(self, titles: Sequence[str]) -> list[Page]:
        """Those of `titles` that exist, after redirects, in the wiki's order. One request asks for up to 50."""
        legal = [title for title in dict.fromkeys(titles) if title.strip() and not _ILLEGAL_IN_TITLES.search(title)]
        queries = [query for batch in _batches(legal) for query in await self._query(_PAGE | {"titles": batch})]
        pieces: dict[str, list[_Page]] = {}
        for piece in (page for query in queries for page in query.pages):
            pieces.setdefault(piece.title, []).append(piece)
        normal = {one.asked: one.to for query in queries for one in query.normalized}
        onward = {one.asked: one.to for query in queries for one in query.redirects}
        targets = {title: onward.get(normal.get(title, title), normal.get(title, title)) for title in legal}
        licence = next((query.rightsinfo.text for query in queries if query.rightsinfo.text), None)
        found = []
        for title, own in pieces.items():
            if not (page := next((piece for piece in own if piece.revisions), None)):
                continue
            revision = page.revisions[0]
            text = revision.slots.get("main", revision).content
            categories = tuple(category.title.partition(":")[2] for piece in own for category in piece.categories)
            ambiguous = any("disambiguation" in piece.pageprops for piece in own) or "曖昧さ回避" in categories
            ambiguous = ambiguous or bool(_DISAMBIGUATION.search(text))
            revid = str(revision.revid) if revision.revid else None
            asked_as = tuple(asked for asked, target in targets.items() if title in (target, onward.get(target)))
            found.append(Page(title, text, page.fullurl, revid, categories, ambiguous, licence, asked_as))
        return found

    async def page(self, title: str) -> Page | None:
        return next(iter(await self.pages([title])), None)

    async def search(self, words: str, limit: int = 5) -> list[str]:
        """The titles of the pages whose text has `words`, best first. They are never read as search operators."""
        phrase = " ".join(re.sub(r'["\\\ud800-\udfff]', " ", words[:100]).split())
        if not phrase:
            return []
        asked = {"list": "search", "srsearch": f'"{phrase}"', "srwhat": "text", "srlimit": str(limit), "srprop": ""}
        return [hit.title for hit in (await self._ask(asked)).query.search]

    async def licence(self) -> str | None:
        return (await self._ask({"meta": "siteinfo", "siprop": "rightsinfo"})).query.rightsinfo.text or None

    async def locate(self, page_url: str) -> str:
        """Points this client at the wiki that serves `page_url`, and gives that page's title."""
        parts = urlsplit(page_url)
        path = re.match(r"(.*?)/(?:wiki(?!/index\.php)|index\.php)(?:/(.*)|$)", parts.path)
        title = parse_qs(parts.query).get("title", [unquote(path[2] or "" if path else parts.path[1:])])[0]
        if not title.strip():
            raise Mistake(
                f"the URL names no page of {self.host}: give the address of the work's article", code="not_an_article"
            )
        root = f"{parts.scheme}://{parts.netloc}{path[1] if path else ''}"
        for folder in ("", "/w") if "index.php" in parts.path else ("/w", ""):
            self.api = f"{root}{folder}/api.php"
            try:
                await self.licence()
            except NotAWiki:
                continue
            return title.replace("_", " ")
        _, body = await self._get(page_url, None)
        if not (link := re.search(rb'<link rel="EditURI"[^>]{0,200}href="([^"?]{1,500})', body)):
            raise NotAWiki(
                f"{self.host} is not a MediaWiki: save the page's text as a file, and add that", code="not_a_wiki"
            )
        self.api = urljoin(page_url, html.unescape(link[1].decode(errors="replace")))
        return title.replace("_", " ")

    async def _query(self, parameters: dict[str, str]) -> list[_Query]:
        queries: list[_Query] = []
        onward: dict[str, str] = {}
        for _ in range(_MAX_CONTINUATIONS):
            answer = await self._ask(parameters | onward)
            queries.append(answer.query)
            onward = (answer.model_extra or {}).get("continue") or {}
            if not onward:
                break
        return queries

    async def _ask(self, parameters: dict[str, str]) -> _Answer:
        parameters = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"} | parameters
        for failures in range(self._attempts):
            response, body = await self._get(self.api, parameters)
            if response.status_code == 429 or response.is_server_error:
                trouble = f"is {'failing' if response.is_server_error else 'busy'} (HTTP {response.status_code})"
            else:
                answer = self._parse(response, body)
                if answer.error is None:
                    return answer
                if answer.error.code not in ("maxlag", "ratelimited"):
                    raise Mistake(
                        f"the wiki at {self.host} refused ({answer.error.code[:60]}): add its text as a file",
                        code="wiki_refused",
                    )
                trouble = f"is lagging or busy ({answer.error.code})"
            wait_s = _wait_s(response, failures)
            if wait_s > MAX_WAIT_S:
                raise Unavailable(
                    f"the wiki at {self.host} {trouble}, and asks for a wait of {wait_s:.0f} s: try again then",
                    code="wiki_busy",
                    about=round(wait_s),
                )
            if failures + 1 < self._attempts:
                if self.on_wait:
                    self.on_wait(wait_s)
                await sleep(wait_s)
        limited = response.status_code == 429 and not self._has_contact
        mend = "set SONNA_WIKI_CONTACT, or try again later" if limited else "try again later"
        raise Unavailable(f"the wiki at {self.host} {trouble}: {mend}", code="wiki_down")

    def _parse(self, response: httpx2.Response, body: bytes) -> _Answer:
        try:
            answer = _Answer.model_validate_json(body)
        except ValidationError:
            answer = _Answer()
        if not {"query", "error", "batchcomplete"} & answer.model_fields_set:
            raise NotAWiki(
                f"{self.host} did not answer as a MediaWiki does (HTTP {response.status_code}):"
                " check that SONNA_WIKI_URL ends in the wiki's api.php",
                code="not_a_wiki",
            )
        return answer

    async def _get(self, url: str, parameters: dict[str, str] | None) -> tuple[httpx2.Response, bytes]:
        body = bytearray()
        try:
            with network_io():
                async with (
                    asyncio.timeout(self._timeout_s),
                    self._http.stream("GET", url, params=parameters) as response,
                ):
                    async for chunk in response.aiter_bytes():
                        body += chunk
                        if len(body) > MAX_ANSWER_BYTES:
                            raise TooLarge(
                                f"{self.host} sent over {MAX_ANSWER_BYTES:,} bytes: choose a smaller page",
                                code="article_too_large",
                            )
        except TimeoutError:
            raise Unavailable(
                f"the wiki at {self.host} did not answer within {self._timeout_s:g} s:"
                " try again later, or raise SONNA_WIKI_TIMEOUT_S",
                code="wiki_down",
            ) from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise Unavailable(
                f"the wiki at {self.host} cannot be reached ({type(error).__name__}):"
                " check the address and the network, or add a file",
                code="wiki_down",
            ) from None
        return response, bytes(body)


def configured(attempts: int = ATTEMPTS) -> Wiki:
    """The wiki of `SONNA_WIKI_URL`."""
    settings = load(WikiSettings)
    if settings.wiki_url == "off":
        raise NotFound("SONNA_WIKI_URL is off, so no title can be looked up: set it, or give a file", code="wiki_off")
    return Wiki(settings.wiki_url, settings, attempts)
