"""Which telling of the story gives positions, and in what order its sections stand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sonna.works.importers.document import Document, Section
from sonna.works.importers.moments import moments


class Placed(NamedTuple):
    document: Document
    section: Section
    positioned: bool = False


def _episodes(documents: Sequence[Document]) -> list[Placed]:
    """Each episode once, where the longest list has it, with the fullest summary that any source gives."""
    lists = [[Placed(d, section) for section in d.sections if section.role == "episode"] for d in documents]
    merged: dict[object, Placed] = {}
    for listed in sorted(lists, key=lambda own: -len(own)):
        earlier = {known.section.within[-1:]: key for key, known in reversed(merged.items())}
        for one in listed:
            key = earlier.get(one.section.within[-1:], len(merged))
            known = merged.setdefault(key, one).section
            if sum(map(len, one.section.paragraphs)) > sum(map(len, known.paragraphs)):
                merged[key] = Placed(one.document, replace(known, paragraphs=one.section.paragraphs))
    return sorted(merged.values(), key=lambda one: one.section.aside)


def _interleaved(plot: Sequence[Placed], episodes: Sequence[Placed]) -> list[Placed]:
    """A summary does not say which episode tells what, so no moment of it but the opening stands before one.

    The exception is an arc that both name: its moments follow its last episode.
    """
    ends = {one.section.within[0].title: at for at, one in enumerate(episodes) if one.section.within[1:]}
    after: dict[int, list[Placed]] = {}
    place = len(episodes)
    for one in reversed(plot[1:]):
        arcs = one.section.within
        end = ends.get(arcs[0].title, place) if arcs else place
        if end <= place and end < len(episodes) and arcs and arcs[0].title in ends:
            place = end
        after.setdefault(place, []).insert(0, one)
    holders = {title: episodes[at].section.within[0] for title, at in ends.items()}
    ordered = list(plot[:1])
    for at in range(len(episodes) + 1):
        ordered += [*episodes[at : at + 1], *after.get(at, ())]
    return [
        one._replace(section=replace(one.section, within=(holders[arcs[0].title], *arcs[1:])))
        if (arcs := one.section.within) and one.section.role == "plot" and arcs[0].title in holders
        else one
        for one in ordered
    ]


def _in_moments(found: Sequence[Placed]) -> list[Placed]:
    return [one._replace(section=moment) for one in found for moment in moments(one.section)]


def in_story_order(documents: Sequence[Document]) -> list[Placed]:
    """The sections that have a position, in that order, and then the rest.

    Two full tellings cannot share positions, since each would spoil the other. The story's own text comes first, then
    episodes that are summed up, then the plot.
    """
    own: list[Placed] = []
    earlier: set[tuple[str, tuple[str, ...]]] = set()
    for document in documents:
        new = (s for s in document.sections if s.role != "episode" and (s.title, s.paragraphs) not in earlier)
        own += [Placed(document, section) for section in new]
        earlier |= {(section.title, section.paragraphs) for section in document.sections}
    story = [one for one in own if one.section.role == "story"]
    plots = [one for one in own if one.section.role == "plot"]
    others = [one for one in own if one.section.role not in ("story", "plot")]
    episodes = _episodes(documents)
    summed_up = [bool(one.section.paragraphs) for one in episodes if not one.section.aside]
    episodes = _in_moments(episodes)
    plot = _in_moments([one for one in plots if not one.section.aside])
    asides = _in_moments([one for one in plots if one.section.aside])
    if story:
        main = [one for one in story if not one.section.aside] or story
        rest = [*(one for one in story if one.section.aside and main is not story), *plot, *asides, *episodes]
    elif 2 * sum(summed_up) > len(summed_up):
        main, rest = episodes, plot + asides
    elif plot:
        main, rest = _interleaved(plot, episodes), asides
    else:
        main, rest = _interleaved(asides, episodes), []
    return [*(one._replace(positioned=True) for one in main), *rest, *others]
