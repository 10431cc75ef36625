"""From headings and lines to a document: which parts of an article tell of the story, and what each one is."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sonna.japanese.names import Names
from sonna.works.importers.document import Document, Section, Unread
from sonna.works.importers.formats.background import background_of
from sonna.works.importers.formats.blocks import BRACKETS, KINDS, TERM, Episode, Part, entries, heading_role, path_role
from sonna.works.importers.formats.credits import (
    credited_in_lists,
    credited_in_prose,
    is_performer,
    is_told_of,
    roles,
    spellings,
    without_credits,
)
from sonna.works.importers.formats.episodes import arc, episode_sections, headed_episode
from sonna.works.importers.formats.releases import releases_of
from sonna.works.importers.passages import sentences
from sonna.works.importers.words import PATTERNS
from sonna.works.work import Source

_READING_IN_A_WORD = re.compile("(?<=[一-龥々])[（(][ぁ-んァ-ヶー]{1,12}[)）](?=[一-龥ァ-ヶ])")
"""It would hide the word from a search: 超（スーパー）戦士."""
_OUTSIDE = ("outside", "adaptation", "commentary", "performers")


def in_story(lines: Sequence[str], dropped: str = "pointer") -> tuple[str, ...]:
    """The lines without credits, and without the sentences that have the pattern `dropped`."""
    kept = []
    for line in map(without_credits, lines):
        own = sentences(line)[bool(PATTERNS["credit"].match(line)) :]
        kept.append("".join(sentence for sentence in own if not PATTERNS[dropped].search(sentence)))
    return tuple(filter(None, kept))


def _under_terms(part: Part) -> Iterator[Part]:
    """An adaptation's plot and performers often stand under terms, such as 「; あらすじ」, in place of headings."""
    if path_role(part.path) != "adaptation":
        yield part
        return
    own = replace(part, lines=[])
    for line in part.lines:
        if line.startswith(TERM):
            yield own
            own = Part((*part.path, line[1:]) if heading_role(line[1:]) in ("plot", "performers") else part.path)
        own.lines += [line] if own.path == part.path or not line.startswith(TERM) else []
    yield own


def _roles(parts: Sequence[Part]) -> list[str | None]:
    """Each part's role. Under a heading that says nothing, it is outside if most of its lines tell of our own world."""
    named = [path_role(part.path) for part in parts]
    votes: dict[tuple[str, ...], int] = {}
    for part, role in zip(parts, named, strict=True):
        if role is None and part.path and not PATTERNS["overview"].fullmatch(part.path[0]):
            lines = (line for line in part.lines if "。" in line)
            vote = sum(1 if PATTERNS["real_world"].search(line) else -1 for line in lines)
            votes[part.path[:1]] = votes.get(part.path[:1], 0) + vote
    return [
        "outside" if role is None and votes.get(part.path[:1], 0) > 0 else role
        for part, role in zip(parts, named, strict=True)
    ]


def _with_headed_episodes(part: Part) -> Part:
    """Moves to its episodes what a plot or a list tells under 「第3話 題名」, be that a heading, a term or a line."""
    staff = [line for line in part.lines if PATTERNS["staff_line"].match(line)]
    if own := headed_episode(part.path[-1]):
        own.summary += [line.lstrip(TERM) for line in part.lines if not PATTERNS["staff_line"].match(line)]
        return replace(part, path=part.path[:-1], lines=[], episodes=[own], staff=[*part.staff, *staff])
    if part.episodes:
        return part
    lines: list[str] = []
    episodes: list[Episode] = []
    series = ""
    for line, after in zip(part.lines, [*part.lines[1:], ""], strict=False):
        if own := headed_episode(line.lstrip(TERM + "・")):
            episodes.append(replace(own, series=series))
        elif "。" not in line and headed_episode(after.lstrip(TERM + "・")) and PATTERNS["series"].search(line):
            series = line.lstrip(TERM)
        elif not PATTERNS["staff_line"].match(line):
            (episodes[-1].summary if episodes else lines).append(line.lstrip(TERM))
    return replace(part, lines=lines, episodes=episodes, staff=[*part.staff, *staff]) if episodes else part


def _joined(parts: Sequence[Part]) -> list[Part]:
    """Episodes that each have a heading are one list."""
    lists: list[Part] = []
    for part in parts:
        if lists and lists[-1].path == part.path:
            lists[-1].episodes += part.episodes
        elif part.episodes:
            lists.append(Part(part.path, episodes=list(part.episodes)))
    return lists


def _plot(part: Part, listed: Sequence[Episode]) -> Iterator[Section]:
    """A story that bears a listed episode's title becomes that episode's summary."""
    aside = heading_role(part.path[0]) == "adaptation" or any(map(PATTERNS["side_story"].search, part.path))
    headings = [heading for heading in part.path if heading_role(heading) not in ("plot", "episodes")]
    for term, body in entries(part.lines, inline=False):
        told = (without_credits(line) for line in body if not PATTERNS["credit"].match(line))
        if not (paragraphs := tuple(told)):
            continue
        same = (
            one
            for one in listed
            if one.title and f" {term}".strip("」』").endswith((f" {one.title}", f"「{one.title}"))
        )
        if term and (episode := next(same, None)) and not any(episode.summary):
            episode.summary += paragraphs
        else:
            within = tuple(arc(name) for name in (*headings, term) if name)
            title = within[-1].title if within else ""
            yield Section("plot", title, paragraphs, label=title or None, aside=aside, within=within)


def _names(term: str) -> list[str]:
    """An entry may be about several people: 「太郎、花子」."""
    several = [name.strip() for name in re.split(r"[、＆&](?![^（(]*[)）])", term)]
    return several if all(0 < len(BRACKETS.sub("", name)) <= 12 for name in several) else [term]


def glossary(part: Part, role: str | None) -> Iterator[Section]:
    """The entries of a cast list or a list of terms, and its other text as notes."""
    heading = part.path[-1] if part.path else ""
    kind = KINDS.get(role)
    lines = part.lines
    found = [(term, body) for term, body in entries(lines, inline=kind is not None) if term or body]
    one_person = role == "cast" and not heading_role(heading) and not PATTERNS["cast_group"].search(heading)
    credit = bool(lines) and PATTERNS["credit"].match(lines[0].lstrip(TERM))
    listing = any(term and not PATTERNS["profile_field"].fullmatch(term) for term, _ in found[:1])
    prose = bool(lines) and not listing and not any(line.startswith(TERM) for line in lines)
    if role == "cast" and (credit or (one_person and prose)):
        own = (
            line
            for _, body in entries([TERM + heading, *(x.lstrip(TERM) for x in lines)], inline=True)
            for line in body
        )
        yield Section("entry", without_credits(heading), in_story(list(own)), "person")
        return
    for term, body in found:
        if role == "cast" and body and is_performer(body[0]):
            part.staff.append(body.pop(0))
        paragraphs = in_story(body, "pointer" if kind else "production")
        # A bare line in a setting may be a topic, such as 通貨, as well as a name.
        named = kind and (role == "cast" or "世界" not in heading or TERM + term in lines)
        if term and named and (body or (role == "cast" and not PATTERNS["cast_group"].search(term))):
            names = _names(without_credits(term)) if role == "cast" else [term]
            yield from (Section("entry", name, paragraphs, kind) for name in names)
        elif paragraphs:
            yield Section("note", term or heading or "概要", paragraphs)


def _performed(parts: Sequence[Part], sections: Sequence[Section]) -> Iterator[Section]:
    """The characters of lists of performers, where the article has no list of its own, as a film's often has not."""
    story = "\n".join(text for section in sections for text in (section.title, *section.paragraphs))
    has_list = any(section.kind == "person" for section in sections)
    for part in parts:
        for name, actors, said in roles(part, story):
            part.staff.append(actors)
            if name and not has_list and not PATTERNS["job"].search(name) and (said or is_told_of(name, story)):
                yield Section("entry", name, in_story(said), "person")


def _bare(title: str) -> str:
    return "".join(BRACKETS.sub("", title).split())


def _real_people(placed: Sequence[tuple[Part, str | None]], sections: Sequence[Section]) -> dict[str, None]:
    """The makers and performers, and whoever else is credited and has no part in the story, as one who sings may."""
    sure: list[str] = []
    others: list[str] = []
    for part, role in placed:
        sure += credited_in_lists(part)
        lines = [line.lstrip(TERM) for line in part.lines]
        if not part.path and lines:
            sure += credited_in_prose(sentences(lines[0])[0])
        if role in _OUTSIDE or (role is None and len(part.path) < 2):
            others += (name for line in lines for name in credited_in_prose(line))
    fiction = {_bare(section.title) for section in sections if section.role == "entry"}
    story = "".join(text for s in sections if s.role in ("plot", "episode") for text in s.paragraphs)
    return dict.fromkeys(
        [*sure, *(name for name in dict.fromkeys(others) if name not in fiction and name not in story)]
    )


def _remarks(parts: Sequence[Part], people: Collection[str]) -> Iterator[str]:
    real = Names({name: name for name in spellings(people)})
    for part in parts:
        for sentence in (one for line in in_story(part.lines, "production") for one in sentences(line.lstrip(TERM))):
            if sentence.endswith("。") and not PATTERNS["real_world"].search(sentence) and not real.find(sentence):
                yield sentence


def _unread(part: Part, role: str | None) -> Iterator[Unread]:
    title = " / ".join(part.path)
    if role in ("outside", "adaptation") and not part.episodes:
        if part.lines or part.has_unread_table:
            outermost = next((name for name in part.path if heading_role(name) == "outside"), part.path[0])
            yield Unread(kind="section", title=outermost, reason="outside")
    elif part.has_unread_table and part.path:
        yield Unread(kind="table", title=title, reason="unrecognised")
    elif part.has_unread_sentence:
        yield Unread(kind="section", title=title or "概要", reason="unrecognised")


def read_article(parts: Sequence[Part], source: Source) -> Document:
    """The sections that tell of the story, and apart from them the credits and what it says of the work's making."""
    parts = [
        replace(part, lines=[_READING_IN_A_WORD.sub("", x) if "。" in x else x for x in part.lines]) for part in parts
    ]
    parts = [piece for part in parts for piece in _under_terms(part)]
    placed = [
        (_with_headed_episodes(part) if part.path and role in (None, "plot", "episodes") else part, role)
        for part, role in zip(parts, _roles(parts), strict=True)
    ]
    listed = [episode for part, _ in placed for episode in part.episodes]
    sections: list[Section] = []
    for part, role in placed:
        if role == "plot" or (role == "episodes" and not part.episodes):
            sections += _plot(part, listed)
        elif role not in (*_OUTSIDE, "episodes"):
            sections += glossary(part, role)
    sections += episode_sections(_joined([part for part, _ in placed]), source.title)
    sections += _performed([part for part, role in placed if role == "performers"], sections)

    people = _real_people(placed, sections)
    background = tuple(background_of([part for part, role in placed if role in (None, *_OUTSIDE)], sections))
    return Document(
        source,
        tuple(section for section in sections if section.role != "entry" or _bare(section.title) not in people),
        medium="screen" if listed else "text",
        real_people=tuple(people),
        releases=releases_of(placed, sections),
        background=background,
        unread=tuple(dict.fromkeys(one for part, role in placed for one in _unread(part, role))),
        remarks=tuple(_remarks([part for part, role in placed if role == "commentary"], people)),
    )
