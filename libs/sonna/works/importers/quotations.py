"""Facts of who said what, where the text leaves no doubt of the speaker."""

import re
from collections.abc import Iterator

from sonna.japanese.morphemes import morphemes
from sonna.works.importers.entities import Pronoun
from sonna.works.importers.formats.script import speeches
from sonna.works.importers.senses import sense_of
from sonna.works.importers.words import LISTS
from sonna.works.work import Fact, Work

_MIN_CHARS, _MAX_CHARS = 7, 32
_SAID = (
    "(?:[言云い](?:った|いました)|(?:叫|さけ)(?:んだ|びました)|(?:答|こた)え(?:た|ました)|(?:尋|たず)ね(?:た|ました))。"
)
_NAME = "([^、。「」\n]{1,14})"
_WORDS = "「([^「」\n]{1,300})」"
_NAME_AFTER = re.compile(f"{_WORDS}\\s*と、?{_NAME}[はが]、?[^、。「」はがを\n]{{0,10}}?{_SAID}")
_NAME_BEFORE = re.compile(f"(?:^|(?<=[。\n])){_NAME}は、?\\s*{_WORDS}\\s*と、?{_SAID}")
_SENTENCE = re.compile("[^。！？!?]+[。！？!?]*")
_DIRECTION = re.compile("（[^）]*）")


def _spoken(passage: str, *, is_script: bool) -> Iterator[tuple[str, str, str]]:
    """Each speaker, their words, and the passage's own words for both."""
    if is_script:
        yield from ((speaker, words, f"{speaker}「{words}」") for speaker, words in speeches(passage))
    else:
        yield from ((found[2], found[1], found[0]) for found in _NAME_AFTER.finditer(passage))
        yield from ((found[1], found[2], found[0]) for found in _NAME_BEFORE.finditer(passage))


def _worth(line: str, work: Work) -> float:
    """Higher for a line that names things, and that needs no other to be understood."""
    words = morphemes(line)
    points = any({word.surface, word.normal} & LISTS["pointers"] for word in words)
    if points or words[0].pos[0] in ("接続詞", "助詞", "補助記号") or not _MIN_CHARS <= len(line) <= _MAX_CHARS:
        return 0
    nouns = [w for w in words if w.pos[0] == "名詞" and w.pos[2] not in ("副詞可能", "人名")]
    nouns = [noun for noun in nouns if noun.normal not in LISTS["vague"] and not work.names.resolve(noun.surface)]
    concrete = sum(0.5 if sense_of(noun.normal) in ("abstract", "body") else 1 for noun in nouns)
    return min(concrete, 3) + 0.5 * bool(work.names.find(line)) - 0.5 * line.endswith(("？", "?"))


def quotations(passage: str, work: Work, pronoun: Pronoun | None, *, is_script: bool) -> list[Fact]:
    """The passage's few most telling lines, in its order. That they were said is a fact; what they say need not be."""
    found: list[tuple[float, Fact]] = []
    for speaker, words, quote in _spoken(passage, is_script=is_script):
        name = pronoun.name if pronoun and speaker == pronoun.word else work.names.resolve(speaker)
        lines = [line.strip().removesuffix("。") for line in _SENTENCE.findall(_DIRECTION.sub("", words))]
        worth, line = max(((_worth(line, work), line) for line in lines if line), default=(0, ""))
        if name and worth >= 1:
            said = f"「{line}」と言った"
            found.append(
                (worth, Fact(subject=name, relation="did", object=said, text=f"{name}は{said}。", quote=quote))
            )
    best = sorted(range(len(found)), key=lambda at: -found[at][0])[: 4 if is_script else 2]
    return [found[at][1] for at in sorted(best)]
