"""Changes to an installed work: its title, and further sources. All that it holds stays."""

from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from sonna.errors import Conflict, Mistake
from sonna.works.importers.assembly import additions_to
from sonna.works.importers.document import Document, Progress
from sonna.works.importers.joining import joined
from sonna.works.importers.shelving import Added
from sonna.works.library import Library
from sonna.works.work import Work

MAX_TITLE_CHARS = 200


def _amend(home: Path, work_id: str, change: Callable[[Work], Work]) -> tuple[Work, Path]:
    """It counts as the owner's edit, so that adding the first source again does not undo it."""
    library = Library(home)
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "works.lock"):
            work = change(library.get(work_id))
            return work, library.save(work)
    except OSError as error:
        raise Mistake(
            f"{work_id} cannot be written ({error.strerror}): check SONNA_HOME and its free space", code="cannot_write"
        ) from None


def rename(home: Path, work_id: str, title: str) -> Work:
    """The id stays, and so does the title in sessions that have begun."""
    title = " ".join(title.split())
    if not 0 < len(title) <= MAX_TITLE_CHARS or not title.isprintable():
        raise Mistake(
            f"a title has 1 to {MAX_TITLE_CHARS} printable characters: give another",
            code="bad_title",
            about=MAX_TITLE_CHARS,
        )

    def renamed(work: Work) -> Work:
        if not Library(home).is_added(work_id):
            raise Conflict(
                f"{work_id} ships with Sonna: only a work that you added can be renamed", code="shipped_work"
            )
        return work if title == work.title else Work(**work.model_dump() | {"title": title, "reading": None})

    return _amend(home, work_id, renamed)[0]


def _text(passages: Sequence[str]) -> str:
    return "".join("".join(passages).split())


def _is_new(document: Document, held: str) -> bool:
    """Whether any of a few of its paragraphs, or of its titles if it has none, is missing from the text `held`."""
    paragraphs = [line for section in document.sections for line in section.paragraphs or (section.title,)]
    return any(_text([line[:50]]) not in held for line in paragraphs[:: -(-len(paragraphs) // 50) or 1])


def extend(home: Path, work_id: str, documents: Sequence[Document], progress: Progress) -> Added:
    """A work that ships is copied first. A document that the work holds already is passed over."""
    before = Library(home).get(work_id)
    held = _text([passage.text for scene in before.scenes for passage in scene.passages])
    if not (new := [document for document in documents if _is_new(document, held)]):
        raise Conflict(f"{work_id} holds that text already: give another source", code="held_already")
    additions = additions_to(before, new, progress)

    def extended(work: Work) -> Work:
        # A model may have written to the work meanwhile, which does no harm.
        if work.sources != before.sources:
            raise Conflict(f"{work_id} got another source meanwhile: add this one again", code="work_changed")
        for addition in additions:
            work = joined(work, addition)
        return work

    return Added(*_amend(home, work_id, extended), is_extended=True)
