"""What a work holds besides its story, in the shapes in which it is searched and said."""

from collections.abc import Iterator
from dataclasses import dataclass

from sonna.japanese.morphemes import morphemes
from sonna.works.work import Entity, Passage, Release, Scene, Work

AUTHOR, TITLE, FULL_NAME, READING = "作者", "タイトル", "フルネーム", "読み方"
_PREFIX, _CREDIT = "background/", "background/credit-"
_MAX_TITLES = 6
_LEAST_TITLE_CHARS = 4


@dataclass(frozen=True, slots=True)
class Listing:
    """A credit, a release's title or a character's name, as one sentence."""

    role: str
    value: str
    subject: str
    """What stands before は: 2004年の映画の監督."""
    release: Release | None = None
    character: str | None = None
    """By their canonical name, if they have one."""
    source: str | None = None

    @property
    def text(self) -> str:
        return f"{self.subject}は{self.value}だ。"


def _name(work: Work, release: Release) -> str:
    """No more than tells it from the work's other releases."""
    alike = [each for each in work.releases if each.medium == release.medium]
    if release.medium is None or release is work.releases[0] or len(alike) == 1:
        return release.medium or ""
    if release.title and (release.year is None or sum(each.year == release.year for each in alike) > 1):
        return f"{release.medium}「{release.title}」"
    return f"{release.year}年の{release.medium}" if release.year else release.medium


def _credits(work: Work) -> Iterator[Listing]:
    elsewhere = {credit.role for release in work.releases[1:] for credit in release.credits} - {AUTHOR}
    for at, release in enumerate(work.releases):
        name = _name(work, release)
        for credit in release.credits:
            character = credit.character and (work.names.resolve(credit.character) or credit.character)
            owner = name if at or credit.role in elsewhere else ""
            owner = owner.removeprefix(f"{credit.value[:5]}の")  # A date has the year itself.
            owners = [f"{owner}では、{character}" if owner else character] if character else [owner] * bool(owner)
            subject = "の".join((*owners, credit.role))
            yield Listing(credit.role, credit.value, subject, release, character, release.source)


def _titles(work: Work) -> Iterator[Listing]:
    """Each medium's titles together, and then each of them."""
    titled = [each for each in work.releases[1:] if each.medium and each.title]
    for medium in dict.fromkeys(each.medium or "" for each in titled):
        own = [each for each in titled if each.medium == medium]
        if len(own) > 1:
            named = "、".join(f"「{each.title}」" for each in own[:_MAX_TITLES]) + "など" * (len(own) > _MAX_TITLES)
            yield Listing(TITLE, named, medium, Release(medium=medium), source=own[0].source)
        for each in own:
            owner = f"{each.year}年の{medium}の" * bool(each.year)
            yield Listing(TITLE, f"「{each.title}」", owner + TITLE, each, source=each.source)


def _names(entity: Entity) -> Iterator[Listing]:
    if entity.full_name:
        yield Listing(FULL_NAME, entity.full_name, FULL_NAME, None, entity.name, entity.source)
    if entity.reading and entity.reading != entity.name:
        yield Listing(READING, entity.reading, f"{entity.name}の{READING}", None, entity.name, entity.source)


def listings(work: Work) -> list[Listing]:
    """In the order of the work's releases."""
    title = [Listing(READING, work.reading, f"題名の{READING}")] if work.reading else []
    return [*_credits(work), *_titles(work), *title, *(each for entity in work.entities for each in _names(entity))]


def background_scenes(work: Work) -> list[Scene]:
    """Their ids are none of the story's."""
    return [
        Scene(id=f"{_PREFIX}{at}", title=each.title, about=each.about, passages=each.passages)
        for at, each in enumerate(work.background)
    ]


def has_background(work: Work) -> bool:
    return bool(work.background) or any(release.credits for release in work.releases)


def is_a_credit(scene: Scene | None) -> bool:
    """Of a scene of `background_work`."""
    return scene is not None and scene.id.startswith(_CREDIT)


def is_background(work: Work) -> bool:
    return work.scenes[0].id.startswith(_PREFIX)


def titles_in(work: Work) -> list[str]:
    """Those that the background describes, other than the story's names and what is short enough to be any word."""
    titles = dict.fromkeys(each.about for each in work.background if each.about and each.about != work.title)
    return [title for title in titles if not work.names.resolve(title) and len(title) >= _LEAST_TITLE_CHARS]


def background_work(work: Work) -> Work:
    """The background and credits as a work of their own, which is searched as a story is and weighs on no other search.

    Its names are the story's, the real people's and the titles that it describes. The author goes by 作者 too.
    """
    authors = (credit.value for release in work.releases[:1] for credit in release.credits if credit.role == AUTHOR)
    author = next(authors, "").partition("、")[0]
    text = "".join(passage.text for each in work.background for passage in each.passages)
    listed = list(_credits(work))
    text += "".join(each.value for each in listed)
    entities = list(work.entities)
    for name in dict.fromkeys(name for name in (author, *work.real_people) if name and name in text):
        family = morphemes(name, "A")[0].surface
        aliases = (AUTHOR, "原作者", "著者", *[family] * (1 < len(family) < len(name))) if name == author else ()
        entities.append(Entity(name=name, kind="person", aliases=aliases))
    entities += (Entity(name=title, kind="thing") for title in titles_in(work))
    credits = (
        Scene(id=f"{_CREDIT}{at}", title=each.role, passages=(Passage(text=each.text, source=each.source),))
        for at, each in enumerate(listed)
    )
    return Work(
        id=work.id,
        title=work.title,
        aliases=work.aliases,
        medium=work.medium,
        entities=tuple(entities),
        scenes=(*background_scenes(work), *credits),
    )
