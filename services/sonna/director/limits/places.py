"""Where in a work a viewer's words point: by its parts, by a share of it, or by search. In doubt, the earlier place."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from sonna.director.limits.matching import LAST_QUARTER, earliest_match, sentences
from sonna.director.limits.mentions import Mention
from sonna.director.limits.words import has, pattern, without
from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.japanese.numerals import value_of
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.query import folded_names
from sonna.works.spoilers import part_label, story
from sonna.works.work import Part, Scene, Work

MAX_LABEL_CHARS = 30
TOLD_PLACE = "教えてくれたところ"
SHARE_TRUSTED = 0.7
"""Of a share that a viewer estimates, since scenes are not of one length."""
_FINE_STORY = 10
"""In a story of so many scenes, whoever has begun knows the first."""
_NEARBY_SCENES = 3
_MOST_READINGS = 3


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

    @cached_property
    def counted_in(self) -> Literal["episode", "chapter", "arc"] | None:
        kinds = {part.kind for part in self.work.parts}
        return "episode" if "episode" in kinds else "chapter" if "chapter" in kinds else "arc" if kinds else None

    def part(self, mentions: Sequence[Mention], text: str, *, hedged: bool = False) -> Place | None:
        """The part that `text` mentions, perhaps after its arc. A `hedged` number counts as the one before it."""
        first, last = mentions[0], mentions[-1]
        arc = self._arc(first) if first.kind == "arc" else None
        if last.part:
            # A part's other title may hold a name that the viewer has yet to meet.
            span = self._span(last.part)
            return span and replace(span, label=text[last.start : last.end].upper())
        if last.number is None:
            return self._arc_of_someone(text[last.start : last.end])
        if last.kind == "arc":
            return self._span(arc) if arc else None
        if first.kind == "arc" and arc is None and first.number != 1:
            return self._arc_of_someone(text[first.start : first.end])
        wanted = max(last.number - hedged, min(last.number, 1))
        kind = self.counted_in if self.counted_in == "chapter" and self.work.medium != "screen" else last.kind
        return self._numbered(kind, wanted + self._counted_before(arc, kind, wanted), arc) or self._start_of(arc)

    def _arc(self, mention: Mention) -> Part | None:
        numbered = (
            part for part in self.work.parts if mention.number and (part.kind, part.number) == ("arc", mention.number)
        )
        return mention.part or next(numbered, None)

    def _counted_before(self, arc: Part | None, kind: str, wanted: int) -> int:
        """「2期の3話」 is the 15th episode, where the second season's are counted on from 13."""
        numbers = (part.number for part in self.work.parts if arc and (part.within, part.kind) == (arc.id, kind))
        lowest = min(filter(None, numbers), default=1)
        return lowest - 1 if wanted < lowest else 0

    @cached_property
    def _season(self) -> int:
        """How many scenes the story has, as far as the end of its first season."""
        spans = (self._span(part) for part in self.work.parts if (part.kind, part.number) == ("arc", 1))
        episodic = any(part.kind == "episode" for part in self.work.parts)
        return next((span.last + 1 for span in spans if span and episodic), len(self.story))

    def share(self, words: str) -> Place | None:
        if found := pattern("share").search(words):
            tenths, percent = found["tenths"], found["percent"]
            share = value_of(tenths) / 10 if tenths else int(percent) / 100 if percent else None
            return self.at_share(min(share or value_of(found["some"] or "0") / value_of(found["of"] or "1"), 1))
        if has("half", words):
            return self.at_share(0.3 if "前半" in words and "まで" not in words else 0.5)
        return self.at_share(0) if has("opening", words) else None

    def at_share(self, share: float) -> Place:
        last = max(int(self._season * share * SHARE_TRUSTED) - 1, 0 if self._season >= _FINE_STORY else -1)
        label = "出だし" if last <= 0 else "序盤" if share < 0.5 else "前半の途中" if share < 0.7 else "中盤"
        return Place(last, last, label)

    def described(self, words: str, among: Place | None = None) -> Place | None:
        """The earliest scene that fits a description about as well as any does, or else fits its last clauses."""
        starts = [0, *[pause.end() for pause in re.finditer("、|(?<=[てで]て)|(?<=まして)", words)][-_MOST_READINGS:]]
        for end in (words[start:].strip("、") for start in starts if self.describes(words[start:])):
            if found := [
                place for each in self._readings(end) if (place := self._described(each, self._label(end), among))
            ]:
                return min(found, key=lambda place: place.last)
        return None

    def met_at(self, words: str) -> int:
        """The index of the scene by which all who are named have appeared."""
        return max(
            (entrance.first for name in self.names(words) if (entrance := self._entrance([name], ""))), default=0
        )

    def before_meeting(self, words: str) -> Place | None:
        """Just short of where the last of those who are named first appears, unless that is at the start."""
        entrances = (self._entrance(names, TOLD_PLACE) for each in self._readings(words) if (names := self.names(each)))
        entrance = min(filter(None, entrances), key=lambda place: place.first, default=None)
        return replace(entrance, last=entrance.first - 1, exact=False) if entrance and entrance.first > 1 else None

    def describes(self, words: str) -> bool:
        """A verb alone, as in 「追ってるところ」, describes no scene."""
        return bool(self.names(words)) or any(token.pos[0] == "名詞" for token in self._content(words))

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

    def _described(self, text: str, label: str, among: Place | None) -> Place | None:
        span = range(among.first, among.last + 1) if among else range(len(self.story))
        named = self.names(text)
        if named and not self._content(without(text, "appears")):
            return self._entrance(named, label)
        if named and (entrance := self._entrance(named, label)):
            # Nobody does anything before they appear.
            span = span[max(entrance.first - span.start, 0) :]
        found = earliest_match(self._index(), [self.story[at] for at in span], text)
        if found is None or (found.sentences_left is None and not named):
            # 「きれいな景色のところ」 could be anywhere.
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

    def _content(self, words: str) -> list[Morpheme]:
        """The words, other than names, that could describe a scene."""
        inside = {at for each in self._names.find(words) for at in range(each.start, each.end)}
        return [
            token
            for token in morphemes(words)
            if token.start not in inside
            and token.pos[0] in ("名詞", "動詞", "形容詞")
            and token.pos[2] != "副詞可能"
            and token.normal not in ("為る", "居る", "事", "方", "話", "奴", "初", "来る")
        ]

    def _label(self, words: str) -> str:
        """The viewer's own words, which can tell them nothing."""
        own = without(re.sub(r"^.*[^はがをに]、(?=...)|[「」『』]", "", words), "trailing")
        last = morphemes(own)[-1] if own else None
        if last is None or len(own) > MAX_LABEL_CHARS:
            return TOLD_PLACE
        if last.pos[0] in ("名詞", "接尾辞"):
            return f"{own}のところ"
        leads_on = last.pos[5].startswith(("終止", "連体")) and last.normal not in ("だ", "です", "ます", "ない", "ず")
        return f"{own}ところ" if leads_on and last.pos[0] != "形容詞" else TOLD_PLACE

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

    def _span(self, part: Part) -> Place | None:
        held = [at for at, scene in enumerate(self.story) if part in self.work.parts_of(scene)]
        if not held:
            return self._numbered(part.kind, part.number, None) if part.kind != "arc" and part.number else None
        return Place(held[0], held[-1], part_label(self.work, part))

    def _start_of(self, part: Part | None) -> Place | None:
        span = self._span(part) if part else None
        return span and Place(span.first, span.first - 1, span.label, exact=False)

    def _arc_of_someone(self, title: str) -> Place | None:
        """An arc that the work does not list begins no earlier than whoever it is named after appears."""
        entrance = self.before_meeting(title)
        return entrance and replace(entrance, label=title)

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
