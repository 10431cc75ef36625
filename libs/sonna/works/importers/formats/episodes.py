"""An article's episodes as sections, each in its season or series."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonna.japanese.numerals import NUMERAL, value_of
from sonna.works.importers.document import Division, Section
from sonna.works.importers.formats.blocks import BRACKETS, Episode, Part, heading_role
from sonna.works.importers.words import PATTERNS

_COUNTED = re.compile(
    rf"(?:第|#|[A-Za-z]{{1,10}}[.:\-# ]{{0,2}}|[^\d\s年月]{{1,4}}?[.:の ]?)??"
    rf"\s?({NUMERAL})\s?[^\d\s年月日/.,:]{{0,3}}\.?"
)
_HEADED = re.compile(
    rf"((?:第\s?(?:{NUMERAL})\s?[話回夜幕]|(?:{NUMERAL})話|最終[話回])|(?i:#|＃|episode\.? ?|ep\.? ?)\d{{1,4}})"
    r"(?:[\s：:.．、\-–—]+|(?=[「『（(])|$)(.{0,200})"
)
_SEASON = re.compile(
    rf"({NUMERAL})\s?(?:期|シーズン|シリーズ|部)|(?i:(?:シーズン|season) ?(\d+)|(\d+)(?:st|nd|rd|th) season)"
)
_RANGE = re.compile(r"[（(]\s?第?(\d+)話?\s?[-–~〜～]\s?第?(\d+)話\s?[)）]")


def episode_number(cell: str) -> int | None:
    """The number in 「第三話」, 「#03」, 「Stage.3」 or 「3」. A date has none."""
    counted = _COUNTED.fullmatch(unicodedata.normalize("NFKC", BRACKETS.sub("", cell[:40])).strip().partition("\n")[0])
    return value_of(counted[1]) if counted else None


def headed_episode(line: str) -> Episode | None:
    """The episode that a heading or a line such as 「第3話「題名」：あらすじ。」 opens."""
    if not (headed := _HEADED.fullmatch(line[:200].strip())):
        return None
    rest = line.strip()[headed.start(2) :]
    if parted := re.fullmatch(r"([「『].*?[」』])(?:[\s：:\-–—…]+(.*)|[（(].*|)|([^。：]*)(?:：|\s[-–—]\s)(.*)", rest):
        title, summary = parted[1] or parted[3], parted[2] or parted[4]
    elif rest.startswith(("「", "『")) and "。" in rest:
        return None
    else:
        title, summary = ("", rest) if "。" in rest else (rest, "")
    return Episode("", headed[1], title, [summary] if summary else [])


def arc(title: str) -> Division:
    """An arc or a season, with the number and the range of episodes that its title gives."""
    span = _RANGE.search(title)
    title = " ".join(_RANGE.sub("", title).split()) or title
    season = _SEASON.search(unicodedata.normalize("NFKC", title))
    number = value_of(next(filter(None, season.groups()))) if season else None
    return Division("arc", title, number, episodes=(int(span[1]), int(span[2])) if span else None)


def _series(path: Sequence[str]) -> str:
    """What the headings call a list of episodes: the nearest that says more than that it is such a list."""
    for heading in reversed(path):
        if heading_role(heading) in (None, "adaptation") and not headed_episode(heading):
            return heading
    return next((found[0][1:-1] for heading in reversed(path) if (found := BRACKETS.search(heading))), "")


def _runs(part: Part) -> Iterator[list[Episode]]:
    """A list's episodes, parted where it names another series or counts from 1 again."""
    run: list[Episode] = []
    counted = False
    for episode in part.episodes:
        number = episode_number(episode.number)
        again = number == 1 and counted and episode.number != run[-1].number
        if run and not again and PATTERNS["half_season"].fullmatch(episode.series):
            episode = replace(episode, series=run[-1].series)
        if run and (episode.series != run[-1].series or again):
            yield run
            run, counted = [], False
        run.append(episode)
        counted = counted or bool(number)
    yield from filter(None, [run])


def _section(episode: Episode, holder: Division | None, number: int | None, *, aside: bool) -> Section:
    shown = " ".join(episode.number.split()).strip("-－— ")
    shown = f"第{number}話" if number is not None and "話" not in shown else shown
    title = " ".join(episode.title.split())
    title = title[1:-1] if re.fullmatch("[「『][^「『]*[」』]", title) else title
    name = f"{shown}「{title}」" if title else shown
    own = Division("episode", title or shown, number)
    return Section(
        "episode",
        f"{holder.title} {name}" if holder else name,
        tuple(line.strip() for text in episode.summary for line in text.split("\n") if line.strip()),
        label=name,
        aside=aside,
        within=(holder, own) if holder else (own,),
    )


def _is_aside(part: Part, run: Sequence[Episode]) -> bool:
    return any(PATTERNS["side_story"].search(name) for name in (*part.path, run[0].series))


def episode_sections(parts: Sequence[Part], title: str) -> list[Section]:
    """The main series first, season by season, and then the side stories."""
    runs = [(part, run) for part in parts for run in _runs(part)]
    runs.sort(key=lambda found: _is_aside(*found))
    sections: list[Section] = []
    used: Counter[str] = Counter()
    seasons = 0
    several = (
        sum(any(episode_number(one.number) == 1 for one in run) for part, run in runs if not _is_aside(part, run)) > 1
    )
    for part, run in runs:
        aside = _is_aside(part, run)
        name = run[0].series or _series(part.path)
        numbers = [episode_number(episode.number) for episode in run]
        if not any(episode.number for episode in run):
            numbers = list(range(1, len(run) + 1))
        holder = arc(name) if name and (len(runs) > 1 or arc(name).number or aside) else None
        restarts = not aside and 1 in numbers
        seasons = (holder and holder.number) or seasons + restarts
        if restarts and several and not (holder and holder.number):
            season = f"第{seasons}期"
            own = (
                name
                if name not in ("", title) and not used[name] and not PATTERNS["medium"].fullmatch(name)
                else season
            )
            holder = Division("arc", own, seasons, (season,) if own != season else ())
        used[name] += 1
        for episode, number in zip(run, numbers, strict=True):
            last = sections[-1].within if sections else ()
            if number is None and PATTERNS["last_episode"].match(episode.number) and last and last[-1].number:
                number = last[-1].number + 1
            sections.append(_section(episode, holder, number, aside=aside))
    return sections
