"""The episode that a viewer names by its number: 「3話」, 「第三話」, 「2期の1話」, 「最終回」."""

import re
from itertools import pairwise
from typing import NamedTuple

from sonna.japanese.numerals import NUMERAL, value_of
from sonna.search.cues import fold
from sonna.works.work import Part, Work

# 全12話, あと2話 and 3話分 are amounts.
_EPISODE = re.compile(
    rf"(?<![全計約0-9一二三四五六七八九十百])(?<!あと)(?<!残り)第?\s?({NUMERAL})\s?話(?![分しすせそ題]|完結|ずつ|構成)目?"
    rf"|(?i:第({NUMERAL})回(?![一-龥ァ-ヶ])|(?<![a-z])(?:エピソード|episode|ep\.?|#)\s?({NUMERAL}))|(初回)|最終[話回]"
)
_SEASON = re.compile(rf"第?({NUMERAL})\s?(?:期|シーズン)|(?i:(?:シーズン|season)\s?({NUMERAL}))")


class Named(NamedTuple):
    words: str
    """The words that name it, which say nothing of what happens in it."""
    part: Part | None
    """The episode, or the arc whose range holds it. None where the work has no such episode."""


def _number(found: re.Match[str]) -> int | None:
    return next((value_of(group) if group != "初回" else 1 for group in found.groups() if group), None)


def _series(work: Work, text: str, season: re.Match[str] | None) -> list[Part]:
    """The arcs that `text` names, the longest name first."""
    arcs = [part for part in work.parts if part.kind == "arc"]
    if season:
        return [arc for arc in arcs if arc.number == _number(season)]
    said = {
        name: arc
        for arc in reversed(arcs)
        for title in (arc.title, *arc.aliases)
        if len(name := fold(title.removeprefix(work.title)).casefold()) > 1 and name in text.casefold()
    }
    return [said[max(said, key=len)]] if said else []


def _finale(work: Work, episodes: list[Part]) -> Part:
    """The last episode before the side stories, which count from 1 again and are no numbered season."""
    for last, episode in pairwise(episodes):
        arc = work.part_by_id.get(episode.within or "")
        if arc and arc.number is None and (episode.number or 0) <= (last.number or 0):
            return last
    return episodes[-1]


def named_episode(work: Work, text: str) -> Named | None:
    """None where `text`, which is folded, names no episode or the work counts none. The first series is the default."""
    if not (found := _EPISODE.search(text)):
        return None
    episodes = [part for part in work.parts if part.kind == "episode" and part.number is not None]
    ranges = [part for part in work.parts if part.episodes]
    number, season = _number(found), _SEASON.search(text)
    if not episodes and not (ranges and number):
        return None
    words = f"{season[0] if season else ''} {found[0]}"
    arcs = _series(work, text, season)
    own = [episode for episode in episodes if any(episode.within == arc.id for arc in arcs)]
    if season and not own and _number(season) != 1:
        return Named(words, None)
    if number is None:
        return Named(words, own[-1] if own else _finale(work, episodes))
    counted = [episode for episode in own or episodes if episode.number == number]
    # A season that goes on counting is still spoken of from its own first episode.
    counted += own[number - 1 : number] if number else []
    counted += [arc for arc in ranges if arc.episodes and arc.episodes[0] <= number <= arc.episodes[1]]
    return Named(words, next(iter(counted), None))
