"""Links and anchors in the Markdown files, and the code's mentions of a page, lead somewhere."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs/README.md"
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = (title.content for opening, title in pairwise(tokens(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each link and picture that stays in the repository."""
    for token in (child for block in tokens(page) for child in block.children or ()):
        if (address := token.attrGet("href") or token.attrGet("src")) and not (url := urlsplit(address)).scheme:
            yield (page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment)


def broken_links(page):
    return [
        (path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path.resolve() / "a.md"
    page.write_text(
        "# 声で `話す`\n\n[a](#声で-話す) [b](a.md#gone)\n\n| c |\n|---|\n| ![d](gone.png) |\n", encoding="utf-8"
    )
    assert broken_links(page) == [(page, "gone"), (page.with_name("gone.png"), "")]


def test_the_index_lists_every_page():
    assert {path for path, _ in links(INDEX)} >= {page.resolve() for page in MANUAL if page != INDEX}


def test_the_code_names_only_pages_that_exist():
    sources = [ROOT / "Justfile", ROOT / "docker-compose.yml"]
    for folder in ("libs", "services", "tools", "benchmarks"):
        sources += [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".js", ".html", ".yaml")]
    named = {name for path in sources for name in re.findall(r"\bdocs/[\w./-]+\.md", path.read_text(encoding="utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
