"""A message as clauses, each with the part of the work that it mentions, and with the work's own words masked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sonna.director.limits.grammar import Grammar
from sonna.director.limits.reading import (
    ARC,
    EPISODE,
    NAME,
    SCENE,
    Role,
    Stance,
    grammar_of,
    role_of,
    stance_of,
    weighed,
)
from sonna.director.limits.words import has, pattern
from sonna.japanese.morphemes import morphemes
from sonna.japanese.numerals import value_of
from sonna.search.cues import fold
from sonna.search.query import folded_names
from sonna.works.work import Part, Work

MAX_CHARS = 400
"""Of a longer message, the beginning and the end are read."""
_SENTENCE = re.compile(r"[^。!?\n]+[。!?\n]*")
_JOINING = ("けど", "けれど", "けれども", "から", "が", "し", "のに")
_LEADS_ON = re.compile(r"(?:[はがをにともの]|(?<!ない)(?<![んの])(?<!ま)で|て|今|いま|まだ|[0-9])$")
_SHORTEST_TITLE = 4
_SHORTEST_SENTENCE = 4
_SHORTEST_CLAUSE = 7
_PLEA = 0.9
"""From this chance, a piece about spoilers counts whatever else is said."""
_EPISODES = ("話", "わ", "回", "ep", "episode", "エピソード", "#")
_ARCS = ("期", "部", "シーズン", "season")


class Mention(NamedTuple):
    """A part as the viewer names it, whether or not the work has it."""

    start: int
    end: int
    kind: str
    number: int | None = None
    part: Part | None = None
    """Where it is named by its title."""


@dataclass(frozen=True)
class Clause:
    text: str
    masked: str
    mentions: Sequence[Mention]
    """None, one, or an arc and an episode within it."""

    @cached_property
    def role(self) -> Role:
        return role_of(self.masked)

    @property
    def stance(self) -> Stance:
        return stance_of(self.masked)

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.masked)

    @property
    def around_a_scene(self) -> str:
        """Without its description, whose words would drown those about the viewer."""
        return SCENE + masked_example(self.text[spot_in(self.text) :])

    @property
    def is_of_someone_else(self) -> bool:
        """It tells how far a friend has come, and not what a character's friend does."""
        topic = pattern("someone").match(self.masked)
        return (
            topic is not None
            and not (topic[0].endswith("が") and has("spot", self.text))
            and not has("self", self.text)
        )

    @property
    def asks(self) -> bool:
        return has("asks", self.text) and not has("musing", self.text)


class Message:
    def __init__(self, text: str, work: Work) -> None:
        if len(text) > MAX_CHARS:
            text = f"{text[: MAX_CHARS // 2]}。{text[-MAX_CHARS // 2 :]}"
        self._work, self._titles, self._names = work, _titles(work), folded_names(work)
        plain = self._without_title(re.sub("[@$&]", " ", pattern("pause").sub("。", fold(text).lower())))
        self.text = pattern("volume").sub(self._as_last_volume, pattern("forgotten").sub(r"\1思い出せ", plain))

    @property
    def names_an_early_volume(self) -> bool:
        return self._work.volumes is not None and has("volume", self.text)

    @cached_property
    def grammar(self) -> Grammar:
        return grammar_of(self._masked(self.text))

    @cached_property
    def stance(self) -> Stance:
        """The whole message's, weighed with its pieces'. A plea about spoilers counts whatever else is said."""
        whole = stance_of(self._masked(self.text))
        pieces = [self._masked(each) for each in _SENTENCE.findall(self.text) if len(each) >= _SHORTEST_SENTENCE]
        pieces += [each.masked for each in self.clauses if len(each.masked) >= _SHORTEST_CLAUSE and not each.asks]
        pleas = (stance_of(each) for each in pieces if has("spoiler", each))
        plea = next((each for each in pleas if each.unfinished >= _PLEA), None)
        last = self.clauses[-1].stance if self.clauses else whole
        return plea or weighed(whole, [*map(stance_of, pieces)], last, is_measured=has("measure", self.text))

    @cached_property
    def clauses(self) -> list[Clause]:
        found = (each for sentence in _SENTENCE.findall(self.text) for each in self._split(sentence))
        return [Clause(each, self._masked(each), self._mentions(each)) for each in found]

    @property
    def asks(self) -> bool:
        return any(clause.asks for clause in self.clauses)

    @property
    def is_of_another_work(self) -> bool:
        """It is one clause, whose topic is a name that is nothing like this work's."""
        topic = re.match("[『「]?([^\\s、。!?はも』」@#$]{3,})[』」]?[はも]", self._masked(self.text))
        if topic is None or len(self.clauses) > 1 or has("own_topic", topic[1]):
            return False
        named = re.fullmatch("[ァ-ヶー]+", topic[1]) or all(each.pos[1] == "固有名詞" for each in morphemes(topic[1]))
        return bool(named) and not any(topic[1][:2] in fold(each) for each in (self._work.title, *self._work.aliases))

    def _split(self, sentence: str) -> Iterator[str]:
        """Into clauses, and a clause again before each further part that it mentions."""
        titled = [range(each.start, each.end) for each in self._mentions(sentence)]
        for clause in _clauses(sentence, titled):
            mentions, start = self._mentions(clause), 0
            for before, mention in pairwise(mentions):
                between = clause[before.end : mention.start]
                within = (before.kind == "arc") != (mention.kind == "arc") or (before.number and mention.part)
                if within and mention.kind != "arc" and re.fullmatch("[のはでも、 「『]*(?:まだ|今)?", between):
                    continue
                if not has("starting", between):
                    yield clause[start : mention.start]
                start = mention.start
            yield clause[start:]

    def _mentions(self, text: str) -> list[Mention]:
        """In their order. Of two that overlap, a title wins, and then the longer."""
        found = [
            Mention(each.start(), each.end(), part.kind, part=part)
            for title, part in self._titles
            for each in re.finditer(f"(?<![a-z]){re.escape(title)}(?![a-z])", text.replace("篇", "編"))
            if not self._names.resolve(title) or has("titling", text[each.end() :])
        ]
        for each in (each for name in ("numbered", "labelled") for each in pattern(name).finditer(text)):
            kind = "episode" if each["unit"] in _EPISODES else "arc" if each["unit"] in _ARCS else "chapter"
            found.append(Mention(each.start(), each.end(), kind, value_of(each["number"])))
        found += [Mention(each.start(), each.end(), "episode", 1) for each in pattern("first_episode").finditer(text)]
        found += [Mention(each.start(), each.end(), "arc") for each in pattern("arc").finditer(text)]
        kept: list[Mention] = []
        for mention in found:
            if not any(mention.start < each.end and each.start < mention.end for each in kept):
                kept.append(mention)
        return sorted(kept, key=lambda each: each.start)

    def _masked(self, text: str) -> str:
        for mention in reversed(self._mentions(text)):
            text = text[: mention.start] + (ARC if mention.kind == "arc" else EPISODE) + text[mention.end :]
        for name in reversed(self._names.find(text)):
            text = text[: name.start] + NAME + text[name.end :]
        return text

    def _as_last_volume(self, found: re.Match[str]) -> str:
        return "最終巻" if self._work.volumes and value_of(found[1]) >= self._work.volumes else found[0]

    def _without_title(self, text: str) -> str:
        """A title that is also a name in the story goes only where it stands for the work."""
        parts = {title for title, part in self._titles if part.kind == "arc"}
        for title in sorted((self._work.title, *self._work.aliases), key=len, reverse=True):
            if (folded := fold(title).lower()) not in parts:
                after = pattern("after_title").pattern if self._work.names.resolve(title) else "(?:[はをもの]|って)?、?"
                text = re.sub(f"[『「]?{re.escape(folded)}[』」]?(?:{after})", "", text)
        return text


def spot_in(text: str) -> int | None:
    """Where a scene's description would end: at 「ところ」 or its kin."""
    found = pattern("spot").search(text) or pattern("loose_spot").search(text)
    return found.start() if found else None


def masked_example(text: str) -> str:
    """A message that knows no work, or an example with its marks already in place, with its parts masked."""

    def mark(found: re.Match[str]) -> str:
        return ARC if found["unit"] in _ARCS else EPISODE

    return pattern("labelled").sub(mark, pattern("numbered").sub(mark, fold(text).lower()))


def _titles(work: Work) -> list[tuple[str, Part]]:
    """The longest first. A short title of an episode could be any word."""
    titles = [(fold(title).lower(), part) for part in work.parts for title in (part.title, *part.aliases)]
    kept = [
        (title, part)
        for title, part in titles
        if (len(title) >= _SHORTEST_TITLE or part.kind == "arc" or title in part.aliases or title.isascii())
        and not (pattern("numbered").fullmatch(title) and part.number is not None)
    ]
    return sorted(kept, key=lambda each: -len(each[0]))


def _clauses(sentence: str, unbroken: Sequence[range]) -> Iterator[str]:
    """Cut after a conjunctive particle, and at a comma unless the words before it lead on to those after."""
    start, tokens = 0, morphemes(sentence)
    for before, token in zip([None, *tokens], tokens, strict=False):
        words = sentence[start : token.start]
        joins = token.pos[1] == "接続助詞" and token.surface in _JOINING and not words.endswith(("て", "で"))
        because = token.surface in ("で", "に") and before is not None and before.pos[1] == "準体助詞"
        pauses = token.pos[1] == "読点" or token.pos[0] == "空白" or token.surface == ","
        leads_on = _LEADS_ON.search(words) or (before and (before.pos[1] == "接続助詞" or "連用形" in before.pos[5]))
        ends = joins or because or (pauses and (has("viewed", words) or not leads_on))
        if ends and not any(token.start in span for span in unbroken) and sentence[token.end :].strip("。!? \n"):
            if clause := sentence[start : token.end].strip("、, "):
                yield clause
            start = token.end
    if clause := sentence[start:].strip("、, 。!\n"):
        yield clause
