"""A show's script: Markdown with headings, talking points (`-`) and lines to be read as they are (`>`)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sonna.errors import Mistake, TooLarge

FORMAT = 1
MAX_CHARS = 100_000
MAX_POINT_CHARS = 500
MAX_SENTENCE_CHARS = 200
MAX_STEP_LINES = 6
"""A longer passage is read in several steps, between which comments get their turn."""
SHIPPED = Path(__file__).parent / "shipped"

_HEADING = re.compile(r"[#＃]{1,6}(.*)")
_QUOTE = re.compile(r"[>＞](.*)")
_BULLET = re.compile(r"(?:[-－・●]|[*+＊＋]\s|\d{1,3}[.)．）](?!\d))\s?(?:\[[ xX]\])?(.*)")
_RULE = re.compile(r"[-*_=－＊＿＝ ]{3,}")
_MINUTES = re.compile(r"[(（]\s?(\d{1,4})\s?(?:分|min)\s?[)）]$")
_SPEAKER = re.compile(r"([^\s:：]{1,20})[:：](.+)")
_SENTENCE = re.compile(r"(?:「[^「」]{0,200}」|『[^『』]{0,200}』|[^。！？!?])+[。！？!?]*")
_FORMAT = re.compile(r"format:\s?(\S{1,20})")


@dataclass(frozen=True, slots=True)
class Step:
    """One turn's worth: a talking point, or lines to be read as they are."""

    section: int
    point: str = ""
    fixed: tuple[str, ...] = ()
    speaker: str | None = None
    """The name of the character who reads `fixed`, where that is not the host."""


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    steps: range
    minutes: int | None = None
    """The time over which its steps are spread."""


@dataclass(frozen=True, slots=True)
class Script:
    sections: tuple[Section, ...] = ()
    steps: tuple[Step, ...] = ()

    def find(self, heading: str) -> Section | None:
        """The section with this heading, or else the only one whose heading holds it."""
        wanted = _plain(heading)
        exact = [section for section in self.sections if _plain(section.heading) == wanted]
        partial = [section for section in self.sections if wanted in _plain(section.heading)]
        return exact[0] if exact else partial[0] if wanted and len(partial) == 1 else None


@dataclass(slots=True)
class _Draft:
    heading: str = ""
    minutes: int | None = None
    steps: list[Step] = field(default_factory=list)


def parse_script(text: str, names: Sequence[str] = ()) -> Script:
    """The script's steps, or a `Mistake` that names the line at fault. `names` are the cast's, as shown."""
    if len(text) > MAX_CHARS:
        raise TooLarge(
            f"the script is longer than the limit of {MAX_CHARS:,} characters: shorten it",
            code="script_too_long",
            about=f"{MAX_CHARS:,}",
        )
    drafts = [_Draft()]
    quoting = False
    for number, raw in _lines(text):
        line, steps = raw.strip(), drafts[-1].steps
        quote = _QUOTE.fullmatch(line)
        if quote and quote[1].strip():
            _add_fixed(steps, number, quote[1].strip(), names, goes_on=quoting)
        elif heading := _HEADING.fullmatch(line):
            drafts.append(_section(number, heading[1].strip("#＃ 　\t")))
        elif line and not quote and not _RULE.fullmatch(line):
            _add_point(steps, number, line, nested=raw[0].isspace())
        quoting = bool(quote and quote[1].strip())
    return _assemble([draft for draft in drafts if draft.steps])


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments. A comment `<!-- format: 1 -->` states the format."""
    opened_on = 0
    for number, rest in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        kept = []
        for piece in re.split(r"(<!--|-->)", rest):
            if piece == "<!--":
                opened_on = opened_on or number
            elif piece == "-->" and opened_on:
                opened_on = 0
            elif not opened_on:
                kept.append(piece)
            elif (stated := _FORMAT.fullmatch(_plain(piece))) and stated[1] != str(FORMAT):
                raise Mistake(
                    f"the script has format {stated[1]}, which this Sonna does not know: upgrade Sonna",
                    code="newer_format",
                )
        yield number, "".join(kept)
    if opened_on:
        raise Mistake(
            f"line {opened_on} of the script opens a comment that never ends: close it with -->",
            code="script_open_comment",
            about=opened_on,
        )


def _section(number: int, heading: str) -> _Draft:
    timed = _MINUTES.search(heading)
    name = heading[: timed.start()].strip() if timed else heading
    if not name:
        raise Mistake(
            f"line {number} of the script is a heading without a name: write one after the #",
            code="script_empty_heading",
            about=number,
        )
    return _Draft(name, int(timed[1]) if timed else None)


def _add_point(steps: list[Step], number: int, line: str, *, nested: bool) -> None:
    bullet = _BULLET.fullmatch(line)
    point = bullet[1].strip() if bullet else line
    if point and nested and steps and steps[-1].point:
        point = f"{steps.pop().point.removesuffix('。')}。{point}"
    if len(point) > MAX_POINT_CHARS:
        raise Mistake(
            f"line {number} of the script makes a talking point over {MAX_POINT_CHARS} characters: split it",
            code="script_long_point",
            about=number,
        )
    if point:
        steps.append(Step(0, point=point))


def _add_fixed(steps: list[Step], number: int, text: str, names: Sequence[str], *, goes_on: bool) -> None:
    speaker = steps[-1].speaker if goes_on else None
    if (labelled := _SPEAKER.fullmatch(text)) and (name := _named(labelled[1], names)):
        speaker, text = name, labelled[2]
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip()]
    if not sentences:
        raise Mistake(
            f"line {number} of the script has nothing to read: write the words after the >",
            code="script_empty_line",
            about=number,
        )
    for sentence in sentences:
        if len(sentence) > MAX_SENTENCE_CHARS:
            raise Mistake(
                f"line {number} of the script has a sentence over {MAX_SENTENCE_CHARS} characters: split it with 。",
                code="script_long_sentence",
                about=number,
            )
        if goes_on and steps[-1].speaker == speaker and len(steps[-1].fixed) < MAX_STEP_LINES:
            steps[-1] = replace(steps[-1], fixed=(*steps[-1].fixed, sentence))
        else:
            steps.append(Step(0, fixed=(sentence,), speaker=speaker))
        goes_on = True


def _named(label: str, names: Sequence[str]) -> str | None:
    return next((name for name in names if _plain(name) == _plain(label)), None)


def _assemble(drafts: list[_Draft]) -> Script:
    if not drafts:
        raise Mistake(
            "the script has nothing to say: add a talking point (- …) or a line to be read (> …)", code="script_empty"
        )
    sections: list[Section] = []
    steps: list[Step] = []
    for index, draft in enumerate(drafts):
        sections.append(Section(draft.heading, range(len(steps), len(steps) + len(draft.steps)), draft.minutes))
        steps += [replace(step, section=index) for step in draft.steps]
    return Script(tuple(sections), tuple(steps))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()
