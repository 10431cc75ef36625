"""The real people whom an article names: authors, staff and performers."""

import re
from collections.abc import Collection, Iterator

from sonna.japanese.morphemes import homographs, morphemes
from sonna.works.importers.formats.blocks import BRACKETS, TERM, Part, entries, inline_entry
from sonna.works.importers.words import PATTERNS

_NAME = r"(?:[一-龥々﨑髙]{1,4} ?(?:[一-龥々﨑髙ァ-ヶー]{1,6}|[ぁ-ん]{2,4}?[一-龥]?)"
_NAME += r"|[ァ-ヶーA-Z]+(?:[・＝=.][ァ-ヶーA-Z]+)*[一-龥]{0,3})"
_JOB = f"(?:{PATTERNS['job'].pattern})"
_EDGE = "(?<![一-龥々ァ-ヶー・])"
_NAMES = rf"{_NAME}(?:[、・と]{_NAME}){{0,3}}"
_IN_PROSE = [
    re.compile(pattern)
    for pattern in (
        rf"{_JOB}(?:[はがの：・]|を(?:務め|担当し|手[が掛]け)たのは)、?({_NAMES})(?=[、。がはで）)]|による|$)",
        rf"{_EDGE}({_NAME})(?:監督|原作|主演|脚本|著)(?![一-龥])",
        rf"{_EDGE}({_NAME})[がは]、?(?:[^、。]{{0,8}}・)?{_JOB}[^、。]{{0,8}}(?:を務め|を担当|を手[が掛]け|し)",
        rf"{_EDGE}({_NAMES})(?:（[^（）]{{1,20}}）)?(?:(?:による|が著した)[^、。はが]{{0,20}}|の同名の?[^、。ぁ-ん]{{0,8}}|の)(?:漫画|小説|ノベル|作品|童話|戯曲|絵本)",
        rf"(?:役の|を演じ[るた])({_NAMES})(?=[、。がはをに])",
        rf"{_EDGE}({_NAME})が[^、。]{{1,12}}(?:役を|を演じ)",
    )
]
_ASIDE = re.compile(r"[（(、]\s?(?:声優?|演|CV)\s*[-‐－–—―:：/.]\s*([^（()）]{2,40})[)）]")
_VOICED = re.compile(
    rf"(?:^|(?<=。))(?:担当)?(?:声優?|演者|演じ(?:たの|るの)|キャスト)は、?({_NAMES})(?:が担当(?:した|する)?)?。"
)
_PLAYING = re.compile(rf"([一-龥々ァ-ヶー・]{{2,20}})(?:役の|を演じ[るた])({_NAME})(?=[。がはをに])")
_PARTED = re.compile(r"[、,，/／→\n＆&]|(?<=[一-龥ぁ-ん])・")
_FORMER_NAME = re.compile(r"[（(](?:現|旧|後の)[：:・]?([^（()）]+)[)）]")


def names_in(credit: str) -> Iterator[str]:
    """The people in a credit such as 「甲（第1期）→乙、丙」. Studios and committees are left out."""
    listed = BRACKETS.sub("", BRACKETS.sub("", _FORMER_NAME.sub(r"、\1", credit[:500])))
    for piece in _PARTED.split(listed):
        name = re.sub(r"^.*(?:[：:]|\s[-–]\s)|\s?(?:ほか|他|など|によると?|共同|編$)$", "", piece.strip()).strip()
        name = name if name.isascii() else "".join(name.split())
        spelt = re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[・＝=. ]){1,23}", name)
        common = any(pos[1] != "固有名詞" for pos in homographs(name)) if spelt else True
        if not common and not PATTERNS["company"].search(name):
            yield name


def _is_personal(name: str) -> bool:
    words = morphemes(name)
    foreign = re.fullmatch("[ァ-ヶーA-Z]+([・＝=.][ァ-ヶーA-Z]+)+", name)
    return bool(foreign) or (len(name) > 2 and any(word.pos[2] == "人名" or word.unknown for word in words))


def credited_in_prose(line: str) -> Iterator[str]:
    """Those whom a line names as makers or performers. Not for a story's text, where a character may be a director."""
    both = None if "。" in line else inline_entry(line)
    if both and PATTERNS["job"].search(both[0]) and not PATTERNS["company"].search(both[0]):
        yield from names_in(both[1])
    for pattern in _IN_PROSE:
        for found in pattern.finditer(re.sub("『[^『』]*』", "『』", line)):
            yield from filter(
                _is_personal, names_in(re.sub("(?<=[一-龥ァ-ヶー])と(?=[一-龥ァ-ヶ]{2})", "、", found[1]))
            )


def performers_in(line: str) -> Iterator[str]:
    """What a line credits after 「声 -」 or in brackets, as it is written."""
    yield from _ASIDE.findall(line)
    yield from filter(_is_personal, _VOICED.findall(line))
    if credit := PATTERNS["credit"].match(line):
        yield line[credit.end() :].partition("。")[0].strip("）)" * line.startswith(("（", "(")))


def playing(line: str) -> list[tuple[str, str]]:
    """Each role that a line of prose names with its performer: 「太郎役の山田一郎」."""
    return [(role, name) for role, name in _PLAYING.findall(line) if _is_personal(name)]


def without_credits(line: str) -> str:
    line = _VOICED.sub(lambda voiced: "" if _is_personal(voiced[1]) else voiced[0], line)
    return _ASIDE.sub(lambda aside: "）" * aside[0].startswith("、"), line)


def is_performer(text: str) -> bool:
    """Whether all that a cast list says after a name is another name, as in 「太郎 - 山田一郎」."""
    names = list(names_in(text))
    return (
        bool(names)
        and "。" not in text
        and all(_is_personal(n) and not re.search("[^ぁ-ん]の[^ぁ-ん]", n) for n in names)
    )


def roles(part: Part, story: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each role of a list of performers, with who plays it and what is said of it.

    Lists put either first, so the roles are on the side that `story` mentions more.
    """
    found = []
    for term, body in entries(part.lines, inline=True):
        said = [line for line in body if "。" in line]
        actors = [PATTERNS["credit"].sub("", line) for line in body if line not in said]
        if not actors and (both := re.fullmatch(r"(.+?)\s?[（(](.+?)役?[)）]", term)):
            term, actors = both[1], [both[2]]
        found.append((term, "、".join(actors), said, any(map(PATTERNS["credit"].match, body))))
    left, right = (sum(is_told_of(str(row[side]), story) for row in found) for side in (0, 1))
    for term, actor, said, is_sure in found:
        yield (actor, term, said) if right > left and not is_sure else (term, actor, said)


def is_told_of(name: str, story: str) -> bool:
    """Whether `story` has the name, or a part of it."""
    bare = BRACKETS.sub("", name)
    pieces = [*re.split(r"[\s・＝=]", bare), *(word.surface for word in morphemes(bare, "A") if word.pos[2] == "人名")]
    return any(len(piece) > 1 and piece in story for piece in pieces)


def credited_in_lists(part: Part) -> Iterator[str]:
    """Those whom a part credits in its tables and fields, after 「声 -」, and in brackets."""
    for cell in dict.fromkeys(part.staff):
        yield from names_in(cell)
    for credit in (credit for line in part.lines for credit in performers_in(line.lstrip(TERM))):
        yield from names_in(credit)


def spellings(people: Collection[str]) -> set[str]:
    """The names, and the family names by which an article goes on to call their bearers."""
    heads = (morphemes(name, "A")[0] for name in people)
    return {*people, *(head.surface for head in heads if head.pos[3] == "姓" and len(head.surface) > 1)}
