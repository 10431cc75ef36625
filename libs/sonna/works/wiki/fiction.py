"""Whether a name is a work of fiction, or a character of one."""

import re

from sonna.works.wiki.client import Page, Wiki

_WORK = re.compile(
    r"(漫画|アニメ|映画|小説|ゲーム)作品|年の(漫画|小説|映画|テレビアニメ|アニメ映画|テレビドラマ|OVA|コンピュータゲーム)$"
    r"|の(短編|長編|中編)?(小説|童話|戯曲)$|用ソフト$"
)
_WORK_INFOBOX = re.compile(r"\{\{\s*(Infobox[ _]animanga|Infobox[ _]Film|基礎情報[ _]文学作品)", re.IGNORECASE)
_REAL = re.compile(r"存命人物|\d年[生没]$|企業$|雑誌$|ジャンル|用語$")
_CAST = re.compile(r"(.+?)の(登場人物|登場キャラクター|キャラクター)(一覧)?")
_MEDIUM = re.compile("漫画|アニメ|映画|小説|ゲーム|作品|ドラマ|フィクション|架空|神話|聖書")


def work_of(page: Page) -> str | None:
    """The title of the work that `page` is about, or whose characters it is about."""
    if page.ambiguous or any(_REAL.search(category) for category in page.categories):
        return None
    if cast := _CAST.fullmatch(page.title):
        return cast[1]
    casts = [cast[1] for category in page.categories if (cast := _CAST.fullmatch(category))]
    if named := [work for work in casts if not _MEDIUM.search(work)]:
        return named[0]
    if casts or _WORK_INFOBOX.search(page.wikitext) or any(_WORK.search(category) for category in page.categories):
        return re.sub(r" \([^()]+\)$", "", page.title)
    return None


def _features(page: Page, name: str) -> bool:
    """Whether the page is titled after `name`, lists it as an entry or sets it in bold. A mention is not enough."""
    word = rf"(?<![ァ-ヶー]){re.escape(name)}(?![ァ-ヶー])"
    entry = rf"^(?:;|===)[^\n:（(]{{0,30}}{word}|'''(?:\[\[)?[^'\n。、]{{0,12}}{word}(?:\]\])?'''"
    return bool(re.search(word, page.title) or re.search(entry, page.wikitext, re.MULTILINE))


async def look_up(name: str, wiki: Wiki) -> str | None:
    """The work that `name` is, or is a character of. None for all else: real people, places, everyday words.

    It makes one to three requests and raises a `Mistake` when the wiki fails, so that a failure is not cached as a no.
    """
    page = await wiki.page(name)
    if page and not page.ambiguous:
        return work_of(page)
    titles = page.candidates()[:1] if page else await wiki.search(name, limit=3)
    # A search may find the article that mentions a character, and miss the page that lists it.
    titles += [f"{title}の登場人物" for title in titles]
    rank = {title: index for index, title in enumerate(titles)}
    hits = sorted(await wiki.pages(titles), key=lambda hit: rank.get(hit.title, 0))
    return next((work for hit in hits if _features(hit, name) and (work := work_of(hit))), None)
