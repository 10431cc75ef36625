"""Where in a work a viewer's words point: by its parts, by a share of it, or by search. In doubt, the earlier place."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sonna.director.limits.matching import LAST_QUARTER, earliest_match, sentences
from sonna.director.limits.stance import NAME
from sonna.director.limits.words import has, number, pattern, without
from sonna.japanese.morphemes import morphemes
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.query import folded_names
from sonna.works.spoilers import part_label, story
from sonna.works.work import Part, Scene, Work

MAX_LABEL_CHARS = 40
SHARE_TRUSTED = 0.7
"""Of a share that a viewer estimates, since scenes are not of one length."""
_FINE_STORY = 10
"""In a story of so many scenes, whoever has begun knows the first."""
_SHORTEST_TITLE = 4
_NEARBY_SCENES = 3
_MOST_READINGS = 3
_KINDS = {
    "話": "episode",
    "回": "episode",
    "ep": "episode",
    "episode": "episode",
    "エピソード": "episode",
    "#": "episode",
}
_KINDS |= dict.fromkeys(("章", "幕", "節", "の場面", "場面", "チャプター", "chapter"), "chapter")
_KINDS |= dict.fromkeys(("期", "部", "シーズン", "season"), "arc")


@dataclass(frozen=True, slots=True)
class Place:
    """A stretch of the story, by the indexes of its scenes."""

    first: int
    last: int
    """The last scene that is surely known to someone who has come so far. It may lie before `first`."""
    label: str
    exact: bool = True
    """False where `last` stops short of the place that `label` names."""


class Places:
    def __init__(self, work: Work, index: Callable[[], Index]) -> None:
        """`work` is whole. Its `index` is asked for only when words must be searched for."""
        self.work, self.story, self._index = work, story(work), index
        self._names = folded_names(work)

    def names(self, words: str) -> list[str]:
        return [mention.name for mention in self._names.find(words)]

    def masked(self, words: str) -> str:
        """With the marks that the examples of stances have for the work's arcs and names."""
        arcs = (title for title, part in self._titles if part.kind == "arc" and title.endswith("編"))
        for title in arcs:
            words = words.replace(title, f"{NAME}編")
        for mention in reversed(self._names.find(words)):
            words = words[: mention.start] + NAME + words[mention.end :]
        return words

    def names_a_part(self, words: str) -> bool:
        """Whether or not the work has it."""
        return any(has(name, words) for name in ("numbered", "labelled", "arc")) or self._titled(words) is not None

    def beside_parts(self, words: str) -> str:
        """What follows the part's name, with what precedes it where that tells of the story."""
        titled = self._titled(words)
        marked = words.replace(titled[1], "\n") if titled else words
        for name in ("numbered", "labelled", "arc"):
            marked = pattern(name).sub("\n", marked)
        before, _, after = marked.partition("\n")
        return (before if self.names(before) else "") + after.replace("\n", "")

    def part(self, words: str, *, hedged: bool = False) -> Place | None:
        """Of 「1話から3話」 the later, and of 「3話か4話」 the earlier."""
        if has("from_the_end", words):
            return None
        words = re.sub(r"^.*(?:から|[~〜](?=[0-9]+話まで))(?=.*[0-9一二三四五六七八九十編])", "", words)
        counted = [found for name in ("numbered", "labelled") for found in pattern(name).finditer(words)]
        numbers: dict[str | None, int] = {}
        for found in sorted(counted, key=lambda found: -number(found["number"])):
            numbers[_KINDS.get(found["unit"].lower())] = number(found["number"])
        titled = self._titled(words)
        part = titled[0] if titled else None
        if part is None and "arc" in numbers:
            part = next((each for each in self.work.parts if (each.kind, each.number) == ("arc", numbers["arc"])), None)
            if part is None and (numbers["arc"] > 1 or len(numbers) == 1):
                return None
        for kind in ("episode", "chapter"):
            if kind in numbers and (part is None or part.kind == "arc"):
                wanted = max(numbers[kind] - hedged, min(numbers[kind], 1))
                return self._numbered(kind, wanted, part) or self._start_of(part)
        if None in numbers:
            return self._start_of(part)
        if part is None:
            return self._arc_of_someone(words)
        # An arc's other title may hold a name that the viewer has yet to meet.
        span = self._span(part)
        return replace(span, label=titled[1]) if span and titled else span

    def last_part(self, kind: str) -> Place | None:
        """Of the first season, since a viewer who names none may be in it."""
        parts = (part for part in self.work.parts_of(self.story[self._season - 1]) if part.kind == kind)
        return next(map(self._span, parts), None)

    @cached_property
    def _season(self) -> int:
        """How many scenes the story has, as far as the end of its first season."""
        spans = (self._span(part) for part in self.work.parts if (part.kind, part.number) == ("arc", 1))
        episodic = any(part.kind == "episode" for part in self.work.parts)
        return next((span.last + 1 for span in spans if span and episodic), len(self.story))

    def share(self, words: str) -> Place | None:
        if found := pattern("share").search(words):
            tenths, percent = found["tenths"], found["percent"]
            share = number(tenths) / 10 if tenths else int(percent) / 100 if percent else None
            return self.at_share(min(share or number(found["some"] or "0") / number(found["of"] or "1"), 1))
        if has("half", words):
            return self.at_share(0.3 if "前半" in words and "まで" not in words else 0.5)
        return self.at_share(0) if has("opening", words) else None

    def at_share(self, share: float) -> Place:
        last = max(int(self._season * share * SHARE_TRUSTED) - 1, 0 if self._season >= _FINE_STORY else -1)
        label = "出だし" if last <= 0 else "序盤" if share < 0.5 else "前半の途中" if share < 0.7 else "中盤"
        return Place(last, last, label)

    def described(self, words: str, among: Place | None = None) -> Place | None:
        """The earliest scene that fits a description about as well as any does."""
        label = self._label(words)
        found = [self._described(each, label, among) for each in self._readings(words)]
        return found[0] and min(filter(None, found), key=lambda place: place.last)

    def _readings(self, words: str) -> list[str]:
        """The words, and again with each fuller name that one of theirs may be short for, as 太郎 is for 太郎大王."""
        people = [fold(entity.name) for entity in self.work.entities if entity.kind == "person"]
        fuller = [
            words[: mention.start] + name + words[mention.end :]
            for mention in self._names.find(words)
            for name in people
            if re.match(f"{re.escape(words[mention.start : mention.end])}[^の]", name) and name != fold(mention.name)
        ]
        return [words, *fuller[:_MOST_READINGS]]

    def _described(self, words: str, label: str, among: Place | None) -> Place | None:
        text = without(words, "over", "filler", "spot", "midway", "short_of", "after").strip("のはをもで、 ")
        span = range(among.first, among.last + 1) if among else range(len(self.story))
        named = self.names(text)
        if named and not self.content(without(text, "appears"), names=False):
            return self._entrance(named, label)
        if named and (entrance := self._entrance(named, label)):
            # Nobody does anything before they appear.
            span = span[max(entrance.first - span.start, 0) :]
        found = earliest_match(self._index(), [self.story[at] for at in span], text)
        if found is None:
            return None
        at = span[found.number]
        # A match that lacks someone who was named yields to a scene shortly before it that has them all.
        together = [
            each
            for each in range(max(span.start, at - _NEARBY_SCENES), at + 1)
            if all(self._has(self.story[each], name) for name in named)
        ]
        if together and together[-1] != at:
            return self._moment(together[-1], None, label)
        return self._moment(at, found.sentences_left, label)

    def is_heading(self, words: str) -> bool:
        """Whether the words are a name, or stand in what some scene is called."""
        content = [word.removeprefix("お") for word in self.content(without(words, "filler", "spot"), names=False)]
        return any(all(word in f"{scene.title} {scene.label or ''}" for word in content) for scene in self.story)

    def content(self, words: str, *, names: bool = True) -> list[str]:
        """The words that could describe a scene."""
        inside = {at for each in self._names.find(words) for at in range(each.start, each.end)}
        kept = (token for token in morphemes(words) if names or token.start not in inside)
        return [
            token.surface
            for token in kept
            if token.start in inside
            or (
                token.pos[0] in ("名詞", "動詞", "形容詞")
                and token.pos[2] != "副詞可能"
                and token.normal not in ("為る", "居る", "事", "方", "話", "奴", "初", "来る")
            )
        ]

    def _label(self, words: str) -> str:
        """The viewer's own words, which can tell them nothing."""
        own = re.sub(r"^.*(?:のは|[^はがをに]、)(?=...)|[「」『』]", "", words)
        own = re.sub(r"^(?:まだ|今|いま|ちょうど|やっと|たぶん|たしか|、)+", "", own)
        ends = [end.start() for name in ("after", "onward") if (end := pattern(name).search(own))]
        ends += [end.start() for end in pattern("spot").finditer(own)][-1:]
        # The first letter of 「る前」 is the verb's.
        ends += [end.start() + 1 for end in pattern("short_of").finditer(own) if end[0].endswith("前")]
        own = without(own[: min(ends, default=len(own))], "trailing")
        last = morphemes(own)[-1] if own else None
        if last is None or len(own) > MAX_LABEL_CHARS or last.normal in ("ない", "ず"):
            return "教えてくれたところ"
        return (
            own if last.pos[0] in ("名詞", "接尾辞") else f"{own}のところ" if last.pos[0] == "助詞" else f"{own}ところ"
        )

    def _entrance(self, names: Sequence[str], label: str) -> Place | None:
        """Where the last of them to come first appears."""
        firsts = {name: next((at for at, each in enumerate(self.story) if self._has(each, name)), -1) for name in names}
        if -1 in firsts.values():
            return None
        name, at = max(firsts.items(), key=lambda first: first[1])
        told = sentences(self.story[at])
        return self._moment(
            at, len(told) - 1 - next((n for n, text in enumerate(told) if name in self.names(text)), 0), label
        )

    def _has(self, scene: Scene, name: str) -> bool:
        entity = self.work.entity_by_name[name]
        spelt = (each.text for each in scene.passages if any(word in each.text for word in (name, *entity.aliases)))
        return name in scene.entities or any(name in self.names(fold(text)) for text in spelt)

    def _moment(self, at: int, sentences_left: int | None, label: str) -> Place:
        """A scene counts as seen when little of it is left to tell, and near the story's end next to nothing."""
        count = len(sentences(self.story[at]))
        allowed = 1 if at >= LAST_QUARTER * len(self.story) else min(max(count // 2, 2), 5)
        whole = sentences_left is not None and sentences_left <= allowed
        return Place(at, at if whole else at - 1, label, exact=whole)

    @cached_property
    def _titles(self) -> list[tuple[str, Part]]:
        """The longest first. A short title of an episode could be any word."""
        titles = [(fold(title), part) for part in self.work.parts for title in (part.title, *part.aliases)]
        kept = [
            (title, part)
            for title, part in titles
            if (len(title) >= _SHORTEST_TITLE or part.kind == "arc" or title in part.aliases)
            and not (pattern("numbered").fullmatch(title) and part.number is not None)
            and self._names.resolve(title) is None
        ]
        return sorted(kept, key=lambda each: -len(each[0]))

    def _titled(self, words: str) -> tuple[Part, str] | None:
        return next(((part, title) for title, part in self._titles if title in words.replace("篇", "編")), None)

    def _span(self, part: Part) -> Place | None:
        held = [at for at, scene in enumerate(self.story) if part in self.work.parts_of(scene)]
        if not held:
            return self._numbered(part.kind, part.number, None) if part.kind != "arc" and part.number else None
        return Place(held[0], held[-1], part_label(self.work, part))

    def _start_of(self, part: Part | None) -> Place | None:
        span = self._span(part) if part else None
        return span and Place(span.first, span.first - 1, span.label, exact=False)

    def _arc_of_someone(self, words: str) -> Place | None:
        """An arc that the work does not list begins no earlier than whoever it is named after appears."""
        arc = pattern("arc").search(words)
        named = [names for each in self._readings(arc["name"]) if (names := self.names(each))] if arc else []
        entrances = filter(None, (self._entrance(names, arc[0]) for names in named if arc))
        entrance = min(entrances, key=lambda place: place.first, default=None)
        return entrance and Place(entrance.first, entrance.first - 1, without(entrance.label, "filler"), exact=False)

    def _numbered(self, kind: str, wanted: int, arc: Part | None) -> Place | None:
        """The story for as long as it is known to lie within the first `wanted` episodes or chapters."""
        span = self._span(arc) if arc else None
        first, last, highest, reached = None, None, 0, 0
        for at in range(span.first, span.last + 1) if span else range(len(self.story)):
            parts = self.work.parts_of(self.story[at])
            own = next((part.number for part in parts if part.kind == kind and part.number is not None), None)
            ranges = (part.episodes for part in parts if part.episodes and kind == "episode")
            if own is None and at == 0 and any(part.kind == kind for part in parts):
                own = 1
            if (bounds := (own, own) if own is not None else next(ranges, None)) is None:
                continue
            if bounds[1] > wanted or bounds[1] < highest:
                # The count has passed the viewer, or has begun again with another season.
                first, reached = at if first is None else first, wanted if bounds[0] > wanted else highest
                break
            first = at if first is None and bounds[1] == wanted else first
            last, highest = at, bounds[1]
            reached = highest
        if last is None and (first is None or span):
            return None
        label = f"第{wanted}{'話' if kind == 'episode' else '章'}"
        last = -1 if last is None else last
        label = f"{span.label}の{label}" if span else label
        return Place(last + 1 if first is None else first, last, label, exact=reached == wanted)
