"""The shapes of a claim, as the log records them."""

from typing import Literal, NamedTuple

from sonna.works.work import Frozen, Triple, Work

CONTEXT_TURNS = 2
"""How many earlier turns a line is read after, to find an omitted subject."""

Truth = Literal["true", "lie", "unconfirmed"]
Gist = Literal["plain", "remark", "narrative"]


def whole_quote(sentence: str) -> str:
    """The quote of a claim that takes up its whole sentence."""
    return sentence.rstrip("。！？!?… ")


class Declared(Triple):
    """A claim as its writer states it. Nothing in it is trusted."""

    quote: str
    """The part of the line that asserts it."""
    invented: bool = False
    note: str | None = None
    """The reveal's explanation of a lie."""
    based_on: tuple[str, ...] = ()
    """The ids of the claims that this one is built on."""
    extract: str | None = None
    """The work's sentence that the quote shortens. The verifier looks it up, and compares the two."""


class Citation(Frozen):
    text: str
    """The fact or the words of the passage that support the claim."""
    title: str
    scene: str | None = None
    """The title of the scene that holds it."""
    url: str | None = None
    revision: str | None = None
    licence: str | None = None
    retold: bool = False
    """`text` is Sonna's summary of the source, not the source's own words."""


def citation(work: Work, text: str, scene_id: str | None, source_id: str | None) -> Citation:
    scene = work.scene_by_id[scene_id].title if scene_id else None
    source = work.source_by_id.get(source_id or "") or (work.sources[0] if len(work.sources) == 1 else None)
    if source is None:
        return Citation(text=text, title=work.title, scene=scene)
    return Citation(text=text, scene=scene, **source.model_dump(exclude={"id", "author"}))


class Meaning(Frozen):
    """One thing that a claim asserts, in normalised words. Comparing two needs no dictionary."""

    subject: str
    predicate: str
    """A verb or adjective, or an attribute such as `age`, `colour` or `taste`."""
    of: tuple[str, ...] = ()
    """What tells this subject from others of its name: its owners, and who did what with it."""
    about: tuple[str, ...] = ()
    """The predicate's object."""
    given: tuple[str, ...] = ()
    """The circumstances: where, when, with whom, how."""
    value: tuple[str, ...] = ()
    """Set where there is room for one value only. It holds the wider terms too, so values agree by inclusion."""
    era: str = ""
    """Set when it holds of another time than the story's present."""
    negated: bool = False
    loose: bool = False
    """One of several (「も」), of one occasion, or only implied."""

    @property
    def key(self) -> tuple[str, str]:
        """Meanings with different keys neither contradict nor repeat each other."""
        return self.subject, self.predicate


class Claim(Triple):
    """A claim as the verifier read it."""

    id: str
    quote: str
    start: int
    end: int
    """`quote` is the line's `text[start:end]`."""
    truth: Truth
    note: str | None = None
    source: Citation | None = None
    """Set exactly when the claim is `true`."""
    based_on: tuple[str, ...] = ()
    repeats: str | None = None
    """The id of an earlier claim that says the same. The checklist and the score count them once."""
    meanings: tuple[Meaning, ...] = ()

    @property
    def keys(self) -> list[tuple[str, str]]:
        """Claims that share no key neither contradict nor repeat each other."""
        return [(self.subject, f"{self.relation} {self.object}"), *(meaning.key for meaning in self.meanings)]


class Reading(NamedTuple):
    claims: tuple[Claim, ...] = ()
    objection: str | None = None
    """What is wrong with the line whatever the ledger holds, in Japanese."""
